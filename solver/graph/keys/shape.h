/* Keys for connected graphs. A key spells out its graph, so equal keys always mean isomorphic graphs; the
 * converse holds too, except for symmetric graphs whose core is too large for nauty. The lowest bit of a
 * key is 0, and no key is another one followed by zeros. */
#pragma once

#include "solver/graph/keys/canonical_order.h"
#include "solver/graph/keys/tiny.h"

typedef struct spr_key {
    const uint64_t *words;
    size_t count;
} spr_key;

/* Zeros at the end do not count, since a table pads keys with them. */
static inline uint64_t spr_key_hash(spr_key key) {
    uint64_t hash = spr_mix(key.words[0]);
    for (size_t i = 1; i < key.count; i++)
        if (key.words[i]) hash = spr_mix((hash + i) ^ key.words[i]);
    return hash;
}

enum { SPR_WORD_TREE_VERTICES = 31, SPR_SHAPE_TAG_BITS = 3 };

/* The lowest bits of a shape are never all 0, which leaves such keys to multigraphs. */
static inline bool spr_key_is_shape(spr_key key) { return key.words[0] & spr_low_bits(SPR_SHAPE_TAG_BITS); }

/* One thread's workspace for keys. A zeroed struct is ready for use. */
typedef struct spr_shaper {
    spr_canonical_order canon;
    spr_graph graph;
    spr_words words;
    spr_edges edges;
} spr_shaper;

void spr_shaper_free(spr_shaper *shaper);

/* The keys of these three are valid until the shaper's next call. */
spr_key spr_shape_of(spr_shaper *shaper, const spr_graph *connected);

/* For the connected subgraph that `vertices` induces in a small graph, which has `size` edges. */
spr_key spr_shape_of_rows(spr_shaper *shaper, const uint64_t *rows, uint64_t vertices, uint32_t size);

/* For any graph with a root, or SPR_NO_VERTEX. It leaves the labelling in the shaper. These keys compare
 * only with each other. */
spr_key spr_shape_labelled(spr_shaper *shaper, const spr_graph *graph, uint32_t root);

void spr_shape_decode(spr_shaper *shaper, spr_key key, spr_graph *graph);

/* A graph with its symmetries, which are as spr_canonical_order describes them. */
typedef struct spr_shape {
    spr_graph graph;
    spr_numbers twin, redundant;
    double symmetries; /* beyond those of twins and hanging trees; 1 where that was not worth finding out */
} spr_shape;

void spr_shape_free(spr_shape *shape);

/* These fill in the other fields from shape->graph. The rooted one keeps the root fixed. */
void spr_shape_analyse(spr_shaper *shaper, spr_shape *shape);
void spr_shape_analyse_rooted(spr_shaper *shaper, spr_shape *shape, uint32_t root);
