#include "io/plot/scatter.h"

#include <math.h>
#include <stdlib.h>

enum { CELL_SIZE = 2 };

void spr_scatter_begin(spr_scatter *scatter, spr_box box, uint64_t total) {
    scatter->size = total <= 120 ? 6 : total <= 400 ? 4.4 : total <= 1200 ? 3.4 : 2.4;
    if (spr_scatter_is_dense(total))
        scatter->grid =
            spr_raster_blank(box, (size_t)(box.width / CELL_SIZE), (size_t)(box.height / CELL_SIZE));
}

static size_t cell_of(double offset, double length, size_t cells) {
    double place = offset * (double)cells / length;
    return place >= (double)cells ? cells - 1 : place > 0 ? (size_t)place : 0;
}

void spr_scatter_add(spr_scatter *scatter, double x, double y) {
    const spr_raster *grid = &scatter->grid;
    scatter->count++;
    if (grid->cells)
        grid->cells[cell_of(y - grid->box.y, grid->box.height, grid->rows) * grid->columns +
                    cell_of(x - grid->box.x, grid->box.width, grid->columns)] = 1;
    else
        spr_marker_put(scatter->shape, x, y, scatter->size, &scatter->path);
}

void spr_scatter_finish(spr_scatter *scatter, spr_page *page) {
    if (scatter->grid.cells) spr_raster_draw(page, &scatter->grid, 1, scatter->role, scatter->colour);
    const spr_pen pen = {scatter->role, scatter->colour, spr_marker_weight(scatter->shape, scatter->size),
                         .round = true};
    spr_page_stroke(page, pen, &scatter->path);
    spr_bytes_free(&scatter->path);
    free(scatter->grid.cells);
}
