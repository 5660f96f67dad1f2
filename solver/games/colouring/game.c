/* Bodlaender's colouring game: its columns and its options. */
#include "solver/games/game.h"

#include "base/quantity.h"
#include "solver/games/colouring/colouring.h"

static const char *const players[] = {"alice", "bob", NULL};

static spr_cell find_winner(spr_solver *solver, spr_bytes *text SPR_UNUSED) {
    bool bob_moves = spr_colouring_read(solver->search.rules->settings, solver->tints).bob_moves;
    return spr_cell_text(players[bob_moves == spr_solver_wins(solver, 0)]);
}

/* With this many colours or more, Alice cannot lose. */
static uint32_t enough_colours(const spr_solver *solver) { return spr_largest_degree(solver->graph) + 1; }

/* Nobody knows whether one more colour can hurt Alice, so the numbers are scanned and never bisected. */
static uint32_t least_colours(spr_solver *solver) {
    uint32_t colours = 0;
    while (!spr_alice_wins_with(solver, colours) && spr_solver_is_running(solver)) colours++;
    return colours;
}

static spr_cell find_game_chromatic_number(spr_solver *solver, spr_bytes *text SPR_UNUSED) {
    return spr_cell_integer(least_colours(solver));
}

static spr_cell find_winning_colours(spr_solver *solver, spr_bytes *text) {
    for (uint32_t colours = least_colours(solver), enough = enough_colours(solver);
         colours <= enough && spr_solver_is_running(solver); colours++)
        if (spr_alice_wins_with(solver, colours))
            spr_bytes_printf(text, "%s%u", text->size ? "," : "", colours);
    return spr_cell_bytes(text);
}

static spr_cell find_monotone(spr_solver *solver, spr_bytes *text SPR_UNUSED) {
    uint32_t colours = least_colours(solver), enough = enough_colours(solver);
    while (colours < enough && spr_solver_is_running(solver) && spr_alice_wins_with(solver, colours))
        colours++;
    return spr_cell_integer(colours == enough);
}

static const spr_game_column columns[] = {
    {{"winner", SPR_TEXT, "alice or bob, with so many --colours"},
     SPR_COST_OUTCOME,
     .find = find_winner,
     .is_default = true,
     .words = players},
    {{"game_chromatic_number", SPR_INTEGER, "the least number of colours with which Alice wins"},
     SPR_COST_VALUE,
     .find = find_game_chromatic_number,
     .is_fallback = true,
     .of_start_only = true},
    {{"winning_colours", SPR_TEXT, "all the numbers with which she wins, up to the largest degree plus 1"},
     SPR_COST_VALUE,
     .find = find_winning_colours,
     .of_start_only = true},
    {{"monotone", SPR_BOOLEAN, "whether one more colour never turns her win into a loss"},
     SPR_COST_VALUE,
     .find = find_monotone,
     .of_start_only = true},
    {.find = NULL}};

static bool read_colours(const spr_named_texts *given, uint32_t *colours, spr_error *error) {
    const char *british = spr_named_text_find(given, "colours"),
               *american = spr_named_text_find(given, "colors"), *text = british ? british : american;
    uint64_t count = 0;
    if (british && american) return spr_fail(error, SPR_BAD_INPUT, "give --colours or --colors, not both");
    if (text && !spr_parse_count(text, 1, SPR_MOST_COLOURS, &count, error))
        return spr_error_locate(error, "--%s '%.100s'", british ? "colours" : "colors", text);
    *colours = (uint32_t)count;
    return true;
}

static bool read_options(const spr_game *game, const spr_named_texts *given, unsigned costs, void *settings,
                         spr_bytes *normal_form, spr_error *error) {
    spr_colouring *varied = settings;
    const char *first = spr_named_text_find(given, "first");
    const char *const *starter =
        first ? spr_names_find((spr_names){"player", players, 2, sizeof *players}, first, error) : players;
    if (!starter) return spr_error_locate(error, "--first");
    varied->bob_starts = starter != players;
    if (!read_colours(given, &varied->colours, error)) return false;
    if (varied->colours) spr_bytes_printf(normal_form, " --colours %u", varied->colours);
    if (varied->bob_starts) spr_bytes_put_text(normal_form, " --first bob");
    return varied->colours || !(costs & (1U << SPR_COST_OUTCOME | 1U << SPR_COST_MOVE)) ||
           spr_fail(error, SPR_BAD_INPUT,
                    "%s needs --colours K for a winner or a move; without it, ask only for --columns "
                    "game_chromatic_number",
                    game->name);
}

static const spr_game_option table[] = {{"colours", "K", "colouring: how many colours there are"},
                                        {"colors", "K", "another name for --colours"},
                                        SPR_OPTION_FIRST,
                                        {0}};

static const spr_game_options options = {.owners = "the colouring game",
                                         .table = table,
                                         .settings_size = sizeof(spr_colouring),
                                         .read = read_options};

extern const struct spr_plain_game spr_plain_colouring;

#define COLOURING_GAME(id, summary)                                                                          \
    const spr_game spr_##id##_game = {#id,                                                                   \
                                      summary,                                                               \
                                      SPR_WITH_FIXED_STARTER,                                                \
                                      &spr_colouring_rules,                                                  \
                                      &spr_plain_colouring,                                                  \
                                      &spr_colouring_moves,                                                  \
                                      .options = &options,                                                   \
                                      .columns = columns}

COLOURING_GAME(colouring, "colour a vertex unlike its neighbours; Alice wins if all get a colour");
COLOURING_GAME(coloring, "another name for colouring");
