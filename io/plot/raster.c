#include "io/plot/raster.h"

#include <stdio.h>

#include "base/memory.h"

spr_raster spr_raster_blank(spr_box box, size_t columns, size_t rows) {
    return (spr_raster){box, columns, rows, spr_alloc(columns * rows, 1)};
}

static void trace_row(const spr_raster *raster, size_t row, unsigned kind, spr_bytes *path) {
    const uint8_t *cells = raster->cells + row * raster->columns;
    for (size_t column = 0, pen = 0; column < raster->columns; column++) {
        if (cells[column] != kind) continue;
        size_t begin = column;
        while (column < raster->columns && cells[column] == kind) column++;
        if (pen)
            spr_bytes_printf(path, "m%zu 0h%zu", begin - pen, column - begin);
        else
            spr_bytes_printf(path, "M%zu %zu.5h%zu", begin, row, column - begin);
        pen = column;
    }
}

void spr_raster_draw(spr_page *page, const spr_raster *raster, unsigned kind, const char *role,
                     const char *colour) {
    spr_bytes path = {0};
    for (size_t row = 0; row < raster->rows; row++) trace_row(raster, row, kind, &path);
    const spr_box box = raster->box;
    if (path.size)
        spr_bytes_printf(
            &page->body,
            "<path class=\"%s\" transform=\"matrix(%g 0 0 %g %g %g)\" fill=\"none\" stroke=\"%s\" "
            "shape-rendering=\"crispEdges\" d=\"%s\"/>\n",
            role, box.width / (double)raster->columns, box.height / (double)raster->rows, box.x, box.y,
            colour, spr_bytes_text(&path));
    spr_bytes_free(&path);
}

void spr_raster_draw_levels(spr_page *page, const spr_raster *raster, unsigned levels, spr_ramp *ramp) {
    for (unsigned level = 0; level < levels; level++) {
        char role[24];
        snprintf(role, sizeof role, "level-%u", level);
        spr_raster_draw(page, raster, level + 1, role, ramp(levels > 1 ? level / (levels - 1.0) : 0.5).text);
    }
}

void spr_ramp_draw(spr_page *page, spr_box box, unsigned levels, spr_ramp *ramp) {
    bool tall = box.height > box.width;
    spr_raster bar = spr_raster_blank(box, tall ? 1 : levels, tall ? levels : 1);
    for (unsigned i = 0; i < levels; i++) bar.cells[i] = (uint8_t)(tall ? levels - i : i + 1);
    spr_bytes_put_text(&page->body, "<g class=\"ramp\">\n");
    spr_raster_draw_levels(page, &bar, levels, ramp);
    spr_bytes_put_text(&page->body, "</g>\n");
    free(bar.cells);
}
