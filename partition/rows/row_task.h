/* A row task is some rows of one chunk, given to one worker. This is its input and its result. */
#pragma once

#include "partition/rows/job.h"
#include "partition/search/workers.h"
#include "solver/games/graph_nim/layer.h"

/* A task's input is this struct, and its attachment is the chunk. */
typedef struct spr_row_task {
    struct spr_span *span; /* on rank 0, which gets it back in the summary */
    uint64_t first, count; /* rows of the chunk; they may reach past its end */
    double seconds;        /* after which the other rows are handed back, to be shared out */
    double effort;         /* seconds after which a row is put aside, or 0 */
    double time_left;      /* seconds after which a row is given up, or 0 */
    bool lacks_memory;     /* it is known that the search cannot succeed */
    bool is_urgent;        /* as in spr_row_job */
    size_t bytes;          /* of answers, after which the other rows are handed back */

    /* A row that runs out of memory is put aside, to be retried by this many workers. With 0 the row already
     * has the rank's memory to itself, and is given up. */
    uint32_t fewer_workers;
} spr_row_task;

/* A task's result is a summary, and then segments that cover its rows in order. */
typedef struct spr_row_task_summary {
    struct spr_span *span;
    uint64_t rows;
    double seconds, seconds_by_order[SPR_LAYER_VERTICES + 1];
    double overhead; /* seconds spent in passing over other rows */
} spr_row_task_summary;

typedef enum spr_segment_kind {
    SPR_SEGMENT_ANSWERED,
    SPR_SEGMENT_UNTRIED,
    SPR_SEGMENT_HARD,
    SPR_SEGMENT_FAULTY
} spr_segment_kind;

typedef struct spr_segment {
    spr_segment_kind kind;
    uint64_t rows, bytes; /* the answers, or an spr_error, follow */
    double spent;         /* seconds spent on a hard row */
    uint64_t key;         /* of the part that a hard row was stuck on, if that is one word */
    uint32_t workers;     /* the most that may work on it, since it has run out of memory; or 0 */
} spr_segment;

void spr_row_task_run(const spr_evaluator_kind *kind, void *evaluator, spr_worker *worker, spr_reader input,
                      spr_reader chunk, spr_bytes *result);
