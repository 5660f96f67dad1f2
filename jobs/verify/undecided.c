#include "jobs/verify/undecided.h"

#include "io/stored_rows.h"

static void read_origins(spr_undecided *self, spr_audit *audit, spr_stored_rows *stored) {
    spr_error error;
    for (uint64_t i = 0, least = 0; i < stored->origin_count; i++) {
        uint64_t row = 0;
        spr_origin origin;
        if (!spr_stored_rows_origin(stored, i, &row, &origin, &error) || row < least ||
            row >= stored->count) {
            spr_audit_fault(audit, SPR_IN_NO_ROW, "",
                            "/" SPR_ORIGINS_TABLE " does not name rows of the table in order");
            return;
        }
        if (!origin.answered) *SPR_PUSH(&self->rows) = row;
        least = row + 1;
    }
    spr_audit_unanswered(audit, self->rows.count);
}

void spr_undecided_read(spr_undecided *self, spr_audit *audit, uint64_t rows) {
    if (!audit->unanswered) return;
    spr_stored_rows stored;
    spr_error error;
    if (!spr_stored_rows_open(&stored, audit->file, &error)) {
        spr_audit_fault(audit, SPR_IN_NO_ROW, "", "%s", error.message);
    } else if (stored.origins) {
        read_origins(self, audit, &stored);
    } else {
        self->any_row = true;
        spr_audit_bound_unanswered(audit, 0, rows);
        spr_audit_skipped(audit, "test", "any row may be an unanswered one, which need not meet --where");
    }
    spr_stored_rows_close(&stored);
}

bool spr_undecided_has(const spr_undecided *self, uint64_t row) {
    size_t place = 0;
    for (size_t end = self->rows.count; place < end;) {
        size_t middle = (place + end) / 2;
        if (self->rows.items[middle] < row)
            place = middle + 1;
        else
            end = middle;
    }
    return self->any_row || (place < self->rows.count && self->rows.items[place] == row);
}
