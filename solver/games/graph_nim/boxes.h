/* Chooses between a sweep of a box and a search, and keeps the boxes of one start. A box also holds every
 * later position of its piece, so that one sweep serves all moves. */
#pragma once

#include "solver/games/graph_nim/box.h"

typedef struct spr_kept_box {
    spr_box box;
    spr_bundles bundles; /* tidy, and numbered as on the board */
    spr_words strides;   /* for each of those */
} spr_kept_box;

/* Set the first two fields, and zero the rest. */
typedef struct spr_boxes {
    spr_stop_check *stop_check;
    spr_budget *budget;
    SPR_VECTOR(spr_kept_box) kept;
} spr_boxes;

/* Gives all memory back, and leaves the struct fit for use. */
void spr_boxes_forget(spr_boxes *self);

typedef enum spr_box_verdict {
    SPR_BOX_HAS_VALUE,
    SPR_BOX_UNUSED,    /* a search is quicker, or the stop check has stopped */
    SPR_BOX_TOO_LARGE, /* for --memory, and a search is no remedy */
} spr_box_verdict;

/* The value of the sum of some pieces, which spr_weighted_reduce has made of the tidy list `given`. */
spr_box_verdict spr_boxes_value(spr_boxes *self, const spr_bundles *given, const spr_weighted *pieces,
                                size_t count, bool misere, uint32_t *value);
