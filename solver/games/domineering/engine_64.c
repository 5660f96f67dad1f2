/* Domineering on boards of up to 64 squares. */
#define SPR_SQUARE_WORDS 1
#include "solver/games/domineering/engine.h"

const spr_domino_engine spr_domino_engine_64 = {pieces, value_options, whole, outcome_options};
