/* Threads that share a transposition table see only whole entries. */
#include <pthread.h>

#include "tests/support/table_entries.h"
#include "tests/support/test.h"

typedef struct rival {
    spr_table *table;
    uint64_t seed, hits, lies;
} rival;

enum { RIVALS = 4 };

/* Runs the body on a thread for each rival, whose seeds are `spacing` apart, and checks their answers. */
static void race(void *(*body)(void *), spr_table *table, uint64_t spacing, uint64_t least_hits) {
    rival rivals[RIVALS];
    pthread_t threads[RIVALS];
    for (size_t i = 0; i < RIVALS; i++) {
        rivals[i] = (rival){.table = table, .seed = i * spacing};
        REQUIRE(pthread_create(&threads[i], NULL, body, &rivals[i]) == 0);
    }
    for (size_t i = 0; i < RIVALS; i++) {
        pthread_join(threads[i], NULL);
        CHECK(rivals[i].hits >= least_hits && !rivals[i].lies);
    }
    spr_table_destroy(table);
}

static void *compete(void *argument) {
    rival *self = argument;
    for (uint64_t step = 0; step < KEYS; step++) {
        uint64_t number = spr_mix(self->seed + step) % (KEYS / 4), facts = find(self->table, number);
        self->hits += facts != 0;
        self->lies += facts && facts != facts_for(number);
        store(self->table, number, facts_for(number), step);
    }
    return NULL;
}

TEST(threads_see_whole_entries_while_it_grows_and_evicts) {
    spr_budget budget = {.limit = 2 << 20};
    race(compete, spr_table_create(&budget, RIVALS, SPR_ANY_FACTS), UINT64_C(1) << 32, 1001);
}

static void *fill(void *argument) {
    rival *self = argument;
    for (uint64_t i = 0; i < 50; i++) {
        uint64_t number = (self->seed + i) * LONGEST; /* keys of one word, whose window is wide */
        store(self->table, number, facts_for(number), SPR_WORTH_WAITING);
        self->lies += find(self->table, number) != facts_for(number);
    }
    return NULL;
}

TEST(a_costly_entry_waits_while_another_thread_makes_room) {
    spr_budget budget = {.limit = 1 << 28};
    for (unsigned round = 0; round < 300; round++)
        race(fill, spr_table_create(&budget, RIVALS, SPR_ANY_FACTS), 50, 0);
}

TEST(a_scan_sees_whole_entries_while_others_store) {
    for (size_t limit = 2 << 20; limit <= 32 << 20; limit *= 16) {
        spr_budget budget = {.limit = limit};
        rival writer = {.table = spr_table_create(&budget, 4, SPR_ANY_FACTS)};
        copier seen = {0};
        pthread_t thread;
        REQUIRE(pthread_create(&thread, NULL, compete, &writer) == 0);
        while (pthread_tryjoin_np(thread, NULL) != 0) spr_table_scan(writer.table, 1024, copy_entry, &seen);
        spr_table_scan(writer.table, 1024, copy_entry, &seen);
        CHECK(seen.entries > 1000 && !seen.lies);
        spr_table_destroy(writer.table);
    }
}

static void *compete_in_words(void *argument) {
    rival *self = argument;
    for (uint64_t step = 0; step < KEYS; step++) {
        uint64_t word = word_for(spr_mix(self->seed + step) % PACKED_KEYS),
                 facts = find_word(self->table, word);
        self->hits += facts != 0;
        self->lies += facts && facts != search_facts(word);
        store_word(self->table, word, search_facts(word), step);
    }
    return NULL;
}

TEST(threads_see_whole_entries_while_it_is_packed) {
    spr_budget budget = {.limit = 5 << 20};
    race(compete_in_words, spr_table_create(&budget, RIVALS, SPR_SEARCH_FACTS), UINT64_C(1) << 32, 1001);
}
