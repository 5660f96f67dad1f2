/* A graph is its order, and then each vertex's neighbours from 1, in turn round it and followed by a 0. The
 * numbers are bytes; or two bytes each, if the graph begins with a zero byte. Unless the header says "le" or
 * "be", their order is not recorded: nauty's planarg writes the high byte first, and plantri either. */
#include "io/formats/planar_code.h"

#include "io/formats/parsed.h"
#include "io/graphs/graph6.h"

enum { LEAST_WIDE_ORDER = 256, LONG_GRAPH_BYTES = 1 << 16 };

/* One way of reading the next graph. */
typedef struct attempt {
    spr_reader bytes; /* overrun if they end within the graph */
    bool ok;
    spr_parsed parsed;
    spr_error error;
} attempt;

static uint32_t take_number(spr_reader *bytes, bool wide, spr_byte_order order) {
    const uint8_t *at = spr_reader_take(bytes, wide ? 2 : 1);
    bool big = order == SPR_BIG_ENDIAN;
    return !at ? 0 : wide ? (uint32_t)at[!big] << 8 | at[big] : *at;
}

/* Each edge is given from both its ends, and so a loop twice from its one. */
static bool pair_ends(spr_parsed *parsed, spr_error *error) {
    size_t unanswered = 0, kept = 0;
    spr_parsed_merge_directions(parsed, &unanswered);
    spr_edge *edges = parsed->edges.items, odd = {SPR_NO_VERTEX, SPR_NO_VERTEX};
    if (unanswered < parsed->edges.count) odd = edges[unanswered];
    uint32_t open_loop = SPR_NO_VERTEX;
    for (size_t i = 0; odd.a == SPR_NO_VERTEX && i < parsed->edges.count; i++) {
        spr_edge edge = edges[i];
        if (edge.a != edge.b || open_loop == SPR_NO_VERTEX) edges[kept++] = edge;
        if (edge.a != edge.b) continue;
        if (open_loop != SPR_NO_VERTEX && open_loop != edge.a) break;
        open_loop = open_loop == edge.a ? SPR_NO_VERTEX : edge.a;
    }
    if (open_loop != SPR_NO_VERTEX) odd = (spr_edge){open_loop, open_loop};
    parsed->edges.count = kept;
    return odd.a == SPR_NO_VERTEX ||
           spr_refuse(error,
                      "the vertices %u and %u of this planar_code do not list each other equally often",
                      odd.a + 1, odd.b + 1);
}

static bool read_graph(spr_reader *bytes, spr_byte_order byte_order, spr_parsed *parsed, spr_error *error) {
    uint32_t order = take_number(bytes, false, byte_order);
    bool wide = !order;
    parsed->order = order = wide ? take_number(bytes, true, byte_order) : order;
    for (uint32_t v = 0; v < order && !bytes->overrun; v++)
        for (uint32_t w = 0; (w = take_number(bytes, wide, byte_order));) {
            if (w > order)
                return spr_refuse(error, "this planar_code has %u vertices, but names vertex %u", order, w);
            if (!spr_parsed_add_edge(parsed, v, w - 1, error)) return false;
        }
    return bytes->overrun ? spr_refuse(error, "the planar_code ends within a graph")
                          : pair_ends(parsed, error);
}

static void try_order(attempt *self, spr_reader bytes, spr_byte_order byte_order) {
    static const spr_read_options no_options;
    self->bytes = bytes;
    self->parsed.options = &no_options;
    spr_parsed_clear(&self->parsed);
    self->ok = read_graph(&self->bytes, byte_order, &self->parsed, &self->error);
}

static void put_graph(const spr_parsed *parsed, spr_bytes *lines) {
    SPR_AUTO(spr_graph) graph = {0};
    spr_graph_set_edges(&graph, parsed->order, parsed->edges.items, parsed->edges.count);
    spr_multigraph_write(&graph, lines);
    spr_bytes_put_char(lines, '\n');
}

static bool give_same_graph(const attempt both[2]) {
    spr_bytes codes[2] = {0};
    for (size_t i = 0; i < 2; i++) put_graph(&both[i].parsed, &codes[i]);
    bool same = strcmp(spr_bytes_text(&codes[0]), spr_bytes_text(&codes[1])) == 0;
    for (size_t i = 0; i < 2; i++) spr_bytes_free(&codes[i]);
    return same;
}

/* Reads a graph of wide numbers in both byte orders, and gives the reading that holds; or NULL if more bytes
 * are needed to tell. In the wrong order, a vertex nearly always names one that does not exist. */
static attempt *try_both_orders(attempt both[2], spr_reader bytes, bool ended) {
    try_order(&both[0], bytes, SPR_LITTLE_ENDIAN);
    try_order(&both[1], bytes, SPR_BIG_ENDIAN);
    if (!ended && (both[0].bytes.overrun || both[1].bytes.overrun)) return NULL;
    if (both[0].ok != both[1].ok) return &both[both[1].ok];
    if (!both[0].ok) return &both[both[1].bytes.left < both[0].bytes.left];
    /* Only a graph that needs wide numbers is written with them. */
    if ((both[0].parsed.order < LEAST_WIDE_ORDER) != (both[1].parsed.order < LEAST_WIDE_ORDER))
        return &both[both[0].parsed.order < LEAST_WIDE_ORDER];
    both->ok =
        give_same_graph(both) ||
        spr_refuse(&both->error, "this planar_code is a graph in either byte order; its header must be "
                                 "'>>planar_code le<<' or '>>planar_code be<<'");
    return both;
}

/* Files get concatenated. No graph begins like a header, which would name a vertex beyond its order. */
static bool read_header(spr_planar_reader *self, spr_reader *bytes, spr_error *error) {
    static const char *const headers[] = {[SPR_EITHER_ENDIAN] = SPR_PLANAR_CODE "<<",
                                          [SPR_LITTLE_ENDIAN] = SPR_PLANAR_CODE " le<<",
                                          [SPR_BIG_ENDIAN] = SPR_PLANAR_CODE " be<<"};
    for (size_t i = 0; i < SPR_COUNT(headers); i++) {
        if (memcmp(bytes->at, headers[i], spr_min(bytes->left, strlen(headers[i]))) != 0) continue;
        self->byte_order = (spr_byte_order)i;
        return spr_reader_take(bytes, strlen(headers[i])) ||
               spr_refuse(error, "the planar_code ends within its header");
    }
    return spr_refuse(error, "the header of this planar_code is none that plantri writes");
}

/* Reads a header or a graph. Gives NULL if more bytes are needed. */
static attempt *try_next(spr_planar_reader *self, attempt both[2], spr_reader bytes, bool ended,
                         spr_bytes *lines) {
    attempt *chosen = both;
    bool is_header = bytes.left > 2 && memcmp(bytes.at, SPR_PLANAR_CODE, 3) == 0;
    if (is_header) {
        both->bytes = bytes;
        both->ok = read_header(self, &both->bytes, &both->error);
    } else if (!*bytes.at && self->byte_order == SPR_EITHER_ENDIAN) {
        chosen = try_both_orders(both, bytes, ended);
    } else {
        try_order(both, bytes, self->byte_order);
    }
    if (!chosen || (chosen->bytes.overrun && !ended)) return NULL;
    if (chosen->ok && !is_header) put_graph(&chosen->parsed, lines);
    return chosen;
}

bool spr_planar_code_decode(void *reader, spr_reader *bytes, bool ended, spr_bytes *lines, spr_error *error) {
    spr_planar_reader *self = reader;
    if (!ended && bytes->left < self->wanted) return true;
    attempt both[2] = {0};
    bool ok = true;
    for (const attempt *chosen = NULL;
         ok && bytes->left && (chosen = try_next(self, both, *bytes, ended, lines));) {
        ok = chosen->ok;
        if (ok)
            *bytes = chosen->bytes;
        else
            *error = chosen->error;
    }
    self->wanted = bytes->left > LONG_GRAPH_BYTES ? 2 * bytes->left : 0;
    for (size_t i = 0; i < 2; i++) spr_parsed_free(&both[i].parsed);
    return ok;
}
