/* Link smoothing by minimax over the labelled edges, with the circles counted only at the end. */
#pragma once

#include <stdbool.h>

/* Memory triples with each edge. */
enum { PLAIN_MOST_CROSSINGS = 16, PLAIN_MOST_REGIONS = 32 };

/* A black graph, which may have loops and repeated edges. */
typedef struct plain_shadow {
    unsigned order, size;
    unsigned ends[PLAIN_MOST_CROSSINGS][2];
} plain_shadow;

/* Whether Knot can hold the game to so many circles. */
bool plain_knot_wins(const plain_shadow *shadow, unsigned circles, bool knot_starts);

/* The same after the starter has made this move. */
bool plain_knot_wins_after(const plain_shadow *shadow, unsigned circles, bool knot_starts, unsigned edge,
                           bool contracts);

unsigned plain_least_circles(const plain_shadow *shadow, bool knot_starts);
