/* Answers the rows of an inquiry on one worker, and gathers the workers' answers on rank 0. */
#pragma once

#include "io/tally.h"
#include "jobs/inquiry.h"
#include "jobs/report.h"
#include "partition/rows.h"

/* The context of `create` begins with the address of the spr_inquiry. */
extern const spr_clerk_kind spr_clerks;

/* How many rows have some trouble, and the first of them. */
typedef struct spr_row_tally {
    uint64_t count;
    char first[200];
} spr_row_tally;

/* All zeros with the tally's schema is empty. */
typedef struct spr_gathering {
    spr_tally tally;
    spr_row_tally out_of_memory, out_of_time, contradictions;
} spr_gathering;

/* Adds what a clerk collected to the report, or to the tally if the inquiry counts. */
bool spr_gathering_add(spr_gathering *self, const spr_inquiry *inquiry, spr_reader answers,
                       spr_report *report, spr_error *error);
