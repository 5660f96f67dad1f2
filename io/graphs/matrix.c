/* Adjacency matrices, with labels above, on the left, both or neither. An entry counts the edges, or
 * the arcs from its row to its column. */
#include <string.h>

#include "io/graphs/sheet.h"

typedef struct frame {
    size_t top, left; /* 1 where there are labels */
    size_t width;     /* of the entries */
} frame;

static bool read_entry(spr_slice cell, double *value) {
    if (spr_slice_number(cell, value)) return true;
    *value = spr_slice_among(cell, "true");
    return spr_slice_among(cell, "true false");
}

/* Makes the labels the names of the vertices. False if two are the same, as the entries of a matrix are. */
static bool take_labels(spr_sheet *sheet, frame at) {
    spr_sheet_clear(sheet);
    size_t count = spr_sheet_split(sheet, 0);
    if (at.top && count < at.width) return false;
    for (size_t v = 0; v < at.width; v++) {
        if (!at.top && !spr_sheet_split(sheet, v)) return false;
        spr_slice label = sheet->cells.items[at.top ? count - at.width + v : 0];
        if (!label.length || spr_key_set_add(&sheet->names, label.at, label.length) != v) return false;
    }
    return true;
}

static frame find_frame(spr_sheet *sheet) {
    size_t rows = sheet->rows.count, last = spr_sheet_split(sheet, rows - 1),
           first = spr_sheet_split(sheet, 0);
    bool words = false;
    for (size_t i = 0; i < first; i++) words |= !read_entry(sheet->cells.items[i], &(double){0});
    frame labelled = {0};
    if (last == rows && (first + 1 == last || (first == last && words))) labelled = (frame){1, 1, last - 1};
    /* Above two columns, labels look like an edge, unless the entries are decimals and they are not. */
    bool decimals = !strchr(spr_sheet_line(sheet, 0), '.') && strstr(spr_sheet_line(sheet, rows - 1), "0.0");
    if (last + 1 == rows && first == last && (last > 2 || decimals)) labelled = (frame){1, 0, last};
    if (last == rows + 1 && rows > 2) labelled = (frame){0, 1, rows};
    if (labelled.width && take_labels(sheet, labelled)) return labelled;
    spr_sheet_clear(sheet);
    return (frame){0, 0, first};
}

/* Rows and columns may have labels of different kinds, but not the same ones in another order. */
static bool check_label(spr_sheet *sheet, size_t row, size_t vertex, spr_error *error) {
    spr_slice label = sheet->cells.items[0];
    size_t column = spr_key_set_find(&sheet->names, label.at, label.length);
    return column == vertex || column == SPR_NO_KEY ||
           spr_sheet_fail(sheet, row, error, "'%.*s' labels row %zu of the matrix, but column %zu",
                          SPR_SHOWN(label), vertex + 1, column + 1);
}

/* The entries above the diagonal, by column; those below must match them, unless they are arcs. */
typedef struct upper_entry {
    uint32_t row;
    double value;
} upper_entry;
typedef SPR_VECTOR(upper_entry) upper_column;

static bool read_row(spr_sheet *sheet, frame at, uint32_t v, upper_column *upper, spr_error *error) {
    size_t row = v + at.top, count = spr_sheet_split(sheet, row), matched = 0;
    if (count != at.width + at.left)
        return spr_sheet_fail(sheet, row, error, "%zu cells, where a row of this matrix has %zu", count,
                              at.width + at.left);
    if (at.left && !check_label(sheet, row, v, error)) return false;
    for (uint32_t w = 0; w < at.width; w++) {
        spr_slice cell = sheet->cells.items[w + at.left];
        double value = 0, mirror = 0;
        if (!read_entry(cell, &value) || value < 0 || value > UINT32_MAX || value != (uint32_t)value)
            return spr_sheet_fail(sheet, row, error,
                                  "the entry '%.*s' of the matrix is not a number of edges, such as 0 or 1",
                                  SPR_SHOWN(cell));
        bool mirrored = !sheet->directed && w < v;
        if (mirrored && matched < upper[v].count && upper[v].items[matched].row == w)
            mirror = upper[v].items[matched++].value;
        if (mirrored && value != mirror)
            return spr_sheet_fail(
                sheet, row, error,
                "the matrix is not symmetric: row %u has %.0f in column %u, but row %u has %.0f in column %u",
                v + 1, value, w + 1, w + 1, mirror, v + 1);
        if (!sheet->directed && w > v && value > 0) *SPR_PUSH(&upper[w]) = (upper_entry){v, value};
        for (unsigned copies = 0; !mirrored && copies < value && (copies < 2 || sheet->multiple); copies++)
            if (!spr_sheet_add_edge(sheet, row, v, w, error)) return false;
    }
    return true;
}

static bool read_rows(spr_sheet *sheet, frame at, spr_error *error) {
    size_t rows = sheet->rows.count - at.top;
    if (!spr_sheet_set_order(sheet, 0, at.width, error)) return false;
    upper_column *upper = spr_alloc(at.width, sizeof *upper);
    bool ok = true;
    for (uint32_t v = 0; ok && v < spr_min(rows, at.width); v++) ok = read_row(sheet, at, v, upper, error);
    for (size_t v = 0; v < at.width; v++) free(upper[v].items);
    free(upper);
    return ok &&
           (rows == at.width ||
            spr_sheet_fail(sheet, at.top + spr_min(rows - 1, at.width), error,
                           "the matrix is not square: it has %zu rows and %zu columns", rows, at.width));
}

static bool has_only_bits(spr_sheet *sheet, frame at) {
    for (size_t row = at.top; row < sheet->rows.count; row++) {
        size_t count = spr_sheet_split(sheet, row);
        double value = 0;
        for (size_t i = at.left; i < count; i++)
            if (!read_entry(sheet->cells.items[i], &value) || (value != 0 && value != 1)) return false;
    }
    return true;
}

static bool labels_agree(spr_sheet *sheet, frame at) {
    for (size_t v = 0; at.top && at.left && v < at.width; v++)
        if (!spr_sheet_split(sheet, v + 1) ||
            spr_key_set_find(&sheet->names, sheet->cells.items[0].at, sheet->cells.items[0].length) != v)
            return false;
    return true;
}

static bool is_sound_without_loops(spr_sheet *sheet, frame at) {
    spr_error ignored;
    if (!read_rows(sheet, at, &ignored)) return false;
    for (size_t i = 0; i < sheet->edges.count; i++)
        if (sheet->edges.items[i].a == sheet->edges.items[i].b) return false;
    return true;
}

/* Rows of two or three cells could be edges, so they have to make sense as a matrix. Three columns of 0 and
 * 1 make none as edges. */
bool spr_sheet_is_matrix(spr_sheet *sheet) {
    frame at = find_frame(sheet);
    size_t cells = at.width + at.left;
    bool arrow = spr_sheet_split(sheet, 0) > 1 && spr_sheet_is_arrow(sheet, sheet->cells.items[1]);
    bool matrix = cells > 3 && !arrow;
    if (cells <= 3 && labels_agree(sheet, at)) {
        bool bits = has_only_bits(sheet, at);
        matrix = cells == 3 ? (bits && sheet->rows.count > 1) ||
                                  (at.top == at.left && is_sound_without_loops(sheet, at))
                            : bits && is_sound_without_loops(sheet, at);
    }
    spr_sheet_clear(sheet);
    return matrix;
}

bool spr_sheet_read_matrix(spr_sheet *sheet, spr_error *error) {
    return read_rows(sheet, find_frame(sheet), error);
}
