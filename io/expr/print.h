/* Writes expressions in a normal form, which parse.h reads back. A stored question holds that form, so the
 * spelling of a simple test, such as edges>=9, must never change. */
#pragma once

#include "io/expr/expr.h"

/* How each operator from SPR_OP_OR to SPR_OP_MAX is written, apart from comparisons. */
extern const char *const spr_operator_names[SPR_OPERATORS];

/* The spellings of the relations. Each comes before any that begins it, and the normal ones come last. */
typedef struct spr_relation_name {
    const char *name;
    unsigned relation;
} spr_relation_name;
enum { SPR_RELATION_NAMES = 8 };
extern const spr_relation_name spr_relation_names[SPR_RELATION_NAMES];

void spr_expr_print(const spr_exprs *exprs, const spr_expr *expr, spr_bytes *text);

/* Appends the columns between commas: by name alone, or with the formula that each name stands for. */
void spr_exprs_print_columns(const spr_exprs *exprs, const size_t *places, size_t count, bool with_formulas,
                             spr_bytes *text);
