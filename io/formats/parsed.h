/* A graph as a reader finds it in a file: its edges with their lines, its vertices' names, and what a simple
 * graph cannot hold. Every format's reader fills one of these. */
#pragma once

#include "base/sort.h"
#include "io/formats/options.h"
#include "io/graphs/vertex_names.h"
#include "io/text/slice.h"
#include "solver/graph/graph.h"

/* Arcs are labelled in digraph6, which has no sparse form: 17 MB at this order. */
enum { SPR_MOST_VERTICES_FOR_ARCS = 10000 };

/* Something in a file that would change a game played on edges, such as "the loop 3-3". */
typedef struct spr_remark {
    spr_bytes text; /* empty if there is nothing */
    uint64_t line;
} spr_remark;

/* The caller sets `options`, and zeroes the rest. */
typedef struct spr_parsed {
    const spr_read_options *options;
    uint64_t line; /* the reader's current line; after a failure, the line of the fault */

    uint32_t order;
    spr_edges edges;
    spr_words edge_lines;
    spr_vertex_names names;
    spr_words name_lines; /* where each listed name first appears */

    spr_remark flaw;   /* the first loop or repeated edge, once the graph is built */
    spr_remark weight; /* the first weight other than 1, unless weights are counted */

    /* If they are counted. An edge of weight 0 stays in the list until the graph is built. */
    spr_numbers weights;  /* of each edge */
    uint32_t next_weight; /* of the one that is added next */
    bool has_weights;     /* the file has given some */

    bool is_absent;    /* the rows are a header with nothing below it, and so no graph */
    bool needs_option; /* the failure is no fault of the file: it has two readings, and an option chooses */
} spr_parsed;

void spr_parsed_free(spr_parsed *parsed);

/* Forgets the graph, and keeps the memory for the next one. */
void spr_parsed_clear(spr_parsed *parsed);

/* For `return` in a reader. spr_refuse reports a fault of the current line, and spr_ask_for_option an
 * ambiguity that an option would settle. */
#define spr_refuse(error, ...) spr_fail(error, SPR_BAD_INPUT, __VA_ARGS__)
#define spr_ask_for_option(parsed, error, ...) ((parsed)->needs_option = true, spr_refuse(error, __VA_ARGS__))

/* These refuse a graph that is too large. */
bool spr_parsed_set_order(spr_parsed *parsed, uint64_t order, spr_error *error);
bool spr_parsed_add_edge(spr_parsed *parsed, uint32_t a, uint32_t b, spr_error *error);

/* Reads a vertex of a format that numbers them from 1 up to the order. */
bool spr_parsed_numbered_vertex(const spr_parsed *parsed, spr_slice word, uint32_t *vertex, spr_error *error);

/* The numbers of the edges, by their two ends in either order, and then as in the file. Release with free. */
spr_ranked *spr_parsed_sort_edges(const spr_parsed *parsed);

/* Drops each edge that repeats an earlier one from the other end, and returns how many it dropped.
 * `unanswered` gets the index of the first edge, loops aside, that has no such partner; or else SIZE_MAX. */
size_t spr_parsed_merge_directions(spr_parsed *parsed, size_t *unanswered);

/* Builds the graph, and records its first loop or repeated edge in `flaw`. */
void spr_parsed_build(spr_parsed *parsed, spr_graph *graph);
