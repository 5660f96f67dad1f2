/* Domineering on boards of up to 128 squares. */
#define SPR_SQUARE_WORDS 2
#include "solver/games/domineering/engine.h"

const spr_domino_engine spr_domino_engine_128 = {pieces, value_options, whole, outcome_options};
