/* Who wins a sum of components, found by a search that atomic weights cut short.
 *
 * Left wins by starting unless the weight is at most 0, and whoever starts if it is at least 2. So only the
 * positions in between are searched, and only the moves that leave the mover a weight of at least 0. */
#pragma once

#include "base/sort.h"
#include "solver/games/clobber/components.h"
#include "solver/graph/mask.h"

/* A question is about a sum plus each of several Nim heaps. Bit k is for the heap of k, and the bit after the
 * last of those is for all larger heaps at once. */
typedef uint32_t spr_heaps;
enum { SPR_HEAPS = 16, SPR_LARGE_HEAPS = 1 << SPR_HEAPS, SPR_ALL_HEAPS = 2 * SPR_LARGE_HEAPS - 1 };

/* Left is to move. A zeroed struct is the game 0. */
typedef struct spr_strip_sum {
    spr_value weight;
    int32_t ups;
    uint32_t nimber, count;
    uint32_t components[SPR_MASK_BITS / 2]; /* in falling order; each stands for at least two stones */
} spr_strip_sum;

/* Zero it, and set the first three fields. It spends from the stop check of the components' algebra. */
typedef struct spr_sum_search {
    const spr_components *components;
    spr_table *table;
    uint64_t last_node; /* at which it gives up, with SPR_STOP_INTERNAL */
    uint64_t nodes;
    SPR_VECTOR(struct spr_sum_move) moves; /* of the positions under way */
    SPR_VECTOR(spr_ranked) order;
} spr_sum_search;

void spr_strip_sum_add(spr_algebra *algebra, spr_strip_sum *sum, spr_remnant remnant);

/* For a sum that a move has led to. The move with the least rank is the likeliest to win. */
uint32_t spr_strip_sum_rank(const spr_components *all, const spr_strip_sum *sum);

bool spr_strip_sum_is_won(spr_sum_search *search, const spr_strip_sum *sum);

/* Those of the heaps beside which Left wins by a move in a component that is being weighed. Meanwhile its
 * weight must be 0. */
spr_heaps spr_component_winning_heaps(spr_sum_search *search, uint32_t component, spr_heaps wanted);
