/* Reads expressions into a set. An error names the character at fault. */
#pragma once

#include "io/expr/expr.h"

/* Adds tests, which stand between commas. */
bool spr_exprs_parse_tests(spr_exprs *exprs, const char *text, spr_error *error);

/* Adds columns, which stand between commas, and appends their places unless those are there already. Each is
 * a name, a formula, or NAME=FORMULA. */
bool spr_exprs_parse_columns(spr_exprs *exprs, const char *text, spr_selection *places, spr_error *error);
