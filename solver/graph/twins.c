#include "solver/graph/twins.h"

#include "base/sort.h"

/* No vertex has both a twin that it is adjacent to and one that it is not, so the two passes never clash. */
void spr_twins_find(const spr_graph *graph, spr_numbers *twin) {
    uint32_t *least = SPR_RESIZE(twin, graph->order);
    spr_ranked *ranked = spr_alloc(graph->order, sizeof *ranked);
    for (uint32_t v = 0; v < graph->order; v++) least[v] = v;
    for (unsigned closed = 0; closed < 2; closed++) {
        for (uint32_t v = 0; v < graph->order; v++) {
            ranked[v] = (spr_ranked){closed ? spr_mix(v) : 0, v};
            SPR_EACH_NEIGHBOUR(w, graph, v) ranked[v].rank += spr_mix(*w);
        }
        spr_sort_ranked(ranked, graph->order);
        for (uint32_t i = 1, first = 0; i < graph->order; i++) {
            if (ranked[i].rank != ranked[first].rank)
                first = i;
            else if (spr_are_twins(graph, ranked[first].item, ranked[i].item))
                least[ranked[i].item] = least[ranked[first].item];
        }
    }
    free(ranked);
}
