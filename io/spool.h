/* Blocks of bytes put aside on disk until they are all known, then read back in order. */
#pragma once

#include <stdio.h>

#include "base/bytes.h"

typedef struct spr_spool {
    const char *path; /* of the output that it lies beside; not owned */
    FILE *file;
    uint64_t blocks; /* not yet read back */
} spr_spool;

bool spr_spool_open(spr_spool *spool, const char *path, spr_error *error);
void spr_spool_close(spr_spool *spool);

/* Empties `block` into the spool. */
bool spr_spool_add(spr_spool *spool, spr_bytes *block, spr_error *error);

bool spr_spool_rewind(spr_spool *spool, spr_error *error);

/* Replaces `block` by the next one. */
bool spr_spool_next(spr_spool *spool, spr_bytes *block, spr_error *error);
