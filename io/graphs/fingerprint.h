/* Fingerprints tell builds of nauty apart by what they do, since they state no version. */
#pragma once

#include "io/graphs/generators.h"

/* A digest, never 0, of how this machine's program cuts the piece's class and orders its graphs. It is made
 * from the first graphs of two pieces, once in each process. Any thread may ask. */
bool spr_generator_fingerprint(spr_piece piece, uint64_t *fingerprint, spr_error *error);
