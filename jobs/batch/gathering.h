/* Gathers what the evaluators collect, on rank 0 and in order, and passes the rows on to the report. */
#pragma once

#include "jobs/batch/evaluator.h"
#include "jobs/batch/failed_rows.h"
#include "jobs/batch/retry.h"
#include "jobs/batch/sources/generated.h"

typedef struct spr_gathering {
    const spr_query *query;
    spr_report *report;
    spr_retry *retry; /* or NULL */
    spr_generated generated;
    spr_tally tally;
    spr_ranking ranking;
    uint64_t matches; /* if there is a --limit */
    spr_failed_rows failures[SPR_FAILURE_KINDS];
    spr_cell *cells; /* room for one row */
} spr_gathering;

spr_gathering spr_gathering_begin(const spr_query *query, spr_report *report, spr_retry *retry);
void spr_gathering_free(spr_gathering *self);

/* Adds what an evaluator collected to the report, or holds it if the query counts or ranks. At --limit it
 * fails with SPR_ENOUGH. */
bool spr_gathering_add(spr_gathering *self, spr_reader answers, spr_error *error);

static inline bool spr_gathering_has_enough(const spr_gathering *self) {
    return self->query->question.limit && self->matches >= self->query->question.limit;
}

/* Adds the counts or the best rows to the report, and tells it of the failures. */
bool spr_gathering_finish(spr_gathering *self, spr_error *error);

/* Says which rows are unanswered, and why. */
void spr_gathering_explain(const spr_gathering *self, spr_bytes *text);
