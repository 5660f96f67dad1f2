#include "jobs/verify/common/clauses.h"

#include "io/expr/print.h"

bool spr_verifier_read_clauses(spr_verifier *verifier, spr_schema schema, spr_clauses *clauses) {
    spr_error error;
    if (spr_clauses_read(clauses, &verifier->question, schema, &error)) return true;
    const char *unknown = strstr(error.message, "unknown column '");
    if (!unknown) unknown = strstr(error.message, "unknown game '");
    if (!unknown) return spr_question_fault(verifier, &error);
    const char *name = strchr(unknown, '\'') + 1;
    spr_report(verifier, SPR_SHORTFALL, "test", "%.*s is unknown to verify", (int)strcspn(name, "'"), name);
    return false;
}

bool spr_check_test(spr_verifier *verifier, spr_expr_row *values, size_t test, uint64_t row,
                    const char *label) {
    const spr_exprs *exprs = values->exprs;
    const spr_expr *expr = exprs->tests.items[test];
    spr_cell holds = spr_expr_value(values, expr);
    if (!holds.known || holds.number) return true;
    SPR_AUTO(spr_bytes) text = {0};
    SPR_AUTO_FREE spr_selection reads = {0};
    spr_expr_print(exprs, expr, &text);
    spr_expr_list_reads(exprs, expr, &reads);
    if (reads.count != 1)
        return spr_row_fault(verifier, row, label, "it fails the test %.300s", spr_bytes_text(&text));
    return spr_cell_fault(verifier, row, label, &spr_exprs_column(exprs, *reads.items)->column,
                          spr_expr_cell(values, *reads.items), "the question asks for %.200s",
                          spr_bytes_text(&text));
}

static bool has_all_cells(spr_expr_row *values, const spr_expr *formula) {
    SPR_AUTO_FREE spr_selection reads = {0};
    spr_expr_list_reads(values->exprs, formula, &reads);
    for (size_t i = 0; i < reads.count; i++)
        if (!spr_expr_cell(values, reads.items[i])->known ||
            spr_exprs_column(values->exprs, reads.items[i])->is_value)
            return false;
    return true;
}

bool spr_check_formula(spr_verifier *verifier, spr_expr_row *values, size_t place, const spr_cell *stored,
                       uint64_t row, const char *label) {
    const spr_expr_column *column = spr_exprs_column(values->exprs, place);
    if (!stored->known) return true;
    spr_cell right = spr_expr_value(values, column->formula);
    return (!right.known && !has_all_cells(values, column->formula)) ||
           spr_expect_cell(verifier, row, label, &column->column, stored, right);
}
