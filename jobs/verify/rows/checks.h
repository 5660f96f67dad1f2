/* How each shared column of `solve`, `graphs`, `products` and `value` is checked. A new column is a line in
 * checks.c. A game's own columns are checked in its folder. */
#pragma once

#include "jobs/verify/common/verifier.h"

/* Finds the check of a column; it is NULL if the column is unknown. The name must outlive the field. */
spr_field spr_field_named(const char *name, unsigned command, const spr_game *game);

/* The column's cell for this value, which is unanswered if a limit is reached. */
spr_cell spr_derive(spr_case *row, const spr_field *field, spr_plain_form value);

static inline bool spr_is_own_value(const spr_check *check) { return check->is_value && !check->is_derived; }

/* Whether an expression of `sprague value` has a relation such as <=, or a function such as IsAllSmall. */
bool spr_gives_no_game(const spr_cell *expression);

/* A value in the plain solver's spelling. Unanswered past a limit, or if it is no value. */
spr_cell spr_respell_value(spr_case *row, const spr_cell *cell);

/* Whether the bound of a test on a value is one itself, or undefined. True if it is too large to tell. */
bool spr_bound_is_value(const char *bound, spr_budget *budget);

/* How one value stands to another, as an SPR_IS_... bit. 0 if either is no value, or a limit is reached. */
unsigned spr_compare_values(spr_case *row, const spr_cell *a, const spr_cell *b);
