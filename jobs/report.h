/* Where a run's rows go: to standard output, or to a result file and then a summary. Rank 0 only. */
#pragma once

#include "io/hdf5/writer.h"
#include "io/progress.h"
#include "jobs/commands.h"
#include "jobs/selection.h"
#include "jobs/tables.h"
#include "partition/team.h"

typedef struct spr_report {
    const spr_invocation *call;
    spr_schema schema;
    spr_selection shown;
    spr_bytes shown_names, question;
    spr_printer *printer; /* one of these two */
    spr_writer *writer;
    char *path;
    bool answered_before;       /* the file has the whole answer, so there is no work to do */
    uint64_t unanswered_before; /* in the file of an earlier run, or UINT64_MAX */
    uint64_t unanswered;
    spr_progress progress;
    char started[32];
} spr_report;

/* Checks the columns and the output path. `question` says what is asked, apart from the columns.
 * The report is to be freed whether or not this succeeds. */
bool spr_report_open(spr_report *report, const spr_invocation *call, const spr_table_spec *table,
                     const char *question, bool with_terms, spr_error *error);
void spr_report_free(spr_report *report);

bool spr_report_add(spr_report *report, const spr_cell *cells, spr_error *error);

/* Lets a reader see the rows so far, and shows progress. */
bool spr_report_tick(spr_report *report, const char *noun, uint64_t done, uint64_t total, spr_error *error);

bool spr_report_finish(spr_report *report, const spr_team *team, spr_error *error);
