/* Private to the colouring game: positions as bit sets, and what theorems say about them. docs/colouring.md
 * proves the theorems. None of them compares two numbers of colours. */
#pragma once

#include "solver/games/colouring/colouring.h"

/* What stays the same throughout a game. */
typedef struct spr_colour_board {
    const uint64_t *rows;
    uint32_t order, largest_degree;
    bool is_forest;
    uint64_t clique;      /* a large one, found greedily */
    uint64_t later_twins; /* the vertices that have earlier twins */
    uint64_t earlier_twins[SPR_WORD_VERTICES];
} spr_colour_board;

void spr_colour_board_set(spr_colour_board *board, const spr_graph *graph);

/* Coloured vertices matter only through what they forbid. A vertex's list is the colours that it may take. It
 * is safe if no play can empty that list, and otherwise endangered. */
typedef struct spr_colour_state {
    uint32_t colours;
    bool bob_moves;
    bool has_tempo;                      /* there is one move, for either player, that changes nothing else */
    uint64_t open;                       /* the vertices that are still to be coloured */
    uint64_t endangered;                 /* those of them that are not known to be safe */
    uint64_t allowed[SPR_WORD_VERTICES]; /* by colour, from 0: the open vertices that may take it */
} spr_colour_state;

/* For up to SPR_WORD_VERTICES colours. */
void spr_colour_state_set(spr_colour_state *state, const spr_colour_board *board, uint32_t colours,
                          const spr_partial_colouring *at);

/* A move is colour * SPR_WORD_VERTICES + vertex, or the tempo move. In a list it also has a score, in
 * multiples of SPR_COLOUR_MOVES. */
enum { SPR_TEMPO_MOVE = SPR_WORD_VERTICES * SPR_WORD_VERTICES, SPR_COLOUR_MOVES = 2 * SPR_TEMPO_MOVE };

static inline void spr_colour_play(const spr_colour_board *board, const spr_colour_state *restrict from,
                                   uint32_t move, spr_colour_state *restrict to) {
    bool is_tempo = move == SPR_TEMPO_MOVE;
    uint64_t kept = is_tempo ? UINT64_MAX : ~spr_bit(move % SPR_WORD_VERTICES);
    to->colours = from->colours;
    to->bob_moves = !from->bob_moves;
    to->has_tempo = from->has_tempo && !is_tempo;
    to->open = from->open & kept;
    to->endangered = from->endangered & kept;
    for (uint32_t c = 0; c < from->colours; c++) {
        uint64_t if_chosen = -(uint64_t)(c == move / SPR_WORD_VERTICES);
        to->allowed[c] = from->allowed[c] & kept & ~(board->rows[move % SPR_WORD_VERTICES] & if_chosen);
    }
}

/* The first two are numbered as in `bob_moves`, so that a winner can be compared with the mover. */
typedef enum spr_colour_winner { SPR_WON_BY_ALICE, SPR_WON_BY_BOB, SPR_WINNER_UNKNOWN } spr_colour_winner;

/* What judging a state finds out on the way. */
typedef struct spr_colour_analysis {
    bool is_forced;                      /* Alice has a threat to meet */
    uint64_t at_least[4];                /* the vertices whose lists have at least 1, 2, 3 and 4 colours */
    uint64_t parries[SPR_WORD_VERTICES]; /* if so, by colour: the moves that meet every threat */

    /* For each endangered vertex: the length of its list, and how many neighbours share a colour with it. */
    uint8_t length[SPR_WORD_VERTICES], attackers[SPR_WORD_VERTICES];
} spr_colour_analysis;

/* Applies the theorems, without a search. If they name no winner, the analysis is complete, and the state is
 * simplified: safe vertices have left `endangered`, and safe components have become tempo. */
spr_colour_winner spr_colour_judge(const spr_colour_board *board, spr_colour_state *state,
                                   spr_colour_analysis *found);

/* After spr_colour_judge has named no winner: writes the moves that need a search, up to twins and alike
 * colours, and returns their count. The greater are the likelier to win. There must be room
 * for one more than the colours times the open vertices. */
size_t spr_colour_list_moves(const spr_colour_board *board, const spr_colour_state *state,
                             const spr_colour_analysis *found, uint32_t *moves);

/* A labelled key, which is the same under any renaming of the colours. No list may be empty. */
enum { SPR_COLOUR_KEY_WORDS = SPR_WORD_VERTICES + 2 };
spr_key spr_colour_key_of(const spr_colour_board *board, const spr_colour_state *state,
                          uint64_t words[SPR_COLOUR_KEY_WORDS]);
void spr_colour_key_decode(const spr_colour_board *board, spr_key key, spr_colour_state *state);
