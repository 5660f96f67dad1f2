/* Reads the feed on rank 0, keeps track of the place in it, and puts before each chunk the choice of its rows
 * that this run is to solve. */
#pragma once

#include "io/feed/feed.h"
#include "jobs/batch/choice.h"
#include "jobs/batch/retry.h"
#include "jobs/batch/sources/generated.h"
#include "partition/rows/rows.h"

/* A row of this number is past all those of its chunk. */
#define SPR_AFTER_CHUNK UINT64_MAX

/* The fields up to `generated` are the caller's to set, and the rest begin as zeros. */
typedef struct spr_stream {
    spr_feed *feed;
    spr_shard shard;
    spr_retry *retry; /* or NULL */
    bool all_origins;
    spr_generated *generated;

    uint64_t chunks, stamp; /* how many have been read, and a digest of them; the caller may seed the stamp */
    spr_bytes chunk;
    bool held; /* `chunk` has been read but not handed out; its rows begin at `first_row` */
    uint64_t first_row;
    spr_choice choice;
} spr_stream;

void spr_stream_free(spr_stream *self);

/* As `next_chunk` in spr_row_job. */
spr_supply spr_stream_next(spr_stream *self, spr_bytes *chunk, spr_row_place *first, spr_error *error);

/* For a run that goes on from a checkpoint: reads so many chunks without solving them, and stops at a row of
 * the last. `same` says whether they have the saved stamp, and so are the same input. Fails at a halt. */
bool spr_stream_catch_up(spr_stream *self, uint64_t chunks, uint64_t stamp, uint64_t row, bool *same,
                         spr_error *error);
