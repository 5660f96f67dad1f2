#include "jobs/output/stored_table.h"

#include <inttypes.h>

#include "base/table.h"
#include "jobs/output/stored_graphs.h"
#include "jobs/output/undecided_rows.h"
#include "jobs/query/options.h"
#include "jobs/query/row_filter.h"

typedef struct showing {
    spr_stored_table *table;
    uint64_t most;
    spr_undecided_rows *undecided_rows;
    spr_row_filter row_filter;
    spr_stored_graphs *graphs; /* or NULL */
    spr_printer *printer;
    uint64_t left_out;
    uint64_t mishaps, first_mishap; /* rows on which the arithmetic failed */
    spr_mishap mishap;
} showing;

static bool select_columns(const showing *self, spr_selection *shown, spr_error *error) {
    const spr_clauses *clauses = &self->row_filter.clauses;
    spr_schema schema = spr_stored_table_schema(self->table);
    for (size_t i = 0; clauses->named.count && i < schema.count; i++)
        if (spr_column_identifies(schema.columns[i].name)) spr_selection_add(shown, i);
    for (size_t i = 0; i < clauses->named.count; i++) spr_selection_add(shown, clauses->named.items[i]);
    bool ok = clauses->named.count ||
              spr_selection_add_names(shown, schema, spr_stored_table_shown(self->table), error);
    spr_clauses_show_ranking(clauses, shown);
    return ok;
}

/* A doubtful row is printed only if a cell shows the doubt. */
static bool print_row(void *context, const spr_cell *cells, spr_row_note note, spr_error *error) {
    showing *self = context;
    if (self->graphs) cells = spr_stored_graphs_extend(self->graphs, cells, error);
    if (!cells) return false;
    if (!note.is_doubtful || spr_printer_shows_unanswered(self->printer, cells))
        return spr_printer_add(self->printer, cells, error);
    self->left_out++;
    return true;
}

/* A row of counts stands for so many. */
static bool filter_row(showing *self, uint64_t row, spr_error *error) {
    spr_row_filter *filter = &self->row_filter;
    size_t last = filter->given - 1;
    bool weighted = strcmp(filter->schema.columns[last].name, spr_count_column.name) == 0, undecided = false;
    const spr_cell *cells = spr_undecided_rows_find(self->undecided_rows, row, &undecided, error)
                                ? spr_stored_table_row(self->table, row, error)
                                : NULL;
    if (!cells) return false;
    spr_row_fate fate = spr_row_filter_add(filter, cells, weighted ? (uint64_t)cells[last].number : 1,
                                           undecided, (spr_origin){.index = row});
    if (filter->row.mishap && !self->mishaps++) self->first_mishap = row, self->mishap = filter->row.mishap;
    if (fate == SPR_DROPPED || fate == SPR_HELD) return true;
    return print_row(self, filter->row.cells, (spr_row_note){.is_doubtful = fate == SPR_UNDECIDED_ROW},
                     error);
}

static bool filter_rows(showing *self, spr_error *error) {
    uint64_t rows = spr_min(self->most, spr_stored_table_rows(self->table));
    for (uint64_t row = 0; row < rows && !spr_row_filter_is_full(&self->row_filter); row++)
        if (!filter_row(self, row, error)) return false;
    return spr_row_filter_visit(&self->row_filter, print_row, self, error);
}

static bool report_gaps(const showing *self, spr_error *error) {
    if (self->left_out)
        spr_note("%" PRIu64 " %s left out, since --where is unanswered there", self->left_out,
                 self->left_out == 1 ? "row is" : "rows are");
    return !self->mishaps || spr_fail(error, SPR_UNANSWERED, "%" PRIu64 " %s unanswered: row %" PRIu64 " %s",
                                      self->mishaps, self->mishaps == 1 ? "row is" : "rows are",
                                      self->first_mishap, spr_mishap_text(self->mishap));
}

static const spr_game *game_of(spr_result_file *file) {
    SPR_AUTO(spr_question) question = {0};
    spr_question_read(&question, spr_result_file_fact(file, "question"));
    return question.game;
}

bool spr_print_stored(spr_result_file *file, spr_stored_table *table, const spr_options *options,
                      uint64_t most, spr_error *error) {
    bool needs_graphs = options->format == SPR_FORMAT_DOT || options->format == SPR_FORMAT_GRAPH6;
    SPR_AUTO_FREE spr_selection shown = {0};
    spr_undecided_rows undecided_rows = {0};
    showing self = {.table = table, .most = most, .undecided_rows = &undecided_rows};
    if (spr_stored_table_is_usual(table)) spr_undecided_rows_open(&undecided_rows, file, table);
    bool ok = spr_row_filter_init(&self.row_filter, spr_stored_table_schema(table), &undecided_rows.run,
                                  options, error),
         counts = self.row_filter.counts;
    spr_schema schema = counts ? self.row_filter.table.schema : self.row_filter.schema;
    if (ok && needs_graphs)
        self.graphs = spr_stored_graphs_create(spr_result_file_fact(file, "question"),
                                               options->format == SPR_FORMAT_DOT, &schema);
    ok = ok && (counts || select_columns(&self, &shown, error)) &&
         spr_format_suits(options->format, schema, error);
    if (ok) {
        self.printer = spr_printer_create(stdout, options->format, schema, shown.items,
                                          counts ? schema.count : shown.count);
        if (needs_graphs) spr_printer_set_game(self.printer, game_of(file));
        ok = filter_rows(&self, error);
        ok = spr_printer_finish(self.printer, error) && ok && report_gaps(&self, error);
    }
    if (self.graphs) spr_stored_graphs_destroy(self.graphs);
    spr_undecided_rows_close(&undecided_rows);
    spr_row_filter_free(&self.row_filter);
    return ok;
}
