/* DIMACS: comments after "c", then "p edge VERTICES EDGES", then "e A B" or "a A B" for each edge, numbered
 * from 1. */
#include <inttypes.h>

#include "io/graphs/sheet.h"

static size_t split_words(spr_sheet *sheet, size_t row) {
    spr_row_split(spr_row_of(spr_sheet_line(sheet, row)), ' ', &sheet->cells);
    return sheet->cells.count;
}

static bool opens_with(spr_sheet *sheet, size_t row, const char *letters) {
    return split_words(sheet, row) && spr_slice_among(sheet->cells.items[0], letters);
}

static size_t after_comments(spr_sheet *sheet) {
    size_t row = 0;
    while (row < sheet->rows.count && opens_with(sheet, row, "c")) row++;
    return row;
}

static bool read_count(spr_slice cell, uint64_t *count) {
    *count = strtoull(cell.at, NULL, 10);
    return cell.length && spr_slice_within(cell, "0123456789") == cell.length;
}

/* Edges without their "p" line are DIMACS too, and are refused as that. */
bool spr_sheet_is_dimacs(spr_sheet *sheet) {
    size_t row = after_comments(sheet);
    uint64_t count = 0;
    if (row == sheet->rows.count || split_words(sheet, row) < 3) return false;
    const spr_slice *words = sheet->cells.items;
    if (spr_slice_among(words[0], sheet->directed ? "e a" : "e"))
        return read_count(words[1], &count) && read_count(words[2], &count);
    return spr_slice_among(words[0], "p") && spr_slice_among(words[1], "edge edges col graph tw td ds sp");
}

static bool read_edge(spr_sheet *sheet, size_t row, spr_error *error) {
    size_t first = opens_with(sheet, row, "e a"), count = sheet->cells.count - first;
    uint64_t ends[2] = {0};
    if (count < 2 || count > 2 + first || !read_count(sheet->cells.items[first], &ends[0]) ||
        !read_count(sheet->cells.items[first + 1], &ends[1]))
        return spr_sheet_fail(sheet, row, error, "'%.60s' is not an edge of DIMACS, such as 'e 1 2'",
                              spr_sheet_line(sheet, row));
    for (size_t i = 0; i < 2; i++)
        if (ends[i] < 1 || ends[i] > sheet->order)
            return spr_sheet_fail(sheet, row, error,
                                  "there is no vertex %.*s: the vertices are 1 to %" PRIu64,
                                  SPR_SHOWN(sheet->cells.items[first + i]), sheet->order);
    return spr_sheet_add_edge(sheet, row, (uint32_t)ends[0] - 1, (uint32_t)ends[1] - 1, error);
}

bool spr_sheet_read_dimacs(spr_sheet *sheet, spr_error *error) {
    size_t row = sheet->promise_row = after_comments(sheet);
    uint64_t order = 0, size = 0;
    if (!opens_with(sheet, row, "p") || sheet->cells.count != 4 ||
        !read_count(sheet->cells.items[2], &order) || !read_count(sheet->cells.items[3], &size))
        return spr_sheet_fail(sheet, row, error, "DIMACS needs 'p edge VERTICES EDGES' before its edges");
    if (!spr_sheet_set_order(sheet, row, order, error)) return false;
    sheet->promised = spr_min(size, INT64_MAX) + 1;
    sheet->base = 1;
    for (row++; row < sheet->rows.count; row++)
        if (!opens_with(sheet, row, "c n") && !read_edge(sheet, row, error)) return false;
    return true;
}
