/* Edge lists: two vertices on each row, and perhaps other columns, under a header or none. The rows are read
 * as edge_columns.h lays them out, and are then checked for a second reading. */
#include <ctype.h>
#include <inttypes.h>

#include "io/formats/edge_columns.h"
#include "io/formats/readers.h"
#include "io/formats/vertices.h"
#include "io/formats/weights.h"
#include "io/graphs/graph6.h"

/* A column beside the ends holds weights if it has numbers and no words, and is no index. */
typedef struct other_column {
    bool is_index, is_weight;
    bool counts_rows; /* so far, from 0 or 1, which makes a column before the ends an index */
    double first_value;
    size_t first_row;      /* with a number other than 1, counted from 1; or 0 for none */
    size_t amounts, words; /* how many cells are of each kind */
} other_column;

typedef struct edge_list {
    const spr_rows *rows;
    spr_parsed *parsed;
    spr_edge_columns columns;
    spr_cells cells, top; /* of the current row, and of the top row */
    other_column *others; /* or NULL if a row has only the ends and perhaps a weight */
    spr_error *error;
} edge_list;

static bool has_header(const edge_list *self) {
    return self->columns.kind == SPR_TOP_HEADER || self->columns.kind == SPR_TOP_HEADER_UNLESS_EDGE;
}

static size_t first_edge_row(const edge_list *self) {
    return self->columns.top + (has_header(self) || self->columns.kind == SPR_TOP_COUNTS);
}

static spr_slice end_cell(const edge_list *self, const spr_cells *cells, size_t end) {
    return spr_cells_at(cells, self->columns.ends[end]);
}

/* EDGES_TOP_IS_AN_EDGE means that the known words in the top row turned out to be vertices. */
typedef enum edge_outcome { EDGES_READ, EDGES_REFUSED, EDGES_TOP_IS_AN_EDGE } edge_outcome;

static bool split(edge_list *self, size_t row, spr_cells *cells, spr_slice *arrow) {
    self->parsed->line = spr_rows_line(self->rows, row);
    return spr_edge_row_split(self->rows, row, &self->columns, cells, arrow, self->error);
}

/* Whether the cell is a number, perhaps with a decimal comma or marks between the thousands. */
static bool is_amount(spr_slice cell) {
    return spr_slice_is_number(cell) || spr_slice_among(cell, "inf -inf") ||
           (spr_slice_has_any(cell, SPR_DIGITS) &&
            spr_slice_is_made_of(spr_slice_skip(cell, "+-"), SPR_DIGITS ".,% "));
}

/* Whether the cell is a quantity such as 1/2 or 3 km, and not a date or a time of day. */
static bool is_measure(spr_slice cell) {
    spr_slice rest = spr_slice_skip(cell, SPR_DIGITS ".");
    return rest.length && rest.length < cell.length && spr_is_one_of(*rest.at, "/ ") &&
           !spr_slice_has_any(spr_slice_after(rest, 1), "/:" SPR_BLANKS);
}

static bool is_attributes(spr_slice cell) {
    return cell.length > 1 && *cell.at == '{' && spr_is_one_of(cell.at[1], "}'\"");
}
static bool is_missing(spr_slice cell) {
    return !cell.length || spr_slice_among(cell, "NA N/A NaN null None - ?");
}

static bool note_other_cell(edge_list *self, size_t row, size_t column) {
    other_column *other = &self->others[column];
    spr_slice cell = self->cells.items[column];
    double value = 0;
    bool is_number = spr_slice_number(cell, &value);
    size_t place = row - first_edge_row(self);
    if (!place) other->first_value = value;
    other->counts_rows &= is_number && other->first_value <= 1 && value == other->first_value + (double)place;
    if (is_attributes(cell) && !spr_weight_take_attributes(self->parsed, cell, self->error)) return false;
    if (other->is_index || is_missing(cell)) return true;
    ++*(is_amount(cell) || is_measure(cell) ? &other->amounts : &other->words);
    if (is_number && value == 1) return true;
    if (!other->first_row) other->first_row = row + 1;
    return !other->is_weight || self->parsed->options->weights ||
           spr_weight_take(self->parsed, cell, self->error);
}

/* Where semicolons separate the cells, a full stop often marks the thousands. */
static bool take_weight(edge_list *self, spr_slice cell) {
    size_t whole = spr_slice_within(cell, SPR_DIGITS);
    if (self->parsed->options->weights && self->columns.separator == ';' && whole && *cell.at != '0' &&
        spr_slice_among(spr_slice_after(cell, whole), ".000"))
        return spr_refuse(self->error,
                          "the weight %.*s could be %.*s or %.*s000; write it without the full stop",
                          SPR_SHOWN(cell), (int)whole, cell.at, (int)whole, cell.at);
    return spr_weight_take(self->parsed, cell, self->error);
}

/* The weights that are counted are in the column with such a name, or else in the only one that is mostly
 * numbers. Gives the width if there is none. */
static bool find_weight_column(edge_list *self, size_t *found) {
    size_t width = *found = self->columns.width;
    for (unsigned by_name = 2; *found == width && by_name--;)
        for (size_t column = 0; column < width; column++) {
            const other_column *other = &self->others[column];
            if (by_name ? !other->is_weight
                        : !other->amounts || other->amounts < other->words || other->counts_rows)
                continue;
            self->parsed->line = spr_rows_line(self->rows, self->columns.top);
            if (*found < width)
                return spr_refuse(self->error,
                                  "the columns %zu and %zu could both hold the weights; call just one "
                                  "of them weight in a header",
                                  *found + 1, column + 1);
            *found = column;
        }
    return true;
}

/* Each row has given one edge. */
static bool count_weight_column(edge_list *self) {
    spr_parsed *parsed = self->parsed;
    size_t column = 0;
    if (!find_weight_column(self, &column)) return false;
    for (size_t i = 0; column < self->columns.width && i < parsed->edges.count; i++) {
        if (!split(self, first_edge_row(self) + i, &self->cells, &(spr_slice){0}) ||
            !take_weight(self, spr_cells_at(&self->cells, column)))
            return false;
        parsed->weights.items[i] = parsed->next_weight;
    }
    return true;
}

static bool note_other_columns(edge_list *self) {
    if (self->others && self->parsed->options->weights) return count_weight_column(self);
    for (size_t column = 0; self->others && column < self->columns.width; column++) {
        const other_column *other = &self->others[column];
        if (other->words || other->counts_rows || !other->first_row) continue;
        if (!split(self, other->first_row - 1, &self->cells, &(spr_slice){0}) ||
            !take_weight(self, self->cells.items[column]))
            return false;
    }
    return true;
}

/* Without a header, the ends may be followed by a weight, in every row or in none, and by attributes. */
static bool read_weight(edge_list *self) {
    const spr_cells *cells = &self->cells;
    size_t extras = 0;
    for (size_t column = 0; column < cells->count; column++) {
        spr_slice cell = cells->items[column];
        if (!cell.length || column == self->columns.ends[0] || column == self->columns.ends[1]) continue;
        if (column < self->columns.ends[1] || extras++)
            return spr_refuse(
                self->error,
                "%zu cells, where an edge has two ends and perhaps a weight; if there are other "
                "columns, say which are the ends with --ends, such as --ends 1,2",
                cells->count);
        if (is_attributes(cell) ? !spr_weight_take_attributes(self->parsed, cell, self->error)
                                : is_amount(cell) && !take_weight(self, cell))
            return false;
        if (!is_attributes(cell) && !is_amount(cell) && !spr_slice_among(cell, "None"))
            return spr_refuse(self->error,
                              "'%.*s' follows the two ends of an edge, and is not a weight; if it is another "
                              "column, say which are the ends with --ends, such as --ends 1,2",
                              SPR_SHOWN(cell));
    }
    return cells->count == self->columns.width ||
           spr_refuse(self->error, "%zu cells, where an edge of this list has %zu", cells->count,
                      self->columns.width);
}

static bool read_other_cells(edge_list *self, size_t row) {
    if (self->cells.count > self->columns.width)
        return spr_refuse(self->error, "%zu cells, where an edge of this list has %zu%s", self->cells.count,
                          self->columns.width,
                          !has_header(self)
                              ? ""
                              : "; quote a cell that holds the separator. If the header lacks a column, such "
                                "as that of R's row names, give the ends by number, as in --ends 2,3");
    if (!self->others) return read_weight(self);
    for (size_t column = 0; column < self->cells.count; column++)
        if (column != self->columns.ends[0] && column != self->columns.ends[1] &&
            !note_other_cell(self, row, column))
            return false;
    return true;
}

static bool has_mark(spr_slice name) {
    const char *mark = memmem(name.at, name.length, " #", 2);
    return mark && mark + 2 < name.at + name.length && !isdigit((unsigned char)mark[2]);
}

static bool check_ends(const edge_list *self, size_t row) {
    spr_slice a = end_cell(self, &self->cells, 0), b = end_cell(self, &self->cells, 1);
    if (self->cells.count <= spr_max(self->columns.ends[0], self->columns.ends[1]))
        return spr_refuse(self->error, "'%.60s' is not an edge, which has two ends%s",
                          spr_rows_text(self->rows, row), row ? "" : "; put # before a title");
    if (spr_rows_at(self->rows, row)->opens_list)
        return spr_refuse(self->error,
                          "a second list in brackets; a file holds one edge list, or one on each line");
    if (self->columns.separator == ' ' && a.length && spr_is_one_of(a.at[a.length - 1], ",;"))
        return spr_refuse(self->error, "'%.*s' ends in a separator that other rows lack; use one kind",
                          SPR_SHOWN(a));
    if (has_mark(b) && !has_mark(a) && !self->parsed->options->vertices &&
        !strchr(spr_rows_text(self->rows, row), '"'))
        return spr_ask_for_option(self->parsed, self->error,
                                  "'%.*s' could be a name, or a name and a comment; give --vertices names, "
                                  "or put a space after the #",
                                  SPR_SHOWN(b));
    /* pandas calls its columns 0 and 1, which may well be an edge too. */
    bool repeats_header = has_header(self) && !spr_slice_is_number(a) &&
                          spr_slice_equal(a, end_cell(self, &self->top, 0)) &&
                          spr_slice_equal(b, end_cell(self, &self->top, 1));
    bool is_usual = !self->parsed->options->header && a.length && isalpha((unsigned char)*a.at) &&
                    spr_edge_header_is_usual(a, b);
    return !(repeats_header || is_usual) ||
           spr_refuse(self->error,
                      "a header among the edges; a file holds one edge list, and one without a header "
                      "may say so with --header none");
}

static bool read_edge(edge_list *self, size_t row) {
    spr_parsed *parsed = self->parsed;
    spr_slice arrow;
    uint32_t a = 0, b = 0;
    if (!split(self, row, &self->cells, &arrow) || !check_ends(self, row) || !read_other_cells(self, row) ||
        !spr_vertices_add(parsed, end_cell(self, &self->cells, 0), &a, self->error) ||
        !spr_vertices_add(parsed, end_cell(self, &self->cells, 1), &b, self->error))
        return false;
    bool back = parsed->options->directed && arrow.length && spr_slice_among(arrow, "<- <->");
    bool forth = !back || spr_slice_among(arrow, "<->");
    return (!forth || spr_parsed_add_edge(parsed, a, b, self->error)) &&
           (!back || spr_parsed_add_edge(parsed, b, a, self->error));
}

static bool read_edges(edge_list *self) {
    if (!split(self, self->columns.top, &self->top, &(spr_slice){0})) return false;
    if (has_header(self) || self->parsed->options->ends)
        self->others = spr_alloc(self->columns.width + 1, sizeof *self->others);
    for (size_t column = 0; self->others && column < self->columns.width; column++) {
        spr_slice name = has_header(self) ? spr_cells_at(&self->top, column) : spr_slice_of("");
        self->others[column].is_index =
            has_header(self) && spr_edge_header_is_index(name) && (name.length || !column);
        self->others[column].counts_rows = column < spr_min(self->columns.ends[0], self->columns.ends[1]);
        self->others[column].is_weight = column != self->columns.ends[0] && column != self->columns.ends[1] &&
                                         spr_slice_among(name, "weight weights multiplicity");
    }
    for (size_t row = first_edge_row(self); row < self->rows->count; row++)
        if (!read_edge(self, row)) return false;
    return note_other_columns(self);
}

/* ---- Signs that the rows have a second reading, between which the user must choose ---- */

static size_t vertex_called(const edge_list *self, spr_slice name) {
    return spr_key_set_find(&self->parsed->names.listed, name.at, name.length);
}

static spr_slice stem_of(spr_slice name) { return spr_slice_drop_last(name, SPR_DIGITS); }

/* Whether a vertex is named in a series with the word, as node3 is with node1, or w with v. */
static bool continues_series(const edge_list *self, spr_slice word) {
    for (size_t v = 0; v < self->parsed->order; v++) {
        spr_slice name = spr_vertices_name(self->parsed, v);
        if (word.length == 1
                ? name.length == 1 && abs(*name.at - *word.at) == 1
                : stem_of(word).length < word.length && spr_slice_equal(stem_of(name), stem_of(word)))
            return true;
    }
    return false;
}

static bool ask_about_top(edge_list *self, const char *other_reading, const char *option) {
    self->parsed->line = spr_rows_line(self->rows, self->columns.top);
    return spr_ask_for_option(
        self->parsed, self->error, "'%.*s' could be %s or an edge; give --header %s or --header none",
        SPR_SHOWN(spr_rows_content(self->rows, self->columns.top)), other_reading, option);
}

/* The first edge has the vertices 0 and 1, or just 0. A copy of it could be a header that is repeated. */
static bool first_edge_is_apart(const spr_parsed *parsed) {
    spr_edge first = *parsed->edges.items;
    uint32_t last_of_first = (uint32_t)spr_max(first.a, first.b);
    bool has_others = false;
    for (size_t i = 1; i < parsed->edges.count; i++) {
        spr_edge edge = parsed->edges.items[i];
        if (edge.a == first.a && edge.b == first.b) continue;
        if (spr_min(edge.a, edge.b) <= last_of_first) return false;
        has_others = true;
    }
    return has_others;
}

/* Whether the rows below the first have as many edges as it would announce, and no more vertices. */
static bool first_edge_counts_the_rest(const edge_list *self) {
    const spr_parsed *parsed = self->parsed;
    uint64_t order = self->columns.order, size = self->columns.size, rest = parsed->edges.count - 1;
    /* Several lists may follow one another, each with its counts, and an empty line between. */
    size_t next = self->columns.top + 1 + spr_min(size, rest);
    if (next < self->rows->count && spr_rows_at(self->rows, next)->empty_above &&
        !spr_rows_at(self->rows, next - 1)->empty_above)
        rest = size;
    if (size == UINT64_MAX || order < 2 || !rest || (size != rest && 2 * size != rest)) return false;
    SPR_AUTO(spr_graph) graph = {0};
    spr_graph_set_edges(&graph, parsed->order, parsed->edges.items + 1, rest);
    uint64_t vertices = 0;
    bool within = true;
    for (uint32_t v = 0; v < graph.order; v++) {
        double value = 0;
        if (!spr_degree(&graph, v)) continue;
        vertices++;
        within &= !spr_slice_number(spr_vertices_name(parsed, v), &value) || value <= (double)order;
    }
    return (size == rest || size == graph.size) && (vertices == order || (vertices < order && within));
}

static bool is_dashed(spr_slice name) {
    size_t digits = spr_slice_within(name, SPR_DIGITS);
    return digits && digits < name.length && name.at[digits] == '-' &&
           spr_slice_is_made_of(spr_slice_after(name, digits + 1), SPR_DIGITS);
}

/* Rows such as "0-1,1-2" or "DhC 3" may each be a whole graph. */
static bool check_whole_graphs(edge_list *self) {
    spr_parsed *parsed = self->parsed;
    bool dashed = true, coded = true;
    for (size_t i = 0; i < parsed->edges.count && (dashed || coded); i++) {
        spr_slice a = spr_vertices_name(parsed, parsed->edges.items[i].a),
                  b = spr_vertices_name(parsed, parsed->edges.items[i].b);
        dashed = dashed && is_dashed(a) && is_dashed(b);
        coded = coded && (a.length > 2 || spr_slice_is_number(b)) && spr_graph6_is_sound(a.at, a.length);
    }
    parsed->line = spr_rows_line(self->rows, self->columns.top);
    return (!dashed && !coded) ||
           spr_ask_for_option(parsed, self->error, "'%.*s' could be %s, or a vertex with --header none",
                              SPR_SHOWN(spr_vertices_name(parsed, 0)),
                              dashed ? "an edge if the line begins with edges:"
                                     : "graph6 if a header calls its column graph");
}

static bool check_first_edge(edge_list *self) {
    if (first_edge_counts_the_rest(self))
        return ask_about_top(self, "the numbers of vertices and edges", "counts");
    if (!self->parsed->options->format && !check_whole_graphs(self)) return false;
    /* Numbers may be a header too, above names: pandas calls its columns 0 and 1. */
    bool has_word = false;
    for (size_t v = 0; v < spr_min(self->parsed->order, 4); v++)
        has_word |= !spr_slice_is_number(spr_vertices_name(self->parsed, v));
    return !has_word || !first_edge_is_apart(self->parsed) || ask_about_top(self, "a header", "names");
}

/* Rows above a header are titles, unless they look like the edges below it. */
static bool check_titles(edge_list *self) {
    for (size_t row = 0; row < self->columns.top; row++) {
        if (!spr_edge_row_split(self->rows, row, &self->columns, &self->cells, &(spr_slice){0},
                                &(spr_error){0}))
            continue;
        spr_slice a = end_cell(self, &self->cells, 0), b = end_cell(self, &self->cells, 1);
        bool like_edge = a.length && b.length && self->cells.count <= self->columns.width &&
                         ((spr_slice_is_number(a) && spr_slice_is_number(b)) ||
                          vertex_called(self, a) != SPR_NO_KEY || vertex_called(self, b) != SPR_NO_KEY);
        if (!like_edge) continue;
        self->parsed->line = spr_rows_line(self->rows, self->columns.top);
        return spr_refuse(
            self->error,
            "a header among the edges; a file holds one edge list, and a title needs # before it");
    }
    return true;
}

/* A comment may be a row whose first name begins with the mark. */
static bool check_comments(edge_list *self) {
    const spr_rows *rows = self->rows;
    for (size_t i = 0; i < rows->comments.count; i++) {
        const char *text = spr_rows_comment(rows, i).at;
        self->parsed->line = rows->comments.items[i].line;
        if (has_header(self) && self->parsed->line > spr_rows_line(rows, self->columns.top) &&
            !spr_comment_check(text, self->columns.separator, self->columns.width, self->error))
            return false;
        if (spr_cells_split(&self->cells, spr_row_of(text), self->columns.separator, SPR_OPENERS,
                            &(spr_error){0}) &&
            self->cells.count > 1 && vertex_called(self, *self->cells.items) != SPR_NO_KEY)
            return spr_refuse(
                self->error,
                "'%.60s' could be a comment or an edge of the vertex %.*s; quote the name, or put "
                "a space after the mark of a comment",
                text, SPR_SHOWN(*self->cells.items));
    }
    return true;
}

/* Files that give each edge in both directions may count it once. */
static bool check_counts(edge_list *self) {
    spr_parsed *parsed = self->parsed;
    uint64_t order = self->columns.order, size = self->columns.size,
             listed = self->rows->count - first_edge_row(self);
    parsed->line = spr_rows_line(self->rows, self->columns.top);
    if (size == UINT64_MAX)
        return parsed->options->header || order == parsed->order ||
               spr_ask_for_option(parsed, self->error,
                                  "%" PRIu64
                                  " could be the number of vertices or of edges; give --header counts "
                                  "for the first, or put # before it",
                                  order);
    if (size == listed) return true;
    if (parsed->options->weights && 2 * size == listed && spr_weights_are_symmetric(parsed))
        return spr_weights_count_once(parsed, self->error);
    SPR_AUTO(spr_graph) graph = {0};
    spr_graph_set_edges(&graph, parsed->order, parsed->edges.items, parsed->edges.count);
    bool doubled =
        !parsed->options->directed && !parsed->options->weights && 2 * size == listed && size == graph.size;
    if (doubled) spr_parsed_merge_directions(parsed, &(size_t){0});
    return doubled ||
           spr_refuse(self->error, "%" PRIu64 " edges are announced, but %" PRIu64 " follow", size, listed);
}

/* Known words that are also vertices below are an edge; but nobody expects that of source and target. */
static edge_outcome check_known_words(edge_list *self) {
    spr_slice a = end_cell(self, &self->top, 0), b = end_cell(self, &self->top, 1);
    bool recur = vertex_called(self, a) != SPR_NO_KEY || vertex_called(self, b) != SPR_NO_KEY;
    if (recur && !spr_edge_header_is_usual(a, b)) return EDGES_TOP_IS_AN_EDGE;
    if (!recur && !continues_series(self, a) && !continues_series(self, b)) return EDGES_READ;
    ask_about_top(self, "a header", "names");
    return EDGES_REFUSED;
}

/* Without a header, a third number is a weight. But the first may number the rows instead, if a comment above
 * says so, or if it does count them and would make a loop. */
static bool check_index(edge_list *self) {
    const spr_rows *rows = self->rows;
    const spr_parsed *parsed = self->parsed;
    if (parsed->options->ends || self->columns.width != self->columns.ends[1] + 2) return true;
    bool counts_rows = true, has_loop = false, is_named = false;
    double first = 0, value = 0;
    for (size_t i = 0; counts_rows && i < parsed->edges.count; i++) {
        counts_rows =
            spr_slice_number(spr_vertices_name(parsed, parsed->edges.items[i].a), i ? &value : &first) &&
            first <= 1 && (!i || value == first + (double)i);
        has_loop |= parsed->edges.items[i].a == parsed->edges.items[i].b;
    }
    for (size_t i = 0; i < rows->comments.count && rows->comments.items[i].line < spr_rows_line(rows, 0);
         i++) {
        spr_slice text = spr_slice_skip(spr_rows_comment(rows, i), "#%" SPR_BLANKS);
        size_t ends[2] = {0};
        is_named = spr_cells_split(&self->cells, text, spr_row_separator(text), "(", &(spr_error){0}) &&
                   self->cells.count == 3 &&
                   (spr_edge_header_is_index(*self->cells.items) ||
                    (spr_edge_header_pairs(&self->cells, ends) && ends[0] + ends[1] > 1));
    }
    self->parsed->line = spr_rows_line(rows, self->columns.top);
    return !(is_named || (counts_rows && has_loop && parsed->edges.count > 1)) ||
           spr_ask_for_option(self->parsed, self->error,
                              "the three columns could be an index and the ends, or the ends and a weight; "
                              "give --ends 2,3 or --ends 1,2");
}

/* A column called graph may say which of several graphs an edge belongs to. */
static bool check_one_graph(edge_list *self) {
    size_t column = spr_cells_find(&self->top, "graph graph_id graphid");
    if (self->parsed->options->ends || column == self->top.count) return true;
    SPR_AUTO(spr_key_set) graphs = {0};
    for (size_t row = first_edge_row(self); row < self->rows->count && spr_key_set_count(&graphs) < 2;
         row++) {
        self->parsed->line = spr_rows_line(self->rows, row);
        spr_edge_row_split(self->rows, row, &self->columns, &self->cells, &(spr_slice){0}, &(spr_error){0});
        spr_key_set_add(&graphs, spr_cells_at(&self->cells, column).at,
                        spr_cells_at(&self->cells, column).length);
    }
    bool one = spr_key_set_count(&graphs) < 2;
    return one ||
           spr_ask_for_option(self->parsed, self->error,
                              "the column graph begins a second graph, and a file holds one edge list; split "
                              "the file, or read it as one graph by naming the ends with --ends");
}

/* Once the edges are read, looks for signs that the rows have a second reading. */
static edge_outcome check_reading(edge_list *self) {
    spr_top_row kind = self->columns.kind;
    edge_outcome found = kind == SPR_TOP_HEADER_UNLESS_EDGE ? check_known_words(self) : EDGES_READ;
    if (found != EDGES_READ) return found;
    bool ok = (!has_header(self) || (check_titles(self) && check_one_graph(self))) && check_comments(self) &&
              (kind != SPR_TOP_EDGE_UNLESS_HEADER || (check_first_edge(self) && check_index(self))) &&
              (kind != SPR_TOP_COUNTS || check_counts(self));
    return ok ? EDGES_READ : EDGES_REFUSED;
}

static edge_outcome read_list(edge_list *self, bool trust_words) {
    if (!spr_edge_columns_find(self->rows, trust_words, &self->columns, self->parsed, self->error) ||
        !read_edges(self))
        return EDGES_REFUSED;
    edge_outcome found = check_reading(self);
    if (found != EDGES_READ) return found;
    self->parsed->line = spr_rows_line(self->rows, self->columns.top);
    self->parsed->is_absent = has_header(self) && !self->parsed->edges.count;
    uint64_t order = self->columns.kind == SPR_TOP_COUNTS ? self->columns.order : SPR_NO_ORDER;
    bool ok = spr_vertices_settle(self->parsed, order, self->error) &&
              (self->others || spr_weights_are_no_keys(self->parsed, true, self->error)) &&
              spr_weights_settle_directions(self->parsed, self->error);
    return ok ? EDGES_READ : EDGES_REFUSED;
}

bool spr_edge_list_read(const spr_rows *rows, spr_parsed *parsed, spr_error *error) {
    edge_outcome found = EDGES_TOP_IS_AN_EDGE;
    for (bool trust_words = true; found == EDGES_TOP_IS_AN_EDGE; trust_words = false) {
        edge_list self = {rows, parsed, .error = error};
        spr_parsed_clear(parsed);
        found = read_list(&self, trust_words);
        spr_cells_free(&self.cells);
        spr_cells_free(&self.top);
        free(self.others);
    }
    return found == EDGES_READ;
}
