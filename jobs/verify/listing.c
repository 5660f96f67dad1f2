/* Whether a table of `sequence` has the columns that it should, and the rows that its question asks for. */
#include <string.h>

#include "base/numbers.h"
#include "io/expression.h"
#include "jobs/verify/families.h"

#define LARGEST_N UINT64_C(1000000000000000000)

static size_t place_in(spr_schema schema, const char *name) {
    size_t place = 0;
    while (place < schema.count && strcmp(schema.columns[place].name, name) != 0) place++;
    return place;
}

bool spr_find_columns(spr_audit *audit, spr_schema table, spr_schema wanted, size_t *places) {
    for (size_t i = 0; i < wanted.count; i++) {
        places[i] = place_in(table, wanted.columns[i].name);
        if (places[i] == table.count || table.columns[places[i]].type != wanted.columns[i].type)
            return spr_audit_fault(audit, SPR_IN_NO_ROW, "",
                                   "the column %s is missing or has the wrong encoding",
                                   wanted.columns[i].name);
    }
    for (size_t i = 0; i < table.count; i++)
        if (place_in(wanted, table.columns[i].name) == wanted.count)
            spr_audit_skipped(audit, "column", "%.100s is unknown to verify", table.columns[i].name);
    return true;
}

typedef struct listing {
    spr_audit *audit;
    spr_stored_table *table;
    size_t family;
    const size_t *n;
    spr_ranges points;
    uint64_t row;
} listing;

static bool expect_row(listing *self, const char *family, uint64_t n) {
    spr_audit *audit = self->audit;
    if (self->row == spr_stored_table_rows(self->table))
        return spr_audit_fault(audit, self->row, family, "the table ends before this row");
    const spr_column *columns = spr_stored_table_schema(self->table).columns;
    uint64_t row = self->row++;
    const spr_cell *cells = spr_audit_read(audit, self->table, row);
    return cells &&
           spr_audit_compare(audit, row, "", &columns[self->family], &cells[self->family],
                             spr_cell_text(family)) &&
           (!self->n || spr_audit_compare(audit, row, family, &columns[*self->n], &cells[*self->n],
                                          spr_cell_integer((int64_t)n)));
}

static bool expect_family(listing *self, const char *family) {
    if (!self->n) return expect_row(self, family, 0);
    if (self->audit->question.terms) {
        spr_claims named = {0};
        spr_cell label = spr_cell_text(family);
        self->points.items[0].first = spr_claims_add(&named, &label, 0)->first;
        spr_claims_free(&named);
    }
    for (const spr_range *range = self->points.items; range < self->points.items + self->points.count;
         range++)
        for (uint64_t n = range->first; n <= range->last; n += spr_min(range->step, range->last))
            if (!expect_row(self, family, n)) return false;
    return true;
}

static bool expect_members(listing *self, const char *operand) {
    spr_expression call;
    spr_error error;
    if (!spr_expression_parse(operand, &call, &error))
        return spr_audit_fault(self->audit, SPR_IN_NO_ROW, "", "the question is damaged: %s", error.message);
    spr_bytes family = {0};
    /* Members may have no row, so the table's length does not bound this loop. */
    bool ok = spr_expression_count(&call) <= UINT32_MAX / 1024 ||
              spr_audit_fault(self->audit, SPR_IN_NO_ROW, "", "the question has too many families");
    for (bool more = ok; more; more = ok && spr_expression_advance(&call)) {
        family.size = 0;
        spr_expression_print(&call, false, &family);
        ok = expect_family(self, spr_bytes_text(&family));
    }
    spr_bytes_free(&family);
    spr_expression_free(&call);
    return ok;
}

static bool read_points(listing *self) {
    const spr_question *question = &self->audit->question;
    const char *text = question->terms ? question->terms : question->at ? question->at : "";
    spr_error error;
    if (!spr_parse_ranges(text, 1, LARGEST_N, &self->points, &error))
        return spr_audit_fault(self->audit, SPR_IN_NO_ROW, "", "the question is damaged: %s", error.message);
    return true;
}

void spr_check_listing(spr_audit *audit, spr_stored_table *table, size_t family, const size_t *n) {
    if (audit->question.shard) {
        spr_audit_skipped(audit, "listing", "a shard has only some of the rows");
        return;
    }
    listing self = {.audit = audit, .table = table, .family = family, .n = n};
    bool ok = !n || read_points(&self);
    for (size_t i = 0; ok && i < audit->question.operands.count; i++)
        ok = expect_members(&self, audit->question.operands.items[i]);
    if (ok && self.row < spr_stored_table_rows(table))
        spr_audit_fault(audit, self.row, "", "the question does not ask for this row");
    spr_audit_passed(audit, "listing", "the %" PRIu64 " rows that the question asks for", self.row);
    free(self.points.items);
}
