/* The figures that take a point, a count or a cell from each row: periods, counts and products. */

#include "io/plot/counts.h"
#include "io/plot/periods.h"
#include "io/plot/products.h"
#include "jobs/plot/figures.h"

static bool add_point(spr_walk *walk, const spr_cell *cells, spr_error *error SPR_UNUSED) {
    spr_period_list *list = walk->context;
    *SPR_PUSH(list) = (spr_period_point){list->names.size, cells[1].number, cells[1].known};
    spr_cell_print(&cells[0], SPR_TEXT, &list->names);
    spr_bytes_put_char(&list->names, '\0');
    return true;
}

bool spr_plot_periods(spr_plot *plot, spr_error *error) {
    if (!spr_plot_has_periods(plot))
        return spr_plot_lacks(plot, "a table of periods", "sequence graph-nim 'broom(n,2..200)' -o FILE.h5",
                              error);
    size_t places[] = {spr_plot_column(plot, "family", SPR_TEXT),
                       spr_plot_column(plot, "period", SPR_INTEGER)};
    if (plot->options->question.columns &&
        !spr_plot_chosen_column(plot, SPR_INTEGER, "whole numbers", &places[1], error))
        return false;
    SPR_AUTO_FREE spr_period_list list = {.game = plot->game,
                                          .column = plot->schema.columns[places[1]].name,
                                          .least = plot->range.first,
                                          .most = plot->range.last ? plot->range.last : UINT64_MAX};
    bool ok =
        spr_plot_walk(plot, &(spr_walk){places, SPR_COUNT(places), add_point, .context = &list}, error) &&
        spr_draw_periods(&plot->page, &list, error);
    if (strncmp(list.column, "conjectured", strlen("conjectured")) == 0)
        spr_page_note(&plot->page,
                      "For an open family this number is a guess from its last terms, and is not proved.");
    spr_bytes_free(&list.names);
    return ok;
}

typedef struct counting {
    const spr_plot *plot;
    spr_count_chart chart;
    spr_cell *unanswered; /* a row of unanswered cells */
    bool weighted;
} counting;

/* The last cell is the row's count. A row that --where cannot decide counts as unanswered. */
static bool add_count(spr_walk *walk, const spr_cell *cells, spr_error *error) {
    counting *self = walk->context;
    int64_t weight = self->weighted ? cells[walk->count - 1].number : 1;
    if (weight < 0) return spr_plot_damaged(self->plot, "a count is negative", error);
    spr_count_chart_add(&self->chart, walk->undecided ? self->unanswered : cells, (uint64_t)weight);
    return true;
}

/* Without --count-by: all the columns of a table of counts, or else the first answer that the run printed. */
static bool choose_counted(const spr_plot *plot, size_t weight, spr_selection *counted, spr_error *error) {
    const spr_selection *named = &plot->row_filter.clauses.named;
    for (size_t i = 0; plot->options->count_by && i < named->count; i++)
        spr_selection_add(counted, named->items[i]);
    if (counted->count) return true;
    const char *names = spr_plot_has_periods(plot) ? "period" : spr_stored_table_shown(plot->table);
    SPR_AUTO_FREE spr_selection shown = {0};
    bool ok = spr_selection_add_names(&shown, plot->schema, names, error);
    for (size_t i = 0; ok && i < shown.count; i++) {
        size_t place = shown.items[i];
        if (weight != SPR_NO_COLUMN
                ? place != weight
                : !counted->count && !spr_column_identifies(plot->schema.columns[place].name))
            spr_selection_add(counted, place);
    }
    return ok && (counted->count ||
                  spr_fail(error, SPR_BAD_INPUT,
                           "'%.400s' has only the names of its rows; say what to count with --count-by",
                           plot->path));
}

bool spr_plot_counts(spr_plot *plot, spr_error *error) {
    size_t weight = spr_plot_column(plot, spr_count_column.name, SPR_INTEGER);
    spr_selection places = {0};
    if (!choose_counted(plot, weight, &places, error)) return free(places.items), false;
    SPR_AUTO_FREE spr_column *columns = spr_alloc(places.count, sizeof *columns);
    for (size_t i = 0; i < places.count; i++) columns[i] = plot->schema.columns[places.items[i]];
    counting self = {plot, .unanswered = spr_alloc(places.count, sizeof(spr_cell)),
                     .weighted = weight != SPR_NO_COLUMN};
    spr_count_chart_init(&self.chart, (spr_schema){columns, places.count});
    *SPR_PUSH(&places) = weight;
    SPR_AUTO(spr_bytes) question = {0};
    bool ok =
        spr_plot_walk(plot, &(spr_walk){places.items, places.count, add_count, .context = &self}, error);
    if (ok) spr_draw_counts(&plot->page, &self.chart, spr_plot_question(plot, &question));
    spr_count_chart_free(&self.chart);
    spr_free_all(self.unanswered, places.items);
    return ok;
}

enum { G, H, PRODUCT, FIRST, SECOND, THEOREM, PRODUCT_CELLS };

typedef struct gridding {
    spr_product_grid grid;
    spr_bytes text;
} gridding;

static bool find_products(const spr_plot *plot, size_t *places) {
    static const char *const names[] = {"g", "h", "product", "opposable", "almost_opposable", "theorem"};
    for (size_t i = 0; i < PRODUCT_CELLS; i++)
        places[i] = spr_plot_column(plot, names[i], i == FIRST || i == SECOND ? SPR_BOOLEAN : SPR_TEXT);
    if (places[FIRST] == SPR_NO_COLUMN) places[FIRST] = places[SECOND], places[SECOND] = SPR_NO_COLUMN;
    for (size_t i = 0; places[FIRST] == SPR_NO_COLUMN && i < plot->schema.count; i++)
        if (plot->schema.columns[i].type == SPR_BOOLEAN) places[FIRST] = i;
    return places[G] != SPR_NO_COLUMN && places[H] != SPR_NO_COLUMN && places[PRODUCT] != SPR_NO_COLUMN &&
           places[FIRST] != SPR_NO_COLUMN;
}

bool spr_plot_has_products(const spr_plot *plot) { return find_products(plot, (size_t[PRODUCT_CELLS]){0}); }

static const char *text_of(const spr_cell *cell, spr_bytes *text) {
    text->size = 0;
    spr_cell_print(cell, SPR_TEXT, text);
    return spr_bytes_text(text);
}

static size_t place_in(spr_key_set *names, const spr_cell *cell, spr_bytes *text) {
    const char *name = text_of(cell, text);
    return spr_key_set_add(names, name, text->size + 1);
}

static spr_cell_verdict verdict_of(const spr_cell *cells, bool has_second) {
    for (size_t i = FIRST; i <= (has_second ? SECOND : FIRST); i++) {
        if (!cells[i].known) return SPR_NOT_KNOWN;
        if (cells[i].number) return i == FIRST ? SPR_FIRST_HOLDS : SPR_SECOND_HOLDS;
    }
    return SPR_NONE_HOLDS;
}

static bool add_product(spr_walk *walk, const spr_cell *cells, spr_error *error SPR_UNUSED) {
    gridding *self = walk->context;
    spr_product_grid *grid = &self->grid;
    size_t product = place_in(&grid->products, &cells[PRODUCT], &self->text);
    if (product >= SPR_MOST_PRODUCT_PANELS) return true;
    spr_product_cell cell = {.product = (uint8_t)product,
                             .verdict = (uint8_t)verdict_of(cells, grid->properties[1])};
    cell.g = (uint32_t)place_in(&grid->g, &cells[G], &self->text);
    cell.h = (uint32_t)place_in(&grid->h, &cells[H], &self->text);
    const char *theorem = text_of(&cells[THEOREM], &self->text);
    if (cells[THEOREM].known && strcmp(theorem, "none") != 0)
        cell.theorem = strstr(theorem, "FAILS") ? SPR_THEOREM_FAILS : SPR_THEOREM_APPLIES;
    *SPR_PUSH(grid) = cell;
    return true;
}

bool spr_plot_products(spr_plot *plot, spr_error *error) {
    size_t places[PRODUCT_CELLS];
    if (!find_products(plot, places))
        return spr_plot_lacks(plot, "products with a column of yes and no",
                              "products 'graphs(4)' 'trees(2..6)' -o FILE.h5", error);
    if (plot->options->question.columns) {
        if (!spr_plot_chosen_column(plot, SPR_BOOLEAN, "yes and no", &places[FIRST], error)) return false;
        places[SECOND] = SPR_NO_COLUMN;
    }
    gridding self = {0};
    char words[2][64];
    for (size_t i = 0; i < 2 && places[FIRST + i] != SPR_NO_COLUMN; i++) {
        snprintf(words[i], sizeof words[i], "%s", plot->schema.columns[places[FIRST + i]].name);
        for (char *at = words[i]; (at = strchr(at, '_'));) *at = ' ';
        self.grid.properties[i] = words[i];
    }
    bool ok = spr_plot_walk(plot, &(spr_walk){places, PRODUCT_CELLS, add_product, .context = &self}, error);
    self.text.size = 0;
    if (ok) spr_draw_products(&plot->page, &self.grid, spr_plot_question(plot, &self.text));
    spr_product_grid_free(&self.grid);
    spr_bytes_free(&self.text);
    return ok;
}
