/* Checks the rows that --top or --limit has selected. */
#pragma once

#include "io/ranking.h"
#include "jobs/verify/common/verifier.h"

/* Checks that there are no more rows than were asked for, and that they are in order. `rule` is for the
 * table's own schema. Unanswered rows are passed over. */
void spr_check_selection_order(spr_verifier *verifier, spr_stored_table *table, const spr_ranking_rule *rule);

/* Compares the table with the rows that were ranked again, in each cell that those have answered. */
void spr_compare_ranking(spr_verifier *verifier, spr_stored_table *table, spr_ranking *right);
