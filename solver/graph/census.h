/* How many graphs of a kind there are up to isomorphism, by Polya counting. Each kind has one graph
 * without vertices. The counts are exact up to the orders given here. */
#pragma once

#include <stdint.h>

enum {
    SPR_MOST_COUNTED_GRAPHS = 12,
    SPR_MOST_COUNTED_BIPARTITE = 16,
    SPR_MOST_COUNTED_TREES = 32,
    SPR_MOST_COUNTED_DIGRAPHS = 7,
    SPR_MOST_COUNTED_MULTIGRAPHS = 12 /* edges */
};

uint64_t spr_count_graphs(unsigned order);
uint64_t spr_count_connected(unsigned order);
uint64_t spr_count_bipartite(unsigned order);
uint64_t spr_count_trees(unsigned order);
uint64_t spr_count_digraphs(unsigned order);    /* without loops; opposite arcs are allowed */
uint64_t spr_count_multigraphs(unsigned edges); /* connected and loopless; with no edge, a vertex */

enum { SPR_MOST_COUNTED_BY_SIZE = 32 }; /* vertices */
#define SPR_MOST_COUNTED UINT64_C(1000000000000000000)
#define SPR_UNCOUNTED UINT64_MAX

/* The graphs, and the connected ones, with so many vertices and edges. Both are SPR_UNCOUNTED if the graphs
 * are more than SPR_MOST_COUNTED. */
uint64_t spr_count_graphs_by_size(unsigned order, unsigned size);
uint64_t spr_count_connected_by_size(unsigned order, unsigned size);
