/* Thermographs: what is left of a value as each move is taxed more and more. */
#pragma once

#include "solver/value/value.h"

/* An integer has temperature -1, and m/2^k has -1/2^k. */
spr_dyadic spr_value_temperature(spr_algebra *algebra, spr_value value);
spr_dyadic spr_value_mean(spr_algebra *algebra, spr_value value);

typedef struct spr_corner {
    spr_dyadic tax, stop;
} spr_corner;

typedef SPR_VECTOR(spr_corner) spr_wall;

/* Makes `wall` the corners of a side's wall, from the tax 0 to the foot of the mast. */
void spr_value_wall(spr_algebra *algebra, spr_value value, unsigned side, spr_wall *wall);

/* Appends the corners tax:stop of Left's wall, a bar, and those of Right's. */
void spr_value_print_thermograph(spr_algebra *algebra, spr_value value, spr_bytes *text);
