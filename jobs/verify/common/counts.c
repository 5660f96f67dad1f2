#include "jobs/verify/common/counts.h"

#include "jobs/verify/common/row_queue.h"
#include "jobs/verify/common/unanswered.h"

void spr_check_total(spr_verifier *verifier, bool counts, bool filtered, uint64_t total, uint64_t expected) {
    bool of_sequences = verifier->question.command == SPR_FOR_SEQUENCE;
    const char *whole = of_sequences ? "question" : "family";
    if (filtered ? total > expected : total != expected)
        spr_file_fault(verifier, "the table %s %" PRIu64 " row%s, but the %s has %" PRIu64,
                       counts ? "counts" : "has", total, spr_plural(total), whole, expected);
    if (!filtered)
        spr_report(verifier, SPR_PASSED, "total", "%" PRIu64 ", the %s of the %s", total,
                   of_sequences ? "rows" : "size", whole);
}

void spr_check_kept(spr_verifier *verifier, uint64_t rows, const spr_recount *recount) {
    uint64_t least =
        verifier->question.limit ? spr_min(recount->kept, verifier->question.limit) : recount->kept;
    if (rows < least || rows > recount->kept + recount->unsolved)
        spr_file_fault(verifier, "the table has %" PRIu64 " row%s, but %" PRIu64 " meet%s the tests", rows,
                       spr_plural(rows), recount->kept, recount->kept == 1 ? "s" : "");
    if (!recount->unsolved)
        spr_report(verifier, SPR_PASSED, "total", "%" PRIu64 ", as many as %s", rows,
                   least < recount->kept ? "--limit allows" : "meet the tests");
}

bool spr_is_part_of_fraction(spr_schema schema, size_t place) {
    static const char *const suffixes[] = {"_numerator", "_denominator"};
    const char *name = schema.columns[place].name;
    for (size_t i = 0; i < SPR_COUNT(suffixes) && i < place; i++) {
        const spr_column *whole = &schema.columns[place - 1 - i];
        size_t stem = strlen(whole->name);
        if (spr_type_has_denominator(whole->type) && !strncmp(name, whole->name, stem) &&
            !strcmp(name + stem, suffixes[i]))
            return true;
    }
    return false;
}

void spr_cell_shorten(spr_cell *cell, spr_type type) {
    char digits[20] = "";
    if (type != SPR_INTEGER || !cell->text || !cell->length || cell->length >= sizeof digits) return;
    memcpy(digits, cell->text, cell->length);
    spr_cell number = spr_cell_digits(digits);
    if (strspn(digits, "0123456789") == cell->length && !number.text) *cell = number;
}

bool spr_counts_init(spr_counts *self, spr_verifier *verifier, spr_stored_table *table) {
    spr_schema stored = spr_stored_table_schema(table);
    const spr_column *last = &stored.columns[stored.count - 1];
    if (stored.count < 2 || strcmp(last->name, "count") != 0 || last->type != SPR_INTEGER)
        return spr_file_fault(verifier, "the last column of /counts should be the integer count");
    SPR_VECTOR(spr_column) columns = {0};
    for (size_t place = 0; place + 1 < stored.count; place++)
        if (!spr_is_part_of_fraction(stored, place)) *SPR_PUSH(&columns) = stored.columns[place];
    spr_cell *cells = spr_alloc(2 * stored.count, sizeof *cells);
    *self =
        (spr_counts){verifier, table, {columns.items, columns.count}, cells, .other = cells + stored.count};
    return true;
}

void spr_counts_free(spr_counts *self) {
    spr_bytes_free_all(&self->name, &self->previous);
    spr_free_all(self->cells, (void *)self->schema.columns);
}

static const char *name_of(spr_counts *self, const spr_cell *cells) {
    self->name.size = 0;
    for (size_t place = 0; place < self->schema.count; place++) {
        const spr_column *column = &self->schema.columns[place];
        spr_bytes_printf(&self->name, "%s%s=", place ? "," : "", column->name);
        spr_cell_print(&cells[place], column->type, &self->name);
    }
    return spr_bytes_text(&self->name);
}

bool spr_counts_read(spr_counts *self, uint64_t row) {
    spr_schema schema = spr_stored_table_schema(self->table);
    const spr_cell *cells = spr_verifier_read(self->verifier, self->table, row);
    for (size_t place = 0, kept = 0; cells && place < schema.count; place++) {
        if (spr_is_part_of_fraction(schema, place)) continue;
        self->cells[kept] = cells[place];
        spr_cell_shorten(&self->cells[kept++], schema.columns[place].type);
    }
    return cells != NULL;
}

static int compare_rows(spr_schema schema, const spr_cell *a, const spr_cell *b) {
    int order = 0;
    for (size_t place = 0; !order && place < schema.count; place++)
        order = spr_cell_compare(&a[place], &b[place], schema.columns[place].type);
    return order;
}

static bool follows_previous(spr_counts *self, uint64_t row) {
    spr_schema schema = self->schema;
    spr_reader previous = spr_reader_of(&self->previous);
    if (row) spr_row_read(schema, &previous, self->other);
    bool follows = !row || compare_rows(schema, self->other, self->cells) < 0;
    self->previous.size = 0;
    spr_row_write(schema, self->cells, &self->previous);
    return follows;
}

static spr_lack check_row(spr_counts *self, uint64_t row, spr_counted_row_check *check, void *context) {
    const spr_cell *count = &self->cells[self->schema.count];
    const char *name = name_of(self, self->cells);
    if (count->number < 1 || __builtin_add_overflow(self->total, count->number, &self->total))
        spr_row_fault(self->verifier, row, name, "count is no positive number that fits");
    if (!follows_previous(self, row))
        spr_row_fault(self->verifier, row, name, "it is out of order, or repeated");
    if (!spr_is_answered(self->schema, self->cells)) self->unanswered += (uint64_t)count->number;
    return check(context, row, name, self->cells);
}

void spr_counts_check_rows(spr_counts *self, spr_counted_row_check *check, void *context) {
    uint64_t rows = spr_stored_table_rows(self->table), lacks[SPR_LACKS] = {0};
    for (uint64_t row = 0; row < rows && spr_counts_read(self, row); row++)
        lacks[check_row(self, row, check, context)]++;
    spr_report_lacks(self->verifier, "rows", lacks);
    if (lacks[SPR_LACKS_NOTHING] || !rows)
        spr_report(self->verifier, SPR_PASSED, "rows", "%" PRIu64 " consistent, and in order",
                   lacks[SPR_LACKS_NOTHING]);
}

/* The table and the tally are both sorted, so one pass over them suffices. */
void spr_counts_compare(spr_counts *self, const spr_recount *recount) {
    spr_verifier *verifier = self->verifier;
    spr_schema schema = self->schema;
    SPR_AUTO_FREE spr_cell *found = spr_tally_sort(&recount->tally);
    uint64_t rows = spr_stored_table_rows(self->table), next = 0, groups = recount->tally.counts.count;
    for (uint64_t row = 0;
         row <= rows && row <= verifier->wrong_row && (row == rows || spr_counts_read(self, row)); row++) {
        const spr_cell *group = found + next * (schema.count + 1);
        int order = next == groups ? -1 : row == rows ? 1 : compare_rows(schema, self->cells, group);
        if (order > 0)
            spr_row_fault(verifier, row, "", "the row %.200s, with count %" PRId64 ", is missing here",
                          name_of(self, group), group[schema.count].number);
        if (order > 0 || row == rows) break;
        uint64_t right = order ? 0 : (uint64_t)group[schema.count].number;
        uint64_t stored = (uint64_t)self->cells[schema.count].number;
        next += !order;
        if (stored < right || stored > right + recount->unsolved)
            spr_row_fault(verifier, row, name_of(self, self->cells),
                          "count is %" PRIu64 ", but should be %" PRIu64 "%s", stored, right,
                          recount->unsolved ? " and some of the unsolved rows" : "");
    }
    if (!recount->unsolved)
        spr_report(verifier, SPR_PASSED, "counts", "%" PRIu64 " row%s solved and counted again",
                   recount->kept, spr_plural(recount->kept));
    else if (recount->kept)
        spr_report(verifier, SPR_PASSED, "counts",
                   "consistent with the %" PRIu64 " row%s that could be solved again", recount->kept,
                   spr_plural(recount->kept));
}
