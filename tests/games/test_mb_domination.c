/* Maker-Breaker domination: the engine and the covers against the plain solver, and against theorems. */
#include "solver/games/mb_domination/cover.h"
#include "tests/support/games.h"

enum { DOMINATOR, STALLER };

static const spr_game *const game = &spr_mb_domination_game;

static char outcome_of(spr_solver *solver) {
    const bool dominator = spr_solver_wins(solver, DOMINATOR);
    return "PDSN"[dominator + 2 * spr_solver_wins(solver, STALLER)];
}

/* The game has no start positions, so both solvers are told that the claims came from play. */
static void check_position(trial *self, const spr_graph *graph, const char *claims) {
    trial_set(self, graph, claims);
    self->engine->position = claims;
    self->plain->has_played = claims != NULL;
    if (claims) spr_bytes_put_text(&self->plain->played, claims);
    check_cell(self, "outcome", spr_cell_text((char[]){outcome_of(trial_solver(self)), '\0'}));
    check_winning_moves(self);
}

static const char *random_claims(uint32_t order, uint64_t rarity) {
    static position_text claims;
    claims = (position_text){0};
    for (uint32_t v = 0; v < order; v++) claims.text[v] = ".DS"[test_random(rarity) ? 0 : 1 + test_random(2)];
    return claims.text;
}

TEST(every_small_graph) {
    SPR_AUTO(trial) self = trial_begin(game);
    for (uint64_t nodes = 0; nodes <= 1000; nodes += 1000) {
        spr_maker_breaker_limit_endgame(&self.engine->solver, nodes);
        EACH_GRAPH(graph, graphs_of("graphs(0..7) trees(8..9)")) check_position(&self, graph, NULL);
    }
}

TEST(every_position_on_five_vertices) {
    SPR_AUTO(trial) self = trial_begin(game);
    EACH_GRAPH(graph, graphs_of("graphs(5)"))
        for (unsigned number = 0; number < 243; number++) {
            char claims[6] = "";
            for (unsigned v = 0, rest = number; v < 5; v++, rest /= 3) claims[v] = ".DS"[rest % 3];
            check_position(&self, graph, claims);
        }
}

TEST(larger_positions_drawn_at_random) {
    SPR_AUTO(trial) self = trial_begin(game);
    for (unsigned i = 0; i < test_samples(200); i++) {
        spr_maker_breaker_limit_endgame(&self.engine->solver, i % 2 * 1000);
        const spr_graph *graph = random_connected(8 + i % 3, i % 7);
        check_position(&self, graph, random_claims(graph->order, 5));
    }
}

/* A bipartite graph with more vertices on one side, so that no edges and cycles cover it. */
static spr_graph *lopsided(uint32_t few, uint32_t many) {
    spr_edges edges = {0};
    for (uint32_t v = few; v < few + many; v++)
        for (uint64_t degree = 2 + test_random(3); degree--;)
            *SPR_PUSH(&edges) = (spr_edge){(uint32_t)test_random(few), v};
    return graph_with(few + many, &edges);
}

/* Pieces are sought only on graphs that are too large for the plain solver, so the search judges them. */
TEST(a_cover_with_pieces_wins) {
    spr_stop_check stop_check = {0};
    spr_set_search *search = spr_set_search_create(&stop_check);
    SPR_AUTO_FREE spr_numbers numbers = {0};
    SPR_AUTO(spr_hypergraph) sets = {0};
    unsigned seconds = 0, openings = 0, neither = 0;
    for (unsigned i = 0; i < test_samples(2000); i++) {
        const spr_graph *graph = lopsided(12 + i % 3, 13 + i % 3 + i / 3 % 3);
        char *claims = (char *)random_claims(graph->order, 40);
        const spr_breaker_strategy found = spr_cover_strategy(&(spr_positional_case){
            graph, claims, i % 2 ? SPR_MAKER : SPR_BREAKER, &stop_check, &numbers, &sets, search});
        if (!found.wins_second && found.opening == SPR_NO_VERTEX) {
            neither++;
            continue;
        }
        ++*(found.wins_second ? &seconds : &openings);
        if (!found.wins_second && CHECK(claims[found.opening] == '.')) claims[found.opening] = 'D';
        spr_list_open_sets(game->rules, graph, claims, &sets);
        CHECK_THAT(spr_set_search_run(search, &sets, SPR_MAKER, UINT64_MAX).winner == SPR_BREAKER, "%s %s",
                   name_of(graph), claims);
    }
    CHECK_THAT(seconds > 100 && openings > 100 && neither > 100, "%u, %u, %u", seconds, openings, neither);
    spr_set_search_destroy(search);
}

/* A tree with paths of two new vertices hung on it again and again, which changes no outcome. */
static spr_graph *grown(const spr_graph *seed, uint32_t paths) {
    spr_edges edges = {0};
    spr_graph_list_edges(seed, 0, &edges);
    uint32_t order = seed->order;
    for (; paths--; order += 2) {
        *SPR_PUSH(&edges) = (spr_edge){(uint32_t)test_random(order), order};
        *SPR_PUSH(&edges) = (spr_edge){order, order + 1};
    }
    return graph_with(order, &edges);
}

TEST(large_forests_need_no_search) {
    SPR_AUTO_PTR(test_solver) *small = test_solver_create(game->rules, ROOMY),
                              *large = test_solver_create(game->rules, ROOMY);
    EACH_GRAPH(seed, graphs_of("trees(1..8) union(star(3),path(4)) union(star(3),path(5))")) {
        const spr_graph *forest = shuffled(grown(seed, 2000));
        large->solver.search.nodes = 0;
        CHECK_THAT(outcome_of(test_solver_on(large, forest)) == outcome_of(test_solver_on(small, seed)), "%s",
                   name_of(seed));
        CHECK_THAT(large->solver.search.nodes < 10, "%s", name_of(seed));
    }
}

/* A union is too large for the bit-set search, which can still solve either half. Staller wins by starting if
 * she does on one half, and as the second player if she also starts and wins on the other. */
TEST(a_union_follows_from_its_halves) {
    SPR_AUTO_PTR(test_solver) *solver = test_solver_create(game->rules, ROOMY);
    static const char *const halves[] = {"subdivide(grid(4,4),1)", "subdivide(cycle(20),1)",
                                         "cartesian(star(6),path(5))", "subdivide(theta(5,6,7),1)",
                                         "grid(5,7)"};
    char outcomes[SPR_COUNT(halves) + 1] = "";
    for (size_t i = 0; i < SPR_COUNT(halves); i++) {
        outcomes[i] = outcome_of(test_solver_on(solver, GRAPH_OF("%s", halves[i])));
        for (size_t j = 0; j <= i; j++) {
            const spr_graph *both = shuffled(GRAPH_OF("union(%s,%s)", halves[i], halves[j]));
            const int wanted = outcomes[i] == 'D' ? outcomes[j] : outcomes[j] == 'D' ? outcomes[i] : 'S';
            CHECK_THAT(outcome_of(test_solver_on(solver, both)) == wanted, "%s and %s", halves[i], halves[j]);
        }
    }
    CHECK(strchr(outcomes, 'D') && strchr(outcomes, 'N') && strchr(outcomes, 'S'));
}

TEST(dominator_wins_on_grids_and_cycles) {
    SPR_AUTO_PTR(test_solver) *solver = test_solver_create(game->rules, ROOMY);
    EACH_GRAPH(graph, graphs_of("grid(2..11,2..11) grid(41,41) cycle(3..70) cycle(9999)"))
        CHECK_THAT(outcome_of(test_solver_on(solver, graph)) == 'D', "%u vertices", graph->order);
}
