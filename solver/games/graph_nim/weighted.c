#include "solver/games/graph_nim/weighted.h"

#include "base/union_find.h"

void spr_weighted_reduction_free(spr_weighted_reduction *self) {
    spr_free_all(self->pieces.items, self->sources.items, self->bundles.items, self->scratch.items);
}

/* Each array has a number for each vertex. */
typedef struct survey {
    uint32_t *links;  /* for union-find */
    uint32_t *degree; /* in bundles */
    uint32_t *piece, *place;
    uint32_t *heap; /* its place among the bundles of its piece plus one, or 0 */
} survey;

enum { SURVEY_ARRAYS = sizeof(survey) / sizeof(uint32_t *) };

/* The vertex whose heap the bundle joins, or SPR_NO_VERTEX. */
static uint32_t heap_for(const survey *found, spr_bundle bundle) {
    if (bundle.a == bundle.b || found->degree[bundle.b] == 1) return bundle.a;
    return found->degree[bundle.a] == 1 ? bundle.b : SPR_NO_VERTEX;
}

/* Numbers the vertex within its piece, if it has not been met yet. */
static uint32_t place_of(survey *found, spr_weighted *piece, uint32_t v) {
    if (!found->place[v]) found->place[v] = ++piece->order;
    return found->place[v] - 1;
}

/* Finds the pieces, and gives each room for as many bundles as it has before any are merged. */
static void lay_out(spr_weighted_reduction *self, uint32_t order, const spr_bundles *given, survey *found) {
    const spr_bundle *end = given->items + given->count;
    spr_classes_begin(found->links, order);
    for (const spr_bundle *each = given->items; each < end; each++) {
        if (!each->weight) continue;
        found->degree[each->a]++;
        found->degree[each->b] += each->a != each->b;
        spr_classes_merge(found->links, each->a, each->b);
    }
    self->pieces.count = 0;
    for (uint32_t v = 0; v < order; v++) {
        if (!found->degree[v]) continue;
        uint32_t least = spr_class_of(found->links, v);
        found->piece[v] = least == v ? (uint32_t)self->pieces.count : found->piece[least];
        if (least == v) *SPR_PUSH(&self->pieces) = (spr_weighted){0};
    }
    for (const spr_bundle *each = given->items; each < end; each++)
        if (each->weight) self->pieces.items[found->piece[each->a]].count++;
    spr_bundle *room = SPR_RESIZE(&self->bundles, given->count);
    spr_bundle_source *sources = SPR_RESIZE(&self->sources, given->count);
    for (spr_weighted *piece = self->pieces.items; piece < self->pieces.items + self->pieces.count; piece++) {
        piece->bundles = room;
        piece->sources = sources + (room - self->bundles.items);
        room += piece->count;
        piece->count = 0;
    }
}

void spr_weighted_reduce(spr_weighted_reduction *self, uint32_t order, const spr_bundles *given) {
    size_t n = order;
    uint32_t *at = memset(SPR_RESIZE(&self->scratch, SURVEY_ARRAYS * n), 0, SURVEY_ARRAYS * n * sizeof *at);
    survey found = {at, at + n, at + 2 * n, at + 3 * n, at + 4 * n};
    lay_out(self, order, given, &found);
    for (uint32_t i = 0; i < given->count; i++) {
        spr_bundle bundle = given->items[i];
        if (!bundle.weight) continue;
        spr_weighted *piece = &self->pieces.items[found.piece[bundle.a]];
        uint32_t hub = heap_for(&found, bundle);
        bool is_heap = hub != SPR_NO_VERTEX;
        if (!is_heap || !found.heap[hub]) {
            uint32_t a = place_of(&found, piece, is_heap ? hub : bundle.a);
            piece->bundles[piece->count++] =
                spr_bundle_of(a, is_heap ? a : place_of(&found, piece, bundle.b), 0);
            if (is_heap) found.heap[hub] = piece->count;
        }
        uint32_t own = (is_heap ? found.heap[hub] : piece->count) - 1;
        piece->sources[piece->source_count++] = (spr_bundle_source){i, own};
        piece->bundles[own].weight += bundle.weight;
        piece->weight += bundle.weight;
    }
}

bool spr_weighted_is_simple(const spr_weighted *piece) {
    uint32_t order = piece->order;
    for (const spr_bundle *each = piece->bundles; each < piece->bundles + piece->count; each++)
        if (each->a == each->b)
            order += each->weight;
        else if (each->weight > 1)
            return false;
    return order <= SPR_MOST_VERTICES;
}

void spr_weighted_spell_out(const spr_weighted *piece, spr_edges *edges, spr_graph *graph) {
    uint32_t order = piece->order;
    spr_edge *next = SPR_RESIZE(edges, piece->weight);
    for (const spr_bundle *each = piece->bundles; each < piece->bundles + piece->count; each++)
        for (uint32_t i = 0; i < each->weight; i++)
            *next++ = (spr_edge){each->a, each->a == each->b ? order++ : each->b};
    spr_graph_set_edges(graph, order, edges->items, edges->count);
}

/* For each third vertex, the weight from v less that from w. Those of the loops are kept at v. */
bool spr_bundles_have_twins(const spr_bundle *bundles, size_t count, uint32_t v, uint32_t w,
                            uint32_t *zeros) {
    for (const spr_bundle *each = bundles; each < bundles + count; each++) {
        bool at_v = spr_bundle_is_at(*each, v), at_w = spr_bundle_is_at(*each, w);
        if (at_v == at_w) continue;
        zeros[each->a == each->b ? v : spr_other_end(*each, at_v ? v : w)] +=
            at_v ? each->weight : -each->weight;
    }
    uint32_t differences = 0;
    for (const spr_bundle *each = bundles; each < bundles + count; each++) {
        differences |= zeros[each->a] | zeros[each->b];
        zeros[each->a] = zeros[each->b] = 0;
    }
    return !differences;
}
