/* Misère play of a partizan game, from nothing but its states and their legal moves. So no shortcut of normal
 * play can reach it. The game's graph must stay the same throughout the play. */
#pragma once

#include "solver/search/rules.h"

/* A `to_misere` for a game with an spr_partizan. */
void spr_misere_by_states(spr_rules *rules);
