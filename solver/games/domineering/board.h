/* A board of Domineering as a set of squares, and its keys. engine.h has the code that plays on it. */
#pragma once

#include "solver/search/partizan.h"
#include "solver/search/rules.h"

/* The squares are numbered row by row. A board is turned so that it has at most 16 columns. */
typedef struct spr_domino_board {
    spr_mask empty;
    unsigned width, height;

    /* For the outcome, the player who moves is the horizontal one. For a value, Left is. */
    bool horizontal;
} spr_domino_board;

/* From its lowest bit, a key has a 0, `horizontal`, the width less one in four bits, and the squares. */
enum { SPR_DOMINO_HEAD = 6, SPR_DOMINO_KEY_WORDS = SPR_MASK_WORDS + 1 };

/* The board has its squares in so many words, and at least one of them is empty. */
SPR_MASK_INLINE spr_key spr_domino_key(unsigned words, const spr_domino_board *board, uint64_t *key) {
    key[0] = (board->width - 1) << 2 | (unsigned)board->horizontal << 1;
    for (unsigned i = 0; i < words; i++) {
        key[i] |= board->empty.words[i] << SPR_DOMINO_HEAD;
        key[i + 1] = board->empty.words[i] >> (64 - SPR_DOMINO_HEAD);
    }
    while (!key[words]) words--;
    return (spr_key){key, words + 1};
}

static inline spr_domino_board spr_domino_board_of(spr_key key) {
    spr_domino_board board = {.width = (*key.words >> 2 & 15) + 1, .horizontal = *key.words & 2};
    unsigned squares =
        64 * ((unsigned)key.count - 1) + spr_bit_length(key.words[key.count - 1]) - SPR_DOMINO_HEAD;
    board.height = (squares + board.width - 1) / board.width;
    for (unsigned i = 0; i < key.count && i < SPR_MASK_WORDS; i++)
        board.empty.words[i] = key.words[i] >> SPR_DOMINO_HEAD |
                               (i + 1 < key.count ? key.words[i + 1] << (64 - SPR_DOMINO_HEAD) : 0);
    return board;
}

/* The `position` and `options` of spr_partizan, and those of spr_rules, for boards up to some size. */
typedef struct spr_domino_engine {
    void (*pieces)(const spr_domino_board *board, spr_sums *out);
    void (*value_options)(const spr_domino_board *board, spr_sums *out);
    void (*whole)(const spr_domino_board *board, spr_sink *sink);
    void (*outcome_options)(const spr_domino_board *board, spr_sink *sink);
} spr_domino_engine;

extern const spr_domino_engine spr_domino_engine_64, spr_domino_engine_128, spr_domino_engine_256;
