/* Recognises the connected graphs that have at most one vertex with more than two neighbours. */
#pragma once

#include "solver/graph/graph.h"

typedef enum spr_outline_kind {
    SPR_OUTLINE_OTHER,
    SPR_OUTLINE_PATH,
    SPR_OUTLINE_CYCLE,
    SPR_OUTLINE_SPIDER, /* stars and brooms too */
    SPR_OUTLINE_TADPOLE,
} spr_outline_kind;

/* For a spider or a tadpole, `legs` becomes the lengths of the paths that hang from the hub, shortest first.
 */
spr_outline_kind spr_outline_of(const spr_graph *connected, spr_numbers *legs);
