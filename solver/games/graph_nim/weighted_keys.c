/* The trees that hang from the piece are peeled off, and colour refinement orders the core that remains.
 * nauty breaks any ties that are not between twins. Colours are hashes, which only choose the order: a
 * collision could give one piece two keys, but never two pieces one. */
#include "solver/games/graph_nim/weighted_keys.h"

#include "solver/graph/keys/automorphisms.h"

void spr_weighted_keys_free(spr_weighted_keys *self) {
    spr_free_all(self->numbers.items, self->colours.items, self->words.items, self->ranked.items,
                 self->edges.items);
    spr_graph_free(&self->graph);
}

typedef struct labelling {
    spr_weighted_keys *space;
    const spr_weighted *piece;
    uint32_t *degree; /* among the vertices that are left, without loops; 0 for one that is peeled */
    uint32_t *stem;   /* the xor of the numbers of those bundles, which for a leaf is its only one */
    uint32_t *peeled; /* round by round */
    uint32_t *round_ends, *place, *zeros;
    uint64_t *colour, *next_colour;
    uint32_t rounds, core_order;
    spr_ranked *ranked; /* the core's vertices, until they have their places */
} labelling;

enum { NUMBER_ARRAYS = 6 };

static uint64_t seen_through(uint64_t colour, uint32_t weight) {
    return spr_mix(colour + weight * UINT64_C(0x9e3779b97f4a7c15));
}

static bool is_in_core(const labelling *self, spr_bundle bundle) {
    return bundle.a != bundle.b && self->degree[bundle.a] && self->degree[bundle.b];
}

/* Adds the colour of each leaf to its neighbour's, until no leaf is left or only the centre of a tree. */
static void peel(labelling *self) {
    const spr_weighted *piece = self->piece;
    uint32_t done = 0, found = 0;
    for (uint32_t v = 0; v < piece->order; v++)
        if (self->degree[v] == 1) self->peeled[found++] = v;
    while (done < found && piece->order - done > 2) {
        for (uint32_t end = self->round_ends[self->rounds++] = found; done < end; done++) {
            uint32_t leaf = self->peeled[done];
            spr_bundle stem = piece->bundles[self->stem[leaf]];
            uint32_t parent = spr_other_end(stem, leaf);
            self->colour[leaf] = seen_through(self->colour[leaf] + 1, stem.weight);
            self->colour[parent] += self->colour[leaf];
            self->stem[parent] ^= self->stem[leaf];
            self->degree[leaf] = 0;
            if (--self->degree[parent] == 1) self->peeled[found++] = parent;
            self->place[leaf] = SPR_NO_VERTEX;
        }
    }
    for (uint32_t v = 0; v < piece->order; v++)
        if (self->place[v] != SPR_NO_VERTEX) self->ranked[self->core_order++].item = v;
}

/* Sorts the core by colour, and returns how many colours it has. */
static uint32_t sort_core(labelling *self) {
    spr_ranked *ranked = self->ranked;
    for (uint32_t i = 0; i < self->core_order; i++) ranked[i].rank = self->colour[ranked[i].item];
    spr_sort_ranked(ranked, self->core_order);
    uint32_t colours = 1;
    for (uint32_t i = 1; i < self->core_order; i++) colours += ranked[i].rank != ranked[i - 1].rank;
    return colours;
}

static void refine(labelling *self) {
    const spr_weighted *piece = self->piece;
    for (const spr_bundle *each = piece->bundles; each < piece->bundles + piece->count; each++) {
        if (!is_in_core(self, *each)) continue;
        self->next_colour[each->a] += seen_through(self->colour[each->b], each->weight);
        self->next_colour[each->b] += seen_through(self->colour[each->a], each->weight);
    }
    for (uint32_t i = 0; i < self->core_order; i++) {
        uint32_t v = self->ranked[i].item;
        self->colour[v] = 3 * self->colour[v] + self->next_colour[v];
        self->next_colour[v] = 0;
    }
}

static bool ties_are_twins(const labelling *self) {
    const spr_ranked *ranked = self->ranked;
    for (uint32_t i = 1; self->core_order > 2 && i < self->core_order; i++)
        if (ranked[i].rank == ranked[i - 1].rank &&
            !spr_bundles_have_twins(self->piece->bundles, self->piece->count, ranked[i - 1].item,
                                    ranked[i].item, self->zeros))
            return false;
    return true;
}

/* nauty takes no weights, so a heavier bundle gets a vertex in its middle, whose colour is the weight. */
static void ask_nauty(labelling *self) {
    spr_weighted_keys *space = self->space;
    const spr_weighted *piece = self->piece;
    uint32_t order = self->core_order;
    SPR_AUTO_FREE uint64_t *colours = spr_alloc(order + piece->count, sizeof *colours);
    for (uint32_t i = 0; i < order; i++) colours[i] = self->ranked[i].rank >> 1;
    space->edges.count = 0;
    for (const spr_bundle *each = piece->bundles; each < piece->bundles + piece->count; each++) {
        if (!is_in_core(self, *each)) continue;
        uint32_t from = self->place[each->a];
        if (each->weight > 1) {
            colours[order] = spr_bit(63) | each->weight;
            *SPR_PUSH(&space->edges) = (spr_edge){from, order};
            from = order++;
        }
        *SPR_PUSH(&space->edges) = (spr_edge){from, self->place[each->b]};
    }
    if (order > SPR_NAUTY_VERTICES) return;
    SPR_AUTO_FREE uint32_t *canonical = spr_alloc(order, sizeof *canonical);
    spr_graph_set_edges(&space->graph, order, space->edges.items, space->edges.count);
    spr_automorphisms(&space->graph, colours, (spr_symmetry){.order = canonical});
    for (uint32_t i = 0; i < self->core_order; i++) self->place[self->ranked[canonical[i]].item] = i;
}

static void place_core(labelling *self) {
    uint32_t colours = self->core_order == 1;
    for (uint32_t before = UINT32_MAX; colours != before && colours < self->core_order;) {
        before = colours;
        refine(self);
        colours = (uint32_t)spr_max(sort_core(self), before);
    }
    for (uint32_t i = 0; i < self->core_order; i++) self->place[self->ranked[i].item] = i;
    if (colours < self->core_order && !ties_are_twins(self)) ask_nauty(self);
}

/* From the core outwards. Vertices that tie have one parent and like trees, so their order is no matter. */
static void place_trees(labelling *self) {
    for (uint32_t round = self->rounds, next = self->core_order; round--;) {
        uint32_t first = round ? self->round_ends[round - 1] : 0, count = self->round_ends[round] - first;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t v = self->peeled[first + i],
                     parent = spr_other_end(self->piece->bundles[self->stem[v]], v);
            self->ranked[i] = (spr_ranked){self->colour[v] + self->place[parent], v};
        }
        spr_sort_ranked(self->ranked, count);
        for (uint32_t i = 0; i < count; i++) self->place[self->ranked[i].item] = next++;
    }
}

static const uint32_t *find_places(spr_weighted_keys *space, const spr_weighted *piece) {
    size_t n = piece->order;
    uint32_t *at = memset(SPR_RESIZE(&space->numbers, NUMBER_ARRAYS * n), 0, NUMBER_ARRAYS * n * sizeof *at);
    uint64_t *colours = memset(SPR_RESIZE(&space->colours, 2 * n), 0, 2 * n * sizeof *colours);
    labelling self = {space,
                      piece,
                      at,
                      at + n,
                      at + 2 * n,
                      at + 3 * n,
                      at + 4 * n,
                      at + 5 * n,
                      colours,
                      colours + n,
                      .ranked = space->ranked.items};
    for (uint32_t i = 0; i < piece->count; i++) {
        spr_bundle bundle = piece->bundles[i];
        if (bundle.a == bundle.b) {
            colours[bundle.a] = spr_mix(bundle.weight);
            continue;
        }
        self.degree[bundle.a]++, self.degree[bundle.b]++;
        self.stem[bundle.a] ^= i, self.stem[bundle.b] ^= i;
    }
    peel(&self);
    place_core(&self);
    place_trees(&self);
    return self.place;
}

/* ---- A key is a tag of zeros, and then positive numbers in Elias's gamma code: how many bundles there are,
 * and for each its step along the triangle of the adjacency matrix, and its weight. ---- */

static void put_bits(uint64_t *words, size_t at, uint64_t bits) {
    words[at / 64] |= bits << at % 64;
    words[at / 64 + 1] |= bits >> 1 >> (63 - at % 64);
}

/* A zero for each digit after the first, then a one, and then those digits. */
static void put_number(uint64_t *words, size_t *at, uint64_t number) {
    size_t digits = spr_bit_length(number) - 1;
    put_bits(words, *at + digits, (number ^ spr_bit((unsigned)digits)) << 1 | 1);
    *at += 2 * digits + 1;
}

static uint64_t peek_bits(spr_key key, size_t at) {
    uint64_t next = at / 64 + 1 < key.count ? key.words[at / 64 + 1] : 0;
    return (at / 64 < key.count ? key.words[at / 64] >> at % 64 : 0) | next << 1 << (63 - at % 64);
}

static uint64_t take_number(spr_key key, size_t *at) {
    unsigned digits = spr_lowest_bit(peek_bits(key, *at));
    uint64_t rest = peek_bits(key, *at + digits) >> 1 & spr_low_bits(digits);
    *at += 2 * (size_t)digits + 1;
    return spr_bit(digits) | rest;
}

spr_key spr_weighted_key(spr_weighted_keys *self, const spr_weighted *piece) {
    spr_ranked *cells = SPR_RESIZE(&self->ranked, spr_max(piece->order, piece->count));
    const uint32_t *place = find_places(self, piece);
    for (uint32_t i = 0; i < piece->count; i++) {
        spr_bundle bundle = piece->bundles[i];
        uint64_t row = spr_max(place[bundle.a], place[bundle.b]);
        cells[i] =
            (spr_ranked){row * (row + 1) / 2 + spr_min(place[bundle.a], place[bundle.b]) + 1, bundle.weight};
    }
    spr_sort_ranked(cells, piece->count);
    size_t room = 2 * (size_t)piece->count + 3, at = SPR_SHAPE_TAG_BITS; /* a bundle takes under 128 bits */
    uint64_t *words = memset(SPR_RESIZE(&self->words, room), 0, room * sizeof *words);
    put_number(words, &at, piece->count);
    for (uint32_t i = 0; i < piece->count; i++) {
        put_number(words, &at, cells[i].rank - (i ? cells[i - 1].rank : 0));
        put_number(words, &at, cells[i].item);
    }
    return (spr_key){words, spr_divide_up(at, 64)};
}

uint32_t spr_weighted_decode(spr_key key, spr_bundles *bundles) {
    size_t at = SPR_SHAPE_TAG_BITS, count = take_number(key, &at);
    spr_bundle *next = SPR_RESIZE(bundles, count);
    uint32_t row = 0;
    for (uint64_t column = 0; count--; next++) { /* the column is counted from 1 */
        for (column += take_number(key, &at); column > row + 1;) column -= ++row;
        *next = (spr_bundle){(uint32_t)column - 1, row, (uint32_t)take_number(key, &at)};
    }
    return row + 1;
}
