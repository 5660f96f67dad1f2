/* Splits the positions of a game of include/sprague.h into parts, and gives each a key. A key spells out its
 * part, and has a lowest bit of 0. */
#pragma once

#include "solver/games/own/order.h"
#include "solver/graph/keys/shape.h"

/* Takes a key, which is valid only until it returns. `weight` says how hard the part is. */
typedef void spr_part_taker(void *context, spr_key key, uint32_t weight);

/* One thread's workspace. Set the first three fields, and zero the rest. */
typedef struct spr_keyer {
    const spr_own_rules *rules;
    bool misere;
    bool splits; /* otherwise a position is one part */

    /* Private. */
    spr_marked_graph graph;
    spr_words words;
    spr_numbers cells;
    uint64_t steps;
} spr_keyer;

void spr_keyer_free(spr_keyer *keyer);

/* Gives the parts of a position with this player to move. Returns the work, in units of poll budget. */
uint64_t spr_keyer_split(spr_keyer *keyer, const spr_view *view, unsigned player, spr_part_taker *take,
                         void *context);

/* Sets the board, with its player. */
void spr_key_to_board(spr_key key, spr_board *board);
