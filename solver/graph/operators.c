#include "solver/graph/operators.h"

#include <inttypes.h>

#include "solver/graph/products.h"

void spr_operator_union(spr_draft *draft) {
    uint64_t order = 0, size = 0;
    for (size_t i = 0; i < draft->count; i++)
        order += draft->operands[i].order, size += draft->operands[i].size;
    if (!spr_draft_reserve(draft, order, size)) return;
    uint32_t shift = 0;
    for (size_t i = 0; i < draft->count; i++) {
        spr_graph_list_edges(draft->operands[i].graph, shift, &draft->edges);
        shift += draft->operands[i].graph->order;
    }
}

void spr_operator_join(spr_draft *draft) {
    const spr_operand *g = &draft->operands[0], *h = &draft->operands[1];
    if (!spr_draft_reserve(draft, g->order + h->order, g->size + h->size + g->order * h->order)) return;
    spr_graph_list_edges(g->graph, 0, &draft->edges);
    for (uint64_t v = 0; v < g->order; v++) spr_draft_leaves(draft, v, g->order, h->order);
    spr_graph_list_edges(h->graph, g->graph->order, &draft->edges);
}

void spr_operator_complement(spr_draft *draft) {
    const spr_operand *g = draft->operands;
    if (spr_draft_reserve(draft, g->order, spr_pairs(g->order) - g->size))
        spr_list_related(g->graph, SPR_APART, &draft->edges);
}

void spr_operator_line(spr_draft *draft) {
    const spr_graph *g = draft->operands->graph;
    uint64_t size = 0;
    for (uint32_t v = 0; g && v < g->order; v++) size += spr_pairs(spr_degree(g, v));
    if (!spr_draft_reserve(draft, draft->operands->size, size) || !g) return;
    /* Each edge meets those numbered before it at either end, which are kept by vertex as `adjacent` is. */
    uint32_t *earlier = spr_alloc(2 * (size_t)g->size, sizeof *earlier);
    uint32_t *seen = spr_alloc(g->order, sizeof *seen);
    spr_edges edges = {0};
    spr_graph_list_edges(g, 0, &edges);
    for (uint32_t e = 0; e < edges.count; e++)
        for (unsigned side = 0; side < 2; side++) {
            uint32_t end = side ? edges.items[e].b : edges.items[e].a, *at = earlier + g->first.items[end];
            for (uint32_t i = 0; i < seen[end]; i++) spr_draft_edge(draft, at[i], e);
            at[seen[end]++] = e;
        }
    free(edges.items);
    free(seen);
    free(earlier);
}

/* Begins with the first operand and room for more vertices, each hanging by one edge. */
static bool extend(spr_draft *draft, uint64_t added) {
    const spr_operand *g = draft->operands;
    for (size_t i = 1; i + 1 < draft->count; i++)
        if (spr_draft_number(draft, i) >= g->order) {
            draft->failed = true;
            return spr_fail(draft->error, SPR_BAD_INPUT,
                            "there is no vertex %" PRIu64 ": the graph has %" PRIu64 ", numbered from 0",
                            spr_draft_number(draft, i), g->order);
        }
    if (!spr_draft_reserve(draft, g->order + added, g->size + added)) return false;
    spr_graph_list_edges(g->graph, 0, &draft->edges);
    return true;
}

void spr_operator_tail(spr_draft *draft) {
    uint64_t length = spr_draft_number(draft, 2);
    if (extend(draft, length))
        spr_draft_tail(draft, spr_draft_number(draft, 1), draft->operands->order, length);
}

void spr_operator_leaves(spr_draft *draft) {
    uint64_t roots = draft->count - 2, each = spr_draft_number(draft, draft->count - 1);
    if (!extend(draft, roots * each)) return;
    for (size_t i = 0; i < roots; i++)
        spr_draft_leaves(draft, spr_draft_number(draft, i + 1), draft->operands->order + i * each, each);
}
