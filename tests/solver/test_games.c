/* Every game of the registry against its plain solver: who wins, with which move, and the game's own columns.
 * A new game is covered as soon as it is registered. */

#include "tests/support/games.h"

static void check_columns(trial *self) {
    if (self->game->kind == SPR_WITH_GRUNDY_VALUES) {
        spr_plain_search *search = &self->plain->search;
        CHECK_AGREES(self, spr_solver_value(trial_solver(self)) == spr_plain_grundy(search, search->start),
                     "Grundy value");
    }
    check_winning_moves(self);
    SPR_AUTO(spr_bytes) text = {0};
    for (const spr_game_column *own = self->game->columns; own && own->find; own++, text.size = 0) {
        spr_cell cell = own->find(trial_solver(self), &text);
        if (self->engine->solver.search.stop_check.stop != SPR_STOP_OVERFLOW) /* Alice wins with no span */
            check_cell(self, own->column.name, cell);
    }
}

static void *copy_of(const void *settings, size_t size) {
    return memcpy(test_defer(free, spr_alloc(1, size)), settings, size);
}

/* Each solver reads the options for itself, and passes over those of other games. */
static trial begin_with_options(const spr_game *game) {
    spr_named_text options[] = {{"labels", "1,2,3,4"}, {"max-span", "4"}, {"circles", "2"}, {"colours", "2"}};
    const spr_named_texts given = {options, .count = SPR_COUNT(options)};
    trial self = trial_begin(game);
    if (!has_settings(game)) return self;
    void *settings = copy_of(game->rules->settings, game->options->settings_size),
         *plain_settings = copy_of(game->plain->settings, game->plain->settings_size);
    SPR_AUTO(spr_bytes) normal_form = {0};
    REQUIRE(game->options->read(game, &given, ~0U, settings, &normal_form, &(spr_error){0}));
    REQUIRE(!game->plain->read_options(&given, plain_settings));
    self.engine->rules.settings = settings;
    self.plain_settings = plain_settings;
    return self;
}

TEST(every_position_on_small_graphs) {
    EACH_GAME(game) {
        if (game->kind == SPR_WITH_SCORES) continue; /* nobody wins; these have suites of their own */
        SPR_AUTO(trial) self = begin_with_options(game);
        check_every_position(&self, small_graphs_for(game), NULL, check_columns);
    }
}

TEST(larger_positions_drawn_at_random) {
    EACH_GAME(game) {
        if (has_settings(game)) continue; /* its options are drawn too, in a suite of its own */
        SPR_AUTO(trial) self = trial_begin(game);
        for (unsigned i = 0; i < test_samples(60); i++) {
            trial_draw(&self, 7 + i % 5, i % 6);
            check_columns(&self);
        }
    }
}

static void check_impartial(const spr_game *game, const char *family, const char *letters) {
    SPR_AUTO(trial) self = trial_begin(game);
    check_every_position(&self, family, letters, check_columns);
}

TEST(impartial_games_on_more_graphs) {
    check_impartial(&spr_graph_nim_game, "graphs(0..6) cycle(62..64)", NULL);
    check_impartial(&spr_node_kayles_game, "graphs(0..7) path(62..64)", NULL);
    check_impartial(&spr_arc_kayles_game, "graphs(0..7) cycle(62..64)", NULL);
    check_impartial(&spr_impartial_snort_game, "graphs(1..5)", ".LRx");
}
