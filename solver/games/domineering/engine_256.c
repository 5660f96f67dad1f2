/* Domineering on boards of up to 256 squares. */
#define SPR_SQUARE_WORDS 4
#include "solver/games/domineering/engine.h"

const spr_domino_engine spr_domino_engine_256 = {pieces, value_options, whole, outcome_options};
