#include "io/expr/evaluate.h"

#include "base/numbers.h"

void spr_expr_row_init(spr_expr_row *row) {
    row->cells = spr_alloc(row->exprs->columns.count, sizeof *row->cells);
    row->is_found = spr_alloc(row->exprs->columns.count, sizeof *row->is_found);
}

void spr_expr_row_free(spr_expr_row *row) { spr_free_all(row->cells, row->is_found); }

void spr_expr_row_fill(spr_expr_row *row, size_t place) {
    const spr_expr *formula = spr_exprs_column(row->exprs, place)->formula;
    row->cells[place] = formula ? spr_expr_value(row, formula) : row->find(row->context, place);
    row->is_found[place] = true;
}

static spr_cell evaluate(spr_expr_row *row, const spr_expr *expr, unsigned afforded);

/* The operand whose dearest column is the cheaper goes first. If that is unanswered, so is the result. */
static bool evaluate_operands(spr_expr_row *row, const spr_expr *expr, unsigned afforded, spr_cell *pair) {
    const spr_expr *operands[] = {expr->left, expr->right};
    unsigned first = expr->right && expr->right->costs < expr->left->costs;
    pair[first] = evaluate(row, operands[first], afforded);
    pair[!first] = expr->right && pair[first].known ? evaluate(row, operands[!first], afforded) : pair[first];
    return pair[!first].known;
}

static bool takes_thresholds(const spr_expr_row *row, const spr_expr *expr) {
    return row->is_at_least && expr->op == SPR_OP_COLUMN && !row->is_found[expr->place] &&
           spr_exprs_column(row->exprs, expr->place)->has_thresholds;
}

static bool is_modest(const spr_cell *cell) {
    return cell->known && !cell->text && cell->denominator &&
           cell->number / cell->denominator / INT32_MAX == 0;
}

/* Whether the column stands to a number in one of the `wanted` relations. An inequality takes one test. */
static spr_cell compare_by_thresholds(const spr_expr_row *row, size_t place, unsigned wanted,
                                      spr_cell number) {
    int64_t rest = number.number % number.denominator,
            floor = number.number / number.denominator - (rest < 0);
    bool if_less = wanted & SPR_IS_LESS, if_greater = wanted & SPR_IS_GREATER,
         if_equal = rest ? if_less : wanted & SPR_IS_EQUAL;
    if (if_less != if_equal) {
        spr_cell reaches = row->is_at_least(row->context, place, floor);
        if (!reaches.known || !reaches.number) return reaches.known ? spr_cell_integer(if_less) : reaches;
    }
    if (if_equal == if_greater) return spr_cell_integer(if_equal);
    spr_cell exceeds = row->is_at_least(row->context, place, floor + 1);
    return exceeds.known ? spr_cell_integer(exceeds.number ? if_greater : if_equal) : exceeds;
}

static unsigned reversed(unsigned relation) {
    return (relation & SPR_IS_EQUAL) | (relation & SPR_IS_LESS ? SPR_IS_GREATER : 0U) |
           (relation & SPR_IS_GREATER ? SPR_IS_LESS : 0U);
}

/* The text of a game value can be very long, so the left one is compared without it. */
static spr_cell compare(spr_expr_row *row, const spr_expr *expr, unsigned afforded) {
    spr_cell pair[2];
    unsigned relation = 0;
    bool on_left = takes_thresholds(row, expr->left);
    if (on_left || takes_thresholds(row, expr->right)) {
        *pair = evaluate(row, on_left ? expr->right : expr->left, afforded);
        if (!pair->known) return *pair;
        if (is_modest(pair))
            return compare_by_thresholds(row, (on_left ? expr->left : expr->right)->place,
                                         on_left ? expr->relation : reversed(expr->relation), *pair);
    }
    if (expr->left->op == SPR_OP_COLUMN && spr_exprs_column(row->exprs, expr->left->place)->is_value) {
        *pair = evaluate(row, expr->right, afforded);
        if (pair->known) relation = row->compare(row->context, expr->left->place, pair);
    } else if (evaluate_operands(row, expr, afforded, pair)) {
        relation = spr_cells_relation(&pair[0], &pair[1], expr->left->type);
    }
    return relation ? spr_cell_integer((relation & expr->relation) != 0) : (spr_cell){0};
}

/* A column whose cost is not among those `afforded` counts as unanswered. */
static spr_cell evaluate(spr_expr_row *row, const spr_expr *expr, unsigned afforded) {
    if (expr->op == SPR_OP_CONSTANT) return expr->constant;
    if (expr->op <= SPR_OP_NOT) {
        spr_cell left = evaluate(row, expr->left, afforded);
        bool needs_right = expr->right && !spr_settles(expr->op, left);
        return spr_combine(expr->op, left, needs_right ? evaluate(row, expr->right, afforded) : left);
    }
    if (expr->costs & ~afforded) return (spr_cell){0};
    if (expr->op == SPR_OP_COLUMN) return *spr_expr_cell(row, expr->place);
    if (expr->op == SPR_OP_COMPARE) return compare(row, expr, afforded);
    spr_cell pair[2];
    return evaluate_operands(row, expr, afforded, pair)
               ? spr_calculate(expr->op, pair[0], pair[1], &row->mishap)
               : (spr_cell){0};
}

/* Adds the least of the costs that is not afforded yet. */
static unsigned afford_more(unsigned afforded, unsigned costs) {
    unsigned rest = costs & ~afforded;
    return afforded | (rest & -rest);
}

spr_cell spr_expr_value(spr_expr_row *row, const spr_expr *expr) {
    for (unsigned afforded = 0;;) {
        afforded = afford_more(afforded, expr->costs);
        spr_cell value = evaluate(row, expr, afforded);
        if (value.known || afforded == expr->costs) return value;
    }
}

spr_match spr_expr_judge(spr_expr_row *row) {
    const spr_expr *const *tests = row->exprs->tests.items;
    size_t count = row->exprs->tests.count;
    unsigned costs = 0;
    for (size_t i = 0; i < count; i++) costs |= tests[i]->costs;
    for (unsigned afforded = 0;;) {
        afforded = afford_more(afforded, costs);
        bool is_decided = true;
        for (size_t i = 0; i < count; i++) {
            spr_cell holds = evaluate(row, tests[i], afforded);
            if (holds.known && !holds.number) return SPR_NO_MATCH;
            is_decided &= holds.known;
        }
        if (is_decided || afforded == costs) return is_decided ? SPR_MATCH : SPR_MAY_MATCH;
    }
}
