#include "jobs/query/row_filter.h"

#include "jobs/query/scope.h"

static spr_cell find_given(void *context, size_t place) {
    return ((const spr_row_filter *)context)->current[place];
}

static bool plan_counts(spr_row_filter *self, spr_error *error) {
    const spr_selection *named = &self->clauses.named;
    for (size_t i = 0; i < named->count; i++) {
        spr_column column = self->schema.columns[named->items[i]];
        if (strcmp(column.name, spr_count_column.name) == 0)
            return spr_fail(error, SPR_BAD_INPUT,
                            "--count-by: count is what it prints; name the columns to count by");
        *SPR_PUSH(&self->counted) = spr_counted_column(column, self->clauses.exprs.tests.count);
    }
    *SPR_PUSH(&self->counted) = spr_count_column;
    size_t width = self->counted.count;
    self->table = (spr_table_spec){"counts", {self->counted.items, width}, width, .usual = width};
    self->tally.schema = (spr_schema){self->counted.items, named->count};
    self->cells = spr_alloc(width, sizeof *self->cells);
    return true;
}

/* With o=outcome in the run, a test of `o` is checked as one of `outcome` would be. */
static void note_second_names(spr_exprs *exprs, const spr_exprs *run) {
    for (spr_expr_column *column = exprs->columns.items; column < exprs->columns.items + exprs->columns.count;
         column++) {
        size_t place = spr_exprs_place(run, column->column.name);
        if (place < run->columns.count) column->source = spr_exprs_origin(run, place)->source;
    }
}

bool spr_row_filter_init(spr_row_filter *row_filter, spr_schema schema, const spr_clauses *run,
                         const spr_options *options, spr_error *error) {
    *row_filter = (spr_row_filter){.clauses.exprs.scope = spr_whole_rows_scope(),
                                   .given = schema.count,
                                   .limit = options->question.limit,
                                   .counts = options->count_by != NULL};
    spr_exprs *exprs = &row_filter->clauses.exprs;
    spr_exprs_add_schema(exprs, schema);
    if (run) note_second_names(exprs, &run->exprs);
    if (!spr_options_suit_rows(options, error) ||
        !spr_clauses_parse(&row_filter->clauses, &options->question, options->count_by, error))
        return false;
    for (size_t place = 0; place < exprs->columns.count; place++)
        *SPR_PUSH(&row_filter->columns) = spr_exprs_column(exprs, place)->column;
    row_filter->schema = (spr_schema){row_filter->columns.items, row_filter->columns.count};
    row_filter->row = (spr_expr_row){exprs, row_filter, .find = find_given};
    spr_expr_row_init(&row_filter->row);
    row_filter->ranking = (spr_ranking){row_filter->schema, .rule = &row_filter->clauses.ranking};
    return !row_filter->counts || plan_counts(row_filter, error);
}

void spr_row_filter_free(spr_row_filter *row_filter) {
    spr_clauses_free(&row_filter->clauses);
    spr_expr_row_free(&row_filter->row);
    spr_ranking_clear(&row_filter->ranking);
    spr_tally_clear(&row_filter->tally);
    spr_free_all(row_filter->columns.items, row_filter->counted.items, row_filter->cells);
}

spr_match spr_row_filter_judge(spr_row_filter *row_filter, const spr_cell *cells) {
    row_filter->current = cells;
    spr_expr_row_begin(&row_filter->row);
    return spr_expr_judge(&row_filter->row);
}

static void count(spr_row_filter *self, bool undecided, uint64_t weight) {
    const spr_selection *named = &self->clauses.named;
    for (size_t i = 0; i < named->count; i++)
        self->cells[i] = undecided ? (spr_cell){0} : self->row.cells[named->items[i]];
    spr_tally_add(&self->tally, self->cells, weight);
}

spr_row_fate spr_row_filter_add(spr_row_filter *row_filter, const spr_cell *cells, uint64_t weight,
                                bool undecided, spr_origin origin) {
    spr_expr_row *row = &row_filter->row;
    spr_match verdict = spr_row_filter_judge(row_filter, cells);
    bool lacks_cell = verdict == SPR_MAY_MATCH;
    undecided |= lacks_cell;
    if (verdict != SPR_NO_MATCH) memcpy(row->cells, cells, row_filter->given * sizeof *cells);
    for (size_t place = row_filter->given; verdict != SPR_NO_MATCH && place < row_filter->schema.count;
         place++)
        lacks_cell |= !spr_expr_cell(row, place)->known;
    if (!lacks_cell) row->mishap = SPR_NO_MISHAP;
    if (verdict == SPR_NO_MATCH) return SPR_DROPPED;
    /* If no cell shows that the row is no sure match, its calculated ones do. */
    for (size_t place = row_filter->given; undecided && place < row_filter->schema.count; place++)
        if (row_filter->schema.columns[place].type != SPR_LABEL) row->cells[place] = (spr_cell){0};
    const spr_ranking_rule *rule = &row_filter->clauses.ranking;
    if (row_filter->counts)
        count(row_filter, undecided, weight);
    else if (rule->top)
        spr_ranking_add(&row_filter->ranking, row->cells,
                        (spr_row_note){origin, undecided || spr_ranking_doubts(rule, row->cells), undecided});
    else
        row_filter->kept += !undecided;
    return row_filter->counts || rule->top ? SPR_HELD : undecided ? SPR_UNDECIDED_ROW : SPR_KEPT;
}

bool spr_row_filter_fits(const spr_row_filter *row_filter, bool beside_tables, spr_error *error) {
    return spr_tally_fits(&row_filter->tally, beside_tables, error) &&
           spr_ranking_fits(&row_filter->ranking, beside_tables, error);
}

bool spr_row_filter_visit(spr_row_filter *row_filter, spr_ranked_visit *visit, void *context,
                          spr_error *error) {
    SPR_AUTO_FREE spr_cell *rows = spr_tally_sort(&row_filter->tally);
    bool ok = true;
    for (size_t i = 0; ok && i < row_filter->tally.counts.count; i++)
        ok = visit(context, rows + i * row_filter->counted.count, (spr_row_note){.origin.answered = true},
                   error);
    return ok && spr_ranking_visit(&row_filter->ranking, visit, context, error);
}
