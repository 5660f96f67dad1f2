/* The lines of a file or a pipe, whatever their ends, in constant memory. UTF-16 becomes UTF-8.
 * A file in planar_code reads as a line for each graph. */
#pragma once

#include "base/bytes.h"

enum { SPR_MOST_TEXT = 1 << 30 }; /* bytes in a line, or in a file that is a single graph */

typedef struct spr_text spr_text;

typedef struct spr_digest {
    uint64_t low, high;
} spr_digest;

/* Takes over the descriptor. */
spr_text *spr_text_create(int descriptor);
void spr_text_destroy(spr_text *text);

typedef struct spr_line {
    const char *at; /* a string, valid until the next line is asked for */
    size_t length;
    uint64_t number;
} spr_line;

typedef enum spr_text_state {
    SPR_TEXT_LINE,
    SPR_TEXT_STALLED,
    SPR_TEXT_ENDED,
    SPR_TEXT_FAILED
} spr_text_state;

/* Waits no later than `deadline`, on the clock of spr_now. After a failure the line's number is that of the
 * fault, or 0 for a fault of the whole file. */
spr_text_state spr_text_next(spr_text *text, double deadline, spr_line *line, spr_error *error);

/* Of the bytes read so far. */
spr_digest spr_text_digest(const spr_text *text);

/* Reads a descriptor to its end for the same digest, and copies it to `copy` unless that is negative. A
 * failure to write names `near`. */
bool spr_digest_file(int descriptor, int copy, const char *near, spr_digest *digest, spr_error *error);
