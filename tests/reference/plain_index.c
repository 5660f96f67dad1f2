#include "tests/reference/plain_index.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 1 << 16 };

/* The record follows it, and the key follows that. */
typedef struct plain_entry {
    uint64_t hash;
    uint32_t size, room;
} plain_entry;

static size_t whole_words(size_t size) { return (size + 7) / 8 * 8; }

static uint64_t hash_of(const char *key, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        if (size - at >= 8)
            memcpy(&word, key + at, 8);
        else
            memcpy(&word, key + at, size - at);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return hash;
}

static void grow(plain_index *index) {
    size_t count = index->slot_count ? 4 * index->slot_count : 64;
    plain_entry **slots = calloc(count, sizeof *slots);
    if (!slots) abort();
    for (size_t i = 0; i < index->slot_count; i++) {
        if (!index->slots[i]) continue;
        size_t at = index->slots[i]->hash & (count - 1);
        while (slots[at]) at = (at + 1) & (count - 1);
        slots[at] = index->slots[i];
    }
    free(index->slots);
    index->slots = slots;
    index->slot_count = count;
}

static void *take(plain_index *index, size_t size) {
    if (!index->block || index->used + size > BLOCK) {
        char *block = calloc(1, BLOCK + size);
        if (!block) abort();
        *(char **)block = index->block;
        index->block = block;
        index->used = sizeof block;
    }
    index->used += size;
    return index->block + index->used - size;
}

const void *plain_key_of(const void *record) {
    return (const char *)record + ((const plain_entry *)record - 1)->room;
}

void *plain_record(plain_index *index, const void *key, size_t size, size_t room) {
    if (2 * index->count >= index->slot_count) grow(index);
    uint64_t hash = hash_of(key, size);
    size_t at = hash & (index->slot_count - 1);
    for (; index->slots[at]; at = (at + 1) & (index->slot_count - 1)) {
        plain_entry *entry = index->slots[at];
        if (entry->hash == hash && entry->size == size && !memcmp(plain_key_of(entry + 1), key, size))
            return entry + 1;
    }
    plain_entry *entry = take(index, sizeof *entry + whole_words(room) + whole_words(size));
    *entry = (plain_entry){hash, (uint32_t)size, (uint32_t)whole_words(room)};
    memcpy((char *)(entry + 1) + entry->room, key, size);
    index->slots[at] = entry;
    index->count++;
    return entry + 1;
}

void plain_index_clear(plain_index *index) {
    while (index->block) {
        char *block = index->block;
        index->block = *(char **)block;
        free(block);
    }
    free(index->slots);
    *index = (plain_index){0};
}
