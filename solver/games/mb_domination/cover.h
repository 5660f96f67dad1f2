/* Dominator wins as the second player if the vertices fall into pieces on each of which he does, since he can
 * answer Staller in the piece where she plays. An edge and a cycle are such pieces. */
#pragma once

#include "solver/games/maker_breaker/engine.h"

/* Seeks such a cover, or one that misses a single vertex, which Dominator then takes first. */
spr_breaker_strategy spr_cover_strategy(const spr_positional_case *at);
