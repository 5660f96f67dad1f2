#include "solver/games/own/search.h"

#include "solver/games/own/player.h"
#include "solver/search/race.h"
#include "solver/search/scores.h"

/* Moves that gain more are tried first, whatever they leave. Gains beyond this one count as equal. */
enum { GAIN_OF_FIRST_RANK = 1000, RANK_PER_POINT = SPR_RANK_PER_WEIGHT << 12 };

static void *create(spr_stop_check *stop_check, spr_budget *budget) {
    return (void)stop_check, (void)budget, spr_alloc(1, sizeof(spr_own_player));
}

static void destroy(void *player) {
    SPR_AUTO_FREE spr_own_player *self = player;
    SPR_APPLY(spr_keyer_free, &self->search.keyer, &self->values.keyer);
    SPR_APPLY(spr_board_free, &self->search.now, &self->values.now);
}

/* ---- Positions and options ---- */

typedef struct giving {
    spr_own_workspace *space;
    spr_sink *sink;
    spr_stop_check *stop_check;
    unsigned side;  /* who is to move in the positions that are given */
    int64_t needed; /* in a scored game: by the player whose options they are */
    int64_t asked;  /* and by the player to move in the one that is being given */
} giving;

static giving begin_giving(spr_own_player *player, spr_sink *sink) {
    spr_search *search = spr_sink_search(sink);
    return (giving){spr_own_ready(player, search->rules, false), sink, .stop_check = &search->stop_check};
}

static void give_part(void *context, spr_key key, uint32_t weight) {
    spr_sink_part(((giving *)context)->sink, key, weight);
}

static void give_scored(void *context, spr_key key, uint32_t weight) {
    const giving *self = context;
    spr_sink_scored(self->sink, (spr_scored){key, self->asked}, weight);
}

static void give(giving *self, const spr_view *view) {
    spr_keyer *keyer = &self->space->keyer;
    spr_keep_going(self->stop_check,
                   spr_keyer_split(keyer, view, keyer->rules->is_impartial ? 0 : self->side,
                                   keyer->rules->is_scored ? give_scored : give_part, self));
}

/* In a scored game, the edit's `state` points to this, and the position is always the solver's. */
typedef struct score_question {
    const spr_board *board;
    int64_t needed;
} score_question;

static void position(void *player, const spr_graph *graph, const spr_edit *edit, spr_sink *sink) {
    giving self = begin_giving(player, sink);
    const spr_board *board = &self.space->now;
    self.side = edit->side;
    if (board->rules->is_scored) {
        const score_question *question = edit->state;
        board = question->board;
        self.asked = question->needed;
    } else {
        spr_own_load(&self.space->now, edit->state, graph, edit->tints, edit->side);
    }
    const spr_view view = spr_view_of(board);
    give(&self, &view);
}

static bool give_option(void *context, const spr_own_move *move) {
    giving *self = context;
    if (move->next)
        give(self, move->next);
    else
        spr_sink_nimber(self->sink, !move->wins);
    return spr_sink_end(self->sink, 0);
}

static bool give_scored_option(void *context, const spr_own_move *move) {
    giving *self = context;
    self->asked = spr_needed_by_opponent(self->needed, move->gain);
    give(self, move->next);
    int64_t place = move->gain > GAIN_OF_FIRST_RANK ? 0 : GAIN_OF_FIRST_RANK - move->gain;
    return spr_sink_end(self->sink,
                        (uint32_t)spr_min((uint64_t)place, 2 * GAIN_OF_FIRST_RANK) * RANK_PER_POINT);
}

/* A player who wins for want of a move is given one that ends the game. In misère play that also makes the
 * Grundy value 1. */
static void options(void *player, spr_key key, spr_sink *sink) {
    giving self = begin_giving(player, sink);
    spr_board *now = &self.space->now;
    const spr_own_rules *rules = now->rules;
    spr_key_to_board(key, now);
    self.side = !now->player;
    if (rules->is_scored) self.needed = spr_scored_of(key).needed;
    if (spr_own_moves(now, now->player,
                      (spr_mover){rules->is_scored ? give_scored_option : give_option, .context = &self}))
        return;
    if (rules->is_scored ? self.needed <= 0 : self.space->keyer.misere || rules->wins_when_stuck[now->player])
        spr_sink_end(sink, 0);
}

/* ---- Questions ---- */

static const spr_own_rules *rules_of(const spr_solver *solver) { return solver->search.rules->settings; }

/* Values can be quicker than the search only where positions fall apart. */
static uint32_t search_state(spr_solver *solver, const uint8_t *state, unsigned side, uint32_t target) {
    const spr_edit edit = {.tints = solver->tints, .state = state, .side = side};
    return solver->search.rules->partizan && rules_of(solver)->is_sum
               ? spr_race_solve(solver, &edit)
               : spr_search_solve(spr_solver_search(solver), &edit, target);
}

static uint32_t solve(spr_solver *solver, unsigned side, uint32_t target) {
    const char *sides = solver->search.rules->sides;
    if (spr_own_is_over(solver->tints)) return spr_win_value(*solver->tints == sides[side]);
    uint32_t value = search_state(solver, &(const uint8_t){SPR_NOT_PACKED}, side, target);
    return sides ? spr_win_value(value) : value;
}

typedef struct move_search {
    spr_solver *solver;
    const spr_board *now;
    unsigned side;
    spr_bytes packed, name;
    bool found;
} move_search;

static bool try_move(void *context, const spr_own_move *move) {
    move_search *self = context;
    self->packed.size = 0;
    if (move->next) spr_board_pack(self->now, move->next, &self->packed);
    self->found =
        move->next ? search_state(self->solver, self->packed.data, !self->side, 0) == 0 : move->wins;
    return !self->found && spr_solver_is_running(self->solver);
}

static bool winning_move(spr_solver *solver, unsigned side, spr_bytes *name) {
    if (spr_own_is_over(solver->tints)) return false;
    SPR_AUTO(spr_board) now = {.rules = rules_of(solver)};
    spr_own_set_up(&now, solver->graph, solver->tints, side);
    move_search self = {solver, &now, .side = side};
    spr_own_moves(&now, side, (spr_mover){try_move, &self, .name = &self.name});
    if (self.found) spr_bytes_put(name, self.name.data, self.name.size);
    spr_bytes_free_all(&self.packed, &self.name);
    return self.found;
}

/* Sets up the solver's position, and returns the side's lead so far. */
static int64_t set_up_scored(spr_solver *solver, unsigned side, spr_board *now) {
    now->rules = rules_of(solver);
    spr_own_set_up(now, solver->graph, solver->tints, side);
    return side ? -now->score : now->score;
}

static bool reaches(spr_solver *solver, unsigned side, int64_t needed) {
    SPR_AUTO(spr_board) now = {0};
    const score_question question = {&now, needed - set_up_scored(solver, side, &now)};
    return spr_search_solve(spr_solver_search(solver), &(spr_edit){.state = &question, .side = side}, 0) != 0;
}

static int64_t guess(spr_solver *solver, unsigned side) {
    SPR_AUTO(spr_board) now = {0};
    return set_up_scored(solver, side, &now) + 1;
}

static bool admits(const void *settings, const spr_graph *graph, spr_error *error) {
    const spr_board_game *game = &((const spr_own_rules *)settings)->game;
    return graph->order <= game->most_vertices ||
           spr_fail(error, SPR_BAD_INPUT, "too large: the limit for %s is %u vertices", game->name,
                    game->most_vertices);
}

spr_rules spr_own_search_rules(const spr_own_rules *rules) {
    static const spr_scoring scoring = {reaches, guess};
    return (spr_rules){.partizan = rules->has_values ? spr_own_values : NULL,
                       .scoring = rules->is_scored ? &scoring : NULL,
                       .settings = rules,
                       .admits = admits,
                       .sides = rules->is_impartial ? NULL : rules->sides,
                       .solve = solve,
                       .winning_move = winning_move,
                       .create = create,
                       .destroy = destroy,
                       .position = position,
                       .options = options};
}

void spr_own_to_misere(spr_rules *rules) {
    rules->misere = true;
    rules->partizan = NULL;
}
