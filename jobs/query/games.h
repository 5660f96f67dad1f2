/* The games that the columns of a question are about, as in snort.outcome, and the graphs that each accepts.
 */
#pragma once

#include "io/expr/expr.h"
#include "io/feed/chunk.h"
#include "jobs/query/question.h"

typedef struct spr_query_game {
    const spr_game *game;
    spr_rules rules; /* with the settings that the options give */
    void *settings;
    unsigned costs; /* a bit for the cost of each of its columns */
    bool reads_values, wants_exact;
    bool plays_multigraphs;
    bool may_miss_arcs; /* by itself it would read the input's lists of edges as arcs, which the run does not
                         */
} spr_query_game;

/* The first has the workers' own solvers, and is the question's game if there is one. The others are guests.
 */
typedef SPR_VECTOR(spr_query_game) spr_query_games;

/* Whether the question has --multi, under which weights count as parallel edges. */
static inline bool spr_question_is_multi(const spr_question *question) {
    return spr_named_text_find(&question->game_options, "multi");
}

/* Whether a game, which may be NULL, is played with the loops and repeated edges of the question's graphs. */
static inline bool spr_question_plays_multigraphs(const spr_question *question, const spr_game *game) {
    return game && !question->simple &&
           (game->multigraphs == SPR_MULTIGRAPHS_PLAYED ||
            (game == question->game && spr_question_is_multi(question)));
}

/* Lists the games, and has each read the options that are its own. The normal question gets those. */
bool spr_query_games_choose(spr_query_games *games, const spr_exprs *exprs, const spr_question *typed,
                            spr_question *normal, spr_error *error);

/* Whether the game can be played on the graph; and with the weights that the input gave its edges. */
bool spr_query_game_admits(const spr_query_game *entry, const spr_input *input, bool simple,
                           spr_error *error);
bool spr_game_admits_weight(const spr_game *game, const spr_input *input, bool simple, spr_error *error);
