/* A fixed graph whose induced subgraphs are bit masks, with its automorphisms. A search on a board needs no
 * canonical forms: the least image of a mask stands for all. */
#pragma once

#include "solver/graph/graph.h"
#include "solver/graph/mask.h"

enum { SPR_BOARD_WORDS = SPR_MASK_WORDS, SPR_BOARD_SQUARES = SPR_MASK_BITS, SPR_BOARD_SYMMETRIES = 64 };

/* Vertex v is square v + 1, which leaves the lowest bit free to mark a key. */
typedef struct spr_mask_board {
    unsigned words; /* 1, 2 or 4 */
    spr_mask all, next_to[SPR_BOARD_SQUARES];
    unsigned symmetries; /* the identity is the first */
    uint8_t image[SPR_BOARD_SYMMETRIES][SPR_BOARD_SQUARES];

    /* The squares that keep a symmetry from being an opposition: it must swap each with a non-neighbour. */
    spr_mask unopposed[SPR_BOARD_SYMMETRIES];
} spr_mask_board;

/* False if the graph has too many vertices or symmetries. */
bool spr_mask_board_set(spr_mask_board *board, const spr_graph *graph);

SPR_MASK_INLINE spr_mask spr_mask_image(unsigned words, const uint8_t *image, spr_mask mask) {
    spr_mask moved = {0};
    for (unsigned i = 0; i < words; i++)
        while (mask.words[i]) spr_mask_flip(words, &moved, image[64 * i + spr_pop_bit(&mask.words[i])]);
    return moved;
}

/* Removes the connected piece of the lowest square from a mask that is not empty, and returns it. */
SPR_MASK_INLINE spr_mask spr_mask_board_pop_piece(unsigned words, const spr_mask_board *board,
                                                  spr_mask *mask) {
    return spr_mask_take_piece(words, board->next_to, mask, spr_mask_pop(words, mask));
}
