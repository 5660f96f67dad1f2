/* Files with a graph on each line: recognising such a line or its header, and finding the graph in it. */
#pragma once

#include "base/bytes.h"
#include "io/graphs/cells.h"

/* What a header row says. Without one it is all zeros, and a line is a graph and then perhaps a position. */
typedef struct spr_line_format {
    uint64_t columns, graph, position; /* `position` is `columns` if there is none */
    char separator;
    bool codes; /* the graphs are codes of links, and `position` is the column of their names */
} spr_line_format;

void spr_line_format_write(const spr_line_format *format, spr_bytes *bytes);
spr_line_format spr_line_format_read(spr_reader *reader);

/* False, with the format untouched, unless the line is a header with a column of graphs. */
bool spr_line_is_header(const char *line, spr_line_format *format);

/* Whether the line gives a graph, sound or not, rather than a row of an edge list or a matrix. */
bool spr_line_is_graph(const char *line);

/* False unless the line has the code of a link. Appends that as an expression, and any name before it. */
bool spr_line_split_code(const char *line, const spr_line_format *format, spr_slices *cells, spr_bytes *code,
                         spr_bytes *name);

/* Appends the graph and the position to their texts. `cells` is scratch space. */
bool spr_line_split(const char *line, const spr_line_format *format, spr_slices *cells, spr_bytes *graph,
                    spr_bytes *position, spr_error *error);
