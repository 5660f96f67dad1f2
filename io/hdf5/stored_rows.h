/* Goes through the rows of a result file as its writer was given them, with their origins. */
#pragma once

#include "base/memory.h"
#include "io/hdf5/reader.h"
#include "io/store/origin.h"

/* A zeroed struct is closed. */
typedef struct spr_stored_rows {
    spr_stored_table *table, *origins; /* `origins` may be NULL */
    spr_schema schema;                 /* without the parts of fractions */
    uint64_t count, origin_count;
    SPR_VECTOR(spr_column) columns;
    spr_selection places;
    spr_cell *cells;
} spr_stored_rows;

/* The places of a stored table's columns, without the parts of fractions. Release `items` with free. */
spr_selection spr_stored_columns(spr_schema stored);

/* To be closed before the file, whether or not this succeeds. */
bool spr_stored_rows_open(spr_stored_rows *rows, spr_result_file *file, spr_error *error);
void spr_stored_rows_close(spr_stored_rows *rows);

/* Valid until the next call. */
const spr_cell *spr_stored_rows_at(spr_stored_rows *rows, uint64_t row, spr_error *error);

/* The origins are in the order of the input. In a table of counts, `row` means nothing. */
bool spr_stored_origin(spr_stored_table *origins, uint64_t number, uint64_t *row, spr_origin *origin,
                       spr_error *error);
