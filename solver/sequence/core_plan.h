/* The cores that a question needs, with all the smaller ones they rest on, in an order that respects that. */
#pragma once

#include "base/key_set.h"
#include "solver/sequence/core.h"

enum { SPR_MOST_CORES = 1000000 };

/* Begin from zeros and `rules`. A core's number is its place in `cores`. */
typedef struct spr_core_plan {
    const spr_core_rules *rules;
    spr_key_set cores;
} spr_core_plan;

void spr_core_plan_free(spr_core_plan *plan);

/* Adds a core and those below it. Fails beyond SPR_MOST_CORES. */
bool spr_core_plan_add(spr_core_plan *plan, spr_core core, size_t *number, spr_error *error);

static inline size_t spr_core_plan_count(const spr_core_plan *plan) {
    return spr_key_set_count(&plan->cores);
}
spr_core spr_core_plan_at(const spr_core_plan *plan, size_t number);

/* The core must be in the plan. */
size_t spr_core_plan_find(const spr_core_plan *plan, spr_core core);

/* The numbers, smallest core first and alike cores together. The caller frees them. */
uint32_t *spr_core_plan_order(const spr_core_plan *plan);
