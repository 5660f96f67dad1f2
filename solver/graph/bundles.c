#include "solver/graph/bundles.h"

static int compare_ends(const void *first, const void *second) {
    const spr_bundle *x = first, *y = second;
    return x->a != y->a ? (x->a > y->a) - (x->a < y->a) : (x->b > y->b) - (x->b < y->b);
}

void spr_bundles_tidy(spr_bundles *bundles) {
    spr_bundle *items = bundles->items;
    if (bundles->count) qsort(items, bundles->count, sizeof *items, compare_ends);
    size_t kept = 0;
    for (size_t i = 0; i < bundles->count; i++)
        if (kept && compare_ends(&items[kept - 1], &items[i]) == 0)
            items[kept - 1].weight += items[i].weight;
        else if (items[i].weight)
            items[kept++] = items[i];
    bundles->count = kept;
}

spr_bundle *spr_bundle_find(const spr_bundles *bundles, uint32_t v, uint32_t w) {
    const spr_bundle key = spr_bundle_of(v, w, 0);
    return bundles->count ? bsearch(&key, bundles->items, bundles->count, sizeof key, compare_ends) : NULL;
}

uint64_t spr_bundles_weight(const spr_bundles *bundles) {
    uint64_t weight = 0;
    for (size_t i = 0; i < bundles->count; i++) weight += bundles->items[i].weight;
    return weight;
}

void spr_graph_list_bundles(const spr_graph *graph, spr_bundles *bundles) {
    bundles->count = 0;
    for (uint32_t v = 0; v < graph->order; v++)
        SPR_EACH_NEIGHBOUR(w, graph, v)
            if (v < *w) *SPR_PUSH(bundles) = (spr_bundle){v, *w, 1};
    const spr_edge *surplus = graph->surplus.items;
    for (size_t first = 0, end = 0; first < graph->surplus.count; first = end) {
        spr_edge edge = surplus[first];
        while (end < graph->surplus.count && surplus[end].a == edge.a && surplus[end].b == edge.b) end++;
        *SPR_PUSH(bundles) = (spr_bundle){edge.a, edge.b, (uint32_t)(end - first)};
    }
    if (graph->surplus.count) spr_bundles_tidy(bundles);
}

void spr_graph_set_bundles(spr_graph *graph, uint32_t order, const spr_bundles *bundles) {
    const spr_bundle *end = bundles->items + bundles->count;
    SPR_AUTO_FREE spr_edge *edges = spr_alloc(bundles->count, sizeof *edges);
    size_t size = 0;
    for (const spr_bundle *each = bundles->items; each < end; each++)
        if (each->weight && each->a != each->b) edges[size++] = (spr_edge){each->a, each->b};
    spr_graph_set_edges(graph, order, edges, size);
    spr_edge *surplus = SPR_RESIZE(&graph->surplus, spr_bundles_weight(bundles) - size);
    for (const spr_bundle *each = bundles->items; each < end; each++)
        for (uint32_t copy = each->a != each->b; copy < each->weight; copy++)
            *surplus++ = (spr_edge){each->a, each->b};
}
