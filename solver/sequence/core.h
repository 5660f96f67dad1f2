/* Rooted cores, and what a ruleset must say about them for its sequences to be proved. */
#pragma once

#include "solver/sequence/ray.h"

/* A ruleset's canonical name for a core. words[0] is its size, which every move in the core lowers. */
typedef struct spr_core {
    const uint32_t *words;
    size_t count;
} spr_core;

typedef void spr_core_visit(void *context, spr_core core);
typedef struct spr_core_moves spr_core_moves;

typedef struct spr_core_rules {
    unsigned removed[SPR_CUTS]; /* the moves along the ray, as in spr_ray_rule */

    /* Visits smaller cores, enough of them that repeating this reaches every core that a move leaves.
     * False if one is too large to name. */
    bool (*smaller)(spr_core core, spr_core_visit *visit, void *context);

    /* Reports every move in the core through the three functions below. */
    void (*moves)(spr_core core, const spr_ray_rule *rule, spr_core_moves *moves);
} spr_core_rules;

/* Begins the moves that leave the ray on `core`. Returns the value of that core without a ray. */
unsigned spr_core_moves_to(spr_core_moves *moves, spr_core core);

/* One such move, which also sets loose pieces worth `value` together. */
void spr_core_moves_add(spr_core_moves *moves, unsigned value);

/* A move that takes the ray's first edge, and leaves pieces worth `value` besides the rest of the ray. */
void spr_core_moves_loose(spr_core_moves *moves, unsigned value);

/* How a proof reaches the world outside. */
typedef struct spr_core_access {
    void *context;
    const spr_sequence *(*sequence_of)(void *context, spr_core core); /* may wait; NULL once stopped */
    bool (*stopped)(void *context);
} spr_core_access;

/* The sequence of one core, from those of the smaller ones. Adds the terms computed to `work`. */
spr_sequence spr_core_prove(const spr_engine *engine, const spr_core_rules *rules, spr_core core,
                            spr_horizon horizon, const spr_core_access *access, uint64_t *work);
