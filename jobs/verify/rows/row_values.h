/* The cells of one row for the question's expressions: as they are stored, or else from the plain solvers. */
#pragma once

#include "jobs/verify/rows/plan.h"

/* It must not move. */
typedef struct spr_row_values {
    spr_expr_row cells; /* ask this */
    const spr_row_checker *checker;
    spr_case *row;
    const spr_cell *stored, *const *codes;
    bool solving;
    spr_case *guests; /* zeroed until they are needed */
    spr_bytes *texts;
} spr_row_values;

/* `stored` is NULL for a row that is in no table, and `codes` is as for spr_case_load. Only cheap columns are
 * computed unless it is `solving`. */
void spr_row_values_begin(spr_row_values *values, const spr_row_checker *checker, spr_case *row,
                          const spr_cell *stored, const spr_cell *const *codes, bool solving);

/* Gives the row the lacks of the other games' cases, and returns its lack. spr_row_values_end does that too.
 */
spr_lack spr_row_values_lack(const spr_row_values *values);
void spr_row_values_end(spr_row_values *values);

/* The row's case for the game of this column. */
spr_case *spr_row_values_case(spr_row_values *values, const spr_checked_column *column);

/* Records a fault if the stored cell of a calculated column is wrong. */
bool spr_row_values_check_formula(spr_row_values *values, size_t place, uint64_t number);
