/* Private to the domination and total domination games. */
#pragma once

#include "solver/games/domination/bitset_search.h"
#include "solver/graph/mask.h"
#include "solver/search/solver.h"

typedef struct spr_domination {
    bool total; /* a vertex does not dominate itself */
    spr_dominator first;
    uint32_t quick_nodes; /* for the tests: if not 0, the most that the quick search may take */
} spr_domination;

/* A position in play. Its text is the vertices that have been chosen, in order, or NULL at the start. */
typedef struct spr_domination_state {
    spr_mask undominated;
    spr_dominator mover;
    uint32_t made;
} spr_domination_state;

spr_domination_state spr_domination_state_of(const spr_domination *game, const spr_graph *graph,
                                             const char *text);

extern const spr_rules spr_domination_rules, spr_total_domination_rules;
