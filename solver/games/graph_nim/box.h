/* Graph Nim on a piece with few bundles, however heavy. Its positions are the points of a box, with a
 * coordinate for each bundle, and one sweep gives all their values without listing a move.
 *
 * For a vertex v, let S(v, x) be the set of the values of x and of all that one move at v leads to. A move
 * takes a first edge and perhaps more, so S(v, x) is the value of x and the sets S(v, x - e) for the bundles
 * e at v. A point thus costs two unions of bit sets for each bundle. */
#pragma once

#include "base/stop_check.h"
#include "solver/games/graph_nim/weighted.h"

/* A value must fit in 16 bits. */
enum { SPR_BOX_WEIGHT = UINT16_MAX, SPR_BOX_BUNDLES = 40 };

typedef struct spr_box {
    uint64_t points;
    uint64_t strides[SPR_BOX_BUNDLES]; /* a point's number is the sum of its weights times these */
    uint16_t *values;
} spr_box;

/* What a sweep would take; both are infinite past the limits above. */
typedef struct spr_box_cost {
    double nanoseconds, bytes;
} spr_box_cost;

spr_box_cost spr_box_cost_of(const spr_weighted *piece);

/* `last` is the value of the position without edges: 0, or 1 in misère play. False, with nothing left to
 * release, if the stop check has stopped. */
bool spr_box_sweep(spr_box *box, const spr_weighted *piece, uint16_t last, spr_stop_check *stop_check,
                   spr_budget *budget);

void spr_box_release(spr_box *box, spr_budget *budget);
