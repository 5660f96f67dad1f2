/* Private to Snort, Col and digraph placement: a position as a painted graph. A vertex that is open to one
 * player alone is painted as that player's. An edge along which no move can close anything is dropped, which
 * splits a position sooner and makes more of the parts alike. */
#pragma once

#include "solver/graph/keys/painted.h"
#include "solver/search/tints.h"

typedef enum placement { SNORT, COL, DIGRAPH } placement;

static inline bool closes(placement played, unsigned mover, unsigned side) {
    return played == DIGRAPH || (played == COL) == (side == mover);
}

/* Fills spare_rows[0] with the edges that still matter and spare_rows[1] with a digraph's undirected. */
SPR_MASK_INLINE spr_painted paint(unsigned words, placement played, spr_painter *painter,
                                  const spr_mask open[2]) {
    spr_mask *rows = painter->spare_rows[0], *both = painter->spare_rows[1];
    spr_painted whole = {rows, open[0], {open[0], open[1]}, words, played == DIGRAPH};
    spr_mask_add(words, &whole.vertices, &open[1]);
    for (unsigned side = 0; side < 2; side++) spr_mask_remove(words, &whole.own[side], &open[!side]);
    const spr_mask *within[] = {played == SNORT ? &open[1]
                                : played == COL ? &open[0]
                                                : &whole.vertices,
                                played == SNORT ? &open[0]
                                : played == COL ? &open[1]
                                                : &whole.vertices,
                                &whole.vertices};
    const spr_mask classes[] = {whole.own[0], whole.own[1], spr_mask_and(words, &open[0], &open[1])};
    for (unsigned class = 0; class < 3; class ++)
        SPR_EACH_SQUARE(v, words, classes[class]) {
            for (unsigned i = 0; i < words; i++)
                rows[v].words[i] = painter->rows[v].words[i] & within[class]->words[i];
            if (played == DIGRAPH) both[v] = rows[v];
        }
    for (spr_mask rest = whole.vertices; played == DIGRAPH && spr_mask_any(words, &rest);) {
        unsigned v = spr_mask_pop(words, &rest);
        for (spr_mask row = rows[v]; spr_mask_any(words, &row);)
            both[spr_mask_pop(words, &row)].words[v / 64] |= spr_bit(v);
    }
    return whole;
}

/* These fill in the vertices that are open to each side. */
SPR_MASK_INLINE void open_by_paint(unsigned words, const spr_painted *board, spr_mask open[2]) {
    for (unsigned side = 0; side < 2; side++) {
        open[side] = board->vertices;
        spr_mask_remove(words, &open[side], &board->own[!side]);
    }
}

static inline void open_by_tints(const uint8_t *tints, uint32_t order, spr_mask open[2]) {
    open[0] = open[1] = (spr_mask){0};
    for (uint32_t v = 0; v < order; v++)
        for (unsigned side = 0; side < 2; side++)
            if (spr_is_open((char)tints[v], side)) spr_mask_flip(SPR_MASK_WORDS, &open[side], v);
}

SPR_MASK_INLINE void place(unsigned words, placement played, const spr_mask *rows, unsigned mover, unsigned v,
                           spr_mask open[2]) {
    for (unsigned side = 0; side < 2; side++) {
        spr_mask_clear(words, &open[side], v);
        if (closes(played, mover, side)) spr_mask_remove(words, &open[side], &rows[v]);
    }
}
