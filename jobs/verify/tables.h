/* The checks of each kind of table. They record what they find in the audit. */
#pragma once

#include "jobs/verify/audit.h"

/* Of `sequence`. The first checks /terms too. */
void spr_verify_periods(spr_audit *audit, spr_stored_table *table);
void spr_verify_values(spr_audit *audit, spr_stored_table *table);

/* Of `solve`, `graphs`, `products` and `value`. The second is for `sequence` too. */
void spr_verify_rows(spr_audit *audit, spr_stored_table *table);
void spr_verify_counts(spr_audit *audit, spr_stored_table *table);
