/* A record for each of any number of byte strings. Records and their keys never move. */
#pragma once

#include <stddef.h>

/* All zeros is empty. */
typedef struct plain_index {
    struct plain_entry **slots;
    size_t count, slot_count;
    char *block; /* begins with a pointer to the one before it */
    size_t used;
} plain_index;

/* The key's record. A new one is `room` bytes of zeros. */
void *plain_record(plain_index *index, const void *key, size_t size, size_t room)
    __attribute__((returns_nonnull));
const void *plain_key_of(const void *record);

void plain_index_clear(plain_index *index);
