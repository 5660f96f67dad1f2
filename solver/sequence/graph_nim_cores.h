/* Graph Nim in the cores of spiders and tadpoles: legs that meet at the root, or a cycle through it. */
#pragma once

#include "solver/sequence/core.h"

extern const spr_core_rules spr_graph_nim_cores;

/* With this many different lengths of leg, a spider has more smaller ones than any plan holds. */
enum { SPR_MOST_LENGTHS = 24 };

/* The name of such a core. All zeros is the bare root. */
typedef struct spr_legs {
    uint32_t edges;
    uint32_t cycle; /* its length, or 0 for a spider */
    struct {
        uint32_t length, count;
    } groups[SPR_MOST_LENGTHS]; /* longest first, then zeros */
} spr_legs;

/* Adds so many legs; those of length 0 change nothing. False if that needs too many different lengths. */
bool spr_legs_add(spr_legs *legs, uint32_t length, uint32_t copies);

/* Points into `legs`. */
spr_core spr_legs_core(const spr_legs *legs);
