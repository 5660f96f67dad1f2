/* The reference recurrences for growing graphs against brute force on the graphs themselves. */
#include "tests/reference/plain_games.h"
#include "tests/reference/plain_growth.h"
#include "tests/support/test.h"

enum { LARGEST = 6, SMALL_GRAPHS = 1 + 2 * 2 + 8 * 3 + 64 * 4, MOST_TERMS = 12 };

static const plain_growth_game games[] = {PLAIN_GRAPH_NIM, PLAIN_NODE_KAYLES, PLAIN_ARC_KAYLES};

/* `code` has a bit for each pair of vertices. */
typedef struct sample {
    unsigned order, code, root;
    uint64_t rows[LARGEST];
} sample;

static unsigned codes(unsigned order) { return 1U << (order * (order - 1) / 2); }

static sample sample_of(unsigned order, unsigned code, unsigned root) {
    sample self = {.order = order, .code = code, .root = root};
    for (unsigned v = 0; v < order; v++)
        for (unsigned w = 0; w < v; w++, code >>= 1) {
            self.rows[v] |= (uint64_t)(code & 1) << w;
            self.rows[w] |= (uint64_t)(code & 1) << v;
        }
    return self;
}

static sample random_sample(unsigned order) {
    unsigned code = (unsigned)test_random(codes(order));
    return sample_of(order, code, (unsigned)test_random(order));
}

static plain_rooted rooted(const sample *self) { return (plain_rooted){self->rows, self->order, self->root}; }

static void join(plain_graph *graph, unsigned v, unsigned w) { graph->edge[v][w] = graph->edge[w][v] = true; }

/* Adds a copy, and returns its root. */
static unsigned add_sample(plain_graph *graph, const sample *added) {
    unsigned first = graph->order;
    for (unsigned v = 0; v < added->order; v++)
        for (unsigned w = 0; w < v; w++)
            if (added->rows[v] >> w & 1) join(graph, first + v, first + w);
    graph->order += added->order;
    return first + added->root;
}

/* Returns the far end. */
static unsigned add_path(plain_graph *graph, unsigned from, unsigned edges) {
    for (; edges; edges--, from = graph->order++) join(graph, from, graph->order);
    return from;
}

/* Every labelled graph of up to `largest` vertices, at most 4, with every root. Returns their number. */
static unsigned small_graphs(unsigned largest, sample all[SMALL_GRAPHS]) {
    unsigned count = 0;
    for (unsigned order = 1; order <= largest; order++)
        for (unsigned code = 0; code < codes(order); code++)
            for (unsigned root = 0; root < order; root++) all[count++] = sample_of(order, code, root);
    return count;
}

static unsigned brute_force(plain_growth_game game, const plain_graph *graph) {
    if (game == PLAIN_GRAPH_NIM) return plain_graph_nim(graph);
    return game == PLAIN_NODE_KAYLES ? plain_node_kayles(graph) : plain_arc_kayles(graph);
}

static void compare_tail(plain_growth_game game, const sample *core, unsigned terms) {
    unsigned values[MOST_TERMS];
    plain_tail(game, rooted(core), terms, values);
    plain_graph graph = {0};
    for (unsigned n = 1, end = add_sample(&graph, core); n <= terms; n++) {
        end = add_path(&graph, end, 1);
        CHECK_THAT(values[n - 1] == brute_force(game, &graph), "game %u, graph %u/%u/%u, tail of %u", game,
                   core->order, core->code, core->root, n);
    }
}

static void compare_bridge(plain_growth_game game, const sample *left, const sample *right, unsigned terms) {
    unsigned values[MOST_TERMS];
    plain_bridge(game, rooted(left), rooted(right), terms, values);
    for (unsigned n = 1; n <= terms; n++) {
        plain_graph graph = {0};
        unsigned end = add_path(&graph, add_sample(&graph, left), n - 1);
        join(&graph, end, add_sample(&graph, right));
        CHECK_THAT(values[n - 1] == brute_force(game, &graph),
                   "game %u, graphs %u/%u/%u and %u/%u/%u, bridge of %u", game, left->order, left->code,
                   left->root, right->order, right->code, right->root, n);
    }
}

static void compare_leaves(const sample *core, unsigned terms) {
    unsigned values[MOST_TERMS];
    plain_leaves(rooted(core), terms, values);
    plain_graph graph = {0};
    for (unsigned n = 1, root = add_sample(&graph, core); n <= terms; n++) {
        add_path(&graph, root, 1);
        CHECK_THAT(values[n - 1] == plain_graph_nim(&graph), "graph %u/%u/%u, %u leaves", core->order,
                   core->code, core->root, n);
    }
}

TEST(tails_on_every_small_graph_match_brute_force) {
    sample all[SMALL_GRAPHS];
    for (unsigned i = 0, count = small_graphs(4, all); i < count; i++)
        for (int g = 0; g < 3; g++) compare_tail(games[g], &all[i], 8);
}

TEST(leaves_on_every_small_graph_match_brute_force) {
    sample all[SMALL_GRAPHS];
    for (unsigned i = 0, count = small_graphs(4, all); i < count; i++) compare_leaves(&all[i], 6);
}

TEST(bridges_between_all_tiny_graphs_match_brute_force) {
    sample all[SMALL_GRAPHS];
    for (unsigned i = 0, count = small_graphs(3, all); i < count; i++)
        for (unsigned j = 0; j < count; j++)
            for (int g = 0; g < 3; g++) compare_bridge(games[g], &all[i], &all[j], 6);
}

TEST(bridges_from_and_to_every_small_graph_match_brute_force) {
    sample all[SMALL_GRAPHS];
    for (unsigned i = 0, count = small_graphs(4, all); i < count; i++)
        for (int g = 0; g < 3; g++) {
            sample other = random_sample(4);
            compare_bridge(games[g], &all[i], &other, 4);
            compare_bridge(games[g], &other, &all[i], 4);
        }
}

TEST(seeded_larger_graphs_match_brute_force) {
    for (unsigned trial = 0; trial < test_samples(20); trial++) {
        sample core = random_sample(LARGEST), other = random_sample(LARGEST);
        compare_leaves(&core, 3);
        compare_tail(PLAIN_GRAPH_NIM, &core, 4);
        for (int g = 1; g < 3; g++) {
            compare_tail(games[g], &core, MOST_TERMS);
            compare_bridge(games[g], &core, &other, 6);
        }
    }
}

TEST(brooms_match_brute_force) {
    enum { VERTICES = 13 };
    unsigned values[VERTICES * VERTICES];
    plain_brooms(VERTICES, VERTICES, values);
    for (unsigned m = 1; m < VERTICES; m++) {
        plain_graph graph = {.order = 1};
        add_path(&graph, 0, m - 1);
        for (unsigned n = 1; m + n <= VERTICES; n++) {
            add_path(&graph, 0, 1);
            CHECK_THAT(values[(m - 1) * VERTICES + n - 1] == plain_graph_nim(&graph), "broom(%u,%u)", m, n);
        }
    }
}

/* Far beyond brute force, the two recurrences for leaves can still check each other. */
TEST(brooms_match_leaves_on_a_path) {
    enum { LONGEST = 16, TERMS = 1000 };
    static unsigned brooms[LONGEST * TERMS], leaves[TERMS];
    uint64_t rows[LONGEST] = {0};
    plain_brooms(LONGEST, TERMS, brooms);
    for (unsigned v = 0; v < LONGEST; v++) {
        if (v) rows[v] |= 1U << (v - 1), rows[v - 1] |= 1U << v;
        plain_leaves((plain_rooted){rows, v + 1, 0}, TERMS, leaves);
        for (unsigned n = 1; n <= TERMS; n++)
            if (!CHECK_THAT(leaves[n - 1] == brooms[v * TERMS + n - 1], "broom(%u,%u)", v + 1, n)) break;
    }
}
