/* A part is a reduced hypergraph with the player to move. Its key holds on every graph. */
#include "solver/games/maker_breaker/engine.h"

#include "solver/games/maker_breaker/reduction.h"

/* Nodes of the bit-set search: for a part, for a window of one, and for an option before it has a key. */
enum { ENDGAME_NODES = 100000, WINDOW_NODES = 1000, GLANCE_NODES = 100 };

typedef struct player {
    spr_stop_check *stop_check;
    spr_set_search *bitset_search;
    uint64_t endgame_nodes;
    spr_set_keys keys;
    spr_numbers theorem_space;

    /* The position whose options are being listed, one of its components, and an option once it is reduced.
     */
    spr_hypergraph sets, component, reduced;
    spr_reduction parent, child;
    spr_ranked_moves moves;

    /* The key on which the endgame last gave up, and the moves that it had not refuted. */
    spr_words unfinished;
    uint64_t open_moves;
} player;

void *spr_maker_breaker_create(spr_stop_check *stop_check, spr_budget *budget SPR_UNUSED) {
    return SPR_NEW(player, stop_check, spr_set_search_create(stop_check), ENDGAME_NODES,
                   .parent.stop_check = stop_check, .child.stop_check = stop_check);
}

void spr_maker_breaker_destroy(void *context) {
    SPR_AUTO_FREE player *self = context;
    spr_set_search_destroy(self->bitset_search);
    spr_set_keys_free(&self->keys);
    SPR_APPLY(spr_hypergraph_free, &self->sets, &self->component, &self->reduced);
    SPR_APPLY(spr_reduction_free, &self->parent, &self->child);
    spr_free_all(self->theorem_space.items, self->moves.items, self->unfinished.items);
}

void spr_maker_breaker_limit_endgame(spr_solver *solver, uint64_t most_nodes) {
    ((player *)solver->search.player)->endgame_nodes = most_nodes;
}

/* ---- The search ---- */

static spr_set_result search_bitsets(player *self, const spr_hypergraph *sets, spr_role mover,
                                     uint64_t most_nodes) {
    if (!spr_set_search_fits(sets) || !self->endgame_nodes)
        return (spr_set_result){SPR_NEITHER, 0, UINT64_MAX};
    return spr_set_search_run(self->bitset_search, sets, mover, spr_min(most_nodes, self->endgame_nodes));
}

/* Returns the winner of the position in `child`, if that is quick to find. Otherwise it leaves an equivalent
 * position in `reduced`, with its player to move in `mover`. */
static spr_role settle(player *self, spr_role *mover) {
    spr_role winner = spr_reduce(&self->child);
    if (winner != SPR_NEITHER || self->stop_check->stop != SPR_RUNNING) return winner;
    *mover = self->child.mover;
    spr_hypergraph_reset(&self->reduced, 0);
    while (spr_reduction_copy_component(&self->child, &self->reduced)) continue;
    if (spr_reduction_finds_pairing(&self->child)) return SPR_BREAKER;
    return search_bitsets(self, &self->reduced, *mover, GLANCE_NODES).winner;
}

/* All parts have one weight, so that options are tried in the order in which they are given. */
static void give_reduced(player *self, spr_role mover, spr_sink *sink) {
    if (self->reduced.members.count > SPR_MOST_KEYED_MEMBERS)
        spr_request_stop(self->stop_check, SPR_STOP_MEMORY);
    if (spr_keep_going(self->stop_check, 10 * self->reduced.members.count))
        spr_sink_part(sink, spr_hypergraph_key(&self->keys, &self->reduced, mover), 1);
}

/* The position has been left in `reduced`. The edit's side is the role of the player to move. */
void spr_maker_breaker_position(void *context, const spr_graph *graph SPR_UNUSED, const spr_edit *edit,
                                spr_sink *sink) {
    give_reduced(context, (spr_role)edit->side, sink);
}

/* Gives the position in `child` as an option for the chooser. False if no more are wanted. */
static bool give_option(player *self, spr_role chooser, uint32_t rank, spr_sink *sink) {
    spr_role mover = chooser, winner = settle(self, &mover);
    if (winner != SPR_NEITHER) {
        spr_sink_nimber(sink, winner != chooser);
    } else {
        give_reduced(self, mover, sink);
        if (mover == chooser) spr_sink_again(sink);
    }
    return spr_sink_end(sink, rank);
}

/* Maker wins by starting exactly if she does so in some component, so she may as well choose one first.
 * False if there is only one. */
static bool give_components(player *self, spr_sink *sink) {
    for (;;) {
        spr_hypergraph_reset(&self->component, 0);
        if (!spr_reduction_copy_component(&self->parent, &self->component)) return true;
        if (spr_set_count(&self->component) == spr_set_count(&self->sets)) return false;
        spr_reduction_begin(&self->child, &self->component, SPR_MAKER);
        if (!give_option(self, SPR_MAKER, self->component.order, sink)) return true;
    }
}

static bool is_refuted(const player *self, spr_key key, uint32_t move) {
    return !(self->open_moves & spr_bit(move)) && key.count == self->unfinished.count &&
           memcmp(key.words, self->unfinished.items, key.count * sizeof *key.words) == 0;
}

void spr_maker_breaker_options(void *context, spr_key key, spr_sink *sink) {
    player *self = context;
    const spr_role mover = spr_hypergraph_decode(key, &self->sets);
    spr_reduction_begin(&self->parent, &self->sets, mover);
    if (mover == SPR_MAKER && give_components(self, sink)) return;
    spr_reduction_list_moves(&self->parent, &self->moves);
    const uint32_t *orbit = spr_hypergraph_orbits(&self->keys, &self->sets);
    for (uint32_t i = 0; i < self->moves.count; i++) {
        const uint32_t move = self->moves.items[i].item;
        if (orbit[move] != move || is_refuted(self, key, move)) continue;
        spr_reduction_begin(&self->child, &self->sets, mover);
        spr_reduction_play(&self->child, move);
        if (!give_option(self, mover, i, sink)) return;
    }
}

/* For `sets`, if it is too large for the bit-set search. Maker wins if she does on some of the sets, and
 * Breaker's first move can spoil only one of two such windows. */
static spr_set_result search_windows(player *self, spr_role mover) {
    unsigned needed = mover == SPR_MAKER ? 1 : 2;
    uint64_t nodes = 0;
    spr_reduction_begin(&self->parent, &self->sets, mover);
    while (needed && self->stop_check->stop == SPR_RUNNING) {
        spr_hypergraph_reset(&self->component, 0);
        if (!spr_reduction_copy_window(&self->parent, SPR_WORD_VERTICES, &self->component)) break;
        const spr_set_result found = search_bitsets(self, &self->component, SPR_MAKER, WINDOW_NODES);
        needed -= found.winner == SPR_MAKER;
        nodes += found.nodes;
    }
    return (spr_set_result){needed ? SPR_NEITHER : SPR_MAKER, nodes, UINT64_MAX};
}

uint64_t spr_maker_breaker_endgame(void *context, spr_key key, uint32_t weight SPR_UNUSED,
                                   spr_aspiration wanted SPR_UNUSED, uint64_t *work) {
    player *self = context;
    const spr_role mover = spr_hypergraph_decode(key, &self->sets);
    const spr_set_result found = spr_set_search_fits(&self->sets)
                                     ? search_bitsets(self, &self->sets, mover, ENDGAME_NODES)
                                     : search_windows(self, mover);
    *work = found.nodes;
    if (found.winner != SPR_NEITHER) return found.winner == mover ? spr_aspire_to(0) : spr_fact_value(0);
    memcpy(SPR_RESIZE(&self->unfinished, key.count), key.words, key.count * sizeof *key.words);
    self->open_moves = found.carrier;
    return 0;
}

/* ---- The solver's questions ---- */

static spr_role role_of(const spr_solver *solver, unsigned side) {
    const spr_positional_game *game = solver->search.rules->settings;
    return side == game->maker ? SPR_MAKER : SPR_BREAKER;
}

static spr_breaker_strategy try_theorem(spr_solver *solver, const char *claims, spr_role mover) {
    const spr_positional_game *game = solver->search.rules->settings;
    player *self = solver->search.player;
    if (!game->theorem) return (spr_breaker_strategy){false, SPR_NO_VERTEX};
    return game->theorem(&(spr_positional_case){solver->graph, claims, mover, self->stop_check,
                                                &self->theorem_space, &self->sets, self->bitset_search});
}

static spr_role search_for_winner(spr_solver *solver, const char *claims, spr_role mover) {
    player *self = solver->search.player;
    spr_list_open_sets(solver->search.rules, solver->graph, claims, &self->sets);
    const spr_set_result glance = search_bitsets(self, &self->sets, mover, 10 * GLANCE_NODES);
    solver->search.nodes += glance.nodes;
    if (glance.winner != SPR_NEITHER) return glance.winner;
    spr_reduction_begin(&self->child, &self->sets, mover);
    const spr_role winner = settle(self, &mover);
    if (winner != SPR_NEITHER || !spr_solver_is_running(solver)) return winner;
    return spr_search_solve(spr_solver_search(solver), &(spr_edit){.side = mover}, 0) ? mover
                                                                                      : spr_opponent(mover);
}

/* A move never hurts, so whoever wins as the second player also wins as the first. */
uint32_t spr_maker_breaker_solve(spr_solver *solver, unsigned side, uint32_t target SPR_UNUSED) {
    if (solver->values[!side] == spr_win_value(false)) return spr_win_value(true);
    const spr_role mover = role_of(solver, side);
    const spr_breaker_strategy known = try_theorem(solver, solver->tints, mover);
    if (!spr_solver_is_running(solver)) return SPR_OTHER_VALUE;
    if (known.wins_second && mover == SPR_BREAKER) solver->values[!side] = spr_win_value(false);
    if (known.wins_second || (mover == SPR_BREAKER && known.opening != SPR_NO_VERTEX))
        return spr_win_value(mover == SPR_BREAKER);
    return spr_win_value(search_for_winner(solver, solver->tints, mover) == mover);
}

/* The first of the moves that wins, given that one does. */
static uint32_t first_winning(spr_solver *solver, unsigned side, const spr_ranked_moves *moves,
                              char *claims) {
    const spr_role mover = role_of(solver, side), other = spr_opponent(mover);
    size_t i = 0;
    for (; i + 1 < moves->count && spr_solver_is_running(solver); i++) {
        claims[moves->items[i].item] = solver->search.rules->sides[side];
        const spr_breaker_strategy known = try_theorem(solver, claims, other);
        bool breaker_wins = known.wins_second || (other == SPR_BREAKER && known.opening != SPR_NO_VERTEX);
        if ((breaker_wins ? SPR_BREAKER : search_for_winner(solver, claims, other)) == mover) break;
        claims[moves->items[i].item] = '.';
    }
    return moves->items[i].item;
}

/* A move that wins the reduced position wins the whole one. If the reduction leaves nothing, any move wins.
 */
bool spr_maker_breaker_winning_move(spr_solver *solver, unsigned side, spr_bytes *name) {
    player *self = solver->search.player;
    const spr_role mover = role_of(solver, side);
    const spr_breaker_strategy known = try_theorem(solver, solver->tints, mover);
    uint32_t move = mover == SPR_BREAKER ? known.opening : SPR_NO_VERTEX;
    spr_list_open_sets(solver->search.rules, solver->graph, solver->tints, &self->sets);
    if (spr_is_play_over(&self->sets)) return false;
    const uint32_t order = self->sets.order, any = *self->sets.members.items;
    SPR_AUTO_FREE spr_ranked_moves moves = {0};
    if (move == SPR_NO_VERTEX) {
        spr_reduction_begin(&self->parent, &self->sets, mover);
        spr_reduce(&self->parent);
        move = self->parent.opening;
    }
    if (move == SPR_NO_VERTEX) spr_reduction_list_moves(&self->parent, &moves);
    if (moves.count) {
        if (known.wins_second) moves.count = 1;
        SPR_AUTO_FREE char *claims = memset(spr_alloc(order + 1, 1), '.', order);
        if (solver->tints) memcpy(claims, solver->tints, order);
        move = first_winning(solver, side, &moves, claims);
    }
    if (!spr_solver_is_running(solver)) return false;
    spr_bytes_put_decimal(name, move == SPR_NO_VERTEX ? any : move);
    return true;
}
