/* Grundy values of growing graphs, by recurrences on labelled subgraphs that try every move. */
#pragma once

#include <stdint.h>

/* The most vertices of a given graph, and for Graph Nim the most edges. Time can double with each. */
enum { PLAIN_GROWTH_MOST = 20 };

typedef enum plain_growth_game { PLAIN_GRAPH_NIM, PLAIN_NODE_KAYLES, PLAIN_ARC_KAYLES } plain_growth_game;

/* Bit w of rows[v] is the edge vw. The graph need not be connected. */
typedef struct plain_rooted {
    const uint64_t *rows;
    unsigned order, root;
} plain_rooted;

/* Each of these three sets values[n - 1] for n = 1 to `terms`. */

/* A path of n new edges hangs from the root. Time is quadratic in `terms`. */
void plain_tail(plain_growth_game game, plain_rooted graph, unsigned terms, unsigned *values);

/* A path of n new edges joins the roots. Time is quadratic in `terms`, for each pair of subgraphs. */
void plain_bridge(plain_growth_game game, plain_rooted left, plain_rooted right, unsigned terms,
                  unsigned *values);

/* Graph Nim with n new leaves at the root. */
void plain_leaves(plain_rooted graph, unsigned terms, unsigned *values);

/* Graph Nim on a path of m vertices with n leaves on one end. Sets values[(m - 1) * terms + n - 1] for
 * m = 1 to `longest` and n = 1 to `terms`. */
void plain_brooms(unsigned longest, unsigned terms, unsigned *values);
