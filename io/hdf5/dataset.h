/* Private to io/hdf5: writes one column of known length, chunked, compressed and checksummed. */
#pragma once

#include "io/hdf5/filters.h"
#include "io/hdf5/format.h"

/* A file being written. The first failure sticks, and makes every later call do nothing. */
typedef struct spr_h5_file {
    hid_t id;
    unsigned threads;
    bool failed;
    int cause;         /* an errno */
    spr_texts digests; /* of the finished datasets, for spr_root_checksum */
} spr_h5_file;

/* Records a failure unless `ok`. Returns whether the file is still sound. */
bool spr_h5_check(spr_h5_file *file, bool ok);

/* Creates a group, and the groups above it, that lists its members in the order they were made. */
hid_t spr_h5_group(spr_h5_file *file, const char *path);

typedef struct spr_dataset spr_dataset;

/* Takes over `type`. `encoding` may be NULL. */
spr_dataset *spr_dataset_create(spr_h5_file *file, const char *group, const char *name, hid_t type,
                                uint64_t length, const char *encoding);

/* Gives it an attribute that is true. */
void spr_dataset_mark(spr_dataset *dataset, const char *attribute);

/* Room for the next items: at least one, and no more than `*count`, which is updated. */
void *spr_dataset_reserve(spr_dataset *dataset, uint64_t *count);

/* Appends whole items. With none, the dataset may be NULL. */
void spr_dataset_put(spr_dataset *dataset, spr_reader items);

/* Appends items that have been filtered already. False, with nothing done, unless they are just the next
 * chunk. */
bool spr_dataset_put_chunk(spr_dataset *dataset, const spr_h5_chunk *chunk);

/* Accepts NULL. */
void spr_dataset_finish(spr_dataset *dataset);
