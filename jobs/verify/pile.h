/* Rows that wait in memory, and working through them on all threads. */
#pragma once

#include "jobs/verify/audit.h"
#include "jobs/verify/case.h"

typedef struct spr_pile_item {
    uint64_t number;
    size_t begin;
    spr_lack lack; /* after the last attempt */
} spr_pile_item;

/* All zeros with `schema` is empty. */
typedef struct spr_pile {
    spr_schema schema;
    spr_bytes rows;
    SPR_VECTOR(spr_pile_item) items;
    bool of_table; /* its numbers are rows of the table, so those after a wrong one need no work */
} spr_pile;

void spr_pile_add(spr_pile *pile, uint64_t number, const spr_cell *cells);
size_t spr_pile_bytes(const spr_pile *pile);
void spr_pile_free(spr_pile *pile);

/* Runs on any thread, with a case that has been reset. */
typedef void spr_pile_work(void *context, spr_case *row, uint64_t number, spr_cell *cells);

/* Does work that needs no solver once on each row, and empties the pile. */
void spr_pile_sweep(spr_pile *pile, spr_audit *audit, const spr_plain_variant *variant, spr_pile_work *work,
                    void *context);

/* Reports how many rows were left unchecked for each reason. */
void spr_report_lacks(spr_audit *audit, const char *check, const uint64_t counts[SPR_LACKS]);

/* Repeats the work on the rows whose solvers ran out, with a greater allowance each time, so that hopeless
 * rows use only the time that the others leave. Reports those that stay unsolved, and returns their number.
 */
uint64_t spr_pile_solve(spr_pile *pile, spr_audit *audit, const spr_plain_variant *variant, const char *check,
                        double deadline, spr_pile_work *work, void *context);
