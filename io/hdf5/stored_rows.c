#include "io/hdf5/stored_rows.h"

enum { ROW, CHUNK, INDEX, ANSWERED, ORIGIN_COLUMNS };
enum { PARTS_OF_FRACTION = 2 };

static bool has_origins(const spr_stored_table *table, spr_error *error) {
    spr_schema stored = spr_stored_table_schema(table);
    return (stored.count == ORIGIN_COLUMNS && strcmp(stored.columns[ROW].name, "row") == 0) ||
           spr_fail(error, SPR_FAILED, "the table /" SPR_ORIGINS_TABLE " is not as sprague wrote it");
}

spr_selection spr_stored_columns(spr_schema stored) {
    spr_selection places = {0};
    for (size_t i = 0; i < stored.count;
         i += spr_type_has_denominator(stored.columns[i].type) ? 1 + PARTS_OF_FRACTION : 1)
        *SPR_PUSH(&places) = i;
    return places;
}

bool spr_stored_rows_open(spr_stored_rows *rows, spr_result_file *file, spr_error *error) {
    *rows = (spr_stored_rows){.table = spr_stored_table_open(file, NULL, error)};
    if (!rows->table) return false;
    spr_schema stored = spr_stored_table_schema(rows->table);
    rows->places = spr_stored_columns(stored);
    for (size_t i = 0; i < rows->places.count; i++)
        *SPR_PUSH(&rows->columns) = stored.columns[rows->places.items[i]];
    rows->schema = (spr_schema){rows->columns.items, rows->columns.count};
    rows->cells = spr_alloc(rows->schema.count, sizeof *rows->cells);
    rows->count = spr_stored_table_rows(rows->table);

    rows->origins = spr_stored_table_open(file, SPR_ORIGINS_TABLE, error);
    if (!rows->origins) return error->status == SPR_BAD_INPUT; /* there is none */
    rows->origin_count = spr_stored_table_rows(rows->origins);
    return has_origins(rows->origins, error);
}

void spr_stored_rows_close(spr_stored_rows *rows) {
    if (rows->table) spr_stored_table_close(rows->table);
    if (rows->origins) spr_stored_table_close(rows->origins);
    spr_free_all(rows->columns.items, rows->places.items, rows->cells);
    *rows = (spr_stored_rows){0};
}

const spr_cell *spr_stored_rows_at(spr_stored_rows *rows, uint64_t row, spr_error *error) {
    const spr_cell *stored = spr_stored_table_row(rows->table, row, error);
    for (size_t i = 0; stored && i < rows->schema.count; i++) rows->cells[i] = stored[rows->places.items[i]];
    return stored ? rows->cells : NULL;
}

bool spr_stored_origin(spr_stored_table *origins, uint64_t number, uint64_t *row, spr_origin *origin,
                       spr_error *error) {
    const spr_cell *cells = has_origins(origins, error) ? spr_stored_table_row(origins, number, error) : NULL;
    if (!cells) return false;
    *row = (uint64_t)cells[ROW].number;
    *origin =
        (spr_origin){(uint64_t)cells[CHUNK].number, (uint64_t)cells[INDEX].number, cells[ANSWERED].number};
    return true;
}
