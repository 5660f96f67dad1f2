#include "solver/sequence/core_plan.h"

void spr_core_plan_free(spr_core_plan *plan) { spr_key_set_free(&plan->cores); }

spr_core spr_core_plan_at(const spr_core_plan *plan, size_t number) {
    size_t size = 0;
    const uint32_t *words = spr_key_set_at(&plan->cores, number, &size);
    return (spr_core){words, size / sizeof *words};
}

size_t spr_core_plan_find(const spr_core_plan *plan, spr_core core) {
    size_t number = spr_key_set_find(&plan->cores, core.words, core.count * sizeof *core.words);
    if (number == SPR_NO_KEY) spr_fatal("a move leads to a core that was not planned");
    return number;
}

static void add_one(void *context, spr_core core) {
    spr_core_plan *plan = context;
    spr_key_set_add(&plan->cores, core.words, core.count * sizeof *core.words);
}

bool spr_core_plan_add(spr_core_plan *plan, spr_core core, size_t *number, spr_error *error) {
    size_t next = spr_core_plan_count(plan);
    add_one(plan, core);
    *number = spr_core_plan_find(plan, core);
    spr_bytes copy = {0}; /* adding moves the keys */
    bool fits = true;
    for (; fits && next < spr_core_plan_count(plan); next++) {
        spr_core larger = spr_core_plan_at(plan, next);
        copy.size = 0;
        spr_bytes_put(&copy, larger.words, larger.count * sizeof *larger.words);
        larger.words = (const uint32_t *)copy.data;
        fits = plan->rules->smaller(larger, add_one, plan) && spr_core_plan_count(plan) <= SPR_MOST_CORES;
    }
    spr_bytes_free(&copy);
    return fits ||
           spr_fail(error, SPR_BAD_INPUT,
                    "too large: it rests on more smaller sequences than the limit of %d", SPR_MOST_CORES);
}

static int compare_cores(const void *left, const void *right, void *context) {
    spr_core a = spr_core_plan_at(context, *(const uint32_t *)left);
    spr_core b = spr_core_plan_at(context, *(const uint32_t *)right);
    for (size_t i = 0; i < a.count && i < b.count; i++)
        if (a.words[i] != b.words[i]) return a.words[i] < b.words[i] ? -1 : 1;
    return (a.count > b.count) - (a.count < b.count);
}

uint32_t *spr_core_plan_order(const spr_core_plan *plan) {
    size_t count = spr_core_plan_count(plan);
    uint32_t *order = spr_alloc(count, sizeof *order);
    for (size_t i = 0; i < count; i++) order[i] = (uint32_t)i;
    qsort_r(order, count, sizeof *order, compare_cores, (void *)plan);
    return order;
}
