/* Result files name these graphs by their seeds alone, so no step here may ever change what a seed gives. */
#include "solver/graph/random_graph.h"

#include <math.h>

#include "base/halt.h"

enum { EDGES_PER_POLL = 1 << 16 };

/* SplitMix64. */
static uint64_t next_word(uint64_t *state) {
    uint64_t word = *state += 0x9e3779b97f4a7c15;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

/* Leaving out the words below 2^64 mod `count` gives every remainder equally many words. */
static uint64_t draw_below(uint64_t *state, uint64_t count) {
    uint64_t word = next_word(state);
    while (word < -count % count) word = next_word(state);
    return word % count;
}

/* A hash set of the numbers of pairs. A slot holds a number plus one, or 0 if it is free. */
typedef struct pair_set {
    uint64_t *slots, count;
} pair_set;

/* False if the set has the number already. */
static bool add_new(pair_set set, uint64_t number) {
    uint64_t at = spr_mix(number) % set.count;
    for (; set.slots[at]; at = at + 1 < set.count ? at + 1 : 0)
        if (set.slots[at] == number + 1) return false;
    set.slots[at] = number + 1;
    return true;
}

/* The pair v < w has the number w(w-1)/2 + v. The square root is only a first guess at w. */
static void add_pair(spr_draft *draft, uint64_t number) {
    uint64_t w = (uint64_t)sqrt(2 * (double)number) + 2;
    while (spr_pairs(w) > number) w--;
    spr_draft_edge(draft, number - spr_pairs(w), w);
}

/* Floyd's algorithm: after each step the set is uniform among those of its size within 0..last. */
void spr_draft_random(spr_draft *draft) {
    uint64_t order = spr_draft_number(draft, 0), size = spr_draft_number(draft, 1),
             state = spr_draft_number(draft, 2), pairs = spr_pairs(order);
    if (!spr_draft_require(draft, size <= pairs, "in random(n,e,seed), e must be at most n(n-1)/2") ||
        !spr_draft_reserve(draft, order, size))
        return;
    pair_set chosen = {.count = size + size / 2 + 1};
    chosen.slots = spr_alloc(chosen.count, sizeof *chosen.slots);
    for (uint64_t last = pairs - size; last < pairs && !draft->failed; last++) {
        uint64_t number = draw_below(&state, last + 1);
        if (!add_new(chosen, number)) add_new(chosen, number = last);
        add_pair(draft, number);
        if (draft->edges.count % EDGES_PER_POLL == 0) draft->failed = !spr_may_go_on(draft->error);
    }
    free(chosen.slots);
}
