/* graph6 and sparse6: round trips, agreement with nauty's programs, and the causes of refusals. */
#include <string.h>

#include "io/graphs/graph6.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"

static spr_graph graph, read_back;
static spr_edges edges;
static spr_bytes flaw, text, command;
static spr_error error;

static bool decode(const char *code) {
    flaw.size = 0;
    return spr_graph6_read(code, strlen(code), &read_back, &edges, &flaw, &error);
}

TEST(both_formats_round_trip_at_every_order) {
    for (uint32_t order = 0; order <= 130; order++)
        for (unsigned percent = 0; percent <= 100; percent += percent < 10 ? 2 : 30)
            for (int sparse = 0; sparse < 2; sparse++) {
                test_random_graph(&graph, order, percent);
                text.size = 0;
                (sparse ? spr_sparse6_write : spr_graph6_write)(&graph, &text);
                CHECK_THAT(decode(spr_bytes_text(&text)) && !flaw.size && test_same_graph(&graph, &read_back),
                           "%s", text.data);
            }
}

/* Random graphs on 2, 4, 8 and 16 vertices meet the special case of sparse6's padding. */
TEST(nauty_writes_the_same_bytes) {
    spr_bytes dense = {0}, sparse = {0};
    static const uint32_t orders[] = {1, 2, 3, 4, 5, 8, 9, 16, 17, 32, 62, 63, 64, 65, 200};
    for (unsigned trial = 0; trial < 1500; trial++) {
        test_random_graph(&graph, orders[trial % SPR_COUNT(orders)],
                          (unsigned)test_random(trial % 2 ? 12 : 100));
        spr_graph6_write(&graph, &dense), spr_bytes_put_char(&dense, '\n');
        spr_sparse6_write(&graph, &sparse), spr_bytes_put_char(&sparse, '\n');
    }
    spr_bytes_printf(&command, "copyg -qs '%s'", test_write("dense", dense.data, dense.size));
    CHECK_TEXT(test_nauty(spr_bytes_text(&command)), spr_bytes_text(&sparse));
    command.size = 0;
    spr_bytes_printf(&command, "copyg -qg '%s'", test_write("sparse", sparse.data, sparse.size));
    CHECK_TEXT(test_nauty(spr_bytes_text(&command)), spr_bytes_text(&dense));
    spr_bytes_free(&dense);
    spr_bytes_free(&sparse);
}

TEST(headers_and_long_orders_are_read) {
    static const char *const edge[] = {"A_",    ">>graph6<<A_", ":An",   ">>sparse6<<:An",
                                       "~??A_", "~~?????A_",    ":~??An"};
    for (size_t i = 0; i < SPR_COUNT(edge); i++)
        CHECK_THAT(decode(edge[i]) && read_back.order == 2 && read_back.size == 1, "%s", edge[i]);
    CHECK(decode(":~WY_") && read_back.order == SPR_MOST_VERTICES);
}

TEST(sparse6_names_its_loops_and_repeated_edges) {
    CHECK(decode(":A_") && read_back.size == 1);
    CHECK_TEXT(spr_bytes_text(&flaw), "the repeated edge 0-1");
    CHECK(decode(":AN") && read_back.size == 0);
    CHECK_TEXT(spr_bytes_text(&flaw), "the loop 0-0");
}

TEST(refusals_give_the_cause) {
    static const char *const cases[][2] = {
        {"", "ends before"},
        {":", "ends before"},
        {"~?", "ends before"},
        {"D?", "too short"},
        {"D?_?", "too long"},
        {"??", "too long"},
        {"A!", "'!'"},
        {"A\x7f", "0x7f"},
        {"C\xc3", "0xc3"},
        {"A`", "padded"},
        {":An~", "beyond its 2"},
        {":?~", "beyond its 0"},
        {":~?@??", "within an edge"},
        {"&AO", "undirected"},
        {">>digraph6<<&AO", "undirected"},
        {":~WY`", "too large"},
        {"~~~~~~~~", "100000 vertices"},
    };
    for (size_t i = 0; i < SPR_COUNT(cases); i++)
        if (CHECK_THAT(!decode(cases[i][0]), "%s", cases[i][0])) CHECK_CONTAINS(error.message, cases[i][1]);
}
