/* Operators on values. Each takes a step for every option of every distinct subvalue, besides the work of
 * simplifying its results. */
#pragma once

#include "solver/value/value.h"

/* The value with a tax on each move, which must be above -1. At its temperature a value is still its mean
 * plus an infinitesimal, and beyond that just its mean. */
spr_value spr_value_cool(spr_algebra *algebra, spr_value value, spr_dyadic tax);

/* The value cooled by its temperature. A number stays as it is. */
spr_value spr_value_freeze(spr_algebra *algebra, spr_value value);

/* The value with a bonus for each move that is made before play reaches a number. */
spr_value spr_value_heat(spr_algebra *algebra, spr_value value, spr_value bonus);

/* The reduced canonical form, which is the coarse value: the simplest game that is infinitely close. */
spr_value spr_value_reduced(spr_algebra *algebra, spr_value value);

/* Whether play can reach no number but 0. */
bool spr_value_is_all_small(spr_algebra *algebra, spr_value value);

/* How many ups an all-small value is worth beside a far star. False for any other value. */
bool spr_value_atomic_weight(spr_algebra *algebra, spr_value value, spr_value *weight);
