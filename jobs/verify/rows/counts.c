/* Checks the /counts of `solve`, `graphs`, `products` and `value`. */
#include "jobs/verify/rows/recount.h"
#include "jobs/verify/rows/rows.h"

/* For each game value in the table: the plain solver's spelling, and the table's first spelling. */
typedef struct spellings {
    spr_key_set plain, stored;
} spellings;

/* False if a value is too large to read, or time runs out. */
static bool learn_spellings(spr_counts *counts, const spr_row_checker *checker, size_t column,
                            double deadline, spellings *known) {
    SPR_AUTO(spr_case)
    row = spr_case_blank(checker->game, &checker->variant, &checker->verifier->team->budget);
    uint64_t rows = spr_stored_table_rows(counts->table);
    for (uint64_t number = 0; !row.lack && number < rows && spr_counts_read(counts, number); number++) {
        const spr_cell *stored = &counts->cells[column];
        spr_case_reset(&row, (spr_stop_check){.last_poll = UINT64_MAX, .deadline = deadline});
        spr_cell plain = stored->known ? spr_respell_value(&row, stored) : *stored;
        if (plain.known &&
            spr_key_set_add(&known->plain, plain.text, plain.length) == spr_key_set_count(&known->stored))
            spr_key_set_add(&known->stored, stored->text, stored->length);
    }
    return !row.lack;
}

/* The table is sorted by the text of its values, so the recount must spell them as the table does. If it
 * cannot, this reports why and returns false. */
static bool adopt_spellings(spr_counts *counts, const spr_row_checker *checker, size_t column,
                            double deadline, spr_recount *recount) {
    spellings known = {0};
    bool complete = learn_spellings(counts, checker, column, deadline, &known);
    if (!complete)
        spr_report(counts->verifier, SPR_SKIPPED, "counts", "a value is too large to read, or not in time");
    spr_tally respelt = {.schema = counts->schema};
    SPR_AUTO_FREE spr_cell *groups = spr_tally_sort(&recount->tally);
    for (size_t i = 0; i < recount->tally.counts.count; i++) {
        spr_cell *group = groups + i * (respelt.schema.count + 1), *value = &group[column];
        size_t place = spr_key_set_find(&known.plain, value->text, value->length);
        if (place != SPR_NO_KEY) value->text = spr_key_set_at(&known.stored, place, &value->length);
        spr_tally_add(&respelt, group, (uint64_t)group[respelt.schema.count].number);
    }
    spr_tally_clear(&recount->tally);
    recount->tally = respelt;
    spr_key_set_free(&known.plain);
    spr_key_set_free(&known.stored);
    return complete;
}

static bool adopt_all_spellings(spr_counts *counts, const spr_row_checker *checker, spr_recount *recount) {
    const spr_exprs *exprs = &checker->clauses.exprs;
    double deadline = spr_verifier_deadline(counts->verifier, SPR_USUAL_SOLVING_SECONDS);
    for (size_t place = 0; place < exprs->columns.count; place++) {
        size_t column = checker->columns[place].stored;
        if (column != SPR_NOWHERE && spr_exprs_origin(exprs, place)->is_value &&
            !adopt_spellings(counts, checker, column, deadline, recount))
            return false;
    }
    return true;
}

typedef struct counted_rows {
    spr_row_checker checker;
    spr_case row;
} counted_rows;

static spr_lack check_row(void *context, uint64_t number, const char *name, spr_cell *cells) {
    counted_rows *self = context;
    spr_case_reset(&self->row, (spr_stop_check){0});
    spr_bytes_put_text(&self->row.name, name);
    spr_checker_check(&self->checker, &self->row, number, cells, false);
    return self->row.lack;
}

static void check_counts(spr_counts *counts, const spr_row_checker *checker) {
    spr_verifier *verifier = counts->verifier;
    if (checker->hides_unanswered)
        spr_bound_unanswered(verifier, 0, counts->total);
    else
        spr_check_unanswered(verifier, counts->unanswered);
    spr_recount recount = {.tally.schema = counts->schema};
    double deadline = spr_verifier_deadline(verifier, SPR_USUAL_SOLVING_SECONDS);
    if (spr_check_family_size(checker, counts->total, false, deadline) &&
        spr_recount_rows(checker, "counts", NULL, deadline, &recount) &&
        adopt_all_spellings(counts, checker, &recount))
        spr_counts_compare(counts, &recount);
    spr_tally_clear(&recount.tally);
}

void spr_verify_row_counts(spr_verifier *verifier, spr_stored_table *table) {
    spr_counts counts;
    counted_rows self;
    if (!spr_counts_init(&counts, verifier, table)) return;
    if (spr_checker_init(&self.checker, verifier, counts.schema, true)) {
        self.row = spr_case_blank(verifier->game, &self.checker.variant, &verifier->team->budget);
        spr_counts_check_rows(&counts, check_row, &self);
        spr_case_free(&self.row);
        check_counts(&counts, &self.checker);
    }
    spr_checker_free(&self.checker);
    spr_counts_free(&counts);
}
