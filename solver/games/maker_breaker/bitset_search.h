/* A quick search for a Maker-Breaker game of at most 64 vertices and 64 sets. */
#pragma once

#include "base/stop_check.h"
#include "solver/games/maker_breaker/hypergraph.h"

/* One thread's state. */
typedef struct spr_set_search spr_set_search;

spr_set_search *spr_set_search_create(spr_stop_check *stop_check);
void spr_set_search_destroy(spr_set_search *self);

static inline bool spr_set_search_fits(const spr_hypergraph *sets) {
    return sets->order <= SPR_WORD_VERTICES && spr_set_count(sets) <= SPR_WORD_VERTICES;
}

typedef struct spr_set_result {
    spr_role winner; /* SPR_NEITHER if the search gave up, or was stopped */
    uint64_t nodes;  /* that it visited */

    /* The winner still wins if the loser is given all vertices but these. Without a winner, any other vertex
     * of a minimal set is a losing move. */
    uint64_t carrier;
} spr_set_result;

/* The hypergraph must fit. The result does not depend on earlier calls. */
spr_set_result spr_set_search_run(spr_set_search *self, const spr_hypergraph *sets, spr_role mover,
                                  uint64_t most_nodes);
