/* Play on a hypergraph of any size, and the rules that shrink it without changing the winner.
 * docs/maker-breaker.md says why each is sound. No result means anything once the stop check has stopped. */
#pragma once

#include "base/stop_check.h"
#include "solver/games/maker_breaker/hypergraph.h"

enum { SPR_LISTED_SIZES = 8 };

typedef SPR_VECTOR(spr_ranked) spr_ranked_moves;

/* Set `stop_check` and zero the rest. A set is live until Breaker hits it or it ceases to matter. A vertex is
 * live while it is unclaimed and in a live set. */
typedef struct spr_reduction {
    spr_stop_check *stop_check;
    spr_role mover;   /* a forced move may change it */
    uint32_t opening; /* the first move that the rules have made for the starter, or SPR_NO_VERTEX */

    /* Private. */
    const spr_hypergraph *sets;
    spr_hypergraph sets_of;
    spr_numbers size, sum; /* of each set's live vertices; the sum names the last one */
    spr_numbers degree;    /* how many live sets each vertex has, and 0 once it is claimed */
    uint64_t weight;       /* of all live sets */
    spr_numbers
        by_size[SPR_LISTED_SIZES];       /* sets that have had each size; the last list has all larger ones */
    spr_numbers changed, is_changed;     /* the vertices at which a rule may newly apply */
    spr_numbers place, is_copied, queue; /* for copying components */
    uint32_t next_seed, placed;
} spr_reduction;

void spr_reduction_free(spr_reduction *self);

/* The sets must stay as they are while the reduction is in use. */
void spr_reduction_begin(spr_reduction *self, const spr_hypergraph *sets, spr_role mover);

/* The player to move claims a live vertex. */
void spr_reduction_play(spr_reduction *self, uint32_t v);

/* Applies the rules, and returns the winner if they show one. */
spr_role spr_reduce(spr_reduction *self);

/* Whether a greedy pairing wins for Breaker. This spoils the position. */
bool spr_reduction_finds_pairing(spr_reduction *self);

/* Adds some live sets that lie close together to `copy`, which is empty or as the last call left it, until it
 * has `most` vertices or sets. Two copies never share a vertex. False if every set has had its turn. */
bool spr_reduction_copy_window(spr_reduction *self, uint32_t most, spr_hypergraph *copy);

/* Without a limit, that is the next component. */
static inline bool spr_reduction_copy_component(spr_reduction *self, spr_hypergraph *copy) {
    return spr_reduction_copy_window(self, SPR_NO_VERTEX - 1, copy);
}

/* Lists the live vertices that are worth a try, the likeliest first. If there is any live vertex, and the
 * player to move wins, then one of these wins. */
void spr_reduction_list_moves(spr_reduction *self, spr_ranked_moves *moves);
