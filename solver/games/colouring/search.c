/* The search for the colouring game. A quick search on bit sets settles the easy positions, using the general
 * search's table. The others go to the general search, which can share them out. */
#include "solver/games/colouring/state.h"
#include "solver/graph/keys/automorphisms.h"

/* The first two are counted in positions: the limit of one quick search, and the least work that is worth a
 * table entry. */
enum { QUICK_LIMIT = 30000, WORTH_KEEPING = 3, FEWEST_KEYED_VERTICES = 5, STEPS_PER_POSITION = 8 };

/* In moves. No game lasts long enough to bring NO_HORIZON down to the others. */
enum { NEAREST_HORIZON = 3, FARTHEST_HORIZON = 9, NO_HORIZON = 1000 };

typedef struct player {
    spr_search *search;
    const spr_graph *graph;
    spr_colour_board board;
    spr_colour_analysis found;   /* of the state that was judged last */
    spr_numbers moves;           /* a stack, with those of each state on the line of play */
    uint64_t last_option;        /* the count of options at which the quick search gives up */
    uint64_t scanned, alice_won; /* on this graph, a bit for each number of colours */
} player;

static void *create(spr_stop_check *stop_check, spr_budget *budget) {
    return (void)stop_check, (void)budget, spr_alloc(1, sizeof(player));
}

static void destroy(void *context) { spr_free_all(((player *)context)->moves.items, context); }

static void begin(void *context, const spr_graph *graph) {
    player *self = context;
    self->graph = graph;
    self->scanned = self->alice_won = 0;
    spr_colour_board_set(&self->board, graph);
}

/* ---- The quick search ---- */

/* For the state that was judged last. Returns where its moves begin on the stack. */
static size_t push_moves(player *self, const spr_colour_state *state) {
    size_t first = self->moves.count, room = (size_t)state->colours * spr_count_bits(state->open) + 1;
    uint32_t *moves = SPR_RESIZE(&self->moves, first + room) + first;
    self->moves.count = first + spr_colour_list_moves(&self->board, state, &self->found, moves);
    return first;
}

/* Takes out the best of the moves, by one pass of a bubble sort. That is cheaper than a whole sort, since the
 * first move mostly wins. */
static inline uint32_t take_best(uint32_t *moves, size_t *count) {
    uint32_t best = moves[--*count];
    for (size_t i = 0, left = *count; i < left; i++) {
        uint32_t move = moves[i];
        moves[i] = move < best ? move : best;
        best = move < best ? best : move;
    }
    return best % SPR_COLOUR_MOVES;
}

static spr_colour_winner settle(player *self, spr_colour_state *state, uint32_t horizon);

static spr_colour_winner try_moves(player *self, const spr_colour_state *state, uint32_t horizon) {
    const spr_colour_winner other = !state->bob_moves;
    spr_colour_winner winner = other;
    spr_colour_state next;
    size_t first = push_moves(self, state), count = self->moves.count - first;
    while (count && winner == other) {
        spr_colour_play(&self->board, state, take_best(self->moves.items + first, &count), &next);
        winner = spr_keep_going(&self->search->stop_check, STEPS_PER_POSITION + count / 2)
                     ? settle(self, &next, horizon - 1)
                     : SPR_WINNER_UNKNOWN;
    }
    self->moves.count = first;
    return winner;
}

/* The winner is unknown if the quick search has reached its limit, or was stopped. Alice counts as winning
 * wherever she lasts to the horizon, so within one only Bob's wins are true. */
static spr_colour_winner settle(player *self, spr_colour_state *state, uint32_t horizon) {
    spr_search *search = self->search;
    search->options++;
    spr_colour_winner winner = spr_colour_judge(&self->board, state, &self->found);
    if (winner != SPR_WINNER_UNKNOWN || search->options > self->last_option) return winner;
    if (!horizon) return SPR_WON_BY_ALICE;
    search->nodes++;
    if (self->found.is_forced || spr_count_bits(state->open) < FEWEST_KEYED_VERTICES)
        return try_moves(self, state, horizon);
    uint64_t words[SPR_COLOUR_KEY_WORDS];
    const spr_key key = spr_colour_key_of(&self->board, state, words);
    uint64_t hash = spr_key_hash(key), began = search->options;
    uint32_t known = spr_entry_answer(spr_search_fetch(search, key, hash), spr_aspire_to(0));
    if (known != SPR_ANY_VALUE) return known ? state->bob_moves : !state->bob_moves;
    winner = try_moves(self, state, horizon);
    bool is_proved = winner == SPR_WON_BY_BOB || (winner == SPR_WON_BY_ALICE && horizon > FARTHEST_HORIZON);
    if (is_proved && search->options - began >= WORTH_KEEPING)
        spr_search_remember(search, key, hash, spr_fact_value(winner == state->bob_moves),
                            search->options - began);
    return winner;
}

static void begin_quick_search(player *self, spr_sink *sink) {
    spr_search *search = self->search = spr_sink_search(sink);
    uint32_t limit = ((const spr_colouring *)search->rules->settings)->quick_limit;
    self->last_option = search->options + (limit ? limit : spr_search_patience(search, QUICK_LIMIT));
}

static spr_colour_winner settle_quickly(player *self, spr_sink *sink, spr_colour_state *state) {
    begin_quick_search(self, sink);
    return settle(self, state, NO_HORIZON);
}

/* In a large sparse graph Bob often has a short win, while the move that looks best leads to a long game. */
static bool bob_wins_soon(player *self, spr_sink *sink, spr_colour_state *state) {
    spr_colour_winner winner = SPR_WON_BY_ALICE;
    begin_quick_search(self, sink);
    for (uint32_t horizon = NEAREST_HORIZON; horizon <= FARTHEST_HORIZON && winner == SPR_WON_BY_ALICE;
         horizon += 2)
        winner = settle(self, state, horizon);
    return winner == SPR_WON_BY_BOB;
}

/* ---- The general search ---- */

static void give_state(const player *self, const spr_colour_state *state, spr_colour_winner winner,
                       spr_sink *sink) {
    uint64_t words[SPR_COLOUR_KEY_WORDS];
    if (winner == SPR_WINNER_UNKNOWN)
        spr_sink_part(sink, spr_colour_key_of(&self->board, state, words), 1);
    else
        spr_sink_nimber(sink, winner == state->bob_moves);
}

static void position(void *context, const spr_graph *graph SPR_UNUSED, const spr_edit *edit, spr_sink *sink) {
    spr_colour_state state = *(const spr_colour_state *)edit->state;
    give_state(context, &state, settle_quickly(context, sink, &state), sink);
}

/* The least vertex of each orbit, under the symmetries of the graph that keep every list. */
static uint64_t orbit_leaders(const player *self, const spr_colour_state *state) {
    uint64_t lists[SPR_WORD_VERTICES] = {0}, leaders = 0;
    uint32_t orbit[SPR_WORD_VERTICES];
    for (uint32_t c = 0; c < state->colours; c++)
        SPR_EACH_BIT(v, state->allowed[c]) lists[v] |= spr_bit(c);
    spr_automorphisms(self->graph, lists, (spr_symmetry){.orbit = orbit});
    SPR_EACH_BIT(v, state->open) leaders |= (uint64_t)(orbit[v] == v) << v;
    return leaders;
}

static void give_options(player *self, spr_colour_state *state, spr_sink *sink) {
    spr_colour_judge(&self->board, state, &self->found);
    push_moves(self, state);
    const uint64_t leaders = orbit_leaders(self, state);
    for (uint32_t rank = 0; self->moves.count; rank++) {
        uint32_t move = take_best(self->moves.items, &self->moves.count);
        if (move != SPR_TEMPO_MOVE && !(leaders >> move % SPR_WORD_VERTICES & 1)) continue;
        spr_colour_state next;
        spr_colour_play(&self->board, state, move, &next);
        give_state(self, &next, spr_colour_judge(&self->board, &next, &self->found), sink);
        if (move != SPR_TEMPO_MOVE) spr_sink_name(sink, move % SPR_WORD_VERTICES);
        if (!spr_sink_end(sink, rank)) self->moves.count = 0;
    }
}

static void options(void *context, spr_key key, spr_sink *sink) {
    player *self = context;
    spr_colour_state state;
    spr_colour_key_decode(&self->board, key, &state);
    spr_colour_winner winner = settle_quickly(self, sink, &state);
    if (winner == SPR_WINNER_UNKNOWN && state.bob_moves && bob_wins_soon(self, sink, &state))
        winner = SPR_WON_BY_BOB;
    if (winner == state.bob_moves) spr_sink_end(sink, 0);
    if (winner == SPR_WINNER_UNKNOWN) give_options(self, &state, sink);
}

/* ---- Questions ---- */

/* With more colours than the largest degree, no vertex can be blocked. */
static bool alice_wins(spr_solver *solver, uint32_t colours, const spr_partial_colouring *at) {
    spr_search *search = spr_solver_search(solver);
    const spr_colour_board *board = &((player *)search->player)->board;
    if (colours > board->largest_degree) return true;
    spr_colour_state state;
    spr_colour_state_set(&state, board, colours, at);
    return (spr_search_solve(search, &(spr_edit){.state = &state}, 0) != 0) != at->bob_moves;
}

static uint32_t solve(spr_solver *solver, unsigned side SPR_UNUSED, uint32_t target SPR_UNUSED) {
    const spr_colouring *game = solver->search.rules->settings;
    const spr_partial_colouring at = spr_colouring_read(game, solver->tints);
    return spr_win_value(alice_wins(solver, game->colours, &at) != at.bob_moves);
}

bool spr_alice_wins_with(spr_solver *solver, uint32_t colours) {
    player *self = spr_solver_search(solver)->player;
    if (colours > self->board.largest_degree) return true;
    if (self->scanned >> colours & 1) return self->alice_won >> colours & 1;
    const spr_partial_colouring start = spr_colouring_read(solver->search.rules->settings, NULL);
    bool wins = alice_wins(solver, colours, &start);
    if (!spr_solver_is_running(solver)) return false;
    self->scanned |= spr_bit(colours);
    self->alice_won |= (uint64_t)wins << colours;
    return wins;
}

static spr_partial_colouring after(spr_partial_colouring at, uint32_t v, uint32_t colour) {
    at.colour[v] = colour;
    at.bob_moves = !at.bob_moves;
    return at;
}

static spr_colour_winner judge(player *self, uint32_t colours, const spr_partial_colouring *at,
                               spr_colour_state *state) {
    if (colours > self->board.largest_degree) return SPR_WON_BY_ALICE;
    spr_colour_state_set(state, &self->board, colours, at);
    return spr_colour_judge(&self->board, state, &self->found);
}

/* The first move that wins by a theorem. Where a theorem gives the mover the win, it also gives such a move.
 */
static bool name_evident_move(player *self, uint32_t colours, const spr_partial_colouring *at,
                              spr_bytes *name) {
    spr_colour_state state;
    for (uint32_t v = 0; v < self->board.order; v++)
        for (uint32_t colour = 1; colour <= colours; colour++) {
            if (!spr_colouring_allows(at, self->graph, v, colour)) continue;
            const spr_partial_colouring next = after(*at, v, colour);
            if (judge(self, colours, &next, &state) == at->bob_moves)
                return spr_bytes_printf(name, "%u=%u", v, colour), true;
        }
    return false;
}

/* The tempo move is any move in a safe component, of which the state has no vertex left. */
static uint32_t spell_tempo(const player *self, const spr_partial_colouring *at, uint64_t open) {
    uint32_t v = 0, colour = 1;
    while (at->colour[v] || open >> v & 1) v++;
    while (!spr_colouring_allows(at, self->graph, v, colour)) colour++;
    return (colour - 1) * SPR_WORD_VERTICES + v;
}

static bool winning_move(spr_solver *solver, unsigned side SPR_UNUSED, spr_bytes *name) {
    player *self = spr_solver_search(solver)->player;
    const spr_colouring *game = solver->search.rules->settings;
    const spr_partial_colouring at = spr_colouring_read(game, solver->tints);
    spr_colour_state state;
    if (name_evident_move(self, game->colours, &at, name)) return true;
    if (judge(self, game->colours, &at, &state) != SPR_WINNER_UNKNOWN) return false; /* the game is over */
    SPR_AUTO_FREE uint32_t *moves = spr_alloc(SPR_COLOUR_MOVES, sizeof *moves);
    for (size_t count = spr_colour_list_moves(&self->board, &state, &self->found, moves); count;) {
        uint32_t move = take_best(moves, &count);
        if (move == SPR_TEMPO_MOVE) move = spell_tempo(self, &at, state.open);
        uint32_t v = move % SPR_WORD_VERTICES, colour = move / SPR_WORD_VERTICES + 1;
        const spr_partial_colouring next = after(at, v, colour);
        bool wins = alice_wins(solver, game->colours, &next) != at.bob_moves;
        if (!spr_solver_is_running(solver)) break;
        if (wins) return spr_bytes_printf(name, "%u=%u", v, colour), true;
    }
    return false;
}

static bool admits(const void *settings SPR_UNUSED, const spr_graph *graph, spr_error *error) {
    return spr_graph_is_small(graph) ||
           spr_fail(error, SPR_BAD_INPUT, "too large: the limit for the colouring game is %d vertices",
                    SPR_WORD_VERTICES);
}

const spr_rules spr_colouring_rules = {.settings = &(const spr_colouring){0},
                                       .admits = admits,
                                       .solve = solve,
                                       .winning_move = winning_move,
                                       .create = create,
                                       .destroy = destroy,
                                       .begin = begin,
                                       .position = position,
                                       .options = options,
                                       .keeps_board = true};
