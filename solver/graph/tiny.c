#include "base/processor.h"
#include "solver/graph/automorphisms.h"
#include "solver/graph/tiny_loop.h"

bool spr_tiny_refine_portable(const spr_tiny *graph, spr_tiny_form *form,
                              uint16_t colours[SPR_TINY_VERTICES]) {
    return spr_tiny_refine(graph, form, colours);
}

static bool refine(const spr_tiny *graph, spr_tiny_form *form, uint16_t colours[SPR_TINY_VERTICES]) {
#ifdef __x86_64__
    if (spr_has_avx2()) return spr_tiny_refine_avx2(graph, form, colours);
#endif
    return spr_tiny_refine_portable(graph, form, colours);
}

/* The vertices renumbered from 0, as nauty needs them. */
typedef struct packed {
    uint32_t order, vertex[SPR_TINY_VERTICES];
    uint64_t rows[SPR_TINY_VERTICES], colours[SPR_TINY_VERTICES];
} packed;

static void pack(const spr_tiny *graph, const uint16_t *colours, packed *out) {
    out->order = 0;
    for (uint64_t rest = graph->vertices; rest;) out->vertex[out->order++] = spr_pop_bit(&rest);
    for (uint32_t i = 0; i < out->order; i++) {
        out->rows[i] = 0;
        out->colours[i] = colours[out->vertex[i]];
        for (uint32_t j = 0; j < out->order; j++)
            out->rows[i] |= (uint64_t)(graph->rows[out->vertex[i]] >> out->vertex[j] & 1) << j;
    }
}

static void break_ties(const spr_tiny *graph, const uint16_t *colours, spr_tiny_form *form) {
    packed dense;
    uint32_t order[SPR_TINY_VERTICES];
    pack(graph, colours, &dense);
    spr_rows_automorphisms(dense.rows, dense.order, dense.colours, (spr_symmetry){.order = order});
    form->triangle[0] = form->triangle[1] = 0;
    for (unsigned j = 0, bit = 0; j < dense.order; j++) {
        form->place[dense.vertex[order[j]]] = (uint16_t)spr_bit(j);
        for (unsigned i = 0; i < j; i++, bit++)
            form->triangle[bit / 64] |= (dense.rows[order[j]] >> order[i] & 1) << bit % 64;
    }
}

void spr_tiny_canonical(const spr_tiny *graph, spr_tiny_form *form) {
    uint16_t colours[SPR_TINY_VERTICES];
    if (!refine(graph, form, colours)) break_ties(graph, colours, form);
}

/* Every automorphism is one that keeps the order of twins, followed by a shuffle of twins. */
void spr_tiny_symmetry(const spr_tiny *graph, uint32_t twin[SPR_TINY_VERTICES],
                       uint32_t orbit[SPR_TINY_VERTICES]) {
    for (uint64_t rest = graph->vertices; rest;) {
        unsigned v = spr_pop_bit(&rest), u = 0;
        for (uint64_t earlier = graph->vertices;;) {
            u = spr_pop_bit(&earlier);
            if (!((graph->rows[u] ^ graph->rows[v]) & graph->vertices & ~(spr_bit(u) | spr_bit(v)))) break;
        }
        orbit[v] = twin[v] = u;
    }
    spr_tiny_form form;
    uint16_t colours[SPR_TINY_VERTICES];
    if (refine(graph, &form, colours)) return;
    packed dense;
    uint32_t least[SPR_TINY_VERTICES];
    pack(graph, colours, &dense);
    spr_rows_automorphisms(dense.rows, dense.order, dense.colours, (spr_symmetry){.orbit = least});
    for (uint32_t i = 0; i < dense.order; i++) {
        uint32_t v = dense.vertex[i];
        orbit[v] = twin[v] == v ? twin[dense.vertex[least[i]]] : orbit[twin[v]];
    }
}

spr_tiny spr_tiny_from_triangle(const uint64_t triangle[2], unsigned order) {
    spr_tiny graph = {.vertices = (uint16_t)spr_low_bits(order)};
    unsigned __int128 bits = (unsigned __int128)triangle[1] << 64 | triangle[0];
    for (unsigned j = 1; j < order; bits >>= j++) {
        uint64_t earlier = (uint64_t)bits & spr_low_bits(j);
        graph.rows[j] = (uint16_t)earlier;
        while (earlier) graph.rows[spr_pop_bit(&earlier)] |= (uint16_t)spr_bit(j);
    }
    return graph;
}

spr_tiny spr_tiny_from_rows(const uint64_t *rows, uint64_t vertices) {
    spr_tiny graph = {.vertices = (uint16_t)vertices};
    if (graph.vertices == vertices) {
        for (uint64_t rest = vertices; rest;) {
            unsigned v = spr_pop_bit(&rest);
            graph.rows[v] = (uint16_t)rows[v];
        }
        return graph;
    }
    unsigned order = 0;
    for (uint64_t rest = vertices; rest; order++)
        for (uint64_t row = rows[spr_pop_bit(&rest)] & vertices; row; row &= row - 1)
            graph.rows[order] |= (uint16_t)spr_bit(spr_count_bits(vertices & ((row & -row) - 1)));
    graph.vertices = (uint16_t)spr_low_bits(order);
    return graph;
}
