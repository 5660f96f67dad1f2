#include "io/expr/steady.h"

#include "base/numbers.h"
#include "io/expr/arithmetic.h"

#define FOR_EVER UINT64_MAX

/* An expression has the value `at` + k * `slope` in each row k below `rows`. What is no finite number has no
 * slope. */
typedef struct line {
    spr_cell at, slope;
    uint64_t rows;
} line;

typedef struct tracing {
    const spr_progression *run;
    line *columns; /* by place; `rows` is 0 until it is traced */
} tracing;

static spr_cell work_out(spr_operator op, spr_cell a, spr_cell b) {
    return spr_calculate(op, a, b, &(spr_mishap){0});
}

static line flat(spr_cell at, uint64_t rows) { return (line){at, spr_cell_integer(0), rows}; }
static bool is_flat(line of) { return !of.slope.number; }

/* For how many rows a - b keeps its sign. */
static uint64_t order_lasts(line a, line b) {
    uint64_t rows = spr_min(a.rows, b.rows);
    if ((is_flat(a) && is_flat(b)) || !a.at.known || !b.at.known || !a.at.denominator || !b.at.denominator)
        return rows; /* an integer too large for `number` has no denominator either */
    spr_cell closing = work_out(SPR_OP_SUBTRACT, b.slope, a.slope);
    if (closing.known && !closing.number) return rows;
    spr_cell meeting = work_out(SPR_OP_DIVIDE, work_out(SPR_OP_SUBTRACT, a.at, b.at), closing);
    if (!meeting.known || !meeting.number) return 1;
    return meeting.number < 0
               ? rows
               : spr_min(rows, spr_divide_up((uint64_t)meeting.number, (uint64_t)meeting.denominator));
}

/* Unanswered unless the result is a line. */
static spr_cell slope_of(spr_operator op, line a, line b) {
    switch (op) {
    case SPR_OP_ADD:
    case SPR_OP_SUBTRACT:
    case SPR_OP_NEGATE: return work_out(op, a.slope, b.slope);
    case SPR_OP_ABS: return a.at.number < 0 ? work_out(SPR_OP_NEGATE, a.slope, a.slope) : a.slope;
    case SPR_OP_MIN:
    case SPR_OP_MAX:
        return (spr_cell_compare(&a.at, &b.at, SPR_FRACTION) < 0) == (op == SPR_OP_MIN) ? a.slope : b.slope;
    case SPR_OP_MULTIPLY:
        return is_flat(a)   ? work_out(op, a.at, b.slope)
               : is_flat(b) ? work_out(op, a.slope, b.at)
                            : (spr_cell){0};
    case SPR_OP_DIVIDE: return is_flat(b) ? work_out(op, a.slope, b.at) : (spr_cell){0};
    case SPR_OP_MODULO: {
        spr_cell rest = work_out(op, a.slope, b.at);
        return is_flat(b) && !rest.number ? rest : (spr_cell){0};
    }
    default: return (spr_cell){0};
    }
}

static line calculate(spr_operator op, line a, line b) {
    line result = flat(work_out(op, a.at, b.at), spr_min(a.rows, b.rows));
    if (!a.at.known || !b.at.known) return flat(result.at, a.at.known ? b.rows : a.rows);
    if (is_flat(a) && is_flat(b)) return result;
    spr_cell slope = slope_of(op, a, b);
    if (!slope.known || !slope.denominator || !result.at.known || !result.at.denominator)
        return flat(result.at, 1);
    if (op >= SPR_OP_ABS)
        result.rows = order_lasts(a, op == SPR_OP_ABS ? flat(spr_cell_integer(0), FOR_EVER) : b);
    result.slope = slope;
    return result;
}

static line combine(spr_operator op, line a, line b) {
    uint64_t rows = op != SPR_OP_NOT && spr_settles(op, a.at)   ? a.rows
                    : op != SPR_OP_NOT && spr_settles(op, b.at) ? b.rows
                                                                : spr_min(a.rows, b.rows);
    return flat(spr_combine(op, a.at, b.at), rows);
}

static line trace(tracing *self, const spr_expr *expr);

static line trace_column(tracing *self, size_t place) {
    line *known = &self->columns[place];
    const spr_expr *formula = spr_exprs_column(self->run->exprs, place)->formula;
    if (known->rows) return *known;
    if (formula) return *known = trace(self, formula);
    *known = flat(self->run->first[place], FOR_EVER);
    if (known->at.known && !known->at.text)
        known->slope = work_out(SPR_OP_SUBTRACT, self->run->second[place], known->at);
    return *known;
}

static line trace(tracing *self, const spr_expr *expr) {
    if (expr->op == SPR_OP_CONSTANT) return flat(expr->constant, FOR_EVER);
    if (expr->op == SPR_OP_COLUMN) return trace_column(self, expr->place);
    line a = trace(self, expr->left), b = expr->right ? trace(self, expr->right) : a;
    if (expr->op <= SPR_OP_NOT) return combine(expr->op, a, b);
    if (expr->op != SPR_OP_COMPARE) return calculate(expr->op, a, b);
    spr_cell holds = {0};
    if (a.at.known && b.at.known)
        holds = spr_cell_integer((spr_cells_relation(&a.at, &b.at, expr->left->type) & expr->relation) != 0);
    return flat(holds, order_lasts(a, b));
}

uint64_t spr_verdict_lasts(const spr_progression *run) {
    SPR_AUTO_FREE line *columns = spr_alloc(run->exprs->columns.count, sizeof *columns);
    line all = flat(spr_cell_integer(1), FOR_EVER);
    for (size_t i = 0; i < run->exprs->tests.count; i++)
        all = combine(SPR_OP_AND, all, trace(&(tracing){run, columns}, run->exprs->tests.items[i]));
    return all.rows;
}

uint64_t spr_cell_lasts(const spr_progression *run, size_t place) {
    SPR_AUTO_FREE line *columns = spr_alloc(run->exprs->columns.count, sizeof *columns);
    line cell = trace_column(&(tracing){run, columns}, place);
    return is_flat(cell) ? cell.rows : 1;
}

uint64_t spr_cell_stays_linear(const spr_progression *run, size_t place) {
    SPR_AUTO_FREE line *columns = spr_alloc(run->exprs->columns.count, sizeof *columns);
    return trace_column(&(tracing){run, columns}, place).rows;
}

/* A factor that would pass `most` is left out. */
static uint64_t times(uint64_t a, uint64_t b, uint64_t most) { return b && b <= most / a ? a * b : a; }
static uint64_t multiple_of_both(uint64_t a, uint64_t b, uint64_t most) {
    return times(a, b / spr_gcd(a, b), most);
}

/* `moduli` has those of the earlier columns. */
static uint64_t modulus_of(const spr_expr *expr, const uint64_t *moduli, uint64_t most) {
    if (!expr || expr->op == SPR_OP_CONSTANT) return 1;
    if (expr->op == SPR_OP_COLUMN) return moduli[expr->place];
    uint64_t modulus =
        multiple_of_both(modulus_of(expr->left, moduli, most), modulus_of(expr->right, moduli, most), most);
    bool divides = (expr->op == SPR_OP_DIVIDE || expr->op == SPR_OP_MODULO) && expr->right &&
                   expr->right->op == SPR_OP_CONSTANT;
    return divides ? times(modulus, (uint64_t)llabs(expr->right->constant.number), most) : modulus;
}

uint64_t spr_exprs_modulus(const spr_exprs *exprs, uint64_t most) {
    SPR_AUTO_FREE uint64_t *moduli = spr_alloc(exprs->columns.count, sizeof *moduli);
    uint64_t modulus = 1;
    for (size_t place = 0; place < exprs->columns.count; place++) {
        moduli[place] = modulus_of(spr_exprs_column(exprs, place)->formula, moduli, most);
        modulus = multiple_of_both(modulus, moduli[place], most);
    }
    for (size_t i = 0; i < exprs->tests.count; i++)
        modulus = multiple_of_both(modulus, modulus_of(exprs->tests.items[i], moduli, most), most);
    return modulus;
}
