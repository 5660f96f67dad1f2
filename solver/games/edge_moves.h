/* The moves of a partizan game whose moves take edges, and whose states are the text of its positions. */
#pragma once

#include "solver/play/moves.h"

/* A move is listed as 3-7, with its lesser end first, and may be typed either way round. */
extern const spr_move_rules spr_edge_moves;
