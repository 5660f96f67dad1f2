/* The formats that spread a graph over many rows. Each has one strict reader, in a file of its own. */
#pragma once

#include "io/formats/parsed.h"
#include "io/formats/rows.h"

/* Reads the rows of one graph into `parsed`, which is cleared first. */
bool spr_format_read(spr_input_format format, const spr_rows *rows, spr_parsed *parsed, spr_error *error);

/* Whether row `row`, which is not the first, begins the next graph of the file. */
bool spr_format_begins_graph(spr_input_format format, spr_rows *rows, size_t row);

/* ---- edge_list.c ---- */

bool spr_edge_list_read(const spr_rows *rows, spr_parsed *parsed, spr_error *error);

/* ---- adjacency.c ---- */

bool spr_adjacency_read(const spr_rows *rows, spr_parsed *parsed, spr_error *error);
bool spr_adjacency_begins_graph(spr_rows *rows, size_t row);

/* Whether the row is a vertex, a colon, and its neighbours. */
bool spr_adjacency_has_colon(const spr_rows *rows, size_t row);

/* Whether rows without colons are unlike a faulty edge list: there is one for every vertex, some have two
 * neighbours, and each edge is given from both ends or else each from one. It uses `parsed` as scratch. */
bool spr_adjacency_is_complete(const spr_rows *rows, spr_parsed *parsed);

/* ---- matrix.c ---- */

bool spr_matrix_read(const spr_rows *rows, spr_parsed *parsed, spr_error *error);
bool spr_matrix_begins_graph(spr_rows *rows, size_t row);

/* What the rows look like, apart from labels. */
typedef struct spr_matrix_shape {
    size_t order;
    bool is_square, is_labelled;
    bool has_both_labels; /* the same ones above and on the left */
    bool has_only_bits;   /* every entry is 0 or 1 */
    bool has_zero_diagonal;
} spr_matrix_shape;

spr_matrix_shape spr_matrix_shape_of(const spr_rows *rows);

/* How many entries the row has if each is 0 or 1, and otherwise 0. */
size_t spr_matrix_row_bits(const spr_rows *rows, size_t row);

/* ---- dimacs.c ---- */

bool spr_dimacs_read(const spr_rows *rows, spr_parsed *parsed, spr_error *error);
bool spr_dimacs_begins_graph(spr_rows *rows, size_t row);
bool spr_dimacs_is_comment(spr_slice row);

/* Whether the row is "p edge 4 3" or the like, or an edge such as "e 1 2" that has lost that line. */
bool spr_dimacs_is_opening(spr_slice row, bool directed);

/* ---- metis.c ---- */

bool spr_metis_read(const spr_rows *rows, spr_parsed *parsed, spr_error *error);

/* Whether the first row gives counts, and no more rows follow than it has vertices. If `exactly`, it must
 * also have edges, and a line for every vertex. */
bool spr_metis_fits(const spr_rows *rows, bool exactly);

/* ---- matrix_market.c ---- */

bool spr_matrix_market_read(const spr_rows *rows, spr_parsed *parsed, spr_error *error);

/* The comment that begins with %%MatrixMarket, or NULL. */
const spr_row *spr_matrix_market_banner(const spr_rows *rows);

/* ---- listg.c ---- */

bool spr_listg_read(const spr_rows *rows, spr_parsed *parsed, spr_error *error);
bool spr_listg_begins_graph(spr_rows *rows, size_t row);

/* Whether the first rows are as listg prints them. */
bool spr_listg_fits(const spr_rows *rows);
