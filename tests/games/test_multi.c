/* Graph Nim on multigraphs: its keys, its boxes and its search, against the plain solver. */
#include "solver/games/graph_nim/multi.h"
#include "solver/games/misere.h"
#include "tests/support/games.h"

static const spr_graph *multigraph_of(uint32_t order, spr_bundles *bundles) {
    spr_graph *graph = new_graph();
    spr_bundles_tidy(bundles);
    spr_graph_set_bundles(graph, order, bundles);
    return graph;
}

/* The loops and repeats of the simple graph stay, and some edges gain parallel ones. */
static const spr_graph *weighted_at_random(const spr_graph *graph, uint32_t heaviest) {
    SPR_AUTO_FREE spr_bundles bundles = {0};
    spr_graph_list_bundles(graph, &bundles);
    for (size_t i = 0; i < bundles.count; i++) bundles.items[i].weight += (uint32_t)test_random(heaviest);
    return multigraph_of(graph->order, &bundles);
}

static const spr_graph *renumbered(const spr_graph *graph) {
    SPR_AUTO_FREE spr_bundles bundles = {0};
    SPR_AUTO_FREE uint32_t *number = spr_alloc(graph->order, sizeof *number);
    shuffle_numbers(number, graph->order, 0);
    spr_graph_list_bundles(graph, &bundles);
    for (spr_bundle *each = bundles.items; each < bundles.items + bundles.count; each++)
        *each = spr_bundle_of(number[each->a], number[each->b], each->weight);
    return multigraph_of(graph->order, &bundles);
}

/* Of a connected graph. Valid until the next call. */
static const spr_weighted *piece_of(const spr_graph *graph) {
    static spr_weighted_reduction reduction;
    SPR_AUTO_FREE spr_bundles bundles = {0};
    spr_graph_list_bundles(graph, &bundles);
    spr_weighted_reduce(&reduction, graph->order, &bundles);
    REQUIRE(reduction.pieces.count == 1);
    return reduction.pieces.items;
}

static bool same_key(spr_key a, spr_key b) {
    return a.count == b.count && memcmp(a.words, b.words, a.count * sizeof *a.words) == 0;
}

static void check_key(const spr_graph *graph) {
    SPR_AUTO(spr_weighted_keys) first = {0}, second = {0};
    SPR_AUTO_FREE spr_bundles spelt = {0};
    spr_key key = spr_weighted_key(&first, piece_of(graph));
    uint32_t order = spr_weighted_decode(key, &spelt);
    CHECK(!spr_key_is_shape(key) && spr_bundles_weight(&spelt) == graph->size + graph->surplus.count);
    CHECK_THAT(same_key(key, spr_weighted_key(&second, piece_of(renumbered(graph)))) &&
                   same_key(key, spr_weighted_key(&second, piece_of(multigraph_of(order, &spelt)))),
               "%.100s has two keys", name_of_multigraph(graph));
}

TEST(isomorphic_multigraphs_have_one_key) {
    EACH_GRAPH(graph, graphs_of("multigraphs(1..8) regular(10,3) trees(10) cycle(70) grid(4,4)"))
        check_key(graph);
    EACH_GRAPH(graph, graphs_of("connected(6) regular(8,3) trees(9) path(300) hypercube(4)"))
        for (uint32_t heaviest = 2; heaviest < 20000; heaviest *= 9)
            check_key(weighted_at_random(graph, heaviest));
}

/* A checkpoint's tables hold these. If the key changes, raise the game's key_version. */
TEST(a_key_keeps_its_spelling) {
    SPR_AUTO(spr_weighted_keys) keys = {0};
    spr_key key = spr_weighted_key(&keys, piece_of(GRAPH_OF("edges:0-1=2,1-2=3,2-0=4,2-3,3-4=5")));
    CHECK_EQUAL(key.count, 1);
    CHECK_EQUAL(key.words[0], 106221937248);
}

static void check_against_plain(trial *self, const spr_graph *graph) {
    trial_set(self, graph, NULL);
    uint32_t wanted = spr_plain_grundy(&self->plain->search, self->plain->search.start);
    check_winning_moves(self);
    CHECK_AGREES(self, value_of(self->engine, renumbered(graph)) == wanted, "the values differ");
}

TEST(values_and_winning_moves_are_those_of_the_plain_solver) {
    const spr_game *games[] = {&spr_graph_nim_game, spr_game_misere(&spr_graph_nim_game)};
    for (size_t i = 0; i < SPR_COUNT(games); i++) {
        SPR_AUTO(trial) self = trial_begin(games[i]);
        EACH_GRAPH(graph, graphs_of("multigraphs(1..8)")) check_against_plain(&self, graph);
        for (unsigned round = 0; round < test_samples(300); round++)
            check_against_plain(&self, weighted_at_random(random_graph(2 + round % 8, 7), 3));
    }
}

/* Twins save moves, and mirrors of the simple graph must not be trusted. */
TEST(symmetric_multigraphs_are_solved) {
    SPR_AUTO(trial) self = trial_begin(&spr_graph_nim_game);
    EACH_GRAPH(graph, graphs_of("edges:0-1=2,0-2=2,0-3=2,0-4=2,1-1,2-2,3-3,4-4 "
                                "edges:0-1=2,0-2=2,0-3=2,4-1=2,4-2=2,4-3=2 "
                                "union(grid(2,4),edges:0-1=2,1-2=2,2-3) union(cycle(5),cycle(5),edges:0-0=3) "
                                "union(cycle(5),edges:0-1=2,1-2,2-3,3-4,4-0) blowout(cycle(8),0,2)"))
        check_against_plain(&self, graph);
}

TEST(a_box_has_the_values_of_the_plain_solver) {
    spr_budget budget = {.limit = ROOMY};
    for (unsigned round = 0; round < test_samples(200); round++) {
        bool misere = round % 2;
        const spr_graph *graph = weighted_at_random(random_connected(2 + round % 4, round % 3), 4);
        spr_box box;
        REQUIRE(spr_box_sweep(&box, piece_of(graph), misere, &(spr_stop_check){0}, &budget));
        const spr_game *game = misere ? spr_game_misere(&spr_graph_nim_game) : &spr_graph_nim_game;
        CHECK_THAT(box.values[box.points - 1] == plain_answer(game, graph, NULL), "%s",
                   name_of_multigraph(graph));
        spr_box_release(&box, &budget);
    }
    CHECK_EQUAL(budget.used, 0);
}

TEST(a_sweep_that_is_stopped_keeps_nothing) {
    const spr_weighted *piece = piece_of(GRAPH_OF("edges:0-1=90,1-2=90,0-2=90"));
    spr_budget roomy = {.limit = ROOMY}, tight = {.limit = 1 << 20};
    spr_stop_check brief = {.last_poll = 3}, patient = {0};
    spr_box box;
    CHECK(!spr_box_sweep(&box, piece, 0, &brief, &roomy) && !roomy.used);
    CHECK(!spr_box_sweep(&box, piece, 0, &patient, &tight) && !tight.used && patient.stop == SPR_STOP_MEMORY);
}
