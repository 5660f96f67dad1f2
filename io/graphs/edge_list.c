/* Edge lists: two vertices on each row and perhaps a weight, under a header or none. */
#include <ctype.h>

#include "io/graphs/graph6.h"
#include "io/graphs/sheet.h"

enum { MOST_TITLES = 5 };

typedef struct columns {
    size_t first_row, a, b;
    size_t most;  /* cells in a row */
    bool weighed; /* the rows have a third cell, and no header says what it is */
} columns;

/* The rows above such a header are titles. */
static bool find_named_ends(spr_sheet *sheet, columns *found) {
    for (size_t row = 0; row < sheet->rows.count && row <= MOST_TITLES; row++) {
        size_t count = spr_sheet_split(sheet, row), a = count, b = count;
        for (size_t i = count; i--;) {
            if (spr_slice_among(sheet->cells.items[i], SPR_SOURCES)) a = i;
            if (spr_slice_among(sheet->cells.items[i], SPR_TARGETS)) b = i;
        }
        *found = (columns){row + 1, a, b, count, false};
        if (a < count && b < count) return true;
    }
    return false;
}

bool spr_sheet_names_ends(spr_sheet *sheet) { return find_named_ends(sheet, &(columns){0}); }

/* Takes out a dash or an arrow between the ends. `arrow` is untouched if there is none. */
static size_t split_at_arrow(spr_sheet *sheet, size_t row, spr_slice *arrow) {
    size_t count = spr_sheet_split(sheet, row);
    spr_slice *cells = sheet->cells.items;
    if (count < 3 || !spr_sheet_is_arrow(sheet, cells[1])) return count;
    *arrow = cells[1];
    for (size_t i = 2; i < count; i++) cells[i - 1] = cells[i];
    return --sheet->cells.count;
}

static size_t split_edge(spr_sheet *sheet, size_t row) { return split_at_arrow(sheet, row, &(spr_slice){0}); }

static bool is_number(spr_slice cell) { return spr_slice_number(cell, &(double){0}); }

static spr_slice stem_of(spr_slice name) {
    while (name.length && isdigit((unsigned char)name.at[name.length - 1])) name.length--;
    return name;
}

/* How the ends of the later rows compare with the two cells of the first. */
typedef struct likeness {
    bool numbers, letters, kindred;
} likeness;

static likeness compare_rows(spr_sheet *sheet, spr_slice a, spr_slice b) {
    likeness rest = {.numbers = true, .letters = true};
    for (size_t row = 1; row < sheet->rows.count; row++)
        for (size_t count = spr_min(split_edge(sheet, row), 2); count--;) {
            spr_slice cell = sheet->cells.items[count], stem = stem_of(cell);
            rest.numbers &= is_number(cell);
            rest.letters &= cell.length == 1;
            rest.kindred |= spr_slice_equal(stem, stem_of(a)) || spr_slice_equal(stem, stem_of(b));
        }
    return rest;
}

static bool is_usual_header(spr_slice a, spr_slice b) {
    static const char *const pairs[][2] = {
        {"node1 node_1 nodea node_a", "node2 node_2 nodeb node_b"},
        {"vertex1 vertex_1 vertex_a", "vertex2 vertex_2 vertex_b"},
        {"start head tail parent", "end tail head child"},
        {"v1 id1", "v2 id2"},
        {"u", "v"},
    };
    for (size_t i = 0; i < SPR_COUNT(pairs); i++)
        if (spr_slice_among(a, pairs[i][0]) && spr_slice_among(b, pairs[i][1])) return true;
    return false;
}

/* Any words are a header above numbers. Above names only the usual ones are, and only if no vertex is
 * named like them. */
static bool find_header(spr_sheet *sheet, bool *header, spr_error *error) {
    size_t count = split_edge(sheet, 0);
    *header = false;
    if (count < 2 || sheet->rows.count < 2) return true;
    spr_slice a = sheet->cells.items[0], b = sheet->cells.items[1];
    if (is_number(a) || is_number(b)) return true;
    bool names_weight = count > 2 && !is_number(sheet->cells.items[2]), usual = is_usual_header(a, b);
    likeness rest = compare_rows(sheet, a, b);
    names_weight = names_weight && split_edge(sheet, 1) > 2 && is_number(sheet->cells.items[2]);
    *header = rest.numbers || names_weight || (usual && !rest.kindred);
    if (!*header || rest.numbers || names_weight || !rest.letters || a.length > 1) return true;
    return spr_sheet_fail(
        sheet, 0, error,
        "'%.*s' and '%.*s' could be a header or an edge; put source and target in the first row",
        SPR_SHOWN(a), SPR_SHOWN(b));
}

static bool find_columns(spr_sheet *sheet, columns *found, spr_error *error) {
    if (find_named_ends(sheet, found)) return true;
    /* pandas heads its column of row numbers with nothing. */
    if (spr_sheet_split(sheet, 0) == 3 && !sheet->cells.items[0].length && sheet->rows.count > 1) {
        *found = (columns){1, 1, 2, 3, false};
        return true;
    }
    sheet->squeezed = true;
    bool header = false;
    if (!find_header(sheet, &header, error)) return false;
    size_t count = split_edge(sheet, 0);
    *found = (columns){header, 0, 1, header ? count : 2 + (count > 2), !header && count > 2};
    return true;
}

static bool add_along(spr_sheet *sheet, size_t row, spr_slice arrow, uint32_t a, uint32_t b,
                      spr_error *error) {
    bool back = sheet->directed && spr_slice_among(arrow, "<- <->"), forth = !spr_slice_among(arrow, "<-");
    return (!forth || spr_sheet_add_edge(sheet, row, a, b, error)) &&
           (!back || spr_sheet_add_edge(sheet, row, b, a, error));
}

static bool read_edge(spr_sheet *sheet, size_t row, columns at, spr_error *error) {
    spr_slice arrow = {"-", 1};
    size_t count = split_at_arrow(sheet, row, &arrow);
    const spr_slice *cells = sheet->cells.items;
    if (count <= spr_max(at.a, at.b))
        return spr_sheet_fail(sheet, row, error, "'%.60s' is not an edge, which has two ends%s",
                              spr_sheet_line(sheet, row), row ? "" : "; put # before a title");
    if (count > at.most || (at.weighed && count < at.most))
        return spr_sheet_fail(sheet, row, error, "%zu cells, where an edge of this list has %zu", count,
                              at.most);
    if (at.weighed && !is_number(cells[2]))
        return spr_sheet_fail(sheet, row, error,
                              "'%.*s' follows the two ends of an edge, and is not a weight",
                              SPR_SHOWN(cells[2]));
    if (spr_slice_among(cells[at.a], SPR_SOURCES) && spr_slice_among(cells[at.b], SPR_TARGETS))
        return spr_sheet_fail(sheet, row, error, "a header among the edges; a file holds one edge list");
    uint32_t a = 0, b = 0;
    return spr_sheet_vertex(sheet, row, cells[at.a], &a, error) &&
           spr_sheet_vertex(sheet, row, cells[at.b], &b, error) && add_along(sheet, row, arrow, a, b, error);
}

static bool is_vertex(const spr_sheet *sheet, spr_slice cell) {
    return spr_key_set_find(&sheet->names, cell.at, cell.length) != SPR_NO_KEY;
}

static bool check_titles(spr_sheet *sheet, columns at, spr_error *error) {
    for (size_t row = 0; row + 1 < at.first_row; row++) {
        if (split_edge(sheet, row) <= spr_max(at.a, at.b)) continue;
        spr_slice a = sheet->cells.items[at.a], b = sheet->cells.items[at.b];
        if ((is_number(a) && is_number(b)) || is_vertex(sheet, a) || is_vertex(sheet, b))
            return spr_sheet_fail(
                sheet, at.first_row - 1, error,
                "a header among the edges; a file holds one edge list, and a title needs # before it");
    }
    return true;
}

static bool is_dashed(spr_slice name) {
    size_t digits = spr_slice_within(name, SPR_DIGITS);
    return digits && digits + 1 < name.length && name.at[digits] == '-' &&
           spr_slice_within(spr_slice_after(name, digits + 1), SPR_DIGITS) == name.length - digits - 1;
}

/* Without a header, rows such as "0-1,1-2" or "DhC 3" are more likely something else. */
static bool check_ambiguity(spr_sheet *sheet, spr_error *error) {
    bool dashed = true, coded = true;
    for (size_t row = 0; row < sheet->rows.count && (dashed || coded); row++) {
        split_edge(sheet, row);
        spr_slice a = sheet->cells.items[0], b = sheet->cells.items[1];
        dashed = dashed && is_dashed(a) && is_dashed(b);
        coded = coded && (a.length > 2 || is_number(b)) && spr_graph6_is_sound(a.at, a.length);
    }
    split_edge(sheet, 0);
    return (!dashed && !coded) ||
           spr_sheet_fail(sheet, 0, error,
                          "'%.*s' could be %s, or a vertex if the first row is source and target",
                          SPR_SHOWN(sheet->cells.items[0]),
                          dashed ? "an edge if the line begins with edges:"
                                 : "graph6 if a header calls its column graph");
}

bool spr_sheet_read_edges(spr_sheet *sheet, spr_error *error) {
    columns at;
    if (!find_columns(sheet, &at, error)) return false;
    if (at.first_row == sheet->rows.count)
        return spr_sheet_fail(sheet, at.first_row - 1, error, "no edges follow the header");
    for (size_t row = at.first_row; row < sheet->rows.count; row++)
        if (!read_edge(sheet, row, at, error)) return false;
    return (at.first_row ? check_titles(sheet, at, error) : check_ambiguity(sheet, error)) &&
           spr_sheet_renumber(sheet, error);
}
