/* Expressions over the columns of a row, such as grundy > 2*max_degree: the language of --where, --columns,
 * --count-by, --by and --per. docs/expressions.md describes it. This header has the parsed form. */
#pragma once

#include "base/table.h"
#include "solver/value/notation.h"

enum { SPR_DEEPEST_BRACKETS = 64, SPR_LONGEST_CHAIN = 1000 };

/* From the loosest to the tightest. */
typedef enum spr_operator {
    SPR_OP_OR,
    SPR_OP_AND,
    SPR_OP_NOT,
    SPR_OP_COMPARE,
    SPR_OP_XOR,
    SPR_OP_ADD,
    SPR_OP_SUBTRACT,
    SPR_OP_MULTIPLY,
    SPR_OP_DIVIDE,
    SPR_OP_MODULO,
    SPR_OP_NEGATE,
    SPR_OP_ABS,
    SPR_OP_MIN,
    SPR_OP_MAX,
    SPR_OP_COLUMN,
    SPR_OP_CONSTANT,
    SPR_OPERATORS
} spr_operator;

typedef struct spr_expr spr_expr;
struct spr_expr {
    spr_operator op;
    spr_type type;
    const spr_expr *left, *right; /* an operator with one operand has `left` */
    unsigned relation;            /* of a comparison: the SPR_IS_... bits that make it true */
    size_t place;                 /* of a column */
    spr_cell constant;
    bool needs_quotes; /* the constant is text that would not read back without them */
    unsigned costs;    /* a bit for the cost of each column that it reads */
    unsigned height;   /* counting the formulas of those columns */
};

/* A column that the rows come with, or else one that a formula calculates from others. */
typedef struct spr_expr_column {
    spr_column column;
    unsigned cost;       /* a small number; tests read the cheaper columns first */
    bool is_value;       /* its text is a game value, which is compared in the order of games */
    bool has_thresholds; /* it is a whole number, and to test a bound is cheaper than to find it */
    const spr_expr *formula;
    bool is_named; /* the user wrote NAME=FORMULA; otherwise the formula is its own name */

    /* For the scope's own use. */
    const void *source;
    const struct spr_game *game;
} spr_expr_column;

/* Says which columns there are. Each function is optional. */
typedef struct spr_expr_scope {
    const void *context;

    /* Describes a column that is not in the set yet. The name that it gives is copied. */
    bool (*find)(const void *context, const char *name, spr_expr_column *found, spr_bytes *spelling,
                 spr_error *error);

    /* Checks the text that a column is compared with, and rewrites it as the rows would spell it. The text is
     * NULL if it is another column. */
    bool (*admit)(const void *context, const spr_expr_column *column, spr_bytes *text, bool is_quoted,
                  spr_error *error);
} spr_expr_scope;

/* All the expressions of one question. A struct with only `scope` set is empty. */
typedef struct spr_exprs {
    spr_expr_scope scope;
    SPR_VECTOR(spr_expr_column) columns; /* those that have been mentioned; a "place" is an index here */
    SPR_VECTOR(const spr_expr *) tests;  /* a row must meet them all */
    SPR_VECTOR(void *) owned;
} spr_exprs;

void spr_exprs_free(spr_exprs *exprs);

/* Returns the place of the column with this name, after adding it if it is new. */
size_t spr_exprs_add(spr_exprs *exprs, spr_expr_column column);

/* Adds each column of the schema, so that in an empty set they keep their places. */
void spr_exprs_add_schema(spr_exprs *exprs, spr_schema schema);

/* Looks a name up in any case, among the set's columns and then in its scope. It adds nothing. */
bool spr_exprs_look_up(const spr_exprs *exprs, const char *name, spr_expr_column *found, spr_bytes *spelling,
                       spr_error *error);

/* The place of the column with exactly this name, or the number of columns. */
size_t spr_exprs_place(const spr_exprs *exprs, const char *name);

/* Returns the block, which is freed with the set. */
void *spr_exprs_own(spr_exprs *exprs, void *block);

static inline const spr_expr_column *spr_exprs_column(const spr_exprs *exprs, size_t place) {
    return &exprs->columns.items[place];
}

/* The column in this place, or the one for which that is only a second name. */
static inline const spr_expr_column *spr_exprs_origin(const spr_exprs *exprs, size_t place) {
    const spr_expr *formula = spr_exprs_column(exprs, place)->formula;
    return spr_exprs_column(exprs, formula && formula->op == SPR_OP_COLUMN ? formula->place : place);
}

/* Adds the places of the columns without a formula that the expression needs. */
void spr_expr_list_reads(const spr_exprs *exprs, const spr_expr *expr, spr_selection *places);

/* The same for all the tests. */
void spr_exprs_list_tested(const spr_exprs *exprs, spr_selection *places);

/* Whether some arithmetic in the set could fail on a row. */
bool spr_exprs_calculate(const spr_exprs *exprs);
