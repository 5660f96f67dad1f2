/* Graph Nim from its rule alone: the mex over every set of edges at every vertex. */
#pragma once

enum { PLAIN_MOST_EDGES = 24 };

typedef struct plain_edges {
    unsigned count;
    unsigned ends[PLAIN_MOST_EDGES][2];
} plain_edges;

void plain_add_edge(plain_edges *graph, unsigned a, unsigned b);

/* The value of every set of edges, indexed by its bits. The caller frees them. */
unsigned char *plain_graph_nim_all(const plain_edges *graph);
