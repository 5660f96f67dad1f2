/* Prints a table as text, row by row, in constant memory. */
#pragma once

#include "base/table.h"

typedef enum spr_format {
    SPR_FORMAT_TABLE,
    SPR_FORMAT_TSV,
    SPR_FORMAT_CSV,
    SPR_FORMAT_JSON,
    SPR_FORMAT_LATEX,
    SPR_FORMAT_GRAPH6,
    SPR_FORMAT_BFILE,
    SPR_FORMAT_DOT
} spr_format;

bool spr_format_find(const char *name, spr_format *format, spr_error *error);

/* graph6 prints just the column of that name, for the rows that are answered, and so needs one, as does
 * dot. A b-file likewise needs the table of terms. */
bool spr_format_suits(spr_format format, spr_schema schema, spr_error *error);

typedef struct spr_printer spr_printer;

/* Prints the columns of `schema` whose places `shown` lists, or with NULL the first `shown_count`. */
spr_printer *spr_printer_create(FILE *stream, spr_format format, spr_schema schema, const size_t *shown,
                                size_t shown_count);

/* For drawings: the game whose positions and moves the rows have. */
struct spr_game;
void spr_printer_set_game(spr_printer *printer, const struct spr_game *game);

bool spr_printer_add(spr_printer *printer, const spr_cell *cells, spr_error *error);

/* Whether a cell that would be printed is unanswered. */
bool spr_printer_shows_unanswered(const spr_printer *printer, const spr_cell *cells);

/* Lets a reader see the rows so far. An aligned table holds its first rows back, to measure them. */
bool spr_printer_flush(spr_printer *printer, spr_error *error);

/* Prints what is left, and destroys the printer whether or not that works. */
bool spr_printer_finish(spr_printer *printer, spr_error *error);

/* Destroys the printer without printing more. */
void spr_printer_destroy(spr_printer *printer);
