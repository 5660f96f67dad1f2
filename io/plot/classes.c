#include "io/plot/classes.h"

#include <math.h>
#include <string.h>

#include "io/plot/axis.h"

void spr_dimension_free(spr_dimension *dimension) {
    spr_key_set_free(&dimension->keys);
    spr_bytes_free(&dimension->row);
    spr_bytes_free(&dimension->title);
    for (size_t i = 0; i < SPR_MOST_CLASSES; i++) spr_bytes_free(&dimension->labels[i]);
    free(dimension->counts.items);
    free(dimension->class_of);
}

size_t spr_dimension_add(spr_dimension *dimension, const spr_cell *cells, uint64_t count) {
    dimension->row.size = 0;
    spr_row_write(dimension->schema, cells, &dimension->row);
    size_t key = spr_key_set_add(&dimension->keys, dimension->row.data, dimension->row.size);
    if (key == dimension->counts.count) *SPR_PUSH(&dimension->counts) = 0;
    dimension->counts.items[key] += count;
    return key;
}

static spr_reader reader_of(const spr_dimension *self, size_t key) {
    spr_reader row = {0};
    row.at = spr_key_set_at(&self->keys, key, &row.left);
    return row;
}

static spr_cell take_cell(const spr_dimension *self, size_t column, spr_reader *row) {
    spr_cell cell;
    spr_row_read((spr_schema){self->schema.columns + column, 1}, row, &cell);
    return cell;
}

static spr_cell first_cell(const spr_dimension *self, size_t key) {
    spr_reader row = reader_of(self, key);
    return take_cell(self, 0, &row);
}

static int compare_keys(const void *left, const void *right, void *context) {
    const spr_dimension *self = context;
    spr_reader rows[] = {reader_of(self, *(const size_t *)left), reader_of(self, *(const size_t *)right)};
    int order = 0;
    for (size_t i = 0; !order && i < self->schema.count; i++) {
        spr_cell a = take_cell(self, i, &rows[0]), b = take_cell(self, i, &rows[1]);
        order = spr_cell_compare(&a, &b, self->schema.columns[i].type);
    }
    return order;
}

static void give_class(spr_dimension *self, size_t key) {
    spr_reader row = reader_of(self, key);
    for (size_t i = 0; i < self->schema.count; i++) {
        spr_cell cell = take_cell(self, i, &row);
        if (i) spr_bytes_put_text(&self->labels[self->count], ", ");
        spr_cell_print(&cell, self->schema.columns[i].type, &self->labels[self->count]);
        self->is_rest[self->count] |= !cell.known;
    }
    self->class_of[key] = (uint8_t)self->count++;
}

/* The `kept` commonest keys get classes of their own, and the others the class after those. */
static void keep_commonest(spr_dimension *self, size_t kept) {
    size_t best[SPR_MOST_CLASSES + 1], count = 0;
    const uint64_t *counts = self->counts.items;
    for (size_t key = 0; key < self->counts.count; key++) {
        size_t place = count;
        for (; place && counts[best[place - 1]] < counts[key]; place--) best[place] = best[place - 1];
        best[place] = key;
        count += count < kept;
    }
    qsort_r(best, count, sizeof *best, compare_keys, self);
    memset(self->class_of, (int)count, self->counts.count);
    for (size_t i = 0; i < count; i++) give_class(self, best[i]);
    if (count == self->counts.count) return;
    spr_bytes_printf(&self->labels[count], "%s others", SPR_NUMERAL(self->counts.count - count));
    self->is_rest[self->count++] = true;
}

static long double number_of(spr_cell cell) { return (long double)cell.number / cell.denominator; }

/* False unless the keys are single numbers of 64 bits. */
static bool find_bounds(const spr_dimension *self, long double *least, long double *most) {
    spr_type type = self->schema.columns->type;
    if (self->schema.count > 1 || (type != SPR_INTEGER && type != SPR_FRACTION)) return false;
    for (size_t key = 0; key < self->counts.count; key++) {
        spr_cell cell = first_cell(self, key);
        if (!cell.known) continue;
        if (cell.text || cell.denominator < 1) return false;
        *least = fminl(*least, number_of(cell)), *most = fmaxl(*most, number_of(cell));
    }
    return *least < *most;
}

/* Returns the width of a range. Rounding the ends may add two ranges, and the unanswered a class. */
static long double cut_ranges(spr_dimension *self, size_t most_classes, long double least, long double most) {
    bool whole = self->schema.columns->type == SPR_INTEGER;
    long double step = spr_round_step(whole ? SPR_INTEGRAL : SPR_DYADIC, (most - least) / (most_classes - 3));
    long double first = floorl(least / step);
    size_t ranges = (size_t)fminl(floorl(most / step) - first + 1, most_classes - 1);
    for (; self->count < ranges; self->count++) {
        long double from = (first + self->count) * step;
        spr_bytes_printf(&self->labels[self->count], whole ? "%s to %s" : "[%s, %s)", SPR_NUMERAL(from),
                         SPR_NUMERAL(from + step - whole));
    }
    for (size_t key = 0; key < self->counts.count; key++) {
        spr_cell cell = first_cell(self, key);
        if (cell.known)
            self->class_of[key] = (uint8_t)fminl(floorl(number_of(cell) / step) - first, ranges - 1);
        else
            give_class(self, key);
    }
    return step;
}

void spr_dimension_reduce(spr_dimension *dimension, size_t most, spr_page *page) {
    size_t keys = dimension->counts.count;
    long double least = INFINITY, greatest = -INFINITY;
    for (size_t i = 0; i < dimension->schema.count; i++)
        spr_bytes_printf(&dimension->title, "%s%s", i ? ", " : "", dimension->schema.columns[i].name);
    const char *title = spr_bytes_text(&dimension->title);
    dimension->class_of = spr_alloc(keys, 1);
    if (keys <= most) {
        keep_commonest(dimension, most);
    } else if (find_bounds(dimension, &least, &greatest)) {
        spr_page_note(page, "The %s values of %s are binned in ranges of %s.", SPR_NUMERAL(keys), title,
                      SPR_NUMERAL(cut_ranges(dimension, most, least, greatest)));
    } else {
        keep_commonest(dimension, most - 1);
        spr_page_note(page,
                      "Of the %s values of %s, the %zu commonest are shown and the others are added up.",
                      SPR_NUMERAL(keys), title, most - 1);
    }
    for (size_t i = 0; i < dimension->count; i++) spr_bytes_text(&dimension->labels[i]);
}
