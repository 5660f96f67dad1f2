/* The columns that are invariants of a graph, such as its girth. */
#pragma once

#include "jobs/query/column.h"

/* For a row's own graph, and then for each factor of a product. The list ends with one that has no `find`. */
extern const spr_column_def spr_invariant_columns[];
