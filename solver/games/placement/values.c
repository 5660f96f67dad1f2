/* Snort, Col and digraph placement as games with values. */
#include "solver/games/placement/painting.h"
#include "solver/games/placement/parts.h"

SPR_MASK_INLINE void give_parts(unsigned words, placement played, spr_painter *painter,
                                const spr_mask open[2], spr_sums *out) {
    spr_painted part = paint(words, played, painter, open);
    const spr_mask *links = painter->spare_rows[played == DIGRAPH];
    for (spr_mask rest = part.vertices; spr_mask_any(words, &rest);) {
        unsigned v = spr_mask_pop(words, &rest);
        if (spr_mask_any(words, &links[v])) {
            part.vertices = spr_mask_take_piece(words, links, &rest, v);
            spr_sums_add_painted(out, painter, &part);
            continue;
        }
        int lead = spr_mask_has(words, &open[0], v) - spr_mask_has(words, &open[1], v);
        spr_sums_last(out)->lead += lead;
        spr_sums_last(out)->star ^= !lead;
    }
}

/* Whether the mover loses nothing by playing v instead of u. That holds for twins. In Snort it also holds if
 * v closes all that u does; or if both are open to both, and v has all u's neighbours, and no more of the
 * mover's. bitset_search.c has the same lemma, for its own boards. */
SPR_MASK_INLINE bool is_as_good(unsigned words, placement played, const spr_mask *rows,
                                const spr_mask open[2], unsigned side, unsigned v, unsigned u) {
    bool shared[] = {spr_mask_has(words, &open[!side], u), spr_mask_has(words, &open[!side], v)};
    spr_mask near[] = {rows[u], rows[v]};
    spr_mask_clear(words, &near[0], v);
    spr_mask_clear(words, &near[1], u);
    if (played == COL) return shared[0] == shared[1] && !spr_mask_compare(words, &near[0], &near[1]);
    spr_mask closed = spr_mask_and(words, &near[0], &open[!side]);
    if (!spr_mask_within(words, &closed, &near[1])) return false;
    if (!shared[0] || spr_mask_has(words, &rows[v], u)) return true;
    for (unsigned i = 0; i < 2; i++) near[i] = spr_mask_and(words, &near[i], &open[side]);
    return shared[1] && !spr_mask_compare(words, &near[0], &near[1]);
}

SPR_MASK_INLINE spr_mask undominated(unsigned words, placement played, const spr_mask *rows,
                                     const spr_mask open[2], unsigned side) {
    spr_mask moves = open[side];
    for (spr_mask rest = moves; played != DIGRAPH && spr_mask_any(words, &rest);) {
        unsigned u = spr_mask_pop(words, &rest);
        spr_mask_flip(words, &moves, u);
        /* A better move is at, or next to, any neighbour that this one affects. */
        spr_mask affected = spr_mask_and(words, &rows[u], &open[played == SNORT ? !side : side]),
                 rivals = moves;
        if (spr_mask_any(words, &affected)) {
            unsigned w = spr_mask_pop(words, &affected);
            spr_mask near = rows[w];
            spr_mask_flip(words, &near, w);
            rivals = spr_mask_and(words, &rivals, &near);
        }
        bool dominated = false;
        while (!dominated && spr_mask_any(words, &rivals))
            dominated = is_as_good(words, played, rows, open, side, spr_mask_pop(words, &rivals), u);
        if (!dominated) spr_mask_flip(words, &moves, u);
    }
    return moves;
}

SPR_MASK_INLINE void give_options(unsigned words, placement played, spr_painter *painter,
                                  const spr_painted *part, spr_sums *out) {
    spr_mask open[2];
    open_by_paint(words, part, open);
    out->symmetric = !spr_mask_compare(words, &open[0], &open[1]);
    for (unsigned mover = 0; mover < 2U - out->symmetric; mover++)
        for (spr_mask moves = undominated(words, played, part->rows, open, mover);
             spr_mask_any(words, &moves);) {
            unsigned v = spr_mask_pop(words, &moves);
            spr_mask after[] = {open[0], open[1]};
            place(words, played, part->rows, mover, v, after);
            spr_sums_open(out, mover);
            give_parts(words, played, painter, after, out);
        }
}

static void position(placement played, spr_painter *painter, const spr_graph *graph, const uint8_t *tints,
                     spr_sums *out) {
    spr_mask open[2];
    open_by_tints(tints, graph->order, open);
    SPR_BY_WORDS(give_parts, spr_painted_copy(painter, graph).words, played, painter, open, out);
}

static size_t state_size(const spr_graph *graph) { return graph->order; }
static void start(const spr_graph *graph, const char *tints, uint8_t *state) {
    memcpy(state, tints, graph->order);
}

static bool play(placement played, const spr_graph *graph, char *tints, unsigned mover, uint32_t v) {
    if (!spr_is_open(tints[v], mover)) return false;
    tints[v] = 'x';
    for (unsigned side = 0; side < 2; side++) {
        if (!closes(played, mover, side)) continue;
        SPR_EACH_NEIGHBOUR(w, graph, v) spr_close(&tints[*w], side);
    }
    return true;
}

#define PLACEMENT_VALUES(name, played)                                                                       \
    static bool play_##name(const spr_graph *graph, uint8_t *state, unsigned side, uint32_t v) {             \
        return play(played, graph, (char *)state, side, v);                                                  \
    }                                                                                                        \
    static void position_##name(spr_painter *painter, const spr_graph *graph, const uint8_t *state,          \
                                spr_sums *out) {                                                             \
        position(played, painter, graph, state, out);                                                        \
    }                                                                                                        \
    static void options_##name(spr_painter *painter, spr_key key, spr_sums *out) {                           \
        const spr_painted part = spr_painted_decode(painter, key, (played) == DIGRAPH);                      \
        SPR_BY_WORDS(give_options, part.words, played, painter, &part, out);                                 \
    }                                                                                                        \
    const spr_partizan spr_##name##_values = {(played) == SNORT, state_size,      start,                     \
                                              play_##name,       position_##name, .options = options_##name}

PLACEMENT_VALUES(snort, SNORT);
PLACEMENT_VALUES(col, COL);
PLACEMENT_VALUES(digraph_placement, DIGRAPH);
