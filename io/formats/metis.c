/* METIS. The first row is "VERTICES EDGES [FORMAT [WEIGHTS]]". Line
 * v below it lists the neighbours of vertex v, from 1, and is empty if there are none. The three digits of
 * the format say whether each line begins with a size, whether WEIGHTS weights of the vertex follow, and
 * whether each neighbour is followed by the weight of the edge. */
#include <inttypes.h>

#include "io/formats/readers.h"
#include "io/formats/weights.h"

typedef struct heading {
    uint64_t order, size;
    uint64_t skipped; /* numbers before the neighbours */
    bool has_weights; /* of edges */
} heading;

static bool read_heading(const spr_rows *rows, heading *found) {
    uint64_t counts[4] = {0};
    size_t given = spr_slice_counts(spr_rows_content(rows, 0), counts, SPR_COUNT(counts));
    uint64_t sizes = counts[2] / 100, vertex_weights = counts[2] / 10 % 10, edge_weights = counts[2] % 10;
    *found =
        (heading){counts[0], counts[1], sizes + (vertex_weights ? spr_max(counts[3], 1) : 0), edge_weights};
    return given >= 2 && (sizes | vertex_weights | edge_weights) <= 1 && (vertex_weights || !counts[3]);
}

bool spr_metis_fits(const spr_rows *rows, bool exactly) {
    heading given;
    if (!read_heading(rows, &given) || rows->count - 1 > given.order) return false;
    uint64_t lines = 0;
    for (size_t row = 1; row < rows->count; row++) lines += 1 + spr_rows_at(rows, row)->empty_above;
    return !exactly || (given.size && lines <= given.order && given.order <= lines + rows->empty_below);
}

static bool read_neighbours(spr_slice row, uint32_t v, heading given, spr_parsed *parsed, spr_error *error) {
    for (uint64_t i = 0; i < given.skipped; i++)
        if (!spr_slice_is_made_of(spr_slice_take_word(&row), SPR_DIGITS))
            return spr_refuse(error,
                              "the first row says that each line of this METIS file begins with %" PRIu64
                              " size%s or weight%s",
                              given.skipped, given.skipped == 1 ? "" : "s", given.skipped == 1 ? "" : "s");
    for (spr_slice word; (word = spr_slice_take_word(&row)).length;) {
        uint32_t w = 0;
        if (!spr_parsed_numbered_vertex(parsed, word, &w, error)) return false;
        if (w == v) return spr_refuse(error, "vertex %u lists itself, which METIS does not allow", v + 1);
        spr_slice weight = given.has_weights ? spr_slice_take_word(&row) : spr_slice_of("1");
        if (!spr_slice_is_number(weight))
            return spr_refuse(error, "the neighbour %u lacks the weight of its edge", w + 1);
        if (!spr_weight_take(parsed, weight, error) || !spr_parsed_add_edge(parsed, v, w, error))
            return false;
    }
    return true;
}

/* For a game on arcs, each edge is both. */
static bool check_edges(const spr_rows *rows, heading given, spr_parsed *parsed, spr_error *error) {
    size_t unanswered = 0;
    spr_parsed_merge_directions(parsed, &unanswered);
    size_t count = parsed->edges.count;
    if (unanswered < count) {
        spr_edge edge = parsed->edges.items[unanswered];
        parsed->line = parsed->edge_lines.items[unanswered];
        return spr_refuse(error,
                          "the vertices %u and %u do not list each other equally often, as METIS requires",
                          edge.a + 1, edge.b + 1);
    }
    parsed->line = spr_rows_line(rows, 0);
    if (count != given.size)
        return spr_refuse(error, "this METIS file announces %" PRIu64 " edges, but has %zu", given.size,
                          count);
    for (size_t i = 0; parsed->options->directed && i < count; i++)
        if (!spr_parsed_add_edge(parsed, parsed->edges.items[i].b, parsed->edges.items[i].a, error))
            return false;
    return true;
}

/* An editor may have dropped empty lines from the end, which the count of edges makes harmless. */
bool spr_metis_read(const spr_rows *rows, spr_parsed *parsed, spr_error *error) {
    heading given;
    if (!read_heading(rows, &given))
        return spr_refuse(
            error, "METIS begins with the numbers of vertices and edges, and perhaps a format such as 001");
    if (!spr_parsed_set_order(parsed, given.order, error)) return false;
    parsed->names.base = 1;
    uint64_t v = 0;
    for (size_t row = 1; row < rows->count; row++, v++) {
        v += spr_rows_at(rows, row)->empty_above;
        parsed->line = spr_rows_line(rows, row);
        if (v >= given.order)
            return spr_refuse(error,
                              "this METIS file announces %" PRIu64
                              " vertices, and this is the line of vertex %" PRIu64
                              "; an empty line counts as a vertex without neighbours",
                              given.order, v + 1);
        if (!read_neighbours(spr_rows_content(rows, row), (uint32_t)v, given, parsed, error)) return false;
    }
    return spr_weights_count_once(parsed, error) && check_edges(rows, given, parsed, error);
}
