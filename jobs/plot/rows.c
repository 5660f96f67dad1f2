#include "jobs/plot/rows.h"

#include <ctype.h>

#include "jobs/output/status.h"

static bool read_range(spr_plot *plot, const char *text, spr_error *error) {
    SPR_AUTO_FREE spr_ranges ranges = {0};
    bool ok = spr_parse_ranges(text, 0, SPR_LARGEST_N, &ranges, error) &&
              ((ranges.count == 1 && ranges.items->step == 1 && ranges.items->last) ||
               spr_fail(error, SPR_BAD_INPUT, "write one range without a step, such as 100..400"));
    if (ok) plot->range = (spr_stretch){ranges.items->first, ranges.items->last};
    return ok || spr_error_locate(error, "--range '%.100s'", text);
}

/* graph-nim becomes Graph Nim. */
static void name_game(spr_plot *plot) {
    const spr_game *game = plot->question.game;
    snprintf(plot->game, sizeof plot->game, "%s",
             game && game->full_name ? game->full_name : plot->question.game_name);
    for (char *at = plot->game; *at; at++) {
        if (*at == '-') *at = ' ';
        if (at == plot->game || at[-1] == ' ') *at = (char)toupper((unsigned char)*at);
    }
}

/* A family that is picked by name needs no note where the figure names it. */
void spr_plot_note_selection(spr_plot *plot, bool names_families) {
    SPR_AUTO(spr_bytes) tests = {0};
    spr_shard shard = plot->question.shard;
    for (size_t i = 0; i < plot->options->question.where.count; i++)
        spr_bytes_printf(&tests, "%s%s", i ? "," : "", plot->options->question.where.items[i]);
    const spr_exprs *exprs = &plot->row_filter.clauses.exprs;
    const spr_expr *test = exprs->tests.count == 1 ? *exprs->tests.items : NULL;
    bool picks_by_name = test && test->relation == SPR_IS_EQUAL && test->left->op == SPR_OP_COLUMN &&
                         strcmp(spr_exprs_column(exprs, test->left->place)->column.name, "family") == 0;
    if (tests.size && !(picks_by_name && names_families))
        spr_page_note(&plot->page, "Rows with %.200s.", spr_bytes_text(&tests));
    if (shard.count)
        spr_page_note(&plot->page, "The file is only shard %u/%u of its run.", (unsigned)shard.number,
                      (unsigned)shard.count);
}

/* Keeps the error unless a run is still on its way to the file. */
static bool explain_absence(const char *path, spr_error *error) {
    SPR_AUTO(spr_run_status) run = {0};
    if (spr_run_status_find(&run, path, &(spr_error){0}) && run.count)
        spr_error_set(error, SPR_BAD_INPUT,
                      "'%.400s' is not written yet: its run is %s; 'show --info' says how far it has got",
                      path, run.facts->value);
    return false;
}

static spr_cell read_cell(void *context, size_t place) {
    spr_plot *plot = context;
    const spr_cell *cell = spr_stored_table_cell(plot->table, plot->row, place, &plot->fault);
    return cell ? *cell : (spr_cell){0};
}

bool spr_plot_open(spr_plot *plot, const char *path, const spr_options *options, spr_error *error) {
    *plot = (spr_plot){path, options, .page.own_title = options->plot.title};
    if (options->plot.range && !read_range(plot, options->plot.range, error)) return false;
    plot->file = spr_result_file_probe_and_open(path, error);
    if (!plot->file) return explain_absence(path, error);
    plot->table = spr_stored_table_open(plot->file, NULL, error);
    if (!plot->table) return false;
    spr_undecided_rows_open(&plot->undecided_rows, plot->file, plot->table);
    spr_question_read(&plot->question, spr_result_file_fact(plot->file, "question"));
    name_game(plot);
    const spr_options clauses = {
        .question = {.where = options->question.where, .columns = options->question.columns},
        .count_by = options->count_by};
    bool ok = spr_row_filter_init(&plot->row_filter, spr_stored_table_schema(plot->table),
                                  &plot->undecided_rows.run, &clauses, error);
    plot->schema = plot->row_filter.schema;
    plot->row_filter.row.context = plot;
    plot->row_filter.row.find = read_cell;
    return ok;
}

void spr_plot_close(spr_plot *plot) {
    spr_question_free(&plot->question);
    spr_page_free(&plot->page);
    spr_row_filter_free(&plot->row_filter);
    spr_undecided_rows_close(&plot->undecided_rows);
    if (plot->table) spr_stored_table_close(plot->table);
    if (plot->file) spr_result_file_close(plot->file);
}

size_t spr_plot_column(const spr_plot *plot, const char *name, spr_type type) {
    size_t place = spr_schema_place(plot->schema, name);
    if (place == plot->schema.count) return SPR_NO_COLUMN;
    spr_type stored = plot->schema.columns[place].type;
    return (stored == SPR_LABEL ? SPR_TEXT : stored) == type ? place : SPR_NO_COLUMN;
}

bool spr_plot_chosen_column(const spr_plot *plot, spr_type type, const char *kind, size_t *place,
                            spr_error *error) {
    const spr_selection *chosen = &plot->row_filter.clauses.named;
    if (chosen->count == 1 && plot->schema.columns[*chosen->items].type == type)
        return *place = *chosen->items, true;
    return spr_fail(error, SPR_BAD_INPUT,
                    "--columns: this figure draws one column of %s, which '%.200s' is not", kind,
                    plot->options->question.columns);
}

const char *spr_plot_question(const spr_plot *plot, spr_bytes *text) {
    spr_question brief = plot->question;
    brief.columns = brief.product = NULL;
    spr_question_write(&brief, text);
    return spr_bytes_text(text);
}

bool spr_plot_lacks(const spr_plot *plot, const char *what, const char *example, spr_error *error) {
    return spr_fail(error, SPR_BAD_INPUT,
                    "this figure needs %s, which '%.400s' lacks; make a file with: sprague %s", what,
                    plot->path, example);
}

bool spr_plot_damaged(const spr_plot *plot, const char *what, spr_error *error) {
    return spr_fail(error, SPR_FAILED, "'%.400s' is damaged: %s; 'sprague verify' says more", plot->path,
                    what);
}

/* Only the columns that are tested or wanted are read, and the wanted only if the row is kept. */
static bool visit_row(spr_plot *plot, spr_walk *walk, uint64_t row, spr_cell *cells, spr_error *error) {
    if (!spr_undecided_rows_find(&plot->undecided_rows, plot->row = row, &walk->undecided, error))
        return false;
    spr_match verdict = spr_row_filter_judge(&plot->row_filter, NULL);
    walk->undecided |= verdict == SPR_MAY_MATCH;
    for (size_t i = 0; verdict != SPR_NO_MATCH && i < walk->count; i++)
        if (walk->places[i] != SPR_NO_COLUMN)
            cells[i] = *spr_expr_cell(&plot->row_filter.row, walk->places[i]);
    if (plot->fault.status) return *error = plot->fault, false;
    if (verdict == SPR_NO_MATCH) return true;
    if (walk->visit && !walk->visit(walk, cells, error)) return false;
    walk->kept++;
    return true;
}

bool spr_plot_walk(spr_plot *plot, spr_walk *walk, spr_error *error) {
    uint64_t rows = spr_stored_table_rows(plot->table);
    SPR_AUTO_FREE spr_cell *cells = spr_alloc(walk->count + 1, sizeof *cells);
    bool ok = true;
    for (uint64_t row = 0; ok && row < rows && (!walk->most || walk->kept < walk->most); row++)
        ok = visit_row(plot, walk, row, cells, error);
    if (!ok || walk->kept) return ok;
    if (!rows)
        return spr_fail(error, SPR_BAD_INPUT, "'%.400s' has no rows, so there is nothing to draw",
                        plot->path);
    return spr_fail(error, SPR_BAD_INPUT, "no row of '%.400s' meets --where; 'sprague show' prints its rows",
                    plot->path);
}
