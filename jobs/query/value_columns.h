/* The columns that follow from the canonical form of a position or an expression, and the tests on it. */
#pragma once

#include "jobs/query/column.h"

/* The list ends with one that has no `find`. */
extern const spr_column_def spr_value_columns[];

/* The outcome of an expression. */
spr_cell spr_find_value_outcome(spr_query_row *row, spr_bytes *text);

/* By whether each side wins when it begins. */
static inline spr_cell spr_outcome_cell(bool left, bool right) {
    return spr_cell_text(left ? right ? "N" : "L" : right ? "R" : "P");
}

/* Appends the canonical form of a value that a test names. */
spr_speller spr_spell_value;

/* How the value in a column of the row stands to another, as an SPR_IS_... bit. It builds no text. */
unsigned spr_compare_row_value(const spr_column_def *column, spr_query_row *row, const char *other);
