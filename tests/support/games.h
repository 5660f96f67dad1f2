/* A game's engine, alone or in a trial beside the game's plain solver. */
#pragma once

#include "solver/games/registry.h"
#include "solver/plain/checks.h"
#include "tests/support/graphs.h"

/* These suites pose a letter for each vertex of any graph. The games that take edges cannot be asked so, and
 * have suites of their own in tests/games/. */
static inline bool takes_edges(const spr_game *game) {
    return game->rules->partizan && game->rules->partizan->moves_take_edges;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH_GAME(game)                                                                                      \
    for (const spr_game *game = spr_games().items, *game##_end = game + spr_games().count;                   \
         game < game##_end; game++)                                                                          \
        if (!takes_edges(game))
#define EACH_GAME_WITH_VALUES(game)                                                                          \
    EACH_GAME(game)                                                                                          \
        if (game->kind == SPR_WITH_CANONICAL_FORMS)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The registry holds copies of the descriptors, so their addresses do not tell them apart. */
static inline bool is_game(const spr_game *game, const spr_game *other) {
    return game->rules == other->rules;
}

/* Whether options change its rules, and not only the way in which its graphs are read. */
static inline bool has_settings(const spr_game *game) {
    return game->options && game->options->settings_size;
}

static inline bool has_tokens(const spr_game *game) { return game->positions && !game->plain->letters; }

enum { ROOMY = 1 << 28 }; /* bytes, in which no test's table fills up */

/* One thread's solver with its own tables. */
typedef struct test_solver {
    spr_solver solver;
    spr_budget budget;
    spr_table *tables[2];
    spr_store *store;     /* for a game with values */
    const char *position; /* on the next graph, or NULL */
    spr_rules rules;      /* a copy, whose settings may be changed between graphs */
} test_solver;

test_solver *test_solver_create(const spr_rules *rules, size_t memory);

/* Checks that all memory has been given back. */
void test_solver_destroy(test_solver *self);
SPR_DESTRUCTOR(test_solver, test_solver_destroy)

/* Forgets every answer that the shared table does not hold. */
spr_solver *test_solver_on(test_solver *self, const spr_graph *graph);

/* These check that the search ran to its end. */
uint32_t value_of(test_solver *self, const spr_graph *graph);
bool first_wins(test_solver *self, const spr_graph *graph);

/* Checks the Grundy value of the graph, with its vertices shuffled. */
void check_grundy(test_solver *self, const spr_graph *graph, uint64_t wanted);

/* The one plain solver of the tests, as `verify` would set it up for a row. Each call ends the life of every
 * plain form. NULL stands for the game's usual settings, and for a position of dots. */
spr_case *plain_on(const spr_game *game, const void *settings, const spr_graph *graph, const char *position);

/* The store of that solver's forms. */
extern spr_plain_forms *const test_forms;

/* Empties that solver, and checks that it had met no limit, past which its answers would mean nothing. */
void plain_forget(void);

/* For a game on an spr_plain_board. A partizan game gives 1 if Left wins by starting, and otherwise 0. */
uint32_t plain_answer(const spr_game *game, const spr_graph *graph, const char *position);

typedef struct position_text {
    char text[SPR_PARTIZAN_VERTICES + 1];
    uint64_t number;
} position_text;

/* Steps from a zeroed text through every position, and is false after the last. NULL letters are the game's
 * own, and only a game with letters takes notice of others. A game without positions has one empty text. */
bool next_position(const spr_game *game, uint32_t order, const char *letters, position_text *position);

/* Letters that the game lacks are passed over, and a repeated one is more likely. */
position_text random_position(const spr_game *game, uint32_t order, const char *letters);

typedef struct trial {
    const spr_game *game;
    test_solver *engine;
    const void *plain_settings; /* or NULL */

    /* What trial_set was last given. */
    const spr_graph *graph;
    position_text position;
    spr_case *plain;
} trial;

trial trial_begin(const spr_game *game);
void trial_free(trial *self);

/* Poses a position, or NULL for the usual start, to both solvers. */
void trial_set(trial *self, const spr_graph *graph, const char *position);

static inline spr_solver *trial_solver(const trial *self) {
    return test_solver_on(self->engine, self->graph);
}

/* Records a failure that names the game and the position, unless the solvers agree. */
#define CHECK_AGREES(self, agrees, what) trial_check(self, agrees, what, __FILE__, __LINE__)
void trial_check(const trial *self, bool agrees, const char *what, const char *file, int line);

/* Has the plain solver judge the engine's cell in one of the game's own columns, or in `winning_move`. */
void check_cell(const trial *self, const char *column, spr_cell cell);

/* Checks who wins by starting, and with which move. Returns the moves' cell, valid until the next call. */
const char *check_winning_moves(const trial *self);

/* Runs the check on every position of each graph. Returns how many graphs there were. */
size_t check_every_position(trial *self, const char *family, const char *letters, void (*check)(trial *self));

/* All the graphs on which every position of the game is tried. */
const char *small_graphs_for(const spr_game *game);

/* Poses a random position on a random connected graph that suits the game, with so many edges beyond a tree.
 */
void trial_draw(trial *self, uint32_t order, uint32_t extra_edges);
