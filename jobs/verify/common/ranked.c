#include "jobs/verify/common/ranked.h"

#include "jobs/verify/common/unanswered.h"

/* Negative if the first row's group comes first. */
static int compare_groups(const spr_ranking_rule *rule, spr_schema schema, const spr_cell *a,
                          const spr_cell *b) {
    int order = 0;
    for (const size_t *at = rule->per.items; !order && at < rule->per.items + rule->per.count; at++)
        order = spr_cell_compare(&a[*at], &b[*at], schema.columns[*at].type);
    return order;
}

void spr_check_selection_order(spr_verifier *verifier, spr_stored_table *table,
                               const spr_ranking_rule *rule) {
    const spr_question *question = &verifier->question;
    spr_schema schema = spr_stored_table_schema(table);
    SPR_AUTO(spr_bytes) earlier = {0};
    SPR_AUTO_FREE spr_cell *before = spr_alloc(schema.count, sizeof *before);
    uint64_t rows = spr_stored_table_rows(table), in_group = 0;
    for (uint64_t row = 0; row < rows && row < verifier->wrong_row; row++) {
        const spr_cell *cells = spr_verifier_read(verifier, table, row);
        if (!cells || !spr_is_answered(schema, cells)) continue;
        int order = in_group ? compare_groups(rule, schema, before, cells) : -1;
        in_group = order ? 1 : in_group + 1;
        if (!order && rule->top) order = spr_cell_compare(&cells[rule->by], &before[rule->by], SPR_FRACTION);
        if (order > 0) spr_row_fault(verifier, row, "", "it is out of the order of --by and --per");
        if (in_group > (question->top ? question->top : question->limit) &&
            (question->top || !verifier->unanswered))
            spr_row_fault(verifier, row, "", "it is one more than --%s allows",
                          question->top ? "top" : "limit");
        earlier.size = 0;
        spr_row_write(schema, cells, &earlier);
        spr_row_read(schema, &(spr_reader){earlier.data, .left = earlier.size}, before);
    }
    if (question->top)
        spr_report(verifier, SPR_PASSED, "order", "%" PRIu64 " row%s, largest first", rows, spr_plural(rows));
}

typedef struct comparing {
    spr_verifier *verifier;
    spr_stored_table *table;
    uint64_t row;
} comparing;

static bool compare_row(void *context, const spr_cell *right, spr_row_note note SPR_UNUSED,
                        spr_error *error SPR_UNUSED) {
    comparing *self = context;
    spr_schema schema = spr_stored_table_schema(self->table);
    if (self->row == spr_stored_table_rows(self->table))
        return spr_row_fault(self->verifier, self->row, "", "the table ends, but a further row belongs here");
    const spr_cell *cells = spr_verifier_read(self->verifier, self->table, self->row);
    for (size_t place = 0; cells && place < schema.count; place++)
        if (right[place].known && !spr_expect_cell(self->verifier, self->row, "", &schema.columns[place],
                                                   &cells[place], right[place]))
            return false;
    self->row++;
    return cells;
}

void spr_compare_ranking(spr_verifier *verifier, spr_stored_table *table, spr_ranking *right) {
    comparing self = {verifier, table, 0};
    if (spr_ranking_visit(right, compare_row, &self, &(spr_error){0}) &&
        self.row < spr_stored_table_rows(table))
        spr_row_fault(verifier, self.row, "", "the question does not ask for this row");
    spr_report(verifier, SPR_PASSED, "total", "%" PRIu64 ", the %s rows of all that meet the tests", self.row,
               verifier->question.top ? "best" : "first");
}
