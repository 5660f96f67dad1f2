/* The checks of the columns about moves. The game's descriptor lists and makes the moves, and the plain
 * solvers judge the positions that they lead to. */
#pragma once

#include "jobs/query/stored_play.h"
#include "solver/plain/checks.h"

/* Makes a position the row's own. */
void spr_case_take_position(spr_case *row, const spr_position *position);

/* These need the row's `play`. */
spr_plain_finder spr_plain_find_wins, spr_plain_find_winning_moves, spr_plain_find_best,
    spr_plain_find_best_move, spr_plain_find_position_after, spr_plain_find_names, spr_plain_find_input_names;
spr_plain_critic spr_examine_wins;
