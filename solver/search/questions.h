/* The questions that can be asked about a game on one graph. Mirror strategies are tried before the search.
 */
#pragma once

#include "solver/search/search.h"
#include "solver/theory/pairing.h"

/* All zeros and an initialised search is ready for use. */
typedef struct spr_solver {
    spr_search search;
    bool lacks_memory; /* if set, a search that would have to be made stops for memory at once */

    /* Private. */
    const spr_graph *graph;
    bool begun;
    uint32_t value; /* as far as it is known: SPR_OTHER_VALUE is one that is not 0 */
    spr_pairing pairing;
    spr_numbers mirrored, deleted, twin;
} spr_solver;

void spr_solver_free(spr_solver *solver);

/* The graph must stay as it is while it is asked about. No answer means anything if the watch has stopped. */
void spr_solver_set(spr_solver *solver, const spr_graph *graph);

/* After the watch has stopped: the part that the search was working on. The key may have no words. */
static inline spr_key spr_solver_stuck_on(const spr_solver *solver) {
    return solver->begun ? spr_search_stuck_on(&solver->search) : (spr_key){0};
}

/* Each vertex's image, valid until the next question, or NULL if there is no opposition. It needs no game. */
const uint32_t *spr_solver_opposition(spr_solver *solver);

uint32_t spr_solver_value(spr_solver *solver);
bool spr_solver_first_wins(spr_solver *solver);

/* Appends the name of a winning move, if there is one. It depends on the graph alone. */
bool spr_solver_winning_move(spr_solver *solver, spr_bytes *name);
