/* A team and its solvers that outlast a question, for a program that asks many on one rank. What the tables
 * have learnt about a game then serves the next question about it. */
#pragma once

#include "partition/search/workers.h"

/* A zeroed struct holds nothing yet. It must not move once it has been used. */
typedef struct spr_resident {
    spr_team team; /* without a `world` until the first question */
    unsigned threads;
    size_t memory; /* these two as they were asked for */
    SPR_VECTOR(struct spr_resident_game *) games;
} spr_resident;

/* Leaves it zeroed. */
void spr_resident_free(spr_resident *resident);

/* Readies the team for a question. With other threads or memory than the last had, all is forgotten. The
 * world must outlive the resident. */
spr_team *spr_resident_team(spr_resident *resident, spr_world *world, unsigned threads, size_t memory);

/* The workers for a game, which `name` tells from all others. Its rules must never vary. */
spr_workers *spr_resident_workers(spr_resident *resident, const void *name, const spr_rules *rules);
