/* A guess at where a move leaves a mirror: at a vertex that few others look like, near the middle. */
#pragma once

#include "base/sort.h"
#include "base/watch.h"
#include "solver/graph/graph.h"

/* Sorts the vertices of one piece, likeliest first. It makes do with what it has by the watch's `last_look`th
 * look. */
void spr_rank_by_rarity(const spr_graph *graph, spr_ranked *vertices, size_t count, spr_watch *watch,
                        uint64_t last_look);
