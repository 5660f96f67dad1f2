/* Clobber on paths: the atomic weights and the search for sums, against the plain rules and exact values. */
#include "base/clock.h"
#include "solver/games/clobber/catalogue.h"
#include "tests/support/games.h"

/* With the first of these only the very simplest strips get values, so that short strips take the ways of
 * long ones. */
static const uint32_t LARGEST_ADDED[] = {0, 5, 12};
enum { CATALOGUES = SPR_COUNT(LARGEST_ADDED) };

typedef struct shelf {
    spr_budget budget;
    spr_catalogue *catalogues[CATALOGUES];
} shelf;

static void close_shelf(void *context) {
    SPR_AUTO_FREE shelf *self = context;
    for (unsigned i = 0; i < CATALOGUES; i++) spr_catalogue_destroy(self->catalogues[i]);
}

static shelf *open_shelf(void) {
    shelf *self = SPR_NEW(shelf, .budget.limit = ROOMY);
    for (unsigned i = 0; i < CATALOGUES; i++) {
        self->catalogues[i] = spr_catalogue_create(&self->budget);
        self->catalogues[i]->largest_added = LARGEST_ADDED[i];
        self->catalogues[i]->search.last_node = UINT64_MAX;
    }
    return test_defer(close_shelf, self);
}

enum { HEAVIEST = 12 };

/* Of a board, with Left to move. */
typedef struct findings {
    spr_catalogue *catalogue;
    const char *board;
    bool wins;
    uint32_t at_least, at_most; /* bit n: how the weight compares with n - HEAVIEST */
} findings;

static void examine(void *context, spr_algebra *algebra) {
    findings *found = context;
    spr_strip_sum sum = {0};
    for (const char *at = found->board; *at; at += *at == '.') {
        uint8_t owners[SPR_MASK_BITS];
        uint32_t length = 0;
        for (; *at && *at != '.'; at++) owners[length++] = *at == 'R';
        if (length) spr_strip_sum_add(algebra, &sum, spr_catalogue_find(found->catalogue, owners, length));
    }
    found->wins = spr_strip_sum_is_won(&found->catalogue->search, &sum);
    for (int n = 0; n <= 2 * HEAVIEST; n++) {
        spr_value integer = spr_value_number(algebra, (n - HEAVIEST) * SPR_ONE);
        found->at_least |= (uint32_t)spr_value_at_most(algebra, integer, sum.weight) << n;
        found->at_most |= (uint32_t)spr_value_at_most(algebra, sum.weight, integer) << n;
    }
}

static findings find(spr_catalogue *catalogue, const char *board) {
    findings found = {catalogue, .board = board};
    REQUIRE(spr_algebra_visit(catalogue->components.algebra, &(spr_stop_check){0}, examine, &found));
    return found;
}

static void check_against_plain(shelf *self, const spr_graph *path, const char *board) {
    bool wins = plain_answer(&spr_clobber_game, path, board);
    for (unsigned i = 0; i < CATALOGUES; i++)
        CHECK_THAT(find(self->catalogues[i], board).wins == wins, "%s in catalogue %u", board, i);
}

static void check_every_board(uint32_t order, const char *letters) {
    shelf *self = open_shelf();
    const spr_graph *path = GRAPH_OF("path(%u)", order);
    for (position_text board = {0}; next_position(&spr_clobber_game, order, letters, &board);)
        check_against_plain(self, path, board.text);
    CHECK(self->catalogues[0]->search.nodes > 0);
}

TEST(every_union_of_short_paths) { check_every_board(THOROUGH ? 9 : 7, "LR."); }

TEST(every_short_path) {
    for (uint32_t order = 10; order <= (THOROUGH ? 13 : 10); order++) check_every_board(order, "LR");
}

/* A random word is repeated, since such boards are the ones whose weights stay near 0. */
static position_text random_board(uint32_t order) {
    uint32_t period = test_random(2) ? order : (uint32_t)spr_min(order, 2 + test_random(7));
    position_text board = random_position(&spr_clobber_game, period, "LR");
    for (uint32_t v = period; v < order; v++) board.text[v] = board.text[v - period];
    for (uint64_t gaps = test_random(3); gaps--;) board.text[test_random(order)] = '.';
    return board;
}

TEST(longer_boards_agree_with_the_plain_rules) {
    shelf *self = open_shelf();
    for (unsigned i = 0; i < test_samples(300); i++) {
        uint32_t order = 14 + (uint32_t)test_random(8);
        check_against_plain(self, GRAPH_OF("path(%u)", order), random_board(order).text);
    }
}

typedef struct valuation {
    spr_solver *solver;
    findings found;
} valuation;

/* A game weighs at least n exactly if it exceeds n - 1 ups and a remote star. */
static void examine_value(void *context, spr_algebra *algebra) {
    valuation *self = context;
    spr_value value = spr_solver_game_value(self->solver, SPR_EXACT);
    uint32_t remote = self->solver->graph->order + 2;
    self->found.wins = spr_value_wins(algebra, value, 0);
    for (int n = 0; n <= 2 * HEAVIEST; n++) {
        spr_value below = spr_value_short(algebra, (spr_short){0, n - HEAVIEST - 1, remote}),
                  above = spr_value_short(algebra, (spr_short){0, n - HEAVIEST + 1, remote});
        self->found.at_least |= (uint32_t)spr_value_at_most(algebra, below, value) << n;
        self->found.at_most |= (uint32_t)spr_value_at_most(algebra, value, above) << n;
    }
}

TEST(weights_agree_with_exact_values) {
    shelf *self = open_shelf();
    SPR_AUTO_PTR(test_solver) *engine = test_solver_create(spr_clobber_game.rules, ROOMY);
    for (unsigned i = 0; i < test_samples(300); i++) {
        uint32_t order = 4 + (uint32_t)test_random(21);
        const position_text board = random_board(order);
        engine->position = board.text;
        valuation exact = {.solver = test_solver_on(engine, GRAPH_OF("path(%u)", order))};
        spr_solver_run(exact.solver, examine_value, &exact);
        for (unsigned k = 0; k < CATALOGUES; k++) {
            findings found = find(self->catalogues[k], board.text);
            CHECK_THAT(found.wins == exact.found.wins && found.at_least == exact.found.at_least &&
                           found.at_most == exact.found.at_most,
                       "%s in catalogue %u", board.text, k);
        }
    }
}

/* Such boards are beyond the other solvers, but each catalogue comes to them by its own components. */
TEST(catalogues_agree_on_long_boards) {
    shelf *self = open_shelf();
    for (unsigned i = 0; i < test_samples(40); i++) {
        const position_text board = random_board(25 + (uint32_t)test_random(20));
        findings first = find(*self->catalogues, board.text);
        for (unsigned k = 1; k < CATALOGUES; k++) {
            findings found = find(self->catalogues[k], board.text);
            CHECK_THAT(found.wins == first.wins && found.at_least == first.at_least &&
                           found.at_most == first.at_most,
                       "%s in catalogue %u", board.text, k);
        }
    }
}

/* LLR repeated n times weighs half of n, rounded up, as the exact values show for small n. */
TEST(strips_that_span_several_words) {
    shelf *self = open_shelf();
    position_text board = {0};
    for (uint32_t v = 0; v < 255; v++) board.text[v] = (v < 126 ? "LLR" : v < 129 ? "..." : "RRL")[v % 3];
    findings cancelled = find(self->catalogues[CATALOGUES - 1], board.text);
    CHECK(!cancelled.wins && cancelled.at_least & cancelled.at_most & spr_bit(HEAVIEST));
    memset(board.text + 129, '.', 63); /* 42 repeats against 21 */
    findings ahead = find(self->catalogues[CATALOGUES - 1], board.text);
    CHECK(ahead.wins && ahead.at_least & ahead.at_most & spr_bit(HEAVIEST + 21 - 11));
}

/* Here the general search hands over, with the vertices in any order. */
TEST(graphs_that_fall_into_paths) {
    trial self = trial_begin(&spr_clobber_game);
    EACH_GRAPH(graph,
               graphs_of("path(14..19) cycle(14..18) spider(5,6,7) tadpole(8,9) union(cycle(6),path(11))"))
        for (unsigned i = 0; i < test_samples(4); i++) {
            const spr_graph *board = i % 2 ? shuffled(graph) : graph;
            trial_set(&self, board, random_position(&spr_clobber_game, graph->order, "LR").text);
            check_winning_moves(&self);
        }
    trial_free(&self);
}

static unsigned outcome_of(spr_solver *solver) {
    unsigned left = spr_solver_wins(solver, 0);
    return 2 * left + (spr_solver_is_running(solver) && spr_solver_wins(solver, 1));
}

TEST(stopped_work_leaves_only_true_facts) {
    SPR_AUTO_PTR(test_solver) *whole = test_solver_create(spr_clobber_game.rules, ROOMY),
                              *broken = test_solver_create(spr_clobber_game.rules, ROOMY);
    const spr_graph *path = GRAPH_OF("path(56)");
    unsigned stops = 0;
    for (unsigned i = 0; i < test_samples(12); i++) {
        const position_text board = random_board(path->order);
        whole->position = broken->position = board.text;
        unsigned outcome = 0;
        for (int64_t polls = 0;; polls++, stops++) {
            spr_solver *solver = test_solver_on(broken, path);
            solver->search.stop_check =
                (spr_stop_check){.poll_budget = polls * SPR_STEPS_PER_POLL, .deadline = spr_now()};
            outcome = outcome_of(solver);
            if (spr_solver_is_running(solver)) break;
        }
        CHECK_THAT(outcome == outcome_of(test_solver_on(whole, path)), "%s", board.text);
    }
    CHECK(stops > 20);
}

TEST(little_memory_changes_no_answer) {
    SPR_AUTO_PTR(test_solver) *roomy = test_solver_create(spr_clobber_game.rules, ROOMY);
    const spr_graph *path = GRAPH_OF("path(24)");
    for (size_t memory = 1 << 14; memory <= 1 << 20; memory *= 4) {
        SPR_AUTO_PTR(test_solver) *cramped = test_solver_create(spr_clobber_game.rules, memory);
        for (unsigned i = 0; i < test_samples(10); i++) {
            const position_text board = random_position(&spr_clobber_game, path->order, "LR");
            roomy->position = cramped->position = board.text;
            CHECK_THAT(first_wins(cramped, path) == first_wins(roomy, path), "%s in %zu bytes", board.text,
                       memory);
        }
    }
}

/* While helpers wait, the search for sums soon gives up, and the general search takes the first moves. */
TEST(a_hard_board_returns_to_the_general_search) {
    SPR_AUTO_PTR(test_solver) *patient = test_solver_create(spr_clobber_game.rules, ROOMY),
                              *hasty = test_solver_create(spr_clobber_game.rules, ROOMY);
    const spr_graph *path = GRAPH_OF("path(%u)", THOROUGH ? 86 : 30);
    position_text board = {0};
    for (uint32_t v = 0; v < path->order; v++) board.text[v] = "LR"[v % 2];
    patient->position = hasty->position = board.text;
    hasty->solver.search.helpers_wait = true;
    CHECK_EQUAL(first_wins(hasty, path), first_wins(patient, path));
    CHECK(!THOROUGH || hasty->solver.search.frames.count > patient->solver.search.frames.count);
}
