#include "io/graphs/lines.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "io/expression.h"
#include "io/graphs/graph6.h"
#include "io/graphs/link_codes.h"
#include "io/unicode.h"

enum { OF_CODES = 256 }; /* beside the separator */

void spr_line_format_write(const spr_line_format *format, spr_bytes *bytes) {
    spr_bytes_put_number(bytes, format->columns);
    spr_bytes_put_number(bytes, format->graph);
    spr_bytes_put_number(bytes, format->position);
    spr_bytes_put_number(bytes, (uint64_t)format->separator + (format->codes ? OF_CODES : 0));
}

spr_line_format spr_line_format_read(spr_reader *reader) {
    spr_line_format format = {.columns = spr_reader_number(reader)};
    format.graph = spr_reader_number(reader);
    format.position = spr_reader_number(reader);
    uint64_t separator = spr_reader_number(reader);
    format.separator = (char)(separator % OF_CODES);
    format.codes = separator >= OF_CODES;
    return format;
}

static size_t column_named(const spr_slices *cells, const char *words) {
    size_t column = 0;
    while (column < cells->count && !spr_slice_among(cells->items[column], words)) column++;
    return column;
}

/* Whether the cell is one of the words, perhaps followed by "notation" or "code". */
static bool names_code(spr_slice cell, const char *words) {
    size_t length = spr_slice_until(cell, " _-");
    spr_slice rest = spr_slice_after(cell, spr_min(length + 1, cell.length));
    return spr_slice_among((spr_slice){cell.at, length}, words) &&
           (!rest.length ||
            spr_slice_among((spr_slice){rest.at, spr_slice_until(rest, " _-(")}, "notation code"));
}

/* A table with only DT or Gauss codes counts too, so that its first row is refused for what it is. */
static bool is_header_of_codes(spr_slice row, spr_line_format *format) {
    spr_slices cells = {0};
    spr_line_format found = {
        .separator = (char)(memchr(row.at, '|', row.length) ? '|' : spr_row_separator(row)), .codes = true};
    if (found.separator == ' ' && names_code(spr_slice_bare(row), "pd")) found.separator = '\t';
    spr_code_row_split(row, found.separator, &cells);
    found.graph = found.columns = cells.count;
    for (unsigned pd = 0; pd < 2; pd++)
        for (size_t column = cells.count; column--;)
            if (names_code(cells.items[column], pd ? "pd pdcode" : "dt gauss")) found.graph = column;
    found.position = column_named(&cells, "name knot link");
    bool is_header =
        found.graph < cells.count && (found.position < cells.count || cells.count == 1) &&
        column_named(&cells, "graph graph6 sparse6 digraph6 g6 expression " SPR_SOURCES) == cells.count;
    if (is_header) *format = found;
    free(cells.items);
    return is_header;
}

bool spr_line_is_header(const char *line, spr_line_format *format) {
    if (is_header_of_codes(spr_row_of(line), format)) return true;
    spr_slice row = spr_row_of(line);
    spr_slices cells = {0};
    spr_line_format found = {.separator = spr_row_separator(row)};
    spr_row_split(row, found.separator, &cells);
    found.columns = cells.count;
    found.graph = column_named(&cells, "graph");
    if (found.graph == cells.count)
        found.graph = column_named(&cells, "graph6 sparse6 digraph6 g6 expression");
    found.position = column_named(&cells, "position");
    bool is_header = found.graph < cells.count && column_named(&cells, SPR_SOURCES) == cells.count;
    if (is_header) *format = cells.count > 1 ? found : (spr_line_format){0};
    free(cells.items);
    return is_header;
}

static bool begins_with(spr_slice slice, const char *start) {
    return slice.length >= strlen(start) && strncasecmp(slice.at, start, strlen(start)) == 0;
}

/* A position has no dash, so a list of edges ends with the cell after its last dash. */
static size_t edges_length(spr_slice row) {
    const char *dash = memrchr(row.at, '-', row.length);
    if (!dash) return row.length;
    size_t length = (size_t)(dash - row.at) + 1;
    length += spr_slice_within(spr_slice_after(row, length), " ");
    length += spr_slice_until(spr_slice_after(row, length), SPR_SEPARATORS);
    /* "edges:0-1,2" has lost a vertex, where "edges:0-1,0,1" has a position. */
    spr_slice rest = spr_slice_after(row, length);
    bool stray =
        begins_with(rest, ",") && spr_slice_within(spr_slice_after(rest, 1), SPR_DIGITS) == rest.length - 1;
    return stray ? row.length : length;
}

static size_t code_length(spr_slice row) {
    const char *end = row.at + strlen("pd:");
    spr_bytes code = {0};
    bool closed = spr_code_take(&end, &code, &(spr_error){0});
    spr_bytes_free(&code);
    return closed ? spr_min((size_t)(end - row.at), row.length) : row.length;
}

static size_t graph_length(spr_slice row) {
    if (begins_with(row, "edges:")) return edges_length(row);
    if (begins_with(row, "pd:")) return code_length(row);
    size_t length = spr_slice_enclosed(row), bracket = spr_slice_until(row, "(");
    if (!length && bracket < row.length && spr_expression_begins(row.at) &&
        bracket < spr_slice_until(row, ":"))
        length = bracket + spr_slice_enclosed(spr_slice_after(row, bracket));
    if (begins_with(row, "g6:")) length = 3 + spr_slice_within(spr_slice_after(row, 3), " ");
    return length + spr_slice_until(spr_slice_after(row, length), SPR_SEPARATORS);
}

static void split_plain(const char *line, spr_slice *graph, spr_slice *position) {
    spr_slice row = spr_row_of(line + strspn(line, " \t,"));
    size_t length = graph_length(row);
    spr_slice rest = spr_slice_after(row, length);
    *graph = spr_slice_bare((spr_slice){row.at, length});
    *position = spr_slice_bare(spr_slice_after(rest, spr_slice_within(rest, SPR_SEPARATORS)));
}

static bool is_position(spr_slice text) {
    size_t left = spr_slice_within(text, SPR_DIGITS);
    if (!left) return spr_slice_within(text, ".LRx") == text.length || spr_slice_among(text, "all");
    return left < text.length && text.at[left] == ',' &&
           spr_slice_within(spr_slice_after(text, left + 1), SPR_DIGITS " ") == text.length - left - 1;
}

/* A name such as Bo is graph6 by chance, and Paris(FR) is a call, so what follows them decides. */
bool spr_line_is_graph(const char *line) {
    if (spr_code_find(spr_row_of(line)) < spr_row_of(line).length) return true;
    spr_slice graph, rest;
    split_plain(line, &graph, &rest);
    static const char *const marks[] = {":", "&", ">>", "g6:", "edges:", "pd:"};
    for (size_t i = 0; i < SPR_COUNT(marks); i++)
        if (begins_with(graph, marks[i])) return true;
    if (!graph.length) return false;
    bool placed = is_position(rest);
    size_t bracket = spr_slice_until(graph, "(");
    if (bracket < graph.length && spr_expression_begins(graph.at))
        return placed ||
               spr_slice_until(spr_slice_after(graph, bracket), SPR_DIGITS) < graph.length - bracket;
    bool wordlike = spr_slice_until(graph, "?@[\\]^`{|}~") == graph.length;
    if (spr_graph6_is_sound(graph.at, graph.length))
        return placed || !wordlike || graph.at[graph.length - 1] == '_';
    bool tinted = rest.length > 1 && *graph.at - '?' == (int)rest.length;
    return placed && rest.length && (!wordlike || tinted);
}

/* KnotInfo leaves the code of the unknot empty. */
static bool split_named_code(spr_slice row, const spr_line_format *format, spr_slices *cells, spr_slice *code,
                             spr_slice *name) {
    if (format->codes) {
        spr_code_row_split(row, format->separator, cells);
        *name = format->position < spr_min(format->columns, cells->count) ? cells->items[format->position]
                                                                          : (spr_slice){"", 0};
        *code = format->graph < cells->count ? cells->items[format->graph] : (spr_slice){"", 0};
        if (!code->length && spr_slice_among(*name, "0_1 unknot")) *code = (spr_slice){"[]", 2};
        return true;
    }
    size_t start = format->columns ? row.length : spr_code_find(row);
    *code = spr_slice_after(row, start);
    while (code->length && strchr("\"' ", code->at[code->length - 1])) code->length--;
    if (start && code->length && strchr("\"'", row.at[start - 1])) start--;
    while (start && strchr(SPR_SEPARATORS ":=|", row.at[start - 1])) start--;
    *name = spr_slice_bare((spr_slice){row.at, start});
    return code->length;
}

bool spr_line_split_code(const char *line, const spr_line_format *format, spr_slices *cells, spr_bytes *code,
                         spr_bytes *name) {
    spr_slice given, called;
    if (!split_named_code(spr_row_of(line + strspn(line, format->codes ? "" : " \t,")), format, cells, &given,
                          &called))
        return false;
    spr_bytes_put_text(code, begins_with(given, "pd:") ? "" : "pd:");
    spr_bytes_put(code, given.at, given.length);
    spr_unicode_mend(name, called.at, called.length);
    return true;
}

bool spr_line_split(const char *line, const spr_line_format *format, spr_slices *cells, spr_bytes *graph,
                    spr_bytes *position, spr_error *error) {
    spr_slice given, placed = {"", 0};
    if (!format->columns) {
        split_plain(line, &given, &placed);
    } else {
        spr_row_split(spr_row_of(line), format->separator, cells);
        if (cells->count > format->columns && format->separator != ' ')
            return spr_fail(error, SPR_BAD_INPUT,
                            "%zu cells, where the header has %" PRIu64
                            "; quote a cell that holds the separator",
                            cells->count, format->columns);
        given = format->graph < cells->count ? cells->items[format->graph] : placed;
        if (format->position < spr_min(format->columns, cells->count))
            placed = cells->items[format->position];
    }
    if (!given.length) return spr_fail(error, SPR_BAD_INPUT, "the cell for the graph is empty");
    spr_bytes_put(graph, given.at, given.length);
    spr_bytes_put(position, placed.at, placed.length);
    return true;
}
