#include "io/graphs/sheet.h"

#include <inttypes.h>
#include <string.h>

#include "io/graphs/flaw.h"
#include "io/graphs/text.h"
#include "solver/graph/draft.h"

void spr_sheet_clear(spr_sheet *sheet) {
    spr_key_set_free(&sheet->names);
    sheet->names = (spr_key_set){0};
    sheet->order = sheet->edges.count = sheet->edge_rows.count = sheet->name_rows.count = 0;
    sheet->fault_line = sheet->base = 0;
    sheet->respelt = sheet->has_words = false;
}

void spr_sheet_free(spr_sheet *sheet) {
    spr_bytes_free(&sheet->text);
    spr_key_set_free(&sheet->names);
    free(sheet->rows.items);
    free(sheet->cells.items);
    free(sheet->edges.items);
    free(sheet->edge_rows.items);
    free(sheet->name_rows.items);
    *sheet = (spr_sheet){0};
}

bool spr_sheet_add_row(spr_sheet *sheet, const char *line, uint64_t number, spr_error *error) {
    if (strlen(line) > SPR_MOST_TEXT - spr_min(sheet->text.size, SPR_MOST_TEXT))
        return spr_fail(error, SPR_BAD_INPUT, "too large: the limit is %d bytes for one graph",
                        SPR_MOST_TEXT);
    if (!spr_graph_fits(0, sheet->rows.count / 2, error)) return false;
    *SPR_PUSH(&sheet->rows) = (spr_sheet_row){sheet->text.size, number};
    /* A no-break space would make two vertices of names that look the same. */
    for (const char *odd = NULL; (odd = strstr(line, "\xc2\xa0")); line = odd + 2) {
        spr_bytes_put(&sheet->text, line, (size_t)(odd - line));
        spr_bytes_put_char(&sheet->text, ' ');
    }
    spr_bytes_put(&sheet->text, line, strlen(line) + 1);
    return true;
}

/* networkx ends a row with the edge's attributes, in braces. */
static spr_slice row_of(const spr_sheet *sheet, size_t index) {
    spr_slice row = spr_row_of(spr_sheet_line(sheet, index));
    const char *brace = row.length && row.at[row.length - 1] == '}' ? memchr(row.at, '{', row.length) : NULL;
    if (!brace || brace == row.at || !strchr(SPR_SEPARATORS, brace[-1]) || !strchr("}'\"", brace[1]))
        return row;
    row.length = (size_t)(brace - row.at);
    while (row.length && strchr(SPR_SEPARATORS, row.at[row.length - 1])) row.length--;
    return row;
}

size_t spr_sheet_split(spr_sheet *sheet, size_t index) {
    spr_slice row = row_of(sheet, index);
    spr_slices *cells = &sheet->cells;
    if (sheet->packed) {
        row = spr_slice_bare(row);
        for (cells->count = 0; row.length; row = spr_slice_after(row, 1))
            *SPR_PUSH(cells) = (spr_slice){row.at, 1};
        return cells->count;
    }
    char separator = spr_row_separator(row);
    bool has_names = sheet->separator != ' ' && separator != sheet->separator &&
                     spr_slice_within(row, "0123456789" SPR_SEPARATORS) < row.length;
    if (has_names && (separator == ' ' || memchr(row.at, sheet->separator, row.length)))
        separator = sheet->separator;
    spr_row_split(row, separator, cells);
    size_t kept = 0;
    for (size_t i = spr_min(sheet->margin, cells->count); i < cells->count; i++)
        if (cells->items[i].length || !sheet->squeezed || separator != '\t')
            cells->items[kept++] = cells->items[i];
    return cells->count = kept;
}

static void find_layout(spr_sheet *sheet) {
    size_t count = sheet->rows.count, margin = SIZE_MAX;
    size_t rows_with[UINT8_MAX + 1] = {0};
    bool packed = count > 1;
    sheet->separator = ' ';
    for (size_t i = 0; i < count; i++) {
        spr_slice row = row_of(sheet, i), bare = spr_slice_bare(row);
        char separator = spr_row_separator(row);
        if (separator != ' ' && ++rows_with[(uint8_t)separator] > rows_with[(uint8_t)sheet->separator])
            sheet->separator = separator;
        packed &= bare.length == count && spr_slice_within(bare, "01") == count;
    }
    for (size_t i = 0; i < count && margin; i++) {
        size_t cells = spr_sheet_split(sheet, i), empty = 0;
        while (empty < cells && !sheet->cells.items[empty].length) empty++;
        margin = spr_min(margin, empty);
    }
    sheet->margin = margin;
    sheet->packed = packed;
}

static bool fits(spr_sheet *sheet, size_t row, uint64_t order, uint64_t size, spr_error *error) {
    if (spr_graph_fits(order, size, error)) return true;
    sheet->fault_line = sheet->rows.items[row].line;
    return false;
}

bool spr_sheet_set_order(spr_sheet *sheet, size_t row, uint64_t order, spr_error *error) {
    sheet->order = order;
    if (sheet->directed && order > SPR_MOST_DIRECTED_SHEET)
        return spr_sheet_fail(sheet, row, error,
                              "too large: the limit is %d vertices for a list or a matrix of arcs",
                              SPR_MOST_DIRECTED_SHEET);
    return fits(sheet, row, order, 0, error);
}

bool spr_sheet_add_edge(spr_sheet *sheet, size_t row, uint32_t a, uint32_t b, spr_error *error) {
    *SPR_PUSH(&sheet->edges) = (spr_edge){a, b};
    *SPR_PUSH(&sheet->edge_rows) = (uint32_t)row;
    return fits(sheet, row, 0, sheet->edges.count, error);
}

static bool read_cells(spr_sheet *sheet, spr_error *error) {
    if (spr_sheet_names_ends(sheet)) return spr_sheet_read_edges(sheet, error);
    if (spr_sheet_is_neighbours(sheet)) return spr_sheet_read_neighbours(sheet, error);
    return spr_sheet_is_matrix(sheet) ? spr_sheet_read_matrix(sheet, error)
                                      : spr_sheet_read_edges(sheet, error);
}

/* Only at the end is it known whether 01 and 1 are one number or two names. */
static bool read_any(spr_sheet *sheet, spr_error *error) {
    if (spr_sheet_is_dimacs(sheet)) return spr_sheet_read_dimacs(sheet, error);
    spr_sheet_drop_brackets(sheet);
    find_layout(sheet);
    if (!read_cells(sheet, error)) return false;
    if (!sheet->respelt || !sheet->has_words) return true;
    spr_sheet_clear(sheet);
    sheet->exact = true;
    sheet->squeezed = false;
    return read_cells(sheet, error);
}

static const char *name_of(const spr_sheet *sheet, uint32_t vertex, spr_bytes *text) {
    if (spr_key_set_count(&sheet->names)) {
        size_t length = 0;
        const void *name = spr_key_set_at(&sheet->names, vertex, &length);
        spr_bytes_put(text, name, length);
    } else {
        spr_bytes_put_decimal(text, vertex + sheet->base);
    }
    return spr_bytes_text(text);
}

/* Files that give each edge in both directions count either the edges or the lines. */
static bool keeps_promise(spr_sheet *sheet, const spr_graph *graph, spr_error *error) {
    uint64_t promised = sheet->promised - 1;
    return !sheet->promised || promised == sheet->edges.count || promised == graph->size ||
           spr_sheet_fail(sheet, sheet->promise_row, error, "%" PRIu64 " edges are announced, but %zu follow",
                          promised, sheet->edges.count);
}

bool spr_sheet_read(spr_sheet *sheet, spr_graph *graph, spr_bytes *flaw, uint64_t *line, spr_error *error) {
    bool ok = read_any(sheet, error);
    size_t flawed = ok ? spr_flaw_find(graph, (uint32_t)sheet->order, &sheet->edges, sheet->directed) : 0;
    ok = ok && keeps_promise(sheet, graph, error);
    *line = sheet->fault_line;
    if (!ok || flawed == sheet->edges.count) return ok;
    spr_bytes a = {0}, b = {0};
    spr_edge edge = sheet->edges.items[flawed];
    spr_flaw_name(name_of(sheet, edge.a, &a), name_of(sheet, edge.b, &b), sheet->directed, flaw);
    *line = sheet->rows.items[sheet->edge_rows.items[flawed]].line;
    spr_bytes_free(&a);
    spr_bytes_free(&b);
    return true;
}
