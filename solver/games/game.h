/* A game, as the rest of sprague sees it. Each folder of solver/games/ defines an spr_game for each of its
 * games, and registry.h names them. No code outside the folder asks which game it has: it reads this. */
#pragma once

#include "base/table.h"
#include "include/sprague.h"
#include "solver/play/moves.h"
#include "solver/proof/board.h"
#include "solver/sequence/core.h"

typedef struct spr_game spr_game;

/* The kind decides which of the shared columns a game has. Every game has the columns of moves. */
typedef enum spr_game_kind {
    SPR_WITH_GRUNDY_VALUES,   /* impartial, and the last move wins: `grundy`, `outcome`, and `sequence` */
    SPR_WITH_CANONICAL_FORMS, /* partizan, and the last move wins: `outcome`, `value` and all that follows */
    SPR_WITH_OUTCOMES,        /* either player may start: `outcome` */
    SPR_WITH_FIXED_STARTER,   /* the rules say who starts, and the game's own columns say who wins */
    SPR_WITH_SCORES,          /* the game's own columns give the score; `best_move` and the like keep it */
} spr_game_kind;

/* What loops, repeated edges and weights in the input mean to a game. */
typedef enum spr_multigraph_rule {
    SPR_MULTIGRAPHS_IGNORED, /* they cannot affect play */
    SPR_MULTIGRAPHS_REFUSED, /* they would change the game, so they need --simple */
    SPR_MULTIGRAPHS_PLAYED,  /* loops and repeated edges are part of the game */
} spr_multigraph_rule;

/* How a start position is written, after a graph or in --position. The word `all` stands for every one. */
typedef struct spr_position_syntax {
    /* Refuses a text that is a position on no graph. It is not given `all`. */
    bool (*check)(const spr_game *game, const char *text, spr_error *error);

    /* Appends the position in its normal form. The text has passed `check`, or is NULL if none was given. */
    bool (*read)(const spr_game *game, const spr_graph *graph, const char *text, spr_bytes *position,
                 spr_error *error);

    /* For `all`: how many positions there are, and the one with each number. */
    bool (*count)(const spr_game *game, const spr_graph *graph, uint64_t *count, spr_error *error);
    void (*write)(const spr_game *game, const spr_graph *graph, uint64_t number, spr_bytes *position);
} spr_position_syntax;

/* What a column costs, in rising order. Cheap tests of --where run first, and only a free column is still
 * answered once a row has run out of time. */
typedef enum spr_cost {
    SPR_COST_FREE,
    SPR_COST_POLYNOMIAL, /* such as the diameter */
    SPR_COST_SYMMETRY,
    SPR_COST_EXPONENTIAL, /* such as the chromatic number */
    SPR_COST_OUTCOME,
    SPR_COST_VALUE,
    SPR_COST_MOVE
} spr_cost;

/* A column that only some games have. A list of them ends with one that has no `find`. */
typedef struct spr_game_column {
    spr_column column;
    spr_cost cost;
    bool is_default;     /* it is printed unless --columns says otherwise */
    bool is_fallback;    /* it takes the place of those if they need an option that is not given */
    bool needs_values;   /* `find` uses the solver's algebra of canonical forms */
    bool names_vertices; /* the numbers in its text are vertices, except after = */
    bool of_start_only;  /* it means nothing once a move has been made */

    /* The cell for the solver's graph and position. Any text goes in `text`, which is empty. */
    spr_cell (*find)(spr_solver *solver, spr_bytes *text);
    const char *const *words; /* optional: all that a cell can be, up to a NULL, for checking --where */

    /* Optional, for a score: whether the cell is at least so much. Tests then need not find it exactly. */
    bool (*is_at_least)(spr_solver *solver, int64_t bound);
} spr_game_column;

typedef struct spr_game_option {
    const char *name, *placeholder, *summary; /* a flag has no placeholder */
} spr_game_option;

/* Several families of games take this one, and the help lists it once. */
#define SPR_OPTION_FIRST                                                                                     \
    { "first", "WHO", "who starts: alice (default) or bob; dominator (default) or staller" }

/* The options of `solve` that vary a game. */
typedef struct spr_game_options {
    const char *owners;           /* who takes them, as in "--bias is only for the labeling games" */
    const spr_game_option *table; /* ends with a zeroed one */
    size_t settings_size;

    /* Fills in the settings, which begin as a copy of those in the game's rules. `costs` has a bit for the
     * cost of each column that the question needs. Appends " --name value" for each option that changes the
     * game, in a normal form, since that text names the question in a result file. */
    bool (*read)(const spr_game *game, const spr_named_texts *given, unsigned costs, void *settings,
                 spr_bytes *normal_form, spr_error *error);

    /* Optional. For a row that a column has stopped with SPR_STOP_OVERFLOW: what it "had", and the remedy. */
    const char *overflow;
} spr_game_options;

struct spr_game {
    const char *name, *summary;
    spr_game_kind kind;
    const spr_rules *rules; /* moves, keys and fast paths, for the search */
    const struct spr_plain_game
        *plain; /* the rules again, written apart from those, for `verify` and the tests */

    const spr_move_rules *moves; /* every legal move by name, for --after, `moves` and `play` */

    /* The rest are optional. */
    spr_multigraph_rule multigraphs;
    const char *full_name; /* for the title of a figure, if the name is an abbreviation */
    bool takes_digraphs;
    const spr_position_syntax *positions;
    const spr_game_options *options;
    const spr_game_column *columns;
    const spr_proof_rules *proofs; /* for --certificate; checker/sprague_check.c must know the game too */
    const spr_core_rules *cores;   /* for proving the periods of growing families */
    const spr_ruleset *ruleset;    /* of a game that a program has added through include/sprague.h */

    /* For --misere. It gets the rules as solver/games/misere.c has changed them, and takes out whatever else
     * holds only in normal play. A game with canonical forms is otherwise searched by its states. */
    void (*to_misere)(spr_rules *rules);

    /* Raise this when a key changes its meaning, or a wrong result is mended, so that no run goes on from the
     * tables that an earlier version saved. */
    uint32_t key_version;
};

/* Whether the rules say whose turn it is. The text of a position in play is then the moves so far. */
static inline bool spr_game_has_turns(const spr_game *game) {
    return game->kind == SPR_WITH_FIXED_STARTER || (game->kind == SPR_WITH_SCORES && !game->rules->sides);
}

/* A `to_misere` for an impartial game that splits, and heeds `misere` in its own shortcuts. */
static inline void spr_misere_by_parts(spr_rules *rules) { rules->joins_parts = true; }

/* `flaw` names a loop or a repeated edge of the input. */
static inline bool spr_game_admits_flaw(const spr_game *game, const char *flaw, spr_error *error) {
    return game->multigraphs != SPR_MULTIGRAPHS_REFUSED ||
           spr_fail(error, SPR_BAD_INPUT,
                    "%s would change %s; --simple merges repeated edges and drops loops", flaw, game->name);
}
