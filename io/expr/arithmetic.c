#include "io/expr/arithmetic.h"

__extension__ typedef __int128 wide;

static spr_cell suffer(spr_mishap what, spr_mishap *mishap) { return *mishap = what, (spr_cell){0}; }

static int sign_of(wide number) { return (number > 0) - (number < 0); }

/* The denominator is not 0. */
static spr_cell reduce(wide numerator, wide denominator, spr_mishap *mishap) {
    if (denominator != 1) {
        wide common = denominator;
        for (wide rest = numerator, next = 0; rest; common = rest, rest = next) next = common % rest;
        if (sign_of(common) != sign_of(denominator)) common = -common;
        numerator /= common;
        denominator /= common;
    }
    if (numerator > INT64_MAX || numerator < -INT64_MAX || denominator > INT64_MAX)
        return suffer(SPR_TOO_LARGE, mishap);
    return (spr_cell){.known = true, .number = (int64_t)numerator, .denominator = (int64_t)denominator};
}

/* Takes the sign of the divisor, so that n % 2 is 0 or 1 for negative n too. */
static wide remainder_of(wide dividend, wide divisor) {
    wide rest = dividend % divisor;
    return rest && sign_of(rest) != sign_of(divisor) ? rest + divisor : rest;
}

static spr_cell with_infinity(spr_operator op, spr_cell a, spr_cell b, spr_mishap *mishap) {
    int sign = 0;
    if (op == SPR_OP_ADD) sign = sign_of((a.denominator ? 0 : a.number) + (b.denominator ? 0 : b.number));
    if (op == SPR_OP_DIVIDE && a.denominator) return spr_cell_integer(0);
    if (op == SPR_OP_MULTIPLY || (op == SPR_OP_DIVIDE && b.denominator))
        sign = sign_of(a.number) * sign_of(b.number);
    return sign ? spr_cell_infinite(sign) : suffer(SPR_UNDEFINED, mishap);
}

spr_cell spr_calculate(spr_operator op, spr_cell a, spr_cell b, spr_mishap *mishap) {
    if (op == SPR_OP_NEGATE || op == SPR_OP_ABS) b = a;
    if (!a.known || !b.known) return (spr_cell){0};
    if (a.text || b.text || a.number == INT64_MIN || b.number == INT64_MIN)
        return suffer(SPR_TOO_LARGE, mishap);
    if (op == SPR_OP_MIN || op == SPR_OP_MAX)
        return (spr_cell_compare(&a, &b, SPR_FRACTION) < 0) == (op == SPR_OP_MIN) ? a : b;
    if (op == SPR_OP_NEGATE || op == SPR_OP_SUBTRACT || (op == SPR_OP_ABS && b.number < 0))
        b.number = -b.number;
    if (op == SPR_OP_NEGATE || op == SPR_OP_ABS) return b;
    if (op == SPR_OP_SUBTRACT) op = SPR_OP_ADD;
    if (!a.denominator || !b.denominator) return with_infinity(op, a, b, mishap);
    wide left = (wide)a.number * b.denominator, right = (wide)b.number * a.denominator,
         common = (wide)a.denominator * b.denominator;
    switch (op) {
    case SPR_OP_XOR: return reduce(a.number ^ b.number, 1, mishap);
    case SPR_OP_ADD: return reduce(left + right, common, mishap);
    case SPR_OP_MULTIPLY: return reduce((wide)a.number * b.number, common, mishap);
    case SPR_OP_DIVIDE: return right ? reduce(left, right, mishap) : suffer(SPR_UNDEFINED, mishap);
    default: return right ? reduce(remainder_of(left, right), common, mishap) : suffer(SPR_UNDEFINED, mishap);
    }
}

spr_cell spr_combine(spr_operator op, spr_cell a, spr_cell b) {
    if (op == SPR_OP_NOT) return a.known ? spr_cell_integer(!a.number) : a;
    return spr_settles(op, a) || (!a.known && !spr_settles(op, b)) ? a : b;
}
