#include "solver/value/dyadic.h"

#include "base/numbers.h"

bool spr_dyadic_split(spr_dyadic x, int64_t *numerator, int64_t *denominator) {
    unsigned zeros = spr_lowest_bit((uint64_t)x | (uint64_t)SPR_ONE);
    *numerator = (int64_t)(x >> zeros);
    *denominator = (int64_t)(SPR_ONE >> zeros);
    return *numerator == x >> zeros;
}

bool spr_dyadic_print(spr_dyadic x, spr_bytes *text) {
    int64_t numerator = 0, denominator = 0;
    if (!spr_dyadic_split(x, &numerator, &denominator)) return false;
    spr_bytes_put_decimal(text, numerator);
    if (denominator == 1) return true;
    spr_bytes_put_char(text, '/');
    spr_bytes_put_decimal(text, denominator);
    return true;
}

spr_dyadic spr_dyadic_simplest(spr_dyadic low, spr_dyadic high) {
    if (high < 0) return -spr_dyadic_simplest(-high, -low);
    if (low <= 0) return 0;
    spr_dyadic integer = -spr_dyadic_floor(-low);
    if (integer <= high) return integer;
    unsigned differing = spr_bit_length((uint64_t)((low - 1) ^ high));
    return high & -(spr_dyadic)spr_bit(differing - 1);
}
