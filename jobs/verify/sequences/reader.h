/* Reads the rows of a table of `sequence` into a fixed order of columns, and applies --where to them. */
#pragma once

#include "jobs/verify/common/clauses.h"

/* The columns of /periods. Files may lack the four from SPR_CONJECTURED_START on, and the last. */
enum {
    SPR_FAMILY,
    SPR_STATUS,
    SPR_FIRST,
    SPR_OFFSET,
    SPR_LENGTH,
    SPR_PERIOD,
    SPR_START,
    SPR_SALTUS,
    SPR_RECURRENCE_FROM,
    SPR_RECURRENCE_TO,
    SPR_CONJECTURED_START,
    SPR_CONJECTURED_PERIOD,
    SPR_CONJECTURED_SALTUS,
    SPR_TERMS_SEEN,
    SPR_P_POSITIONS,
    SPR_PERIOD_COLUMNS
};

/* The columns of /results, after SPR_FAMILY. */
enum { SPR_N = 1, SPR_GRUNDY };

/* It must not move. */
typedef struct spr_sequence_reader {
    spr_verifier *verifier;
    spr_stored_table *table;
    uint64_t rows;
    bool of_values;                    /* the rows are terms, and not periods */
    spr_schema schema;                 /* all the columns that a row has */
    size_t places[SPR_PERIOD_COLUMNS]; /* in the stored table, or SPR_NOWHERE */
    spr_schema stored;                 /* of the table, or of its counted columns */
    spr_clauses clauses;
    spr_expr_row values;  /* on `cells` */
    spr_selection tested; /* among `cells` */
    size_t *own_places;   /* for each place of the clauses, that in `cells`, or SPR_NOWHERE */
    bool has_unknown;     /* a counted column is unknown to verify, and has been reported */

    const spr_cell *row;                /* the current row as it is stored, or NULL if it is a new one */
    spr_cell cells[SPR_PERIOD_COLUMNS]; /* the current row; what the table lacks is unanswered */
} spr_sequence_reader;

/* Finds the columns of the table, which must have all that the question asks for. `counted` is the counted
 * columns of /counts, and NULL for other tables. Free the reader even if this fails. */
bool spr_sequence_reader_init(spr_sequence_reader *reader, spr_verifier *verifier, bool of_values,
                              spr_stored_table *table, const spr_schema *counted);
void spr_sequence_reader_free(spr_sequence_reader *reader);

/* Makes a stored row the current one. */
void spr_sequence_set_row(spr_sequence_reader *reader, const spr_cell *stored);

/* Reads a row of the table and makes it the current one. False after a fault. */
bool spr_sequence_read_row(spr_sequence_reader *reader, uint64_t row);

/* Whether a test of --where is on this column. */
bool spr_sequence_is_tested(const spr_sequence_reader *reader, size_t column);

/* Applies the tests to the current row's `cells`. Afterwards `values` has that row. */
spr_match spr_sequence_judge(spr_sequence_reader *reader);

/* Records a fault if the current row fails a test, or a calculated cell of it is wrong. */
void spr_sequence_check_tests(spr_sequence_reader *reader, uint64_t row, const char *label);
