/* Follows expressions along a run of rows whose numbers rise in equal steps, as n does in a sequence, to find
 * how long their answers stay the same. */
#pragma once

#include "io/expr/expr.h"

/* The run is given by its first two rows. They have a cell for each column without a formula. */
typedef struct spr_progression {
    const spr_exprs *exprs;
    const spr_cell *first, *second;
} spr_progression;

/* For how many rows, counting the first, the verdict of the tests is sure to stay the same. */
uint64_t spr_verdict_lasts(const spr_progression *run);

/* The same for the cell of a column. */
uint64_t spr_cell_lasts(const spr_progression *run, size_t place);

/* For how many rows that cell is sure to change in equal steps. */
uint64_t spr_cell_stays_linear(const spr_progression *run, size_t place);

/* If every step is a multiple of this number, remainders such as n % 12 stay the same. It is at most `most`.
 */
uint64_t spr_exprs_modulus(const spr_exprs *exprs, uint64_t most);
