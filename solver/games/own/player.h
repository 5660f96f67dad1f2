/* What one thread keeps for a game of include/sprague.h, and the states about which it asks. */
#pragma once

#include "solver/games/own/keys.h"
#include "solver/games/own/mover.h"
#include "solver/search/solver.h"

typedef struct spr_own_workspace {
    spr_keyer keyer;
    spr_board now;
} spr_own_workspace;

/* The values have a workspace of their own, since they are tried while the search is listing options. */
typedef struct spr_own_player {
    spr_own_workspace search, values;
} spr_own_player;

/* The search adds Grundy values, so it takes a partizan sum whole. Misère play never splits. */
static inline spr_own_workspace *spr_own_ready(spr_own_player *player, const spr_rules *rules,
                                               bool for_values) {
    spr_own_workspace *space = for_values ? &player->values : &player->search;
    const spr_own_rules *own = space->now.rules = space->keyer.rules = rules->settings;
    space->keyer.misere = rules->misere;
    space->keyer.splits = own->is_sum && !rules->misere && (own->is_impartial || for_values);
    return space;
}

/* A state is a packed position, or else the byte SPR_NOT_PACKED, which stands for the graph and the text. */
static inline void spr_own_load(spr_board *board, const uint8_t *state, const spr_graph *graph,
                                const char *text, unsigned side) {
    if (*state == SPR_NOT_PACKED)
        spr_own_set_up(board, graph, text, side);
    else
        spr_board_unpack(board, state);
}

/* values.c */
extern const spr_partizan *const spr_own_values;
