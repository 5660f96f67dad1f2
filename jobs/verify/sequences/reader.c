#include "jobs/verify/sequences/reader.h"

#include "jobs/verify/common/counts.h"

static const spr_column period_columns[SPR_PERIOD_COLUMNS] = {
    {"family", .type = SPR_LABEL},
    {"status", .type = SPR_LABEL},
    {"first", .type = SPR_INTEGER},
    {"offset", .type = SPR_INTEGER},
    {"length", .type = SPR_INTEGER},
    {"period", .type = SPR_INTEGER},
    {"start", .type = SPR_INTEGER},
    {"saltus", .type = SPR_INTEGER},
    {"recurrence_from", .type = SPR_INTEGER},
    {"recurrence_to", .type = SPR_INTEGER},
    {"conjectured_start", .type = SPR_INTEGER},
    {"conjectured_period", .type = SPR_INTEGER},
    {"conjectured_saltus", .type = SPR_INTEGER},
    {"terms_seen", .type = SPR_INTEGER},
    {"p_positions", .type = SPR_TEXT},
};

static const spr_column value_columns[] = {
    {"family", .type = SPR_LABEL}, {"n", .type = SPR_INTEGER}, {"grundy", .type = SPR_INTEGER}};

static size_t place_in(spr_schema schema, const char *name) {
    size_t place = spr_schema_place(schema, name);
    return place < schema.count ? place : SPR_NOWHERE;
}

static bool has_formula(const spr_sequence_reader *self, const char *name) {
    const spr_exprs *exprs = &self->clauses.exprs;
    size_t place = spr_exprs_place(exprs, name);
    return place < exprs->columns.count && spr_exprs_column(exprs, place)->formula;
}

static bool is_asked_for(const spr_sequence_reader *self, const char *name) {
    const spr_clauses *clauses = &self->clauses;
    for (size_t i = 0; i < clauses->named.count; i++)
        if (strcmp(spr_exprs_column(&clauses->exprs, clauses->named.items[i])->column.name, name) == 0)
            return true;
    return !clauses->named.count;
}

static bool find_columns(spr_sequence_reader *self, spr_schema table, bool counts) {
    bool conjectures = false;
    for (size_t i = 0; i < self->schema.count; i++) {
        self->places[i] = place_in(table, self->schema.columns[i].name);
        conjectures |= i >= SPR_CONJECTURED_START && i <= SPR_TERMS_SEEN && self->places[i] != SPR_NOWHERE;
    }
    for (size_t i = 0; i < self->schema.count; i++) {
        const spr_column *column = &self->schema.columns[i];
        bool left_out = self->of_values && i == SPR_GRUNDY && !is_asked_for(self, column->name);
        bool needed =
            !counts && !left_out && (i < SPR_CONJECTURED_START || (conjectures && i <= SPR_TERMS_SEEN));
        if (self->places[i] == SPR_NOWHERE
                ? needed
                : !spr_type_suits(table.columns[self->places[i]].type, column->type, counts))
            return spr_file_fault(self->verifier, "the column %s is missing or has the wrong encoding",
                                  column->name);
    }
    for (size_t i = 0; i < table.count; i++) {
        if (place_in(self->schema, table.columns[i].name) != SPR_NOWHERE ||
            has_formula(self, table.columns[i].name) || spr_is_part_of_fraction(table, i))
            continue;
        spr_report(self->verifier, SPR_SHORTFALL, "column", "%.100s is unknown to verify",
                   table.columns[i].name);
        self->has_unknown |= counts;
    }
    return true;
}

static spr_cell find_cell(void *context, size_t place) {
    const spr_sequence_reader *self = context;
    return self->own_places[place] == SPR_NOWHERE ? (spr_cell){0} : self->cells[self->own_places[place]];
}

static void prepare_values(spr_sequence_reader *self) {
    const spr_exprs *exprs = &self->clauses.exprs;
    self->own_places = spr_alloc(exprs->columns.count, sizeof *self->own_places);
    for (size_t place = 0; place < exprs->columns.count; place++)
        self->own_places[place] = place_in(self->schema, spr_exprs_column(exprs, place)->column.name);
    spr_exprs_list_tested(exprs, &self->tested);
    for (size_t i = 0; i < self->tested.count; i++)
        self->tested.items[i] = self->own_places[self->tested.items[i]];
    self->values = (spr_expr_row){exprs, self, .find = find_cell};
    spr_expr_row_init(&self->values);
}

bool spr_sequence_reader_init(spr_sequence_reader *self, spr_verifier *verifier, bool of_values,
                              spr_stored_table *table, const spr_schema *counted) {
    *self =
        (spr_sequence_reader){.verifier = verifier,
                              .table = table,
                              .rows = spr_stored_table_rows(table),
                              .of_values = of_values,
                              .schema = of_values ? SPR_SCHEMA(value_columns) : SPR_SCHEMA(period_columns)};
    self->stored = counted ? *counted : spr_stored_table_schema(table);
    if (!spr_verifier_read_clauses(verifier, spr_stored_table_schema(table), &self->clauses)) return false;
    prepare_values(self);
    return find_columns(self, self->stored, counted != NULL);
}

void spr_sequence_reader_free(spr_sequence_reader *self) {
    spr_clauses_free(&self->clauses);
    spr_expr_row_free(&self->values);
    spr_free_all(self->tested.items, self->own_places);
}

void spr_sequence_set_row(spr_sequence_reader *self, const spr_cell *stored) {
    self->row = stored;
    for (size_t i = 0; i < self->schema.count; i++)
        self->cells[i] = self->places[i] == SPR_NOWHERE ? (spr_cell){0} : stored[self->places[i]];
}

bool spr_sequence_read_row(spr_sequence_reader *self, uint64_t row) {
    const spr_cell *stored = spr_verifier_read(self->verifier, self->table, row);
    if (stored) spr_sequence_set_row(self, stored);
    return stored != NULL;
}

bool spr_sequence_is_tested(const spr_sequence_reader *self, size_t column) {
    for (size_t i = 0; i < self->tested.count; i++)
        if (self->tested.items[i] == column) return true;
    return false;
}

spr_match spr_sequence_judge(spr_sequence_reader *self) {
    spr_expr_row_begin(&self->values);
    return spr_expr_judge(&self->values);
}

void spr_sequence_check_tests(spr_sequence_reader *self, uint64_t row, const char *label) {
    const spr_exprs *exprs = &self->clauses.exprs;
    bool ok = true;
    spr_expr_row_begin(&self->values);
    for (size_t i = 0; ok && i < exprs->tests.count; i++)
        ok = spr_check_test(self->verifier, &self->values, i, row, label);
    for (size_t place = 0; ok && place < exprs->columns.count; place++) {
        const spr_expr_column *column = spr_exprs_column(exprs, place);
        size_t stored = column->formula ? place_in(self->stored, column->column.name) : SPR_NOWHERE;
        if (stored != SPR_NOWHERE)
            ok = spr_check_formula(self->verifier, &self->values, place, &self->row[stored], row, label);
    }
}
