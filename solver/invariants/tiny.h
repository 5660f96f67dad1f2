/* The invariants that nauty finds for a tiny undirected graph. */
#pragma once

#include "solver/graph/graph.h"

/* So many vertices fit nauty's word in any build, and its searches, which cannot stop, end at once. */
enum { SPR_TINY_VERTICES = 16 };

static inline bool spr_is_tiny(const spr_graph *simple) { return simple->order <= SPR_TINY_VERTICES; }

uint64_t spr_tiny_components(const spr_graph *tiny);
uint64_t spr_tiny_triangles(const spr_graph *tiny);
uint64_t spr_tiny_clique(const spr_graph *tiny);
uint64_t spr_tiny_independent_set(const spr_graph *tiny);
