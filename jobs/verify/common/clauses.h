/* The tests and the calculated columns of a stored question, and the checks of rows against them. */
#pragma once

#include "io/expr/evaluate.h"
#include "jobs/query/clauses.h"
#include "jobs/verify/common/verifier.h"

/* Reads them for a table with this schema. If it cannot, it reports why and returns false. The clauses begin
 * zeroed, and are to be freed either way. */
bool spr_verifier_read_clauses(spr_verifier *verifier, spr_schema schema, spr_clauses *clauses);

/* Records a fault if the row's answered cells fail a test. `test` is an index into the tests. */
bool spr_check_test(spr_verifier *verifier, spr_expr_row *values, size_t test, uint64_t row,
                    const char *label);

/* Records a fault if a calculated column's stored cell is not what its formula gives. */
bool spr_check_formula(spr_verifier *verifier, spr_expr_row *values, size_t place, const spr_cell *stored,
                       uint64_t row, const char *label);
