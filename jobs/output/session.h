/* What every computing command does around its work: the team, the report, halting, and --stats. */
#pragma once

#include "jobs/output/estimate.h"
#include "jobs/output/report.h"

typedef struct spr_session {
    spr_team *team;
    spr_resident *resident; /* if the team is its own */
    spr_report report;      /* on rank 0 */
} spr_session;

typedef struct spr_job {
    spr_topic topic; /* its context is that of these two as well */

    /* Collective. Adds the rows to the report. */
    bool (*work)(void *context, spr_session *session, spr_error *error);

    /* On rank 0, if rows are unanswered: says which and why. */
    void (*explain)(void *context, spr_bytes *text);

    /* Optional. If the call is only being checked: looks for faults at the start of the input. */
    bool (*check)(void *context, spr_error *error);
    bool reads_pipe;

    spr_estimator *estimate; /* required if the command takes --estimate */
} spr_job;

/* Collective. Unanswered rows are a failure with SPR_UNANSWERED, on rank 0. */
bool spr_session_run(const spr_invocation *call, const spr_job *job, spr_error *error);

/* Rewrites the error of a halt that has saved nothing new, so that a batch job is not queued again. */
void spr_explain_fruitless_halt(const spr_options *options, spr_error *error);
