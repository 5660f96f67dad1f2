/* What a partizan game provides to the search for its values, and to code that walks through its positions.
 *
 * For the search a position is a sum of parts, an integer and perhaps a star. A part is a key that holds on
 * every graph, or the negative of one. The game may leave out dominated options there. For the walk a
 * position is a state, exactly as the rules have it. Side 0 is Left. */
#pragma once

#include "solver/graph/keys/painted.h"

enum { SPR_PARTIZAN_VERTICES = SPR_MASK_BITS };

typedef struct spr_sum {
    size_t begin, end; /* its parts, each a word with twice its length and its sign, and then its key */
    int32_t lead;      /* in spare moves, of Left over Right */
    bool star;
    uint8_t side; /* whose option it is */
} spr_sum;

typedef struct spr_sums {
    spr_words parts;
    SPR_VECTOR(spr_sum) sums;
    bool symmetric; /* the game has given only Left's options, and Right's are their negatives */
} spr_sums;

static inline void spr_sums_open(spr_sums *out, unsigned side) {
    *SPR_PUSH(&out->sums) = (spr_sum){out->parts.count, out->parts.count, .side = (uint8_t)side};
}

static inline spr_sum *spr_sums_last(spr_sums *out) { return &out->sums.items[out->sums.count - 1]; }

/* The key is copied. */
static inline void spr_sums_add(spr_sums *out, spr_key key, bool negated) {
    size_t at = out->parts.count;
    uint64_t *part = SPR_RESIZE(&out->parts, at + 1 + key.count) + at;
    *part = 2 * key.count + negated;
    for (size_t i = 0; i < key.count; i++) part[1 + i] = key.words[i];
    spr_sums_last(out)->end = out->parts.count;
}

static inline void spr_sums_add_painted(spr_sums *out, spr_painter *painter, const spr_painted *part) {
    spr_painted_key found = spr_painted_key_of(painter, part);
    spr_sums_add(out, found.key, found.swapped);
}

typedef struct spr_partizan {
    bool hot; /* zugzwangs are rare, so that coarse values save work */

    /* Required. A position is as the user gives it, and has been checked. An illegal move changes nothing. */
    size_t (*state_size)(const spr_graph *graph);
    void (*start)(const spr_graph *graph, const char *position, uint8_t *state);
    bool (*play)(const spr_graph *graph, uint8_t *state, unsigned side, uint32_t move);

    /* Required. `position` adds a state's parts to the open sum. `options` opens a sum for each of Left's
     * options and then for each of Right's; adding to `out` may move the key's words. */
    void (*position)(spr_painter *painter, const spr_graph *graph, const uint8_t *state, spr_sums *out);
    void (*options)(spr_painter *painter, spr_key key, spr_sums *out);

    /* A move is normally a vertex. If this is set, it is an edge with a direction, and its number is the
     * index of its target in graph->adjacent. */
    bool moves_along_edges;

    /* If this is set, a move is an edge without a direction, and has the number that line(G) gives it. */
    bool moves_take_edges;

    /* On paths and cycles its search for outcomes always beats the values, so they do not race. */
    bool is_quick_on_paths;
} spr_partizan;

/* Moves are numbered from 0 up to this, whether they are legal or not. */
static inline uint32_t spr_move_count(const spr_partizan *game, const spr_graph *graph) {
    if (game->moves_take_edges) return graph->size;
    return game->moves_along_edges && graph->order ? graph->first.items[graph->order] : graph->order;
}

/* For a game whose moves go along edges. */
static inline spr_edge spr_move_ends(const spr_graph *graph, uint32_t move) {
    uint32_t from = 0;
    while (graph->first.items[from + 1] <= move) from++;
    return (spr_edge){from, graph->adjacent.items[move]};
}

/* For a game whose moves take edges. The lesser end comes first. */
static inline spr_edge spr_move_edge(const spr_graph *graph, uint32_t move) {
    for (uint32_t v = 0;; v++)
        SPR_EACH_NEIGHBOUR(w, graph, v)
            if (v < *w && !move--) return (spr_edge){v, *w};
}

static inline void spr_move_name(const spr_partizan *game, const spr_graph *graph, uint32_t move,
                                 spr_bytes *name) {
    spr_edge ends = game->moves_take_edges    ? spr_move_edge(graph, move)
                    : game->moves_along_edges ? spr_move_ends(graph, move)
                                              : (spr_edge){move, SPR_NO_VERTEX};
    spr_bytes_put_decimal(name, ends.a);
    if (ends.b != SPR_NO_VERTEX) spr_bytes_printf(name, "-%u", ends.b);
}
