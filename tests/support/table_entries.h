/* Keys whose facts follow from their numbers, so that the tests of the table can tell a wrong answer. */
#pragma once

#include "solver/table/table.h"

enum { KEYS = 200000, LONGEST = 9 };

/* Keys of every length that differ only in their last word. */
static inline spr_key key_for(uint64_t number, uint64_t words[LONGEST]) {
    size_t count = 1 + number % LONGEST;
    for (size_t i = 0; i < count; i++) words[i] = i + 1 < count ? 7 : number + 8;
    return (spr_key){words, count};
}

static inline uint64_t facts_for(uint64_t number) {
    return (spr_mix(number) & spr_low_bits(SPR_FACT_BITS)) | 3;
}

static inline void store(spr_table *table, uint64_t number, uint64_t facts, uint64_t work) {
    uint64_t words[LONGEST];
    spr_key key = key_for(number, words);
    spr_table_store(table, key, spr_key_hash(key), spr_entry_of(facts, work));
}

static inline uint64_t find(const spr_table *table, uint64_t number) {
    uint64_t words[LONGEST];
    spr_key key = key_for(number, words);
    return spr_table_find(table, key, spr_key_hash(key)) & spr_low_bits(SPR_FACT_BITS);
}

typedef struct copier {
    spr_table *copy;
    uint64_t entries, lies;
} copier;

static inline bool copy_entry(void *context, spr_key key, uint64_t entry) {
    copier *self = context;
    size_t last = key.count - 1;
    while (!key.words[last]) last--;
    self->entries++;
    self->lies += (entry & spr_low_bits(SPR_FACT_BITS)) != facts_for(key.words[last] - 8) ||
                  spr_entry_work(entry) < 1024;
    if (self->copy) spr_table_store(self->copy, key, spr_key_hash(key), entry);
    return true;
}

/* ---- Keys of one word with the facts of a search, which a large table packs ---- */

enum { PACKED_KEYS = 600000 };

/* Keys use all 64 bits. Most facts rule out values; some are values, a few of them too large to pack. */
static inline uint64_t word_for(uint64_t number) { return spr_mix(number + 1); }
static inline uint64_t search_facts(uint64_t word) {
    uint64_t remote = word & 1 ? SPR_FACT_REMOTE : 0;
    return remote |
           (word % 5 ? 1 + word % 255 : spr_fact_value(word % 1000 ? word % 255 : 255 + word % 70000));
}

static inline void store_word(spr_table *table, uint64_t word, uint64_t facts, uint64_t work) {
    spr_table_store(table, (spr_key){&word, 1}, spr_key_hash((spr_key){&word, 1}), spr_entry_of(facts, work));
}

static inline uint64_t find_word(const spr_table *table, uint64_t word) {
    return spr_table_find(table, (spr_key){&word, 1}, spr_key_hash((spr_key){&word, 1})) &
           spr_low_bits(SPR_FACT_BITS);
}
