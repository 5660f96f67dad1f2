/* Finds where the rows of a family's terms only repeat, so that any number of them can be counted, ranked or
 * passed over at once. */
#pragma once

#include "base/quantity.h"
#include "jobs/query/row_filter.h"
#include "solver/sequence/families.h"

/* So many consecutive rows, of which those `cycle` apart fare alike: the tests drop them all, or they agree
 * in every column that they are grouped by, and change in equal steps in any that they are ranked by. If the
 * two numbers are equal, each row stands for itself. */
typedef struct spr_repeats {
    uint64_t rows, cycle;
} spr_repeats;

/* Fills in the cells of the term at n, apart from its family. */
void spr_term_cells(const spr_family *family, const spr_sequence *sequence, uint64_t n, spr_cell *cells);

/* For the first rows of a range of n. There is at least one. `label` is the family's cell. */
spr_repeats spr_repeats_find(spr_row_filter *row_filter, spr_cell label, const spr_family *family,
                             const spr_sequence *sequence, spr_range range);
