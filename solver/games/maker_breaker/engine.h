/* Maker-Breaker play as a kind of the generic search. A game lists its winning sets, and gets its rules and
 * its moves from here. The players claim the vertices of that hypergraph, and a move's name is its vertex.
 *
 * A position is a letter for each vertex: that of the side that has claimed it, or a dot. NULL is the start.
 * Play ends as soon as Maker has a whole set, or Breaker has a vertex of each. */
#pragma once

#include "solver/games/maker_breaker/bitset_search.h"
#include "solver/play/moves.h"

/* What a game's own theorem gets: a position, and space to work in. */
typedef struct spr_positional_case {
    const spr_graph *graph;
    const char *claims;
    spr_role mover;
    spr_stop_check *stop_check;
    spr_numbers *numbers;
    spr_hypergraph *sets;
    spr_set_search *search;
} spr_positional_case;

/* What the theorem has shown. It must depend on the position and the mover alone. */
typedef struct spr_breaker_strategy {
    bool wins_second; /* Breaker wins whoever starts */
    uint32_t opening; /* otherwise a move with which he wins, or SPR_NO_VERTEX */
} spr_breaker_strategy;

/* The `settings` of the rules. */
typedef struct spr_positional_game {
    unsigned maker; /* her side */

    /* Required. Resets the hypergraph, and adds the winning sets. */
    void (*winning_sets)(const spr_graph *graph, spr_hypergraph *sets);

    /* Optional. It is tried on each position that the solver is asked about, but not within the search. */
    spr_breaker_strategy (*theorem)(const spr_positional_case *at);
} spr_positional_game;

/* The rules of such a game, given a letter for each side and the address of its spr_positional_game. */
#define SPR_MAKER_BREAKER_RULES(letters, game)                                                               \
    {                                                                                                        \
        .sides = (letters), .settings = (game), .solve = spr_maker_breaker_solve,                            \
        .winning_move = spr_maker_breaker_winning_move, .create = spr_maker_breaker_create,                  \
        .destroy = spr_maker_breaker_destroy, .position = spr_maker_breaker_position,                        \
        .options = spr_maker_breaker_options, .endgame = spr_maker_breaker_endgame                           \
    }

extern const spr_move_rules spr_maker_breaker_moves;

/* Lists the sets that Breaker has not hit, without Maker's vertices. */
void spr_list_open_sets(const spr_rules *rules, const spr_graph *graph, const char *claims,
                        spr_hypergraph *sets);

/* For those sets: whether one player has already won. */
bool spr_is_play_over(const spr_hypergraph *open_sets);

/* For tests. With 0 the generic search does all the work, and the bit-set search none. */
void spr_maker_breaker_limit_endgame(spr_solver *solver, uint64_t most_nodes);

/* See solver/search/rules.h. */
uint32_t spr_maker_breaker_solve(spr_solver *solver, unsigned side, uint32_t target);
bool spr_maker_breaker_winning_move(spr_solver *solver, unsigned side, spr_bytes *name);
void *spr_maker_breaker_create(spr_stop_check *stop_check, spr_budget *budget);
void spr_maker_breaker_destroy(void *player);
void spr_maker_breaker_position(void *player, const spr_graph *graph, const spr_edit *edit, spr_sink *sink);
void spr_maker_breaker_options(void *player, spr_key key, spr_sink *sink);
uint64_t spr_maker_breaker_endgame(void *player, spr_key key, uint32_t weight, spr_aspiration wanted,
                                   uint64_t *work);
