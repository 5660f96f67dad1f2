/* The moves of Graph Nim at one vertex of a multigraph: how many edges to take from each bundle there. */
#pragma once

#include "solver/games/graph_nim/weighted.h"

/* The vertex's heap, or one of its other bundles. */
typedef struct spr_cut_slot {
    uint32_t first, count; /* its bundles, in `members` */
    uint32_t weight, left;
    uint32_t end;  /* the neighbour; for the heap, the vertex itself */
    uint32_t twin; /* the next slot whose neighbour is a twin of this one's, or 0 */
} spr_cut_slot;

/* An iterator that makes each move in turn, up to twins and to which edges of the heap go. A zeroed struct is
 * ready for use. */
typedef struct spr_bundle_cuts {
    const spr_bundles *before;
    spr_bundles after; /* the same bundles, less what the move takes */
    uint32_t hub;

    SPR_VECTOR(spr_cut_slot) slots;
    spr_numbers members, starts, incident, zeros;
    bool has_begun;
} spr_bundle_cuts;

void spr_bundle_cuts_free(spr_bundle_cuts *cuts);

/* The bundles must have different ends, and stay as they are. None may be empty. */
void spr_bundle_cuts_open(spr_bundle_cuts *cuts, uint32_t order, const spr_bundles *bundles);

/* Turns to a vertex. A leaf has no moves here, since they are its neighbour's. The last vertex must have been
 * left with nothing taken, as it is after its last move. */
void spr_bundle_cuts_begin(spr_bundle_cuts *cuts, uint32_t hub);

/* Makes the next move, from that which takes everything downwards. False after the last. A move within one
 * bundle is made only at its lesser end. */
bool spr_bundle_cuts_next(spr_bundle_cuts *cuts);

/* Whether the vertex is the centre of a star. */
static inline bool spr_bundle_cuts_at_star(const spr_bundle_cuts *cuts) {
    return cuts->slots.count == 1 && cuts->slots.items->end == cuts->hub;
}

/* Makes the move that leaves so many edges of the slot. */
void spr_bundle_cuts_leave(spr_bundle_cuts *cuts, spr_cut_slot *slot, uint32_t left);

/* Appends the name of the move, if the bundles are tidy. */
void spr_bundle_cuts_name(const spr_bundle_cuts *cuts, spr_bytes *name);

/* Appends what a move takes from one bundle: the other end, and after = how many edges if more than one. */
void spr_name_cut(bool is_first, uint32_t end, uint32_t taken, spr_bytes *name);

/* After spr_bundle_cuts_open: the numbers of the bundles at a vertex, in their order. */
static inline const uint32_t *spr_bundles_at(const spr_bundle_cuts *cuts, uint32_t v) {
    return cuts->incident.items + cuts->starts.items[v];
}

static inline uint32_t spr_count_bundles_at(const spr_bundle_cuts *cuts, uint32_t v) {
    return cuts->starts.items[v + 1] - cuts->starts.items[v];
}
