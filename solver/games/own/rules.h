/* What the engine knows about a game of include/sprague.h, whichever way the program has described it. */
#pragma once

#include "base/error.h"
#include "include/sprague.h"

/* These are the `settings` of the game's spr_rules and of its plain rules. */
typedef struct spr_own_rules {
    spr_ruleset on_states; /* has `moves` only for a game on states */
    spr_board_game game;   /* for a game on states, only its name and its limit */

    bool is_impartial, is_sum, has_values, has_final_moves, is_scored;
    bool wins_when_stuck[2]; /* by side: whether a player who has no move wins, without --misere */
    const char *sides;       /* their letters */
    unsigned parameter_count;
    int parameters[SPR_BOARD_PARAMETERS];
} spr_own_rules;

static inline bool spr_own_has_letters(const spr_own_rules *rules) {
    return rules->game.vertex_letters || rules->game.edge_letters;
}

static inline bool spr_own_has_positions(const spr_own_rules *rules) {
    return spr_own_has_letters(rules) || rules->game.read_position;
}

static inline bool spr_own_last_move_wins(const spr_own_rules *rules) {
    return !rules->is_scored && !rules->wins_when_stuck[0] && !rules->wins_when_stuck[1];
}

/* The struct of this type whose member is at the address. */
#define SPR_OWNER(address, type, member) ((type *)((char *)(address)-offsetof(type, member)))
