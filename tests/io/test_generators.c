/* The generators: their counts, their pieces, and programs that are missing or fail. */
#include <errno.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "base/key_set.h"
#include "io/graphs/generators.h"
#include "solver/graph/census.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"

static bool no_child_is_left(void) { return waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD; }

TEST(counting_agrees_with_generating) {
    static const char *const families[] = {"graphs(0..8)", "connected(0..8)", "bipartite(0..11)",
                                           "trees(0..16)", "digraphs(0..5)"};
    for (size_t i = 0; i < SPR_COUNT(families); i++) {
        const test_inputs *read = test_read_argument(families[i]);
        CHECK(read->ok);
        CHECK_EQUAL(read->graphs, read->total);
        CHECK_TEXT(read->labels, read->graph6);
    }
    CHECK(no_child_is_left());
}

/* OEIS A000088, A001349, A033995, A000055 and A000273. */
TEST(the_largest_counts_do_not_overflow) {
    CHECK_EQUAL(spr_count_graphs(SPR_MOST_COUNTED_GRAPHS), 165091172592);
    CHECK_EQUAL(spr_count_connected(SPR_MOST_COUNTED_GRAPHS), 164059830476);
    CHECK_EQUAL(spr_count_bipartite(SPR_MOST_COUNTED_BIPARTITE), 14864650924);
    CHECK_EQUAL(spr_count_trees(SPR_MOST_COUNTED_TREES), 109972410221);
    CHECK_EQUAL(spr_count_digraphs(SPR_MOST_COUNTED_DIGRAPHS), 882033440);
}

static void check_pieces(const char *family, const char *command) {
    const test_inputs *read = test_read_argument(family);
    CHECK(read->ok && read->chunks > 1 && read->graphs / read->chunks > 10000 &&
          read->graphs / read->chunks < 50000);
    SPR_AUTO(spr_key_set) seen = {0};
    for (const char *at = read->graph6; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        spr_key_set_add(&seen, at, length);
        at += length;
    }
    uint64_t found = 0, lines = 0;
    for (const char *at = test_nauty(command); *at; at += strcspn(at, "\n") + 1, lines++)
        found += spr_key_set_find(&seen, at, strcspn(at, "\n")) != SPR_NO_KEY;
    CHECK_THAT(found == lines && lines == read->graphs && lines == read->total, "%s", family);
}

TEST(the_pieces_add_up_to_the_whole) {
    check_pieces("graphs(9)", "geng -q 9");
    check_pieces("connected(9)", "geng -qc 9");
    check_pieces("bipartite(12)", "geng -qb 12");
    check_pieces("trees(18)", "gentreeg -q 18 | copyg -qg");
    check_pieces("digraphs(6)", "geng -q 6 | directg -q");
}

/* digraphs(7) takes too long, so a smaller family is cut likewise: into groups of graphs, and shares. */
TEST(groups_and_shares_of_digraphs_add_up_to_the_whole) {
    enum { SHARES = 241 };
    spr_piece piece = spr_first_piece((spr_class){spr_generator_named("digraphs"), .order = 7});
    CHECK(piece.count > SHARES && piece.count % SHARES == 0);
    spr_error error;
    spr_generation run = {0};
    SPR_AUTO(spr_key_set) seen = {0};
    uint64_t lines = 0;
    for (piece.of.order = 5, piece.count = UINT64_C(2) * SHARES; piece.index < piece.count; piece.index++) {
        const char *line = NULL;
        size_t length = 0;
        REQUIRE(spr_generation_start(&run, piece, &error));
        for (; CHECK(spr_generation_next(&run, &line, &length, &error)) && line; lines++)
            spr_key_set_add(&seen, line, length);
    }
    CHECK_EQUAL(lines, 9608);
    CHECK_EQUAL(spr_key_set_count(&seen), lines);
    spr_generation_stop(&run);
}

TEST(counting_by_edges_agrees_with_counting_by_vertices) {
    for (unsigned order = 0; order <= SPR_MOST_COUNTED_GRAPHS; order++) {
        uint64_t graphs = 0, connected = 0;
        for (unsigned size = 0; size <= order * order; size++) {
            graphs += spr_count_graphs_by_size(order, size);
            connected += spr_count_connected_by_size(order, size);
        }
        CHECK_EQUAL(graphs, spr_count_graphs(order));
        CHECK_EQUAL(connected, spr_count_connected(order));
    }
    for (unsigned order = 1; order <= SPR_MOST_COUNTED_BY_SIZE; order += order < 16 ? 1 : 16)
        CHECK_EQUAL(spr_count_connected_by_size(order, order - 1), spr_count_trees(order));
    /* Only the complement of a star falls apart. */
    CHECK_EQUAL(spr_count_connected_by_size(20, 171), spr_count_graphs_by_size(20, 19) - 1);
    CHECK_EQUAL(spr_count_graphs_by_size(32, 248), SPR_UNCOUNTED);
    CHECK_EQUAL(spr_count_connected_by_size(20, 95), SPR_UNCOUNTED);
}

static uint64_t add_lines(spr_piece piece, spr_key_set *seen) {
    spr_error error;
    spr_generation run = {0};
    const char *line = NULL;
    size_t length = 0;
    REQUIRE(spr_generation_start(&run, piece, &error));
    while (CHECK(spr_generation_next(&run, &line, &length, &error)) && line)
        spr_key_set_add(seen, line, length);
    uint64_t lines = run.graphs;
    spr_generation_stop(&run);
    return lines;
}

/* With as few as three pieces, geng changes the level at which it splits within these small classes. */
TEST(any_class_of_geng_can_be_cut_into_pieces) {
    static const char *const flags[] = {"-c", "-C",  "-t",  "-f",   "-k",  "-b",     "-T",   "-S",  "-P",
                                        "-F", "-tf", "-bf", "-mD3", "-d4", "-Cd3D4", "-cTb", "-c,8"};
    static const unsigned orders[] = {2, 5, 6, 8, 9};
    static const char *const larger[] = {"regular(14,3)", "geng(14,-ctfD3)", "graphs(23,7)",
                                         "triangle_free(10)"};
    size_t small = SPR_COUNT(flags) * SPR_COUNT(orders);
    for (size_t i = 0; i < small + SPR_COUNT(larger); i++) {
        SPR_AUTO(spr_bytes)
        name = i < small ? spr_bytes_format("geng(%u,%s)", orders[i % SPR_COUNT(orders)],
                                            flags[i / SPR_COUNT(orders)])
                         : spr_bytes_format("%s", larger[i - small]);
        spr_piece piece = {.count = 1};
        if (!spr_class_named(spr_bytes_text(&name), &piece.of)) {
            CHECK(i < small); /* it is plainly empty */
            continue;
        }
        SPR_AUTO(spr_key_set) seen = {0};
        uint64_t lines = 0;
        for (piece.count = 3; piece.index < piece.count; piece.index++) lines += add_lines(piece, &seen);
        CHECK_THAT(spr_key_set_count(&seen) == lines &&
                       add_lines((spr_piece){piece.of, .count = 1}, &seen) == lines &&
                       spr_key_set_count(&seen) == lines,
                   "%s", spr_bytes_text(&name));
    }
}

/* Checkpoints and shards of these classes rest on the numbers. */
TEST(the_number_of_pieces_never_changes) {
    static const struct {
        const char *name;
        uint64_t pieces;
    } cases[] = {{"connected(10)", 293},     {"graphs(20,5)", 1},   {"regular(14,3)", 1},
                 {"regular(20,3)", 257},     {"regular(14,10)", 1}, {"triangle_free(10)", 1},
                 {"triangle_free(13)", 257}, {"graphs(10,20)", 33}, {"geng(9,-Cd3D4)", 1},
                 {"geng(12,-d9)", 1},        {"geng(12,-S)", 33},   {"geng(18,-ctfd3D3)", 1},
                 {"geng(32)", 32769}};
    for (size_t i = 0; i < SPR_COUNT(cases); i++) {
        spr_class class;
        REQUIRE(spr_class_named(cases[i].name, &class));
        CHECK_TEXT(spr_class_name_of(class).text, cases[i].name);
        CHECK_EQUAL(spr_first_piece(class).count, cases[i].pieces);
    }
}

TEST(a_total_is_given_only_where_it_is_known) {
    static const char *const counted[] = {"graphs(0..7,0..30)", "line(connected(3..6,2..7))",
                                          "union(regular(6,3),graphs(3,4))"};
    for (size_t i = 0; i < SPR_COUNT(counted); i++) {
        const test_inputs *read = test_read_argument(counted[i]);
        CHECK_THAT(read->ok && read->total == read->graphs, "%s", counted[i]);
    }
    const test_inputs *read = test_read_argument("tail(regular(4..8,3),0,1..2)");
    CHECK(read->ok && read->graphs == 16 && !read->total);
    read = test_read_text("path(1..3)\nregular(6,3)\n");
    CHECK(read->ok && read->graphs == 5 && !read->total);
    CHECK(no_child_is_left());
}

TEST(a_large_generator_within_an_expression_is_streamed_again_and_again) {
    const test_inputs *read = test_read_argument("union(path(0..1),connected(9))");
    CHECK(read->ok);
    CHECK_EQUAL(read->graphs, 2 * spr_count_connected(9));
    CHECK(no_child_is_left());
}

TEST(an_abandoned_piece_leaves_no_child) {
    spr_error error;
    spr_generation run = {0};
    const char *line = NULL;
    size_t length = 0;
    for (int again = 0; again < 4; again++) {
        const spr_generator *generator = spr_generator_named(again % 2 ? "digraphs" : "graphs");
        REQUIRE(spr_generation_start(
            &run, spr_first_piece((spr_class){generator, .order = again % 2 ? 7 : 11}), &error));
        CHECK(spr_generation_next(&run, &line, &length, &error) && line);
    }
    spr_generation_stop(&run);
    CHECK(no_child_is_left());
}

static void write_program(const char *name, const char *script) {
    SPR_AUTO(spr_bytes) text = spr_bytes_format("#!/bin/sh\n%s\n", script);
    chmod(test_write(name, text.data, text.size), 0700);
}

/* Reads with only the written scripts on the PATH, or with nothing there if `script` is NULL. */
static const test_inputs *read_with_geng(const char *argument, const char *script) {
    const char *present = getenv("PATH");
    SPR_AUTO_FREE char *path = strdup(present ? present : "");
    if (script) write_program("geng", script);
    setenv("PATH", test_path(script ? "" : "nowhere"), 1);
    const test_inputs *read = test_read_argument(argument);
    setenv("PATH", path, 1);
    return read;
}

TEST(the_earlier_folder_on_the_path_wins_under_either_name) {
    const char *present = getenv("PATH");
    SPR_AUTO(spr_bytes) path = spr_bytes_format("%s:", test_path(""));
    size_t added = path.size;
    spr_bytes_put_text(&path, present ? present : "");
    write_program("geng", "echo A_; echo 'A?'; echo '>Z 2 graphs' >&2"); /* the reverse of geng's order */
    setenv("PATH", spr_bytes_text(&path), 1);
    const test_inputs *read = test_read_argument("graphs(2)");
    setenv("PATH", spr_bytes_text(&path) + added, 1);
    CHECK_TEXT(read->labels, "A_ A?");
}

TEST(a_program_that_fails_is_never_taken_for_the_end) {
    CHECK_TEXT(read_with_geng("graphs(2)", "echo 'A?'; echo A_; echo '>Z 2 graphs' >&2")->labels, "A? A_");
    static const char *const cases[][3] = {
        {"graphs(2)", NULL, "neither nauty-geng nor geng"},
        {"line(graphs(2))", NULL, "neither nauty-geng nor geng"},
        {"graphs(2)", "echo '>E geng: no memory' >&2; exit 3", "status 3: geng: no memory"},
        {"graphs(2)", "echo A_; kill -KILL $$", "signal 9"},
        {"graphs(2)", "echo A_; echo '>Z 1 graphs' >&2", "incomplete"},
        {"graphs(9)", "echo 'H~~~~~~'", "incomplete"},
        {"graphs(9)", "echo 'H~~~~~~'; echo '>Z 2 graphs' >&2", "incomplete"},
        {"graphs(9)", "printf 'H~~~~~~\\nH~~'; echo '>Z 1 graphs' >&2", "incomplete"},
        {"graphs(2)", "echo Bw", "not a graph on 2 vertices"},
        {"line(graphs(2))", "echo A_; echo A_; echo A_; echo '>Z 3 graphs' >&2",
         "more graphs than there are"},
        {"line(graphs(2))", "echo 'A?'; echo A_; exit 3", "status 3"},
        {"graphs(4,3)", "echo CF; echo '>Z 1 graphs' >&2", "incomplete"},
        {"graphs(4,3)", "echo '>E geng: impossible mine,maxe,mindeg,maxdeg values' >&2; exit 1",
         "incomplete"},
        {"regular(4,3)", "echo 'C~'", "incomplete"},
        {"line(regular(4,3))", "echo 'C~'", "incomplete"},
        {"geng(4,-k)", "echo '>E Usage: geng' >&2; exit 1", "status 1: Usage"},
    };
    for (size_t i = 0; i < SPR_COUNT(cases); i++) {
        const test_inputs *read = read_with_geng(cases[i][0], cases[i][1]);
        CHECK(!read->ok && read->error.status == SPR_FAILED);
        CHECK_CONTAINS(read->error.message, cases[i][0]);
        CHECK_CONTAINS(read->error.message, cases[i][2]);
    }
    CHECK(no_child_is_left());
}

TEST(both_programs_behind_digraphs_are_checked) {
    const char *geng = "echo 'A?'; echo A_; echo '>Z 2 graphs' >&2";
    CHECK_CONTAINS(read_with_geng("digraphs(2)", geng)->error.message, "neither nauty-directg nor directg");
    CHECK_CONTAINS(read_with_geng("digraphs(2)", "echo A_")->error.message, "output of geng is incomplete");
    static const char *const cases[][2] = {
        {"echo '>E directg: no memory' >&2; exit 1", "directg failed with status 1"},
        {"echo '&A?'; echo '>Z 2 graphs read; 1 digraphs' >&2", "directg is incomplete"},
        {"printf '&A?\\n&AO\\n&AW\\n'; echo '>Z 1 graphs read; 3 digraphs' >&2", "directg is incomplete"},
        {"printf '&A?\\n&AO\\n&AW\\n'; echo '>Z 2 graphs read; 4 digraphs' >&2", "directg is incomplete"},
        {"echo A_", "not a digraph on 2 vertices"},
    };
    for (size_t i = 0; i < SPR_COUNT(cases); i++) {
        write_program("directg", cases[i][0]);
        const test_inputs *read = read_with_geng("digraphs(2)", geng);
        CHECK(!read->ok && read->error.status == SPR_FAILED);
        CHECK_CONTAINS(read->error.message, cases[i][1]);
    }
    CHECK(no_child_is_left());
}
