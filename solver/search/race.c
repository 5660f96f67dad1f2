/* The values are tried from within the search's poll, so the search loses nothing by the pause. Each try is
 * twice as long as the last, and goes on from the values that those have stored. */
#include "solver/search/race.h"

#include "solver/search/frame.h"

/* In polls. A search that ends before the first try costs nothing extra. */
enum { FIRST_TRY = 16 };

typedef struct race {
    spr_solver *solver;
    const spr_edit *edit;
    SPR_VECTOR(uint8_t) tinted_state;
    const uint8_t *state; /* once the first try is due */
    size_t depth;         /* of the question's frame */
    spr_stop_check outer; /* has the poll that this one stands in for */
    bool had_pool, is_trying, is_decided, wins;
    uint64_t length, next_try;
    unsigned searching; /* polls of the search for each of the values; 0 if these are not to be tried */
} race;

static void prepare(race *self) {
    spr_solver *solver = self->solver;
    const spr_partizan *game = solver->search.rules->partizan;
    const spr_graph *graph = solver->graph;
    self->state = self->edit->state;
    if (!self->state) {
        game->start(graph, self->edit->tints, SPR_RESIZE(&self->tinted_state, game->state_size(graph)));
        self->state = self->tinted_state.items;
    }
    uint64_t ends = 2 * (uint64_t)graph->size;
    bool falls_apart =
        ends <= 3 * graph->order || spr_valuer_count_parts(&solver->valuer, graph, self->state) > 1;
    self->searching = falls_apart ? 1 : ends <= 4 * graph->order ? 8 : 0;
}

static void find_by_values(void *context, spr_algebra *algebra SPR_UNUSED) {
    race *self = context;
    self->wins = spr_valuer_wins(&self->solver->valuer, self->solver->graph, self->state, self->edit->side);
}

static void poll_search(void *context, spr_stop_check *stop_check) {
    if (!spr_keep_going(context, SPR_STEPS_PER_POLL + 1)) stop_check->stop = SPR_STOP_CANCELLED;
}

static void try_values(race *self) {
    spr_search *search = &self->solver->search;
    spr_algebra *algebra = self->solver->valuer.algebra;
    spr_stop_check limit = {.last_poll = self->length, .poll = poll_search, .context = &search->stop_check};
    self->is_trying = true;
    self->is_decided = spr_algebra_visit(algebra, &limit, find_by_values, self);
    self->is_trying = false;
    spr_stop stop = spr_algebra_stop_check(algebra)->stop;
    if (self->is_decided) spr_frame_abandon_above(search, self->depth);
    if (self->is_decided || stop == SPR_STOP_MEMORY || stop == SPR_STOP_OVERFLOW) self->searching = 0;
    if (limit.polls >= self->length) self->length *= 2;
    self->next_try = search->stop_check.polls + self->searching * spr_max(2 * limit.polls, FIRST_TRY);
}

/* The values must leave the search half of the memory. No try begins while the search waits for its pool,
 * since the pool's messages would then go unread. */
static void poll_race(void *context, spr_stop_check *stop_check) {
    race *self = context;
    const spr_search *search = &self->solver->search;
    if (self->outer.poll) self->outer.poll(self->outer.context, stop_check);
    if (self->is_trying || stop_check->stop != SPR_RUNNING || stop_check->polls < self->next_try) return;
    if (!self->state) prepare(self);
    if (self->searching && (search->pool || !self->had_pool) &&
        atomic_load(&search->budget->used) < search->budget->limit / 2)
        try_values(self);
}

uint32_t spr_race_solve(spr_solver *solver, const spr_edit *edit) {
    spr_search *search = spr_solver_search(solver);
    spr_stop_check *stop_check = &search->stop_check;
    if (!solver->valuer.algebra || search->rules->misere || solver->graph->order > SPR_PARTIZAN_VERTICES ||
        (search->rules->partizan->is_quick_on_paths && spr_largest_degree(solver->graph) <= 2))
        return spr_search_solve(search, edit, 0);
    race self = {solver,
                 edit,
                 .depth = search->depth,
                 .outer = *stop_check,
                 .had_pool = search->pool,
                 .length = FIRST_TRY,
                 .next_try = stop_check->polls + FIRST_TRY};
    stop_check->poll = poll_race;
    stop_check->context = &self;
    uint32_t value = spr_search_solve(search, edit, 0);
    stop_check->poll = self.outer.poll;
    stop_check->context = self.outer.context;
    free(self.tinted_state.items);
    return self.is_decided ? spr_win_value(self.wins) : value;
}
