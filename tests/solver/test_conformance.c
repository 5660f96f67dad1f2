/* What the search of every game must do. A game of the registry that has no contender here fails. */
#include "solver/games/colouring/colouring.h"
#include "solver/games/labeling/labeling.h"
#include "solver/games/maker_breaker/engine.h"
#include "solver/games/smoothing/smoothing.h"
#include "solver/search/frame.h"
#include "tests/support/games.h"
#include "tests/support/toy_game.h"

typedef struct contender {
    const spr_game *game;
    uint32_t order, size; /* that the plain solver manages quickly */
    const char *large;    /* beyond it, and beyond a small table */
    const void *settings; /* if they are not the game's usual ones */
} contender;

static const spr_game toy_game = {"toy", "", SPR_WITH_FIXED_STARTER, .rules = &toy_rules};

/* With one circle there would be no search. */
static const spr_smoothing_settings two_circles = {.circles = 2};
static const spr_labeling edge_sum = {.rule = SPR_EDGE_SUMS, .bias = {1, 1}};
static const spr_colouring four_colours = {.colours = 4};

static const contender contenders[] = {
    {&spr_snort_game, 12, 20, "queen(8,12)", NULL},
    {&spr_col_game, 12, 20, "tail(grid(4,6),1,1)", NULL},
    {&spr_impartial_snort_game, 10, 14, "tail(grid(3,6),1,1)", NULL},
    {&spr_digraph_placement_game, 20, 50, "queen(10,10)", NULL},
    {&spr_graph_nim_game, 20, 16, "tail(wheel(7),1,3)", NULL},
    {&spr_node_kayles_game, 24, 70, "queen(9,11)", NULL},
    {&spr_arc_kayles_game, 20, 32, "grid(3,9)", NULL},
    {&spr_yashima_game, 12, 26, "king(3,4)", NULL},
    {&spr_tron_game, 18, 40, "king(5,6)", NULL},
    {&spr_clobber_game, 12, 18, "king(4,5)", NULL},
    {&spr_link_smoothing_game, 6, 9, "wheel(9)", &two_circles},
    {&spr_edge_sum_game, 6, 7, "path(9)", &edge_sum},
    {&spr_colouring_game, 8, 28, "grid(5,6)", &four_colours},
    {&toy_game, 10, 14, "cycle(19)", NULL},
};

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH_CONTENDER(each)                                                                                 \
    for (const contender *each = contenders; each < contenders + SPR_COUNT(contenders); each++)
/* NOLINTEND(bugprone-macro-parentheses) */

static bool has_states(const spr_game *game) { return game->positions && !game->rules->tinting; }
static uint32_t token_count(const spr_game *game) { return has_tokens(game) ? 2 : 0; }

/* A position that shuffling all but the tokens' vertices keeps: a stone's colour follows from the degrees.
 * The tinted games begin untinted, which makes digraph placement Node Kayles. */
static const char *position_on(const spr_game *game, const spr_graph *graph) {
    static position_text stones;
    if (!has_states(game)) return NULL;
    if (has_tokens(game)) return "0,1";
    stones = (position_text){0};
    for (uint32_t v = 0; v < graph->order; v++) stones.text[v] = "LR"[spr_degree(graph, v) % 2];
    return stones.text;
}

static test_solver *solver_for(const contender *each, size_t memory) {
    test_solver *solver = test_solver_create(each->game->rules, memory);
    if (each->settings) solver->rules.settings = each->settings;
    return solver;
}

static bool outcome(const contender *each, test_solver *solver, const spr_graph *graph) {
    solver->position = position_on(each->game, graph);
    return first_wins(solver, graph);
}

/* The Grundy value, or in a game without those whether the first player wins. */
static uint32_t answer(const contender *each, test_solver *solver, const spr_graph *graph) {
    return each->game->kind == SPR_WITH_GRUNDY_VALUES ? value_of(solver, graph)
                                                      : outcome(each, solver, graph);
}

/* A game with options has no plain board, and is asked through the first of its checks: who wins. */
static uint32_t wanted_answer(const spr_game *game, const spr_graph *graph) {
    if (game == &toy_game) return plain_toy_game(graph);
    if (!has_settings(game)) return plain_answer(game, graph, position_on(game, graph));
    const spr_plain_game *plain = game->plain;
    SPR_AUTO_FREE void *settings =
        memcpy(spr_alloc(1, plain->settings_size), plain->settings, plain->settings_size);
    spr_named_text options[] = {{"circles", "2"}, {"colours", "4"}};
    REQUIRE(!plain->read_options(&(spr_named_texts){options, .count = SPR_COUNT(options)}, settings));
    spr_cell cell = plain->checks->find(plain_on(game, settings, graph, NULL), NULL);
    REQUIRE(cell.known);
    return !strcmp(cell.text, "alice") || !strcmp(cell.text, "L") || !strcmp(cell.text, "N");
}

TEST(every_game_is_here) {
    EACH_GAME(game) {
        /* Scored games and Maker-Breaker games have the same trials in suites of their own. */
        bool found = game->kind == SPR_WITH_SCORES || game->rules->options == spr_maker_breaker_options;
        EACH_CONTENDER(each) found |= each->game->rules->options == game->rules->options;
        CHECK_THAT(found, "%s", game->name);
    }
}

static spr_graph *random_sample(const contender *each, bool connected) {
    uint32_t order = each->order - (uint32_t)test_random(each->order / 2),
             size = each->size - (uint32_t)test_random(each->size / 2);
    spr_graph *graph =
        connected && size >= order ? random_connected(order, size - order) : random_graph(order, size);
    spr_graph_drop_surplus(graph);
    return graph;
}

/* The outcome has a solver of its own, since a known value would give it away. */
TEST(answers_are_those_of_the_plain_solver_under_any_labelling) {
    EACH_CONTENDER(each) {
        SPR_AUTO_PTR(test_solver) *values = solver_for(each, ROOMY), *outcomes = solver_for(each, ROOMY);
        graph_list small = graphs_of("graphs(%u..6)", token_count(each->game));
        size_t losses = 0, count = small.count + 150;
        for (size_t i = 0; i < count; i++) {
            const spr_graph *graph = i < small.count ? &small.items[i] : random_sample(each, i % 2),
                            *other = shuffled_after(graph, token_count(each->game));
            uint32_t wanted = wanted_answer(each->game, graph);
            losses += !wanted;
            CHECK_THAT(answer(each, values, graph) == wanted && answer(each, values, other) == wanted &&
                           outcome(each, outcomes, other) == (wanted != 0),
                       "%s on %s", each->game->name, name_of(graph));
        }
        CHECK(losses > 10 && losses < count - 20);
    }
}

TEST(a_small_table_changes_no_answer) {
    EACH_CONTENDER(each) {
        SPR_AUTO_PTR(test_solver) *roomy = solver_for(each, ROOMY),
                                  *small = solver_for(
                                      each, each->game == &toy_game || each->settings ? 1 << 16 : 1 << 20);
        for (unsigned i = 0; i <= 100; i++) {
            const spr_graph *graph =
                i ? random_connected(each->order, each->size - spr_min(each->size, each->order - 4))
                  : GRAPH_OF("%s", each->large);
            CHECK_THAT(answer(each, small, graph) == answer(each, roomy, graph), "%s on %s", each->game->name,
                       name_of(graph));
        }
        CHECK_THAT(small->solver.search.nodes > roomy->solver.search.nodes, "%s forgot nothing",
                   each->game->name);
        CHECK(atomic_load(&small->budget.peak) <= 1 << 20);
    }
}

/* With empty tables, the only part that the game makes of a graph; none if it makes more or fewer. */
static spr_key key_of(test_solver *solver, const spr_graph *graph) {
    spr_search *search = &test_solver_on(solver, graph)->search;
    spr_search_begin(search, graph);
    spr_search_recall(search, &(spr_edit){.tints = solver->solver.tints}, SPR_ANY_VALUE);
    const spr_words *parts = &search->frames.items[0]->parts;
    return parts->count && spr_part_span(spr_part_at(parts, 0)) == parts->count
               ? spr_part_key(spr_part_at(parts, 0))
               : (spr_key){0};
}

/* A game may give one key to graphs that are not isomorphic only by dropping vertices that cannot matter. */
TEST(keys_agree_exactly_when_positions_do) {
    graph_list list = graphs_of("connected(7)");
    spr_graph *spelt = new_graph();
    SPR_AUTO(spr_shaper) shaper = {0};
    EACH_CONTENDER(each) {
        if (has_states(each->game)) continue; /* its keys are painted, and have a suite of their own */
        if (each->settings) continue;         /* its keys are not shapes */
        test_solver *solver = solver_for(each, ROOMY);
        EACH_GRAPH(graph, list) {
            spr_key key = key_of(solver, graph);
            if (!key.count || key.words[0] & 1) continue; /* a labelled key is the position itself */
            uint64_t word = key.words[0];
            spr_shape_decode(&shaper, key, spelt);
            CHECK_THAT(spelt->order < graph->order
                           ? wanted_answer(each->game, graph) == wanted_answer(each->game, spelt)
                           : are_isomorphic(graph, NULL, spelt, NULL),
                       "%s", name_of(graph));
            key = key_of(solver, shuffled(graph));
            CHECK_THAT(key.count == 1 && key.words[0] == word, "%s", name_of(graph));
        }
        test_solver_destroy(solver);
    }
}

static void stop_soon(void *polls_left, spr_stop_check *stop_check) {
    if (!--*(uint64_t *)polls_left) spr_request_stop(stop_check, SPR_STOP_CANCELLED);
}

TEST(an_interrupted_search_leaves_only_true_facts) {
    EACH_CONTENDER(each) {
        SPR_AUTO_PTR(test_solver) *steady = solver_for(each, ROOMY), *jolted = solver_for(each, ROOMY);
        const spr_graph *graph = GRAPH_OF("%s", each->large);
        uint32_t target = each->game->kind == SPR_WITH_GRUNDY_VALUES ? SPR_ANY_VALUE : 0, value = 0,
                 stops = 0;
        jolted->position = position_on(each->game, graph);
        spr_solver *solver = test_solver_on(jolted, graph);
        spr_search_begin(&solver->search, graph);
        const spr_edit start = has_states(each->game) ? (spr_edit){.state = spr_solver_state(solver)}
                                                      : (spr_edit){.tints = solver->tints};
        do {
            uint64_t polls_left = ++stops;
            solver->search.stop_check = (spr_stop_check){.poll = stop_soon, .context = &polls_left};
            value = each->settings ? spr_solver_wins(solver, 0)
                                   : spr_search_solve(&solver->search, &start, target);
        } while (!spr_solver_is_running(solver));
        CHECK_THAT(stops > 5, "%s", each->game->name);
        CHECK_EQUAL(target ? value : value != 0, answer(each, steady, graph));
    }
}
