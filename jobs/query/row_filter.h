/* The clauses of a question, and --limit, for a table whose rows come whole. */
#pragma once

#include "io/expr/evaluate.h"
#include "io/tally.h"
#include "jobs/query/clauses.h"
#include "jobs/query/options.h"
#include "jobs/query/tables.h"

/* It must not move. */
typedef struct spr_row_filter {
    spr_clauses clauses;
    size_t given;      /* how many columns the rows come with */
    spr_schema schema; /* those, and then the calculated ones */
    spr_expr_row row;  /* its `cells` are the last row that was added, with all those columns */
    const spr_cell *current;
    uint64_t limit, kept; /* the first is 0 if there is none */
    spr_ranking ranking;

    bool counts;
    spr_table_spec table; /* of the counts */
    spr_tally tally;

    SPR_VECTOR(spr_column) columns, counted;
    spr_cell *cells;
} spr_row_filter;

/* `run` is NULL, or has the clauses of the run that stored the rows, which tell what its own names stand for.
 * The row filter is to be freed whether or not this succeeds. */
bool spr_row_filter_init(spr_row_filter *row_filter, spr_schema schema, const spr_clauses *run,
                         const spr_options *options, spr_error *error);
void spr_row_filter_free(spr_row_filter *row_filter);

/* Makes this the row that `row` reads. Only the cells that the tests need are read. */
spr_match spr_row_filter_judge(spr_row_filter *row_filter, const spr_cell *cells);

/* A row that is counted or ranked is held, for spr_row_filter_visit. */
typedef enum spr_row_fate { SPR_DROPPED, SPR_UNDECIDED_ROW, SPR_KEPT, SPR_HELD } spr_row_fate;

/* Judges a row that stands for `weight` rows. One that is known to be `undecided` is never kept as a match,
 * and is counted with unanswered cells. Afterwards `row.mishap` is set only if the arithmetic has left this
 * row undecided, or one of its cells unanswered. */
spr_row_fate spr_row_filter_add(spr_row_filter *row_filter, const spr_cell *cells, uint64_t weight,
                                bool undecided, spr_origin origin);

/* Whether --limit has been reached. */
static inline bool spr_row_filter_is_full(const spr_row_filter *row_filter) {
    return row_filter->limit && row_filter->kept >= row_filter->limit;
}

/* Fails if the rows that are held take too much memory. */
bool spr_row_filter_fits(const spr_row_filter *row_filter, bool beside_tables, spr_error *error);

/* Gives the counts, which have the schema of `table`, or else the ranked rows. */
bool spr_row_filter_visit(spr_row_filter *row_filter, spr_ranked_visit *visit, void *context,
                          spr_error *error);
