/* The operators, which make a graph from other graphs. A new one is a function and a line in the table. */
#include "solver/graph/operators.h"

#include <inttypes.h>

#include "base/halt.h"
#include "solver/graph/products.h"

/* Adds an operand with its loops and repeated edges. */
static void add_whole(spr_draft *draft, const spr_graph *graph, uint32_t shift) {
    spr_graph_list_edges(graph, shift, &draft->edges);
    for (size_t i = 0; i < graph->surplus.count && spr_graph_fits(0, draft->edges.count, draft->error); i++)
        spr_draft_edge(draft, graph->surplus.items[i].a + shift, graph->surplus.items[i].b + shift);
    draft->failed |= graph->surplus.count && !spr_graph_fits(0, draft->edges.count, draft->error);
    draft->kept_surplus |= graph->surplus.count > 0;
}

static bool has_vertex(spr_draft *draft, const spr_operand *graph, uint64_t v) {
    draft->failed |= v >= graph->order;
    return v < graph->order ||
           spr_fail(draft->error, SPR_BAD_INPUT,
                    "there is no vertex %" PRIu64 ": the graph has %" PRIu64 ", numbered from 0", v,
                    graph->order);
}

static void disjoint_union(spr_draft *draft) {
    uint64_t order = 0, size = 0;
    for (size_t i = 0; i < draft->count; i++)
        order += draft->operands[i].order, size += draft->operands[i].size;
    if (!spr_draft_reserve(draft, order, size)) return;
    uint32_t shift = 0;
    for (size_t i = 0; i < draft->count; i++) {
        add_whole(draft, draft->operands[i].graph, shift);
        shift += draft->operands[i].graph->order;
    }
}

static void join(spr_draft *draft) {
    const spr_operand *g = &draft->operands[0], *h = &draft->operands[1];
    if (!spr_draft_reserve(draft, g->order + h->order, g->size + h->size + g->order * h->order)) return;
    add_whole(draft, g->graph, 0);
    for (uint64_t v = 0; v < g->order; v++) spr_draft_leaves(draft, v, g->order, h->order);
    add_whole(draft, h->graph, g->graph->order);
}

static void complement(spr_draft *draft) {
    const spr_operand *g = draft->operands;
    if (spr_draft_reserve(draft, g->order, spr_pairs(g->order) - g->size))
        spr_list_related(g->graph, SPR_APART, &draft->edges);
}

/* Counts no edges while the operand is known only by its size. */
static void line(spr_draft *draft) {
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
    spr_free_all(edges.items, seen, earlier);
}

/* Begins with the first operand and room for more vertices, each hanging by one edge. */
static bool extend(spr_draft *draft, uint64_t added) {
    const spr_operand *g = draft->operands;
    for (size_t i = 1; i + 1 < draft->count; i++)
        if (!has_vertex(draft, g, spr_draft_number(draft, i))) return false;
    if (!spr_draft_reserve(draft, g->order + added, g->size + added)) return false;
    add_whole(draft, g->graph, 0);
    return true;
}

static void tail(spr_draft *draft) {
    uint64_t length = spr_draft_number(draft, 2);
    if (extend(draft, length))
        spr_draft_tail(draft, spr_draft_number(draft, 1), draft->operands->order, length);
}

/* The last operand is the number of leaves for each of the vertices before it. */
static void leaves(spr_draft *draft) {
    uint64_t roots = draft->count - 2, each = spr_draft_number(draft, draft->count - 1);
    if (!extend(draft, roots * each)) return;
    for (size_t i = 0; i < roots; i++)
        spr_draft_leaves(draft, spr_draft_number(draft, i + 1), draft->operands->order + i * each, each);
}

static void bridge(spr_draft *draft) {
    const spr_operand *g = &draft->operands[0], *h = &draft->operands[2];
    uint64_t u = spr_draft_number(draft, 1), v = spr_draft_number(draft, 3),
             length = spr_draft_number(draft, 4);
    uint64_t first = g->order + h->order, inner = length - 1;
    if (!has_vertex(draft, g, u) || !has_vertex(draft, h, v) ||
        !spr_draft_require(draft, length,
                           "the path needs an edge; wedge(G,u,H,v) makes u and v one vertex") ||
        !spr_draft_reserve(draft, first + inner, g->size + h->size + length))
        return;
    add_whole(draft, g->graph, 0);
    add_whole(draft, h->graph, g->graph->order);
    spr_draft_tail(draft, u, first, inner);
    spr_draft_edge(draft, inner ? first + inner - 1 : u, g->order + v);
}

/* The connect sum of the link smoothing paper. */
static void wedge(spr_draft *draft) {
    const spr_operand *g = &draft->operands[0], *h = &draft->operands[2];
    uint64_t u = spr_draft_number(draft, 1), v = spr_draft_number(draft, 3);
    if (!has_vertex(draft, g, u) || !has_vertex(draft, h, v) ||
        !spr_draft_reserve(draft, g->order + h->order - 1, g->size + h->size))
        return;
    add_whole(draft, g->graph, 0);
    size_t first = draft->edges.count;
    add_whole(draft, h->graph, 0);
    for (size_t i = first; i < draft->edges.count; i++)
        for (unsigned side = 0; side < 2; side++) {
            uint32_t *end = side ? &draft->edges.items[i].b : &draft->edges.items[i].a;
            *end = (uint32_t)(*end == v ? u : g->order + *end - (*end > v));
        }
}

/* `wanted` counts, for each vertex, the edges to it that have yet to move from v to its twin. */
static void move_ends(spr_draft *draft, uint32_t v, uint32_t *wanted) {
    for (unsigned side = 0; side < 2; side++)
        for (spr_edge *edge = draft->edges.items; edge < draft->edges.items + draft->edges.count; edge++) {
            uint32_t *end = side ? &edge->b : &edge->a, other = side ? edge->a : edge->b;
            other = other == draft->operands->order ? v : other;
            if (*end == v && wanted[other]) wanted[other]--, *end = (uint32_t)draft->operands->order;
        }
}

/* The link smoothing paper's splitting of a vertex. */
static void blowout(spr_draft *draft) {
    const spr_operand *g = draft->operands;
    uint64_t v = spr_draft_number(draft, 1), bridges = spr_draft_number(draft, 2);
    for (size_t i = 1; i < draft->count; i++)
        if (i != 2 && !has_vertex(draft, g, spr_draft_number(draft, i))) return;
    if (!spr_draft_reserve(draft, g->order + 1, g->size + draft->count - 3 + (bridges > 0))) return;
    add_whole(draft, g->graph, 0);
    draft->kept_surplus = true;
    uint32_t *wanted = spr_alloc(g->order, sizeof *wanted);
    for (size_t i = 3; i < draft->count; i++) wanted[spr_draft_number(draft, i)]++;
    move_ends(draft, (uint32_t)v, wanted);
    for (uint32_t w = 0; w < g->order && !draft->failed; w++) {
        draft->failed = wanted[w];
        if (wanted[w])
            spr_error_set(draft->error, SPR_BAD_INPUT,
                          "vertex %u is listed more often than it is joined to %" PRIu64, w, v);
    }
    free(wanted);
    while (bridges--) spr_draft_edge(draft, v, g->order);
}

static void corona(spr_draft *draft) {
    const spr_operand *g = &draft->operands[0], *h = &draft->operands[1];
    if (!spr_draft_reserve(draft, g->order * (1 + h->order), g->size + g->order * (h->size + h->order)))
        return;
    add_whole(draft, g->graph, 0);
    /* Without a copy of H there is nothing of it to lose. */
    draft->kept_surplus |= !g->order;
    for (uint64_t v = 0, first = g->order; v < g->order && !draft->failed; v++, first += h->order) {
        spr_draft_leaves(draft, v, first, h->order);
        add_whole(draft, h->graph, (uint32_t)first);
    }
}

/* Breadth-first searches from one vertex after another. `depth` is all zeros between them. */
typedef struct ball_search {
    const spr_graph *graph;
    uint32_t *queue, *depth;
} ball_search;

/* Queues the centre and the vertices within `radius` of it, and returns their number. It ends as soon as it
 * has `most`, which spares a dense graph nearly all of its edges. */
static uint32_t find_ball(ball_search search, uint32_t centre, uint64_t radius, uint32_t most) {
    uint32_t count = 1, *queue = search.queue, *depth = search.depth;
    depth[queue[0] = centre] = 1;
    for (uint32_t i = 0; i < count && count < most && depth[queue[i]] <= radius; i++)
        SPR_EACH_NEIGHBOUR(w, search.graph, queue[i])
            if (!depth[*w]) depth[queue[count++] = *w] = depth[queue[i]] + 1;
    for (uint32_t i = 0; i < count; i++) depth[queue[i]] = 0;
    return count;
}

/* Counts the pairs within the distance, and adds them if asked. The count ends once it is too large. */
static uint64_t join_near_pairs(spr_draft *draft, bool adding) {
    const spr_graph *g = draft->operands->graph;
    SPR_AUTO_FREE uint32_t *queue = spr_alloc(g->order, sizeof *queue),
                           *depth = spr_alloc(g->order, sizeof *depth),
                           *component_order = spr_alloc(g->order, sizeof *component_order);
    const ball_search search = {g, queue, depth};
    uint64_t ends = 0;
    for (uint32_t v = 0; v < g->order && ends / 2 <= SPR_MOST_EDGES && !draft->failed; v++) {
        uint32_t count = component_order[v] ? 0 : find_ball(search, v, g->order, g->order);
        for (uint32_t i = 0; i < count; i++) component_order[queue[i]] = count;
        count = find_ball(search, v, spr_draft_number(draft, 1), component_order[v]);
        ends += count - 1;
        for (uint32_t i = 1; adding && i < count; i++)
            if (v < queue[i]) spr_draft_edge(draft, v, queue[i]);
        draft->failed = !spr_graph_is_small(g) && !spr_may_go_on(draft->error);
    }
    return ends / 2;
}

/* Counts no edges while the operand is known only by its size. */
static void power(spr_draft *draft) {
    const spr_operand *g = draft->operands;
    uint64_t size = g->graph ? join_near_pairs(draft, false) : 0;
    if (!draft->failed && spr_draft_reserve(draft, g->order, size) && g->graph) join_near_pairs(draft, true);
}

/* Loops and repeated edges are subdivided like the others, but they are not counted while the operand is
 * known only by its size. One new vertex turns a loop into an edge and its repetition. */
static void subdivide(spr_draft *draft) {
    const spr_operand *g = draft->operands;
    uint64_t each = spr_draft_number(draft, 1), count = g->size + (g->graph ? g->graph->surplus.count : 0),
             repeats = each ? 0 : count - g->size;
    for (size_t i = 0; each == 1 && g->graph && i < g->graph->surplus.count; i++)
        repeats += g->graph->surplus.items[i].a == g->graph->surplus.items[i].b;
    if (!spr_draft_reserve(draft, g->order + count * each, count * (each + 1) - repeats) || !g->graph) return;
    draft->kept_surplus = true;
    SPR_AUTO_FREE spr_edges edges = {0};
    spr_graph_list_all_edges(g->graph, &edges);
    for (uint64_t i = 0, first = g->order; i < edges.count; i++, first += each) {
        spr_draft_tail(draft, edges.items[i].a, first, each);
        spr_draft_edge(draft, each ? first + each - 1 : edges.items[i].a, edges.items[i].b);
    }
}

/* Counts no edges while the operand is known only by its size. */
static void delete_vertices(spr_draft *draft) {
    const spr_operand *g = draft->operands;
    SPR_AUTO_FREE uint32_t *renamed = spr_alloc(g->order, sizeof *renamed);
    for (size_t i = 1; i < draft->count; i++) {
        if (!has_vertex(draft, g, spr_draft_number(draft, i))) return;
        renamed[spr_draft_number(draft, i)] = SPR_NO_VERTEX;
    }
    uint32_t order = 0;
    uint64_t size = 0;
    for (uint32_t v = 0; v < g->order; v++) {
        if (renamed[v] == SPR_NO_VERTEX) continue;
        renamed[v] = order++;
        if (g->graph)
            SPR_EACH_NEIGHBOUR(w, g->graph, v) size += v < *w && renamed[*w] != SPR_NO_VERTEX;
    }
    if (!spr_draft_reserve(draft, order, size) || !g->graph) return;
    add_whole(draft, g->graph, 0);
    size_t kept = 0;
    for (size_t i = 0; i < draft->edges.count; i++) {
        spr_edge edge = {renamed[draft->edges.items[i].a], renamed[draft->edges.items[i].b]};
        if (edge.a != SPR_NO_VERTEX && edge.b != SPR_NO_VERTEX) draft->edges.items[kept++] = edge;
    }
    draft->edges.count = kept;
}

static const spr_construction operators[] = {
    {"union", "union(G,H,...)", "the graphs side by side", "G*", disjoint_union, 0, false},
    {"join", "join(G,H)", "both graphs and every edge between them", "GG", join, 0, false},
    {"complement", "complement(G)", "the edges that G lacks", "G", complement, 0, false},
    {"line", "line(G)", "the edges of G, adjacent where they meet", "G", line, 0, true},
    {"power", "power(G,k)", "the vertices of G, adjacent within a distance of k", "Gn", power, 0, true},
    {"subdivide", "subdivide(G,k)", "G with k new vertices on each edge", "Gn", subdivide, 0, true},
    {"delete", "delete(G,v,...)", "G without these vertices", "Gnn*", delete_vertices, 0, true},
    {"corona", "corona(G,H)", "G with each vertex joined to its own copy of H", "GG", corona, 0, false},
    {"tail", "tail(G,v,n)", "G with a path of n new edges at v", "Gnn", tail, 0, false},
    {"bridge", "bridge(G,u,H,v,n)", "G and H with a path of n new edges from u to v", "GnGnn", bridge, 0,
     false},
    {"leaves", "leaves(G,v,k)", "G with k new leaves at v", "Gnn", leaves, 0, false},
    {"firework", "firework(G,u,v,k)", "G with k new leaves at u and at v", "Gnnn", leaves, 0, false},
    {"wedge", "wedge(G,u,H,v)", "G and H with u and v made one vertex: the connect sum of two links", "GnGn",
     wedge, 0, false},
    {"blowout", "blowout(G,v,k,w,...)",
     "v split in two, with k edges between; the new one takes an edge to each w", "Gnnn*", blowout, 0, false},
    {"cartesian", "cartesian(G,H)", "the Cartesian product", "GG", spr_draft_product, SPR_CARTESIAN, false},
    {"strong", "strong(G,H)", "the strong product", "GG", spr_draft_product, SPR_STRONG, false},
    {"tensor", "tensor(G,H)", "the tensor product", "GG", spr_draft_product, SPR_TENSOR, false},
    {"lexicographic", "lexicographic(G,H)", "the product G[H]", "GG", spr_draft_product, SPR_LEXICOGRAPHIC,
     false},
    {"conormal", "conormal(G,H)", "the co-normal product", "GG", spr_draft_product, SPR_CONORMAL, false},
    {"homomorphic", "homomorphic(G,H)", "the homomorphic product", "GG", spr_draft_product, SPR_HOMOMORPHIC,
     false},
    {"cihpromomoh", "cihpromomoh(G,H)", "the mirror of homomorphic", "GG", spr_draft_product, SPR_CIHPROMOMOH,
     false},
};

spr_names spr_operators(void) { return SPR_NAMES("operator", operators); }
