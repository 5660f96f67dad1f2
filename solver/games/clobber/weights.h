/* The atomic weight of a component, from those of its options. */
#pragma once

#include "solver/games/clobber/sums.h"

/* Where that needs the outcome beside a remote star, it is found by the search. */
spr_value spr_component_weigh(spr_sum_search *search, uint32_t component);
