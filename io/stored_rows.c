#include "io/stored_rows.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { ROW, CHUNK, INDEX, ANSWERED, ORIGIN_COLUMNS };
enum { PARTS_OF_FRACTION = 2 };

bool spr_stored_rows_open(spr_stored_rows *rows, spr_result_file *file, spr_error *error) {
    *rows = (spr_stored_rows){.table = spr_stored_table_open(file, NULL, error)};
    if (!rows->table) return false;
    spr_schema stored = spr_stored_table_schema(rows->table);
    for (size_t i = 0; i < stored.count;
         i += stored.columns[i].type == SPR_FRACTION ? 1 + PARTS_OF_FRACTION : 1) {
        *SPR_PUSH(&rows->columns) = stored.columns[i];
        *SPR_PUSH(&rows->places) = i;
    }
    rows->schema = (spr_schema){rows->columns.items, rows->columns.count};
    rows->cells = spr_alloc(rows->schema.count, sizeof *rows->cells);
    rows->count = spr_stored_table_rows(rows->table);

    rows->origins = spr_stored_table_open(file, SPR_ORIGINS_TABLE, error);
    if (!rows->origins) return error->status == SPR_BAD_INPUT; /* there is none */
    rows->origin_count = spr_stored_table_rows(rows->origins);
    stored = spr_stored_table_schema(rows->origins);
    return (stored.count == ORIGIN_COLUMNS && strcmp(stored.columns[ROW].name, "row") == 0) ||
           spr_fail(error, SPR_FAILED, "the table /" SPR_ORIGINS_TABLE " is not as sprague wrote it");
}

void spr_stored_rows_close(spr_stored_rows *rows) {
    if (rows->table) spr_stored_table_close(rows->table);
    if (rows->origins) spr_stored_table_close(rows->origins);
    free(rows->columns.items);
    free(rows->places.items);
    free(rows->cells);
    *rows = (spr_stored_rows){0};
}

/* One huge number makes text of its whole column. */
static spr_cell as_written(spr_cell cell, spr_type type) {
    char digits[24];
    if (type != SPR_INTEGER || !cell.text || cell.length >= sizeof digits) return cell;
    snprintf(digits, sizeof digits, "%.*s", (int)cell.length, cell.text);
    errno = 0;
    int64_t number = strtoll(digits, NULL, 10);
    return errno ? cell : spr_cell_integer(number);
}

const spr_cell *spr_stored_rows_at(spr_stored_rows *rows, uint64_t row, spr_error *error) {
    const spr_cell *stored = spr_stored_table_row(rows->table, row, error);
    for (size_t i = 0; stored && i < rows->schema.count; i++)
        rows->cells[i] = as_written(stored[rows->places.items[i]], rows->schema.columns[i].type);
    return stored ? rows->cells : NULL;
}

bool spr_stored_rows_origin(spr_stored_rows *rows, uint64_t number, uint64_t *row, spr_origin *origin,
                            spr_error *error) {
    const spr_cell *cells = spr_stored_table_row(rows->origins, number, error);
    if (!cells) return false;
    *row = (uint64_t)cells[ROW].number;
    *origin =
        (spr_origin){(uint64_t)cells[CHUNK].number, (uint64_t)cells[INDEX].number, cells[ANSWERED].number};
    return true;
}
