/* The rows of `solve` and `graphs`: each graph of the stream, in its one position or in all of them. */
#pragma once

#include "jobs/batch/sources/source.h"
#include "jobs/query/query.h"

bool spr_position_is_all(const char *position);

/* Refuses a --position that suits no graph. */
bool spr_positions_check(const spr_question *question, spr_error *error);

/* How the question's graphs are to be read, for its game. */
spr_read_options spr_reading_for(const spr_query *query, spr_read_options reading);

/* The query must outlive the source. */
spr_row_source spr_positions_source(const spr_query *query);
