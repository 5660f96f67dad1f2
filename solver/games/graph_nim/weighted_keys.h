/* Keys for connected multigraphs. A key spells out its bundles, so equal keys always mean isomorphic
 * multigraphs. The converse holds too, unless a symmetric core is too large for nauty. No such key is the
 * shape of a simple graph. */
#pragma once

#include "solver/games/graph_nim/weighted.h"
#include "solver/graph/keys/shape.h"

/* One thread's workspace. A zeroed struct is ready for use. */
typedef struct spr_weighted_keys {
    spr_numbers numbers;
    spr_words colours, words;
    SPR_VECTOR(spr_ranked) ranked;
    spr_edges edges;
    spr_graph graph;
} spr_weighted_keys;

void spr_weighted_keys_free(spr_weighted_keys *self);

/* Valid until the next call. */
spr_key spr_weighted_key(spr_weighted_keys *self, const spr_weighted *piece);

/* Replaces the list by the key's bundles, and returns the number of vertices. */
uint32_t spr_weighted_decode(spr_key key, spr_bundles *bundles);
