/* --where and --count-by, for a table whose rows come whole. */
#pragma once

#include "io/filter.h"
#include "io/tally.h"
#include "jobs/options.h"
#include "jobs/selection.h"
#include "jobs/tables.h"

typedef struct spr_sieve {
    SPR_VECTOR(spr_filter) tests;
    spr_selection tested, counted; /* places in the rows; a place may be tested twice */
    spr_schema schema;
    SPR_VECTOR(spr_column) columns;
    spr_cell *cells;

    bool counts;
    spr_table_spec table; /* of the counts */
    spr_tally tally;
} spr_sieve;

/* The sieve is to be freed whether or not this succeeds. */
bool spr_sieve_init(spr_sieve *sieve, spr_schema schema, const spr_options *options, spr_error *error);
void spr_sieve_free(spr_sieve *sieve);

/* Appends the tests in a normal form. */
void spr_sieve_describe(const spr_sieve *sieve, spr_bytes *text);

typedef enum spr_sifted { SPR_DROPPED, SPR_DOUBTFUL, SPR_KEPT, SPR_COUNTED } spr_sifted;

/* Reads only the tested cells. A row is undecided if one of them is unanswered, and no other fails. */
spr_sifted spr_sieve_judge(const spr_sieve *sieve, const spr_cell *cells);

/* The same, and counts a row that stands for `weight` rows. A `doubtful` one is at best undecided, and any
 * such is counted as unanswered. */
spr_sifted spr_sieve_add(spr_sieve *sieve, const spr_cell *cells, uint64_t weight, bool doubtful);

/* Gives the rows of `table` in order. */
bool spr_sieve_visit(const spr_sieve *sieve,
                     bool (*visit)(void *context, const spr_cell *cells, spr_error *error), void *context,
                     spr_error *error);
