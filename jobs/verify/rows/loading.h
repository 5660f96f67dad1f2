/* Builds the graphs that a row names, and turns the numbers of their vertices into names and back. */
#pragma once

#include "solver/plain/checks.h"

/* Calls spr_case_label and builds the graphs. If a label may be a mere name, `codes` has the graph6 cell for
 * each role, or NULL for a missing one; otherwise `codes` is NULL. A name without a graph6 cell is no error,
 * but leaves the row not loaded. */
bool spr_case_load(spr_case *row, const spr_cell *const labels[SPR_LABELS], const spr_cell *const *codes,
                   spr_error *error);

/* The right cell as the file should have it, with the names of its vertices. */
spr_cell spr_case_find(spr_case *row, const spr_field *field);

/* Gives the cell's text to `row->stored`, by numbers. False if it names a vertex that the graph lacks. */
bool spr_case_take_text(spr_case *row, const spr_field *field, const spr_cell *cell);
