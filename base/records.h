/* The files of a checkpoint: checksummed records, each of a kind from 1 to 255. A file is written under a
 * temporary name, and never changes once it has its own. */
#pragma once

#include "base/bytes.h"

/* All zeros is closed. */
typedef struct spr_records {
    char *path;
    int descriptor;
    bool unfinished;
    uint64_t count;
} spr_records;

/* Removes a file that was created and not finished. */
void spr_records_close(spr_records *file);

bool spr_records_create(spr_records *file, const char *temporary, spr_error *error);
bool spr_records_put(spr_records *file, unsigned kind, const void *data, size_t size, spr_error *error);

/* Closes the file and gives it its name, as spr_file_publish does. */
bool spr_records_finish(spr_records *file, const char *path, bool durable, spr_error *error);

/* The error is set for each of the last three. */
typedef enum spr_reading {
    SPR_READ,
    SPR_READ_ENDED,
    SPR_READ_ABSENT,
    SPR_READ_DAMAGED,
    SPR_READ_FAILED, /* the system could not read it, and it may well be sound */
} spr_reading;

spr_reading spr_records_open(spr_records *file, const char *path, spr_error *error);

/* Replaces `body` by the next record of this kind, or with 0 of any. */
spr_reading spr_records_next(spr_records *file, unsigned kind, spr_bytes *body, spr_error *error);

/* Opens a file once it has read all of it and found it sound. */
spr_reading spr_records_open_sound(spr_records *file, const char *path, spr_error *error);
