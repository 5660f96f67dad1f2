/* The position that a game is given, and the view that the engine has of the one that a move leaves. */
#pragma once

#include "solver/games/own/rules.h"
#include "solver/graph/graph.h"
#include "solver/graph/mask.h"

_Static_assert((int)SPR_BOARD_VERTICES == (int)SPR_MASK_BITS, "a row of a board is a mask");

typedef uint8_t spr_edge_marks[SPR_BOARD_VERTICES];

/* It has room for the largest graph, but only the part below `order` is ever copied or cleared. Set `rules`,
 * and zero the rest. */
struct spr_board {
    const spr_own_rules *rules;
    unsigned order, player;
    uint32_t counter;
    int64_t score;     /* Left's lead */
    spr_mask vertices; /* the rows may still have those that are deleted */
    uint8_t marks[SPR_BOARD_VERTICES];
    spr_mask rows[SPR_BOARD_VERTICES];

    /* Only while this is set do the edge marks count, and then only where there is an edge. */
    bool has_edge_marks;
    spr_edge_marks *edge_marks;

    /* Only for a labelled board: each vertex's number in the first position, and how many are given out. */
    bool is_labelled;
    uint32_t labels[SPR_BOARD_VERTICES], numbered;

    struct spr_board *next; /* on which its moves are made, once there has been one */
    bool hides_parameters;

    /* Only in such a next board. */
    const struct spr_board *now;
    struct spr_mover *mover;
    spr_mask changed; /* the vertices whose rows or marks may differ from those of `now` */
};

void spr_board_free(spr_board *board);

/* Leaves so many vertices, with no edges and no marks. */
void spr_board_clear(spr_board *board, unsigned order);

/* As spr_board_set_edge, with no checks. */
void spr_board_put_edge(spr_board *board, unsigned v, unsigned w, uint8_t mark);

/* A copy of the board, for moves to be made on. It belongs to the board. */
spr_board *spr_board_draft(spr_board *now, struct spr_mover *mover);

/* Points into an spr_board or an spr_state, so that no move needs a copy. */
typedef struct spr_view {
    unsigned order, words; /* of each row */
    uint32_t counter;
    spr_mask vertices;
    const uint64_t *rows;
    const uint8_t *marks;
    spr_edge_marks *edge_marks; /* NULL if they are all 0 */
} spr_view;

static inline spr_view spr_view_of(const spr_board *board) {
    return (spr_view){board->order,
                      SPR_MASK_WORDS,
                      board->counter,
                      board->vertices,
                      (const uint64_t *)board->rows,
                      board->marks,
                      board->has_edge_marks ? board->edge_marks : NULL};
}

static inline bool spr_view_has(const spr_view *view, unsigned v) {
    return spr_mask_has(SPR_MASK_WORDS, &view->vertices, v);
}

/* The neighbours that are not deleted. */
static inline spr_mask spr_view_row(const spr_view *view, unsigned v) {
    if (view->words == 1) return (spr_mask){{view->rows[v] & *view->vertices.words}};
    return spr_mask_and(SPR_MASK_WORDS, (const spr_mask *)view->rows + v, &view->vertices);
}

static inline unsigned spr_view_edge_mark(const spr_view *view, unsigned v, unsigned w) {
    return view->edge_marks ? view->edge_marks[v][w] : 0;
}

/* Appends a position, without its deleted vertices and with the others in their order. Two give the same
 * bytes just if they are the same. `before` is the board that the view is of, or that its move was made from;
 * if that is labelled, then so is the result. The player and the score are left out. */
void spr_board_pack(const spr_board *before, const spr_view *view, spr_bytes *packed);
void spr_board_unpack(spr_board *board, const uint8_t *packed);

/* No packed position begins with this byte. */
enum { SPR_NOT_PACKED = 0 };

/* Labels each vertex with its present number. */
void spr_board_label(spr_board *board);

/* Sets `image` to the position in which each vertex v of the board has the number place[v]. */
void spr_board_renumber(spr_board *image, const spr_board *board, const uint32_t *place);
