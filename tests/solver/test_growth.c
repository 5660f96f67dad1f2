/* Tails, bridges and leaves on any core, against the plain recurrences: as sequences, and as single graphs.
 */
#include <stdio.h>

#include "tests/reference/plain_growth.h"
#include "tests/support/graphs.h"
#include "tests/support/sequences.h"
#include "tests/support/test.h"

enum { TERMS = 700, BRIDGE_TERMS = 900, NAME = 200 };
static const char *const games[] = {"graph-nim", "node-kayles", "arc-kayles"};

static plain_rooted rooted(const spr_graph *graph, unsigned root) {
    return (plain_rooted){graph->rows, graph->order, root};
}

/* Checks that the family is proved, and has these terms from n = 1 on. */
static void compare(plain_growth_game game, const char *family, const unsigned *wanted, unsigned terms) {
    found_sequences found = find_sequences(family, (sequence_options){.game = games[game]});
    unsigned n = 1;
    while (n <= terms && found_term(&found, 0, n) == wanted[n - 1]) n++;
    CHECK_THAT(n > terms && !found.sequences.items->shortfall, "%s on %s, at n = %u", games[game], family, n);
    found_sequences_free(&found);
}

static void compare_rooted(plain_growth_game game, const spr_graph *graph, unsigned root, unsigned terms) {
    char family[NAME];
    unsigned wanted[TERMS];
    snprintf(family, sizeof family, "tail(g6:%s,%u,n)", name_of(graph), root);
    plain_tail(game, rooted(graph, root), terms, wanted);
    compare(game, family, wanted, terms);
    if (game != PLAIN_GRAPH_NIM) return;
    snprintf(family, sizeof family, "leaves(g6:%s,%u,n)", name_of(graph), root);
    plain_leaves(rooted(graph, root), terms, wanted);
    compare(game, family, wanted, terms);
}

static void compare_bridge(plain_growth_game game, const spr_graph *g, unsigned u, const spr_graph *h,
                           unsigned v, unsigned terms) {
    char family[NAME];
    unsigned wanted[BRIDGE_TERMS];
    int used = snprintf(family, sizeof family, "bridge(g6:%s,%u,", name_of(g), u);
    snprintf(family + used, sizeof family - (size_t)used, "g6:%s,%u,n)", name_of(h), v);
    plain_bridge(game, rooted(g, u), rooted(h, v), terms, wanted);
    compare(game, family, wanted, terms);
}

static unsigned any_vertex(const spr_graph *graph) { return (unsigned)test_random(graph->order); }

TEST(every_small_rooted_graph_grows_as_the_recurrence_says) {
    graph_list list = graphs_of("graphs(1..5)");
    for (plain_growth_game game = 0; game < SPR_COUNT(games); game++)
        for (const spr_graph *graph = list.items; graph < list.items + list.count; graph++)
            for (unsigned root = 0; root < graph->order; root++)
                compare_rooted(game, graph, root, graph->size > 6 ? TERMS / 3 : TERMS);
    graph_list_free(&list);
}

/* Those beyond SPR_TINY_VERTICES have names of another kind. */
TEST(seeded_larger_cores_do_too) {
    graph_list list = {0};
    for (unsigned i = 0; i < test_samples(12); i++)
        for (plain_growth_game game = 0; game < SPR_COUNT(games); game++) {
            uint32_t extra = (uint32_t)test_random(game == PLAIN_GRAPH_NIM ? 2 : 6);
            const spr_graph *graph =
                i % 2 ? add_connected(&list, 17 + i % 3, extra) : add_random(&list, 8, 11);
            compare_rooted(game, graph, any_vertex(graph), i % 2 ? 40 : 200);
        }
    graph_list_free(&list);
}

TEST(spiders_and_cycles_do_from_any_root) {
    static const char *const cores[] = {"cycle(3..19:4)", "spider(1..3,4,2^(0..2),1^2)", "spider(9,6,3)",
                                        "path(18)", "union(path(3),cycle(5),star(7))"};
    for (size_t i = 0; i < SPR_COUNT(cores); i++) {
        graph_list list = graphs_of("%s", cores[i]);
        for (plain_growth_game game = 0; game < SPR_COUNT(games); game++)
            for (const spr_graph *graph = list.items; graph < list.items + list.count; graph++) {
                compare_rooted(game, graph, 0, 150);
                compare_rooted(game, graph, any_vertex(graph), 100);
            }
        graph_list_free(&list);
    }
}

TEST(bridges_between_small_graphs_do) {
    graph_list list = graphs_of("graphs(1..3)"), larger = {0};
    for (plain_growth_game game = 0; game < SPR_COUNT(games); game++) {
        for (const spr_graph *g = list.items; g < list.items + list.count; g++)
            for (const spr_graph *h = list.items; h <= g; h++)
                for (unsigned pair = 0; pair < g->order * h->order; pair++)
                    compare_bridge(game, g, pair % g->order, h, pair / g->order, BRIDGE_TERMS);
        for (unsigned i = 0; i < test_samples(10); i++) {
            add_connected(&larger, game == PLAIN_GRAPH_NIM ? 5 : 8, (uint32_t)test_random(3));
            const spr_graph *h =
                add_random(&larger, game == PLAIN_GRAPH_NIM ? 4 : 7, game == PLAIN_GRAPH_NIM ? 5 : 9);
            compare_bridge(game, h - 1, any_vertex(h - 1), h, any_vertex(h), BRIDGE_TERMS / 2);
        }
    }
    graph_list_free(&list);
    graph_list_free(&larger);
}

TEST(brooms_with_growing_leaves_do) {
    enum { LONGEST = 60, LEAVES = 12000 };
    unsigned *wanted = spr_alloc((size_t)LONGEST * LEAVES, sizeof *wanted);
    plain_brooms(LONGEST, LEAVES, wanted);
    found_sequences found = find_sequences("broom(1..60,n)", (sequence_options){0});
    size_t wrong = 0;
    for (size_t i = 0; i < (size_t)LONGEST * LEAVES; i++)
        wrong += found_term(&found, i / LEAVES, i % LEAVES + 1) != wanted[i];
    CHECK_EQUAL(wrong, 0);
    found_sequences_free(&found);
    free(wanted);
}

static void compare_solved(test_solver *solver, graph_list graph, unsigned wanted) {
    spr_graph shuffled = {0};
    relabel(graph.items, &shuffled);
    CHECK_THAT(value_of(solver, &shuffled) == wanted, "%s", name_of(&shuffled));
    spr_graph_free(&shuffled);
    graph_list_free(&graph);
}

TEST(a_search_finds_the_long_part_of_a_graph_however_it_is_numbered) {
    unsigned wanted[TERMS];
    for (plain_growth_game game = 0; game < SPR_COUNT(games); game++) {
        const spr_game *named = spr_names_find(spr_games(), games[game], &(spr_error){0});
        test_solver *solver = test_solver_create(named->rules, 64 << 20);
        graph_list list = {0};
        for (unsigned i = 0; i < test_samples(15); i++) {
            add_connected(&list, 2 + i % 5, (uint32_t)test_random(3));
            const spr_graph *h = add_connected(&list, 2 + i % 3, i % 2), *g = h - 1;
            unsigned u = any_vertex(g), v = any_vertex(h), n = 30 + (unsigned)test_random(i % 2 ? 10 : 400);
            char first[NAME];
            snprintf(first, sizeof first, "g6:%s,%u", name_of(g), u);
            plain_tail(game, rooted(g, u), n, wanted);
            compare_solved(solver, graphs_of("tail(%s,%u)", first, n), wanted[n - 1]);
            plain_bridge(game, rooted(g, u), rooted(h, v), n, wanted);
            compare_solved(solver, graphs_of("bridge(%s,g6:%s,%u,%u)", first, name_of(h), v, n),
                           wanted[n - 1]);
            if (game != PLAIN_GRAPH_NIM) continue;
            plain_leaves(rooted(g, u), n, wanted);
            compare_solved(solver, graphs_of("leaves(%s,%u)", first, n), wanted[n - 1]);
        }
        graph_list_free(&list);
        test_solver_destroy(solver);
    }
}

/* Each graph has a solver of its own, which is to leave it to the engine whenever the core is dense. */
TEST(a_small_graph_with_a_dense_core_needs_no_search) {
    unsigned wanted[TERMS], spared = 0;
    graph_list cores = graphs_of("connected(5)"), bulbs = graphs_of("complete(1..3)");
    for (const spr_graph *g = cores.items; g < cores.items + cores.count; g++)
        for (unsigned n = 6; n < 14 && g->size >= 8; n++) {
            test_solver *solver = test_solver_create(&spr_graph_nim_rules, 64 << 20);
            const spr_graph *h = &bulbs.items[n % bulbs.count];
            unsigned u = any_vertex(g);
            plain_bridge(PLAIN_GRAPH_NIM, rooted(g, u), rooted(h, 0), n, wanted);
            char whole[NAME];
            snprintf(whole, sizeof whole, "bridge(g6:%s,%u,complete(%u),0,%u)", name_of(g), u, h->order, n);
            compare_solved(solver, graphs_of("%s", whole), wanted[n - 1]);
            spared += !solver->solver.search.nodes;
            compare_solved(solver, graphs_of("union(%s,cycle(3),complete(4))", whole), wanted[n - 1] ^ 2);
            test_solver_destroy(solver);
        }
    CHECK(spared >= 4);
    graph_list_free(&cores);
    graph_list_free(&bulbs);
}

TEST(leaves_can_have_a_period_that_is_no_power_of_two) {
    graph_list list = graphs_of("g6:F?bv_");
    unsigned values[TERMS];
    plain_leaves(rooted(list.items, 4), TERMS, values);
    for (unsigned n = 19; n + 5 <= TERMS; n++) CHECK_EQUAL(values[n + 4] == values[n - 1] + 5, n >= 20);
    CHECK(values[20] != values[19] + 1 || values[21] != values[20] + 1);
    compare(PLAIN_GRAPH_NIM, "leaves(g6:F?bv_,4,n)", values, TERMS);
    graph_list_free(&list);
}
