#include "solver/sequence/almanac.h"

#include "base/key_set.h"
#include "solver/sequence/brooms.h"
#include "solver/sequence/long_part.h"
#include "solver/sequence/prove.h"

enum { BYTES_PER_CORE = 160, DEEPEST_CORE = 4096, KEPT_BROOM_TERMS = 1 << 26, FUEL_PER_MOVE = 8 };

struct spr_almanac {
    const spr_core_rules *rules;
    spr_watch *watch;
    spr_ray_rule rule;
    spr_engine engine;
    spr_key_set cores;
    SPR_VECTOR(spr_sequence *) of_core;
    uint64_t horizon; /* of the question under way */
    unsigned depth;
    SPR_VECTOR(spr_sequence) brooms;
    uint64_t broom_horizon;
    spr_numbers name;
    spr_long_part part;
};

spr_almanac *spr_almanac_create(const spr_core_rules *rules, spr_watch *watch, spr_budget *budget) {
    spr_almanac *self = spr_alloc(1, sizeof *self);
    spr_error error;
    *self = (spr_almanac){
        .rules = rules, .watch = watch, .engine = {&self->rule, spr_kernel_choose(NULL, &error), budget}};
    if (!spr_ray_rule_init(&self->rule, rules->removed, &error)) spr_fatal("%s", error.message);
    return self;
}

static void forget_cores(spr_almanac *self) {
    for (; self->of_core.count; spr_budget_give(self->engine.budget, BYTES_PER_CORE)) {
        spr_sequence *sequence = self->of_core.items[--self->of_core.count];
        spr_sequence_free(sequence, self->engine.budget);
        free(sequence);
    }
    spr_key_set_free(&self->cores);
}

static void forget_brooms(spr_almanac *self) {
    while (self->brooms.count)
        spr_sequence_free(&self->brooms.items[--self->brooms.count], self->engine.budget);
}

void spr_almanac_destroy(spr_almanac *almanac) {
    forget_cores(almanac);
    forget_brooms(almanac);
    free((void *)almanac->of_core.items);
    free(almanac->brooms.items);
    free(almanac->name.items);
    spr_long_part_free(&almanac->part);
    spr_ray_rule_free(&almanac->rule);
    free(almanac);
}

const spr_ray_rule *spr_almanac_rule(const spr_almanac *almanac) { return &almanac->rule; }

/* Doubling keeps the cost of recomputing for ever longer rays linear. */
static uint64_t horizon_for(uint32_t ray) { return spr_bit(spr_bit_length(ray | 31)); }

/* A sequence that is too short without the watch having stopped ran out of memory. */
static uint32_t term_of(spr_almanac *self, const spr_sequence *sequence, uint32_t ray) {
    if (sequence && spr_sequence_knows(sequence, ray)) return (uint32_t)spr_sequence_value(sequence, ray);
    if (self->watch->stop != SPR_RUNNING) return 0;
    spr_watch_stop(self->watch, SPR_STOP_MEMORY);
    forget_cores(self);
    return 0;
}

static spr_sequence *shelf_for(spr_almanac *self, spr_growth core) {
    size_t bytes = core.count * sizeof *core.words,
           number = spr_key_set_find(&self->cores, core.words, bytes);
    if (number != SPR_NO_KEY) return self->of_core.items[number];
    if (self->depth == DEEPEST_CORE || !spr_budget_take(self->engine.budget, BYTES_PER_CORE)) return NULL;
    spr_key_set_add(&self->cores, core.words, bytes);
    return *SPR_PUSH(&self->of_core) = spr_alloc(1, sizeof(spr_sequence));
}

static bool proceed(void *context, uint64_t effort) {
    return spr_watch_spend(((spr_almanac *)context)->watch, effort);
}

/* One question has one horizon, so a sequence that a larger core is reading is never replaced. */
static const spr_sequence *sequence_of(void *context, spr_growth core) {
    spr_almanac *self = context;
    spr_sequence *sequence = spr_watch_spend(self->watch, FUEL_PER_MOVE) ? shelf_for(self, core) : NULL;
    if (!sequence || spr_sequence_knows(sequence, self->horizon - 1)) return sequence;
    uint64_t terms = 0;
    spr_sequence_free(sequence, self->engine.budget);
    self->depth++;
    *sequence = spr_growth_prove(&self->engine, core, (spr_horizon){.terms = self->horizon},
                                 &(spr_growth_access){self->rules, self, sequence_of, proceed}, &terms);
    self->depth--;
    return spr_sequence_knows(sequence, self->horizon - 1) ? sequence : NULL;
}

/* If memory runs out, the sequences of earlier questions go first. */
uint32_t spr_almanac_term(spr_almanac *almanac, spr_growth_kind kind, spr_core core, spr_core other,
                          uint32_t index) {
    spr_growth growth = spr_growth_of(kind, core, other, &almanac->name);
    almanac->horizon = horizon_for(index);
    bool had_others = almanac->of_core.count;
    const spr_sequence *sequence = sequence_of(almanac, growth);
    if (!sequence && had_others && almanac->watch->stop == SPR_RUNNING) {
        forget_cores(almanac);
        sequence = sequence_of(almanac, growth);
    }
    return term_of(almanac, sequence, index);
}

uint32_t spr_almanac_path(const spr_almanac *almanac, uint32_t vertices) {
    return spr_bare_ray(&almanac->rule, vertices - 1 + almanac->rules->lone);
}

bool spr_almanac_graph(spr_almanac *almanac, const spr_graph *connected, uint32_t *value) {
    spr_long_part *part = &almanac->part;
    if (spr_largest_degree(connected) <= 2)
        *value = connected->size < connected->order ? spr_almanac_path(almanac, connected->order)
                                                    : spr_bare_cycle(&almanac->rule, connected->size);
    else if (spr_long_part_find(part, connected, almanac->rules))
        *value = spr_almanac_term(almanac, part->kind, part->cores[0], part->cores[1], part->index);
    else
        return false;
    return true;
}

typedef SPR_VECTOR(spr_bytes) messages;

/* Runs a block on the messages of the one before, and replaces them by its own. */
static void run_block(spr_almanac *self, spr_brooms *block, messages *stream) {
    for (size_t i = 0; i < stream->count; i++) {
        spr_brooms_receive(block, spr_reader_of(&stream->items[i]));
        spr_bytes_free(&stream->items[i]);
    }
    stream->count = 0;
    for (bool more = true; more && proceed(self, SPR_FUEL_PER_LOOK / 10);) {
        spr_bytes message = {0};
        more = spr_brooms_advance(block, &message);
        *SPR_PUSH(stream) = message;
    }
}

/* Computes the brooms with fewer than `end` leaves, and appends those from `first` on. */
static void compute_brooms(spr_almanac *self, uint32_t first, uint32_t end, uint64_t horizon) {
    messages stream = {0};
    for (uint32_t base = 0; base < end && self->watch->stop == SPR_RUNNING; base += SPR_BLOCK) {
        spr_brooms *block = spr_brooms_create(&self->engine, base / SPR_BLOCK, SPR_BLOCK,
                                              (spr_horizon){.terms = horizon}, true);
        run_block(self, block, &stream);
        for (uint32_t k = (uint32_t)spr_max(base, first); k < spr_min(base + SPR_BLOCK, end); k++)
            *SPR_PUSH(&self->brooms) = spr_brooms_result(block, k - base, true);
        spr_brooms_destroy(block);
    }
    while (stream.count) spr_bytes_free(&stream.items[--stream.count]);
    free(stream.items);
}

uint32_t spr_almanac_broom(spr_almanac *almanac, uint32_t leaves, uint32_t ray) {
    if (leaves < almanac->brooms.count && spr_sequence_knows(&almanac->brooms.items[leaves], ray))
        return spr_sequence_at(&almanac->brooms.items[leaves], ray);
    uint64_t end = spr_max(horizon_for(leaves), almanac->brooms.count);
    uint64_t horizon = spr_max(horizon_for(ray), almanac->brooms.count ? almanac->broom_horizon : 0);
    bool keep = end * horizon <= spr_min(KEPT_BROOM_TERMS, almanac->engine.budget->limit / 64);
    forget_brooms(almanac);
    almanac->broom_horizon = horizon;
    if (keep)
        compute_brooms(almanac, 0, (uint32_t)end, horizon);
    else
        compute_brooms(almanac, leaves, leaves + 1, (uint64_t)ray + 1);
    size_t place = keep ? leaves : 0;
    uint32_t value =
        term_of(almanac, place < almanac->brooms.count ? &almanac->brooms.items[place] : NULL, ray);
    if (!keep) forget_brooms(almanac);
    return value;
}
