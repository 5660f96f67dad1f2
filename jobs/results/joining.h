/* Takes the rows of all the shards in the order of the input, and writes those that one run would have. */
#pragma once

#include "io/hdf5/writer.h"
#include "jobs/query/clauses.h"

/* It must not move. */
typedef struct spr_joining {
    spr_writer *writer;
    bool has_origins; /* the file is to say where its unanswered rows came from */
    uint64_t limit, matches;
    spr_ranking_rule rule;
    spr_ranking ranking;
    uint64_t unanswered; /* rows written */
    uint64_t displaced;  /* unanswered rows that were among the best of their shard, but are not of all */
} spr_joining;

/* `run` has the clauses of the question. It is to be freed whether or not this succeeds. */
bool spr_joining_begin(spr_joining *self, const spr_question *question, const spr_clauses *run,
                       spr_schema schema, spr_error *error);
void spr_joining_free(spr_joining *self);

/* Whether --limit has been reached. */
static inline bool spr_joining_is_full(const spr_joining *self) {
    return self->limit && self->matches >= self->limit;
}

bool spr_joining_add(spr_joining *self, const spr_cell *cells, spr_origin origin, bool undecided,
                     spr_error *error);

/* Writes the rows that --top has kept. */
bool spr_joining_finish(spr_joining *self, spr_error *error);
