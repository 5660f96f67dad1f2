/* How a value stands to the integers. */
#pragma once

#include "solver/value/value.h"

/* A value is of the first kind that fits. A pair has one option on each side. */
typedef enum spr_kind {
    SPR_KIND_INTEGER,
    SPR_KIND_NUMBER,
    SPR_KIND_INTEGER_PAIR,
    SPR_KIND_NUMBER_PAIR,
    SPR_KIND_OTHER,
    SPR_KINDS
} spr_kind;

extern const char *const spr_kind_names[SPR_KINDS + 1]; /* the last is NULL */

spr_kind spr_value_kind(spr_algebra *algebra, spr_value value);

/* Whether it equals {m|n} for some integers, as an integer and a half do too. */
bool spr_value_is_integer_pair(spr_algebra *algebra, spr_value value);

/* Where best play ends when the side begins, if it goes on through fractions to an integer. */
spr_dyadic spr_value_integer_stop(spr_algebra *algebra, spr_value value, unsigned side);
