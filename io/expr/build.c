#include "io/expr/build.h"

#include "base/numbers.h"
#include "io/expr/evaluate.h"
#include "io/expr/print.h"

static spr_expr *keep(spr_exprs *exprs, spr_expr node) {
    return spr_exprs_own(exprs, memcpy(spr_alloc(1, sizeof node), &node, sizeof node));
}

/* The type of a number follows from its value, so that it is the same when its normal form is read. */
spr_expr *spr_expr_constant(spr_exprs *exprs, spr_cell constant, spr_type type) {
    if (constant.text) constant.text = spr_exprs_own(exprs, spr_copy_text(constant.text, constant.length));
    if (spr_type_is_numeric(type) && !constant.text)
        type = constant.denominator == 1 ? SPR_INTEGER : constant.denominator ? SPR_FRACTION : SPR_EXTENDED;
    return keep(exprs, (spr_expr){SPR_OP_CONSTANT, type, .constant = constant});
}

const spr_expr *spr_expr_of_column(spr_exprs *exprs, size_t place) {
    const spr_expr_column *column = spr_exprs_column(exprs, place);
    const spr_expr *formula = column->formula;
    if (formula && formula->op == SPR_OP_COLUMN) return formula;
    return keep(exprs, (spr_expr){SPR_OP_COLUMN, column->column.type, .place = place,
                                  .costs = 1U << column->cost, .height = formula ? formula->height + 1 : 0});
}

static const char *kind_of(const spr_expr *expr) {
    return expr->type == SPR_BOOLEAN ? "yes or no" : spr_type_is_numeric(expr->type) ? "a number" : "text";
}

static bool refuse(const spr_exprs *exprs, const spr_expr *operand, const char *wanted, spr_error *error) {
    SPR_AUTO(spr_bytes) text = {0};
    spr_expr_print(exprs, operand, &text);
    return spr_fail(error, SPR_BAD_INPUT, "expected %s, but '%.200s' is %s", wanted, spr_bytes_text(&text),
                    kind_of(operand));
}

bool spr_expr_is_test(const spr_exprs *exprs, const spr_expr *expr, spr_error *error) {
    return expr->type == SPR_BOOLEAN || refuse(exprs, expr, "a test such as outcome=P or 'edges>=9'", error);
}

static bool is_number(const spr_exprs *exprs, const spr_expr *expr, spr_error *error) {
    return spr_type_is_numeric(expr->type) || refuse(exprs, expr, "a number", error);
}

static bool is_value(const spr_exprs *exprs, const spr_expr *expr) {
    return expr->op == SPR_OP_COLUMN && spr_exprs_column(exprs, expr->place)->is_value;
}

static bool can_compare(const spr_exprs *exprs, const spr_expr *node, spr_error *error) {
    if (node->relation == SPR_IS_CONFUSED && !is_value(exprs, node->left))
        return spr_fail(error, SPR_BAD_INPUT, "<> is for values that are confused; write !=");
    if (node->right->op == SPR_OP_COLUMN && is_value(exprs, node->left) != is_value(exprs, node->right))
        return spr_fail(error, SPR_BAD_INPUT, "a game value can be compared only with another");
    return strcmp(kind_of(node->left), kind_of(node->right)) == 0 ||
           refuse(exprs, node->right, kind_of(node->left), error);
}

static bool type_arithmetic(const spr_exprs *exprs, spr_expr *node, spr_error *error) {
    const spr_expr *left = node->left, *right = node->right ? node->right : left;
    if (node->op == SPR_OP_XOR && (left->type == SPR_BOOLEAN || right->type == SPR_BOOLEAN))
        return left->type == right->type ||
               spr_fail(
                   error, SPR_BAD_INPUT,
                   "xor takes two whole numbers or two tests; put brackets round a comparison beside it");
    if (!is_number(exprs, left, error) || !is_number(exprs, right, error)) return false;
    node->type = node->op == SPR_OP_DIVIDE || left->type == SPR_FRACTION || right->type == SPR_FRACTION
                     ? SPR_FRACTION
                 : node->op == SPR_OP_XOR || node->op == SPR_OP_MODULO ? SPR_INTEGER
                 : left->type == SPR_EXTENDED                          ? SPR_EXTENDED
                                                                       : right->type;
    if (node->op == SPR_OP_XOR && node->type == SPR_FRACTION)
        return spr_fail(error, SPR_BAD_INPUT, "xor takes whole numbers, and not fractions");
    if (right->op != SPR_OP_CONSTANT && left->op != SPR_OP_CONSTANT) return true;
    if (left->constant.text || right->constant.text)
        return spr_fail(error, SPR_BAD_INPUT, "it " SPR_WAS_TOO_LARGE);
    return (node->op != SPR_OP_DIVIDE && node->op != SPR_OP_MODULO) || right->op != SPR_OP_CONSTANT ||
           right->constant.number || spr_fail(error, SPR_BAD_INPUT, "it divides by zero");
}

static bool give_type(const spr_exprs *exprs, spr_expr *node, spr_error *error) {
    node->type = SPR_BOOLEAN;
    if (node->op == SPR_OP_COMPARE) return can_compare(exprs, node, error);
    if (node->op > SPR_OP_NOT) return type_arithmetic(exprs, node, error);
    return spr_expr_is_test(exprs, node->left, error) &&
           (!node->right || spr_expr_is_test(exprs, node->right, error));
}

const spr_expr *spr_expr_apply(spr_exprs *exprs, spr_expr shape, spr_error *error) {
    if (!give_type(exprs, &shape, error)) return NULL;
    const spr_expr *right = shape.right ? shape.right : shape.left;
    shape.costs = shape.left->costs | right->costs;
    shape.height = 1 + (unsigned)spr_max(shape.left->height, right->height);
    if (shape.height > SPR_LONGEST_CHAIN)
        return spr_error_set(error, SPR_BAD_INPUT, "too long: the limit is %d operators in a chain",
                             SPR_LONGEST_CHAIN),
               NULL;
    if (shape.costs) return keep(exprs, shape);
    spr_expr_row no_row = {.exprs = exprs};
    spr_cell value = spr_expr_value(&no_row, &shape);
    if (value.known) return spr_expr_constant(exprs, value, shape.type);
    spr_error_set(error, SPR_BAD_INPUT, "it %s", spr_mishap_text(no_row.mishap));
    return NULL;
}
