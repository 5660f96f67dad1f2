/* A graph is its order, and then each vertex's neighbours from 1, in turn round it and followed by a 0. The
 * numbers are bytes; or two bytes each, if the graph begins with a zero byte. */
#include "io/graphs/planar_code.h"

#include <string.h>

#include "base/sort.h"
#include "io/graphs/graph6.h"

static uint32_t take_number(const spr_planar_reader *self, spr_reader *bytes, bool wide) {
    const uint8_t *at = spr_reader_take(bytes, wide ? 2 : 1);
    return !at ? 0 : wide ? (uint32_t)at[!self->big_endian] << 8 | at[self->big_endian] : *at;
}

/* Each edge is given from both its ends, so in order they come in pairs. */
static bool put_graph(uint32_t order, spr_ranked *ends, size_t count, spr_bytes *lines, spr_error *error) {
    spr_edges edges = {0};
    spr_sort_ranked(ends, count);
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        spr_edge edge = {(uint32_t)(ends[first].rank >> 32), (uint32_t)ends[first].rank};
        size_t upward = 0;
        for (; end < count && ends[end].rank == ends[first].rank; end++) upward += ends[end].item;
        ok = edge.a == edge.b ? (end - first) % 2 == 0 : 2 * upward == end - first;
        if (!ok)
            spr_error_set(error, SPR_BAD_INPUT,
                          "the vertices %u and %u of this planar_code do not list each other equally often",
                          edge.a + 1, edge.b + 1);
        for (size_t i = first; i + 1 < end; i += 2) *SPR_PUSH(&edges) = edge;
    }
    spr_graph graph = {0};
    if (ok) {
        spr_graph_set_edges(&graph, order, edges.items, edges.count);
        spr_multigraph_write(&graph, lines);
        spr_bytes_put_char(lines, '\n');
    }
    spr_graph_free(&graph);
    free(edges.items);
    return ok;
}

/* Overruns the bytes if they end within it. */
static bool read_graph(const spr_planar_reader *self, spr_reader *bytes, spr_bytes *lines, spr_error *error) {
    uint32_t order = take_number(self, bytes, false);
    bool wide = !order, ok = true;
    if (wide) order = take_number(self, bytes, true);
    SPR_VECTOR(spr_ranked) ends = {0};
    for (uint32_t v = 0; ok && v < order && !bytes->overrun; v++)
        for (uint32_t w = 0; ok && (w = take_number(self, bytes, wide));) {
            ok = w-- <= order ||
                 spr_fail(error, SPR_BAD_INPUT, "this planar_code has %u vertices, but names vertex %u",
                          order, w + 1);
            *SPR_PUSH(&ends) = (spr_ranked){spr_min(v, w) * spr_bit(32) + spr_max(v, w), v < w};
        }
    ok = ok && (bytes->overrun || put_graph(order, ends.items, ends.count, lines, error));
    free(ends.items);
    return ok;
}

/* Files get concatenated. No graph begins like a header, which would name a vertex beyond its order. */
static bool read_header(spr_planar_reader *self, spr_reader *bytes, spr_error *error) {
    static const char *const headers[] = {SPR_PLANAR_CODE "<<", SPR_PLANAR_CODE " le<<",
                                          SPR_PLANAR_CODE " be<<"};
    for (size_t i = 0; i < SPR_COUNT(headers); i++) {
        if (memcmp(bytes->at, headers[i], spr_min(bytes->left, strlen(headers[i]))) != 0) continue;
        self->big_endian = i == 2;
        spr_reader_take(bytes, strlen(headers[i]));
        return true;
    }
    return spr_fail(error, SPR_BAD_INPUT, "the header of this planar_code is none that plantri writes");
}

bool spr_planar_code_read(spr_planar_reader *self, spr_reader *bytes, bool ended, spr_bytes *lines,
                          spr_error *error) {
    while (bytes->left) {
        spr_reader ahead = *bytes;
        bool is_header = ahead.left > 2 && memcmp(ahead.at, SPR_PLANAR_CODE, 3) == 0;
        if (!(is_header ? read_header(self, &ahead, error) : read_graph(self, &ahead, lines, error)))
            return false;
        if (ahead.overrun)
            return !ended || spr_fail(error, SPR_BAD_INPUT, "the planar_code ends within a graph");
        *bytes = ahead;
    }
    return true;
}
