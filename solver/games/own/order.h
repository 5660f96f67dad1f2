/* Puts the vertices of a marked graph or digraph in an order that seldom depends on how they were numbered.
 *
 * Colours are refined, and a tie is broken by picking a vertex, with no look at the other choices. That is
 * canonical whenever tied vertices are alike by symmetry, as in every forest and nearly every graph. Where it
 * is not, a position has a few keys instead of one. That costs only time, since a key spells out its graph.
 */
#pragma once

#include "solver/games/own/board.h"

typedef struct spr_marked_edge {
    uint8_t from, to, mark;
} spr_marked_edge;

/* A zeroed struct is ready for use. Release `edges.items` with free. */
typedef struct spr_marked_graph {
    unsigned order;
    bool directed;
    uint8_t marks[SPR_BOARD_VERTICES];
    SPR_VECTOR(spr_marked_edge) edges; /* an undirected one comes once */
} spr_marked_graph;

/* Sets the graph to these vertices, renumbered in order, with the edges that have an end in `inner`. */
void spr_marked_graph_set(spr_marked_graph *graph, const spr_view *view, bool directed,
                          const spr_mask *vertices, const spr_mask *inner);

/* Gives each vertex its place. Returns the work, in units of poll budget. */
uint64_t spr_marked_graph_order(const spr_marked_graph *graph, uint8_t *place);

/* Isomorphic graphs always have the same digest, and others seldom. */
uint64_t spr_marked_graph_digest(const spr_marked_graph *graph);
