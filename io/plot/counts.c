#include "io/plot/counts.h"

#include <math.h>
#include <stdio.h>

#include "base/numbers.h"
#include "io/plot/axis.h"

enum { MOST_COLUMNS = 32, TABLE_ROOM = 1100, LABEL_ROOM = 260, HEADING_ROOM = 130, ROW_HEIGHT = 22 };

typedef struct cross_table {
    uint64_t counts[SPR_MOST_CLASSES][MOST_COLUMNS], most;
    double left, cell;
} cross_table;

void spr_count_chart_init(spr_count_chart *census, spr_schema counted) {
    size_t across = counted.count > 1, down = counted.count - across;
    *census = (spr_count_chart){.down.schema = {counted.columns, down},
                                .across.schema = {counted.columns + down, across}};
}

void spr_count_chart_free(spr_count_chart *census) {
    spr_dimension_free(&census->down);
    spr_dimension_free(&census->across);
    spr_key_set_free(&census->pairs);
    free(census->counts.items);
}

void spr_count_chart_add(spr_count_chart *census, const spr_cell *cells, uint64_t count) {
    census->total += count;
    for (size_t i = 0; i < census->down.schema.count + census->across.schema.count; i++)
        census->has_unanswered |= !cells[i].known;
    size_t keys[2] = {spr_dimension_add(&census->down, cells, count)};
    if (!census->across.schema.count) return;
    keys[1] = spr_dimension_add(&census->across, cells + census->down.schema.count, count);
    size_t pair = spr_key_set_add(&census->pairs, keys, sizeof keys);
    if (pair == census->counts.count) *SPR_PUSH(&census->counts) = 0;
    census->counts.items[pair] += count;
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
    char share[16];
    snprintf(share, sizeof share, "%.1f%%", percent);
    spr_page_text(page, x, y, (spr_font){"count", .size = 11}, "%s", SPR_NUMERAL(count));
    if (count)
        spr_page_text(page, x + spr_text_width(SPR_NUMERAL(count), 11) + 7, y,
                      (spr_font){"share", SPR_MUTED, .size = 11}, "%s",
                      percent < 0.1                     ? "<0.1%"
                      : percent > 99.9 && count < total ? ">99.9%"
                                                        : share);
}

static void draw_bars(spr_page *page, spr_count_chart *census) {
    spr_dimension *down = &census->down;
    uint64_t counts[SPR_MOST_CLASSES] = {0}, most = 1;
    for (size_t key = 0; key < down->counts.count; key++)
        most = spr_max(most, counts[down->class_of[key]] += down->counts.items[key]);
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
        draw_amount(page, x.from + length + 6, y, counts[i], census->total);
    }
    page->bottom = top + pitch * (double)down->count + 4;
    spr_axis_draw_below(page, &x, page->bottom);
    page->bottom += 42;
}

static size_t columns_that_fit(const spr_count_chart *census) {
    uint64_t most = 0;
    for (size_t pair = 0; pair < census->counts.count; pair++)
        most = spr_max(most, census->counts.items[pair]);
    return (size_t)fmin(TABLE_ROOM / (spr_text_width(SPR_NUMERAL(most), 11) + 12), MOST_COLUMNS);
}

static void tabulate(spr_count_chart *census, cross_table *table) {
    for (size_t pair = 0; pair < census->counts.count; pair++) {
        const size_t *keys = spr_key_set_at(&census->pairs, pair, &(size_t){0});
        uint64_t *count = &table->counts[census->down.class_of[keys[0]]][census->across.class_of[keys[1]]];
        table->most = spr_max(table->most, *count += census->counts.items[pair]);
    }
    table->left = label_edge(&census->down) + 8;
    double roomy = fmin(fmax(widest_label(&census->across, 12) + 10, 84),
                        (SPR_PAGE_WIDTH - table->left) / (double)census->across.count);
    table->cell = ceil(fmax(spr_text_width(SPR_NUMERAL(table->most), 11) + 12, roomy));
}

static void draw_headings(spr_page *page, spr_count_chart *census, const cross_table *table) {
    spr_dimension *across = &census->across;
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
    draw_label(page, table->left - 8, page->bottom - 11, spr_bytes_text(&census->down.title), true);
}

static void draw_cross_table(spr_page *page, spr_count_chart *census, const cross_table *table) {
    draw_headings(page, census, table);
    for (size_t row = 0; row < census->down.count; row++, page->bottom += ROW_HEIGHT) {
        double y = page->bottom + ROW_HEIGHT / 2.0;
        draw_label(page, table->left - 8, y, label_of(&census->down, row), false);
        for (size_t column = 0; column < census->across.count; column++) {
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

void spr_draw_counts(spr_page *page, spr_count_chart *census, const char *subtitle) {
    spr_dimension_reduce(&census->down, SPR_MOST_CLASSES, page);
    const char *down = spr_bytes_text(&census->down.title);
    if (census->across.schema.count) {
        cross_table table = {.most = 1};
        spr_dimension_reduce(&census->across, columns_that_fit(census), page);
        tabulate(census, &table);
        spr_page_begin(page, fmax(table.left + table.cell * (double)census->across.count + SPR_MARGIN, 600),
                       subtitle, "Counts by %s and %s", down, spr_bytes_text(&census->across.title));
        draw_cross_table(page, census, &table);
    } else {
        spr_page_begin(page, SPR_PAGE_WIDTH, subtitle, "Counts by %s", down);
        draw_bars(page, census);
    }
    spr_page_note(page, "%s in all.", SPR_NUMERAL(census->total));
    if (census->has_unanswered) spr_page_note(page, "A question mark stands for the unanswered.");
}
