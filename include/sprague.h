/* libsprague: the whole program, for a game of your own. Describe the moves, and pass them to spr_main:
 *
 *     static void moves(const spr_state *now, spr_mover *mover) { ... spr_move(mover, &next, "%u", v); ... }
 *     int main(int argc, char **argv) {
 *         static const spr_ruleset game = {"mine", "what it is", SPR_IMPARTIAL, moves};
 *         return spr_main(argc, argv, &game, 1);
 *     }
 *
 * That is a game on states, which are plain structs. A game on boards, in the second half of this file, can
 * also have marks on edges, arcs, positions, parameters, values, scores and more vertices.
 *
 * The rules must depend on nothing but the position, and not on how its vertices are numbered. They run on
 * many threads at once. Play must always end. `PROGRAM conform GAME` tests these promises on small graphs. */
#ifndef SPRAGUE_H
#define SPRAGUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SPR_PUBLIC __attribute__((visibility("default")))

/* ---- Games on states ---- */

enum { SPR_STATE_VERTICES = 64 };

/* A position: a simple graph on the vertices 0 to order - 1, with whatever the game writes on it. */
typedef struct spr_state {
    unsigned order;
    unsigned player;  /* in a partizan game, 0 if Left is to move and 1 if Right; sprague sets it */
    uint32_t counter; /* the game's own, 0 at the start; it stays 0 in SPR_IMPARTIAL_SUM */
    uint64_t deleted; /* vertices that a move has taken away; none in a state that the game is given */
    uint64_t neighbours[SPR_STATE_VERTICES]; /* bit w of neighbours[v] is the edge vw */
    uint8_t marks[SPR_STATE_VERTICES];       /* the game's own, 0 at the start */
} spr_state;

static inline bool spr_has_edge(const spr_state *state, unsigned v, unsigned w) {
    return state->neighbours[v] >> w & 1;
}

static inline void spr_add_edge(spr_state *state, unsigned v, unsigned w) {
    state->neighbours[v] |= UINT64_C(1) << w;
    state->neighbours[w] |= UINT64_C(1) << v;
}

static inline void spr_delete_edge(spr_state *state, unsigned v, unsigned w) {
    state->neighbours[v] &= ~(UINT64_C(1) << w);
    state->neighbours[w] &= ~(UINT64_C(1) << v);
}

/* Its edges go with it. The other vertices keep their numbers for the rest of the move. */
static inline void spr_delete_vertex(spr_state *state, unsigned v) { state->deleted |= UINT64_C(1) << v; }

/* The players take turns, and one who has no move loses, unless the kind says otherwise. */
typedef enum spr_ruleset_kind {
    SPR_IMPARTIAL,     /* both have the same moves; the game has Grundy values */
    SPR_IMPARTIAL_SUM, /* and each connected component is a game by itself, which is much faster to solve */
    SPR_PARTIZAN,      /* the moves may depend on `player`; the game has only outcomes */
    SPR_MISERE,        /* the same, but one who has no move wins */
} spr_ruleset_kind;

/* Takes the moves of one position. */
typedef struct spr_mover spr_mover;

typedef struct spr_ruleset {
    const char *name;    /* lower-case letters, digits and hyphens */
    const char *summary; /* one line, for `list games` */
    spr_ruleset_kind kind;

    /* Required. Reports every move through the two functions below. `winning_move` is the first that wins. */
    void (*moves)(const spr_state *now, spr_mover *mover);

    /* Optional. Prepares the first position, whose vertices are numbered as in the input. It deletes none. */
    void (*start)(spr_state *state);
} spr_ruleset;

/* A move to `next`, which is copied. The rest is its name, as for printf, which is formatted only if it is to
 * be printed. False once further moves are of no use; heeding that only saves time. */
SPR_PUBLIC bool spr_move(spr_mover *mover, const spr_state *next, const char *name, ...)
    __attribute__((format(printf, 3, 4)));

/* A move that ends the game, and wins or loses for the player who makes it. Not for impartial kinds. */
SPR_PUBLIC bool spr_final_move(spr_mover *mover, bool wins, const char *name, ...)
    __attribute__((format(printf, 3, 4)));

/* ---- Games on boards ---- */

enum { SPR_BOARD_VERTICES = 256, SPR_BOARD_PARAMETERS = 16, SPR_MOST_POINTS = 1000000 };

/* A position: a simple graph or digraph, with a mark from 0 to 255 on each vertex and each edge, and a
 * counter. All are 0 at the start, unless the game sets them. A call that breaks a limit, or that changes a
 * vertex which is not there, ends the run with a message. */
typedef struct spr_board spr_board;

/* In a partizan game, 0 if Left or Maker is to move, and 1 if Right or Breaker. Otherwise 0. */
SPR_PUBLIC unsigned spr_board_player(const spr_board *board);

/* The value of the game's parameter with this index. */
SPR_PUBLIC int spr_board_parameter(const spr_board *board, unsigned index);

/* A sum has no counter. */
SPR_PUBLIC uint32_t spr_board_counter(const spr_board *board);
SPR_PUBLIC void spr_board_set_counter(spr_board *board, uint32_t counter);

/* The vertices are 0 to order - 1, less those that the move under way has deleted. A vertex is deleted with
 * its edges, and the others keep their numbers for the rest of the move. */
SPR_PUBLIC unsigned spr_board_order(const spr_board *board);
SPR_PUBLIC bool spr_board_has_vertex(const spr_board *board, unsigned v);
SPR_PUBLIC unsigned spr_board_mark(const spr_board *board, unsigned v);
SPR_PUBLIC void spr_board_set_mark(spr_board *board, unsigned v, unsigned mark);
SPR_PUBLIC unsigned spr_board_add_vertex(spr_board *board, unsigned mark); /* returns its number */
SPR_PUBLIC void spr_board_delete_vertex(spr_board *board, unsigned v);

/* In a directed game an edge is the arc from v to w, and the neighbours of v are those that it points to. */
SPR_PUBLIC bool spr_board_has_edge(const spr_board *board, unsigned v, unsigned w);
SPR_PUBLIC unsigned spr_board_degree(const spr_board *board, unsigned v);
SPR_PUBLIC unsigned spr_board_edge_mark(const spr_board *board, unsigned v, unsigned w); /* 0 if no edge */
SPR_PUBLIC void spr_board_set_edge(spr_board *board, unsigned v, unsigned w, unsigned mark); /* may add it */
SPR_PUBLIC void spr_board_delete_edge(spr_board *board, unsigned v, unsigned w);

/* These loops declare their variables, and go upwards. An undirected edge comes once, with v < w. The body
 * may delete what it visits. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define SPR_FOR_EACH_VERTEX(v, board) for (unsigned v = 0; spr_board_seek_vertex(board, &v); v++)
#define SPR_FOR_EACH_NEIGHBOUR(w, board, v) for (unsigned w = 0; spr_board_seek_neighbour(board, v, &w); w++)
#define SPR_FOR_EACH_EDGE(v, w, board) for (unsigned v = 0, w = 0; spr_board_seek_edge(board, &v, &w); w++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* For those loops: each goes on to the first item at or after the given one. False if there is none. */
SPR_PUBLIC bool spr_board_seek_vertex(const spr_board *board, unsigned *v);
SPR_PUBLIC bool spr_board_seek_neighbour(const spr_board *board, unsigned v, unsigned *w);
SPR_PUBLIC bool spr_board_seek_edge(const spr_board *board, unsigned *v, unsigned *w);

/* The next four are for the board `next` of a game's `moves`.
 *
 * spr_board_move reports the move that leads to `next`, and then undoes the changes. The name and the result
 * are as for spr_move. */
SPR_PUBLIC bool spr_board_move(spr_board *next, const char *name, ...) __attribute__((format(printf, 2, 3)));

/* The same for a move that ends the game, and wins or loses for the player who makes it. */
SPR_PUBLIC bool spr_board_final_move(spr_board *next, bool wins, const char *name, ...)
    __attribute__((format(printf, 3, 4)));

/* In a scored game: the move under way gains so many more points for its player. They may be negative.
 * A move gains or loses at most SPR_MOST_POINTS in all. */
SPR_PUBLIC void spr_board_score(spr_board *next, int points);

/* Undoes the changes, and reports no move. */
SPR_PUBLIC void spr_board_undo(spr_board *next);

/* In a sum, each component is a game by itself, which is much faster to solve. */
typedef enum spr_board_kind {
    SPR_BOARD_IMPARTIAL, /* both have the same moves, and the last move wins; it has Grundy values */
    SPR_BOARD_IMPARTIAL_SUM,
    SPR_BOARD_PARTIZAN, /* the moves may depend on the player, and the last move wins; it has canonical values
                         */
    SPR_BOARD_PARTIZAN_SUM,
    SPR_BOARD_FINAL_MOVES,   /* partizan, and a final move may end the game at once; it has only outcomes */
    SPR_BOARD_MAKER_BREAKER, /* Maker wins by a final move, and Breaker when the player to move has no move */
    SPR_BOARD_SCORED, /* play ends when the player to move has no move, and each wants the largest lead */
} spr_board_kind;

/* An integer that the command line sets, as in --colours 3. */
typedef struct spr_parameter {
    const char *name; /* lower-case letters, digits and hyphens */
    const char *summary;
    int least, most, usual;
} spr_parameter;

/* Name the fields that you set, since later versions may add more. Only `name` and `moves` are required. */
typedef struct spr_board_game {
    const char *name, *summary; /* as in spr_ruleset */
    spr_board_kind kind;

    /* `next` begins as a copy of `now`. For each move, change it and report it. */
    void (*moves)(const spr_board *now, spr_board *next);

    /* Prepares the first board, once it has the position. It adds and deletes no vertex. */
    void (*start)(spr_board *board);

    /* With these a position is a letter for each vertex, or for each edge, or both with a / between. A
     * letter's index is the mark that it gives. They may be letters, digits and dots. */
    const char *vertex_letters, *edge_letters;

    /* Instead, for any other kind of position: puts it on the board, as `start` may. The text is empty if
     * none was given. Returns NULL, or a constant text that says what is wrong. It cannot use parameters. */
    const char *(*read_position)(spr_board *board, const char *text);

    spr_parameter parameters[SPR_BOARD_PARAMETERS];
    unsigned most_vertices; /* of an input, if the rules cannot take SPR_BOARD_VERTICES */
    bool directed;          /* the edges are arcs; an undirected input has both arcs for each edge */

    /* For a sum, if not 0: the vertices with this mark are the ground. It does not join the components that
     * touch it, and no move changes it. An edge within the ground is a component too. */
    uint8_t ground;
} spr_board_game;

/* Use spr_add_game. The size tells a later library which fields the program knows. */
SPR_PUBLIC void spr_add_game_of_size(const spr_board_game *game, size_t size);

/* Adds a game, which is copied, to those of spr_main. Call it before that. */
static inline void spr_add_game(const spr_board_game *game) { spr_add_game_of_size(game, sizeof *game); }

/* ---- The program ---- */

/* Runs the command line of sprague with so many more games on states, which may be none, and returns its exit
 * status. Call it once, from main; it starts and ends MPI. */
SPR_PUBLIC int spr_main(int argc, char **argv, const spr_ruleset *games, size_t count);

/* Of the library, such as "1.2.0". */
SPR_PUBLIC const char *spr_version(void);

#ifdef __cplusplus
}
#endif

#endif
