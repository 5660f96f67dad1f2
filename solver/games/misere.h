/* The misère form of each game. It is a descriptor of its own, with the same name, and lacks all that rests
 * on normal play: canonical forms, mirrors, layers, periods and certificates. */
#pragma once

#include "solver/games/game.h"

/* NULL unless the last move wins the game. A misère game is its own. Any games must have been added before.
 */
const spr_game *spr_game_misere(const spr_game *game);
