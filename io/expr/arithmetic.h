/* The operators of expressions, on cells. Numbers are exact fractions, or infinite. */
#pragma once

#include "io/expr/expr.h"

/* Why a calculation gave no number. */
typedef enum spr_mishap { SPR_NO_MISHAP, SPR_TOO_LARGE, SPR_UNDEFINED } spr_mishap;

/* What is said of a row or an expression that met each. */
#define SPR_WAS_TOO_LARGE "overflowed (arithmetic takes numerators and denominators below 2^63)"
#define SPR_WAS_UNDEFINED "met arithmetic that has no value, such as 1/0, inf-inf or inf%2"

static inline const char *spr_mishap_text(spr_mishap mishap) {
    return mishap == SPR_TOO_LARGE ? SPR_WAS_TOO_LARGE : SPR_WAS_UNDEFINED;
}

/* Applies an operator from SPR_OP_XOR to SPR_OP_MAX; one with a single operand ignores `b`. The result is
 * unanswered if an operand is, or after a mishap, which is then noted. */
spr_cell spr_calculate(spr_operator op, spr_cell a, spr_cell b, spr_mishap *mishap);

/* How two answered cells stand, as one of the SPR_IS_... bits. */
static inline unsigned spr_cells_relation(const spr_cell *a, const spr_cell *b, spr_type type) {
    int order = spr_cell_compare(a, b, type);
    return order < 0 ? SPR_IS_LESS : order > 0 ? SPR_IS_GREATER : SPR_IS_EQUAL;
}

/* `not`, `and` and `or` in Kleene's logic: an unanswered operand matters only if it could change the result.
 */
spr_cell spr_combine(spr_operator op, spr_cell a, spr_cell b);

/* Whether this operand of `and` or `or` settles it alone. */
static inline bool spr_settles(spr_operator op, spr_cell operand) {
    return operand.known && operand.number == (op == SPR_OP_OR);
}
