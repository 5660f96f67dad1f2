/* Adjacency matrices, with labels above, on the left, both or neither. An entry counts the edges, or the arcs
 * from its row to its column. */
#include "io/formats/edge_columns.h"
#include "io/formats/readers.h"
#include "solver/graph/draft.h"

#define OR_EDGES "; for edges with weights, give --input-format edges"

typedef struct matrix {
    spr_rows rows; /* without titles */
    char separator;
    spr_cells cells;
    size_t top, left; /* 1 where there are labels */
    size_t order;
} matrix;

static bool read_entry(spr_slice cell, double *value) {
    if (spr_slice_number(cell, value)) return true;
    *value = spr_slice_among(cell, "true");
    return spr_slice_among(cell, "true false");
}

/* Empty cells on the left are a margin, or the corner between labels. A row like 0110 has four entries. */
static bool split_row(const spr_rows *rows, size_t row, char separator, spr_cells *cells, spr_error *error) {
    spr_slice packed = spr_slice_bare(spr_rows_content(rows, row));
    if (spr_slice_is_made_of(packed, "01")) {
        for (cells->count = 0; packed.length; packed = spr_slice_after(packed, 1))
            *SPR_PUSH(cells) = (spr_slice){packed.at, 1};
        return true;
    }
    if (!spr_rows_split(rows, row, separator, cells, error)) return false;
    size_t margin = 0;
    while (margin < cells->count && !cells->items[margin].length) margin++;
    if (margin) memmove(cells->items, cells->items + margin, (cells->count -= margin) * sizeof *cells->items);
    return true;
}

/* A row whose quotes are wrong has no cells here, and is refused when it is read. */
static size_t cells_in(matrix *self, size_t row) {
    split_row(&self->rows, row, self->separator, &self->cells, &(spr_error){0});
    return self->cells.count;
}

static bool has_words(const spr_cells *cells) {
    for (size_t i = 0; i < cells->count; i++)
        if (!read_entry(cells->items[i], &(double){0})) return true;
    return false;
}

static bool has_only_bits(const spr_cells *cells, size_t from) {
    for (size_t i = from; i < cells->count; i++) {
        double value = 0;
        if (!read_entry(cells->items[i], &value) || (value != 0 && value != 1)) return false;
    }
    return true;
}

size_t spr_matrix_row_bits(const spr_rows *rows, size_t row) {
    SPR_AUTO(spr_cells) cells = {0};
    split_row(rows, row, spr_rows_separator(rows, row), &cells, &(spr_error){0});
    return has_only_bits(&cells, 0) ? cells.count : 0;
}

/* Matrices without labels may follow one another, with an empty line between. If every row has an empty line
 * above it, those lines separate nothing. */
bool spr_matrix_begins_graph(spr_rows *rows, size_t row) {
    if (!spr_rows_at(rows, row)->empty_above || (row > 1 && spr_rows_at(rows, row - 1)->empty_above))
        return false;
    if (!rows->matrix_order) {
        matrix first = {*rows, spr_rows_separator(rows, 0), .order = 0};
        size_t count = cells_in(&first, 0);
        bool above_decimals = !strchr(spr_rows_text(rows, 0), '.') && strchr(spr_rows_text(rows, 1), '.');
        rows->matrix_order = !count || has_words(&first.cells) || above_decimals ? SIZE_MAX : count;
        spr_cells_free(&first.cells);
    }
    return row == rows->matrix_order;
}

/* Collects the labels. False if two are the same, which suggests that they are entries. */
static bool take_labels(matrix *self, spr_key_set *labels) {
    size_t count = cells_in(self, 0);
    for (size_t v = 0; v < self->order; v++) {
        if (!self->top && !cells_in(self, v)) return false;
        spr_slice label = self->cells.items[self->top ? count - self->order + v : 0];
        if (!label.length || spr_key_set_add(labels, label.at, label.length) != v) return false;
    }
    return true;
}

/* If the first three words above also begin the next three rows, which go on with numbers, this is a matrix
 * whatever else is wrong with it. Returns its order, or 0. */
static size_t order_by_labels(matrix *self) {
    enum { TELLING = 3 };
    SPR_AUTO(spr_cells) above = {0};
    split_row(&self->rows, 0, self->separator, &above, &(spr_error){0});
    size_t corner = 0, matched = 0, numeric = 0;
    for (; matched < TELLING && matched + 1 < self->rows.count && cells_in(self, matched + 1) > 1;
         matched++) {
        spr_slice label = *self->cells.items;
        if (!matched) corner = !spr_slice_equal(label, spr_cells_at(&above, 0));
        if (spr_slice_is_number(label) || !spr_slice_equal(label, spr_cells_at(&above, corner + matched)))
            break;
        numeric += read_entry(self->cells.items[1], &(double){0});
    }
    return matched == TELLING && numeric > 1 ? above.count - corner : 0;
}

/* Finds the titles, the labels and the order. Unless order_by_labels can tell, the numbers of rows and of
 * cells say where the labels are. */
static void find_frame(matrix *self, const spr_rows *all, spr_key_set *labels) {
    *self = (matrix){*all, spr_rows_separator(all, all->count - 1), .order = 0};
    size_t last = cells_in(self, all->count - 1);
    for (size_t titles = 0;
         titles < SPR_MOST_TITLES && last > 2 && cells_in(self, 0) == 1 && has_words(&self->cells); titles++)
        self->rows = spr_rows_part(&self->rows, 1, self->rows.count - 1);
    size_t rows = self->rows.count, labelled = order_by_labels(self), first = cells_in(self, 0);
    /* Above two columns, labels look like an edge, unless the entries are decimals and they are not. */
    bool decimals =
        !strchr(spr_rows_text(&self->rows, 0), '.') && strstr(spr_rows_text(&self->rows, rows - 1), "0.0");
    if (last == rows && last > 1 &&
        (first + 1 == last || (first == last && last > 2 && has_words(&self->cells))))
        self->top = self->left = 1;
    self->top |= last + 1 == rows && first == last && (last > 2 || decimals);
    self->left |= last == rows + 1 && rows > 2;
    self->order = labelled ? labelled : last - self->left;
    if (labelled) self->top = self->left = 1;
    if ((self->top || self->left) && take_labels(self, labels)) return;
    spr_key_set_free(labels);
    self->top = self->left = 0;
    self->order = first;
}

spr_matrix_shape spr_matrix_shape_of(const spr_rows *rows) {
    matrix self;
    SPR_AUTO(spr_key_set) labels = {0};
    find_frame(&self, rows, &labels);
    spr_matrix_shape shape = {self.order,
                              self.rows.count == self.order + self.top,
                              self.top || self.left,
                              self.top && self.left,
                              true,
                              true};
    bool plainly_labelled = self.top && self.left && order_by_labels(&self);
    for (size_t row = self.top; row < self.rows.count && (shape.has_only_bits || shape.is_square); row++) {
        shape.is_square &= cells_in(&self, row) == self.order + self.left;
        shape.has_only_bits &= has_only_bits(&self.cells, self.left);
        double diagonal = 0;
        shape.has_zero_diagonal &=
            read_entry(spr_cells_at(&self.cells, row - self.top + self.left), &diagonal) && diagonal == 0;
        spr_slice label = spr_cells_at(&self.cells, 0);
        shape.has_both_labels = shape.has_both_labels &&
                                read_entry(spr_cells_at(&self.cells, 1), &(double){0}) &&
                                spr_key_set_find(&labels, label.at, label.length) == row - 1;
    }
    shape.has_both_labels |= plainly_labelled;
    spr_cells_free(&self.cells);
    return shape;
}

/* Rows and columns may have labels of different kinds, but not the same ones in another order. */
static bool check_label(const spr_parsed *parsed, spr_slice label, size_t vertex, spr_error *error) {
    size_t column = spr_key_set_find(&parsed->names.listed, label.at, label.length);
    return column == vertex || column == SPR_NO_KEY ||
           spr_refuse(error, "'%.*s' labels row %zu of the matrix, but column %zu", SPR_SHOWN(label),
                      vertex + 1, column + 1);
}

/* The nonzero entries above the diagonal, by column. Those below must match them, unless they are arcs. */
typedef struct upper_entry {
    uint32_t row, value;
} upper_entry;
typedef SPR_VECTOR(upper_entry) upper_column;

static bool add_edges(spr_parsed *parsed, uint32_t v, uint32_t w, uint32_t count, spr_error *error) {
    const spr_read_options *options = parsed->options;
    parsed->next_weight = count;
    if (options->weights) return spr_parsed_add_edge(parsed, v, w, error);
    if (options->multigraph && !spr_graph_fits(0, parsed->edges.count + count, error)) return false;
    /* Two copies are enough to show a repeat. */
    for (uint32_t copies = 0; copies < count && (copies < 2 || options->multigraph); copies++)
        if (!spr_parsed_add_edge(parsed, v, w, error)) return false;
    return true;
}

static bool read_row(matrix *self, uint32_t v, upper_column *upper, spr_parsed *parsed, spr_error *error) {
    const spr_read_options *options = parsed->options;
    parsed->line = spr_rows_line(&self->rows, v + self->top);
    if (!split_row(&self->rows, v + self->top, self->separator, &self->cells, error)) return false;
    if (self->cells.count != self->order + self->left)
        return spr_refuse(error, "%zu cells, where a row of this matrix has %zu", self->cells.count,
                          self->order + self->left);
    if (self->left && !check_label(parsed, *self->cells.items, v, error)) return false;
    for (uint32_t w = 0, matched = 0; w < self->order; w++) {
        spr_slice cell = self->cells.items[w + self->left];
        double entry = 0;
        if (!read_entry(cell, &entry) || entry < 0 || entry > UINT32_MAX || entry != (uint32_t)entry)
            return spr_refuse(error,
                              "the entry '%.*s' of the matrix is not a number of edges, such as 0 or 1",
                              SPR_SHOWN(cell));
        uint32_t value = (uint32_t)entry;
        if (!options->directed && w < v) {
            bool listed = matched < upper[v].count && upper[v].items[matched].row == w;
            uint32_t mirror = listed ? upper[v].items[matched++].value : 0;
            if (value == mirror) continue;
            return spr_refuse(
                error,
                "the matrix is not symmetric: row %u has %u in column %u, but row %u has %u in column %u%s",
                v + 1, value, w + 1, w + 1, mirror, v + 1,
                options->weights && self->order == 3 ? OR_EDGES : "");
        }
        if (!options->directed && w > v && value) *SPR_PUSH(&upper[w]) = (upper_entry){v, value};
        if (value && !add_edges(parsed, v, w, value, error)) return false;
    }
    return true;
}

bool spr_matrix_read(const spr_rows *rows, spr_parsed *parsed, spr_error *error) {
    matrix self;
    find_frame(&self, rows, &parsed->names.listed);
    size_t height = self.rows.count - self.top;
    bool ok = spr_parsed_set_order(parsed, self.order, error);
    SPR_AUTO_FREE upper_column *upper = spr_alloc(parsed->order, sizeof *upper);
    for (uint32_t v = 0; ok && v < spr_min(height, self.order); v++)
        ok = read_row(&self, v, upper, parsed, error);
    for (size_t v = 0; v < parsed->order; v++) free(upper[v].items);
    spr_cells_free(&self.cells);
    if (!ok || height == self.order) return ok;
    parsed->line = spr_rows_line(&self.rows, self.top + spr_min(height - 1, self.order));
    return spr_refuse(error, "the matrix is not square: it has %zu rows and %zu columns%s", height,
                      self.order, self.order == 3 ? OR_EDGES : "");
}
