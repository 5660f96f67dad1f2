/* Runs a query over a stream of graphs, from the feed to the report. */
#pragma once

#include "io/feed/feed.h"
#include "jobs/batch/sources/pairs.h"
#include "jobs/query/command.h"
#include "jobs/query/query.h"

/* A command begins with a zeroed struct, and fills in the query, the source and the feeds. */
typedef struct spr_batch {
    spr_query query;
    spr_row_source source;

    /* On rank 0. Only `products` has a second feed and `pairs`, for its second factors. */
    spr_feed *feeds[2];
    spr_pairs_plan *pairs;
} spr_batch;

/* On rank 0: opens a feed of these operands, and adds them to the question. */
bool spr_batch_open_feed(spr_batch *batch, const char *const *operands, size_t count,
                         spr_read_options reading, spr_error *error);

/* Collective. Answers the query for every row, and frees the batch. `ready` says whether this rank could
 * prepare it; if not, `error` says why, and every rank fails. */
bool spr_batch_answer(spr_batch *batch, const spr_invocation *call, bool ready, spr_error *error);

/* For the commands' help. */
#define SPR_ABOUT_GRAPHS                                                                                     \
    "GRAPHS is an expression, a file, or - for standard input. A number in an expression may be a range,\n"  \
    "2..9 or 2..12:2, and X^K repeats an argument. Quote expressions, for the shell's sake.\n"               \
    "'sprague list families' and 'sprague list columns' give the names.\n\n"
