/* random(n,e,seed): a labelled graph that is drawn uniformly, by the algorithm that docs/graphs.md states. */
#pragma once

#include "solver/graph/draft.h"

/* The draft's operands are the numbers of vertices and of edges, and the seed. */
void spr_draft_random(spr_draft *draft);
