/* A source turns the graphs of a chunk into rows: one for each graph, or position, or product. */
#pragma once

#include "jobs/query/column.h"

/* One thread's reader. The calls are as in spr_evaluator_kind. */
typedef struct spr_row_source {
    const void *context;
    void *(*create)(const void *context);
    void (*destroy)(void *reader);
    bool (*open)(void *reader, spr_reader chunk, spr_error *error);
    bool (*skip)(void *reader, uint64_t count, uint64_t *skipped, spr_error *error);
    bool (*next)(void *reader, spr_query_row *row, spr_error *error);
    const spr_chunk_reader *(*graphs)(const void *reader); /* optional: where its graphs come from */
} spr_row_source;
