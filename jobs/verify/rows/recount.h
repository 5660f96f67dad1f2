/* Checks how many rows there are: against the size of the family, and by solving all of a small family. */
#pragma once

#include "jobs/verify/common/counts.h"
#include "jobs/verify/rows/checker.h"

/* Compares the number of rows that the file holds or counts with the size of the family. Returns whether the
 * family is small enough for spr_recount_rows, which it always is if --limit has cut the run short. */
bool spr_check_family_size(const spr_row_checker *checker, uint64_t total, bool is_cut_short,
                           double deadline);

/* Tallies or ranks the rows of the family that meet the tests: all of them, or those up to the last row of
 * `until`. If it cannot, it reports why and returns false. */
bool spr_recount_rows(const spr_row_checker *checker, const char *check, spr_stored_table *until,
                      double deadline, spr_recount *recount);
