/* Computes the cells of one row as its expressions ask for them, each with the solver of its game. */
#pragma once

#include "io/expr/evaluate.h"
#include "jobs/batch/guests.h"

/* Why a row is unanswered. A contradiction leaves it answered, but is counted beside these. */
typedef enum spr_failure {
    SPR_LACK_OF_MEMORY,
    SPR_LACK_OF_TIME,
    SPR_CONTRADICTION,
    SPR_OVERFLOW,
    SPR_ARITHMETIC_OVERFLOW,
    SPR_UNDEFINED_ARITHMETIC,
    SPR_FAILURE_KINDS,
    SPR_NO_FAILURE = SPR_FAILURE_KINDS
} spr_failure;

/* It must not move. */
typedef struct spr_row_cells {
    const spr_query *query;
    spr_query_row row;   /* which a source fills in */
    spr_expr_row values; /* ask this for a cell, or for the verdict of the tests */
    spr_stop shortfall;  /* why a cell of this row was last left unanswered, if one was */
    bool contradicts;    /* a theorem fails on this row */

    size_t *games;        /* by place, as spr_query_game_of gives them */
    spr_guest *guests;    /* by game, from 1 */
    spr_bytes *texts;     /* by place */
    spr_bytes *positions; /* by game */
    spr_invariants *invariants;
    spr_bytes scratch;
} spr_row_cells;

void spr_row_cells_init(spr_row_cells *cells, const spr_query *query, spr_guest_tables *tables);
void spr_row_cells_free(spr_row_cells *cells);

/* Once a source has filled in the row: checks it against the games that are not the question's own, and gives
 * the position for the worker's solver. */
bool spr_row_cells_prepare(spr_row_cells *cells, const char **position, spr_error *error);

/* Forgets the cells of the last row. The solver must be set to this one. */
void spr_row_cells_begin(spr_row_cells *cells, spr_solver *solver);

/* Whether nothing of the row is to be kept, since it will be tried again or is not wanted. */
static inline bool spr_is_given_up(const spr_solver *solver) {
    return solver->search.stop_check.stop == SPR_STOP_CANCELLED || spr_solver_is_crowded_out(solver);
}

/* Why a cell or the verdict is unanswered, given that one is. */
spr_failure spr_row_cells_failure(const spr_row_cells *cells);
