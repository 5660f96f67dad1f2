/* Matrix Market, as the adjacency matrix of a graph. Below the
 * banner "%%MatrixMarket matrix LAYOUT FIELD SYMMETRY" come the sizes, and then the entries: "ROW COLUMN
 * [VALUE]" from 1 in the coordinate layout, or the values column by column in the array layout. A symmetric
 * matrix gives one of each pair of entries. An entry of 0 is no edge, and any other is a weight. */
#include <inttypes.h>

#include "io/formats/readers.h"
#include "io/formats/weights.h"

typedef struct banner {
    bool is_array, has_values, is_symmetric;
} banner;

/* Some collections have lost one of the two marks. */
static spr_slice banner_text(const spr_rows *rows, const spr_row *comment) {
    return spr_slice_trim(spr_slice_of(spr_rows_text_of(rows, comment)), "%\"" SPR_SEPARATORS);
}

const spr_row *spr_matrix_market_banner(const spr_rows *rows) {
    for (size_t i = 0; i < rows->comments.count; i++) {
        const spr_row *comment = &rows->comments.items[i];
        if (rows->count && comment->line > spr_rows_line(rows, 0)) break;
        if (spr_slice_begins(banner_text(rows, comment), "MatrixMarket")) return comment;
    }
    return NULL;
}

static bool read_banner(const spr_rows *rows, banner *found, spr_parsed *parsed, spr_error *error) {
    const spr_row *comment = spr_matrix_market_banner(rows);
    if (!comment)
        return spr_refuse(error, "Matrix Market begins with a line such as '%%%%MatrixMarket matrix "
                                 "coordinate pattern symmetric'");
    spr_slice text = banner_text(rows, comment);
    spr_slice_take_word(&text);
    spr_slice object = spr_slice_take_word(&text), layout = spr_slice_take_word(&text),
              field = spr_slice_take_word(&text), symmetry = spr_slice_take_word(&text);
    *found = (banner){spr_slice_among(layout, "array"), !spr_slice_among(field, "pattern"),
                      spr_slice_among(symmetry, "symmetric")};
    parsed->line = comment->line;
    return (spr_slice_among(object, "matrix") && spr_slice_among(layout, "coordinate array") &&
            spr_slice_among(field, "pattern integer unsigned-integer real double") &&
            spr_slice_among(symmetry, "general symmetric") && (found->has_values || !found->is_array)) ||
           spr_refuse(error,
                      "this Matrix Market file is no adjacency matrix, which is a matrix that is pattern, "
                      "integer or real, and general or symmetric");
}

static bool add_entry(banner given, spr_edge at, spr_slice value, spr_parsed *parsed, spr_error *error) {
    double number = 1;
    if (given.has_values && !spr_slice_number(value, &number))
        return spr_refuse(error, "the value '%.*s' of this entry is not a number", SPR_SHOWN(value));
    if (number == 0) return true;
    if (given.has_values && !spr_weight_take(parsed, value, error)) return false;
    bool both = given.is_symmetric && parsed->options->directed && at.a != at.b;
    return spr_parsed_add_edge(parsed, at.a, at.b, error) &&
           (!both || spr_parsed_add_edge(parsed, at.b, at.a, error));
}

static bool read_coordinates(spr_slice row, banner given, spr_parsed *parsed, spr_error *error) {
    spr_slice rest = row, first = spr_slice_take_word(&rest), second = spr_slice_take_word(&rest),
              value = spr_slice_take_word(&rest);
    if (!second.length || rest.length || given.has_values != (value.length > 0))
        return spr_refuse(error,
                          "'%.*s' is not an entry of this Matrix Market file: a row, a column and %s value",
                          SPR_SHOWN(row), given.has_values ? "a" : "no");
    spr_edge at = {0};
    return spr_parsed_numbered_vertex(parsed, first, &at.a, error) &&
           spr_parsed_numbered_vertex(parsed, second, &at.b, error) &&
           add_entry(given, at, value, parsed, error);
}

static bool read_entries(const spr_rows *rows, banner given, spr_parsed *parsed, spr_error *error) {
    spr_edge at = {0, 0}; /* in an array */
    for (size_t row = 1; row < rows->count; row++) {
        parsed->line = spr_rows_line(rows, row);
        spr_slice text = spr_rows_content(rows, row);
        if (!(given.is_array ? add_entry(given, at, text, parsed, error)
                             : read_coordinates(text, given, parsed, error)))
            return false;
        if (++at.a == parsed->order) at = (spr_edge){given.is_symmetric ? at.b + 1 : 0, at.b + 1};
    }
    return true;
}

static bool check_symmetry(spr_parsed *parsed, spr_error *error) {
    size_t unanswered = 0;
    spr_parsed_merge_directions(parsed, &unanswered);
    if (unanswered >= parsed->edges.count) return true;
    spr_edge edge = parsed->edges.items[unanswered];
    parsed->line = parsed->edge_lines.items[unanswered];
    return spr_refuse(
        error,
        "the matrix is not symmetric: the entry %u %u has no partner %u %u; a file that gives each "
        "edge once says 'symmetric' in its first line",
        edge.a + 1, edge.b + 1, edge.b + 1, edge.a + 1);
}

bool spr_matrix_market_read(const spr_rows *rows, spr_parsed *parsed, spr_error *error) {
    banner given;
    uint64_t sizes[3] = {0};
    if (!read_banner(rows, &given, parsed, error)) return false;
    parsed->line = spr_rows_line(rows, 0);
    if (spr_slice_counts(spr_rows_content(rows, 0), sizes, 3) != (given.is_array ? 2U : 3U))
        return spr_refuse(error, "Matrix Market needs the numbers of rows%s here",
                          given.is_array ? " and columns" : ", columns and entries");
    if (sizes[0] != sizes[1])
        return spr_refuse(error, "the matrix is not square: it has %" PRIu64 " rows and %" PRIu64 " columns",
                          sizes[0], sizes[1]);
    if (!spr_parsed_set_order(parsed, sizes[0], error)) return false;
    parsed->names.base = 1;
    uint64_t order = sizes[0], entries = !given.is_array      ? sizes[2]
                                         : given.is_symmetric ? order * (order + 1) / 2
                                                              : order * order;
    if (entries != rows->count - 1)
        return spr_refuse(error, "%" PRIu64 " entries are announced, but %zu follow", entries,
                          rows->count - 1);
    if (!read_entries(rows, given, parsed, error)) return false;
    parsed->has_weights = true; /* a symmetric file should give no pair twice, with values or without */
    if (given.is_symmetric) return spr_weights_settle_directions(parsed, error);
    return parsed->options->directed ||
           (spr_weights_count_once(parsed, error) && check_symmetry(parsed, error));
}
