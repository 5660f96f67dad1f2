/* Checks single rows of a table of `solve`, `graphs`, `products` or `value`. */
#pragma once

#include "jobs/verify/rows/plan.h"

/* Records the row's fault, if it has one. Runs the solvers only if `solving`. Reset the case first. */
void spr_checker_check(const spr_row_checker *checker, spr_case *row, uint64_t number, spr_cell *cells,
                       bool solving);

/* Whether `solving` would check any more of this row. */
bool spr_checker_has_answer(const spr_row_checker *checker, uint64_t number, const spr_cell *cells);

/* For a checker that `replays`: makes the moves of a row that has been loaded. `names` may be NULL. */
bool spr_case_replay(const spr_row_checker *checker, spr_case *row, spr_stored_play *play,
                     const spr_cell *names, spr_error *error);
