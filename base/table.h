/* Columns and cells: what every command produces, and every format stores or prints. */
#pragma once

#include "base/bytes.h"
#include "base/names.h"

typedef enum spr_type {
    SPR_LABEL, /* text that is always known, such as a graph's name */
    SPR_TEXT,
    SPR_INTEGER,
    SPR_BOOLEAN,
    SPR_FRACTION, /* which may be infinite */
    SPR_EXTENDED, /* an integer or infinite, as a girth is */
} spr_type;

static inline bool spr_type_is_text(spr_type type) { return type == SPR_LABEL || type == SPR_TEXT; }
static inline bool spr_type_has_denominator(spr_type type) {
    return type == SPR_FRACTION || type == SPR_EXTENDED;
}
static inline bool spr_type_is_numeric(spr_type type) {
    return type == SPR_INTEGER || spr_type_has_denominator(type);
}

typedef struct spr_column {
    const char *name;
    spr_type type;
    const char *summary;
} spr_column;

typedef struct spr_schema {
    const spr_column *columns;
    size_t count;
} spr_schema;

#define SPR_SCHEMA(array) ((spr_schema){array, sizeof(array) / sizeof *(array)})

static inline spr_names spr_schema_names(spr_schema schema) {
    return (spr_names){"column", schema.columns, schema.count, sizeof *schema.columns};
}

/* The index of the column with exactly this name, or schema.count if there is none. */
size_t spr_schema_place(spr_schema schema, const char *name);

/* Places in a schema. Release `items` with free. */
typedef SPR_VECTOR(size_t) spr_selection;

/* Appends the place unless it is there already. Returns where in the selection it stands. */
size_t spr_selection_add(spr_selection *selection, size_t place);

/* Takes the name of a column, and the comma after it, from the front of a list that sprague wrote. A name may
 * hold commas itself. Returns its place, or schema.count. */
size_t spr_schema_take(spr_schema schema, const char **names);

/* A zeroed cell is unanswered. A cell does not own its text. */
typedef struct spr_cell {
    bool known;
    int64_t number;      /* an integer, 0 or 1, or a numerator */
    int64_t denominator; /* positive, in lowest terms; or 0 for an infinity, whose `number` is 1 or -1 */
    const char *text;    /* also the digits of an integer too large for `number` */
    size_t length;
} spr_cell;

static inline spr_cell spr_cell_integer(int64_t number) {
    return (spr_cell){.known = true, .number = number, .denominator = 1};
}

static inline spr_cell spr_cell_infinite(int sign) { return (spr_cell){.known = true, .number = sign}; }
static inline bool spr_cell_is_infinite(const spr_cell *cell) {
    return cell->known && !cell->text && !cell->denominator;
}

spr_cell spr_cell_text(const char *text);

static inline spr_cell spr_cell_bytes(spr_bytes *text) {
    return (spr_cell){.known = true, .text = spr_bytes_text(text), .length = text->size};
}

/* An integer from its digits, which have no sign or leading zeros. If the integer is too large for `number`,
 * the cell points to the digits. */
spr_cell spr_cell_digits(const char *digits);

/* Appends the cell as it prints. */
void spr_cell_print(const spr_cell *cell, spr_type type, spr_bytes *text);

/* Negative, zero or positive, for two cells of a column: numbers by value, text by bytes, unanswered last. */
int spr_cell_compare(const spr_cell *a, const spr_cell *b, spr_type type);

void spr_row_write(spr_schema schema, const spr_cell *cells, spr_bytes *bytes);

/* Text in the cells points into the reader's bytes. */
void spr_row_read(spr_schema schema, spr_reader *reader, spr_cell *cells);
