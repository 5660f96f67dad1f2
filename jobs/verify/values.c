/* Checks the /results of `sequence --terms` and `sequence --at`. */
#include <string.h>

#include "base/numbers.h"
#include "jobs/verify/families.h"
#include "jobs/verify/tables.h"

enum { FAMILY, N, GRUNDY, COLUMNS };

static const spr_column columns[COLUMNS] = {
    {"family", .type = SPR_LABEL}, {"n", .type = SPR_INTEGER}, {"grundy", .type = SPR_INTEGER}};

typedef struct values {
    spr_audit *audit;
    spr_stored_table *table;
    size_t places[COLUMNS];
    spr_claims claims;
    uint64_t unanswered, compared;
} values;

static void note_row(values *self, uint64_t row, const spr_cell *cells) {
    const spr_cell *family = &cells[self->places[FAMILY]], *n = &cells[self->places[N]];
    spr_claim *claim = self->claims.count ? &self->claims.items[self->claims.count - 1] : NULL;
    if (claim && strlen(claim->label) == family->length &&
        memcmp(claim->label, family->text, family->length) == 0)
        claim->rows++;
    else
        claim = spr_claims_add(&self->claims, family, row);
    if (n->number < (int64_t)claim->first)
        spr_audit_fault(self->audit, row, claim->label, "n should be at least %" PRIu64, claim->first);
    else if (cells[self->places[GRUNDY]].known)
        claim->last_n = spr_max(claim->last_n, (uint64_t)n->number);
    else
        self->unanswered++;
}

static void check_claim(void *context, const spr_claim *claim, const spr_plain_sequence *sequence) {
    values *self = context;
    for (uint64_t row = claim->row; row < claim->row + claim->rows && row < self->audit->wrong_row; row++) {
        const spr_cell *cells = spr_audit_read(self->audit, self->table, row);
        if (!cells || !cells[self->places[GRUNDY]].known) continue;
        const spr_cell *stored = &cells[self->places[GRUNDY]];
        uint64_t n = (uint64_t)cells[self->places[N]].number;
        uint32_t right = spr_plain_term(&sequence->terms, n - claim->first + claim->index);
        self->compared++;
        if (stored->number == right && !stored->text) continue;
        char label[200];
        snprintf(label, sizeof label, "%.150s at n = %" PRIu64, claim->label, n);
        spr_audit_compare(self->audit, row, label, &columns[GRUNDY], stored, spr_cell_integer(right));
    }
}

void spr_verify_values(spr_audit *audit, spr_stored_table *table) {
    values self = {.audit = audit, .table = table};
    if (!spr_find_columns(audit, spr_stored_table_schema(table), SPR_SCHEMA(columns), self.places)) return;
    spr_check_listing(audit, table, self.places[FAMILY], &self.places[N]);
    for (uint64_t row = 0; row < spr_stored_table_rows(table) && row < audit->wrong_row; row++) {
        const spr_cell *cells = spr_audit_read(audit, table, row);
        if (cells) note_row(&self, row, cells);
    }
    spr_audit_unanswered(audit, self.unanswered);
    spr_claims_recompute(audit, &self.claims, check_claim, &self);
    if (self.compared) spr_audit_passed(audit, "values", "%" PRIu64 " computed again", self.compared);
    spr_claims_free(&self.claims);
}
