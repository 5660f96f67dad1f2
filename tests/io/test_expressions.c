/* Expressions as arguments: their graphs, labels and order, and what is said about bad ones. */

#include "io/graphs/evaluate.h"
#include "io/graphs/graph6.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"

TEST(vertices_are_numbered_as_the_manual_says) {
    static const char *const cases[][2] = {
        {"path(5)", "DhC"},
        {"star(4)", "Ds_"},
        {"grid(2,3)", "EkSg"},
        {"queen(3,4)", "K~rjx}kVlNi^"},
        {"complement(path(6))", "EUzo"},
        {"union(path(3),cycle(3))", "EgCW"},
        {"cartesian(g6:Cl,g6:Bg)", "KkSg_SD_aAcD"},
        {"tensor(g6:Cl,g6::Bd)", "KAh?OgGOTDGG"},
        {"petersen(5,2)", "IheA@GUAo"},
        {"edges:1-2", "BG"},
        {"tail(edges:0-1,1-2,2,2)", "DhC"},
        {"union(edges:0-1^2)", "C`"},
        {"union((g6:A_)^2)", "C`"},
        {"leaves(g6:C^,0,0)", "C^"},
        {"spider(1^4,9^0)", "Ds_"},
        {"line(line(line(path(8))))", "DhC"},
    };
    for (size_t i = 0; i < SPR_COUNT(cases); i++) {
        const test_inputs *read = test_read_argument(cases[i][0]);
        CHECK_TEXT(read->graph6, cases[i][1]);
        CHECK_TEXT(read->labels, cases[i][0]);
    }
}

TEST(labels_fill_in_ranges_and_generators_with_the_last_fastest) {
    static const char *const cases[][2] = {
        {" Broom( 3, 02 )", "broom(3,2)"},
        {"edges: 0 - 1, 1-2", "edges:0-1,1-2"},
        {"broom(1..2,3..8:4)", "broom(1,3) broom(1,7) broom(2,3) broom(2,7)"},
        {"spider(3^10,1^(0..1))", "spider(3^10,1^0) spider(3^10,1^1)"},
        {"spider((1..2)^2..3)", "spider(1^2) spider(1^3) spider(2^2) spider(2^3)"},
        {"graphs(0..2)", "? @ A? A_"},
        {"trees(0..2)", "? @ A_"},
        {"leaves(graphs(1..2),0,1..2)", "leaves(g6:@,0,1) leaves(g6:@,0,2) leaves(g6:A?,0,1) "
                                        "leaves(g6:A?,0,2) leaves(g6:A_,0,1) leaves(g6:A_,0,2)"},
        {"join(graphs(2),graphs(1..2))", "join(g6:A?,g6:@) join(g6:A?,g6:A?) join(g6:A?,g6:A_) "
                                         "join(g6:A_,g6:@) join(g6:A_,g6:A?) join(g6:A_,g6:A_)"},
        {"union(graphs(2)^2)", "union((g6:A?)^2) union((g6:A_)^2)"},
    };
    for (size_t i = 0; i < SPR_COUNT(cases); i++) {
        const test_inputs *read = test_read_argument(cases[i][0]);
        CHECK(read->ok && read->total == read->graphs);
        CHECK_TEXT(read->labels, cases[i][1]);
    }
}

TEST(a_long_range_loses_nothing_between_chunks) {
    SPR_AUTO(spr_bytes) wanted = {0};
    for (int j = 0; j <= 30; j++)
        for (int n = 1; n <= 60; n += 2)
            for (int k = 2; k <= 40; k++) spr_bytes_printf(&wanted, " double_broom(%d,%d,%d)", j, n, k);
    const test_inputs *read = test_read_argument("double_broom(0..30,1..60:2,2..40)");
    CHECK_TEXT(read->labels, spr_bytes_text(&wanted) + 1);
    CHECK(read->chunks > 20 && read->chunks < 100);
}

TEST(literals_report_their_flaws) {
    CHECK_TEXT(test_read_argument("edges:0-1,2-2,1-0")->flaws, "'edges:0-1,2-2,1-0': the loop 2-2\n");
    CHECK_CONTAINS(test_read_argument("tail(edges:0-99,99-0,0,1..2)")->flaws,
                   "at tail(edges:0-99,99-0,0,2): the repeated edge 99-0");
    CHECK_TEXT(test_read_argument("homomorphic(path(3),path(2))")->flaws, "");
}

/* The graph with its loops and repeated edges, and whether a flaw was named. */
static spr_bytes spell_multigraph(const char *text) {
    spr_error error;
    SPR_AUTO(spr_expression) expression = {0};
    SPR_AUTO(spr_graph) graph = {0};
    SPR_AUTO(spr_bytes) flaw = {0};
    spr_operand size;
    REQUIRE(spr_expression_parse(text, &expression, &error) &&
            spr_expression_measure(&expression, &size, &error) &&
            spr_expression_build(&expression, &graph, &flaw, &error));
    CHECK_THAT(size.order == graph.order && size.size == graph.size && !graph.lost_surplus, "%s", text);
    spr_bytes spelt = spr_bytes_format("%s", flaw.size ? "flawed " : "");
    spr_multigraph_write(&graph, &spelt);
    return spelt;
}

TEST(loops_and_repeated_edges_are_made_kept_and_mended) {
    static const char *const cases[][2] = {
        {"theta(1,1,2)", "edges:0-1,0-1,0-2,2-1"},
        {"subdivide(theta(1,1),1)", "edges:0-2,2-1,0-3,3-1"},
        {"subdivide(edges:0-0,0-1,0)", "edges:0-0,0-1"},
        {"subdivide(edges:0-0,0-1,1)", "edges:0-2,0-2,0-3,3-1"},
        {"subdivide(edges:0-0,2)", "edges:0-1,1-2,2-0"},
        {"delete(edges:0-0,0-1,1-2,1-2,2-2,0)", "edges:0-1,0-1,1-1"},
        {"delete(edges:0-0,0-1,1-2,0)", "edges:0-1"},
        {"corona(edges:0-1,0-1,edges:0-0)", "edges:0-1,0-1,0-2,2-2,1-3,3-3"},
        {"union(edges:0-0,delete(edges:0-0,0-1,0))", "union(edges:0-0,path(1))"},
    };
    for (size_t i = 0; i < SPR_COUNT(cases); i++) {
        SPR_AUTO(spr_bytes) got = spell_multigraph(cases[i][0]), wanted = spell_multigraph(cases[i][1]);
        CHECK_TEXT(spr_bytes_text(&got), spr_bytes_text(&wanted));
    }
}

TEST(bad_arguments_are_refused_at_once) {
    static const char *const cases[][2] = {
        {"brom(3,2)", "nearest is 'broom'"},
        {"union(path(2),tres(4)^0)", "nearest is 'trees'"},
        {"broom(3)", "too few arguments; write broom(n,k)"},
        {"spider()", "too few"},
        {"path(3,4)", "too many"},
        {"path(path(3))", "argument 1 must be a number"},
        {"join(path(3),4)", "argument 2 must be a graph"},
        {"path(n)", "'sequence'"},
        {"trees(n)", "cannot grow"},
        {"trees(3,4)", "write trees(n)"},
        {"graphs(3,2,1)", "write graphs(n,e)"},
        {"regular(6)", "write regular(n,d)"},
        {"regular(6,n)", "cannot grow"},
        {"regular(4..33,3)", "the limit of regular(n,d) is 32 vertices"},
        {"triangle_free(path(3))", "takes one number"},
        {"graphs(5,-c)", "expected a number"},
        {"geng(-c)", "write geng(n,"},
        {"geng(5,1,2)", "write geng(n,"},
        {"geng(5,-cu)", "-u changes its output"},
        {"geng(5,-l)", "-l changes its output"},
        {"geng(5,-X2)", "-X changes its pieces"},
        {"geng(5,-z)", "unknown flag in '-z'"},
        {"geng(5,-)", "unknown flag"},
        {"geng(5,-d2..3)", "unknown flag"},
        {"geng(5,-d)", "-d needs a number"},
        {"geng(5,-D3,-D4)", "-D is given twice"},
        {"lien(regular(5,3))", "nearest is 'line'"},
        {"tail(line(regular(6,3)),0)", "too few arguments"},
        {"join(regular(6,3),cycle(2))", "a cycle has at least 3"},
        {"random(4,7,1)", "at most n(n-1)/2"},
        {"random(100000,50000001,1)", "50000000 edges"},
        {"random(100001,0,1)", "100000 vertices"},
        {"circulant(5)", "too few"},
        {"circulant(5,0)", "from 1 to n-1"},
        {"circulant(5,1,5)", "from 1 to n-1"},
        {"prism(2)", "at least 3"},
        {"theta(2,0)", "needs an edge"},
        {"theta(100000^100000)", "too large"},
        {"torus(65536^4)", "too large"},
        {"kneser(100000,50000)", "100000 vertices"},
        {"kneser(100000,1)", "50000000 edges"},
        {"corona(path(100000),complete(9999))", "too large"},
        {"subdivide(complete(9999),100000)", "too large"},
        {"power(star(99999),2)", "50000000 edges"},
        {"delete(path(3))", "too few"},
        {"delete(path(3),0,3)", "no vertex 3"},
        {"path(9..3)", "9..3 is empty"},
        {"path(3", "expected ',' or ')'"},
        {"cycle(2..5)", "at cycle(2): a cycle has at least 3"},
        {"broom(0,2)", "at least 1 vertex"},
        {"petersen(6,3)", "not n/2"},
        {"tail(trees(4),0..4,1)", "no vertex 4"},
        {"path(99999999999999999999)", "99999999999999999999 is too large"},
        {"complete(3000000000)", "too large: the limit is 100000 vertices"},
        {"complete(3..10001)", "too large: the limit is 50000000 edges"},
        {"hypercube(64)", "too large"},
        {"grid(65536^4)", "too large"},
        {"queen(4294967296,4294967296)", "too large"},
        {"spider(0^9223372036854775807)", "too large: the limit is 100000 arguments"},
        {"strong(complete(9999),complete(9999))", "too large"},
        {"line(complete(9999))", "100000 vertices"},
        {"line(star(99999))", "50000000 edges"},
        {"complement(empty(99999))", "50000000 edges"},
        {"edges:0-100000", "too large"},
        {"spider(0..999,0..999,0..999,0..999,0..999,0..999,0..999)", "too large: the limit is 10^18 graphs"},
        {"graphs(5..13)", "too large: the limit of graphs(n) is 12"},
        {"trees(4294967297)", "too large"},
        {"digraphs(8)", "too large: the limit of digraphs(n) is 7"},
        {"line(digraphs(3))", "argument 1 is directed, and line takes undirected graphs"},
        {"complement(digraphs(0))", "argument 1 is directed"},
        {"multigraphs(13)", "is 12 edges"},
        {"pd:[[1,5,2,4],[3,1,4,6],[5,3,6,7]]", "arc 2 appears 1 time"},
        {"cartesian(path(2),g6:&AO)", "argument 2 is directed"},
        {"g6:&A", "too short for digraph6"},
        {"&AO", "write 'g6:&AO'"},
        {"g6:D?", "too short"},
        {"g6:", "expected a graph"},
        {"edges:0-1,2", "expected '-'"},
        {"edge:0-1", "write g6:DhC, edges:0-1,1-2"},
        {"no-such-file.g6", "'no-such-file.g6': No such file"},
        {"graphs(7).g6", "No such file"},
        {"Petersen", "write petersen(n,k)"},
        {"DhC", "write 'g6:DhC'"},
        {".", "folder"},
    };
    for (size_t i = 0; i < SPR_COUNT(cases); i++) {
        spr_error error = {0};
        CHECK_THAT(!spr_feed_open(cases[i], 1, (spr_read_options){0}, &error) &&
                       error.status == SPR_BAD_INPUT,
                   "%s", cases[i][0]);
        CHECK_CONTAINS(error.message, cases[i][0]);
        CHECK_CONTAINS(error.message, cases[i][1]);
    }
}

TEST(a_fault_within_a_range_comes_after_the_graphs_before_it) {
    const test_inputs *read = test_read_argument("petersen(5..7,3)");
    CHECK(!read->ok && read->graphs == 1);
    CHECK_CONTAINS(read->error.message, "'petersen(5..7,3)': at petersen(6,3): ");
}

TEST(large_sparse_results_take_linear_time) {
    static const char *const cases[] = {"line(path(100000))",
                                        "tensor(empty(50000),path(2))",
                                        "union(path(1)^100000)",
                                        "homomorphic(path(100000),path(1))",
                                        "multipartite(100000,0^99999)",
                                        "grid(100000,1^99999)",
                                        "bishop(1,100000)",
                                        "random(100000,100000,1)",
                                        "power(path(100000),2)",
                                        "kneser(100000,99999)",
                                        "circulant(100000,1^99999)",
                                        "corona(path(50000),path(1))",
                                        "delete(path(100000),0^99999)"};
    for (size_t i = 0; i < SPR_COUNT(cases); i++)
        CHECK_THAT(test_read_argument(cases[i])->graphs == 1, "%s", cases[i]);
}
