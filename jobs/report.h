/* Where a run's rows go: to standard output, or to a result file and then a summary. Rank 0 only. */
#pragma once

#include "io/hdf5/writer.h"
#include "io/progress.h"
#include "jobs/commands.h"
#include "jobs/selection.h"
#include "jobs/tables.h"
#include "partition/team.h"

/* What a run is about. */
typedef struct spr_topic {
    const spr_table_spec *table;
    const char *question; /* apart from the columns */
    bool with_terms;
    void *context;

    /* Optional. Appends a digest of the input files, before the work or after it, as spr_feed_digest does. */
    bool (*digest)(void *context, const char *near, spr_bytes *text, spr_error *error);
} spr_topic;

typedef struct spr_report {
    const spr_invocation *call;
    const spr_topic *topic;
    spr_schema schema;
    spr_selection shown;
    spr_bytes shown_names, question;
    spr_printer *printer; /* one of these two */
    spr_writer *writer;
    char *path;
    bool answered_before;       /* the file has the whole answer, so there is no work to do */
    uint64_t unanswered_before; /* in the file of an earlier run, or UINT64_MAX */
    uint64_t rows, unanswered;
    spr_progress progress;
    char started[32];
} spr_report;

/* Checks the columns and the output path. The report is to be freed whether or not this succeeds. */
bool spr_report_open(spr_report *report, const spr_invocation *call, const spr_topic *topic,
                     spr_error *error);

/* If the run has failed, the rows so far are still printed. */
void spr_report_free(spr_report *report);

bool spr_report_add(spr_report *report, const spr_cell *cells, spr_error *error);

/* Lets a reader see the rows so far, and shows progress. */
bool spr_report_tick(spr_report *report, const char *noun, uint64_t done, uint64_t total, spr_error *error);

bool spr_report_finish(spr_report *report, const spr_team *team, spr_error *error);
