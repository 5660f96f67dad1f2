/* What a column of `solve`, `graphs`, `products` or `value` is, and the row that it is computed for. */
#pragma once

#include "io/feed/chunk.h"
#include "io/graphs/formula.h"
#include "jobs/moves/replay.h"
#include "solver/diamond/diamond.h"
#include "solver/games/game.h"
#include "solver/invariants/invariants.h"
#include "solver/value/notation.h"

/* The row's own graph, and in a product its factors. */
typedef enum spr_role { SPR_WHOLE, SPR_FIRST_FACTOR, SPR_SECOND_FACTOR, SPR_ROLES } spr_role;

/* The row that an evaluator is working on. Its source fills in what the row is about. */
typedef struct spr_query_row {
    spr_input inputs[SPR_ROLES]; /* after the last row of a chunk, the first of these has no graph */
    spr_opposability *opposability[SPR_ROLES];
    const spr_named_product *product;
    const char *expression; /* for `value`, in place of a graph */
    bool is_multigraph;     /* the graph's loops and repeated edges count */

    /* Only if the query makes moves or names vertices. For `moves`, the row is about one move of the list,
     * and `now` is where that leads. */
    const spr_replay *replay;
    const spr_position *now;
    spr_move_list *moves;
    size_t move;
    spr_naming move_naming; /* for that list */

    spr_solver *solver;
    spr_invariants *scratch;
    spr_notation notation;
    bool only_drawn;  /* as `only_draws` in spr_query */
    bool contradicts; /* a column has found that a theorem fails on this row */

    /* Results that several columns share. Each holds only in the epoch of the algebra that is noted beside
     * it, since a new epoch frees all forms. An epoch of 0 means that there is no result yet. */
    spr_evaluation evaluation;
    uint64_t evaluation_epoch;
    spr_followers followers;
    uint64_t followers_epoch;
} spr_query_row;

/* A question's command and its kind of game, as bits. A shared column lists where it applies. */
enum {
    SPR_IN_GRAPHS = 1 << 0,
    SPR_IN_PRODUCTS = 1 << 1,
    SPR_IN_GAME = 1 << 2,
    SPR_IN_IMPARTIAL = 1 << 3,
    SPR_IN_PARTIZAN = 1 << 4,
    SPR_IN_OUTCOME_ONLY = 1 << 5,
    SPR_IN_POSITIONED = 1 << 6,
    SPR_IN_EXPRESSION = 1 << 7,
    SPR_IN_TERMS = 1 << 8, /* of a growing family that is searched */
    SPR_IN_MOVES = 1 << 9,
    SPR_IN_TURNS = 1 << 10, /* a game whose rules say who starts, and whose position is the moves so far */
    SPR_WITH_WINNER = 1 << 11,
    SPR_IN_SCORED = 1 << 12,
    SPR_IN_WINNING_MOVES = 1 << 13, /* `moves`, for each of those two */
    SPR_IN_SCORED_MOVES = 1 << 14,
    SPR_WITH_OUTCOME = SPR_IN_OUTCOME_ONLY | SPR_IN_IMPARTIAL | SPR_IN_PARTIZAN | SPR_IN_EXPRESSION,
    SPR_IN_VALUED = SPR_IN_PARTIZAN | SPR_IN_EXPRESSION,
    SPR_IN_SINGLE = SPR_IN_GRAPHS | SPR_IN_GAME,
    SPR_IN_ANY = SPR_IN_SINGLE | SPR_IN_PRODUCTS,
};

typedef struct spr_column_def spr_column_def;

/* Computes a cell. Any text goes in `text`, which is empty and belongs to this column. */
typedef spr_cell spr_finder(const spr_column_def *column, spr_query_row *row, spr_bytes *text);

/* Rewrites the value of a test as the rows would spell it, since labels are compared as text. */
typedef bool spr_speller(const char *given, spr_bytes *spelt, spr_error *error);

struct spr_column_def {
    spr_column column;
    unsigned settings; /* it applies in any of these */
    spr_cost cost;
    spr_finder *find;
    unsigned usual;      /* it is printed by default in any of these settings */
    bool identifies;     /* it names the row, and so is always printed */
    bool is_code;        /* it is the graph's graph6 */
    bool names_vertices; /* the numbers in its text are vertices, except after = */
    bool is_moves;     /* and that text is moves, which in a game of the user's own may have other numbers */
    bool needs_replay; /* it reads the row's `replay` */
    bool lists_moves;  /* it goes through all the moves of the position */
    bool needs_undirected;
    bool coarse;   /* it is about canonical forms, and does not depend on infinitesimals */
    bool is_value; /* its cell is a value, which tests compare in the order of games */

    /* Parameters for finders that serve several columns. */
    spr_role role;
    spr_opposability_kind kind;
    unsigned side, form;
    spr_diamond diamond;
    spr_invariant *invariant;
    const spr_game_column *of_game; /* for a game's own column, which has no `settings` */

    /* Optional, for checking the value of a test. */
    const char *letters;      /* all that a cell can be, if it is one letter */
    const char *const *words; /* all that it can be, up to a NULL */
    spr_speller *spell;

    /* For a column about canonical forms: `read` computes the cell within spr_algebra_run. */
    spr_cell (*read)(const spr_column_def *column, spr_query_row *row, spr_algebra *algebra, spr_bytes *text);
};
