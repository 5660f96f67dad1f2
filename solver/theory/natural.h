/* Natural numbers of any size, for exact counts. */
#pragma once

#include "base/bytes.h"
#include "base/memory.h"
#include "base/stop_check.h"

/* A count of any size, as digits in base 10^9, lowest first. Zero has no digits. Free `items`. */
typedef spr_numbers spr_natural;

void spr_natural_add_times(spr_natural *sum, const spr_natural *term, uint32_t times);

void spr_natural_print(const spr_natural *number, spr_bytes *text);

/* The product of one or more factors, each from 1 to 10^9 - 1. It means nothing if the stop check stops. */
spr_natural spr_natural_product(const uint32_t *factors, size_t count, spr_stop_check *stop_check);
