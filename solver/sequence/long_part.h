/* Sees a connected graph as a term of a growth: small cores with one long path, or with many leaves. */
#pragma once

#include "solver/sequence/growth.h"
#include "solver/sequence/rooted.h"

/* All zeros is ready for use. The cores are valid until the next call. */
typedef struct spr_long_part {
    spr_growth_kind kind;
    spr_core cores[2];
    uint32_t index;

    const spr_core_rules *rules;
    spr_rooter rooters[2];
    spr_numbers grown;
} spr_long_part;

void spr_long_part_free(spr_long_part *part);

/* The graph is no path or cycle. False unless half of its edges are in that part, and the cores suit the
 * engine. */
bool spr_long_part_find(spr_long_part *part, const spr_graph *connected, const spr_core_rules *rules);
