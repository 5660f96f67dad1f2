/* How many oppositions and almost oppositions a graph has. The counts mean nothing if the watch stops. */
#pragma once

#include "base/memory.h"
#include "base/natural.h"
#include "base/watch.h"
#include "solver/graph/graph.h"

/* Each adds to `count`. An almost opposition is an admissible set with an opposition of the rest. */
void spr_count_oppositions(const spr_graph *graph, spr_budget *budget, spr_watch *watch, spr_natural *count);
void spr_count_almost_oppositions(const spr_graph *graph, spr_budget *budget, spr_watch *watch,
                                  spr_natural *count);
