/* A game's rules and nothing more, for rechecking the fast engines. Each game writes them in the files named
 * plain*.c in its folder, which share no code with its engine. */
#pragma once

#include "base/table.h"
#include "solver/graph/graph.h"
#include "solver/plain/sequences/path.h"

/* The items that are open to Left and to Right: vertices, or in Graph Nim edges. A game may use the two
 * words in another way, if it does not split. */
typedef struct spr_plain_position {
    uint64_t open[2];
} spr_plain_position;

static inline spr_plain_position spr_plain_within(spr_plain_position position, uint64_t items) {
    return (spr_plain_position){{position.open[0] & items, position.open[1] & items}};
}

typedef struct spr_plain_board {
    uint32_t order;
    uint32_t columns; /* in a game on a grid */
    bool items_are_edges;
    uint64_t links[SPR_WORD_VERTICES];    /* for each item, those that a move can affect together with it */
    uint64_t edges_at[SPR_WORD_VERTICES]; /* in a game whose items are edges */
} spr_plain_board;

typedef struct spr_plain_move {
    uint32_t vertex;
    unsigned side;
    uint64_t ends; /* the other ends of the edges that it takes, in a graph that fits a board */
} spr_plain_move;

/* Is called with each option, and returns whether to go on. */
typedef bool spr_plain_visitor(void *context, spr_plain_position option);

typedef struct spr_plain_game spr_plain_game;
struct spr_case;

/* A game's positions, as a result file spells them. */
typedef struct spr_plain_positions {
    bool (*fits)(const spr_plain_game *game, const spr_graph *graph, const char *position);

    /* `count` is how many positions --position all stands for, and `write` appends the one with a number.
     * `respell` appends the normal form of a typed one, which may be NULL. */
    uint64_t (*count)(const spr_plain_game *game, const spr_graph *graph);
    void (*write)(const spr_plain_game *game, const spr_graph *graph, uint64_t number, spr_bytes *position);
    void (*respell)(const spr_plain_game *game, const spr_graph *graph, const char *typed,
                    spr_bytes *position);
} spr_plain_positions;

/* For positions that have one of the game's `letters` for each vertex, or for each edge. */
extern const spr_plain_positions spr_plain_letter_positions;

struct spr_plain_game {
    /* A game that is played on an spr_plain_board has these four, and search.h and values/ can then solve it.
     * `set_up` is false if the graph is too large. `options` visits those of one side, or in an impartial
     * game of both, and is false if the visitor stopped it. `read` takes a move by `move->side` as the manual
     * writes it, on a graph of any size, and is false unless the move is legal. */
    bool (*set_up)(const spr_graph *graph, const char *text, spr_plain_board *board,
                   spr_plain_position *position);
    bool (*options)(const spr_plain_game *game, const spr_plain_board *board, spr_plain_position position,
                    unsigned side, spr_plain_visitor *visit, void *context);
    spr_plain_position (*play)(const spr_plain_board *board, spr_plain_position position,
                               spr_plain_move move);
    bool (*read)(const char **text, const spr_graph *graph, const char *position, spr_plain_move *move);

    /* Optional, for spr_plain_list_moves: the vertices at which a side can move, if those are not just its
     * open ones; and for a move along an edge, the vertices that it may go to. */
    uint64_t (*vertices)(const spr_plain_board *board, spr_plain_position position, unsigned side);
    uint64_t (*ends)(const spr_plain_board *board, spr_plain_position position, spr_plain_move move);

    bool partizan;
    bool misere;                          /* a player who has no move wins */
    bool stays_whole;                     /* otherwise a position is the sum of its linked parts */
    const spr_plain_positions *positions; /* or NULL */
    const char *letters;                  /* those of its positions that `all` goes through */
    const char *closed_letters;           /* any others, or NULL */
    bool letters_on_edges;                /* in the order of line(G) */

    bool has_periods; /* the solvers in sequences/ know the game, by this rule: */
    spr_plain_path_game path_rule;

    /* Optional. The checks of the game's own columns, and of shared ones that it checks in its own way. The
     * list ends with a zeroed one; see checks.h. */
    const struct spr_check *checks;

    /* Only for a game without the column `outcome`: whether the player to move wins. */
    spr_cell (*wins)(struct spr_case *row, unsigned side);

    /* Only for a scored game: the final score of the player to move. */
    spr_cell (*score)(struct spr_case *row, unsigned side);

    /* Optional. The rules before any option. `read_options` changes a copy of them, and returns the name of
     * an option whose value is damaged, or NULL. */
    const void *settings;
    size_t settings_size;
    const char *(*read_options)(const spr_named_texts *given, void *settings);

    /* Optional. How much the checks note about one row, and how to release what those notes point to. */
    size_t notes_size;
    void (*forget)(void *notes);
};

/* A side's moves at one vertex or along one edge each, in order of their vertices, and where they lead. */
enum { SPR_PLAIN_MOST_MOVES = 128 };
typedef struct spr_plain_options {
    unsigned count;
    spr_plain_move moves[SPR_PLAIN_MOST_MOVES];
    spr_plain_position options[SPR_PLAIN_MOST_MOVES];
} spr_plain_options;

void spr_plain_list_moves(const spr_plain_game *game, const spr_plain_board *board,
                          spr_plain_position position, unsigned side, spr_plain_options *found);

/* Appends such a move as 3, or as 3-7. */
void spr_plain_name_move(spr_plain_move move, spr_bytes *text);

/* The rest serve as a game's callbacks, or as parts of them. */

/* These make the items the vertices, open as the letters say, or else the edges. */
bool spr_plain_set_up_vertices(const spr_graph *graph, const char *letters, spr_plain_board *board,
                               spr_plain_position *position);
bool spr_plain_set_up_edges(const spr_graph *graph, const char *unused, spr_plain_board *board,
                            spr_plain_position *position);

/* Visits the options that spr_plain_list_moves leads to. */
bool spr_plain_each_move(const spr_plain_game *game, const spr_plain_board *board,
                         spr_plain_position position, unsigned side, spr_plain_visitor *visit, void *context);

static inline spr_plain_position spr_plain_close(spr_plain_position position, uint64_t items) {
    return spr_plain_within(position, ~items);
}

/* NULL letters leave every vertex open. */
static inline bool spr_plain_is_open(const char *letters, uint32_t v, unsigned side) {
    return !letters || letters[v] == '.' || letters[v] == "LR"[side];
}

/* Reads a vertex that is open to the mover. */
bool spr_plain_read_vertex(const char **text, const spr_graph *graph, const char *letters,
                           spr_plain_move *move);

/* Reads a neighbour of that vertex, and adds it to `move->ends`. */
bool spr_plain_read_end(const char **text, const spr_graph *graph, spr_plain_move *move);

/* These take what they name from the front of the text, if it is there. */
bool spr_plain_take_char(const char **text, char wanted);
bool spr_plain_take_number(const char **text, uint32_t *number);
bool spr_plain_take_vertex(const char **text, const spr_graph *graph, uint32_t *vertex);

/* An option's whole text as a number above 0. True, with nothing changed, if the text is NULL. */
bool spr_plain_read_positive(const char *text, uint32_t *number);
