#include "io/expr/print.h"

const char *const spr_operator_names[SPR_OPERATORS] = {"or", "and", "not", "",  "xor", "+",   "-",
                                                       "*",  "/",   "%",   "-", "abs", "min", "max"};

const spr_relation_name spr_relation_names[SPR_RELATION_NAMES] = {
    {"==", SPR_IS_EQUAL},
    {"!=", SPR_IS_LESS | SPR_IS_GREATER | SPR_IS_CONFUSED | SPR_IS_APART},
    {"<=", SPR_IS_LESS | SPR_IS_EQUAL},
    {"<>", SPR_IS_CONFUSED},
    {">=", SPR_IS_GREATER | SPR_IS_EQUAL},
    {"=", SPR_IS_EQUAL},
    {"<", SPR_IS_LESS},
    {">", SPR_IS_GREATER}};

/* Operators that bind alike share the first one's number. A number binds as it is written: 9/4, or -3. */
static spr_operator binding_of(const spr_expr *expr) {
    if (expr->op == SPR_OP_CONSTANT && !expr->constant.text)
        return expr->constant.denominator > 1 ? SPR_OP_MULTIPLY
               : expr->constant.number < 0    ? SPR_OP_NEGATE
                                              : SPR_OP_CONSTANT;
    if (expr->op == SPR_OP_DIVIDE || expr->op == SPR_OP_MODULO) return SPR_OP_MULTIPLY;
    return expr->op == SPR_OP_SUBTRACT ? SPR_OP_ADD : expr->op;
}

static void print_operand(const spr_exprs *exprs, const spr_expr *operand, unsigned least_binding,
                          spr_bytes *text) {
    bool is_bracketed = binding_of(operand) < least_binding;
    if (is_bracketed) spr_bytes_put_char(text, '(');
    spr_expr_print(exprs, operand, text);
    if (is_bracketed) spr_bytes_put_char(text, ')');
}

static void print_constant(const spr_expr *expr, spr_bytes *text) {
    if (!expr->needs_quotes) {
        spr_cell_print(&expr->constant, expr->type, text);
        return;
    }
    spr_bytes_put_char(text, '"');
    for (const char *at = expr->constant.text; *at; at++)
        spr_bytes_put(text, *at == '"' ? "\"\"" : at, 1U + (*at == '"'));
    spr_bytes_put_char(text, '"');
}

static void print_infix(const spr_exprs *exprs, const spr_expr *expr, spr_bytes *text) {
    const char *name = spr_operator_names[expr->op];
    for (size_t i = 0; expr->op == SPR_OP_COMPARE && i < SPR_RELATION_NAMES; i++)
        if (spr_relation_names[i].relation == expr->relation) name = spr_relation_names[i].name;
    unsigned binding = binding_of(expr);
    print_operand(exprs, expr->left, binding + (expr->op == SPR_OP_COMPARE), text);
    spr_bytes_printf(text, *name >= 'a' ? " %s " : "%s", name);
    print_operand(exprs, expr->right, binding + 1, text);
}

void spr_expr_print(const spr_exprs *exprs, const spr_expr *expr, spr_bytes *text) {
    if (expr->op == SPR_OP_CONSTANT) {
        print_constant(expr, text);
    } else if (expr->op == SPR_OP_COLUMN) {
        spr_bytes_put_text(text, spr_exprs_column(exprs, expr->place)->column.name);
    } else if (expr->op >= SPR_OP_ABS) {
        spr_bytes_printf(text, "%s(", spr_operator_names[expr->op]);
        spr_expr_print(exprs, expr->left, text);
        if (expr->right) spr_bytes_put_char(text, ','), spr_expr_print(exprs, expr->right, text);
        spr_bytes_put_char(text, ')');
    } else if (expr->right) {
        print_infix(exprs, expr, text);
    } else {
        spr_bytes_put_text(text, expr->op == SPR_OP_NOT ? "not " : "-");
        print_operand(exprs, expr->left, expr->op + 1, text);
    }
}

void spr_exprs_print_columns(const spr_exprs *exprs, const size_t *places, size_t count, bool with_formulas,
                             spr_bytes *text) {
    for (size_t i = 0; i < count; i++) {
        const spr_expr_column *column = spr_exprs_column(exprs, places[i]);
        spr_bytes_printf(text, "%s%s", i ? "," : "", column->column.name);
        if (!with_formulas || !column->is_named) continue;
        spr_bytes_put_char(text, '=');
        spr_expr_print(exprs, column->formula, text);
    }
}
