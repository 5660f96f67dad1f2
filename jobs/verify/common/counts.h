/* Checks how many rows a file holds or counts, against the same question computed again. */
#pragma once

#include "io/ranking.h"
#include "io/tally.h"
#include "jobs/verify/common/verifier.h"

/* The rows of the question that meet its tests, by the plain solvers. Begin it zeroed but for the tally's
 * schema, which is that of the counted columns, or is empty if only the total is wanted. */
typedef struct spr_recount {
    spr_tally tally;
    spr_ranking ranking; /* used if it has a rule; its schema is that of the stored table */
    uint64_t kept, unsolved;
} spr_recount;

/* Compares the number of rows that the file holds or `counts` with the number that the question is about.
 * If they are `filtered` by --where, the file may have fewer. */
void spr_check_total(spr_verifier *verifier, bool counts, bool filtered, uint64_t total, uint64_t expected);

/* Compares the number of rows in a table with the number that meet its tests. */
void spr_check_kept(spr_verifier *verifier, uint64_t rows, const spr_recount *recount);

/* The table /counts, while it is checked. */
typedef struct spr_counts {
    spr_verifier *verifier;
    spr_stored_table *table;
    spr_schema schema;       /* the counted columns, without `count` and the parts of fractions */
    spr_cell *cells, *other; /* the current row followed by its count, and the row before it */
    spr_bytes name, previous;
    uint64_t total, unanswered; /* sums of counts, which spr_counts_check_rows finds */
} spr_counts;

/* After a fault this is false, and there is nothing to free. */
bool spr_counts_init(spr_counts *counts, spr_verifier *verifier, spr_stored_table *table);
void spr_counts_free(spr_counts *counts);

/* Makes a row the current one. False after a fault. */
bool spr_counts_read(spr_counts *counts, uint64_t row);

/* Checks the counted cells of one row, and returns why it could not, if so. */
typedef spr_lack spr_counted_row_check(void *context, uint64_t row, const char *name, spr_cell *cells);

/* Checks that the rows are in order and their counts are positive, and calls `check` on each. */
void spr_counts_check_rows(spr_counts *counts, spr_counted_row_check *check, void *context);

/* Compares every count with the tally. Each unsolved row may add one to any count. */
void spr_counts_compare(spr_counts *counts, const spr_recount *recount);

/* Whether a stored column is the numerator or denominator of an earlier one, whose cells are read from it. */
bool spr_is_part_of_fraction(spr_schema schema, size_t place);

/* Turns an integer that is stored as text into a plain number, if it fits. */
void spr_cell_shorten(spr_cell *cell, spr_type type);
