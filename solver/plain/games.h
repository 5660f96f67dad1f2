/* The rules of each game and nothing more, for rechecking the fast engines. */
#pragma once

#include "solver/plain/labels.h"

/* The items that are open to Left and to Right: vertices, or in Graph Nim edges. A game without tints uses
 * only the first, except for its tokens: see tokens.h. */
typedef struct spr_plain_position {
    uint64_t open[2];
} spr_plain_position;

static inline spr_plain_position spr_plain_within(spr_plain_position position, uint64_t items) {
    return (spr_plain_position){{position.open[0] & items, position.open[1] & items}};
}

typedef struct spr_plain_board {
    uint32_t order;
    uint64_t links[SPR_WORD_VERTICES];    /* for each item, those that a move can affect together with it */
    uint64_t edges_at[SPR_WORD_VERTICES]; /* in a game whose items are edges */
} spr_plain_board;

typedef struct spr_plain_move {
    uint32_t vertex;
    unsigned side;
    uint64_t ends; /* the other ends of the edges that it takes, in a graph that fits a board */
} spr_plain_move;

/* Is shown an option, and returns whether to go on. */
typedef bool spr_plain_visitor(void *context, spr_plain_position option);

typedef struct spr_plain_game spr_plain_game;
struct spr_plain_game {
    const char *name;

    /* Visits the options of one side, or in an impartial game of both. False if the visitor stopped it. */
    bool (*options)(const spr_plain_game *game, const spr_plain_board *board, spr_plain_position position,
                    unsigned side, spr_plain_visitor *visit, void *context);

    spr_plain_position (*play)(const spr_plain_board *board, spr_plain_position position,
                               spr_plain_move move);

    /* Reads a move by `move->side` as the manual writes it, on a graph of any size. False unless it is legal.
     */
    bool (*read)(const char **text, const spr_graph *graph, const char *tints, spr_plain_move *move);

    const char *tints; /* the letters of a position besides x, or NULL */
    bool partizan, directed, items_are_edges, tokens;

    /* These games have none of the above, but solvers of their own: see circles.h and turns.h. */
    bool smoothing;
    const spr_plain_labeling *labeling; /* the rules before any option, or NULL */
    const struct spr_ruleset *own;      /* of a game that the program has added; see states.h */
};

/* NULL if there is none of that name. */
const spr_plain_game *spr_plain_game_named(const char *name);

/* Whether its rows have a position: tints, or in their place the tokens' vertices. NULL is no game. */
static inline bool spr_plain_has_positions(const spr_plain_game *game) {
    return game && (game->tints || game->tokens);
}

/* The vertices that name the side's moves, in a game whose move is one vertex. */
uint64_t spr_plain_targets(const spr_plain_game *game, const spr_plain_board *board,
                           spr_plain_position position, unsigned side);

/* False if the graph is too large, or the tokens are not on it. NULL tints are all dots. */
bool spr_plain_set_up(const spr_plain_game *game, const spr_graph *graph, const char *tints,
                      spr_plain_board *board, spr_plain_position *position);

/* These take what they name from the front of the text, if it is there. */
bool spr_plain_take_char(const char **text, char wanted);
bool spr_plain_take_number(const char **text, uint32_t *number);
bool spr_plain_take_vertex(const char **text, const spr_graph *graph, uint32_t *vertex);
