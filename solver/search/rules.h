/* What a game tells the search. Searches never ask which game they are running.
 *
 * A position is a sum of parts and a nimber, and a part is nothing but its key. A game that does not split
 * gives each position at most one part, whose key includes the side to move. It ends play by an option with
 * no part: the nimber 0 wins for the player who takes it, and 1 loses. */
#pragma once

#include "base/bytes.h"
#include "base/stop_check.h"
#include "solver/graph/keys/shape.h"
#include "solver/graph/pieces.h"
#include "solver/table/facts.h"

/* Receives positions from a game: for each, any number of parts and nimbers, and then spr_sink_end. */
typedef struct spr_sink spr_sink;

/* The key is copied. One whose lowest bit is set is labelled, and means something only on the graph that the
 * game has begun; any other holds on every graph. `weight` says how hard the part is beside the others. */
void spr_sink_part(spr_sink *sink, spr_key key, uint32_t weight);
void spr_sink_nimber(spr_sink *sink, uint32_t nimber);

/* For a game that does not split: the same player moves again in this position. */
void spr_sink_again(spr_sink *sink);

/* Optional: the vertex of the move that leads here, for reports of progress. */
void spr_sink_name(spr_sink *sink, uint32_t vertex);

/* For a game that runs a quick search of its own, with the tables of this one. */
struct spr_search *spr_sink_search(const spr_sink *sink);

/* Options are tried in order of the weight of their unsolved parts, times SPR_RANK_PER_WEIGHT, plus this
 * rank. False if no more are wanted. */
enum { SPR_RANK_PER_WEIGHT = 256 };
bool spr_sink_end(spr_sink *sink, uint32_t rank);

/* Asks for the moves at one vertex, in the game's fixed order and at least up to twins. */
typedef struct spr_move_query {
    const spr_graph *graph;
    const uint32_t *twin; /* vertices with the same one may be swapped */
    uint32_t vertex;
    bool likely;                                        /* only those that often leave a mirror */
    bool (*visit)(void *context, const spr_edit *move); /* returns false to end the visits */
    void *context;
} spr_move_query;

/* When the second player wins by answering each move with its image under a symmetry that swaps the tints. */
typedef enum spr_mirror_rule {
    SPR_NO_MIRROR,
    SPR_MIRROR_BY_OPPOSITION,
    SPR_MIRROR_BY_ANY_SWAP
} spr_mirror_rule;

/* For a game whose positions are a fixed graph with the tints of solver/search/tints.h. */
typedef struct spr_tinting {
    bool partizan; /* otherwise either player may move as either side */
    bool directed; /* it takes directed graphs too */
    spr_mirror_rule mirror;
    bool wins_if_almost_opposable;

    /* These act on the begun graph. `rank` is optional, and gives the game's fixed order of moves. */
    void (*play)(void *player, char *tints, unsigned side, uint32_t v);
    uint32_t (*rank)(void *player, const char *tints, unsigned side, uint32_t v);
} spr_tinting;

struct spr_solver;

typedef struct spr_rules {
    const spr_tinting *tinting;          /* NULL unless a position is a tint on each vertex */
    const struct spr_partizan *partizan; /* for a game that has values beyond nimbers */
    const struct spr_scoring *scoring;   /* for a scored game; see scores.h */
    bool mirrors;        /* a graph with an opposition is a loss, and so are two copies of any graph */
    bool by_mex;         /* values run high, so that one mex is cheaper than refuting them one by one */
    unsigned least_move; /* if not 0, every move takes this much from the weights, which bounds a value */
    bool keeps_board;    /* its labelled keys serve every later position, so the first graph stays begun */
    bool misere;         /* a player who has no move wins */
    bool joins_parts;    /* in misère play, the search makes one key of the parts; see misere.h */
    bool layered;        /* the moves are those of Graph Nim, so dense graphs can go layer by layer */

    /* For a game with options of its own, the same on every rank. `admits` refuses graphs they rule out. */
    const void *settings;
    bool (*admits)(const void *settings, const spr_graph *graph, spr_error *error);

    /* Required, but for a scored game. These answer for the solver's graph and position, by asking the search
     * and any theorems of the game's. questions.h has a pair for each usual kind of position. `solve` answers
     * as spr_search_solve does; `winning_move` is asked only about a win, and appends the name of its first
     * move. */
    uint32_t (*solve)(struct spr_solver *solver, unsigned side, uint32_t target);
    bool (*winning_move)(struct spr_solver *solver, unsigned side, spr_bytes *name);
    const char *sides; /* a letter for each side, if it may matter who starts */

    /* Required. A player is one thread's state. Long work spends from the stop check, and may stop it. */
    void *(*create)(spr_stop_check *stop_check, spr_budget *budget);
    void (*destroy)(void *player);

    /* Optional. The graph stays as it is until the next call. */
    void (*begin)(void *player, const spr_graph *graph);

    /* Required. Gives the parts of the begun graph after an edit, which may be NULL, and no end. */
    void (*position)(void *player, const spr_graph *graph, const spr_edit *edit, spr_sink *sink);

    /* Required. Gives each option of a part, at least up to symmetry. It is never called within itself. */
    void (*options)(void *player, spr_key key, spr_sink *sink);

    /* Optional. A quick search of the game's own, which returns facts that decide the question, or else 0. It
     * sets `work` to about as many options as would have taken so long. */
    uint64_t (*endgame)(void *player, spr_key key, uint32_t weight, spr_aspiration wanted, uint64_t *work);

    /* Required with `mirrors`. `moves` returns false if the visits were ended. A search of an easy graph is
     * sure to be quick, so no mirror is sought there. */
    bool (*moves)(const spr_move_query *query);
    void (*name_move)(const spr_edit *move, spr_bytes *text);
    bool (*is_easy)(const spr_graph *connected);
} spr_rules;
