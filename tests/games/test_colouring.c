/* The colouring game against its plain solver. Each position is solved as a user's would be, and again with
 * so short a quick search that it goes to the general one, with its keys and its symmetries. */
#include <inttypes.h>

#include "solver/games/colouring/state.h"
#include "tests/support/games.h"

typedef struct series {
    trial trial;
    spr_colouring game;
    void *plain_settings;
    spr_bytes position;
} series;

static void series_begin(series *self) {
    *self = (series){.trial = trial_begin(&spr_colouring_game),
                     .plain_settings = spr_alloc(1, spr_colouring_game.plain->settings_size)};
    self->trial.engine->rules.settings = &self->game;
    self->trial.plain_settings = self->plain_settings;
}

static void series_free(series *self) {
    trial_free(&self->trial);
    free(self->plain_settings);
    spr_bytes_free(&self->position);
}

/* Gives both solvers the series' game and position. */
static void pose(series *self, const spr_graph *graph) {
    char colours[16];
    snprintf(colours, sizeof colours, "%u", self->game.colours);
    spr_named_text options[] = {{"colours", colours}, {"first", self->game.bob_starts ? "bob" : "alice"}};
    REQUIRE(!spr_colouring_game.plain->read_options(&(spr_named_texts){options, .count = 2},
                                                    self->plain_settings));
    trial_set(&self->trial, graph, spr_bytes_text(&self->position));
    self->trial.engine->position = spr_bytes_text(&self->position);
    self->trial.plain->has_played = true;
    spr_bytes_set(&self->trial.plain->played, "%s", spr_bytes_text(&self->position));
}

/* Valid until the next call. */
static spr_cell cell_of(spr_solver *solver, const char *name) {
    static spr_bytes text;
    const spr_game_column *column = spr_colouring_game.columns;
    while (strcmp(column->column.name, name) != 0) column++;
    text.size = 0;
    return column->find(solver, &text);
}

TEST(every_number_of_colours_on_small_graphs) {
    static const char *const scans[] = {"game_chromatic_number", "winning_colours", "monotone"};
    SPR_AUTO(series) self;
    series_begin(&self);
    EACH_GRAPH(graph, graphs_of("graphs(0..6) trees(7)")) {
        for (unsigned starter = 0; starter < 2; starter++) {
            self.game = (spr_colouring){1, starter, 0};
            pose(&self, shuffled(graph));
            for (; self.game.quick_limit < 2; self.game.quick_limit++)
                for (size_t i = 0; i < SPR_COUNT(scans); i++)
                    check_cell(&self.trial, scans[i], cell_of(trial_solver(&self.trial), scans[i]));
        }
    }
}

/* ---- Positions ---- */

/* How often each shortcut has had a part in a position that the plain solver checked. */
enum { THREAT, PARRY, CLIQUE, SAFETY, SCHEDULE, FOREST, TEMPO, TWINS, GENERAL_SEARCH, SHORTCUTS };

static spr_colour_winner verdict_on(const spr_colour_board *board, spr_colour_state state) {
    return spr_colour_judge(board, &state, &(spr_colour_analysis){0});
}

static void count_shortcuts(const series *self, unsigned *uses) {
    spr_colour_board board;
    spr_colour_state state;
    spr_colour_analysis found = {0};
    const spr_partial_colouring at = spr_colouring_read(&self->game, self->trial.engine->position);
    spr_colour_board_set(&board, self->trial.graph);
    spr_colour_state_set(&state, &board, self->game.colours, &at);
    spr_colour_board bare = board;
    bare.clique = bare.is_forest = false;
    spr_colour_winner without = verdict_on(&bare, state), winner = spr_colour_judge(&board, &state, &found);
    if (winner == SPR_WON_BY_BOB) {
        uses[CLIQUE] += without != winner;
        uses[THREAT] += without == winner && found.at_least[0] == state.open;
    } else if (winner == SPR_WON_BY_ALICE) {
        uses[without != winner ? FOREST : state.endangered ? SCHEDULE : SAFETY]++;
    } else {
        uses[PARRY] += found.is_forced;
        uses[TEMPO] += state.has_tempo;
        uses[TWINS] += (board.later_twins & state.open) != 0;
    }
}

/* Plays at random until so many vertices are open. Mostly it blocks no vertex, which would end the contest.
 */
static void play_at_random(series *self, const spr_graph *graph, uint32_t open) {
    spr_partial_colouring at = {0};
    spr_colour_board board;
    spr_colour_board_set(&board, graph);
    self->position.size = 0;
    for (uint32_t tries = 0, made = 0; made + open < graph->order && tries < 20 * graph->order; tries++) {
        uint32_t v = (uint32_t)test_random(graph->order),
                 colour = 1 + (uint32_t)test_random(self->game.colours);
        if (!spr_colouring_allows(&at, graph, v, colour)) continue;
        at.colour[v] = colour;
        spr_colour_state state;
        spr_colour_state_set(&state, &board, self->game.colours, &at);
        for (uint32_t c = 0; c < state.colours; c++) state.open &= ~state.allowed[c];
        if (state.open && test_random(50))
            at.colour[v] = 0;
        else
            spr_bytes_printf(&self->position, "%s%u=%u", made++ ? " " : "", v, colour);
    }
}

static void check_position(series *self, const spr_graph *graph, unsigned *uses) {
    pose(self, graph);
    count_shortcuts(self, uses);
    SPR_AUTO(spr_bytes) move = {0};
    spr_bytes_put_text(&move, check_winning_moves(&self->trial));
    const spr_cell winner = cell_of(trial_solver(&self->trial), "winner");
    check_cell(&self->trial, "winner", winner);

    self->game.quick_limit = 1 + (uint32_t)test_random(test_random(2) ? 3 : 50);
    spr_solver *solver = trial_solver(&self->trial);
    CHECK_AGREES(&self->trial, cell_of(solver, "winner").text == winner.text, "the general search");
    uses[GENERAL_SEARCH] += spr_solver_stuck_on(solver).count != 0;
    SPR_AUTO(spr_bytes) again = {0};
    if (!spr_solver_winning_move(solver, 0, &again)) spr_bytes_put_text(&again, "none");
    CHECK_AGREES(&self->trial, !strcmp(spr_bytes_text(&move), spr_bytes_text(&again)), "the same move");
}

/* Sparse graphs bring twins and tempo, dense ones cliques, and large ones keys of several words. */
static const spr_graph *draw_graph(unsigned kind) {
    uint32_t order = 7 + (uint32_t)test_random(8);
    spr_graph *graph = kind == 0   ? random_connected(order, 0)
                       : kind == 1 ? random_graph(order, order + (uint32_t)test_random(order))
                       : kind == 2 ? random_graph(order, 3 * order)
                                   : random_graph(60 + (uint32_t)test_random(5), 100);
    spr_graph_drop_surplus(graph);
    return graph;
}

static uint32_t open_vertices(series *self, const spr_graph *graph) {
    const spr_partial_colouring at = spr_colouring_read(&self->game, spr_bytes_text(&self->position));
    uint32_t open = 0;
    for (uint32_t v = 0; v < graph->order; v++) open += !at.colour[v];
    return open;
}

TEST(positions_drawn_at_random) {
    SPR_AUTO(series) self;
    series_begin(&self);
    unsigned uses[SHORTCUTS] = {0};
    for (unsigned i = 0; i < test_samples(10000); i++) {
        unsigned kind = i % 20 ? i % 3 : 3;
        const spr_graph *graph = draw_graph(kind);
        self.game =
            (spr_colouring){2 + (kind > 1) + (uint32_t)test_random(2 + (kind > 1)), test_random(2), 0};
        play_at_random(&self, graph, (uint32_t)test_random(self.game.colours > 3 ? 8 : 10));
        if (open_vertices(&self, graph) < 10) check_position(&self, graph, uses);
    }
    for (unsigned shortcut = 0; shortcut < SHORTCUTS; shortcut++)
        CHECK_THAT(shortcut == FOREST || uses[shortcut] >= 20, "shortcut %u had %u uses", shortcut,
                   uses[shortcut]);
}

/* Each vertex of a small forest gets some leaves, which are coloured already. That shortens its list. */
TEST(forests_with_four_colours) {
    SPR_AUTO(series) self;
    series_begin(&self);
    unsigned uses[SHORTCUTS] = {0};
    for (unsigned i = 0; i < test_samples(400); i++) {
        uint32_t open = 6 + (uint32_t)test_random(2), order = open + 4 + (uint32_t)test_random(4);
        spr_edges edges = {0};
        for (uint32_t v = 1; v < open; v++) /* two trees */
            if (v != 3) *SPR_PUSH(&edges) = (spr_edge){v < 3 ? 0 : 3 + (uint32_t)test_random(v - 3), v};
        self.position.size = 0;
        for (uint32_t leaf = open; leaf < order; leaf++) {
            *SPR_PUSH(&edges) = (spr_edge){test_random(2) ? leaf % 2 * 3 : (uint32_t)test_random(open), leaf};
            spr_bytes_printf(&self.position, "%s%u=%u", leaf > open ? " " : "", leaf, 1 + leaf % 4);
        }
        self.game = (spr_colouring){4, test_random(2), 0};
        check_position(&self, graph_with(order, &edges), uses);
    }
    CHECK_THAT(uses[FOREST] >= 5, "%u uses", uses[FOREST]);
}

/* Where the theorems promise Alice a win, they must again after some move of hers, or after every move of
 * Bob's. Follows one such move at random, and is false once all is coloured. */
static bool keeps_promise(const spr_colour_board *board, spr_colour_state *state) {
    spr_colour_state next, chosen;
    unsigned moves = 0, kept = 0;
    for (uint32_t c = 0; c < state->colours; c++)
        SPR_EACH_BIT(v, state->allowed[c]) {
            moves++;
            spr_colour_play(board, state, c * SPR_WORD_VERTICES + v, &next);
            if (verdict_on(board, next) == SPR_WON_BY_ALICE && !test_random(++kept)) chosen = next;
        }
    CHECK(state->bob_moves || !state->open ? kept == moves : kept > 0);
    if (kept) *state = chosen;
    return kept;
}

TEST(alice_colours_large_trees_by_the_theorems_alone) {
    SPR_AUTO(series) self;
    series_begin(&self);
    for (unsigned i = 0; i < test_samples(300); i++) {
        const spr_graph *tree = random_connected(64 - i % 47, 0);
        uint32_t made = i % 16;
        self.game = (spr_colouring){4, test_random(2), 0};
        play_at_random(&self, tree, tree->order - made);
        const spr_partial_colouring at = spr_colouring_read(&self.game, spr_bytes_text(&self.position));
        spr_colour_board board;
        spr_colour_state state;
        spr_colour_board_set(&board, tree);
        spr_colour_state_set(&state, &board, 4, &at);
        if (made && verdict_on(&board, state) != SPR_WON_BY_ALICE) continue;
        while (keeps_promise(&board, &state)) continue;
        CHECK_EQUAL(state.open, 0);
    }
}

/* Beyond the plain solver, the general search is held to the quick one, which has no orbits and no horizon.
 */
TEST(larger_symmetric_graphs) {
    SPR_AUTO(series) self;
    series_begin(&self);
    EACH_GRAPH(graph, graphs_of("petersen(5..6,2) grid(3,3..5) queen(3,4) random(12,30,1..6) wheel(7..9) "
                                "torus(3,3) multipartite(2,3,4) "
                                "king(3,3) union(wheel(4),wheel(4),path(3)) caterpillar(3,2,2,3)")) {
        for (unsigned starter = 0; starter < 2; starter++) {
            char quick[100];
            self.game = (spr_colouring){1, starter, UINT32_MAX};
            pose(&self, graph);
            snprintf(quick, sizeof quick, "%s", cell_of(trial_solver(&self.trial), "winning_colours").text);
            for (self.game.quick_limit = 1; self.game.quick_limit < 2000; self.game.quick_limit *= 4)
                CHECK_AGREES(&self.trial,
                             !strcmp(quick, cell_of(trial_solver(&self.trial), "winning_colours").text),
                             "the general search");
        }
    }
}

/* ---- Keys ---- */

static spr_key start_key(const spr_graph *graph, uint32_t colours, uint64_t *words) {
    spr_colour_board board;
    spr_colour_state state;
    spr_colour_board_set(&board, graph);
    spr_colour_state_set(&state, &board, colours, &(spr_partial_colouring){0});
    return spr_colour_key_of(&board, &state, words);
}

/* No graph is known on which one more colour hurts, so a false entry in the table has to stand in for one. */
TEST(a_gap_in_the_winning_colours_is_reported) {
    SPR_AUTO(series) self;
    series_begin(&self);
    const spr_graph *graph = GRAPH_OF("multipartite(5,5)");
    self.game.colours = 1;
    pose(&self, graph);
    CHECK(!strcmp(cell_of(trial_solver(&self.trial), "winning_colours").text, "3,4,5,6"));
    spr_solver *solver = trial_solver(&self.trial);
    uint64_t words[SPR_COLOUR_KEY_WORDS];
    const spr_key key = start_key(graph, 4, words);
    spr_search_remember(spr_solver_search(solver), key, spr_key_hash(key), spr_fact_value(0), 1);
    CHECK_EQUAL(cell_of(solver, "game_chromatic_number").number, 3);
    CHECK(!strcmp(cell_of(solver, "winning_colours").text, "3,5,6"));
    CHECK_EQUAL(cell_of(solver, "monotone").number, false);
}

static int falling(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a < b) - (a > b);
}

/* If the digest changes, keys have changed: raise the game's key_version, and record both here. */
TEST(a_key_spells_its_state_at_every_size) {
    uint64_t digest = 0, seed = 0, words[SPR_COLOUR_KEY_WORDS];
    for (uint32_t order = 1; order <= SPR_WORD_VERTICES; order++)
        for (uint32_t colours = 1; colours <= order; colours++) {
            const spr_colour_board board = {.order = order};
            spr_colour_state state = {colours, .bob_moves = seed % 2, .has_tempo = seed % 3 == 0}, back;
            for (uint32_t c = 0; c < colours; c++)
                state.open |= state.allowed[c] = spr_mix(++seed) % 5 ? spr_mix(seed) >> (64 - order) : 0;
            const spr_key key = spr_colour_key_of(&board, &state, words);
            digest = spr_mix(digest + spr_key_hash(key));
            spr_colour_key_decode(&board, key, &back);
            qsort(state.allowed, colours, sizeof *state.allowed, falling);
            CHECK(key.words[key.count - 1] && back.bob_moves == state.bob_moves &&
                  back.has_tempo == state.has_tempo && back.open == state.open &&
                  !memcmp(back.allowed, state.allowed, sizeof state.allowed));
        }
    CHECK_THAT(spr_colouring_game.key_version == 0 && digest == 0x98f3333de7ecee1e,
               "the digest is 0x%016" PRIx64, digest);
}
