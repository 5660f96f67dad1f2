#include "io/formats/readers.h"

#include "io/formats/weights.h"

static const struct reader {
    bool (*read)(const spr_rows *rows, spr_parsed *parsed, spr_error *error);
    bool (*begins_graph)(spr_rows *rows, size_t row); /* NULL if a file has one graph */
} readers[] = {
    [SPR_INPUT_EDGES] = {spr_edge_list_read, NULL},
    [SPR_INPUT_ADJACENCY] = {spr_adjacency_read, spr_adjacency_begins_graph},
    [SPR_INPUT_MATRIX] = {spr_matrix_read, spr_matrix_begins_graph},
    [SPR_INPUT_DIMACS] = {spr_dimacs_read, spr_dimacs_begins_graph},
    [SPR_INPUT_METIS] = {spr_metis_read, NULL},
    [SPR_INPUT_MTX] = {spr_matrix_market_read, NULL},
    [SPR_INPUT_LISTG] = {spr_listg_read, spr_listg_begins_graph},
};

bool spr_format_read(spr_input_format format, const spr_rows *rows, spr_parsed *parsed, spr_error *error) {
    spr_parsed_clear(parsed);
    parsed->line = spr_rows_line(rows, 0);
    return readers[format].read(rows, parsed, error) && spr_weights_fit(parsed, error);
}

bool spr_format_begins_graph(spr_input_format format, spr_rows *rows, size_t row) {
    return readers[format].begins_graph && readers[format].begins_graph(rows, row);
}
