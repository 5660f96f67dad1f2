#include "solver/sequence/graph_nim_cores.h"

#include <string.h>

enum { HEAD_WORDS = 2, GROUP_WORDS = 2 };

static size_t group_count(const spr_legs *legs) {
    size_t count = 0;
    while (count < SPR_MOST_LENGTHS && legs->groups[count].count) count++;
    return count;
}

spr_core spr_legs_core(const spr_legs *legs) {
    return (spr_core){(const uint32_t *)legs, HEAD_WORDS + GROUP_WORDS * group_count(legs)};
}

static spr_legs legs_of(spr_core core) {
    spr_legs legs = {0};
    memcpy(&legs, core.words, core.count * sizeof *core.words);
    return legs;
}

bool spr_legs_add(spr_legs *legs, uint32_t length, uint32_t copies) {
    if (!length || !copies) return true;
    size_t count = group_count(legs), place = 0;
    while (place < count && legs->groups[place].length > length) place++;
    if (place == count || legs->groups[place].length != length) {
        if (count == SPR_MOST_LENGTHS) return false;
        for (size_t g = count; g > place; g--) legs->groups[g] = legs->groups[g - 1];
        legs->groups[place].length = length;
        legs->groups[place].count = 0;
    }
    legs->groups[place].count += copies;
    legs->edges += length * copies;
    return true;
}

static void remove_legs(spr_legs *legs, size_t group, uint32_t count) {
    legs->edges -= count * legs->groups[group].length;
    legs->groups[group].count -= count;
    if (legs->groups[group].count) return;
    for (; group + 1 < SPR_MOST_LENGTHS && legs->groups[group + 1].count; group++)
        legs->groups[group] = legs->groups[group + 1];
    legs->groups[group].length = legs->groups[group].count = 0;
}

static spr_legs two_legs(uint32_t a, uint32_t b) {
    spr_legs legs = {0};
    spr_legs_add(&legs, a, 1);
    spr_legs_add(&legs, b, 1);
    return legs;
}

static bool smaller(spr_core core, spr_core_visit *visit, void *context) {
    const spr_legs legs = legs_of(core);
    for (uint32_t a = 0; 2 * a < legs.cycle; a++) {
        spr_legs opened = two_legs(a, legs.cycle - 1 - a);
        visit(context, spr_legs_core(&opened));
    }
    for (size_t g = 0; g < group_count(&legs); g++) {
        spr_legs shorter = legs;
        remove_legs(&shorter, g, 1);
        if (!spr_legs_add(&shorter, legs.groups[g].length - 1, 1)) return false;
        visit(context, spr_legs_core(&shorter));
    }
    return true;
}

static void cycle_moves(uint32_t length, const spr_ray_rule *rule, spr_core_moves *moves) {
    for (uint32_t left = length - 2; left < length; left++) {
        for (uint32_t a = 0; 2 * a <= left; a++) { /* the ray stays on what is left of the cycle */
            spr_legs opened = two_legs(a, left - a);
            spr_core_moves_to(moves, spr_legs_core(&opened));
            spr_core_moves_add(moves, 0);
        }
        spr_core_moves_loose(moves, spr_bare_ray(rule, left));
    }
    const spr_legs bare = {0}; /* both edges of the cycle at the root go, and the ray stays */
    spr_core_moves_to(moves, spr_legs_core(&bare));
    spr_core_moves_add(moves, spr_bare_ray(rule, length - 2));
}

/* Moves at the vertices of one leg. */
static void leg_moves(const spr_legs *legs, size_t group, const spr_ray_rule *rule, spr_core_moves *moves) {
    uint32_t length = legs->groups[group].length;
    spr_legs others = *legs;
    remove_legs(&others, group, 1);
    for (uint32_t kept = 0; kept < length; kept++) {
        spr_legs cut = others;
        spr_legs_add(&cut, kept, 1);
        spr_core_moves_to(moves, spr_legs_core(&cut));
        spr_core_moves_add(moves, spr_bare_ray(rule, length - kept - 1));
        if (kept + 2 <= length) spr_core_moves_add(moves, spr_bare_ray(rule, length - kept - 2));
    }
}

/* Moves at the root: so many legs of each length come loose, and the ray may too. */
static void root_moves(const spr_legs *legs, const spr_ray_rule *rule, spr_core_moves *moves) {
    size_t groups = group_count(legs);
    uint32_t taken[SPR_MOST_LENGTHS] = {0};
    for (;;) {
        size_t g = 0;
        while (g < groups && taken[g] == legs->groups[g].count) taken[g++] = 0;
        if (g == groups) return;
        taken[g]++;
        spr_legs rest = *legs;
        unsigned pieces = 0;
        for (g = groups; g--;) {
            if (taken[g] % 2) pieces ^= spr_bare_ray(rule, legs->groups[g].length - 1);
            remove_legs(&rest, g, taken[g]);
        }
        unsigned without_ray = spr_core_moves_to(moves, spr_legs_core(&rest));
        spr_core_moves_add(moves, pieces);
        spr_core_moves_loose(moves, pieces ^ without_ray);
    }
}

static void all_moves(spr_core core, const spr_ray_rule *rule, spr_core_moves *moves) {
    const spr_legs legs = legs_of(core);
    if (legs.cycle) cycle_moves(legs.cycle, rule, moves);
    for (size_t g = 0; g < group_count(&legs); g++) leg_moves(&legs, g, rule, moves);
    root_moves(&legs, rule, moves);
}

const spr_core_rules spr_graph_nim_cores = {.removed = {1, 2}, .smaller = smaller, .moves = all_moves};
