/* Checks /periods and /terms. */
#include <string.h>

#include "base/numbers.h"
#include "jobs/verify/families.h"
#include "jobs/verify/tables.h"

enum { FAMILY, STATUS, FIRST, OFFSET, LENGTH, PERIOD, START, SALTUS, FROM, TO, COLUMNS };

static const spr_column columns[COLUMNS] = {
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
};

typedef struct periods {
    spr_audit *audit;
    spr_stored_table *table, *terms; /* the second may be NULL */
    size_t places[COLUMNS], grundy;
    spr_claims claims;
    uint64_t offset, open, terms_compared;
    const spr_cell *cells; /* of the current claim */
} periods;

static const spr_cell *cell_of(const periods *self, size_t column) {
    return &self->cells[self->places[column]];
}

static bool expect(const periods *self, const spr_claim *claim, size_t column, spr_cell right) {
    return spr_audit_compare(self->audit, claim->row, claim->label, &columns[column], cell_of(self, column),
                             right);
}

static bool expect_number(const periods *self, const spr_claim *claim, size_t column, uint64_t right) {
    return expect(self, claim, column, spr_cell_integer((int64_t)right));
}

static bool check_layout(periods *self, spr_claim *claim) {
    const spr_cell *status = cell_of(self, STATUS);
    bool open = status->length == strlen("open") && memcmp(status->text, "open", status->length) == 0;
    if (!open && !expect(self, claim, STATUS, spr_cell_text("proved"))) return false;
    for (size_t column = FIRST; column < COLUMNS; column++) {
        const spr_cell *cell = cell_of(self, column);
        if (open && column >= PERIOD && !expect(self, claim, column, (spr_cell){0})) return false;
        if ((!open || column < PERIOD) && (!cell->known || cell->text || cell->number < 0))
            return spr_audit_fault(self->audit, claim->row, claim->label, "%s is no natural number",
                                   columns[column].name);
    }
    self->open += open;
    claim->last_n = open ? 0 : UINT64_MAX;
    claim->offset = self->offset;
    uint64_t length = (uint64_t)cell_of(self, START)->number + (uint64_t)cell_of(self, PERIOD)->number -
                      (uint64_t)cell_of(self, FIRST)->number;
    if (open || !self->terms) length = 0;
    self->offset += length;
    return (!claim->growth || expect_number(self, claim, FIRST, claim->first)) &&
           expect_number(self, claim, OFFSET, claim->offset) && expect_number(self, claim, LENGTH, length);
}

/* The n at a place of the engine's sequence, or the first if that is earlier. */
static uint64_t n_at(const spr_claim *claim, uint64_t place) {
    return spr_max(place, claim->index) - claim->index + claim->first;
}

static bool check_recurrence(const periods *self, const spr_claim *claim,
                             const spr_plain_sequence *sequence) {
    uint64_t from = (uint64_t)cell_of(self, FROM)->number, to = (uint64_t)cell_of(self, TO)->number;
    if (from < n_at(claim, sequence->earliest))
        return spr_audit_fault(self->audit, claim->row, claim->label,
                               "recurrence_from is %" PRIu64 ", but should be at least %" PRIu64, from,
                               n_at(claim, sequence->earliest));
    return (to > from && (to - from) % sequence->step == 0) ||
           spr_audit_fault(self->audit, claim->row, claim->label,
                           "recurrence_to is %" PRIu64 ", but should exceed %" PRIu64
                           " by a multiple of %" PRIu64,
                           to, from, sequence->step);
}

static void check_terms(periods *self, const spr_claim *claim, const spr_plain_series *terms,
                        uint64_t length) {
    if (claim->offset + length > spr_stored_table_rows(self->terms)) {
        spr_audit_fault(self->audit, claim->row, claim->label, "/terms/grundy ends before its terms do");
        return;
    }
    spr_error error;
    for (uint64_t i = 0; i < length; i++) {
        const spr_cell *cells = spr_stored_table_row(self->terms, claim->offset + i, &error);
        uint32_t right = spr_plain_term(terms, claim->index + i);
        if (cells && cells[self->grundy].number == right && !cells[self->grundy].text) continue;
        char name[100];
        snprintf(name, sizeof name, "/terms/grundy[%" PRIu64 "] for n = %" PRIu64, claim->offset + i,
                 claim->first + i);
        if (!spr_audit_compare(self->audit, claim->row, claim->label,
                               &(spr_column){name, .type = SPR_INTEGER},
                               cells ? &cells[self->grundy] : &(spr_cell){0}, spr_cell_integer(right)))
            return;
    }
    self->terms_compared += length;
}

static void check_claim(void *context, const spr_claim *claim, const spr_plain_sequence *sequence) {
    periods *self = context;
    const spr_plain_series *terms = &sequence->terms;
    uint64_t start = n_at(claim, terms->start);
    self->cells = spr_audit_read(self->audit, self->table, claim->row);
    if (self->cells && expect_number(self, claim, PERIOD, terms->period) &&
        expect_number(self, claim, START, start) && expect_number(self, claim, SALTUS, 0) &&
        check_recurrence(self, claim, sequence) && self->terms)
        check_terms(self, claim, terms, start + terms->period - claim->first);
}

static bool open_terms(periods *self) {
    static const spr_column grundy[] = {{"grundy", .type = SPR_INTEGER}};
    if (self->audit->question.no_terms) return true;
    self->terms = spr_audit_open(self->audit, "terms");
    return self->terms && spr_find_columns(self->audit, spr_stored_table_schema(self->terms),
                                           SPR_SCHEMA(grundy), &self->grundy);
}

static void check_table(periods *self) {
    spr_audit *audit = self->audit;
    spr_check_listing(audit, self->table, self->places[FAMILY], NULL);
    for (uint64_t row = 0; row < spr_stored_table_rows(self->table) && row < audit->wrong_row; row++) {
        self->cells = spr_audit_read(audit, self->table, row);
        if (self->cells) check_layout(self, spr_claims_add(&self->claims, cell_of(self, FAMILY), row));
    }
    if (self->terms && self->offset != spr_stored_table_rows(self->terms))
        spr_audit_fault(audit, SPR_IN_NO_ROW, "",
                        "/terms/grundy has %" PRIu64 " terms, but should have %" PRIu64,
                        spr_stored_table_rows(self->terms), self->offset);
    spr_audit_unanswered(audit, self->open);
    uint64_t checked = spr_claims_recompute(audit, &self->claims, check_claim, self);
    if (checked) spr_audit_passed(audit, "periods", "%" PRIu64 " proved again, and found least", checked);
    if (self->terms_compared)
        spr_audit_passed(audit, "terms", "%" PRIu64 " computed again", self->terms_compared);
}

void spr_verify_periods(spr_audit *audit, spr_stored_table *table) {
    periods self = {.audit = audit, .table = table};
    if (spr_find_columns(audit, spr_stored_table_schema(table), SPR_SCHEMA(columns), self.places) &&
        open_terms(&self))
        check_table(&self);
    if (self.terms) spr_stored_table_close(self.terms);
    spr_claims_free(&self.claims);
}
