#include "solver/search/solver.h"

#include "solver/search/scores.h"

/* The search for mirrors gets this much poll budget for each cubed edge, within these bounds on its polls. */
enum { STEPS_PER_CUBED_EDGE = 10, FEWEST_POLLS = 100, MOST_POLLS = 100000 };

void spr_solver_free(spr_solver *solver) {
    if (solver->search.rules) spr_search_free(&solver->search);
    spr_opposability_free(&solver->opposability);
    spr_pairing_free(&solver->pairing);
    spr_free_all(solver->mirrored.items, solver->deleted.items, solver->twin.items, solver->untinted.items,
                 solver->state.items, solver->on_board.items);
    spr_valuer_free(&solver->valuer);
}

void spr_solver_follow(spr_solver *solver, const spr_graph *graph, const char *tints,
                       const uint32_t *origin) {
    const spr_rules *rules = solver->search.rules;
    solver->origin = origin;
    solver->has_moved = true;
    solver->graph = graph;
    solver->tints = tints;
    if (graph && !tints && rules && rules->tinting) {
        solver->tints = memset(SPR_RESIZE(&solver->untinted, graph->order), '.', graph->order);
        solver->untinted.items[graph->order] = '\0';
    }
    solver->sought_mirror = solver->has_state = false;
    solver->epochs[SPR_EXACT] = solver->epochs[SPR_COARSE] = 0;
    solver->values[0] = solver->values[1] = SPR_ANY_VALUE;
    spr_opposability_set(&solver->opposability, graph);
}

void spr_solver_set(spr_solver *solver, const spr_graph *graph, const char *tints) {
    spr_solver_follow(solver, solver->board = graph, tints, NULL);
    solver->begun = solver->has_moved = false;
}

/* The pool has been told of the board, and needs no other graph: only labelled keys depend on one. */
spr_search *spr_solver_search(spr_solver *solver) {
    spr_search *search = &solver->search;
    const spr_rules *rules = search->rules;
    if (!solver->begun) spr_search_begin(search, solver->board);
    if (solver->has_moved && !rules->keeps_board && !rules->tinting) {
        search->graph = solver->graph;
        if (rules->begin) rules->begin(search->player, solver->graph);
    }
    solver->begun = true;
    solver->has_moved = false;
    return search;
}

static void poll_search(void *context, spr_stop_check *stop_check) {
    spr_stop_check *outer = context;
    if (!spr_keep_going(outer, SPR_STEPS_PER_POLL)) stop_check->stop = outer->stop;
}

/* Only the work on mirrors counts against the limit, so the result does not depend on the tables. */
spr_stop_check spr_solver_mirror_limit(spr_solver *solver) {
    uint64_t edges = spr_min(solver->graph->size, MOST_POLLS),
             polls = STEPS_PER_CUBED_EDGE * edges * edges * edges / SPR_STEPS_PER_POLL;
    return (spr_stop_check){.poll_budget = SPR_STEPS_PER_POLL,
                            .last_poll = spr_min(FEWEST_POLLS + polls, MOST_POLLS),
                            .poll = poll_search,
                            .context = &solver->search.stop_check};
}

static uint32_t solve(spr_solver *solver, unsigned side, uint32_t target) {
    uint32_t value = solver->search.rules->solve(solver, side, target);
    if (spr_solver_is_running(solver)) solver->values[side] = value;
    return value;
}

uint32_t spr_solver_value(spr_solver *solver) {
    return *solver->values < SPR_OTHER_VALUE ? *solver->values : solve(solver, 0, SPR_ANY_VALUE);
}

bool spr_solver_wins(spr_solver *solver, unsigned side) {
    side = side && spr_solver_is_partizan(solver);
    return (solver->values[side] != SPR_ANY_VALUE ? solver->values[side] : solve(solver, side, 0)) != 0;
}

bool spr_solver_winning_move(spr_solver *solver, unsigned side, spr_bytes *name) {
    if (!spr_solver_wins(solver, side) || !spr_solver_is_running(solver)) return false;
    return solver->search.rules->winning_move(solver, side, name);
}

/* Steps away from the guess, ever further, until the score is passed; and then halves what is left. */
int64_t spr_solver_score(spr_solver *solver, unsigned side) {
    const spr_scoring *game = solver->search.rules->scoring;
    int64_t least = -SPR_MOST_SCORE, most = SPR_MOST_SCORE, needed = game->guess(solver, side);
    for (int64_t asked = 0, step = 1; least < most && spr_solver_is_running(solver);
         step *= 1 + (++asked > 2 && step < SPR_MOST_SCORE)) {
        if (needed <= least || needed > most) needed = most - (most - least) / 2;
        if (game->reaches(solver, side, needed))
            least = needed, needed += step;
        else
            most = needed - 1, needed -= step;
    }
    return least;
}
