/* Adjacency lists: a vertex and its neighbours on each row. An edge may be given from one end or both,
 * and an arc is given from its start. */
#include <string.h>

#include "base/sort.h"
#include "io/graphs/flaw.h"
#include "io/graphs/sheet.h"

/* Takes the colon out of "0: 1 2". False for a row without one. */
static bool split_list(spr_sheet *sheet, size_t row) {
    spr_slice text = spr_row_of(spr_sheet_line(sheet, row));
    size_t before = spr_slice_until(text, ":");
    spr_slice vertex = spr_slice_bare((spr_slice){text.at, before});
    spr_slice rest = spr_slice_after(text, spr_min(before + 1, text.length));
    /* Without a space after it, a colon may be part of a name, such as 12:30. */
    bool parts = !rest.length || strchr(" \t", *rest.at) ||
                 (spr_slice_within(vertex, SPR_DIGITS) == vertex.length && vertex.length &&
                  spr_slice_within(rest, SPR_DIGITS SPR_SEPARATORS) == rest.length);
    if (before == text.length || spr_slice_until(vertex, SPR_SEPARATORS) < vertex.length || !parts) {
        spr_sheet_split(sheet, row);
        return false;
    }
    rest = spr_slice_after(rest, spr_slice_within(rest, " \t"));
    spr_row_split(rest, spr_row_separator(rest), &sheet->cells);
    SPR_PUSH(&sheet->cells);
    memmove(sheet->cells.items + 1, sheet->cells.items, (sheet->cells.count - 1) * sizeof(spr_slice));
    sheet->cells.items[0] = vertex;
    return true;
}

static bool read_arcs(spr_sheet *sheet, spr_error *error) {
    bool *listed = spr_alloc(SPR_MOST_VERTICES, sizeof *listed), ok = true;
    for (size_t row = 0; ok && row < sheet->rows.count; row++) {
        split_list(sheet, row);
        uint32_t v = 0, w = 0;
        for (size_t i = 0; ok && i < sheet->cells.count; i++) {
            ok = spr_sheet_vertex(sheet, row, sheet->cells.items[i], i ? &w : &v, error);
            if (ok && i) ok = spr_sheet_add_edge(sheet, row, v, w, error);
        }
        if (!ok || !sheet->cells.count) continue;
        if (listed[v])
            ok = spr_sheet_fail(sheet, row, error, "a second list of neighbours for '%.*s'",
                                SPR_SHOWN(sheet->cells.items[0]));
        listed[v] = true;
    }
    free(listed);
    return ok;
}

/* Drops each arc that answers an earlier one in the other direction, and counts them. */
static size_t merge_arcs(spr_sheet *sheet) {
    size_t count = sheet->edges.count, kept = 0;
    spr_edge *arcs = sheet->edges.items;
    spr_ranked *sorted = spr_alloc(count, sizeof *sorted);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = (spr_ranked){spr_min(arcs[i].a, arcs[i].b) << 32 | spr_max(arcs[i].a, arcs[i].b), i};
    spr_sort_ranked(sorted, count);
    for (size_t i = 1; i < count; i++) {
        spr_edge *earlier = &arcs[sorted[i - 1].item], *later = &arcs[sorted[i].item];
        if (sorted[i].rank == sorted[i - 1].rank && earlier->a == later->b && later->a != later->b)
            later->a = SPR_NO_VERTEX;
    }
    free(sorted);
    for (size_t i = 0; i < count; i++) {
        if (arcs[i].a == SPR_NO_VERTEX) continue;
        sheet->edge_rows.items[kept] = sheet->edge_rows.items[i];
        arcs[kept++] = arcs[i];
    }
    sheet->edges.count = sheet->edge_rows.count = kept;
    return count - kept;
}

static bool arcs_are_simple(const spr_sheet *sheet) {
    spr_graph graph = {0};
    bool simple = spr_flaw_find(&graph, (uint32_t)sheet->order, &sheet->edges, true) == sheet->edges.count;
    spr_graph_free(&graph);
    return simple;
}

/* Unless a colon or a comment says so, the rows must be unlike a faulty edge list: one for every vertex,
 * some with two neighbours, and each edge given from both ends or else from the earlier. Arcs follow
 * no such pattern, so for them it is enough that none is a loop or a repeat, as in a matrix some would be. */
bool spr_sheet_is_neighbours(spr_sheet *sheet) {
    if (sheet->lists_neighbours) return true;
    if (sheet->rows.count > SPR_MOST_VERTICES) return false;
    size_t widest = 0, colons = 0;
    for (size_t row = 0; row < sheet->rows.count; row++) {
        colons += split_list(sheet, row);
        widest = spr_max(widest, sheet->cells.count);
    }
    if (colons == sheet->rows.count) return true;
    bool ends_alone = sheet->cells.count == 1;
    spr_error ignored;
    bool whole = widest > 2 && read_arcs(sheet, &ignored) && sheet->order == sheet->rows.count;
    bool simple = whole && sheet->directed && arcs_are_simple(sheet);
    size_t answered = whole ? merge_arcs(sheet) : 0;
    whole = whole && (simple || answered == sheet->edges.count || (!answered && ends_alone));
    spr_sheet_clear(sheet);
    return whole;
}

static bool could_be_weighted_arcs(spr_sheet *sheet) {
    if (sheet->lists_neighbours) return false;
    for (size_t row = 0; row < sheet->rows.count; row++)
        if (split_list(sheet, row) || sheet->cells.count != 3 ||
            !spr_slice_number(sheet->cells.items[2], &(double){0}))
            return false;
    return true;
}

bool spr_sheet_read_neighbours(spr_sheet *sheet, spr_error *error) {
    if (sheet->directed && could_be_weighted_arcs(sheet))
        return spr_sheet_fail(sheet, 0, error,
                              "the rows could be lists of neighbours or arcs with weights; put a colon after "
                              "each row's vertex, or source, target and weight in the first row");
    if (!read_arcs(sheet, error)) return false;
    if (!sheet->directed) merge_arcs(sheet);
    return spr_sheet_renumber(sheet, error);
}
