/* The growing families of a result file: what their labels mean, and computing them with the plain engine. */
#pragma once

#include "jobs/verify/audit.h"
#include "solver/plain/cores.h"

typedef enum spr_growth {
    SPR_UNKNOWN_GROWTH,
    SPR_CORE_GROWTH,
    SPR_BROOM_GROWTH,
    SPR_CYCLE_GROWTH
} spr_growth;

/* A family, and the run of rows that is about it. */
typedef struct spr_claim {
    char *label;
    uint64_t row, rows;
    uint64_t
        last_n; /* the greatest that needs its value, or 0 if none does; UINT64_MAX asks for the period */
    uint64_t offset; /* where its terms should stand */

    spr_growth growth;
    spr_plain_core core;
    uint64_t edges;        /* of the core */
    uint64_t first, index; /* the least n, and its place in the engine's sequence */
} spr_claim;

typedef SPR_VECTOR(spr_claim) spr_claims;

/* Appends the family that the cell names, with this one row. */
spr_claim *spr_claims_add(spr_claims *claims, const spr_cell *label, uint64_t row);
void spr_claims_free(spr_claims *claims);

/* Finds where the table has each column. A missing one is a fault, and any other is reported as not checked.
 */
bool spr_find_columns(spr_audit *audit, spr_schema table, spr_schema wanted, size_t *places);

/* Checks that the table has, in order, a row for each family of the question, or with the place of the column
 * `n` a row for each of its points. */
void spr_check_listing(spr_audit *audit, spr_stored_table *table, size_t family, const size_t *n);

/* Compares the rows with their sequence, and records any fault. */
typedef void spr_claim_check(void *context, const spr_claim *claim, const spr_plain_sequence *sequence);

/* Computes what the claims need, which sorts them, and returns how many were checked. It reports the rest. */
uint64_t spr_claims_recompute(spr_audit *audit, spr_claims *claims, spr_claim_check *check, void *context);
