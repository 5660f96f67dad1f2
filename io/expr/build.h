/* Makes the nodes of expressions, checks their types, and works out those that need no row. */
#pragma once

#include "io/expr/expr.h"

/* The cell's text, if it has any, is copied. */
spr_expr *spr_expr_constant(spr_exprs *exprs, spr_cell constant, spr_type type);

/* A column that is only another name for a second one is read as that. */
const spr_expr *spr_expr_of_column(spr_exprs *exprs, size_t place);

/* Applies the operator of `shape` to its operands, with its relation if it is a comparison. NULL on failure.
 */
const spr_expr *spr_expr_apply(spr_exprs *exprs, spr_expr shape, spr_error *error);

/* Fails unless the expression is yes or no. */
bool spr_expr_is_test(const spr_exprs *exprs, const spr_expr *expr, spr_error *error);
