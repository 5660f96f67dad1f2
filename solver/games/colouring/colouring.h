/* Bodlaender's colouring game. Alice and Bob take turns to colour a vertex properly, and Alice wins if every
 * vertex gets a colour. A position is the moves so far, such as "3=1 0=2", or NULL at the start. */
#pragma once

#include "solver/play/moves.h"

enum { SPR_MOST_COLOURS = 10000 };

/* The `settings` of the rules. */
typedef struct spr_colouring {
    uint32_t colours; /* 0 if no column needs the number */
    bool bob_starts;
    uint32_t quick_limit; /* positions that one quick search may visit; 0 for the default */
} spr_colouring;

/* A position, by vertex. Colours count from 1, and 0 is none. */
typedef struct spr_partial_colouring {
    uint32_t colour[SPR_WORD_VERTICES];
    bool bob_moves;
} spr_partial_colouring;

spr_partial_colouring spr_colouring_read(const spr_colouring *game, const char *position);

bool spr_colouring_allows(const spr_partial_colouring *at, const spr_graph *graph, uint32_t v,
                          uint32_t colour);

/* Whether Alice wins from the start on the solver's graph, with so many colours in place of the game's. */
bool spr_alice_wins_with(spr_solver *solver, uint32_t colours);

extern const spr_rules spr_colouring_rules;
extern const spr_move_rules spr_colouring_moves;
