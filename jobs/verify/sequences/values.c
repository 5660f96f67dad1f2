/* Checks the /results of `sequence --terms` and `sequence --at`. */

#include "jobs/verify/common/unanswered.h"
#include "jobs/verify/sequences/expected_rows.h"
#include "jobs/verify/sequences/families.h"
#include "jobs/verify/sequences/recount.h"
#include "jobs/verify/sequences/sequences.h"

typedef struct values {
    spr_sequence_reader reader;
    spr_family_list families;
    spr_undecided undecided;
    uint64_t unanswered, compared;
} values;

static bool stores_values(const values *self) { return self->reader.places[SPR_GRUNDY] != SPR_NOWHERE; }

/* A value that --columns has left out must still meet the tests. */
static bool wants_value(const values *self, uint64_t row) {
    const spr_sequence_reader *reader = &self->reader;
    return stores_values(self)
               ? reader->cells[SPR_GRUNDY].known
               : spr_sequence_is_tested(reader, SPR_GRUNDY) && !spr_undecided_has(&self->undecided, row);
}

static void note_row(values *self, uint64_t row) {
    spr_verifier *verifier = self->reader.verifier;
    const spr_cell *cells = self->reader.cells, *label = &cells[SPR_FAMILY], *n = &cells[SPR_N];
    spr_family_rows *family = self->families.count ? &self->families.items[self->families.count - 1] : NULL;
    if (family && strlen(family->label) == label->length &&
        memcmp(family->label, label->text, label->length) == 0)
        family->rows++;
    else
        family = spr_family_list_add(&self->families, verifier, label, row);
    spr_sequence_check_tests(&self->reader, row, family->label);
    if (n->number < (int64_t)family->info.first) {
        spr_row_fault(verifier, row, family->label, "n should be at least %" PRIu64, family->info.first);
        family->rows--;
    } else if (wants_value(self, row)) {
        family->last_n = spr_max(family->last_n, (uint64_t)n->number);
    } else {
        self->unanswered++;
    }
}

static uint64_t n_of(void *context, uint64_t row) {
    values *self = context;
    spr_sequence_reader *reader = &self->reader;
    bool wanted =
        row <= reader->verifier->wrong_row && spr_sequence_read_row(reader, row) && wants_value(self, row);
    return wanted ? (uint64_t)reader->cells[SPR_N].number : 0;
}

static void compare(void *context, const spr_family_rows *family, uint64_t row, uint64_t n, uint64_t right) {
    values *self = context;
    if (!spr_sequence_read_row(&self->reader, row)) return;
    spr_cell *stored = &self->reader.cells[SPR_GRUNDY];
    self->compared++;
    if (!stores_values(self)) {
        *stored = spr_cell_integer((int64_t)right);
        spr_sequence_check_tests(&self->reader, row, family->label);
    }
    if (stored->number == (int64_t)right && !stored->text) return;
    char label[200];
    snprintf(label, sizeof label, "%.150s at n = %" PRIu64, family->label, n);
    spr_expect_cell(self->reader.verifier, row, label, &self->reader.schema.columns[SPR_GRUNDY], stored,
                    spr_cell_integer((int64_t)right));
}

static void check_table(values *self) {
    spr_verifier *verifier = self->reader.verifier;
    uint64_t rows = self->reader.rows;
    spr_check_listing(&self->reader);
    if (!stores_values(self)) spr_undecided_read(&self->undecided, verifier, rows);
    for (uint64_t row = 0; row < rows && row < verifier->wrong_row; row++)
        if (spr_sequence_read_row(&self->reader, row)) note_row(self, row);
    if (spr_exprs_calculate(&self->reader.clauses.exprs) || verifier->question.top)
        spr_recount_unanswered(&self->reader, stores_values(self) ? self->unanswered : 0, rows);
    else if (stores_values(self))
        spr_check_unanswered(verifier, self->unanswered);
    spr_points_recompute(verifier, &self->families, &(spr_points){NULL, self, n_of, compare});
    if (self->compared)
        spr_report(verifier, SPR_PASSED, "values", "%" PRIu64 " computed again", self->compared);
    spr_recount_kept(&self->reader, rows);
}

void spr_verify_values(spr_verifier *verifier, spr_stored_table *table) {
    values self = {0};
    if (spr_sequence_reader_init(&self.reader, verifier, true, table, NULL)) check_table(&self);
    spr_sequence_reader_free(&self.reader);
    spr_family_list_free(&self.families);
    free(self.undecided.rows.items);
}
