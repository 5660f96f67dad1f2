/* Runs a game of include/sprague.h on the search, and on the search for values. */
#pragma once

#include "solver/games/own/rules.h"
#include "solver/search/rules.h"

/* The game's rules must outlive the result, whose `settings` they are. */
spr_rules spr_own_search_rules(const spr_own_rules *rules);

/* The game's `to_misere`. */
void spr_own_to_misere(spr_rules *rules);
