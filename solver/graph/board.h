/* A fixed graph whose induced subgraphs are bit masks, with its automorphisms. A search on a board needs no
 * canonical forms: the least image of a mask stands for all. */
#pragma once

#include "solver/graph/graph.h"

enum { SPR_BOARD_WORDS = 4, SPR_BOARD_SQUARES = 64 * SPR_BOARD_WORDS, SPR_BOARD_SYMMETRIES = 64 };

/* Vertex v is square v + 1, which leaves the lowest bit free to mark a key. Words past the board's are
 * unused. */
typedef struct spr_mask {
    uint64_t words[SPR_BOARD_WORDS];
} spr_mask;

typedef struct spr_board {
    unsigned words; /* 1, 2 or 4 */
    spr_mask all, next_to[SPR_BOARD_SQUARES];
    unsigned symmetries; /* the identity is the first */
    uint8_t image[SPR_BOARD_SYMMETRIES][SPR_BOARD_SQUARES];

    /* The squares that keep a symmetry from being an opposition: it must swap each with a non-neighbour. */
    spr_mask unopposed[SPR_BOARD_SYMMETRIES];
} spr_board;

/* False if the graph has too many vertices or symmetries. */
bool spr_board_set(spr_board *board, const spr_graph *graph);

/* These take the number of words as a constant, so that their loops unroll. */
#define SPR_MASK_INLINE static inline __attribute__((always_inline))

SPR_MASK_INLINE bool spr_mask_any(unsigned words, const spr_mask *mask) {
    uint64_t any = 0;
    for (unsigned i = 0; i < words; i++) any |= mask->words[i];
    return any != 0;
}

SPR_MASK_INLINE unsigned spr_mask_count(unsigned words, const spr_mask *mask) {
    unsigned count = 0;
    for (unsigned i = 0; i < words; i++) count += spr_count_bits(mask->words[i]);
    return count;
}

SPR_MASK_INLINE spr_mask spr_mask_and(unsigned words, const spr_mask *a, const spr_mask *b) {
    spr_mask both = {0};
    for (unsigned i = 0; i < words; i++) both.words[i] = a->words[i] & b->words[i];
    return both;
}

SPR_MASK_INLINE void spr_mask_remove(unsigned words, spr_mask *mask, const spr_mask *gone) {
    for (unsigned i = 0; i < words; i++) mask->words[i] &= ~gone->words[i];
}

SPR_MASK_INLINE void spr_mask_flip(unsigned words, spr_mask *mask, unsigned square) {
    for (unsigned i = 0; i < words; i++)
        mask->words[i] ^= words == 1 || square / 64 == i ? spr_bit(square) : 0;
}

/* Removes the lowest square of a mask that is not empty, and returns it. */
SPR_MASK_INLINE unsigned spr_mask_pop(unsigned words, spr_mask *mask) {
    for (unsigned i = 0; i + 1 < words; i++)
        if (mask->words[i]) return 64 * i + spr_pop_bit(&mask->words[i]);
    return 64 * (words - 1) + spr_pop_bit(&mask->words[words - 1]);
}

/* Negative, zero or positive. */
SPR_MASK_INLINE int spr_mask_compare(unsigned words, const spr_mask *a, const spr_mask *b) {
    for (unsigned i = 0; i < words; i++)
        if (a->words[i] != b->words[i]) return a->words[i] < b->words[i] ? -1 : 1;
    return 0;
}

SPR_MASK_INLINE spr_mask spr_mask_image(unsigned words, const uint8_t *image, spr_mask mask) {
    spr_mask moved = {0};
    for (unsigned i = 0; i < words; i++)
        while (mask.words[i]) spr_mask_flip(words, &moved, image[64 * i + spr_pop_bit(&mask.words[i])]);
    return moved;
}

/* Removes the connected piece of the lowest square from a mask that is not empty, and returns it. */
SPR_MASK_INLINE spr_mask spr_board_pop_piece(unsigned words, const spr_board *board, spr_mask *mask) {
    spr_mask piece = *mask, open = {0};
    for (unsigned square = spr_mask_pop(words, mask);; square = spr_mask_pop(words, &open)) {
        for (unsigned i = 0; i < words; i++)
            open.words[i] |= board->next_to[square].words[i] & mask->words[i];
        spr_mask_remove(words, mask, &open);
        if (!spr_mask_any(words, &open) || !spr_mask_any(words, mask)) break;
    }
    spr_mask_remove(words, &piece, mask);
    return piece;
}
