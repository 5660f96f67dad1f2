/* The moves of a game of include/sprague.h, whose `settings` are its spr_ruleset. */
#pragma once

#include "solver/play/moves.h"

extern const spr_move_rules spr_own_move_rules;
