#include "io/formats/lines.h"

#include <inttypes.h>

#include "io/formats/printed.h"
#include "io/graphs/evaluate.h"
#include "io/graphs/expression.h"
#include "io/graphs/graph6.h"
#include "io/graphs/link_codes.h"
#include "io/text/unicode.h"
#include "solver/games/own/own.h"
#include "solver/games/registry.h"

#define GRAPH_COLUMNS "graph6 sparse6 digraph6 g6 expression"
#define EDGE_COLUMNS "source from src u node1" /* a table with one of these is an edge list */

enum { OF_CODES = 256 }; /* a flag that is written in one number with the separator */

void spr_line_format_write(const spr_line_format *format, spr_bytes *bytes) {
    spr_bytes_put_numbers(bytes, format->columns, format->graph, format->position,
                          (uint64_t)format->separator + (format->codes ? OF_CODES : 0));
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

/* Whether the cell is one of the words, perhaps followed by "notation" or "code". */
static bool names_code(spr_slice cell, const char *words) {
    size_t length = spr_slice_until(cell, " _-");
    spr_slice rest = spr_slice_after(cell, spr_min(length + 1, cell.length));
    return spr_slice_among((spr_slice){cell.at, length}, words) &&
           (!rest.length ||
            spr_slice_among((spr_slice){rest.at, spr_slice_until(rest, " _-(")}, "notation code"));
}

/* A table with only DT or Gauss codes counts too, so that its first row is refused for what it is. */
static bool is_header_of_codes(spr_slice row, spr_cells *cells, spr_line_format *format) {
    spr_line_format found = {
        .separator = (char)(memchr(row.at, '|', row.length) ? '|' : spr_row_separator(row)), .codes = true};
    if (found.separator == ' ' && names_code(spr_slice_bare(row), "pd")) found.separator = '\t';
    spr_cells_split(cells, row, found.separator, SPR_OPENERS, &(spr_error){0});
    found.graph = found.columns = cells->count;
    for (unsigned pd = 0; pd < 2; pd++)
        for (size_t column = cells->count; column--;)
            if (names_code(cells->items[column], pd ? "pd pdcode" : "dt gauss")) found.graph = column;
    found.position = spr_cells_find(cells, "name knot link");
    if (found.graph == cells->count || (found.position == cells->count && cells->count > 1) ||
        spr_cells_find(cells, "graph " GRAPH_COLUMNS " " EDGE_COLUMNS) < cells->count)
        return false;
    *format = found;
    return true;
}

static bool is_header_of_graphs(spr_slice row, spr_cells *cells, spr_line_format *format) {
    spr_line_format found = {.separator = spr_row_separator(row)};
    spr_cells_split(cells, row, found.separator, "(", &(spr_error){0});
    found.columns = cells->count;
    found.graph = spr_cells_find(cells, "graph");
    if (found.graph == cells->count) found.graph = spr_cells_find(cells, GRAPH_COLUMNS);
    found.position = spr_cells_find(cells, "position");
    if (found.graph == cells->count || spr_cells_find(cells, EDGE_COLUMNS) < cells->count) return false;
    /* "Graph 1" is a title. */
    if (cells->count == 2 && spr_slice_within(cells->items[1], SPR_DIGITS)) return false;
    *format = cells->count > 1 ? found : (spr_line_format){0};
    return true;
}

bool spr_line_is_header(const char *line, spr_line_format *format) {
    SPR_AUTO(spr_cells) cells = {0};
    spr_slice row = spr_row_of(line);
    return is_header_of_codes(row, &cells, format) || is_header_of_graphs(row, &cells, format);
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
    bool stray = spr_slice_begins(rest, ",") &&
                 spr_slice_within(spr_slice_after(rest, 1), SPR_DIGITS) == rest.length - 1;
    return stray ? row.length : length;
}

static size_t code_length(spr_slice row) {
    const char *end = row.at + strlen("pd:");
    SPR_AUTO(spr_bytes) code = {0};
    bool closed = spr_code_take(&end, &code, &(spr_error){0});
    return closed ? spr_min((size_t)(end - row.at), row.length) : row.length;
}

static size_t graph_length(spr_slice row) {
    if (spr_slice_begins(row, "edges:")) return edges_length(row);
    if (spr_slice_begins(row, "pd:")) return code_length(row);
    if (spr_printed_begins(row)) return spr_printed_length(row) ? spr_printed_length(row) : row.length;
    size_t length = row.length && spr_is_one_of(*row.at, "\"'(") ? spr_slice_enclosed(row) : 0;
    size_t bracket = spr_slice_until(row, "(");
    if (!length && bracket < row.length && spr_expression_begins(row.at) &&
        bracket < spr_slice_until(row, ":")) {
        for (ptrdiff_t depth = 0; bracket < row.length; bracket++) {
            depth += (row.at[bracket] == '(') - (row.at[bracket] == ')');
            length = bracket + 1;
            if (!depth) break;
        }
    }
    if (spr_slice_begins(row, "g6:")) length = 3 + spr_slice_within(spr_slice_after(row, 3), " ");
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
    const spr_game *games = spr_games().items;
    for (size_t i = 0; i < spr_games().count; i++)
        if (spr_own_game_has_letters(&games[i], text.at, text.length)) return true;
    size_t left = spr_slice_within(text, SPR_DIGITS);
    if (!left) return spr_slice_within(text, ".LRx") == text.length || spr_slice_among(text, "all");
    return left < text.length && text.at[left] == ',' &&
           spr_slice_within(spr_slice_after(text, left + 1), SPR_DIGITS " ") == text.length - left - 1;
}

static bool is_known_family(spr_slice name) {
    name = spr_slice_trim(name, SPR_BLANKS);
    SPR_AUTO_FREE char *text = spr_copy_text(name.at, name.length);
    return spr_usage_of(text) != NULL;
}

/* A name such as Bo is graph6 by chance, and Paris(FR) is a call, so what follows them decides. */
bool spr_line_is_graph(const char *line) {
    spr_slice row = spr_row_of(line), graph, rest;
    split_plain(line, &graph, &rest);
    bool placed = is_position(rest);
    if (spr_printed_begins(graph)) return placed;
    if (spr_code_find(row) < row.length) return true;
    static const char *const marks[] = {":", "&", ">>", "g6:", "edges:", "pd:"};
    for (size_t i = 0; i < SPR_COUNT(marks); i++)
        if (spr_slice_begins(graph, marks[i])) return true;
    if (!graph.length) return false;
    size_t bracket = spr_slice_until(graph, "(");
    if (bracket < graph.length && spr_expression_begins(graph.at))
        return placed || is_known_family((spr_slice){graph.at, bracket});
    bool wordlike = !spr_slice_has_any(graph, "?@[\\]^`{|}~");
    if (spr_graph6_is_sound(graph.at, graph.length))
        return placed || !wordlike || graph.at[graph.length - 1] == '_';
    bool tinted = rest.length > 1 && *graph.at - '?' == (int)rest.length;
    return placed && rest.length && (!wordlike || tinted);
}

/* Square and curly brackets are data in nauty's formats, which have no digits. */
bool spr_line_is_wrapped(const char *line) {
    spr_slice row = spr_slice_skip(spr_row_of(line), SPR_BLANKS "\"");
    size_t bracket = spr_slice_until(row, "[{");
    if (bracket == row.length || spr_slice_depth(row) <= 0 || strcasestr(line, "g6:") ||
        spr_is_one_of(*row.at, ":;&>"))
        return false;
    spr_slice before = {row.at, bracket}, after = spr_slice_after(row, bracket + 1);
    spr_slice first = {row.at, spr_slice_until(row, SPR_SEPARATORS "\"")};
    if (spr_graph6_is_sound(first.at, first.length)) return first.length < bracket;
    if (spr_slice_has_any(after, SPR_DIGITS "(,<'\"")) return true;
    return !spr_slice_skip(after, "[{X ").length &&
           (!before.length || spr_slice_among(before, "PD pd: pd:PD") || first.length < bracket);
}

void spr_line_parts_free(spr_line_parts *parts) {
    spr_bytes_free_all(&parts->graph, &parts->position, &parts->name);
    spr_cells_free(&parts->cells);
}

static bool put_code(spr_slice code, spr_slice name, spr_line_parts *parts, spr_error *error) {
    spr_bytes_put_text(&parts->graph, spr_slice_begins(code, "pd:") ? "" : "pd:");
    spr_bytes_put(&parts->graph, code.at, code.length);
    spr_bytes_put(&parts->name, name.at, name.length);
    return spr_unicode_is_sound(name.at, name.length) ||
           spr_fail(error, SPR_BAD_INPUT,
                    "the name of this link is not UTF-8; say what it is with --encoding, such as --encoding "
                    "windows-1252");
}

/* A line that ends in a code, which begins at `start`, and perhaps has a name before it. */
static bool split_named_code(spr_slice row, size_t start, spr_line_parts *parts, spr_error *error) {
    spr_slice code = spr_slice_drop_last(spr_slice_after(row, start), "\"' ");
    if (start && spr_is_one_of(row.at[start - 1], "\"'")) start--;
    spr_slice name = spr_slice_bare(spr_slice_drop_last((spr_slice){row.at, start}, SPR_SEPARATORS ":=|"));
    return put_code(code, spr_cell_unguarded(name), parts, error);
}

static bool split_headless(const char *line, const spr_read_options *options, spr_line_parts *parts,
                           spr_error *error) {
    spr_slice row = spr_row_of(line + strspn(line, " \t,")), graph, position;
    split_plain(line, &graph, &position);
    size_t code =
        options->format != SPR_INPUT_PD && spr_printed_begins(graph) ? row.length : spr_code_find(row);
    if (code < row.length) return split_named_code(row, code, parts, error);
    if (options->format == SPR_INPUT_PD && !spr_slice_begins(graph, "pd:"))
        return spr_fail(error, SPR_BAD_INPUT, SPR_PD_NEEDED);
    spr_bytes_put(&parts->graph, graph.at, graph.length);
    spr_bytes_put(&parts->position, position.at, position.length);
    return true;
}

static bool split_cells(const char *line, const spr_line_format *format, spr_line_parts *parts,
                        spr_error *error) {
    spr_cells *cells = &parts->cells;
    if (!spr_cells_split(cells, spr_row_of(line), format->separator, format->codes ? SPR_OPENERS : "(",
                         error))
        return false;
    spr_slice graph = spr_cells_at(cells, format->graph);
    spr_slice other =
        format->position < format->columns ? spr_cells_at(cells, format->position) : spr_slice_of("");
    /* KnotInfo leaves the code of the unknot empty. */
    if (format->codes)
        return put_code(!graph.length && spr_slice_among(other, "0_1 unknot") ? spr_slice_of("[]") : graph,
                        other, parts, error);
    if (cells->count > format->columns && format->separator != ' ')
        return spr_fail(error, SPR_BAD_INPUT,
                        "%zu cells, where the header has %" PRIu64 "; quote a cell that holds the separator",
                        cells->count, format->columns);
    spr_bytes_put(&parts->graph, graph.at, graph.length);
    spr_bytes_put(&parts->position, other.at, other.length);
    return true;
}

bool spr_line_split(const char *line, const spr_line_format *format, const spr_read_options *options,
                    spr_line_parts *parts, spr_error *error) {
    parts->graph.size = parts->position.size = parts->name.size = 0;
    if (!(format->columns ? split_cells(line, format, parts, error)
                          : split_headless(line, options, parts, error)))
        return false;
    return parts->graph.size || spr_fail(error, SPR_BAD_INPUT, "the cell for the graph is empty");
}
