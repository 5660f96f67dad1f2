/* A partition of the vertices in which each cell has a mate, perhaps itself. It stands for the oppositions
 * that map every cell onto its mate, and refining it loses none of them. */
#pragma once

#include "base/sort.h"
#include "base/watch.h"
#include "solver/graph/graph.h"

typedef struct spr_cell_range {
    uint32_t start, size; /* in `vertices` */
    uint32_t mate, parent;
} spr_cell_range;

/* All zeros is ready for use. */
typedef struct spr_mirror_partition {
    const spr_graph *graph;
    SPR_VECTOR(spr_cell_range) cells; /* some may be empty */
    uint32_t *vertices, *place, *cell;

    uint32_t *counts[2];
    spr_numbers numbers, queue, touched;
    SPR_VECTOR(spr_ranked) ranked;
} spr_mirror_partition;

void spr_mirror_partition_free(spr_mirror_partition *self);

/* Starts from one cell and refines it. These two are false if no opposition is left or the watch stops. */
bool spr_mirror_partition_begin(spr_mirror_partition *self, const spr_graph *graph, spr_watch *watch);

/* Keeps the oppositions that swap `v` with `w`, which lies in the mate of its cell. */
bool spr_mirror_partition_pair(spr_mirror_partition *self, uint32_t v, uint32_t w, spr_watch *watch);

/* Returns to when there were so many cells. */
void spr_mirror_partition_undo(spr_mirror_partition *self, size_t cells);

static inline const spr_cell_range *spr_cell_of(const spr_mirror_partition *self, uint32_t v) {
    return &self->cells.items[self->cell[v]];
}
