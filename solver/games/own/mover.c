#include "solver/games/own/mover.h"

static bool report(spr_mover *mover, spr_own_move move, const char *format, va_list arguments) {
    if (mover->ended) return false;
    if (mover->name) {
        mover->name->size = 0;
        spr_bytes_vprintf(mover->name, format, arguments);
    }
    mover->moved = true;
    mover->ended = !mover->take(mover->context, &move);
    return !mover->ended;
}

/* Within a function like printf, whose format is `name`: reports a move, and sets `more`. */
#define REPORT(more, mover, ...)                                                                             \
    do {                                                                                                     \
        va_list arguments;                                                                                   \
        va_start(arguments, name);                                                                           \
        (more) = report(mover, (spr_own_move){__VA_ARGS__}, name, arguments);                                \
        va_end(arguments);                                                                                   \
    } while (0)

/* ---- Games on states ---- */

static spr_view view_of_state(const spr_own_rules *rules, const spr_state *state) {
    if (state->order > SPR_STATE_VERTICES)
        spr_fatal("%s makes a state with more than %d vertices", rules->game.name, SPR_STATE_VERTICES);
    if (state->counter && rules->is_sum)
        spr_fatal("%s has a counter, and so cannot be SPR_IMPARTIAL_SUM", rules->game.name);
    return (spr_view){state->order,      1,
                      state->counter,    {{spr_low_bits(state->order) & ~state->deleted}},
                      state->neighbours, .marks = state->marks};
}

static void state_of_board(const spr_board *board, spr_state *state) {
    *state = (spr_state){board->order, board->player, .counter = board->counter};
    for (unsigned v = 0; v < board->order; v++) {
        state->neighbours[v] = *board->rows[v].words;
        state->marks[v] = board->marks[v];
    }
}

bool spr_move(spr_mover *mover, const spr_state *next, const char *name, ...) {
    if (mover->ended) return false;
    const spr_view view = view_of_state(mover->rules, next);
    bool more = false;
    REPORT(more, mover, .next = &view);
    return more;
}

bool spr_final_move(spr_mover *mover, bool wins, const char *name, ...) {
    if (!mover->rules->has_final_moves)
        spr_fatal("%s has a final move, and so must be SPR_PARTIZAN or SPR_MISERE", mover->rules->game.name);
    bool more = false;
    REPORT(more, mover, .wins = wins);
    return more;
}

/* A flaw in the edges stays on the board, for the plain solver to find. */
static void start_state(spr_board *board) {
    const spr_own_rules *rules = board->rules;
    spr_state state;
    state_of_board(board, &state);
    rules->on_states.start(&state);
    const spr_view view = view_of_state(rules, &state);
    if (state.deleted)
        spr_fatal("%s deletes a vertex at the start, where it may only mark them and change edges",
                  rules->game.name);
    spr_board_clear(board, view.order);
    board->counter = view.counter;
    for (unsigned v = 0; v < view.order; v++) {
        *board->rows[v].words = view.rows[v];
        board->marks[v] = view.marks[v];
    }
}

/* ---- Games on boards ---- */

static spr_mover *mover_of(spr_board *next) {
    if (!next->now) spr_board_undo(next); /* which complains */
    return next->mover;
}

bool spr_board_move(spr_board *next, const char *name, ...) {
    spr_mover *mover = mover_of(next);
    const spr_view view = spr_view_of(next);
    int64_t lead = next->score - next->now->score;
    bool more = false;
    REPORT(more, mover, &view, .gain = next->player ? -lead : lead);
    spr_board_undo(next);
    return more;
}

bool spr_board_final_move(spr_board *next, bool wins, const char *name, ...) {
    spr_mover *mover = mover_of(next);
    if (!next->rules->has_final_moves)
        spr_fatal("%s has a final move, and so must be SPR_BOARD_FINAL_MOVES or SPR_BOARD_MAKER_BREAKER",
                  next->rules->game.name);
    bool more = false;
    REPORT(more, mover, .wins = wins);
    spr_board_undo(next);
    return more;
}

/* ---- Both ---- */

bool spr_own_moves(spr_board *now, unsigned side, spr_mover mover) {
    const spr_own_rules *rules = mover.rules = now->rules;
    now->player = rules->is_impartial ? 0 : side;
    if (rules->on_states.moves) {
        spr_state state;
        state_of_board(now, &state);
        rules->on_states.moves(&state, &mover);
    } else {
        rules->game.moves(now, spr_board_draft(now, &mover));
    }
    return mover.moved;
}

void spr_own_start(spr_board *board, unsigned side) {
    const spr_own_rules *rules = board->rules;
    board->player = rules->on_states.start && !rules->is_impartial ? side : 0;
    if (rules->on_states.start) start_state(board);
    if (rules->game.start) rules->game.start(board);
}
