/* Answers the rows of an inquiry on one worker, and gathers the workers' answers on rank 0. */
#pragma once

#include "io/tally.h"
#include "jobs/inquiry.h"
#include "jobs/report.h"
#include "partition/rows.h"

/* The context of `create` begins with the spr_inquiry. */
extern const spr_clerk_kind spr_clerks;

/* The rows that one limit left unanswered, and the first of them. */
typedef struct spr_shortfall_tally {
    uint64_t count;
    char first[200];
} spr_shortfall_tally;

/* All zeros with the tally's schema is empty. */
typedef struct spr_gathering {
    spr_tally tally;
    spr_shortfall_tally out_of_memory, out_of_time;
} spr_gathering;

/* Adds what a clerk collected to the report, or to the tally if the inquiry counts. */
bool spr_gathering_add(spr_gathering *self, const spr_inquiry *inquiry, spr_reader answers,
                       spr_report *report, spr_error *error);
