/* The connected pieces of a multigraph, reduced to what matters in Graph Nim.
 *
 * A move at a leaf is also a move at its neighbour. So the bundles that hang from a vertex and the loops at
 * it play exactly as one bundle of loops, its *heap*, in misère play too. A star is one vertex with a heap.
 */
#pragma once

#include "solver/graph/bundles.h"

/* A bundle that was given, and the one of its piece that has its edges. */
typedef struct spr_bundle_source {
    uint32_t given, bundle;
} spr_bundle_source;

/* A view of a multigraph without isolated vertices. Its bundles have different ends, and none is empty. */
typedef struct spr_weighted {
    uint32_t order, count;
    uint32_t weight; /* of all bundles */
    uint32_t source_count;
    spr_bundle *bundles;
    spr_bundle_source *sources;
} spr_weighted;

/* A zeroed struct is ready for use. */
typedef struct spr_weighted_reduction {
    SPR_VECTOR(spr_weighted) pieces; /* in order of their least vertices */
    SPR_VECTOR(spr_bundle_source) sources;
    spr_bundles bundles;
    spr_numbers scratch;
} spr_weighted_reduction;

void spr_weighted_reduction_free(spr_weighted_reduction *self);

/* The bundles must have different ends, and may be empty. */
void spr_weighted_reduce(spr_weighted_reduction *self, uint32_t order, const spr_bundles *given);

/* Whether only its heaps have parallel edges, so that it plays as a simple graph with leaves for those. */
bool spr_weighted_is_simple(const spr_weighted *piece);

/* Sets the graph to that simple one. `edges` is scratch space. */
void spr_weighted_spell_out(const spr_weighted *piece, spr_edges *edges, spr_graph *graph);

/* Whether swapping two vertices is a symmetry. `zeros` has a 0 for each vertex, and is left so. */
bool spr_bundles_have_twins(const spr_bundle *bundles, size_t count, uint32_t v, uint32_t w, uint32_t *zeros);
