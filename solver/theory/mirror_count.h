/* Counts the oppositions and almost oppositions of a graph. A count means nothing if the stop check stops. */
#pragma once

#include "base/bytes.h"
#include "base/memory.h"
#include "base/stop_check.h"
#include "solver/graph/graph.h"
#include "solver/theory/natural.h"

/* Adds the graph's oppositions to `count` or, if `almost`, its admissible sets that leave one. */
void spr_count_oppositions(const spr_graph *graph, bool almost, spr_budget *budget,
                           spr_stop_check *stop_check, spr_natural *count);
