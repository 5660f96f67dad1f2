/* The first rows settle most formats, so that a pipe may be endless. What is left is a table of cells, whose
 * format is decided once the whole file is read. */
#include "io/detect/detect.h"

#include "io/detect/foreign.h"
#include "io/formats/edge_columns.h"
#include "io/formats/printed.h"
#include "io/formats/readers.h"
#include "io/graphs/graph6.h"
#include "io/graphs/link_codes.h"

enum {
    TOP_ROWS = SPR_MOST_TITLES + 2, /* titles, a header, and a row below it */
    MATRIX_ROWS = 32                /* rows of zeros and ones, after which a file can only be matrices */
};

/* ---- Plain tables of cells: edge lists, adjacency lists, matrices and METIS ----
 *
 * A few shapes belong to one format alone. Otherwise every format whose shape fits reads the rows. A format
 * whose reader finds a fault is out. So is a reading with loops or repeated edges, if another has none and
 * the game does not count them. Readings that give the same graph count as one. Among the rest, only the
 * file's extension may choose. */

enum { MOST_READINGS = 4, TELLING_ROWS = 8 };

/* Whether the rows begin with a vertex and a colon, as only adjacency lists do. Names such as "Note: x" have
 * colons too, but not in every row, and numbers have none. */
static bool table_has_colons(const spr_rows *rows) {
    if (!spr_adjacency_has_colon(rows, 0)) return false;
    if (spr_slice_within(spr_rows_content(rows, 0), SPR_DIGITS)) return true;
    for (size_t row = 1; row < rows->count && row < TELLING_ROWS; row++)
        if (!spr_adjacency_has_colon(rows, row)) return false;
    return true;
}

typedef enum verdict { FAULTY, NEEDS_OPTION, FLAWED, SIMPLE } verdict;

typedef struct reading {
    spr_input_format format;
    verdict verdict;
    bool has_loops;
    spr_bytes code; /* of a simple graph without weights, or of any if weights are counted */
} reading;

static reading try_format(spr_input_format format, const spr_rows *rows, spr_parsed *parsed) {
    reading found = {format, .verdict = FAULTY};
    if (!spr_format_read(format, rows, parsed, &(spr_error){0})) {
        found.verdict = parsed->needs_option ? NEEDS_OPTION : FAULTY;
        return found;
    }
    SPR_AUTO(spr_graph) graph = {0};
    spr_parsed_build(parsed, &graph);
    bool flawed = parsed->flaw.text.size, weighted = parsed->weight.text.size;
    found.verdict = flawed && (weighted || !parsed->options->multigraph) ? FLAWED : SIMPLE;
    for (size_t i = 0; i < parsed->edges.count; i++)
        found.has_loops |= parsed->edges.items[i].a == parsed->edges.items[i].b;
    if (parsed->options->weights || (!flawed && !weighted)) spr_multigraph_write(&graph, &found.code);
    return found;
}

static bool has_only_bits(const spr_rows *rows, size_t from) {
    for (size_t row = from; row < rows->count; row++)
        if (!spr_matrix_row_bits(rows, row)) return false;
    return true;
}

/* Three columns of zeros and ones make no sense as edges, and nor does a table that is symmetric with a
 * diagonal of zeros. The manual settles that "0 1 / 1 0" is a matrix too. Other square tables may still be
 * matrices, and that reading is left in `rival`. */
static bool is_plainly_matrix(spr_rows *rows, spr_input_format by_extension, spr_parsed *parsed,
                              reading *rival) {
    size_t count = 1;
    while (count < rows->count && !spr_matrix_begins_graph(rows, count)) count++;
    const spr_rows first = spr_rows_part(rows, 0, count);
    spr_matrix_shape shape = spr_matrix_shape_of(&first);
    if (shape.order >= 3 && ((shape.has_only_bits && count > 1) || shape.has_both_labels)) return true;
    if (!shape.is_square) return false;
    /* Where 0 is no edge, a faulty matrix of three rows would pass for a list of weighted edges. */
    bool may_be_weighted = parsed->options->weights && shape.order == 3;
    if (by_extension == SPR_INPUT_MATRIX || (may_be_weighted && shape.has_zero_diagonal)) return true;
    reading found = try_format(SPR_INPUT_MATRIX, &first, parsed);
    bool loopless = found.verdict >= FLAWED && !found.has_loops,
         is_wide = shape.order + (shape.is_labelled && found.verdict != FAULTY) > 3;
    bool symmetric = !parsed->options->directed && (shape.order >= 3 || shape.has_both_labels);
    bool bits =
        shape.has_only_bits && shape.is_labelled == shape.has_both_labels && has_only_bits(rows, count);
    bool plain = loopless && (symmetric || bits);
    if (!plain && count == rows->count &&
        (loopless || is_wide || (may_be_weighted && found.verdict != FAULTY)))
        *rival = found;
    else
        spr_bytes_free(&found.code);
    return plain;
}

static bool is_same_graph(const reading *a, const reading *b) {
    return a->code.size && a->code.size == b->code.size &&
           memcmp(a->code.data, b->code.data, a->code.size) == 0;
}

static const char *describe(spr_input_format format) {
    return format == SPR_INPUT_EDGES       ? "an edge list"
           : format == SPR_INPUT_ADJACENCY ? "adjacency lists"
           : format == SPR_INPUT_MATRIX    ? "a matrix"
                                           : "METIS";
}

/* Picks one of the readings. If all are faulty it picks the first, whose reader will name the fault. */
static bool choose(const reading *readings, size_t count, spr_input_format by_extension,
                   spr_input_format *format, spr_error *error) {
    bool any_simple = false;
    for (size_t i = 0; i < count; i++) any_simple |= readings[i].verdict == SIMPLE;
    const reading *chosen = NULL, *rival = NULL;
    for (const reading *next = readings; next < readings + count; next++) {
        if (next->verdict == FAULTY || (next->verdict == FLAWED && any_simple)) continue;
        if (next->format == by_extension) return *format = by_extension, true;
        if (!chosen)
            chosen = next;
        else if (!is_same_graph(chosen, next))
            rival = next;
    }
    if (rival)
        return spr_refuse(error, "the rows could be %s or %s; give --input-format %s or --input-format %s",
                          describe(chosen->format), describe(rival->format),
                          spr_input_format_name(chosen->format), spr_input_format_name(rival->format));
    *format = (chosen ? chosen : readings)->format;
    return true;
}

static bool compare_readings(spr_rows *rows, spr_input_format by_extension, spr_parsed *parsed,
                             spr_input_format *format, spr_error *error) {
    spr_header header = parsed->options->header;
    reading readings[MOST_READINGS] = {0}, matrix = {0};
    size_t count = 0;
    if (is_plainly_matrix(rows, by_extension, parsed, &matrix)) return *format = SPR_INPUT_MATRIX, true;
    if (!header && by_extension == SPR_INPUT_METIS && spr_metis_fits(rows, false)) {
        spr_bytes_free(&matrix.code);
        return *format = SPR_INPUT_METIS, true;
    }
    if (matrix.format) readings[count++] = matrix;
    /* The first row of METIS is counts too, so --header counts does not rule it out. */
    if ((!header || header == SPR_HEADER_COUNTS) && spr_metis_fits(rows, true))
        readings[count++] = try_format(SPR_INPUT_METIS, rows, parsed);
    if (!header && spr_adjacency_is_complete(rows, parsed))
        readings[count++] = try_format(SPR_INPUT_ADJACENCY, rows, parsed);
    if (!count) return *format = SPR_INPUT_EDGES, true;
    readings[count++] = try_format(SPR_INPUT_EDGES, rows, parsed);
    bool ok = choose(readings, count, by_extension, format, error);
    for (size_t i = 0; i < count; i++) spr_bytes_free(&readings[i].code);
    return ok;
}

/* Decides from every row of the file, or refuses with the two readings that remain. If no format reads the
 * rows, it gives the one whose reader will name the fault. */
static bool choose_table_format(spr_rows *rows, const spr_read_options *options,
                                spr_input_format by_extension, spr_input_format *format, spr_error *error) {
    if (options->ends || spr_edge_header_is_known(rows)) return *format = SPR_INPUT_EDGES, true;
    if (table_has_colons(rows)) return *format = SPR_INPUT_ADJACENCY, true;
    SPR_AUTO(spr_parsed) parsed = {.options = options};
    return compare_readings(rows, by_extension, &parsed, format, error);
}

/* ---- Formats that the first rows settle ---- */

/* What one test finds. */
typedef enum finding { NO, YES, TOO_EARLY } finding;

static finding decide(spr_detection *self, spr_input_format format) {
    self->format = format;
    return YES;
}

/* networkx dates its adjacency lists, and not its edge lists. */
static finding find_banner(spr_detection *self, const spr_rows *rows) {
    if (spr_matrix_market_banner(rows)) return decide(self, SPR_INPUT_MTX);
    for (size_t i = 0; i < rows->comments.count; i++)
        if (spr_slice_begins(spr_slice_bare(spr_rows_comment(rows, i)), "# GMT "))
            return decide(self, SPR_INPUT_ADJACENCY);
    return NO;
}

static finding find_dimacs(spr_detection *self, const spr_rows *rows, bool ended) {
    size_t *row = &self->dimacs_comments;
    while (*row < rows->count && spr_dimacs_is_comment(spr_rows_content(rows, *row))) ++*row;
    if (*row == rows->count) return ended ? NO : TOO_EARLY;
    return spr_dimacs_is_opening(spr_rows_content(rows, *row), self->options->directed)
               ? decide(self, SPR_INPUT_DIMACS)
               : NO;
}

static bool is_sound_code(const char *text) {
    SPR_AUTO(spr_bytes) code = {0};
    SPR_AUTO_FREE spr_edges edges = {0};
    spr_error ignored;
    return spr_code_take(&text, &code, &ignored) &&
           spr_code_read(spr_bytes_text(&code), &(uint32_t){0}, &edges, &ignored) && edges.count;
}

/* One outer list with an inner list on each line is a table, unless it is a PD code, or a list of edges that
 * has more than numbers or is one of several. Brackets that enclose anything else are a wrapped graph. */
static bool is_wrapped_graph(const spr_rows *rows, size_t count) {
    SPR_AUTO(spr_bytes) joined = {0};
    bool is_table = true;
    for (size_t row = 0; row < count; row++) {
        spr_slice text = spr_row_of(spr_rows_text(rows, row));
        is_table = is_table && spr_row_is_list(text);
        spr_bytes_put(&joined, text.at, text.length);
        spr_bytes_put_text(&joined, text.at[text.length] == ',' ? ", " : " ");
    }
    spr_slice all = spr_slice_trim(spr_slice_of(spr_bytes_text(&joined)), SPR_SEPARATORS);
    bool is_numeric = spr_slice_is_made_of(all, SPR_DIGITS SPR_SEPARATORS "[]().");
    return !is_table
               ? spr_slice_depth(all) > 0 || spr_line_is_graph(all.at)
               : is_sound_code(all.at) || ((count < rows->count || !is_numeric) && spr_printed_begins(all));
}

static finding find_wrapped(spr_detection *self, const spr_rows *rows, bool ended) {
    if (!self->bracketed && !spr_line_is_wrapped(spr_rows_text(rows, 0))) return NO;
    while (self->bracketed < rows->count && (!self->bracketed || self->depth > 0))
        self->depth += spr_slice_depth(spr_rows_content(rows, self->bracketed++));
    if (!ended && self->bracketed == rows->count) return TOO_EARLY;
    if (self->depth > 0 || is_wrapped_graph(rows, self->bracketed)) return decide(self, SPR_INPUT_LINES);
    self->needs_whole_file = true;
    return NO;
}

/* Rows above a header are titles. Where they could be edges, the row below must bear the header out. */
static bool heads_graphs(const spr_rows *rows, size_t row, const spr_line_format *format) {
    if (!row || format->codes || row + 1 == rows->count) return true;
    SPR_AUTO(spr_line_parts) parts = {0};
    return spr_line_split(spr_rows_text(rows, row + 1), format, &(spr_read_options){0}, &parts,
                          &(spr_error){0}) &&
           spr_line_is_graph(spr_bytes_text(&parts.graph));
}

/* The header "graph" could also open GML or DOT, which the next row shows. */
static finding find_header_of_lines(spr_detection *self, const spr_rows *rows, bool ended) {
    for (size_t row = 0; row < rows->count && row <= SPR_MOST_TITLES; row++) {
        spr_line_format format = {0};
        if (spr_line_is_graph(spr_rows_text(rows, row))) return row <= 1 ? decide(self, SPR_INPUT_LINES) : NO;
        if (!spr_line_is_header(spr_rows_text(rows, row), &format)) continue;
        if (row + 1 == rows->count && !ended) return TOO_EARLY;
        if (!heads_graphs(rows, row, &format)) continue;
        self->line_format = format;
        self->headings = row + 1;
        return decide(self, SPR_INPUT_LINES);
    }
    return ended || rows->count >= TOP_ROWS ? NO : TOO_EARLY;
}

/* Words that stand alone and have no digits can only be faulty graph6. */
static bool is_lone_word(spr_slice row) {
    row = spr_slice_bare(row);
    return row.length && !spr_slice_has_any(row, SPR_SEPARATORS SPR_DIGITS ":-") &&
           !spr_slice_among(row, "true false");
}

static finding find_faulty_lines(spr_detection *self, const spr_rows *rows) {
    spr_slice first = spr_slice_take_word((spr_slice[]){spr_rows_content(rows, 0)});
    bool named = self->by_extension == SPR_INPUT_LINES && spr_graph6_is_sound(first.at, first.length);
    bool lone =
        is_lone_word(spr_rows_content(rows, 0)) && is_lone_word(spr_rows_content(rows, rows->count - 1));
    return named || lone || (first.length > 1 && *first.at == ';' && is_lone_word(spr_slice_after(first, 1)))
               ? decide(self, SPR_INPUT_LINES)
               : NO;
}

static finding find_lists(spr_detection *self, const spr_rows *rows) {
    if (spr_listg_fits(rows)) return decide(self, SPR_INPUT_LISTG);
    if (spr_row_is_list(spr_rows_content(rows, 0))) return NO;
    return table_has_colons(rows) ? decide(self, SPR_INPUT_ADJACENCY) : NO;
}

static finding find_matrices(spr_detection *self, const spr_rows *rows) {
    size_t widest = 0;
    for (size_t row = 0; row < rows->count; row++) {
        size_t bits = spr_matrix_row_bits(rows, row);
        if (!bits) return NO;
        widest = spr_max(widest, bits);
    }
    return widest < 3 ? NO : rows->count < MATRIX_ROWS ? TOO_EARLY : decide(self, SPR_INPUT_MATRIX);
}

static finding find_by_content(spr_detection *self, const spr_rows *rows, bool ended) {
    finding found = rows->count == 1 ? find_banner(self, rows) : NO;
    if (!found) found = find_dimacs(self, rows, ended);
    if (!found) found = find_wrapped(self, rows, ended);
    if (found || self->needs_whole_file) return found;
    if (rows->count <= TOP_ROWS) {
        found = find_header_of_lines(self, rows, ended);
        if (!found) found = find_faulty_lines(self, rows);
        if (!found) found = find_lists(self, rows);
    }
    if (found || ended) return found;
    return rows->count < MATRIX_ROWS ? TOO_EARLY : find_matrices(self, rows);
}

/* Even with --input-format, the file must show where its header is, and whether its rows are in brackets or
 * under listg's headings. */
static finding follow_option(spr_detection *self, const spr_rows *rows, bool ended) {
    spr_input_format format = self->options->format;
    if (format == SPR_INPUT_LINES || format == SPR_INPUT_PD || format == SPR_INPUT_PLANAR_CODE)
        return find_header_of_lines(self, rows, ended) == TOO_EARLY ? TOO_EARLY
                                                                    : decide(self, SPR_INPUT_LINES);
    if (format != SPR_INPUT_EDGES && format != SPR_INPUT_ADJACENCY && format != SPR_INPUT_MATRIX)
        return decide(self, format);
    if (!ended && rows->count < TOP_ROWS) return TOO_EARLY;
    bool has_heading =
        format != SPR_INPUT_EDGES || !spr_slice_is_made_of(spr_rows_content(rows, 0), SPR_DIGITS);
    if (has_heading && spr_listg_fits(rows)) return decide(self, SPR_INPUT_LISTG);
    return spr_row_is_list(spr_rows_content(rows, 0)) ? NO : decide(self, format);
}

bool spr_detect(spr_detection *self, spr_rows *rows, bool ended, spr_error *error) {
    const spr_read_options *options = self->options;
    if (!self->needs_whole_file) {
        if (!options->format && rows->count <= TOP_ROWS && !spr_foreign_check_opening(rows, error))
            return false;
        finding found =
            options->format ? follow_option(self, rows, ended) : find_by_content(self, rows, ended);
        self->needs_whole_file = found == NO;
    }
    if (!self->needs_whole_file || !ended) return true;
    if (!options->format && !spr_foreign_check_whole(rows, error)) return false;
    spr_rows_drop_brackets(rows);
    self->format = options->format;
    return self->format || choose_table_format(rows, options, self->by_extension, &self->format, error);
}
