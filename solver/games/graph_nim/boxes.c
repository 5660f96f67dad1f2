#include "solver/games/graph_nim/boxes.h"

#include <math.h>

/* Pieces with fewer points recur so often in a stream of graphs that the table serves them better. */
enum { FEWEST_POINTS = 4097, MOST_KEPT = 256, NANOSECONDS_PER_VERTEX = 100, FAR_QUICKER = 1000 };
static const double SHORT_SEARCH = 1e10, LONG_SEARCH = 1e13, ENDLESS_SEARCH = 1e16; /* in nanoseconds */

void spr_boxes_forget(spr_boxes *self) {
    for (size_t i = 0; i < self->kept.count; i++) {
        spr_kept_box *kept = &self->kept.items[i];
        spr_box_release(&kept->box, self->budget);
        spr_free_all(kept->bundles.items, kept->strides.items);
    }
    free(self->kept.items);
    self->kept.items = NULL;
    self->kept.count = self->kept.capacity = 0;
}

/* Several pieces as one multigraph. */
typedef struct sum {
    spr_weighted whole;
    spr_bundle bundles[SPR_BOX_BUNDLES];
    uint32_t cycles, heaps, heavy; /* independent cycles; and heaps, and bundles of more than one edge */
    bool has_repeats;              /* as it was given */
    double points;
} sum;

static bool add_up(const spr_bundles *given, const spr_weighted *pieces, size_t count, sum *found) {
    spr_weighted *whole = &found->whole;
    *found = (sum){.whole.bundles = found->bundles, .points = 1};
    for (const spr_weighted *piece = pieces; piece < pieces + count; whole->order += piece++->order) {
        if (whole->count + piece->count > SPR_BOX_BUNDLES) return false;
        for (const spr_bundle *each = piece->bundles; each < piece->bundles + piece->count; each++) {
            found->bundles[whole->count++] =
                (spr_bundle){each->a + whole->order, each->b + whole->order, each->weight};
            found->heaps += each->a == each->b;
            found->heavy += each->weight > 1;
            found->points *= each->weight + 1;
        }
        for (uint32_t i = 0; i < piece->source_count; i++) {
            spr_bundle source = given->items[piece->sources[i].given];
            found->has_repeats |= source.weight > 1 || source.a == source.b;
        }
        whole->weight += piece->weight;
    }
    found->cycles = whole->count - found->heaps + (uint32_t)count - whole->order;
    return true;
}

/* The sequences of solver/sequence give the value of a broom of any size. */
static bool is_broom(const sum *found) {
    return !found->cycles && found->heaps == 2 && found->heavy <= 1 && spr_weighted_is_simple(&found->whole);
}

/* A rough guess. A search meets only connected positions, unless play is misère, and each once up to
 * symmetry. */
static double search_nanoseconds(const sum *found, bool misere) {
    const spr_weighted *whole = &found->whole;
    double positions = misere ? found->points : (double)spr_bit(found->cycles), moves = 0;
    for (uint32_t i = 0; !misere && i < whole->count; i++) positions *= whole->bundles[i].weight;
    for (uint32_t v = 0, zeros[SPR_BOX_BUNDLES] = {0}; v < whole->order; v++) {
        double here = 1, twins = 1;
        for (uint32_t i = 0; i < whole->count; i++)
            if (spr_bundle_is_at(whole->bundles[i], v)) here *= whole->bundles[i].weight + 1;
        for (uint32_t w = 0; w < v; w++)
            twins += spr_bundles_have_twins(whole->bundles, whole->count, v, w, zeros);
        moves += here;
        positions /= found->cycles ? twins : twins * twins; /* in a tree, twins save as many moves */
    }
    return positions * moves * whole->order * NANOSECONDS_PER_VERTEX;
}

static bool look_up(const spr_kept_box *kept, const spr_bundles *given, const spr_weighted *pieces,
                    size_t count, uint32_t *value) {
    uint64_t point = 0;
    for (const spr_weighted *piece = pieces; piece < pieces + count; piece++)
        for (uint32_t i = 0; i < piece->source_count; i++) {
            const spr_bundle source = given->items[piece->sources[i].given],
                             *full = spr_bundle_find(&kept->bundles, source.a, source.b);
            if (!full || full->weight < source.weight) return false;
            point += source.weight * kept->strides.items[full - kept->bundles.items];
        }
    *value = kept->box.values[point];
    return true;
}

static void keep(spr_boxes *self, spr_box box, const spr_bundles *given, const spr_weighted *pieces,
                 size_t count) {
    spr_kept_box kept = {.box = box};
    for (const spr_weighted *piece = pieces; piece < pieces + count; piece++)
        for (uint32_t i = 0; i < piece->source_count; i++)
            *SPR_PUSH(&kept.bundles) = given->items[piece->sources[i].given];
    spr_bundles_tidy(&kept.bundles);
    uint64_t *strides = SPR_RESIZE(&kept.strides, kept.bundles.count);
    const uint64_t *of_piece = box.strides;
    for (const spr_weighted *piece = pieces; piece < pieces + count; of_piece += piece++->count)
        for (const spr_bundle_source *source = piece->sources; source < piece->sources + piece->source_count;
             source++) {
            spr_bundle bundle = given->items[source->given];
            strides[spr_bundle_find(&kept.bundles, bundle.a, bundle.b) - kept.bundles.items] =
                of_piece[source->bundle];
        }
    *SPR_PUSH(&self->kept) = kept;
}

static bool has_room(const spr_boxes *self, double bytes) {
    return bytes + (double)self->budget->used <= (double)self->budget->limit;
}

spr_box_verdict spr_boxes_value(spr_boxes *self, const spr_bundles *given, const spr_weighted *pieces,
                                size_t count, bool misere, uint32_t *value) {
    for (size_t i = 0; i < self->kept.count; i++)
        if (look_up(&self->kept.items[i], given, pieces, count, value)) return SPR_BOX_HAS_VALUE;
    sum found;
    if (!add_up(given, pieces, count, &found) || found.points < FEWEST_POINTS || !found.has_repeats ||
        found.heaps == found.whole.count || (!misere && is_broom(&found)))
        return SPR_BOX_UNUSED;
    const spr_box_cost cost = spr_box_cost_of(&found.whole);
    double search = search_nanoseconds(&found, misere);
    if (cost.bytes > (double)self->budget->limit)
        return search > fmin(fmax(LONG_SEARCH, FAR_QUICKER * cost.nanoseconds), ENDLESS_SEARCH)
                   ? SPR_BOX_TOO_LARGE
                   : SPR_BOX_UNUSED;
    if (search < cost.nanoseconds) return SPR_BOX_UNUSED;
    if (self->kept.count == MOST_KEPT || !has_room(self, cost.bytes)) spr_boxes_forget(self);
    spr_box box;
    if ((search < SHORT_SEARCH && !has_room(self, cost.bytes)) ||
        !spr_box_sweep(&box, &found.whole, misere, self->stop_check, self->budget))
        return SPR_BOX_UNUSED;
    *value = box.values[box.points - 1];
    keep(self, box, given, pieces, count);
    return SPR_BOX_HAS_VALUE;
}
