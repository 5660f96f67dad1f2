/* The options that hold expressions, parsed together: --columns or --count-by, --per, --by and --where. A
 * name that one of them gives to a formula serves in those after it. */
#pragma once

#include "io/expr/expr.h"
#include "io/ranking.h"
#include "jobs/query/question.h"

/* Begin it with just the scope of `exprs`, and any columns that the rows are known to have. */
typedef struct spr_clauses {
    spr_exprs exprs;
    spr_selection named;      /* by --columns or --count-by */
    spr_ranking_rule ranking; /* its places are those of `exprs` */
} spr_clauses;

/* `count_by` may be NULL. The clauses are to be freed whether or not this succeeds. */
bool spr_clauses_parse(spr_clauses *clauses, const spr_question *typed, const char *count_by,
                       spr_error *error);
void spr_clauses_free(spr_clauses *clauses);

/* The same for a zeroed struct and the question of a result file, whose table has this schema. Both must
 * outlive it. No text that a column is compared with is checked. */
bool spr_clauses_read(spr_clauses *clauses, const spr_question *stored, spr_schema schema, spr_error *error);

/* Adds the columns that a ranking goes by, so that a reader sees why each row is there. */
void spr_clauses_show_ranking(const spr_clauses *clauses, spr_selection *shown);

/* The ranking's rule for rows that have this schema. False if they lack a column. Release `per.items`. */
bool spr_clauses_rank_by(const spr_clauses *clauses, spr_schema schema, spr_ranking_rule *rule);

/* Gives a question these clauses in their normal form, with the columns that are shown. */
void spr_clauses_describe(const spr_clauses *clauses, const spr_selection *shown, bool counts,
                          spr_question *normal);
