/* A result file in the making: its lock, its checkpoint, and what was at its path before. Rank 0 only. */
#pragma once

#include "io/hdf5/reader.h"
#include "io/hdf5/writer.h"
#include "io/store/lock.h"
#include "jobs/query/command.h"
#include "jobs/query/tables.h"

#define SPR_CHECKPOINT_SUFFIX ".checkpoint"
#define SPR_ALL_ROWS "all rows" /* the progress of a run that has only its file left to write */

/* What a command tells the report about its table and its input. */
typedef struct spr_topic {
    const spr_table_spec *table;
    const spr_question *question; /* in its normal form; `merge` has none */
    bool with_terms;
    void *context;

    /* Optional. Appends a digest of the input files, before the work or after it, as spr_feed_digest does. */
    bool (*digest)(void *context, const char *near, spr_bytes *text, spr_error *error);

    /* Optional. Gets an earlier file with unanswered rows, and sets `taken` if it will solve only those. */
    bool (*retry)(void *context, spr_result_file *earlier, bool *taken, spr_error *error);
    bool afresh;                /* it cannot go on from earlier work */
    const spr_selection *shown; /* the columns to print, if not the usual ones */
} spr_topic;

/* A zeroed struct is closed. */
typedef struct spr_destination {
    const spr_invocation *call;
    const spr_topic *topic;
    const char *question, *shown;
    char *path;
    spr_bytes folder;
    spr_lock *lock;
    spr_journal journal;
    spr_schema schema; /* of the stored rows: the first so many columns of the table */
    spr_writer *writer;

    spr_result_file *earlier; /* an answer to the same question, or NULL */
    const char *basis;        /* as in spr_summary */
    bool answered_before;     /* `earlier` has all the rows, so there is no work to do */

    bool resumed;    /* an earlier run left work in the folder */
    bool keeps_work; /* the checkpoint's folder is to stay when this is closed */
    double began;    /* by spr_now, less the time of earlier runs */
    char started[32];
} spr_destination;

/* The texts must outlive it. It is to be closed whether or not this succeeds. If the call is only being
 * checked, nothing is changed and there is no writer. */
bool spr_destination_open(spr_destination *self, const spr_invocation *call, const spr_topic *topic,
                          const char *question, const char *shown, spr_error *error);
void spr_destination_close(spr_destination *self);

/* Forgets the work of earlier runs. */
bool spr_destination_restart(spr_destination *self, spr_error *error);

/* Writes the rows so far as a piece of the checkpoint, which ends with the mark. */
bool spr_destination_save(spr_destination *self, const spr_bytes *mark, const char *progress,
                          spr_error *error);

/* Fills in what the provenance lacks, writes the file, and prints its first rows and a summary. */
bool spr_destination_finish(spr_destination *self, spr_provenance provenance, unsigned threads,
                            spr_error *error);
