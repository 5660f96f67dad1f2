/* Finds the rows that a run stored without knowing whether they meet its own --where. */
#pragma once

#include "io/expr/evaluate.h"
#include "io/hdf5/reader.h"
#include "jobs/query/clauses.h"
#include "jobs/query/tables.h"

/* A zeroed struct has none. It must not move. */
typedef struct spr_undecided_rows {
    spr_stored_table *table;
    spr_question question;
    spr_clauses run;           /* the clauses of that question, as far as this program can read them */
    spr_expr_row tests;        /* on the stored cells; without `exprs` if every row is answered */
    spr_selection tested;      /* the stored columns that the run tested */
    spr_stored_table *origins; /* or NULL; this and the next only if a test could fail unseen */
    spr_selection answers;     /* the columns that it blanks in such a row */
    uint64_t row, origin;      /* the last that was asked about, and the first origin that is not before it */
} spr_undecided_rows;

/* Of the table that the run would have printed. To be closed before that. */
void spr_undecided_rows_open(spr_undecided_rows *undecided_rows, spr_result_file *file,
                             spr_stored_table *table);
void spr_undecided_rows_close(spr_undecided_rows *undecided_rows);

/* It reads cells of the table. Asking in order is fastest. */
bool spr_undecided_rows_find(spr_undecided_rows *undecided_rows, uint64_t row, bool *undecided,
                             spr_error *error);
