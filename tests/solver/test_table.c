/* The transposition table never gives a key another's facts, however full it is. */
#include "tests/support/table_entries.h"
#include "tests/support/test.h"

TEST(facts_accumulate) {
    spr_budget budget = {.limit = 1 << 28};
    spr_table *table = spr_table_create(&budget, 4, SPR_ANY_FACTS);
    size_t whole = 0;
    for (uint64_t i = 0; i < KEYS; i++) store(table, i, facts_for(i) & 0x5555555555555555, 1);
    for (uint64_t i = 0; i < KEYS; i++) store(table, i, facts_for(i) & 0xaaaaaaaaaaaaaaaa, 1);
    for (uint64_t i = 0; i < KEYS; i++) whole += find(table, i) == facts_for(i) && !find(table, KEYS + i);
    CHECK(whole > KEYS - KEYS / 20); /* a crowded window may lose one */
    spr_table_clear(table);
    CHECK(!find(table, 1) && !atomic_load(&budget.used));
    spr_table_destroy(table);
}

TEST(a_full_table_keeps_the_costly_entries) {
    spr_budget budget = {.limit = 1 << 20};
    spr_table *table = spr_table_create(&budget, 4, SPR_ANY_FACTS);
    size_t costly = 0, cheap = 0;
    for (uint64_t i = 0; i < KEYS; i++) store(table, i, facts_for(i), i % 1000 ? 1 : 1000);
    for (uint64_t i = 0; i < KEYS; i++) {
        uint64_t facts = find(table, i);
        CHECK(!facts || facts == facts_for(i));
        *(i % 1000 ? &cheap : &costly) += facts != 0;
    }
    CHECK_EQUAL(costly, KEYS / 1000);
    CHECK(cheap > 1000 && cheap < KEYS / 4 && atomic_load(&budget.peak) <= budget.limit);
    spr_table_destroy(table);
}

/* Cheap entries are needed again and again, among a stream of costlier ones that never are. */
static size_t misses_among_strangers(size_t limit, bool credits) {
    enum { USED = 1000, ROUNDS = 300, STREAM = 5000 };
    spr_budget budget = {.limit = limit};
    spr_table *table = spr_table_create(&budget, 1, SPR_SEARCH_FACTS);
    uint64_t stranger = USED, misses = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        for (unsigned i = 0; i < STREAM; i++) {
            const spr_key key = {&(uint64_t){++stranger}, 1};
            spr_table_store(table, key, spr_key_hash(key), spr_entry_of(1, 8));
        }
        for (uint64_t word = 1; word <= USED; word++) {
            const spr_key key = {&word, 1};
            uint64_t hash = spr_key_hash(key), entry = spr_table_find(table, key, hash);
            if (entry && credits) spr_table_credit(table, key, hash, entry, round);
            if (!entry) spr_table_store(table, key, hash, spr_entry_of(1, 1));
            misses += !entry && round >= ROUNDS / 2;
        }
    }
    spr_table_destroy(table);
    return misses;
}

TEST(a_full_table_keeps_the_cheap_entries_that_are_used) {
    for (size_t limit = 1 << 20; limit <= 4 << 20; limit *= 4) { /* the second is packed */
        size_t with = misses_among_strangers(limit, true), without = misses_among_strangers(limit, false);
        CHECK_THAT(4 * with < without, "%zu misses against %zu", with, without);
    }
}

TEST(a_scan_fills_a_table_that_has_made_room) {
    spr_budget budget = {.limit = 1 << 28};
    spr_table *table = spr_table_create(&budget, 4, SPR_ANY_FACTS);
    copier seen = {.copy = spr_table_create(&budget, 1, SPR_ANY_FACTS)};
    for (uint64_t i = 0; i < KEYS; i++) store(table, i * LONGEST, facts_for(i * LONGEST), i % 4 ? 1024 : 1);
    CHECK_EQUAL(spr_table_news(table), 1024);
    spr_table_forget_news(table);
    CHECK_EQUAL(spr_table_news(table), 0);
    spr_table_reserve(seen.copy, 1, KEYS);
    spr_table_scan(table, 1024, copy_entry, &seen);
    size_t found = 0;
    for (uint64_t i = 0; i < KEYS; i++) found += find(seen.copy, i * LONGEST) == facts_for(i * LONGEST);
    CHECK(!seen.lies && found <= KEYS / 4 * 3 && found > KEYS / 4 * 3 - KEYS / 500);
    spr_table_destroy(seen.copy);
    spr_table_destroy(table);
}

static bool count_packed(void *context, spr_key key, uint64_t entry) {
    copier *self = context;
    self->entries++;
    self->lies +=
        (entry & spr_low_bits(SPR_FACT_BITS)) != search_facts(*key.words) || spr_entry_work(entry) < 1024;
    return true;
}

TEST(packed_entries_keep_their_keys_and_facts_in_eight_bytes) {
    for (unsigned threads = 0; threads <= 256; threads = threads < 8 ? threads + 4 : 32 * threads) {
        spr_budget budget = {.limit = 1 << 28};
        spr_table *table = spr_table_create(&budget, threads, SPR_SEARCH_FACTS);
        size_t found = 0, lies = 0;
        for (uint64_t i = 0; i < PACKED_KEYS; i++) {
            uint64_t word = word_for(i), facts = search_facts(word), low = facts & 15;
            if (low) store_word(table, word, low, 1);
            store_word(table, word, facts & ~low, i % 10 ? 1 : 5000);
        }
        for (uint64_t i = 0; i < PACKED_KEYS; i++) {
            uint64_t word = word_for(i), facts = find_word(table, word);
            found += facts == search_facts(word);
            lies += (facts & ~search_facts(word)) || find_word(table, word ^ spr_bit(i % 64));
        }
        CHECK(!lies && found > PACKED_KEYS - PACKED_KEYS / 25);
        CHECK(threads || atomic_load(&budget.used) < 9 << 20);
        copier seen = {0};
        spr_table_scan(table, 1024, count_packed, &seen);
        CHECK(!seen.lies && seen.entries > PACKED_KEYS / 10 - 100 && seen.entries < PACKED_KEYS / 10 + 100);
        spr_table_destroy(table);
        CHECK_EQUAL(atomic_load(&budget.used), 0);
    }
}
