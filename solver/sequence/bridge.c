/* Two cores with a growing path between them: section 7 of docs/proofs.md. No term depends on an earlier one,
 * so the period is known before any is computed. */
#include "solver/sequence/gather.h"
#include "solver/sequence/provers.h"

enum { SCAN = 32 };

typedef struct bridge {
    spr_core_moves *moves;
    const spr_sequence **tails;
    size_t second;
    unsigned rootless[2];    /* the value of each core less its root, in a game that takes vertices */
    unsigned gaps[SPR_CUTS]; /* inner vertices that each cut takes */
    spr_period cuts;         /* of the values of a cut, by the inner vertices that it leaves */
    uint64_t held;
    uint16_t *forward, *backward; /* so many terms of the first tail; and of the second, last first */
} bridge;

static bool cut_gives(const bridge *self, uint64_t left, uint16_t value) {
    const uint16_t *a = self->forward, *b = self->backward + (self->held - 1 - left);
    uint64_t i = 0;
    for (; i + SCAN <= left + 1; i += SCAN) {
        uint16_t hit = 0;
        for (size_t k = 0; k < SCAN; k++) hit |= (a[i + k] ^ b[i + k]) == value;
        if (hit) return true;
    }
    while (i <= left && (a[i] ^ b[i]) != value) i++;
    return i <= left;
}

static void add_loose(const bridge *self, uint64_t inner, spr_sets *sets, size_t index) {
    const spr_loose_move *loose = self->moves->loose.items;
    unsigned rest[2][3]; /* by the side that moves and the vertices lost */
    for (unsigned side = 0; side < 2; side++)
        for (unsigned lost = 0; lost < 3; lost++)
            rest[side][lost] =
                lost <= inner ? spr_sequence_at(self->tails[!side], inner - lost) : self->rootless[!side];
    for (size_t i = 0; i < self->moves->loose.count; i++)
        if (loose[i].lost <= inner + 1)
            spr_sets_add(sets, index, loose[i].value ^ rest[i >= self->second][loose[i].lost]);
}

static unsigned term(const bridge *self, uint64_t inner, spr_sets *sets, size_t index) {
    add_loose(self, inner, sets, index);
    for (unsigned value = 0;; value++) {
        value = spr_sets_first_open(sets, index, value);
        bool cut = false;
        for (size_t c = 0; c < SPR_CUTS && !cut && value <= UINT16_MAX; c++)
            cut = self->gaps[c] <= inner && (!c || self->gaps[c] != self->gaps[0]) &&
                  cut_gives(self, spr_period_fold(self->cuts, inner - self->gaps[c]), (uint16_t)value);
        if (!cut) return value;
    }
}

/* Returns how many terms it has found. */
static uint64_t fill(bridge *self, uint16_t *terms, uint64_t wanted) {
    spr_core_moves *moves = self->moves;
    for (uint64_t i = 0; i < self->held; i++) {
        self->forward[i] = (uint16_t)spr_sequence_at(self->tails[0], i);
        self->backward[self->held - 1 - i] = (uint16_t)spr_sequence_at(self->tails[1], i);
    }
    spr_gatherer options =
        spr_gatherer_begin(moves->engine->kernel, moves->options.items, moves->options.count, 0);
    uint64_t done = 0;
    for (bool more = true; more && done < wanted; done += more) {
        size_t index = done % SPR_LONGEST_STRETCH;
        if (!index) spr_gatherer_next(&options, spr_min(SPR_LONGEST_STRETCH, wanted - done));
        unsigned value = term(self, done, &options.sets, index);
        if (value > SPR_LARGEST_TERM) moves->shortfall = SPR_OUT_OF_MEMORY;
        terms[done] = (uint16_t)value;
        more = value <= SPR_LARGEST_TERM && spr_core_moves_proceed(moves, 1);
    }
    spr_gatherer_free(&options);
    return done;
}

/* Returns a period of every kind of option. */
static spr_period prepare(bridge *self) {
    const spr_core_moves *moves = self->moves;
    const spr_core_rules *rules = moves->access->rules;
    for (size_t i = 0; i < moves->loose.count; i++)
        if (moves->loose.items[i].lost == rules->lone)
            self->rootless[i >= self->second] = moves->loose.items[i].value;
    for (size_t c = 0; c < SPR_CUTS; c++) self->gaps[c] = rules->removed[c] + rules->lone - 1;
    self->cuts = spr_period_join(self->tails[0]->period, self->tails[1]->period);
    if (!self->cuts.length) return self->cuts;
    self->cuts.start = self->tails[0]->period.start + self->tails[1]->period.start + self->cuts.length - 1;
    return spr_period_join(moves->period,
                           (spr_period){self->cuts.start + self->gaps[SPR_CUTS - 1], self->cuts.length});
}

spr_sequence spr_bridge_prove(spr_core_moves *moves, const spr_sequence *tails[2], size_t second) {
    bridge self = {.moves = moves, .tails = tails, .second = second};
    spr_period period = prepare(&self);
    uint64_t wanted = spr_core_moves_reach(moves, period);
    if (period.length) wanted = spr_min(wanted, period.start + period.length);
    self.held = self.cuts.length ? spr_min(wanted, self.cuts.start + self.cuts.length) : wanted;
    size_t bytes = (wanted + 2 * self.held) * sizeof(uint16_t);
    uint16_t *terms = wanted ? spr_budget_realloc(moves->engine->budget, NULL, 0, bytes) : NULL;
    uint64_t count = 0;
    if (terms) {
        self.forward = terms + wanted;
        self.backward = self.forward + self.held;
        count = fill(&self, terms, wanted);
    } else if (wanted) {
        moves->shortfall = SPR_OUT_OF_MEMORY;
    }
    spr_sequence sequence = spr_growth_result(moves, (spr_sequence){0}, period, terms, count);
    spr_budget_free(moves->engine->budget, terms, bytes);
    return sequence;
}
