/* Writes a result file. Rows wait in a spool, because the width of a column is known only at the end;
 * the file then appears whole or not at all. docs/hdf5.md specifies it. */
#pragma once

#include "io/table.h"
#include "solver/sequence/sequence.h"

typedef struct spr_provenance {
    const char *version, *command;
    const char *question; /* the command without what cannot change the answer */
    const char *input;    /* a digest of the files that were read, or NULL */
    const char *started, *finished, *slurm_job;
    double seconds;
    int64_t ranks, threads;
    int64_t unanswered; /* rows */
} spr_provenance;

typedef struct spr_writer spr_writer;

/* `shown` names the columns that `show` prints, between commas. All arguments must outlive the writer. */
spr_writer *spr_writer_create(const char *path, const char *table, spr_schema schema, const char *shown,
                              bool with_terms, spr_error *error);
void spr_writer_destroy(spr_writer *writer);

bool spr_writer_add_row(spr_writer *writer, const spr_cell *cells, spr_error *error);

/* Appends `count` terms that the sequence knows, from index `first` on, to /terms/grundy. */
bool spr_writer_add_terms(spr_writer *writer, const spr_sequence *sequence, uint64_t first, uint64_t count,
                          spr_error *error);

/* Compresses on up to `threads` threads. On failure, whatever was at the path is still there. */
bool spr_writer_commit(spr_writer *writer, const spr_provenance *provenance, unsigned threads,
                       spr_error *error);
