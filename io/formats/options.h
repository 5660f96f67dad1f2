/* What the user and the game say about how files are to be read. */
#pragma once

#include "base/bytes.h"

typedef enum spr_input_format {
    SPR_INPUT_UNKNOWN,
    SPR_INPUT_LINES,
    SPR_INPUT_EDGES,
    SPR_INPUT_ADJACENCY,
    SPR_INPUT_MATRIX,
    SPR_INPUT_DIMACS,
    SPR_INPUT_METIS,
    SPR_INPUT_MTX,
    SPR_INPUT_PD,
    SPR_INPUT_PLANAR_CODE,
    SPR_INPUT_LISTG, /* no option names this, since its headings identify it */
} spr_input_format;

/* What the first row of an edge list is. */
typedef enum spr_header {
    SPR_HEADER_UNKNOWN,
    SPR_HEADER_NAMES,
    SPR_HEADER_COUNTS,
    SPR_HEADER_NONE
} spr_header;

/* What the numbers that a list gives for vertices are. As numbers, those left out are isolated vertices. */
typedef enum spr_numbering { SPR_VERTICES_UNKNOWN, SPR_VERTICES_NAMES, SPR_VERTICES_NUMBERS } spr_numbering;

/* What a weight means. All but the first make it a number of parallel edges, and the last two say how to
 * count an edge that a list gives from both its ends. */
typedef enum spr_weighting {
    SPR_WEIGHTS_NOTED,
    SPR_WEIGHTS_COUNTED,
    SPR_BOTH_WAYS_ONCE,
    SPR_BOTH_WAYS_TWICE
} spr_weighting;

/* A zeroed struct leaves everything to the file. */
typedef struct spr_read_options {
    spr_input_format format;
    spr_header header;
    spr_numbering vertices;
    const char *ends;     /* two columns with a comma between, by name or by number from 1; or NULL */
    const char *encoding; /* or NULL */
    bool allow_empty;

    bool directed;   /* lists and matrices give arcs, and so does an `edges:` that is no operand */
    bool multigraph; /* the game counts loops and repeated edges, so lists and matrices keep them */
    spr_weighting weights;
} spr_read_options;

/* These read the values of --input-format, --header, --vertices and --ends. */
bool spr_input_format_find(const char *name, spr_input_format *format, spr_error *error);
bool spr_header_find(const char *name, spr_header *header, spr_error *error);
bool spr_numbering_find(const char *name, spr_numbering *numbering, spr_error *error);
bool spr_ends_check(const char *ends, spr_error *error);

/* As --input-format spells it. */
const char *spr_input_format_name(spr_input_format format);

/* The format that a file's name suggests, with or without .gz. */
spr_input_format spr_input_format_of_path(const char *path);

/* Appends the options that can change which graphs a file gives, as a command line has them. */
void spr_read_options_describe(const spr_read_options *options, spr_bytes *text);
