/* The columns that the expressions of a question may name, and the text that they may be compared with. */
#pragma once

#include "io/expr/expr.h"
#include "jobs/query/columns.h"
#include "jobs/query/question.h"

/* For rows that are being computed. A column's `source` is its spr_column_def, and its `game` is NULL unless
 * it is of another game than the question's. The question must outlive the scope. */
spr_expr_scope spr_question_scope(const spr_question *question);

/* For rows that come whole, whose columns are in the set already. A column's `source` may be NULL. */
spr_expr_scope spr_whole_rows_scope(void);

/* The game that a name such as graph_nim.grundy begins with, or NULL. */
const spr_game *spr_game_of_column(const char *name);

/* What follows that game's name, or else the whole name. */
static inline const char *spr_column_stem(const char *name) {
    return spr_game_of_column(name) ? strchr(name, '.') + 1 : name;
}
