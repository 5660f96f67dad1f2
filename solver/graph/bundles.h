/* A multigraph as a list of bundles. A bundle is all the parallel edges between two vertices, or all the
 * loops at one, and its weight is their number. */
#pragma once

#include "solver/graph/graph.h"

/* A graph holds each edge of its surplus, so making a move copies them all. This bounds the copies that a
 * list of moves may lead to. */
enum { SPR_MOST_COPIED_EDGES = 1 << 30 };

typedef struct spr_bundle {
    uint32_t a, b; /* a <= b */
    uint32_t weight;
} spr_bundle;

typedef SPR_VECTOR(spr_bundle) spr_bundles;

static inline spr_bundle spr_bundle_of(uint32_t v, uint32_t w, uint32_t weight) {
    return v < w ? (spr_bundle){v, w, weight} : (spr_bundle){w, v, weight};
}

static inline bool spr_bundle_is_at(spr_bundle bundle, uint32_t v) { return bundle.a == v || bundle.b == v; }
static inline uint32_t spr_other_end(spr_bundle bundle, uint32_t v) { return bundle.a ^ bundle.b ^ v; }

/* Sorts by the lesser end and then by the greater, adds up the bundles that have the same ends, and drops
 * those of weight 0. The whole weight must be at most SPR_MOST_EDGES. */
void spr_bundles_tidy(spr_bundles *bundles);

/* In a tidy list; NULL if there is none. */
spr_bundle *spr_bundle_find(const spr_bundles *bundles, uint32_t v, uint32_t w);

uint64_t spr_bundles_weight(const spr_bundles *bundles);

/* Replaces the list by the tidy one of an undirected graph, with its surplus. */
void spr_graph_list_bundles(const spr_graph *graph, spr_bundles *bundles);

/* No two bundles may have the same ends. */
void spr_graph_set_bundles(spr_graph *graph, uint32_t order, const spr_bundles *bundles);
