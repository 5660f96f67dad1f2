/* The rows of a file that is a single graph, and the edges that a reader finds in them. */
#pragma once

#include "base/key_set.h"
#include "io/graphs/cells.h"
#include "solver/graph/graph.h"

/* A directed sheet is labelled in digraph6, which has no sparse form: 17 MB at this order. */
enum { SPR_MOST_DIRECTED_SHEET = 10000 };

typedef struct spr_sheet_row {
    size_t start;
    uint64_t line;
} spr_sheet_row;

/* All zeros is an empty sheet. */
typedef struct spr_sheet {
    spr_bytes text;
    SPR_VECTOR(spr_sheet_row) rows; /* without blank ones and comments */
    bool lists_neighbours;          /* a comment says so */
    bool directed;                  /* the edges are arcs */
    bool multiple;                  /* it matters how often an edge is repeated */

    char separator; /* of most rows; if it is no space, the others may stand within a cell */
    bool squeezed;  /* a run of tabs is one separator */
    bool packed;    /* every character is a cell */
    size_t margin;  /* empty columns on the left */
    spr_slices cells;

    uint64_t order;
    spr_edges edges;
    spr_numbers edge_rows; /* the row of each edge */
    spr_key_set names;     /* of the vertices; if there are none, they are numbered from `base` */
    spr_numbers name_rows; /* where each name first appears */
    unsigned base;
    bool respelt, has_words; /* a name such as 01 or 1.0 was read as 1; some name is no number */
    bool exact;              /* no name is to be respelt */
    uint64_t promised;       /* the number of edges that row `promise_row` gives, plus one; or 0 */
    size_t promise_row;
    uint64_t fault_line; /* or 0 for a fault of the whole file */
} spr_sheet;

void spr_sheet_free(spr_sheet *sheet);
bool spr_sheet_add_row(spr_sheet *sheet, const char *line, uint64_t number, spr_error *error);

static inline const char *spr_sheet_line(const spr_sheet *sheet, size_t row) {
    return (const char *)sheet->text.data + sheet->rows.items[row].start;
}

/* Splits a row into sheet->cells, and returns how many there are. The slices outlive the next call. */
size_t spr_sheet_split(spr_sheet *sheet, size_t row);

/* Whether the cell is a dash or an arrow, as may stand between the two ends of an edge. */
static inline bool spr_sheet_is_arrow(const spr_sheet *sheet, spr_slice cell) {
    return spr_slice_among(cell, "- -- -> <-> ~") || (sheet->directed && spr_slice_among(cell, "<-"));
}

/* Sets SPR_BAD_INPUT and the line of the fault, and is false. */
#define spr_sheet_fail(sheet, row, error, ...)                                                               \
    ((sheet)->fault_line = (sheet)->rows.items[row].line, spr_fail(error, SPR_BAD_INPUT, __VA_ARGS__))

/* Sets the order, if that is not too large. */
bool spr_sheet_set_order(spr_sheet *sheet, size_t row, uint64_t order, spr_error *error);
bool spr_sheet_add_edge(spr_sheet *sheet, size_t row, uint32_t a, uint32_t b, spr_error *error);

/* Recognises the format and reads the graph. A flaw is appended with its line; so is an error's. */
bool spr_sheet_read(spr_sheet *sheet, spr_graph *graph, spr_bytes *flaw, uint64_t *line, spr_error *error);

/* If every row is one list of numbers, takes away the brackets. */
void spr_sheet_drop_brackets(spr_sheet *sheet);

/* Refuses a name that is only a part of some list in brackets. */
bool spr_sheet_check_brackets(spr_sheet *sheet, size_t row, spr_slice name, spr_error *error);

/* The formats, in the order in which they are tried. Each test leaves no edges behind. */
bool spr_sheet_is_dimacs(spr_sheet *sheet);
bool spr_sheet_read_dimacs(spr_sheet *sheet, spr_error *error);
bool spr_sheet_names_ends(spr_sheet *sheet); /* a header such as source,target: an edge list */
bool spr_sheet_is_neighbours(spr_sheet *sheet);
bool spr_sheet_read_neighbours(spr_sheet *sheet, spr_error *error);
bool spr_sheet_is_matrix(spr_sheet *sheet);
bool spr_sheet_read_matrix(spr_sheet *sheet, spr_error *error);
bool spr_sheet_read_edges(spr_sheet *sheet, spr_error *error);

/* For lists: the vertex that a cell names, numbered as they first appear. */
bool spr_sheet_vertex(spr_sheet *sheet, size_t row, spr_slice cell, uint32_t *vertex, spr_error *error);

spr_slice spr_sheet_name(const spr_sheet *sheet, size_t vertex);

/* Then, if the names are numbers from 0 or 1, makes those the vertices. */
bool spr_sheet_renumber(spr_sheet *sheet, spr_error *error);

/* Forgets the vertices and edges found so far. */
void spr_sheet_clear(spr_sheet *sheet);
