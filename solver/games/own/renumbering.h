/* Tests of the promise that a game's moves do not depend on how the vertices are numbered. */
#pragma once

#include "solver/games/own/board.h"

/* Sets `image` to the board with its vertices in a random order. */
void spr_board_shuffle(spr_board *image, const spr_board *board, uint64_t *seed);

/* False if the options of the side change with the numbering. It looks only one move ahead, and so serves
 * for a graph of any size. */
bool spr_options_survive_shuffle(spr_board *board, unsigned side, uint64_t *seed);
