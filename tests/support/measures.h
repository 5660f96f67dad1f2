/* Holding what the product says about one value to the reference. */
#pragma once

#include "tests/support/values.h"

/* The stops, the mean and both walls, which a coarse value shares with the exact one. */
bool has_thermograph_of(spr_algebra *algebra, spr_value value, plain_form *game);

/* Checks those, the canonical form, and every other measure. */
void check_value(spr_algebra *algebra, spr_value value, plain_form *game);
