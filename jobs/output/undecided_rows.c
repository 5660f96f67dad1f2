#include "jobs/output/undecided_rows.h"

#include "io/hdf5/stored_rows.h"
#include "jobs/query/columns.h"
#include "jobs/query/options.h"

/* A cell that cannot be read is reported when the tested cells are counted. */
static spr_cell find_stored(void *context, size_t place) {
    spr_undecided_rows *self = context;
    spr_schema schema = spr_stored_table_schema(self->table);
    size_t stored = spr_schema_place(schema, spr_exprs_column(&self->run.exprs, place)->column.name);
    const spr_cell *cell =
        stored < schema.count ? spr_stored_table_cell(self->table, self->row, stored, &(spr_error){0}) : NULL;
    return cell ? *cell : (spr_cell){0};
}

static unsigned compare_nothing(void *context SPR_UNUSED, size_t place SPR_UNUSED,
                                const spr_cell *other SPR_UNUSED) {
    return 0;
}

void spr_undecided_rows_open(spr_undecided_rows *self, spr_result_file *file, spr_stored_table *table) {
    *self = (spr_undecided_rows){.table = table};
    spr_schema schema = spr_stored_table_schema(table);
    spr_question_read(&self->question, spr_result_file_fact(file, "question"));
    bool hidden = !spr_clauses_read(&self->run, &self->question, schema, &(spr_error){0});
    if (strcmp(spr_result_file_fact(file, "complete"), "yes") == 0 || !self->question.where.count) return;
    const spr_exprs *exprs = &self->run.exprs;
    if (!hidden) {
        self->tests = (spr_expr_row){exprs, self, find_stored, .compare = compare_nothing};
        spr_expr_row_init(&self->tests);
    }
    SPR_AUTO_FREE spr_selection reads = {0};
    spr_exprs_list_tested(exprs, &reads);
    for (size_t i = 0; i < reads.count; i++) {
        const spr_expr_column *column = spr_exprs_column(exprs, reads.items[i]);
        size_t place = spr_schema_place(schema, column->column.name);
        if (place < schema.count) spr_selection_add(&self->tested, place);
        hidden |= place == schema.count && (column->cost != SPR_COST_FREE || spr_exprs_calculate(exprs));
    }
    /* A table of counts has a group for them. */
    if (!hidden || spr_schema_place(schema, spr_count_column.name) < schema.count) return;
    self->origins = spr_stored_table_open(file, SPR_ORIGINS_TABLE, &(spr_error){0});
    for (size_t i = 0; i < schema.count; i++)
        if (schema.columns[i].type != SPR_LABEL && !spr_column_identifies(schema.columns[i].name))
            spr_selection_add(&self->answers, i);
}

void spr_undecided_rows_close(spr_undecided_rows *self) {
    if (self->origins) spr_stored_table_close(self->origins);
    spr_expr_row_free(&self->tests);
    spr_clauses_free(&self->run);
    spr_question_free(&self->question);
    spr_free_all(self->tested.items, self->answers.items);
}

static bool count_unknown(spr_undecided_rows *self, const spr_selection *places, size_t *unknown,
                          spr_error *error) {
    for (size_t i = 0; i < places->count; i++) {
        const spr_cell *cell = spr_stored_table_cell(self->table, self->row, places->items[i], error);
        if (!cell) return false;
        *unknown += !cell->known;
    }
    return true;
}

static bool find_unanswered(spr_undecided_rows *self, bool *unanswered, spr_error *error) {
    *unanswered = !self->origins && self->answers.count; /* then only its cells can tell */
    for (; self->origins && self->origin < spr_stored_table_rows(self->origins); self->origin++) {
        uint64_t row = 0;
        spr_origin origin;
        if (!spr_stored_origin(self->origins, self->origin, &row, &origin, error)) return false;
        *unanswered = row == self->row && !origin.answered;
        if (row >= self->row) break;
    }
    return true;
}

bool spr_undecided_rows_find(spr_undecided_rows *self, uint64_t row, bool *undecided, spr_error *error) {
    if (row < self->row) self->origin = 0;
    self->row = row;
    size_t tests = 0, answers = 0;
    bool unanswered = false;
    bool ok = count_unknown(self, &self->tested, &tests, error) &&
              find_unanswered(self, &unanswered, error) &&
              (!unanswered || count_unknown(self, &self->answers, &answers, error));
    *undecided = tests || (unanswered && answers == self->answers.count);
    if (!ok || !self->tests.exprs) return ok;
    spr_expr_row_begin(&self->tests);
    bool is_decided = spr_expr_judge(&self->tests) != SPR_MAY_MATCH;
    *undecided = !is_decided && (*undecided || (self->tests.mishap && !self->answers.count));
    return ok;
}
