/* Solvers for the games of a query beyond the first, as in `graphs --where 'snort.outcome != col.outcome'`.
 * A guest works within a worker's time, and on that thread alone. */
#pragma once

#include "jobs/query/query.h"

/* A rank's tables for those games. Each game, the first too, gets an equal share of the memory, so that none
 * can starve another. NULL if the query has no guests. */
typedef struct spr_guest_tables spr_guest_tables;
spr_guest_tables *spr_guest_tables_create(const spr_query *query, spr_budget *budget, unsigned threads);

/* After their guests. Accepts NULL. */
void spr_guest_tables_destroy(spr_guest_tables *tables);

/* One thread's solver for one game, and the row as that game sees it. */
typedef struct spr_guest {
    spr_solver solver;
    spr_table *labelled;
    spr_query_row row;
    bool is_set; /* to the current row; clear this for the next */
} spr_guest;

/* The guest must not move afterwards. `game` is an index into the query's games, and is not 0. */
void spr_guest_init(spr_guest *guest, spr_guest_tables *tables, size_t game);
void spr_guest_free(spr_guest *guest);

/* Returns the row to compute the guest's cells on. Until spr_guest_leave, its work spends the host's time.
 * The position may be NULL. */
spr_query_row *spr_guest_enter(spr_guest *guest, const spr_query_row *host, const char *position);

/* If the guest has had to stop, the host's stop check now says why. */
void spr_guest_leave(spr_guest *guest);
