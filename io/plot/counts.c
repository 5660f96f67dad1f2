#include "io/plot/counts.h"

#include <math.h>

#include "base/numbers.h"
#include "io/plot/axis.h"

enum { MOST_COLUMNS = 32, TABLE_ROOM = 1100, LABEL_ROOM = 260, HEADING_ROOM = 130, ROW_HEIGHT = 22 };

/* ---- Reducing the distinct cells of the counted columns to as many classes as fit ---- */

static void dimension_free(spr_dimension *dimension) {
    spr_tally_clear(&dimension->keys);
    spr_bytes_free(&dimension->title);
    for (size_t i = 0; i < SPR_MOST_CLASSES; i++) spr_bytes_free(&dimension->labels[i]);
    free(dimension->class_of);
}

static spr_reader reader_of(const spr_dimension *self, size_t key) {
    spr_reader row = {0};
    row.at = spr_key_set_at(&self->keys.rows, key, &row.left);
    return row;
}

static spr_cell take_cell(const spr_dimension *self, size_t column, spr_reader *row) {
    spr_cell cell;
    spr_row_read((spr_schema){self->keys.schema.columns + column, 1}, row, &cell);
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
    for (size_t i = 0; !order && i < self->keys.schema.count; i++) {
        spr_cell a = take_cell(self, i, &rows[0]), b = take_cell(self, i, &rows[1]);
        order = spr_cell_compare(&a, &b, self->keys.schema.columns[i].type);
    }
    return order;
}

static void give_class(spr_dimension *self, size_t key) {
    spr_reader row = reader_of(self, key);
    for (size_t i = 0; i < self->keys.schema.count; i++) {
        spr_cell cell = take_cell(self, i, &row);
        if (i) spr_bytes_put_text(&self->labels[self->count], ", ");
        spr_cell_print(&cell, self->keys.schema.columns[i].type, &self->labels[self->count]);
        self->is_rest[self->count] |= !cell.known;
    }
    self->class_of[key] = (uint8_t)self->count++;
}

/* The `kept` commonest keys get classes of their own, and the others the class after those. */
static void keep_commonest(spr_dimension *self, size_t kept) {
    size_t best[SPR_MOST_CLASSES + 1], count = 0;
    const uint64_t *counts = self->keys.counts.items;
    for (size_t key = 0; key < self->keys.counts.count; key++) {
        size_t place = count;
        for (; place && counts[best[place - 1]] < counts[key]; place--) best[place] = best[place - 1];
        best[place] = key;
        count += count < kept;
    }
    qsort_r(best, count, sizeof *best, compare_keys, self);
    memset(self->class_of, (int)count, self->keys.counts.count);
    for (size_t i = 0; i < count; i++) give_class(self, best[i]);
    if (count == self->keys.counts.count) return;
    spr_bytes_printf(&self->labels[count], "%s others", SPR_NUMERAL(self->keys.counts.count - count));
    self->is_rest[self->count++] = true;
}

static long double number_of(spr_cell cell) { return (long double)cell.number / cell.denominator; }

/* False unless the keys are single numbers of 64 bits. */
static bool find_bounds(const spr_dimension *self, long double *least, long double *most) {
    spr_type type = self->keys.schema.columns->type;
    if (self->keys.schema.count > 1 || !spr_type_is_numeric(type)) return false;
    for (size_t key = 0; key < self->keys.counts.count; key++) {
        spr_cell cell = first_cell(self, key);
        if (!cell.known) continue;
        if (cell.text || cell.denominator < 1) return false;
        *least = fminl(*least, number_of(cell)), *most = fmaxl(*most, number_of(cell));
    }
    return *least < *most;
}

/* Returns the width of a range. Rounding the ends may add two ranges, and the unanswered a class. */
static long double cut_ranges(spr_dimension *self, size_t most_classes, long double least, long double most) {
    bool whole = self->keys.schema.columns->type == SPR_INTEGER;
    long double step = spr_round_step(whole ? SPR_INTEGRAL : SPR_DYADIC, (most - least) / (most_classes - 3));
    long double first = floorl(least / step);
    size_t ranges = (size_t)fminl(floorl(most / step) - first + 1, most_classes - 1);
    for (; self->count < ranges; self->count++) {
        long double from = (first + self->count) * step;
        spr_bytes_printf(&self->labels[self->count], whole ? "%s to %s" : "[%s, %s)", SPR_NUMERAL(from),
                         SPR_NUMERAL(from + step - whole));
    }
    for (size_t key = 0; key < self->keys.counts.count; key++) {
        spr_cell cell = first_cell(self, key);
        if (cell.known)
            self->class_of[key] = (uint8_t)fminl(floorl(number_of(cell) / step) - first, ranges - 1);
        else
            give_class(self, key);
    }
    return step;
}

/* Makes at most `most` classes, in order. If the keys are more, numbers go into equal ranges, and of other
 * keys the rare go together; a note on the page says which. */
static void dimension_reduce(spr_dimension *dimension, size_t most, spr_page *page) {
    size_t keys = dimension->keys.counts.count;
    long double least = INFINITY, greatest = -INFINITY;
    for (size_t i = 0; i < dimension->keys.schema.count; i++)
        spr_bytes_printf(&dimension->title, "%s%s", i ? ", " : "", dimension->keys.schema.columns[i].name);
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

/* ---- Drawing ---- */

typedef struct cross_table {
    uint64_t counts[SPR_MOST_CLASSES][MOST_COLUMNS], most;
    double left, cell;
} cross_table;

void spr_count_chart_init(spr_count_chart *chart, spr_schema counted) {
    size_t across = counted.count > 1, down = counted.count - across;
    *chart = (spr_count_chart){.down.keys.schema = {counted.columns, down},
                               .across.keys.schema = {counted.columns + down, across}};
}

void spr_count_chart_free(spr_count_chart *chart) {
    dimension_free(&chart->down);
    dimension_free(&chart->across);
    spr_key_set_free(&chart->pairs);
    free(chart->counts.items);
}

void spr_count_chart_add(spr_count_chart *chart, const spr_cell *cells, uint64_t count) {
    chart->total += count;
    for (size_t i = 0; i < chart->down.keys.schema.count + chart->across.keys.schema.count; i++)
        chart->has_unanswered |= !cells[i].known;
    size_t keys[2] = {spr_tally_add(&chart->down.keys, cells, count)};
    if (!chart->across.keys.schema.count) return;
    keys[1] = spr_tally_add(&chart->across.keys, cells + chart->down.keys.schema.count, count);
    size_t pair = spr_key_set_add(&chart->pairs, keys, sizeof keys);
    if (pair == chart->counts.count) *SPR_PUSH(&chart->counts) = 0;
    chart->counts.items[pair] += count;
}

static const char *label_of(const spr_dimension *dimension, size_t place) {
    return (const char *)dimension->labels[place].data;
}

static double widest_label(const spr_dimension *dimension, double size) {
    double widest = 0;
    for (size_t i = 0; i < dimension->count; i++)
        widest = fmax(widest, spr_text_width(label_of(dimension, i), size));
    return widest;
}

/* Where the labels of the rows end. */
static double label_edge(spr_dimension *down) {
    double title = spr_text_width(spr_bytes_text(&down->title), 13);
    return ceil(SPR_MARGIN + fmin(fmax(widest_label(down, 12), title), LABEL_ROOM));
}

static void draw_label(spr_page *page, double x, double y, const char *text, bool is_title) {
    spr_page_text(
        page, x, y,
        (spr_font){is_title ? "axis" : "row", .room = LABEL_ROOM, .anchor = SPR_AT_END, .bold = is_title},
        "%s", text);
}

/* A share is never rounded to nothing or to everything. */
static void draw_amount(spr_page *page, double x, double y, uint64_t count, uint64_t total) {
    double percent = 100 * (double)count / (double)spr_max(total, 1);
    spr_phrase share = spr_phrase_of("%.1f%%", percent);
    spr_page_text(page, x, y, (spr_font){"count", .size = 11}, "%s", SPR_NUMERAL(count));
    if (count)
        spr_page_text(page, x + spr_text_width(SPR_NUMERAL(count), 11) + 7, y,
                      (spr_font){"share", SPR_MUTED, .size = 11}, "%s",
                      percent < 0.1                     ? "<0.1%"
                      : percent > 99.9 && count < total ? ">99.9%"
                                                        : share.text);
}

static void draw_bars(spr_page *page, spr_count_chart *chart) {
    spr_dimension *down = &chart->down;
    uint64_t counts[SPR_MOST_CLASSES] = {0}, most = 1;
    for (size_t key = 0; key < down->keys.counts.count; key++)
        most = spr_max(most, counts[down->class_of[key]] += down->keys.counts.items[key]);
    double edge = label_edge(down),
           pitch = down->count <= 8    ? 30
                   : down->count <= 24 ? 22
                                       : 17,
           top = page->bottom + 26;
    const spr_axis x = {SPR_INTEGRAL,
                        0,
                        most,
                        edge + 8,
                        page->width - SPR_MARGIN - spr_text_width(SPR_NUMERAL(most), 11) - 52,
                        .title = "count"};
    draw_label(page, edge, top - 12, spr_bytes_text(&down->title), true);
    for (size_t i = 0; i < down->count; i++) {
        double y = top + pitch * ((double)i + 0.5),
               length = fmax(spr_axis_place(&x, counts[i]) - x.from, counts[i] ? 1 : 0);
        draw_label(page, edge, y, label_of(down, i), false);
        spr_page_box(page, "bar", (spr_box){x.from, y - 0.37 * pitch, length, 0.74 * pitch},
                     down->is_rest[i] ? SPR_GREY : SPR_BLUE);
        draw_amount(page, x.from + length + 6, y, counts[i], chart->total);
    }
    page->bottom = top + pitch * (double)down->count + 4;
    spr_axis_draw_below(page, &x, page->bottom);
    page->bottom += 42;
}

static size_t columns_that_fit(const spr_count_chart *chart) {
    uint64_t most = 0;
    for (size_t pair = 0; pair < chart->counts.count; pair++) most = spr_max(most, chart->counts.items[pair]);
    return (size_t)fmin(TABLE_ROOM / (spr_text_width(SPR_NUMERAL(most), 11) + 12), MOST_COLUMNS);
}

static void tabulate(spr_count_chart *chart, cross_table *table) {
    for (size_t pair = 0; pair < chart->counts.count; pair++) {
        const size_t *keys = spr_key_set_at(&chart->pairs, pair, &(size_t){0});
        uint64_t *count = &table->counts[chart->down.class_of[keys[0]]][chart->across.class_of[keys[1]]];
        table->most = spr_max(table->most, *count += chart->counts.items[pair]);
    }
    table->left = label_edge(&chart->down) + 8;
    double roomy = fmin(fmax(widest_label(&chart->across, 12) + 10, 84),
                        (SPR_PAGE_WIDTH - table->left) / (double)chart->across.count);
    table->cell = ceil(fmax(spr_text_width(SPR_NUMERAL(table->most), 11) + 12, roomy));
}

static void draw_headings(spr_page *page, spr_count_chart *chart, const cross_table *table) {
    spr_dimension *across = &chart->across;
    double widest = widest_label(across, 12);
    bool upright = widest + 4 > table->cell;
    spr_page_text(page, table->left + table->cell * (double)across->count / 2, page->bottom + 14,
                  (spr_font){"axis", .anchor = SPR_AT_MIDDLE, .bold = true}, "%s",
                  spr_bytes_text(&across->title));
    page->bottom += 32 + (upright ? fmin(widest, HEADING_ROOM) : 12);
    const spr_font font = {"column", .room = upright ? HEADING_ROOM : 0,
                           .anchor = upright ? SPR_AT_START : SPR_AT_MIDDLE, .upright = upright};
    for (size_t i = 0; i < across->count; i++)
        spr_page_text(page, table->left + table->cell * ((double)i + 0.5), page->bottom - (upright ? 6 : 11),
                      font, "%s", label_of(across, i));
    draw_label(page, table->left - 8, page->bottom - 11, spr_bytes_text(&chart->down.title), true);
}

static void draw_cross_table(spr_page *page, spr_count_chart *chart, const cross_table *table) {
    draw_headings(page, chart, table);
    for (size_t row = 0; row < chart->down.count; row++, page->bottom += ROW_HEIGHT) {
        double y = page->bottom + ROW_HEIGHT / 2.0;
        draw_label(page, table->left - 8, y, label_of(&chart->down, row), false);
        for (size_t column = 0; column < chart->across.count; column++) {
            uint64_t count = table->counts[row][column];
            double x = table->left + table->cell * (double)column;
            double share = log1p((double)count) / log1p((double)table->most);
            spr_page_box(page, NULL, (spr_box){x + 0.5, page->bottom + 0.5, table->cell - 1, ROW_HEIGHT - 1},
                         count ? spr_blues(share).text : "#f7f7f7");
            if (count)
                spr_page_text(
                    page, x + table->cell / 2, y,
                    (spr_font){"count", share > 0.56 ? SPR_WHITE : NULL, 11, .anchor = SPR_AT_MIDDLE}, "%s",
                    SPR_NUMERAL(count));
        }
    }
    spr_page_note(page, "The shade grows with the logarithm of the count, and an empty cell has none.");
}

void spr_draw_counts(spr_page *page, spr_count_chart *chart, const char *subtitle) {
    dimension_reduce(&chart->down, SPR_MOST_CLASSES, page);
    const char *down = spr_bytes_text(&chart->down.title);
    if (chart->across.keys.schema.count) {
        cross_table table = {.most = 1};
        dimension_reduce(&chart->across, columns_that_fit(chart), page);
        tabulate(chart, &table);
        spr_page_begin(page, fmax(table.left + table.cell * (double)chart->across.count + SPR_MARGIN, 600),
                       subtitle, "Counts by %s and %s", down, spr_bytes_text(&chart->across.title));
        draw_cross_table(page, chart, &table);
    } else {
        spr_page_begin(page, SPR_PAGE_WIDTH, subtitle, "Counts by %s", down);
        draw_bars(page, chart);
    }
    spr_page_note(page, "%s in all.", SPR_NUMERAL(chart->total));
    if (chart->has_unanswered) spr_page_note(page, "A question mark stands for the unanswered.");
}
