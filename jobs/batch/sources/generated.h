/* A run's record of the families that nauty's programs have generated for it, piece by piece.
 *
 * Two builds of a program may cut a family into different pieces, and a run that mixed them would count some
 * graphs twice and miss others. So all pieces of a family must come from builds with one fingerprint, on
 * whichever rank, shard or day they are made, and together they must have the family's size, if that is
 * known. */
#pragma once

#include "io/graphs/generators.h"

typedef struct spr_generated_family {
    uint64_t first_chunk; /* which tells it from the same family later in the input */
    spr_piece first;
    uint64_t fingerprint;    /* or 0 if the run has nothing to compare it with */
    uint64_t pieces, graphs; /* counted so far */
} spr_generated_family;

/* A zeroed record is empty. Release `families.items` with free. */
typedef struct spr_generated {
    SPR_VECTOR(spr_generated_family) families; /* in the order of the input */
    uint64_t next_chunk;                       /* pieces in the chunks before it have been counted */
    bool takes_fingerprints;
} spr_generated;

/* Before the piece in a chunk is handed out: gives the fingerprint that its worker must have too. Fails if
 * the family was begun by another build. */
bool spr_generated_admit(spr_generated *self, uint64_t chunk, spr_piece piece, uint64_t *fingerprint,
                         spr_error *error);

/* On that worker: fails if its own build has another fingerprint. */
bool spr_generated_agrees(spr_piece piece, uint64_t fingerprint, spr_error *error);

/* Counts the graphs of a chunk's piece, unless that has been done. Chunks must come in order. Fails if that
 * completes a family with the wrong total. */
bool spr_generated_count(spr_generated *self, uint64_t chunk, uint64_t graphs, spr_error *error);

/* Appends the record as the attribute `generators` has it; see docs/hdf5.md. */
void spr_generated_print(const spr_generated *self, spr_bytes *text);

/* Adds such a text, as of another shard. Fails on another fingerprint, or a wrong total. */
bool spr_generated_add(spr_generated *self, const char *text, spr_error *error);
