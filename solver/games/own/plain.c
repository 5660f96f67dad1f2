#include "solver/games/own/plain.h"

#include "solver/plain/values/canonical.h"

enum { DEEPEST = 1000, BYTES_PER_POSITION = 80, STEPS_PER_VERTEX = 4 };

/* A position has an answer for each side to move, and a canonical form. */
enum { FORM = 2, QUESTIONS };

typedef struct spr_plain_answers {
    enum { UNKNOWN, UNDER_WAY, KNOWN } progress[QUESTIONS];
    int64_t values[2];
    spr_plain_form form;
} answers;

void spr_plain_states_free(spr_plain_states *self) {
    spr_key_set_free(&self->positions);
    spr_bytes_free(&self->packed);
    if (self->now) spr_board_free(self->now);
    spr_free_all(self->answers.items, self->now);
    if (self->charged) spr_budget_give(self->budget, self->charged);
}

static void blame(spr_plain_states *self, const char *fault) {
    if (!self->fault) self->fault = fault;
}

/* The functions of a board keep its edges sound, but a state is open to any change. */
static void check_edges(spr_plain_states *self, const spr_view *state) {
    SPR_EACH_BIT(v, *state->vertices.words) {
        uint64_t row = state->rows[v * state->words];
        if (row & spr_bit(v)) blame(self, "a state has a loop");
        if (row & ~spr_low_bits(state->order))
            blame(self, "a state has an edge to a vertex beyond its order");
        SPR_EACH_BIT(w, row & *state->vertices.words)
            if (!(state->rows[w * state->words] & spr_bit(v)))
                blame(self, "a state has an edge at only one of its ends");
    }
}

static uint32_t number_of(spr_plain_states *self, const spr_board *before, const spr_view *view) {
    if (self->rules->on_states.moves) check_edges(self, view);
    spr_keep_going(&self->stop_check, STEPS_PER_VERTEX * (uint64_t)view->order + 1);
    self->packed.size = 0;
    spr_board_pack(before, view, &self->packed);
    size_t number = spr_key_set_add(&self->positions, self->packed.data, self->packed.size),
           bytes = BYTES_PER_POSITION + self->packed.size;
    if (number < self->answers.count) return (uint32_t)number;
    *SPR_PUSH(&self->answers) = (answers){0};
    if (number < INT32_MAX && spr_budget_take(self->budget, bytes))
        self->charged += bytes;
    else
        spr_request_stop(&self->stop_check, SPR_STOP_MEMORY);
    return (uint32_t)number;
}

/* The column `positions` tells apart those that differ only in the labels of their vertices. */
uint32_t spr_plain_state_of(spr_plain_states *self, spr_board *board) {
    if (self->rules->has_values) spr_board_label(board);
    const spr_view view = spr_view_of(board);
    return number_of(self, board, &view);
}

static spr_board *board_of(spr_plain_states *self, uint32_t position) {
    if (!self->now) self->now = SPR_NEW(spr_board, .rules = self->rules);
    spr_board_unpack(self->now, spr_key_set_at(&self->positions, position, &(size_t){0}));
    return self->now;
}

typedef struct listing {
    spr_plain_states *solver;
    spr_plain_option_list *options;
} listing;

static bool note_option(void *context, const spr_own_move *move) {
    const listing *self = context;
    uint32_t position = move->next ? number_of(self->solver, self->solver->now, move->next) : SPR_NO_POSITION;
    *SPR_PUSH(self->options) = (spr_plain_option){position, move->wins, move->gain};
    return spr_plain_states_run(self->solver);
}

void spr_plain_state_options(spr_plain_states *self, uint32_t position, unsigned side,
                             spr_plain_option_list *options) {
    options->count = 0;
    spr_own_moves(board_of(self, position), side,
                  (spr_mover){note_option, .context = &(listing){self, options}});
    self->most_moves = spr_max(self->most_moves, options->count);
}

void spr_plain_state_name_move(spr_plain_states *self, uint32_t position, unsigned side, uint32_t place,
                               spr_bytes *name) {
    spr_own_name_move(board_of(self, position), side, place, name);
}

/* True if the question is still to be answered. Then call `end` when it is. */
static bool begin(spr_plain_states *self, uint32_t position, unsigned question) {
    answers *known = &self->answers.items[position];
    if (known->progress[question] == UNDER_WAY)
        blame(self, "a position can come again, so play need not end");
    if (self->depth == DEEPEST) blame(self, "play can last more than 1000 moves, and may never end");
    if (known->progress[question] == KNOWN || !spr_plain_states_run(self)) return false;
    known->progress[question] = UNDER_WAY;
    self->depth++;
    return true;
}

static answers *end(spr_plain_states *self, uint32_t position, unsigned question) {
    self->depth--;
    self->answers.items[position].progress[question] = KNOWN;
    return &self->answers.items[position];
}

static int64_t value_after(spr_plain_states *self, spr_plain_option option, unsigned mover) {
    return option.position == SPR_NO_POSITION ? !option.wins
                                              : spr_plain_state_value(self, option.position, !mover);
}

static int64_t mex(spr_plain_states *self, const spr_plain_option_list *options, unsigned side) {
    SPR_AUTO_FREE bool *is_taken = spr_alloc(options->count + 1, sizeof *is_taken);
    for (size_t i = 0; i < options->count; i++) {
        uint64_t value = (uint64_t)value_after(self, options->items[i], side);
        if (value < options->count) is_taken[value] = true;
    }
    int64_t least = 0;
    while (is_taken[least]) least++;
    return least;
}

static int64_t best_lead(spr_plain_states *self, const spr_plain_option_list *options, unsigned side) {
    int64_t best = 0;
    for (size_t i = 0; i < options->count; i++) {
        int64_t lead = options->items[i].gain - value_after(self, options->items[i], side);
        if (!i || lead > best) best = lead;
    }
    return best;
}

int64_t spr_plain_state_value(spr_plain_states *self, uint32_t position, unsigned side) {
    const spr_own_rules *rules = self->rules;
    if (rules->is_impartial) side = 0;
    if (!begin(self, position, side)) return self->answers.items[position].values[side];
    SPR_AUTO_FREE spr_plain_option_list options = {0};
    spr_plain_state_options(self, position, side, &options);
    int64_t value = rules->is_scored      ? best_lead(self, &options, side)
                    : !options.count      ? self->misere || rules->wins_when_stuck[side]
                    : rules->is_impartial ? mex(self, &options, side)
                                          : mex(self, &options, side) != 0;
    return end(self, position, side)->values[side] = value;
}

spr_plain_form spr_plain_state_form(spr_plain_states *self, spr_plain_forms *forms, uint32_t position) {
    if (spr_plain_stopped(forms)) spr_request_stop(&self->stop_check, forms->stop_check.stop);
    if (!begin(self, position, FORM))
        return spr_plain_states_run(self) ? self->answers.items[position].form : &spr_plain_zero;
    SPR_AUTO_FREE spr_plain_option_list options = {0};
    spr_plain_list sides[2] = {0};
    for (unsigned side = 0; side < 2; side++) {
        spr_plain_state_options(self, position, side, &options);
        for (size_t i = 0; i < options.count; i++)
            *SPR_PUSH(&sides[side]) = spr_plain_state_form(self, forms, options.items[i].position);
    }
    spr_plain_form form = spr_plain_simplest(forms, sides);
    return end(self, position, FORM)->form = form;
}

bool spr_plain_first_win(spr_plain_states *self, uint32_t position, unsigned side, spr_bytes *name) {
    SPR_AUTO_FREE spr_plain_option_list options = {0};
    spr_plain_state_options(self, position, side, &options);
    uint32_t place = 0;
    while (place < options.count && value_after(self, options.items[place], side)) place++;
    if (place < options.count) spr_plain_state_name_move(self, position, side, place, name);
    return place < options.count;
}
