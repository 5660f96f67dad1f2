#include "solver/games/graph_nim/box.h"

#include <math.h>

#include "base/sort.h"

enum { MOST_WORDS = SPR_BOX_WEIGHT / 64 + 1, NANOSECONDS_PER_STEP = 10 };

/* A vertex keeps its sets for the latest points only, as far back as its longest stride. The others divide
 * that one, so no look back passes the start of the ring. */
typedef struct ring {
    uint64_t *sets;
    uint64_t length, at; /* in words */
    uint64_t axes;       /* a bit for each of its bundles */
} ring;

/* The axes are the bundles from the lightest up, which keeps the strides and the rings short. */
typedef struct sweep {
    uint32_t order, count;
    size_t words; /* in a set */
    spr_ranked axes[SPR_BOX_BUNDLES];
    uint64_t back[SPR_BOX_BUNDLES]; /* the stride of each axis, in words of a ring */
    ring rings[SPR_BOX_BUNDLES + 1];
    uint64_t points, ring_words;
} sweep;

/* False if the box is beyond all use. */
static bool plan(const spr_weighted *piece, sweep *self) {
    if (piece->count > SPR_BOX_BUNDLES || piece->weight > SPR_BOX_WEIGHT) return false;
    *self = (sweep){piece->order, piece->count, piece->weight / 64 + 1, .points = 1};
    for (uint32_t i = 0; i < piece->count; i++) self->axes[i] = (spr_ranked){piece->bundles[i].weight, i};
    spr_sort_ranked(self->axes, piece->count);
    for (uint32_t axis = 0; axis < piece->count; axis++) {
        spr_bundle bundle = piece->bundles[self->axes[axis].item];
        ring *a = &self->rings[bundle.a], *b = &self->rings[bundle.b];
        a->length = b->length = self->back[axis] = self->points * self->words;
        a->axes |= spr_bit(axis);
        b->axes |= spr_bit(axis);
        self->points *= bundle.weight + 1;
        if (self->points > spr_bit(SPR_BOX_BUNDLES)) return false;
    }
    for (uint32_t v = 0; v < piece->order; v++) self->ring_words += self->rings[v].length;
    return true;
}

static double nanoseconds_per_point(const sweep *self) {
    return (self->count + self->order) * (2 + (double)self->words / 2);
}

spr_box_cost spr_box_cost_of(const spr_weighted *piece) {
    sweep self;
    if (!plan(piece, &self)) return (spr_box_cost){INFINITY, INFINITY};
    return (spr_box_cost){(double)self.points * nanoseconds_per_point(&self),
                          (double)(self.points * sizeof(uint16_t) + self.ring_words * sizeof(uint64_t))};
}

/* `present` has the axes on which the point is not at 0. Leaves each ring at the point's set, which still
 * lacks the point's own value. */
static inline __attribute__((always_inline)) uint16_t mex_at(sweep *self, size_t words, uint64_t present) {
    uint64_t all[MOST_WORDS];
    memset(all, 0, words * sizeof *all);
    for (const ring *each = self->rings; each < self->rings + self->order; each++) {
        uint64_t *restrict set = each->sets + each->at, longest = spr_bit(spr_bit_length(each->axes) - 1);
        if (!(present & longest)) memset(set, 0, words * sizeof *set);
        SPR_EACH_BIT(axis, each->axes & present & ~longest) {
            const uint64_t *restrict earlier = each->sets + each->at - self->back[axis];
            for (size_t i = 0; i < words; i++) set[i] |= earlier[i];
        }
        for (size_t i = 0; i < words; i++) all[i] |= set[i];
    }
    size_t word = 0;
    while (word + 1 < words && all[word] == UINT64_MAX) word++;
    return (uint16_t)(64 * word + spr_lowest_bit(~all[word]));
}

static inline __attribute__((always_inline)) void fill(sweep *self, size_t words, uint16_t *values,
                                                       uint16_t last, spr_stop_check *stop_check) {
    uint32_t weights[SPR_BOX_BUNDLES + 1] = {0};
    const uint64_t steps = 1 + (uint64_t)nanoseconds_per_point(self) / NANOSECONDS_PER_STEP;
    for (uint64_t point = 0, present = 0; point < self->points && spr_keep_going(stop_check, steps);
         point++) {
        uint16_t value = values[point] = point ? mex_at(self, words, present) : last;
        for (ring *each = self->rings; each < self->rings + self->order; each++) {
            each->sets[each->at + value / 64] |= spr_bit(value);
            each->at = each->at + words == each->length ? 0 : each->at + words;
        }
        uint32_t axis = 0;
        while (axis < self->count && weights[axis] == self->axes[axis].rank) weights[axis++] = 0;
        weights[axis]++;
        present = (present & ~spr_low_bits(axis)) | spr_bit(axis);
    }
}

bool spr_box_sweep(spr_box *box, const spr_weighted *piece, uint16_t last, spr_stop_check *stop_check,
                   spr_budget *budget) {
    sweep self;
    *box = (spr_box){0};
    if (!plan(piece, &self)) return spr_request_stop(stop_check, SPR_STOP_MEMORY);
    size_t ring_bytes = self.ring_words * sizeof(uint64_t);
    uint64_t *sets = spr_budget_realloc(budget, NULL, 0, ring_bytes);
    if (sets) box->values = spr_budget_realloc(budget, NULL, 0, self.points * sizeof *box->values);
    if (sets && box->values) {
        box->points = self.points;
        for (uint32_t axis = 0; axis < self.count; axis++)
            box->strides[self.axes[axis].item] = self.back[axis] / self.words;
        for (uint64_t v = 0, at = 0; v < self.order; at += self.rings[v++].length)
            self.rings[v].sets = memset(sets + at, 0, self.words * sizeof *sets);
        if (self.words == 1)
            fill(&self, 1, box->values, last, stop_check);
        else
            fill(&self, self.words, box->values, last, stop_check);
    }
    if (sets) spr_budget_free(budget, sets, ring_bytes);
    if (!box->values) return spr_request_stop(stop_check, SPR_STOP_MEMORY);
    if (stop_check->stop != SPR_RUNNING) spr_box_release(box, budget);
    return box->values != NULL;
}

void spr_box_release(spr_box *box, spr_budget *budget) {
    spr_budget_free(budget, box->values, box->points * sizeof *box->values);
    *box = (spr_box){0};
}
