/* The sequence engine against brute force on the graphs themselves, and against the quadratic recurrence. */
#include <stdio.h>

#include "tests/reference/plain_graph_nim.h"
#include "tests/reference/quadratic.h"
#include "tests/support/sequences.h"
#include "tests/support/test.h"

enum { EDGES = 16 };

static void add_leg(plain_edges *graph, unsigned length) {
    for (unsigned i = 0; i < length; i++) plain_add_edge(graph, i ? graph->count : 0, graph->count + 1);
}

static void add_cycle(plain_edges *graph, unsigned length) {
    add_leg(graph, length - 1);
    plain_add_edge(graph, length - 1, 0);
}

/* The family's member n has a ray of n - `lag` edges at vertex 0 of the core. */
static void compare_with_brute_force(const char *family, plain_edges graph, unsigned lag) {
    unsigned core = graph.count;
    add_leg(&graph, EDGES - core);
    unsigned char *values = plain_graph_nim_all(&graph);
    found_sequences found = find_sequences(family, (sequence_options){0});
    for (unsigned n = 1; core + n - lag <= EDGES; n++)
        CHECK_THAT(found_term(&found, 0, n) == values[(1U << (core + n - lag)) - 1], "%s at %u", family, n);
    found_sequences_free(&found);
    free(values);
}

TEST(paths_brooms_and_tadpoles_match_brute_force) {
    compare_with_brute_force("path(n)", (plain_edges){0}, 1);
    for (unsigned size = 0; size <= 11; size++) {
        char family[64];
        plain_edges broom = {0}, tadpole = {0};
        for (unsigned leaf = 0; leaf < size; leaf++) add_leg(&broom, 1);
        snprintf(family, sizeof family, "broom(n,%u)", size);
        compare_with_brute_force(family, broom, 1);
        add_cycle(&tadpole, size + 3);
        snprintf(family, sizeof family, "tadpole(n,%u)", size + 3);
        compare_with_brute_force(family, tadpole, 1);
    }
}

TEST(cycles_match_brute_force) {
    found_sequences found = find_sequences("cycle(n)", (sequence_options){0});
    for (unsigned n = 3; n <= EDGES; n++) {
        plain_edges cycle = {0};
        add_cycle(&cycle, n);
        unsigned char *values = plain_graph_nim_all(&cycle);
        CHECK_EQUAL(found_term(&found, 0, n), values[(1U << n) - 1]);
        free(values);
    }
    found_sequences_free(&found);
}

static void try_spiders(plain_edges graph, const char *legs, unsigned longest) {
    char text[64];
    snprintf(text, sizeof text, "spider(%sn)", legs);
    compare_with_brute_force(text, graph, 0);
    for (unsigned length = 1; length <= longest && graph.count + length <= 9; length++) {
        plain_edges larger = graph;
        add_leg(&larger, length);
        snprintf(text, sizeof text, "%s%u,", legs, length);
        try_spiders(larger, text, length);
    }
}

TEST(every_small_spider_matches_brute_force) { try_spiders((plain_edges){0}, "", EDGES); }

/* Far enough past the first period that the claim of periodicity is tested, not only the terms. */
static void compare_row(const found_sequences *found, size_t family, const unsigned *row, unsigned terms,
                        unsigned lag) {
    const char *name = spr_growing_label(&found->list, family);
    const spr_sequence *sequence = &found->sequences.items[family];
    spr_period period = spr_family_period(&found->list.families.items[family], sequence->period);
    REQUIRE(sequence->shortfall == SPR_PROVED);
    for (unsigned n = 1; n < terms; n++)
        if (!CHECK_THAT(found_term(found, family, n) == row[n - lag], "%s at %u", name, n)) return;
    if (period.start + 2 * period.length >= terms) return;
    const unsigned *start = row + period.start - lag;
    CHECK_THAT(period.start == 1 || start[-1] != start[period.length - 1], "%s starts earlier", name);
    for (uint64_t shorter = 1; shorter < period.length; shorter++) {
        uint64_t i = 0;
        while (i < period.length && start[i] == start[i + shorter]) i++;
        CHECK_THAT(i < period.length, "%s has a shorter period", name);
    }
}

TEST(brooms_match_the_recurrence) {
    enum { TERMS = 5000 }; /* more than one stretch of the pipeline */
    quadratic *table = quadratic_create(TERMS);
    found_sequences found = find_sequences("broom(n,0..160)", (sequence_options){.threads = 2});
    for (unsigned k = 0; k <= 160; k++)
        compare_row(&found, k, quadratic_spider(table, (unsigned[QUADRATIC_LONGEST_LEG + 1]){0, k}), TERMS,
                    1);
    found_sequences_free(&found);
    quadratic_destroy(table);
}

TEST(tadpoles_match_the_recurrence) {
    enum { TERMS = 1200 };
    quadratic *table = quadratic_create(TERMS);
    found_sequences found = find_sequences("tadpole(n,3..40)", (sequence_options){.threads = 2});
    for (unsigned m = 3; m <= 40; m++) compare_row(&found, m - 3, quadratic_tadpole(table, m), TERMS, 1);
    found_sequences_free(&found);
    quadratic_destroy(table);
}

static void compare_spider(quadratic *table, unsigned terms, const unsigned *legs) {
    spr_bytes text = {0};
    spr_bytes_put_text(&text, "spider(n");
    for (unsigned length = 1; length <= QUADRATIC_LONGEST_LEG; length++)
        if (legs[length]) spr_bytes_printf(&text, ",%u^%u", length, legs[length]);
    spr_bytes_put_char(&text, ')');
    found_sequences found = find_sequences(spr_bytes_text(&text), (sequence_options){0});
    compare_row(&found, 0, quadratic_spider(table, legs), terms, 0);
    found_sequences_free(&found);
    spr_bytes_free(&text);
}

TEST(seeded_spiders_match_the_recurrence) {
    enum { TERMS = 900 };
    quadratic *table = quadratic_create(TERMS);
    for (int trial = 0; trial < 25; trial++) {
        unsigned legs[QUADRATIC_LONGEST_LEG + 1] = {0};
        for (uint64_t count = 1 + test_random(4); count; count--)
            legs[1 + test_random(count == 1 ? 12 : 6)]++;
        compare_spider(table, TERMS, legs);
    }
    quadratic_destroy(table);
}

TEST(values_too_large_for_the_kernels_match_the_recurrence) {
    enum { TERMS = 700 };
    quadratic *table = quadratic_create(TERMS);
    compare_spider(table, TERMS, (unsigned[QUADRATIC_LONGEST_LEG + 1]){0, 120, 1}); /* around 128 */
    compare_spider(table, TERMS, (unsigned[QUADRATIC_LONGEST_LEG + 1]){0, 262, 1}); /* beyond a byte */
    quadratic_destroy(table);
}

TEST(a_pattern_that_breaks_late_is_not_taken_for_the_period) {
    found_sequences found = find_sequences("tadpole(n)", (sequence_options){0});
    CHECK_EQUAL(found_term(&found, 0, 188), 20);
    CHECK_EQUAL(found_term(&found, 0, 200), 25);
    CHECK_EQUAL(spr_family_period(found.list.families.items, found.sequences.items[0].period).start, 189);
    found_sequences_free(&found);
}
