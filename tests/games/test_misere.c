/* Misère play against the plain rules, on the graphs where normal play takes each of its shortcuts. */
#include "solver/games/misere.h"
#include "tests/support/games.h"

static void check_answers(trial *self) {
    spr_plain_search *search = &self->plain->search;
    if (self->game->kind == SPR_WITH_GRUNDY_VALUES)
        CHECK_AGREES(self, spr_solver_value(trial_solver(self)) == spr_plain_grundy(search, search->start),
                     "misère Grundy value");
    check_winning_moves(self);
}

/* The outcome comes first, since a known value would give it away. */
static void check_outcome_and_answers(trial *self) {
    check_winning_moves(self);
    check_answers(self);
}

static const spr_game *misere_of(const char *name) {
    return spr_game_misere(spr_names_find(spr_games(), name, &(spr_error){0}));
}

TEST(every_game_that_the_last_move_wins_has_a_misere_form_without_shortcuts) {
    EACH_GAME(game) {
        const spr_game *misere = spr_game_misere(game);
        if (game->kind <= SPR_WITH_CANONICAL_FORMS) REQUIRE(CHECK_THAT(misere, "%s", game->name));
        if (!misere) continue;
        const spr_rules *rules = misere->rules;
        CHECK(rules->misere && !rules->mirrors && !rules->layered && !misere->cores && !misere->proofs);
        CHECK(misere->kind != SPR_WITH_CANONICAL_FORMS && spr_game_misere(misere) == misere);
    }
}

TEST(every_position_on_small_graphs) {
    EACH_GAME(game) {
        if (game->kind > SPR_WITH_CANONICAL_FORMS) continue;
        SPR_AUTO(trial) self = trial_begin(spr_game_misere(game));
        check_every_position(&self, small_graphs_for(game), NULL, check_outcome_and_answers);
    }
}

TEST(larger_positions_drawn_at_random) {
    EACH_GAME(game) {
        if (game->kind > SPR_WITH_CANONICAL_FORMS) continue;
        SPR_AUTO(trial) self = trial_begin(spr_game_misere(game));
        for (unsigned i = 0; i < test_samples(60); i++) {
            trial_draw(&self, 7 + i % 5, i % 6);
            check_outcome_and_answers(&self);
        }
    }
}

TEST(games_that_take_edges) {
    SPR_AUTO(trial) edges = trial_begin(misere_of("partizan-arc-kayles"));
    SPR_AUTO(trial) squares = trial_begin(misere_of("domineering"));
    EACH_GRAPH(graph, graphs_of("graphs(1..5)"))
        for (position_text position = {0};
             graph->size <= 5 && next_position(edges.game, graph->size, NULL, &position);)
            trial_set(&edges, graph, position.text), check_answers(&edges);
    EACH_GRAPH(graph, graphs_of("grid(1..3,1..4)"))
        for (position_text position = {0}; next_position(squares.game, graph->order, NULL, &position);)
            trial_set(&squares, graph, position.text), check_answers(&squares);
}

static void check_family(const char *name, const char *family) {
    SPR_AUTO(trial) self = trial_begin(misere_of(name));
    check_every_position(&self, family, ".", check_outcome_and_answers);
}

/* Mirrors, lattices, boards with symmetries, dense endgames, windmills, and pieces long enough for periods.
 */
TEST(no_shortcut_of_normal_play_leaks) {
    check_family("graph-nim", "graphs(0..6) trees(7..10) cycle(3..14) tadpole(1..8,3..5) star(9) "
                              "union(cycle(5),cycle(5)) union(star(4),path(7))");
    check_family("node-kayles",
                 "graphs(0..7) tail(complete(14),0,20) grid(4,6) grid(5,5) king(4,6) king(5,6) queen(6,6) "
                 "queen(5,7) knight(4,6) petersen(10,2) hypercube(4) leaves(complete(30),0,4)");
    check_family("arc-kayles", "graphs(0..7) tail(star(15),0,18) grid(2,12) petersen(9,2) "
                               "leaves(cycle(9),0,30) union(grid(3,3),grid(3,3))");
    check_family("isnort", "graphs(6) cycle(12) grid(3,4) union(path(5),path(5))");
    check_family("snort", "graphs(6) cycle(12) grid(3,4) grid(4,4) queen(5,5)");
    check_family("col", "graphs(6) cycle(12) grid(3,4)");
}

/* Sibert and Conway's misère Kayles, whose pins are the edges of a path; and misère Nim. */
TEST(known_results_beyond_the_plain_solver) {
    SPR_AUTO_PTR(test_solver) *solver = test_solver_create(misere_of("graph-nim")->rules, ROOMY);
    for (uint32_t pins = 1; pins <= 36; pins++)
        CHECK_THAT(first_wins(solver, GRAPH_OF("path(%u)", pins + 1)) ==
                       (pins != 1 && pins != 4 && pins != 9 && pins != 12 && pins != 20),
                   "%u pins", pins);
    CHECK_EQUAL(value_of(solver, GRAPH_OF("union(star(300),star(77))")), 300 ^ 77);
}
