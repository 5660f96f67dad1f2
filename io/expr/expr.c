#include "io/expr/expr.h"

#include <strings.h>

void spr_exprs_free(spr_exprs *exprs) {
    for (size_t i = 0; i < exprs->owned.count; i++) free(exprs->owned.items[i]);
    spr_free_all((void *)exprs->owned.items, (void *)exprs->tests.items, exprs->columns.items);
}

void *spr_exprs_own(spr_exprs *exprs, void *block) { return *SPR_PUSH(&exprs->owned) = block; }

size_t spr_exprs_place(const spr_exprs *exprs, const char *name) {
    size_t place = 0;
    while (place < exprs->columns.count && strcmp(exprs->columns.items[place].column.name, name) != 0)
        place++;
    return place;
}

size_t spr_exprs_add(spr_exprs *exprs, spr_expr_column column) {
    const char *name = column.column.name;
    size_t place = spr_exprs_place(exprs, name);
    if (place < exprs->columns.count) return place;
    column.column.name = spr_exprs_own(exprs, spr_copy_text(name, strlen(name)));
    *SPR_PUSH(&exprs->columns) = column;
    return place;
}

void spr_exprs_add_schema(spr_exprs *exprs, spr_schema schema) {
    for (size_t i = 0; i < schema.count; i++)
        spr_exprs_add(exprs, (spr_expr_column){.column = schema.columns[i]});
}

bool spr_exprs_look_up(const spr_exprs *exprs, const char *name, spr_expr_column *found, spr_bytes *spelling,
                       spr_error *error) {
    const spr_names names = {"column", exprs->columns.items, exprs->columns.count, sizeof(spr_expr_column)};
    const spr_expr_column *known = spr_names_find(names, name, error);
    if (known) *found = *known;
    return known ||
           (exprs->scope.find && exprs->scope.find(exprs->scope.context, name, found, spelling, error));
}

static void list_reads(const spr_exprs *exprs, const spr_expr *expr, bool *is_seen, spr_selection *places) {
    if (expr->left) list_reads(exprs, expr->left, is_seen, places);
    if (expr->right) list_reads(exprs, expr->right, is_seen, places);
    if (expr->op != SPR_OP_COLUMN || is_seen[expr->place]) return;
    is_seen[expr->place] = true;
    const spr_expr *formula = spr_exprs_column(exprs, expr->place)->formula;
    if (formula)
        list_reads(exprs, formula, is_seen, places);
    else
        spr_selection_add(places, expr->place);
}

void spr_expr_list_reads(const spr_exprs *exprs, const spr_expr *expr, spr_selection *places) {
    SPR_AUTO_FREE bool *is_seen = spr_alloc(exprs->columns.count, sizeof *is_seen);
    list_reads(exprs, expr, is_seen, places);
}

void spr_exprs_list_tested(const spr_exprs *exprs, spr_selection *places) {
    for (size_t i = 0; i < exprs->tests.count; i++) spr_expr_list_reads(exprs, exprs->tests.items[i], places);
}

static bool calculates(const spr_expr *expr) {
    return expr && ((expr->op >= SPR_OP_XOR && expr->op <= SPR_OP_MAX) || calculates(expr->left) ||
                    calculates(expr->right));
}

bool spr_exprs_calculate(const spr_exprs *exprs) {
    for (size_t i = 0; i < exprs->tests.count; i++)
        if (calculates(exprs->tests.items[i])) return true;
    for (size_t place = 0; place < exprs->columns.count; place++)
        if (calculates(spr_exprs_column(exprs, place)->formula)) return true;
    return false;
}
