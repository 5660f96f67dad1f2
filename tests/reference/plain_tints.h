/* The games on tinted graphs, and the kinds of opposability, from their definitions alone. */
#pragma once

#include "tests/reference/plain_games.h"

typedef enum plain_tinted_game { PLAIN_SNORT, PLAIN_COL, PLAIN_DIGRAPH_PLACEMENT } plain_tinted_game;

/* Changes the tints, a string, by a move of 'L' or 'R'. False if that is not legal. */
bool plain_place(plain_tinted_game game, const plain_graph *graph, char *tints, char player, unsigned v);

/* Whether the player wins by moving first. NULL is all dots. */
bool plain_wins(plain_tinted_game game, const plain_graph *graph, const char *tints, char player);
unsigned plain_impartial_snort(const plain_graph *graph, const char *tints);

typedef struct plain_mirrors {
    uint64_t oppositions, almost_oppositions;
    bool compatible, compatible_at_one_vertex;
} plain_mirrors;

/* Goes through every set of vertices, so keep to a dozen. */
plain_mirrors plain_count_mirrors(const plain_graph *graph);
