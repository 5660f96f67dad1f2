/* Private to the provers: the values of a core's options, a stretch of terms at a time. */
#pragma once

#include "solver/sequence/core_moves.h"

typedef struct spr_gatherer {
    spr_core_moves *moves;
    spr_sets sets; /* of the latest stretch */
    uint64_t next;

    /* The options that the kernel can take. They are moved to the front. */
    spr_source *sources;
    uint8_t (*tables)[2 * SPR_BLOCK];
    size_t source_count;
    unsigned blocks;
} spr_gatherer;

enum { SPR_LONGEST_STRETCH = 16 * SPR_TILE };

/* The moves must know at least one term. */
spr_gatherer spr_gatherer_begin(spr_core_moves *moves);
void spr_gatherer_free(spr_gatherer *self);

/* Every stretch but the last is a whole number of tiles. */
void spr_gatherer_next(spr_gatherer *self, size_t count);
