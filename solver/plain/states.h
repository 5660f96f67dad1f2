/* A plain solver for a game of include/sprague.h: every move of every whole position, with no isomorphism and
 * no splitting. */
#pragma once

#include "base/key_set.h"
#include "solver/games/mover.h"

/* Begin from zeros and the first two. */
typedef struct spr_plain_states {
    const spr_ruleset *game;
    size_t most;       /* positions */
    const char *fault; /* of the rules, once one is found */
    bool gave_up;

    spr_key_set positions;
    spr_numbers values;
    unsigned depth;
} spr_plain_states;

void spr_plain_states_free(spr_plain_states *self);

/* The Grundy value; or in a game that has none, 1 if the player wins and otherwise 0. It means nothing after
 * a fault, or giving up. */
uint32_t spr_plain_state_value(spr_plain_states *self, const spr_state *state, unsigned player);
