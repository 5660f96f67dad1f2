/* Adjacency lists: a vertex and its neighbours on each row, with a colon between them or without. An edge may
 * be given from one end or both, and an arc is given from its start. */
#include "io/formats/readers.h"
#include "io/formats/vertices.h"
#include "io/formats/weights.h"
#include "io/graphs/flaw.h"

/* Takes "0: 1 2" apart. Without a blank after it, a colon may be part of a name, such as 12:30. */
static bool split_at_colon(const spr_rows *rows, size_t row, spr_slice *vertex, spr_slice *rest) {
    spr_slice text = spr_slice_bare(spr_rows_content(rows, row));
    size_t colon = spr_slice_until(text, ":");
    if (colon == text.length) return false;
    *vertex = spr_slice_bare((spr_slice){text.at, colon});
    *rest = spr_slice_after(text, colon + 1);
    bool apart =
        !rest->length || spr_is_one_of(*rest->at, SPR_SEPARATORS) ||
        (spr_slice_is_made_of(*vertex, SPR_DIGITS) && spr_slice_is_made_of(*rest, SPR_DIGITS SPR_SEPARATORS));
    *rest = spr_slice_skip(*rest, SPR_SEPARATORS);
    return apart && vertex->length && !spr_slice_has_any(*vertex, SPR_SEPARATORS "{");
}

bool spr_adjacency_has_colon(const spr_rows *rows, size_t row) {
    return split_at_colon(rows, row, &(spr_slice){0}, &(spr_slice){0});
}

/* In House of Graphs' lists, the next graph begins with an empty line and then the first vertex again. */
bool spr_adjacency_begins_graph(spr_rows *rows, size_t row) {
    spr_slice first, vertex, rest;
    if (!spr_rows_at(rows, row)->empty_above || !split_at_colon(rows, row, &vertex, &rest)) return false;
    const char *opening = spr_rows_text(rows, 0);
    return strncmp(opening + strspn(opening, "\"'" SPR_BLANKS), vertex.at, vertex.length) == 0 &&
           split_at_colon(rows, 0, &first, &rest) && spr_slice_equal(first, vertex);
}

typedef struct lists {
    const spr_rows *rows;
    spr_parsed *parsed;
    spr_cells cells;
    SPR_VECTOR(bool) listed; /* whether each vertex has had its row */
    uint32_t vertex;         /* of the current row */
    size_t longest;          /* length of the longest list */
    spr_error *error;
} lists;

static bool begin_list(lists *self, spr_slice name) {
    if (!spr_vertices_add(self->parsed, name, &self->vertex, self->error)) return false;
    while (self->listed.count <= self->vertex) *SPR_PUSH(&self->listed) = false;
    if (self->listed.items[self->vertex])
        return spr_refuse(self->error, "a second list of neighbours for '%.*s'", SPR_SHOWN(name));
    return self->listed.items[self->vertex] = true;
}

static bool add_neighbours(lists *self, size_t first_cell) {
    self->longest = spr_max(self->longest, self->cells.count - first_cell);
    for (size_t i = first_cell; i < self->cells.count; i++) {
        uint32_t w = 0;
        spr_slice name = self->cells.items[i],
                  after_colon = spr_slice_after(name, spr_slice_until(name, ":"));
        if (after_colon.length == 1 ||
            (after_colon.length && spr_is_one_of(after_colon.at[1], " " SPR_OPENERS)))
            return spr_refuse(self->error, "'%.*s' is no neighbour; give each vertex a line of its own",
                              SPR_SHOWN(name));
        if (!spr_vertices_add(self->parsed, name, &w, self->error) ||
            !spr_parsed_add_edge(self->parsed, self->vertex, w, self->error))
            return false;
    }
    return true;
}

static bool ends_with_semicolon(const spr_rows *rows, size_t row) {
    spr_slice text = spr_slice_drop_last(spr_slice_of(spr_rows_text(rows, row)), SPR_BLANKS);
    return text.length && text.at[text.length - 1] == ';';
}

/* listg wraps a long list, and ends every list with a semicolon. */
static bool read_row_with_colon(lists *self, size_t row) {
    const spr_rows *rows = self->rows;
    spr_slice vertex, rest;
    if (split_at_colon(rows, row, &vertex, &rest)) {
        if (!begin_list(self, vertex)) return false;
        if (spr_slice_among(rest, "set()")) rest.length = 0;
        if (rest.length && spr_is_one_of(*rest.at, "[{") && spr_slice_enclosed(rest) == rest.length)
            rest = (spr_slice){rest.at + 1, rest.length - 2};
    } else if (ends_with_semicolon(rows, rows->count - 1) && !ends_with_semicolon(rows, row - 1)) {
        rest = spr_rows_content(rows, row);
    } else {
        return spr_refuse(self->error,
                          "'%.60s' is not a vertex, a colon and its neighbours, as the first row is",
                          spr_rows_text(rows, row));
    }
    if (!spr_cells_split(&self->cells, rest, spr_row_separator(rest), SPR_OPENERS, self->error)) return false;
    spr_cells_squeeze(&self->cells);
    return add_neighbours(self, 0);
}

static bool read_plain_row(lists *self, size_t row, char separator) {
    if (!spr_rows_split(self->rows, row, separator, &self->cells, self->error)) return false;
    spr_cells_squeeze(&self->cells);
    return begin_list(self, spr_cells_at(&self->cells, 0)) && add_neighbours(self, 1);
}

/* Leaves an edge for each neighbour that is listed, and gives the length of the longest list. */
static bool read_lists(const spr_rows *rows, spr_parsed *parsed, size_t *longest, spr_error *error) {
    lists self = {rows, parsed, .error = error};
    bool has_colons = spr_adjacency_has_colon(rows, 0), ok = true;
    char separator = ' '; /* the first row that has a neighbour shows it */
    for (size_t row = 0; !has_colons && separator == ' ' && row < rows->count; row++)
        separator = spr_rows_separator(rows, row);
    for (size_t row = 0; ok && row < rows->count; row++) {
        parsed->line = spr_rows_line(rows, row);
        ok = has_colons ? read_row_with_colon(&self, row) : read_plain_row(&self, row, separator);
    }
    *longest = self.longest;
    spr_cells_free(&self.cells);
    free(self.listed.items);
    return ok;
}

bool spr_adjacency_read(const spr_rows *rows, spr_parsed *parsed, spr_error *error) {
    if (!read_lists(rows, parsed, &(size_t){0}, error) || !spr_weights_count_once(parsed, error))
        return false;
    if (!parsed->options->directed) spr_parsed_merge_directions(parsed, &(size_t){0});
    return spr_vertices_settle(parsed, SPR_NO_ORDER, error);
}

/* Arcs follow no pattern, so it is enough that none is a loop or a repeat, as in a matrix some are. */
bool spr_adjacency_is_complete(const spr_rows *rows, spr_parsed *parsed) {
    size_t longest = 0, unanswered = 0;
    spr_parsed_clear(parsed);
    if (rows->count > SPR_MOST_VERTICES || !read_lists(rows, parsed, &longest, &(spr_error){0}) ||
        longest < 2 || parsed->order != rows->count)
        return false;
    bool last_is_alone =
        parsed->edge_lines.items[parsed->edges.count - 1] < spr_rows_line(rows, rows->count - 1);
    if (parsed->options->directed) {
        SPR_AUTO(spr_graph) graph = {0};
        bool simple = spr_flaw_find(&graph, parsed->order, &parsed->edges, true) == parsed->edges.count;
        if (simple) return true;
    }
    size_t answered = spr_parsed_merge_directions(parsed, &unanswered);
    return answered ? answered == parsed->edges.count : last_is_alone;
}
