/* Simple graphs and digraphs, as sorted adjacency lists and, up to 64 vertices, as a word for each vertex. */
#pragma once

#include "base/bytes.h"
#include "base/memory.h"
#include "base/numbers.h"

enum { SPR_MOST_VERTICES = 100000, SPR_MOST_EDGES = 50000000, SPR_WORD_VERTICES = 64 };
#define SPR_NO_VERTEX UINT32_MAX

typedef struct spr_edge {
    uint32_t a, b;
} spr_edge;

typedef SPR_VECTOR(spr_edge) spr_edges;

/* A zeroed struct is the graph without vertices. Setting a graph again reuses its memory. */
typedef struct spr_graph {
    uint32_t order, size; /* vertices and edges */
    bool directed;        /* then the edges are arcs, and the neighbours are out-neighbours */
    uint32_t columns;     /* c if it was built as grid(r,c), or else 0. Only this tells a row from a column */
    spr_numbers first;    /* where each vertex's neighbours begin in `adjacent`, and where they end */
    spr_numbers adjacent;
    uint64_t rows[SPR_WORD_VERTICES];

    /* The loops and repeated edges of its input, each with a <= b. Only games on multigraphs see them. */
    spr_edges surplus;
    bool lost_surplus; /* an operator has dropped some of an operand's surplus */
} spr_graph;

void spr_graph_free(spr_graph *graph);

/* Loops and repeated edges go to `surplus`. Returns one of them, or else an edge at SPR_NO_VERTEX. */
spr_edge spr_graph_set_edges(spr_graph *graph, uint32_t order, const spr_edge *edges, size_t count);

/* The same for a directed graph, with each arc from a to b. Opposite arcs do not repeat each other. */
spr_edge spr_graph_set_arcs(spr_graph *graph, uint32_t order, const spr_edge *arcs, size_t count);

/* The rows must be symmetric and without loops. They may be the graph's own. */
void spr_graph_set_rows(spr_graph *graph, uint32_t order, const uint64_t *rows);

void spr_graph_drop_surplus(spr_graph *graph);

static inline bool spr_graph_is_small(const spr_graph *graph) { return graph->order <= SPR_WORD_VERTICES; }

static inline uint32_t spr_degree(const spr_graph *graph, uint32_t v) {
    return graph->first.items[v + 1] - graph->first.items[v];
}

static inline const uint32_t *spr_neighbours(const spr_graph *graph, uint32_t v) {
    return graph->adjacent.items + graph->first.items[v];
}

/* `w` points to each neighbour in turn, in increasing order. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define SPR_EACH_NEIGHBOUR(w, graph, v)                                                                      \
    for (const uint32_t *w = spr_neighbours(graph, v), *w##_end = spr_neighbours(graph, (v) + 1);            \
         w < w##_end; w++)
/* NOLINTEND(bugprone-macro-parentheses) */

bool spr_adjacent(const spr_graph *graph, uint32_t v, uint32_t w);

/* Whether two vertices have the same neighbours besides each other, so that swapping them is a symmetry of
 * an undirected graph. */
bool spr_are_twins(const spr_graph *graph, uint32_t v, uint32_t w);

/* Gives each vertex the least of its twins, itself included. */
void spr_twins_find(const spr_graph *graph, spr_numbers *twin);

uint32_t spr_largest_degree(const spr_graph *graph);

/* Breadth-first search from the first `count` vertices of the queue, which has room for all vertices. Each
 * vertex that it finds with a depth of 0 gets its parent's depth plus one. */
void spr_graph_spread(const spr_graph *graph, uint32_t *queue, size_t count, uint32_t *depth);

/* Appends the edges, each with a < b, or the arcs. `shift` is added to both ends. */
void spr_graph_list_edges(const spr_graph *graph, uint32_t shift, spr_edges *edges);

/* Appends the edges and the surplus, sorted by the lesser end and then by the greater. */
void spr_graph_list_all_edges(const spr_graph *graph, spr_edges *edges);

void spr_graph_write(const spr_graph *graph, spr_bytes *bytes);
void spr_graph_read(spr_reader *reader, spr_graph *graph);

/* The vertices of `within` that can be reached from `seed`, which is among them. */
static inline uint64_t spr_rows_reach(const uint64_t *rows, uint64_t within, uint64_t seed) {
    uint64_t unseen = within & ~seed;
    for (uint64_t open = seed; open && unseen;) {
        uint64_t found = rows[spr_pop_bit(&open)] & unseen;
        open |= found;
        unseen &= ~found;
    }
    return within & ~unseen;
}
