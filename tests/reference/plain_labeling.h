/* The labeling games by minimax to the last move, with each rule checked from its definition. */
#pragma once

#include "tests/reference/plain_games.h"

enum { PLAIN_MOST_ITEMS = 20, PLAIN_MOST_LABELS = 64, PLAIN_ALICE = 0, PLAIN_BOB = 1 };

typedef enum plain_label_rule {
    PLAIN_MAGIC_EDGE,
    PLAIN_MAGIC_TOTAL,
    PLAIN_DISTANCE,
    PLAIN_RADIO,
    PLAIN_DIFFERENCE,
    PLAIN_SUM,
} plain_label_rule;

typedef enum plain_goal { PLAIN_MAKER_BREAKER, PLAIN_ACHIEVEMENT, PLAIN_AVOIDANCE } plain_goal;

typedef struct plain_labeling {
    plain_label_rule rule;
    plain_goal goal;
    bool local, repeats, spaced, passes[2];
    unsigned first, bias[2];
    uint32_t modulus;                   /* or 0 */
    uint32_t gaps[PLAIN_MOST_VERTICES]; /* by distance, from 1 */
    uint32_t labels[PLAIN_MOST_LABELS], label_count;
} plain_labeling;

/* A label on the edge from a to b, or on a vertex if they are equal. */
typedef struct plain_placing {
    bool passes;
    unsigned a, b;
    uint32_t label;
} plain_placing;

/* How many vertices and edges take a label. */
unsigned plain_item_count(plain_label_rule rule, const plain_graph *graph);

unsigned plain_labeling_winner(const plain_labeling *game, const plain_graph *graph);

/* Whether the game is over before it starts. */
bool plain_labeling_is_over(const plain_labeling *game, const plain_graph *graph);

/* Whether this is a legal first move with which the starter wins. */
bool plain_placing_wins(const plain_labeling *game, const plain_graph *graph, plain_placing move);
