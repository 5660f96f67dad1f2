/* How a command describes its table, the tables of `sequence`, and choices such as --columns. */
#pragma once

#include "base/memory.h"
#include "base/table.h"

typedef struct spr_table_spec {
    const char *name; /* its group in a result file */
    spr_schema schema;
    size_t identifying, usual; /* how many leading columns are always printed, and how many by default */
    size_t first_stored;       /* if not 0, how many of them release 1.0.0 stored */
} spr_table_spec;

typedef enum spr_period_column {
    SPR_PERIODS_FAMILY,
    SPR_PERIODS_START,
    SPR_PERIODS_PERIOD,
    SPR_PERIODS_SALTUS,
    SPR_PERIODS_STATUS,
    SPR_PERIODS_FIRST,
    SPR_PERIODS_OFFSET,
    SPR_PERIODS_LENGTH,
    SPR_PERIODS_RECURRENCE_FROM,
    SPR_PERIODS_RECURRENCE_TO,
    SPR_PERIODS_CONJECTURED_START,
    SPR_PERIODS_CONJECTURED_PERIOD,
    SPR_PERIODS_CONJECTURED_SALTUS,
    SPR_PERIODS_TERMS_SEEN,
    SPR_PERIODS_P_POSITIONS,
    SPR_PERIOD_COLUMNS,
} spr_period_column;

typedef enum spr_term_column {
    SPR_TERMS_FAMILY,
    SPR_TERMS_N,
    SPR_TERMS_GRUNDY,
    SPR_TERM_COLUMNS
} spr_term_column;

extern const spr_table_spec spr_periods_table, spr_terms_table;

/* The last column of a table of counts. */
extern const spr_column spr_count_column;

/* The column as a table of counts has it. Under --where a label becomes text, since a row that a test cannot
 * decide is counted with every cell unanswered. */
static inline spr_column spr_counted_column(spr_column column, bool tested) {
    if (tested && column.type == SPR_LABEL) column.type = SPR_TEXT;
    return column;
}

/* Whether a stored column is one of those that identify a row. */
bool spr_column_identifies(const char *name);

/* Adds the places of the names in a list that sprague wrote. */
bool spr_selection_add_names(spr_selection *selection, spr_schema schema, const char *names,
                             spr_error *error);

/* Appends the names, between commas. */
void spr_selection_print(const spr_selection *selection, spr_schema schema, spr_bytes *text);
