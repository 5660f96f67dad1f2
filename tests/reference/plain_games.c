#include "tests/reference/plain_games.h"

#include <stdlib.h>

#include "tests/reference/plain_graph_nim.h"

/* `known` holds each value plus one. */
static unsigned kayles(const plain_graph *graph, bool arcs, uint32_t left, unsigned char *known) {
    if (known[left]) return known[left] - 1U;
    uint64_t seen = 0;
    for (unsigned v = 0; v < graph->order; v++) {
        if (!(left >> v & 1)) continue;
        uint32_t closed = 1U << v;
        for (unsigned w = 0; w < graph->order; w++) {
            if (!graph->edge[v][w] || !(left >> w & 1)) continue;
            closed |= 1U << w;
            if (arcs) seen |= UINT64_C(1) << kayles(graph, arcs, left & ~(1U << v | 1U << w), known);
        }
        if (!arcs) seen |= UINT64_C(1) << kayles(graph, arcs, left & ~closed, known);
    }
    unsigned value = 0;
    while (seen >> value & 1) value++;
    known[left] = (unsigned char)(value + 1);
    return value;
}

static unsigned whole_kayles(const plain_graph *graph, bool arcs) {
    unsigned char *known = calloc((size_t)1 << graph->order, 1);
    unsigned value = kayles(graph, arcs, (uint32_t)(((uint64_t)1 << graph->order) - 1), known);
    free(known);
    return value;
}

unsigned plain_node_kayles(const plain_graph *graph) { return whole_kayles(graph, false); }
unsigned plain_arc_kayles(const plain_graph *graph) { return whole_kayles(graph, true); }

unsigned plain_graph_nim(const plain_graph *graph) {
    plain_edges edges = {0};
    for (unsigned v = 0; v < graph->order; v++)
        for (unsigned w = 0; w < v; w++)
            if (graph->edge[v][w]) plain_add_edge(&edges, v, w);
    unsigned char *values = plain_graph_nim_all(&edges);
    unsigned value = values[(1U << edges.count) - 1];
    free(values);
    return value;
}

/* Whether `v` can go to `w`, given the images so far; -1 is none yet. */
static bool fits(const plain_graph *a, const plain_graph *b, const int *image, unsigned v, unsigned w) {
    for (unsigned u = 0; u < a->order; u++)
        if (image[u] >= 0 && (image[u] == (int)w || a->edge[u][v] != b->edge[image[u]][w])) return false;
    return true;
}

static bool complete_map(const plain_graph *a, const plain_graph *b, int *image, bool opposing) {
    unsigned v = 0;
    while (v < a->order && image[v] >= 0) v++;
    if (v == a->order) return true;
    for (unsigned w = 0; w < b->order; w++) {
        if (!fits(a, b, image, v, w) || (opposing && (w == v || a->edge[v][w] || !fits(a, b, image, w, v))))
            continue;
        image[v] = (int)w;
        if (opposing) image[w] = (int)v;
        if (complete_map(a, b, image, opposing)) return true;
        image[v] = -1;
        if (opposing) image[w] = -1;
    }
    return false;
}

static bool has_map(const plain_graph *a, const plain_graph *b, int v, int w, bool opposing) {
    int image[PLAIN_MOST_VERTICES];
    for (int u = 0; u < PLAIN_MOST_VERTICES; u++) image[u] = u == v ? w : -1;
    return a->order == b->order && complete_map(a, b, image, opposing);
}

bool plain_opposable(const plain_graph *graph) { return has_map(graph, graph, -1, -1, true); }
bool plain_isomorphic(const plain_graph *a, const plain_graph *b, int v, int w) {
    return has_map(a, b, v, w, false);
}
