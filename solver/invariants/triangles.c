/* Counts triangles. */
#include "solver/invariants/parts.h"
#include "solver/invariants/tiny.h"

/* Each edge points to its end of greater degree, which leaves no vertex more than sqrt(2m) arcs. */
static uint64_t count_in_part(const spr_measuring *job) {
    const spr_graph *graph = job->graph;
    const uint32_t n = graph->order;
    uint64_t count = 0;
    if (spr_graph_is_small(graph)) {
        for (uint32_t v = 0; v < n; v++)
            for (uint64_t earlier = graph->rows[v] & spr_low_bits(v); earlier;) {
                unsigned w = spr_pop_bit(&earlier);
                count += spr_count_bits(earlier & graph->rows[w]);
            }
        return count;
    }
    if (spr_has_two_sides(job)) return 0;
    SPR_AUTO_FREE uint32_t *first = spr_alloc(2 * n + 1 + graph->size, sizeof *first);
    uint32_t *mark = first + n + 1, *heads = mark + n;
    for (uint32_t v = 0, arcs = 0; v < n && spr_may_scan(job, v); first[++v] = arcs)
        SPR_EACH_NEIGHBOUR(w, graph, v)
            if (spr_degree(graph, *w) + (*w > v) > spr_degree(graph, v)) heads[arcs++] = *w;
    for (uint32_t v = 0; v < n && !spr_has_stopped(job); v++) {
        for (uint32_t i = first[v]; i < first[v + 1]; i++) mark[heads[i]] = v + 1;
        for (uint32_t i = first[v]; i < first[v + 1] && spr_may_scan(job, heads[i]); i++)
            for (uint32_t j = first[heads[i]]; j < first[heads[i] + 1]; j++) count += mark[heads[j]] == v + 1;
    }
    return count;
}

uint64_t spr_find_triangles(const spr_measuring *job) {
    if (spr_is_tiny(job->graph)) return spr_tiny_triangles(job->graph);
    return spr_by_parts(job, SPR_SUM_OF_PARTS, SPR_TRIANGLES_OF_JOIN, count_in_part);
}
