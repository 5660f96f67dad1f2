/* One thread's solver for one graph after another: a search, and the mirror strategies that are tried before
 * it. No answer means anything if the search's stop check has stopped. */
#pragma once

#include "solver/search/search.h"
#include "solver/search/valuer.h"
#include "solver/theory/opposability.h"

/* Zero it, and initialise `search`. Questions of opposability alone need no search. */
typedef struct spr_solver {
    spr_search search;
    spr_opposability opposability;
    spr_valuer valuer; /* for a game with values; the owner sets it up */
    bool wants_exact;  /* the exact value will be needed, so a coarse one would save nothing */
    bool lacks_memory; /* if set, a search that would have to be made stops for memory at once */
    bool is_crowded;   /* other work has some of the memory, so a lack of it is no reason to give up */

    /* Private to solver/. */
    const spr_graph *graph;
    const char *tints;
    const spr_graph *board; /* the graph that it was set to */
    const uint32_t *origin; /* for each vertex, its number on the board; NULL if that is its own */
    bool begun, has_moved, sought_mirror, has_state;
    SPR_VECTOR(uint8_t) state;
    spr_value game_values[SPR_GRAINS];
    uint64_t epochs[SPR_GRAINS]; /* the store's epoch in which each of game_values holds, or 0 */
    uint32_t values[2];          /* by side to move, as far as known; SPR_OTHER_VALUE means not 0 */
    uint32_t mirror_move;
    spr_pairing pairing;
    spr_numbers mirrored, deleted, twin, on_board;
    SPR_VECTOR(char) untinted;
} spr_solver;

void spr_solver_free(spr_solver *solver);

/* The graph and tints must not change while they are asked about. `tints` is the position of a game with
 * tokens or with a tinting; for a tinting, NULL means all dots. */
void spr_solver_set(spr_solver *solver, const spr_graph *graph, const char *tints);

/* Goes on to a later position of the same game, within the same search. If vertices have gone, `origin` has
 * the number that each of the others had at the start. The first graph must stay as it is. */
void spr_solver_follow(spr_solver *solver, const spr_graph *graph, const char *tints, const uint32_t *origin);

static inline bool spr_solver_is_running(const spr_solver *solver) {
    return solver->search.stop_check.stop == SPR_RUNNING;
}

static inline bool spr_solver_is_crowded_out(const spr_solver *solver) {
    return solver->is_crowded && solver->search.stop_check.stop == SPR_STOP_MEMORY;
}

/* For a game that poses its own questions. Begins the graph if that has not been done. */
spr_search *spr_solver_search(spr_solver *solver);

/* After the stop check has stopped: the part that the search was working on. The key may have no words. */
static inline spr_key spr_solver_stuck_on(const spr_solver *solver) {
    return solver->begun ? spr_search_stuck_on(&solver->search) : (spr_key){0};
}

/* For an impartial game. */
uint32_t spr_solver_value(spr_solver *solver);

/* Whether the side wins when it moves first. Left is 0. */
bool spr_solver_wins(spr_solver *solver, unsigned side);

/* Appends the name of such a win's first move, if there is one. It depends on the position alone. */
bool spr_solver_winning_move(spr_solver *solver, unsigned side, spr_bytes *name);

/* For a scored game: the final score of the side that is to move, with best play. */
int64_t spr_solver_score(spr_solver *solver, unsigned side);

/* Whether it matters who moves first. */
static inline bool spr_sides_differ(const spr_rules *rules, const char *tints) {
    return rules->sides && (!rules->tinting || strpbrk(tints, "LR"));
}

static inline bool spr_solver_is_partizan(const spr_solver *solver) {
    return spr_sides_differ(solver->search.rules, solver->tints);
}

/* A stop check for the search for mirrors, which gives up after an amount of work set by the graph's size. */
spr_stop_check spr_solver_mirror_limit(spr_solver *solver);

/* The value that a game without Grundy values gives for a win or a loss. */
static inline uint32_t spr_win_value(bool wins) { return wins ? SPR_OTHER_VALUE : 0; }

/* The rest are for a game with values. */
const uint8_t *spr_solver_state(spr_solver *solver);
spr_dyadic spr_solver_temperature(spr_solver *solver);

/* As spr_algebra_run, with the solver's algebra and stop check. */
void spr_solver_run(spr_solver *solver, spr_value_work *work, void *context);

/* Call this within spr_solver_run. Asked for a coarse value, it may give the exact one. */
spr_value spr_solver_game_value(spr_solver *solver, spr_grain grain);
