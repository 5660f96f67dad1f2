/* The invariants that take linear time: degrees, components and bipartiteness. */
#include "base/union_find.h"
#include "solver/invariants/parts.h"
#include "solver/invariants/tiny.h"

uint64_t spr_find_min_degree(const spr_measuring *job) {
    uint64_t least = job->graph->order;
    for (uint32_t v = 0; v < job->graph->order; v++) least = spr_min(least, spr_degree(job->graph, v));
    return least;
}

uint64_t spr_find_max_degree(const spr_measuring *job) { return spr_largest_degree(job->graph); }

uint64_t spr_find_regular(const spr_measuring *job) {
    return spr_find_min_degree(job) * job->graph->order == 2 * (uint64_t)job->graph->size;
}

/* The number of components of the graph or, with two sheets, of its bipartite double cover. */
static uint32_t count_classes(const spr_graph *graph, uint32_t sheets) {
    uint32_t few[2 * SPR_WORD_VERTICES], count = sheets * graph->order;
    SPR_AUTO_FREE uint32_t *many = spr_graph_is_small(graph) ? NULL : spr_alloc(count, sizeof *many);
    uint32_t *links = many ? many : few;
    spr_classes_begin(links, count);
    for (uint32_t v = 0; v < graph->order && count > 1; v++)
        SPR_EACH_NEIGHBOUR(w, graph, v)
            for (uint32_t s = 0; s < sheets && (graph->directed || v < *w); s++)
                count -= spr_classes_merge(links, sheets * v + s, sheets * *w + sheets - 1 - s);
    return count;
}

uint64_t spr_find_components(const spr_measuring *job) {
    const spr_graph *graph = job->graph;
    return spr_is_tiny(graph) && !graph->directed ? spr_tiny_components(graph) : count_classes(graph, 1);
}

uint64_t spr_find_connected(const spr_measuring *job) {
    if (!spr_graph_is_small(job->graph) || job->graph->directed) return count_classes(job->graph, 1) <= 1;
    const uint64_t all = spr_low_bits(job->graph->order);
    return spr_rows_reach(job->graph->rows, all, all & 1) == all;
}

/* A component is bipartite just when its double cover falls in two, or no layer of it holds an edge. */
uint64_t spr_find_bipartite(const spr_measuring *job) {
    const spr_graph *graph = job->graph;
    if (!spr_graph_is_small(graph) || graph->directed)
        return count_classes(graph, 2) == 2 * count_classes(graph, 1);
    for (uint64_t unseen = spr_low_bits(graph->order), layer = 0; unseen;) {
        uint64_t next = 0;
        if (!layer) layer = unseen & -unseen;
        SPR_EACH_BIT(v, layer) next |= graph->rows[v];
        if (next & layer) return false;
        unseen &= ~layer;
        layer = next & unseen;
    }
    return true;
}
