/* One position on the whole team, as a tree or in layers, against one thread's search. */
#include "base/clock.h"
#include "partition/layers/layers.h"
#include "partition/search/tree.h"
#include "solver/games/smoothing/smoothing.h"
#include "solver/search/frame.h"
#include "tests/support/games.h"
#include "tests/support/labelings.h"
#include "tests/support/toy_game.h"

typedef struct question {
    const spr_graph *graph;
    const char *position;
    bool outcome_only;
    uint64_t answer;
    unsigned *naps;
    void (*observe)(void *observer, spr_task *task, const spr_search *search); /* the tree's own */
    void *observer;
} question;

enum { NAPS = 2000, NAPS_AFTER_LENDING = 20 };

/* The leader dawdles until it has lent something, so that the others get work even on a busy machine. Only
 * then may it open lanes, to which it could otherwise lend everything. */
static void dawdle(void *context, spr_task *task, const spr_search *search) {
    const question *asked = context;
    unsigned *naps = asked->naps;
    for (size_t depth = 0; depth < search->depth; depth++)
        if (search->frames.items[depth]->subtrees) *naps = (unsigned)spr_min(*naps, NAPS_AFTER_LENDING);
    if (*naps)
        --*naps, spr_sleep(2e-3);
    else
        asked->observe(asked->observer, task, search);
}

static void lead(void *context, spr_worker *worker, spr_bytes *result) {
    question *asked = context;
    asked->observe = worker->observe, asked->observer = worker->observer;
    worker->observe = dawdle, worker->observer = asked;
    spr_worker_begin(worker, asked->graph, asked->position, 0, 0);
    spr_bytes_put_number(result, asked->outcome_only ? spr_solver_wins(&worker->solver, 0)
                                                     : spr_solver_value(&worker->solver));
}

static bool commit(void *context, spr_reader result, spr_error *error SPR_UNUSED) {
    ((question *)context)->answer = spr_reader_number(&result);
    return true;
}

static bool tick(void *job SPR_UNUSED, const char *news SPR_UNUSED, spr_error *error SPR_UNUSED) {
    return true;
}

static spr_sharing sharing;

/* Returns how many workers took part. */
static uint64_t split_trees(const spr_rules *rules, const char *family, const char *position,
                            bool outcome_only, size_t memory) {
    SPR_AUTO_PTR(test_solver) *alone = test_solver_create(rules, ROOMY);
    alone->position = position;
    SPR_AUTO(spr_team) team = {0};
    spr_workers workers = {0};
    spr_team_init(&team, test_world(), spr_world_size(test_world()) > 1 ? 2 : 4, memory);
    spr_workers_init(&workers, &team, rules, sharing);
    if (sharing == SPR_SHARE_ONE_TABLE) team.latency = 1e-6; /* so that there are lanes, on any machine */
    unsigned naps = NAPS;
    EACH_GRAPH(graph, graphs_of("%s", family)) {
        question asked = {graph, position, outcome_only, UINT64_MAX, .naps = &naps};
        spr_error error;
        CHECK(spr_tree_run(&workers, &(spr_tree_job){&asked, lead, commit, tick, 0, team.workers}, &error));
        if (!team.rank)
            CHECK_THAT(asked.answer == (outcome_only ? first_wins(alone, graph) : value_of(alone, graph)),
                       "%s", name_of(graph));
    }
    uint64_t helpers = 0;
    for (unsigned worker = 0; worker < team.threads; worker++)
        helpers += workers.each[worker].solver.search.options != 0;
    spr_world_sum(team.world, &helpers, 1);
    spr_workers_free(&workers);
    CHECK_EQUAL(atomic_load(&team.budget.used), 0);
    return helpers;
}

static void check_tree(const spr_rules *rules, const char *family, bool outcome_only, size_t memory) {
    CHECK_THAT(split_trees(rules, family, NULL, outcome_only, memory) >= 2, "nobody helped with %s", family);
}

TEST(a_split_tree_has_the_value_of_a_whole_one) {
    check_tree(spr_node_kayles_game.rules, "queen(9..10,9..10)", false, 0);
    check_tree(spr_node_kayles_game.rules, "king(7,7..8)", false, 1 << 20);
    check_tree(spr_snort_game.rules, "queen(8,10)", true, 0);
    if (!THOROUGH) return;
    check_tree(spr_arc_kayles_game.rules, "grid(3,7..9)", false, 0);
    check_tree(spr_graph_nim_game.rules, "tail(wheel(7),1,1..3)", false, 0);
    check_tree(spr_graph_nim_game.rules, "tail(complete(7),1,1..3)", true, 0);
    check_tree(spr_snort_game.rules, "queen(10,10)", true, 0);
    check_tree(spr_col_game.rules, "grid(3,5..7:2)", true, 0);
    check_tree(spr_impartial_snort_game.rules, "grid(3,5)", false, 0);
    check_tree(&toy_rules, "cycle(14..18)", true, 0);
}

TEST(one_table_gives_the_same_values_with_and_without_room) {
    sharing = SPR_SHARE_ONE_TABLE;
    check_tree(spr_node_kayles_game.rules, "queen(9,9..10)", false, 0);
    check_tree(spr_arc_kayles_game.rules, "grid(3,9)", false, 1 << 17);
    check_tree(spr_snort_game.rules, "queen(8,10)", true, 8 << 20);
    if (THOROUGH) {
        check_tree(spr_graph_nim_game.rules, "tail(wheel(7),1,2)", false, 0);
        check_tree(spr_col_game.rules, "grid(3,7)", true, 0);
        check_tree(spr_impartial_snort_game.rules, "grid(3,5)", false, 0);
        check_tree(&toy_rules, "cycle(16..17)", true, 0);
    }
    sharing = SPR_SHARE_AS_IT_PAYS;
}

TEST(a_split_tree_decides_clobber) {
    CHECK(split_trees(spr_clobber_game.rules, "grid(3,7)", "LRLRLRLRLRLRLRLRLRLRL", true, 0) >= 2);
    for (unsigned i = 0; i < (THOROUGH ? test_samples(6) : 1); i++)
        split_trees(spr_clobber_game.rules, "king(3,4)", random_position(&spr_clobber_game, 12, "LR").text,
                    true, 0);
}

TEST(a_split_tree_decides_the_games_with_settings) {
    spr_rules smoothing = *spr_link_smoothing_game.rules, labeling = *spr_edge_sum_game.rules;
    smoothing.settings = &(spr_smoothing_settings){.circles = 2};
    check_tree(&smoothing, THOROUGH ? "wheel(10..11)" : "wheel(9)", true, 0);
    for (unsigned i = 0; i < (THOROUGH ? test_samples(12) : 2); i++) {
        spr_labeling game = random_labeling(i % LABEL_RULES, 7);
        game.moment = 1;
        labeling.settings = &game;
        split_trees(&labeling, game.rule == SPR_MAGIC_TOTAL ? "cycle(3..4)" : "cycle(6..7)", NULL, true, 0);
    }
    labeling.settings = &(spr_labeling){.rule = SPR_EDGE_SUMS, .bias = {1, 1}, .moment = 100};
    check_tree(&labeling, THOROUGH ? "path(8..9)" : "path(8)", true, 0);
}

static uint32_t stored_value(const spr_table *table, const spr_graph *graph) {
    SPR_AUTO(spr_shaper) shaper = {0};
    spr_key key = spr_shape_of(&shaper, graph);
    return spr_entry_value(spr_table_find(table, key, spr_key_hash(key)));
}

/* Every rank must then know the graphs of the list, unless the layers stop. */
static spr_stop check_layers(spr_layers_job job, const graph_list *list, unsigned threads, size_t memory) {
    SPR_AUTO_PTR(test_solver) *alone = test_solver_create(spr_graph_nim_game.rules, ROOMY);
    SPR_AUTO(spr_team) team = {0};
    spr_error error;
    spr_stop stop = SPR_RUNNING;
    spr_team_init(&team, test_world(), threads, memory);
    spr_table_files values = {&team, spr_table_create(&team.budget, 4, SPR_SEARCH_FACTS), .name = "table"};
    job.values = &values;
    CHECK(spr_layers_run(&team, &job, &stop, &error));
    size_t evicted = 0; /* by a crowd around their slot, which depends on the order of arrival */
    for (size_t i = 0; stop == SPR_RUNNING && i < list->count; i++) {
        uint32_t value = stored_value(values.table, &list->items[i]);
        evicted += value == SPR_ANY_VALUE;
        CHECK_THAT(value == SPR_ANY_VALUE || value == value_of(alone, &list->items[i]), "%s",
                   name_of(&list->items[i]));
    }
    CHECK_THAT(evicted <= list->count / 200, "%zu values are missing", evicted);
    spr_table_destroy(values.table);
    CHECK_EQUAL(atomic_load(&team.budget.used), 0);
    return stop;
}

static spr_layers_job layers_of(const char *goal) {
    return (spr_layers_job){.plan = spr_layer_plan_for(GRAPH_OF("%s", goal))};
}

TEST(layers_give_the_values_of_all_graphs_of_an_order) {
    graph_list list = graphs_of("connected(2..7)");
    spr_layers_job job = layers_of("complete(7)");
    job.plan.wanted_from = 0;
    for (unsigned threads = 1; threads <= 7; threads += 1 + threads / 3 * 3)
        CHECK_EQUAL(check_layers(job, &list, threads, 0), SPR_RUNNING);
}

/* These layers fill many messages, and the ranks differ in their threads. */
TEST(layers_pass_between_unequal_ranks) {
    graph_list list = graphs_of("cycle(8) grid(2,4) king(2,4) tail(complete(5),0,3)");
    spr_layers_job job = layers_of("complete(8)");
    job.plan.wanted_from = 0;
    CHECK_EQUAL(check_layers(job, &list, 4 - (unsigned)spr_world_rank(test_world()), 0), SPR_RUNNING);
}

TEST(layers_that_keep_within_the_degrees_reach_their_goal) {
    for (uint32_t i = 0; i < (THOROUGH ? 12 : 2); i++) {
        spr_graph *goal = random_connected(8 + i % 4, 7);
        spr_graph_drop_surplus(goal);
        CHECK_EQUAL(check_layers((spr_layers_job){.plan = spr_layer_plan_for(goal)},
                                 &(graph_list){goal, .count = 1}, 1 + i % 3, 0),
                    SPR_RUNNING);
    }
}

TEST(layers_stop_on_all_ranks_when_memory_or_time_runs_out) {
    spr_layers_job job = layers_of("complete(11)");
    CHECK_EQUAL(check_layers(job, &(graph_list){0}, 1, 1 << 20), SPR_STOP_MEMORY);
    CHECK_EQUAL(check_layers(job, &(graph_list){0}, 5, 1 << 20), SPR_STOP_MEMORY);
    job.seconds = 0.05;
    CHECK_EQUAL(check_layers(job, &(graph_list){0}, 2, 0), SPR_STOP_TIME);
}
