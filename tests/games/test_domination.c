/* The domination games, and through them the search for scores, against every move of the plain rules. */
#include "solver/games/domination/domination.h"
#include "solver/search/scores.h"
#include "tests/support/games.h"

/* With so few nodes the quick search gives up nearly always, and the general search does the work. */
enum { USUAL = 0, HARDLY_ANY = 1 };

typedef struct variant {
    const spr_game *game;
    spr_domination settings;
    void *plain_settings;
    test_solver *engine;
} variant;

static void variant_free(variant *self) {
    test_solver_destroy(self->engine);
    plain_forget();
}

static variant *variant_of(bool total, spr_dominator first, uint32_t quick_nodes, size_t memory) {
    const spr_game *game = total ? &spr_total_domination_game : &spr_domination_game;
    const spr_plain_game *plain = game->plain;
    variant *self = test_defer(free, SPR_NEW(variant, game, {total, first, quick_nodes},
                                             test_defer(free, spr_alloc(1, plain->settings_size)),
                                             test_solver_create(game->rules, memory)));
    memcpy(self->plain_settings, plain->settings, plain->settings_size);
    plain->read_options(&(spr_named_texts){&(spr_named_text){"first", "staller"}, .count = first},
                        self->plain_settings);
    self->engine->rules.settings = &self->settings;
    return self;
}
SPR_DESTRUCTOR(variant, variant_free)

static int64_t score_of(const variant *self, const spr_graph *graph) {
    int64_t score = spr_solver_score(test_solver_on(self->engine, graph), 0);
    CHECK(spr_solver_is_running(&self->engine->solver));
    return score;
}

static void check_score(const variant *self, const spr_graph *graph, const char *moves) {
    if (!self->engine->rules.admits(&self->settings, graph, &(spr_error){0})) return;
    spr_case *plain = plain_on(self->game, self->plain_settings, graph, NULL);
    plain->has_played = true;
    if (moves) spr_bytes_put_text(&plain->played, moves);
    self->engine->position = moves;
    CHECK_THAT(score_of(self, graph) == self->game->plain->score(plain, 0).number,
               "%s on %s after %s, %u first", self->game->name, name_of(graph), moves ? moves : "no move",
               self->settings.first);
}

TEST(every_small_graph_and_tree) {
    for (unsigned i = 0; i < 8; i++) {
        SPR_AUTO_PTR(variant) *self = variant_of(i & 1, i >> 1 & 1, i >> 2, ROOMY);
        EACH_GRAPH(graph, graphs_of("graphs(0..7) trees(8..12)")) check_score(self, graph, NULL);
    }
}

/* Some vertices that are legal in turn. */
static const char *random_moves(const variant *self, const spr_graph *graph, unsigned tries,
                                spr_bytes *text) {
    text->size = 0;
    for (uint64_t dominated = 0; tries--;) {
        uint32_t v = (uint32_t)test_random(graph->order);
        uint64_t reach = graph->rows[v] | (self->settings.total ? 0 : spr_bit(v));
        if (reach & ~dominated) spr_bytes_printf(text, "%s%u", text->size ? " " : "", v);
        dominated |= reach;
    }
    return text->size ? spr_bytes_text(text) : NULL;
}

/* Cutting edges from a tree makes the forests on which the theorems about components act. */
TEST(forests_and_sparse_graphs_in_play) {
    SPR_AUTO(spr_bytes) moves = {0};
    for (unsigned i = 0; i < 8; i++) {
        SPR_AUTO_PTR(variant) *self = variant_of(i & 1, i >> 1 & 1, i >> 2 ? 3 : USUAL, ROOMY);
        for (unsigned sample = 0; sample < test_samples(i & 1 ? 60 : 300); sample++) {
            spr_edges edges = {0};
            uint32_t order = 13 + sample % 7;
            add_spanning_tree(&edges, order);
            for (unsigned cuts = i & 1 ? 0 : sample % 5; cuts--; edges.count--)
                edges.items[test_random(edges.count)] = edges.items[edges.count - 1];
            if (sample % 4 == 0) add_any_edges(&edges, order, sample % 9);
            const spr_graph *graph = graph_with(order, &edges);
            check_score(self, graph, random_moves(self, graph, sample % 3, &moves));
        }
    }
}

/* Košmrlj's formulas, and those of Dorbec and Henning for the total game. Lengths above 15 cross into another
 * window of scores. */
TEST(paths_and_cycles_have_their_known_lengths) {
    SPR_AUTO_PTR(variant) *closed = variant_of(false, SPR_DOMINATOR, 50, ROOMY),
                          *stalled = variant_of(false, SPR_STALLER, 50, ROOMY),
                          *total = variant_of(true, SPR_DOMINATOR, 50, ROOMY);
    for (uint32_t n = 3; n <= 37; n++) {
        int64_t half = (n + 1) / 2 - (n % 4 == 3);
        CHECK_EQUAL(-score_of(closed, GRAPH_OF("path(%u)", n)), half);
        CHECK_EQUAL(-score_of(closed, GRAPH_OF("cycle(%u)", n)), half);
        CHECK_EQUAL(score_of(stalled, GRAPH_OF("path(%u)", n)), (n + 1) / 2);
        if (n <= 25) CHECK_EQUAL(-score_of(total, GRAPH_OF("cycle(%u)", n)), (2 * n + 1) / 3 - (n % 6 == 4));
    }
}

/* Of the leaves at one vertex, Staller can never use more than the game has moves. */
TEST(graphs_beyond_a_word_are_searched_too) {
    for (unsigned i = 0; i < 4; i++) {
        SPR_AUTO_PTR(variant) *self = variant_of(i & 1, i >> 1, USUAL, ROOMY);
        CHECK_EQUAL(score_of(self, GRAPH_OF("leaves(grid(3,4),1,%u)", 53 + 60 * i)),
                    score_of(self, GRAPH_OF("leaves(grid(3,4),1,12)")));
    }
}

TEST(a_bound_in_the_table_answers_other_thresholds) {
    SPR_AUTO_PTR(variant) *self = variant_of(false, SPR_STALLER, HARDLY_ANY, ROOMY);
    const spr_graph *graph = GRAPH_OF("grid(4,5)");
    int64_t score = score_of(self, graph);
    for (int64_t needed = score - 3; needed <= score + 3; needed++) {
        spr_solver *solver = test_solver_on(self->engine, graph);
        uint64_t nodes = solver->search.nodes;
        CHECK_EQUAL(solver->search.rules->scoring->reaches(solver, 0, needed), needed <= score);
        CHECK(solver->search.nodes - nodes <= HARDLY_ANY + 1);
    }
}

static void stop_soon(void *polls_left, spr_stop_check *stop_check) {
    if (!--*(uint64_t *)polls_left) spr_request_stop(stop_check, SPR_STOP_CANCELLED);
}

TEST(interruptions_and_a_small_table_change_no_score) {
    for (unsigned total = 0; total < 2; total++) {
        SPR_AUTO_PTR(variant) *steady = variant_of(total, SPR_DOMINATOR, USUAL, ROOMY),
                              *jolted = variant_of(total, SPR_DOMINATOR, 20, 1 << 16);
        const spr_graph *graph = GRAPH_OF("tail(grid(4,5),1,2)");
        spr_solver *solver = test_solver_on(jolted->engine, graph);
        int64_t score = 0;
        unsigned stops = 0;
        do {
            uint64_t polls_left = ++stops;
            solver->search.stop_check = (spr_stop_check){.poll = stop_soon, .context = &polls_left};
            score = spr_solver_score(solver, 0);
        } while (!spr_solver_is_running(solver));
        CHECK(stops > 5);
        CHECK_EQUAL(score, score_of(steady, graph));
    }
}
