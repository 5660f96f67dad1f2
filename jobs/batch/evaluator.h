/* The evaluator: on one worker, it takes rows from a source, computes their columns, applies --where, and
 * either counts the rows that pass or encodes them. gathering.h reads what it collects, which is, in order:
 *
 * - if the query certifies, the proofs;
 * - whether a generator's piece has ended, and if so its chunk and its number of graphs;
 * - an spr_failed_rows for each kind of failure, the counts as an spr_tally, and the best rows as an
 * spr_ranking;
 * - whether the rows are packed, and if so their blocks and nothing more;
 * - the number of rows, and the size of their origins;
 * - those origins: the row's number and its offset in the batch, its chunk and index, its spr_failure, and
 * whether it is undecided;
 * - the batch of rows. */
#pragma once

#include "jobs/batch/row_cells.h"
#include "jobs/batch/sources/source.h"
#include "jobs/query/query.h"
#include "partition/rows/rows.h"

/* The context of `create`. It must outlive the evaluators. */
typedef struct spr_evaluator_plan {
    const spr_query *query;
    spr_row_source source;
    bool packs;        /* the rows are for a result file */
    const char *parts; /* the folder for long proofs; without it none are written */
    spr_guest_tables *guest_tables;
} spr_evaluator_plan;

/* A chunk that it opens follows an spr_choice. */
extern const spr_evaluator_kind spr_evaluators;
