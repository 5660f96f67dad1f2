/* Which rows of a chunk a run wants: all, those of its shard, or those left unanswered earlier. */
#pragma once

#include "jobs/batch/sources/source.h"

typedef struct spr_choice {
    uint64_t chunk;         /* its number */
    uint64_t phase, stride; /* the first row and the step; a stride of 0 chooses the listed rows instead */
    spr_words listed;
    bool all_origins;     /* otherwise only those of unanswered rows are wanted */
    uint64_t fingerprint; /* that the chunk's generator must have, or 0 */
} spr_choice;

static inline bool spr_choice_is_empty(const spr_choice *choice) {
    return !choice->stride && !choice->listed.count;
}

void spr_choice_write(const spr_choice *choice, spr_bytes *bytes);

/* Reads just the chosen rows of a source. Release `choice.listed` with free. */
typedef struct spr_chooser {
    const spr_row_source *source;
    void *reader;
    spr_choice choice;
    uint64_t passed, taken; /* rows of the chunk, and chosen ones among them */
    bool counts_piece;      /* this run is to count the graphs of the piece, and has yet to */
} spr_chooser;

/* As in spr_row_source, for a chunk that follows a choice. */
bool spr_chooser_open(spr_chooser *self, spr_reader chunk, spr_error *error);
bool spr_chooser_skip(spr_chooser *self, uint64_t count, uint64_t *skipped, spr_error *error);
bool spr_chooser_next(spr_chooser *self, spr_query_row *subject, spr_error *error);

/* Whether the chunk was a generator's piece that has ended, and is this run's to count: of the shards that
 * share a piece, the one with its first row does. Gives the number of its graphs. */
bool spr_chooser_has_counted(const spr_chooser *self, uint64_t *graphs);
