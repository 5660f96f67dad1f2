/* Games and symmetries from their definitions alone, on a matrix of at most 32 vertices. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PLAIN_MOST_VERTICES = 32 };

typedef struct plain_graph {
    unsigned order;
    bool edge[PLAIN_MOST_VERTICES][PLAIN_MOST_VERTICES];
} plain_graph;

/* Memory doubles with each vertex, or for Graph Nim with each edge. */
unsigned plain_node_kayles(const plain_graph *graph);
unsigned plain_arc_kayles(const plain_graph *graph);
unsigned plain_graph_nim(const plain_graph *graph);

bool plain_opposable(const plain_graph *graph);

/* Whether some isomorphism takes `v` to `w`; with -1 for both, whether there is any. */
bool plain_isomorphic(const plain_graph *a, const plain_graph *b, int v, int w);
