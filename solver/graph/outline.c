#include "solver/graph/outline.h"

#include "base/sort.h"

/* The edges up to a leaf, or 0 if the way leads back to the hub. */
static uint32_t leg_length(const spr_graph *graph, uint32_t hub, uint32_t v) {
    uint32_t length = 1;
    for (uint32_t before = hub; spr_degree(graph, v) == 2; length++) {
        uint32_t next = spr_neighbours(graph, v)[0] ^ spr_neighbours(graph, v)[1] ^ before;
        before = v;
        v = next;
    }
    return v == hub ? 0 : length;
}

spr_outline_kind spr_outline_of(const spr_graph *connected, spr_numbers *legs) {
    bool tree = connected->size < connected->order;
    uint32_t hub = SPR_NO_VERTEX;
    if (connected->size > connected->order) return SPR_OUTLINE_OTHER;
    for (uint32_t v = 0; v < connected->order; v++) {
        if (spr_degree(connected, v) <= 2) continue;
        if (hub != SPR_NO_VERTEX) return SPR_OUTLINE_OTHER;
        hub = v;
    }
    if (hub == SPR_NO_VERTEX) return tree ? SPR_OUTLINE_PATH : SPR_OUTLINE_CYCLE;
    if (!tree && spr_degree(connected, hub) > 3) return SPR_OUTLINE_OTHER;
    legs->count = 0;
    SPR_EACH_NEIGHBOUR(w, connected, hub) {
        uint32_t length = leg_length(connected, hub, *w);
        if (length) *SPR_PUSH(legs) = length;
    }
    spr_sort_numbers(legs->items, legs->count);
    return tree ? SPR_OUTLINE_SPIDER : SPR_OUTLINE_TADPOLE;
}
