/* Finds how to check each column of a table of `solve`, `graphs`, `products` or `value`. */
#pragma once

#include "jobs/query/stored_play.h"
#include "jobs/verify/common/clauses.h"
#include "jobs/verify/common/unanswered.h"
#include "jobs/verify/rows/checks.h"
#include "jobs/verify/rows/loading.h"

/* Another game that some columns are about. */
typedef struct spr_checked_game {
    const spr_game *game;
    spr_plain_variant variant;
} spr_checked_game;

/* A column of the question's clauses. One with a formula has no check. */
typedef struct spr_checked_column {
    spr_field field;
    size_t stored; /* its place in the table, or SPR_NOWHERE */
    size_t guest;  /* its place among the other games, or SPR_NOWHERE */
} spr_checked_column;

/* The check of each column of a table and of each test of its question. */
typedef struct spr_row_checker {
    spr_verifier *verifier;
    const spr_plain_game *game; /* or NULL */
    spr_plain_variant variant;
    bool from_file; /* the graphs came from a file, so a label may be the name of a link */
    bool of_products, of_expressions, counts;
    spr_schema schema; /* in a table of counts, without the column `count` */
    spr_field *fields; /* without a check if the column is calculated, or of another game */
    size_t labels[SPR_LABELS], codes[SPR_GRAPH_ROLES], value, names; /* places of columns, or SPR_NOWHERE */
    spr_clauses clauses;
    spr_checked_column *columns; /* by their places in those */
    SPR_VECTOR(spr_checked_game) guests;
    bool has_extras;         /* there are tests, or columns that `fields` does not check */
    bool replays, has_moves; /* each row needs an spr_stored_play; and that must make or list moves */
    bool solves;             /* some column or test needs a plain solver */
    bool hides_unanswered;   /* every column is a label, so no cell can show that a test went unanswered */
    spr_undecided undecided; /* if `hides_unanswered`, the caller fills this in */
} spr_row_checker;

/* Reports the columns, tests and expressions that cannot be checked. Free the checker even if this fails. */
bool spr_checker_init(spr_row_checker *checker, spr_verifier *verifier, spr_schema schema, bool counts);
void spr_checker_free(spr_row_checker *checker);

static inline bool spr_needs_solver(const spr_check *check) {
    return check && (check->find || check->confirm) && !check->cheap;
}
