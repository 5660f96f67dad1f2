/* plantri's planar_code, turned into lines of graph6, or of sparse6 for a graph with loops or repeated edges.
 */
#pragma once

#include "base/bytes.h"

#define SPR_PLANAR_CODE ">>planar_code"

/* All zeros is at the start of a file. */
typedef struct spr_planar_reader {
    bool big_endian;
} spr_planar_reader;

/* Appends a line for each whole graph at the front of the bytes, and passes over those and any headers.
 * Unless the file has `ended`, the rest may be the start of another. */
bool spr_planar_code_read(spr_planar_reader *self, spr_reader *bytes, bool ended, spr_bytes *lines,
                          spr_error *error);
