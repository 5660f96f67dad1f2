/* A quick search for the length of a domination game on up to 64 vertices. */
#pragma once

#include "base/stop_check.h"
#include "solver/graph/graph.h"

typedef enum spr_dominator { SPR_DOMINATOR, SPR_STALLER } spr_dominator;

/* Zero it, and set `stop_check`. Its vertices are numbered in an order of its own. */
typedef struct spr_domination_board {
    spr_stop_check *stop_check;
    uint64_t nodes;

    /* Private. */
    uint8_t place[SPR_WORD_VERTICES];
    uint64_t reach[SPR_WORD_VERTICES]; /* what a vertex dominates, which is also what dominates it */
    uint64_t near[SPR_WORD_VERTICES];  /* all that one move can dominate together with it */
    uint64_t earlier_twins[SPR_WORD_VERTICES];
    bool is_no_minus; /* it never helps Dominator to let Staller start */
    struct spr_length_bounds *memo;
    uint32_t stamp, memo_bits;
    uint64_t last_node;
    bool gave_up;
} spr_domination_board;

void spr_domination_board_free(spr_domination_board *board);

/* Forgets the last graph. In the total game a vertex does not dominate itself. */
void spr_domination_board_set(spr_domination_board *board, const uint64_t *rows, uint32_t order, bool total);

/* The rest take the undominated vertices by their numbers in those rows. */

/* Whether the game ends within so many moves, with best play. False in `*is_known` if it would take more
 * nodes than are allowed, or the stop check has stopped. */
bool spr_domination_ends_within(spr_domination_board *board, uint64_t undominated, spr_dominator mover,
                                int64_t moves, uint64_t allowed_nodes, bool *is_known);

/* The length if each player makes the move that looks best. */
unsigned spr_domination_likely_length(const spr_domination_board *board, uint64_t undominated,
                                      spr_dominator mover);
