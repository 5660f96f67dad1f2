/* What a caller of rows.h supplies: the chunks of input, an evaluator that answers their rows, and a receiver
 * for the answers. */
#pragma once

#include "partition/search/shared_table.h"
#include "solver/search/solver.h"

/* A starting position, as spr_solver_set takes it. */
typedef struct spr_start {
    const spr_graph *graph;
    const char *tints;
} spr_start;

/* What `held` gives to end a task early. */
#define SPR_SEND_AT_ONCE (SIZE_MAX / 2)

/* How a worker reads rows and answers them. Chunks and answers are opaque bytes to all else. */
typedef struct spr_evaluator_kind {
    void *(*create)(const void *plan);
    void (*destroy)(void *evaluator);
    bool (*open)(void *evaluator, spr_reader chunk, spr_error *error);
    bool (*skip)(void *evaluator, uint64_t count, uint64_t *skipped, spr_error *error);
    bool (*read)(void *evaluator, spr_start *start, spr_error *error); /* no graph after the last */

    /* Answers the row just read, or keeps nothing of it if the solver is cancelled or crowded out. */
    void (*answer)(void *evaluator, spr_solver *solver);

    /* About how much memory the answers take that wait to be collected, and 0 only if there are none. */
    size_t (*held)(const void *evaluator);

    /* Appends the answers since the last call. */
    void (*collect)(void *evaluator, spr_bytes *answers);
} spr_evaluator_kind;

typedef struct spr_row_place {
    uint64_t chunk; /* its number */
    uint64_t stamp; /* a digest of the input up to the chunk's end */
    uint64_t row;   /* within the chunk */
} spr_row_place;

typedef struct spr_row_job {
    const spr_rules *rules; /* NULL if no game is played */
    double time_each;       /* in seconds, or 0 */
    bool wants_values, wants_moves;
    bool wants_proofs; /* which may ask about any position that play can reach */
    bool is_urgent;    /* any answers may be the last that are wanted */
    spr_sharing sharing;
    struct spr_workers *workers; /* optional: ones with these rules, which outlast the job */
    const spr_evaluator_kind *evaluators;
    const void *plan;     /* the argument of the evaluators' `create` */
    uint64_t rows_before; /* rows that earlier runs received */
    void *context;

    /* These run on one thread of rank 0. The total number of rows is 0 while it is unknown. */
    spr_supply (*next_chunk)(void *context, spr_bytes *chunk, spr_row_place *first, spr_error *error);
    uint64_t (*total)(void *context);
    bool (*receive)(void *context, spr_reader answers, spr_error *error); /* may fail with SPR_ENOUGH */
    bool (*progress)(void *context, const char *noun, uint64_t done, uint64_t total, spr_error *error);

    /* Called at each checkpoint, to record what has been received. `next` is the first row not yet received,
     * or NULL if every row read so far has been. */
    bool (*save)(void *context, const spr_row_place *next, uint64_t rows, spr_error *error);
} spr_row_job;
