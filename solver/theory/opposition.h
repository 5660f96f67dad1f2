/* Oppositions: automorphisms that swap every vertex with one that is not its neighbour. The second player
 * wins on a graph that has one, by mirroring, in Graph Nim, Kayles and Snort. */
#pragma once

#include "solver/theory/mirror_partition.h"

/* All zeros is ready for use. */
typedef struct spr_opposition_search {
    spr_mirror_partition partition;
    SPR_VECTOR(spr_ranked) agenda;
    spr_watch *watch;
    uint32_t culprit;
    uint64_t tries;
} spr_opposition_search;

void spr_opposition_search_free(spr_opposition_search *search);

/* Fills in each vertex's image; the same graph always gets the same. False if there is no opposition or the
 * watch stops. A graph with many pieces does better with solver/theory/pairing.h. */
bool spr_opposition_find(spr_opposition_search *search, const spr_graph *graph, spr_watch *watch,
                         uint32_t *image);
