/* Evaluates expressions on a row, asking for each cell once at most, and only if it is needed. */
#pragma once

#include "io/expr/arithmetic.h"

typedef struct spr_expr_row {
    const spr_exprs *exprs;
    void *context;

    /* The cell of a column without a formula. Its text must last as long as the row. */
    spr_cell (*find)(void *context, size_t place);

    /* For a column of game values: how it stands to another value, as an SPR_IS_... bit, or 0 if unknown. */
    unsigned (*compare)(void *context, size_t place, const spr_cell *other);

    /* Optional. For a column with thresholds: whether it is at least so much, as 1 or 0. */
    spr_cell (*is_at_least)(void *context, size_t place, int64_t bound);

    spr_mishap mishap; /* the last in this row */
    spr_cell *cells;   /* by place */
    bool *is_found;
} spr_expr_row;

/* Makes room for the cells, once the first fields are set and the set has all its columns. */
void spr_expr_row_init(spr_expr_row *row);
void spr_expr_row_free(spr_expr_row *row);

/* Forgets the last row. */
static inline void spr_expr_row_begin(spr_expr_row *row) {
    memset(row->is_found, 0, row->exprs->columns.count);
    row->mishap = SPR_NO_MISHAP;
}

void spr_expr_row_fill(spr_expr_row *row, size_t place);

static inline const spr_cell *spr_expr_cell(spr_expr_row *row, size_t place) {
    if (!row->is_found[place]) spr_expr_row_fill(row, place);
    return &row->cells[place];
}

spr_cell spr_expr_value(spr_expr_row *row, const spr_expr *expr);

/* A row is undecided if the answer depends on a cell that is unanswered. */
typedef enum spr_match { SPR_NO_MATCH, SPR_MAY_MATCH, SPR_MATCH } spr_match;

/* Applies all the tests. It reads no column while cheaper ones might settle the matter. */
spr_match spr_expr_judge(spr_expr_row *row);
