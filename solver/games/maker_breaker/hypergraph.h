/* The winning sets of a Maker-Breaker game, of any number and size, and their keys. */
#pragma once

#include "solver/graph/keys/shape.h"

/* Maker wins by claiming every vertex of some set, and Breaker by claiming a vertex of every set. */
typedef enum spr_role { SPR_BREAKER, SPR_MAKER, SPR_NEITHER } spr_role;

static inline spr_role spr_opponent(spr_role role) { return role == SPR_MAKER ? SPR_BREAKER : SPR_MAKER; }

/* A zeroed struct has no vertices and no sets. */
typedef struct spr_hypergraph {
    uint32_t order;
    spr_numbers members; /* set by set; no set has a vertex twice */
    spr_numbers ends;    /* of each set in `members` */
} spr_hypergraph;

void spr_hypergraph_free(spr_hypergraph *sets);

static inline void spr_hypergraph_reset(spr_hypergraph *sets, uint32_t order) {
    sets->order = order;
    sets->members.count = sets->ends.count = 0;
}

/* To add a set, add its members and then close it. */
static inline void spr_hypergraph_add(spr_hypergraph *sets, uint32_t v) { *SPR_PUSH(&sets->members) = v; }
static inline void spr_hypergraph_close(spr_hypergraph *sets) {
    *SPR_PUSH(&sets->ends) = (uint32_t)sets->members.count;
}

static inline uint32_t spr_set_count(const spr_hypergraph *sets) { return (uint32_t)sets->ends.count; }

static inline uint32_t spr_set_begin(const spr_hypergraph *sets, uint32_t set) {
    return set ? sets->ends.items[set - 1] : 0;
}

static inline uint32_t spr_set_size(const spr_hypergraph *sets, uint32_t set) {
    return sets->ends.items[set] - spr_set_begin(sets, set);
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define SPR_EACH_IN_SET(v, sets, set)                                                                        \
    for (uint32_t v = 0, v##_at = spr_set_begin(sets, set), v##_end = (sets)->ends.items[set];               \
         v##_at < v##_end && ((v) = (sets)->members.items[v##_at], 1); v##_at++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Gives `dual` a vertex for each set and a set for each vertex, with its members in increasing order. */
void spr_hypergraph_transpose(const spr_hypergraph *sets, spr_hypergraph *dual);

/* The Erdős–Selfridge theorem: Breaker wins by starting if the weights 2^-size of all sets add up to less
 * than 1, and as the second player if they add up to less than 1/2. The weight of a huge set is rounded up.
 */
static inline uint64_t spr_set_weight(uint32_t size) { return spr_bit(31 - (unsigned)spr_min(size, 31)); }
static inline bool spr_is_too_light(uint64_t weight, spr_role mover) {
    return weight < spr_set_weight(mover == SPR_MAKER);
}

/* One thread's workspace for keys. A zeroed struct is ready for use. */
typedef struct spr_set_keys {
    spr_graph incidence;
    spr_edges edges;
    spr_words colours, words;
    spr_numbers order, orbit, place, sorted;
} spr_set_keys;

void spr_set_keys_free(spr_set_keys *keys);

/* A hypergraph with more members than this in all its sets together has no key. */
enum { SPR_MOST_KEYED_MEMBERS = 1 << 24 };

/* The key spells out the sets, none of which may be empty, and the player to move. Isomorphic hypergraphs
 * have the same key, unless they are very large. It is valid until the next call. */
spr_key spr_hypergraph_key(spr_set_keys *keys, const spr_hypergraph *sets, spr_role mover);

/* Returns the player to move. */
spr_role spr_hypergraph_decode(spr_key key, spr_hypergraph *sets);

/* For each vertex, the least one that a symmetry is known to take it to. Valid until the next call of
 * this function. */
const uint32_t *spr_hypergraph_orbits(spr_set_keys *keys, const spr_hypergraph *sets);
