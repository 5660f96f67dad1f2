/* DIMACS: comments after "c", then "p edge VERTICES EDGES", then "e A B" or "a A B" for each edge, numbered
 * from 1 and perhaps with a weight. The PACE challenge's files, "p tw", leave the letter out. */
#include <inttypes.h>

#include "io/formats/readers.h"
#include "io/formats/weights.h"

static bool opens_with(spr_slice row, const char *letters) {
    return spr_slice_among(spr_slice_take_word(&row), letters);
}

bool spr_dimacs_is_comment(spr_slice row) {
    return opens_with(row, "c") || (row.length > 2 && *row.at == 'c' && spr_is_one_of(row.at[1], "-=*"));
}

bool spr_dimacs_is_opening(spr_slice row, bool directed) {
    spr_slice letter = spr_slice_take_word(&row), second = spr_slice_take_word(&row),
              third = spr_slice_take_word(&row);
    if (!spr_slice_is_made_of(third, SPR_DIGITS)) return false;
    if (spr_slice_among(letter, directed ? "e a" : "e")) return spr_slice_is_made_of(second, SPR_DIGITS);
    return spr_slice_among(letter, "p") &&
           (spr_slice_among(second, "edge edges col") || spr_slice_take_word(&row).length);
}

/* Comments at the top belong to the first graph. Each later one begins with its "p" line. */
bool spr_dimacs_begins_graph(spr_rows *rows, size_t row) {
    if (!opens_with(spr_rows_content(rows, row), "p")) return false;
    while (row && spr_dimacs_is_comment(spr_rows_content(rows, row - 1))) row--;
    return row;
}

static bool read_edge(spr_slice row, spr_parsed *parsed, spr_error *error) {
    spr_slice rest = row;
    bool lettered = opens_with(row, "e a");
    if (lettered) spr_slice_take_word(&rest);
    spr_slice first = spr_slice_take_word(&rest), second = spr_slice_take_word(&rest),
              weight = spr_slice_take_word(&rest);
    if (!spr_slice_is_made_of(first, SPR_DIGITS) || !spr_slice_is_made_of(second, SPR_DIGITS) ||
        rest.length || (weight.length && !(lettered && spr_slice_is_number(weight))))
        return spr_refuse(error, "'%.*s' is not an edge of DIMACS, such as 'e 1 2'", SPR_SHOWN(row));
    if (weight.length && !spr_weight_take(parsed, weight, error)) return false;
    uint32_t a = 0, b = 0;
    return spr_parsed_numbered_vertex(parsed, first, &a, error) &&
           spr_parsed_numbered_vertex(parsed, second, &b, error) && spr_parsed_add_edge(parsed, a, b, error);
}

/* Published files list each edge once or from both ends, and count it once or twice in either case. */
static bool check_size(spr_parsed *parsed, uint64_t announced, spr_error *error) {
    size_t listed = parsed->edges.count;
    if (announced == listed) return true;
    if (parsed->options->weights && 2 * announced == listed && spr_weights_are_symmetric(parsed))
        return spr_weights_count_once(parsed, error);
    SPR_AUTO(spr_graph) graph = {0};
    spr_graph_set_edges(&graph, parsed->order, parsed->edges.items, listed);
    bool fits = !parsed->options->directed && ((announced == graph.size && !parsed->options->weights) ||
                                               (announced == 2 * listed && listed == graph.size));
    return fits || spr_refuse(error, "%" PRIu64 " edges are announced, but %zu follow", announced, listed);
}

static bool read_problem(spr_slice row, uint64_t counts[2], spr_error *error) {
    spr_slice letter = spr_slice_take_word(&row), problem = spr_slice_take_word(&row);
    if (!spr_slice_among(letter, "p") || spr_slice_counts(row, counts, 2) != 2)
        return spr_refuse(error, "DIMACS needs 'p edge VERTICES EDGES' before its edges");
    return spr_slice_among(problem, "edge edges col clq graph tw td tdp ds sp vc") ||
           spr_refuse(error, "this is DIMACS for the problem '%.*s', and a graph has 'p edge'",
                      SPR_SHOWN(problem));
}

bool spr_dimacs_read(const spr_rows *rows, spr_parsed *parsed, spr_error *error) {
    size_t problem = 0;
    uint64_t counts[2] = {0};
    while (problem + 1 < rows->count && spr_dimacs_is_comment(spr_rows_content(rows, problem))) problem++;
    parsed->line = spr_rows_line(rows, problem);
    if (!read_problem(spr_rows_content(rows, problem), counts, error) ||
        !spr_parsed_set_order(parsed, counts[0], error))
        return false;
    parsed->names.base = 1;
    for (size_t row = problem + 1; row < rows->count; row++) {
        spr_slice text = spr_rows_content(rows, row);
        parsed->line = spr_rows_line(rows, row);
        /* "n" gives a vertex a weight or a colour. */
        if (!spr_dimacs_is_comment(text) && !opens_with(text, "n") && !read_edge(text, parsed, error))
            return false;
    }
    parsed->line = spr_rows_line(rows, problem);
    return check_size(parsed, counts[1], error) && spr_weights_settle_directions(parsed, error);
}
