/* Points of one kind. A few are drawn one by one; many fill the cells of a fine grid, so that the page does
 * not grow with their number and no outlier is lost. */
#pragma once

#include "io/plot/raster.h"

typedef struct spr_scatter {
    const char *role, *colour;
    spr_marker shape;
    double size;
    uint64_t count;
    spr_bytes path;
    spr_raster grid; /* with no cells if the points are few */
} spr_scatter;

/* Whether a panel with so many points, of all kinds, has too many to draw one by one. */
static inline bool spr_scatter_is_dense(uint64_t total) { return total > 4000; }

/* The scatter has its role, colour and shape, and is otherwise zero. */
void spr_scatter_begin(spr_scatter *scatter, spr_box box, uint64_t total);

/* The point is a place on the page. */
void spr_scatter_add(spr_scatter *scatter, double x, double y);

/* Draws the points and frees them. */
void spr_scatter_finish(spr_scatter *scatter, spr_page *page);
