/* The invariants of a graph, straight from their definitions. */
#pragma once

#include "base/stop_check.h"
#include "base/table.h"
#include "solver/graph/graph.h"

typedef enum spr_plain_invariant_kind {
    SPR_PLAIN_MIN_DEGREE,
    SPR_PLAIN_MAX_DEGREE,
    SPR_PLAIN_REGULAR,
    SPR_PLAIN_COMPONENTS,
    SPR_PLAIN_CONNECTED,
    SPR_PLAIN_BIPARTITE,
    SPR_PLAIN_DIAMETER,
    SPR_PLAIN_GIRTH,
    SPR_PLAIN_TRIANGLES,
    SPR_PLAIN_MATCHING_NUMBER,
    SPR_PLAIN_CLIQUE_NUMBER,
    SPR_PLAIN_INDEPENDENCE_NUMBER,
    SPR_PLAIN_CHROMATIC_NUMBER,
    SPR_PLAIN_DOMINATION_NUMBER,
    SPR_PLAIN_AUTOMORPHISMS,
    SPR_PLAIN_ORBITS,
} spr_plain_invariant_kind;

/* The cell means nothing if the stop check stops, as it does for memory on a graph that is too large. The
 * digits of a huge number go in `text`. */
spr_cell spr_plain_invariant(spr_plain_invariant_kind kind, const spr_graph *graph,
                             spr_stop_check *stop_check, spr_bytes *text);
