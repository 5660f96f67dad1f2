/* A row as a Graphviz graph, with its position, its opposition and its winning moves drawn in. The
 * columns `names` and `position_after` are used if the schema has them, shown or not. */
#pragma once

#include "base/table.h"

typedef struct spr_dot_row {
    spr_schema schema;
    const spr_cell *cells;
    const size_t *shown; /* the places of the cells to draw, and to write beneath the graph */
    size_t shown_count;
    size_t code; /* the place of the graph, in graph6, sparse6 or digraph6 */

    /* Called whenever much has been appended, to write that out and empty the buffer. */
    void (*drain)(void *context);
    void *context;

    const struct spr_game *game; /* or NULL */
} spr_dot_row;

/* Fails, with nothing appended, if the code is no graph. */
bool spr_dot_put_row(spr_bytes *out, const spr_dot_row *row, spr_error *error);
