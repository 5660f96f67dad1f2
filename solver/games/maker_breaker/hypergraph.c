/* The first word of a key has the player to move and the numbers of vertices and sets. A field follows for
 * each member of each set: the vertex, above a bit that marks the set's last member. */
#include "solver/games/maker_breaker/hypergraph.h"

#include "solver/graph/keys/automorphisms.h"

enum { MOVER_SHIFT = 1, ORDER_SHIFT = 2, COUNT_SHIFT = 32 };

/* Past so many vertices and sets together, nauty would cost more than the symmetries save. */
enum { MOST_FOR_NAUTY = 600 };

void spr_hypergraph_free(spr_hypergraph *sets) { spr_free_all(sets->members.items, sets->ends.items); }

void spr_hypergraph_transpose(const spr_hypergraph *sets, spr_hypergraph *dual) {
    uint32_t *next = SPR_RESIZE(&dual->ends, sets->order),
             *members = SPR_RESIZE(&dual->members, sets->members.count);
    dual->order = spr_set_count(sets);
    memset(next, 0, (sets->order + 1) * sizeof *next);
    for (size_t i = 0; i < sets->members.count; i++) next[sets->members.items[i] + 1]++;
    for (uint32_t v = 0; v < sets->order; v++) next[v + 1] += next[v];
    for (uint32_t set = 0; set < dual->order; set++) SPR_EACH_IN_SET(v, sets, set) members[next[v]++] = set;
}

void spr_set_keys_free(spr_set_keys *keys) {
    spr_graph_free(&keys->incidence);
    spr_free_all(keys->edges.items, keys->colours.items, keys->words.items, keys->order.items,
                 keys->orbit.items, keys->place.items, keys->sorted.items);
}

static uint32_t *identity(spr_numbers *numbers, const spr_hypergraph *sets) {
    uint32_t *items = SPR_RESIZE(numbers, sets->order + spr_set_count(sets));
    for (uint32_t i = 0; i < numbers->count; i++) items[i] = i;
    return items;
}

/* Asks nauty about the graph that joins each vertex to its sets, in which the vertices come first. */
static void analyse(spr_set_keys *keys, const spr_hypergraph *sets, spr_symmetry out) {
    const uint32_t nodes = sets->order + spr_set_count(sets);
    if (nodes > MOST_FOR_NAUTY) return;
    uint64_t *colours = SPR_RESIZE(&keys->colours, nodes);
    for (uint32_t node = 0; node < nodes; node++) colours[node] = node >= sets->order;
    keys->edges.count = 0;
    for (uint32_t set = 0; set < spr_set_count(sets); set++)
        SPR_EACH_IN_SET(v, sets, set) * SPR_PUSH(&keys->edges) = (spr_edge){v, sets->order + set};
    spr_graph_set_edges(&keys->incidence, nodes, keys->edges.items, keys->edges.count);
    spr_automorphisms(&keys->incidence, colours, out);
}

const uint32_t *spr_hypergraph_orbits(spr_set_keys *keys, const spr_hypergraph *sets) {
    analyse(keys, sets, (spr_symmetry){.orbit = identity(&keys->orbit, sets)});
    return keys->orbit.items;
}

/* No field straddles two words. */
typedef struct layout {
    unsigned width, per_word;
} layout;

static layout layout_for(uint32_t order) {
    unsigned width = spr_bit_length(order - 1) + 1;
    return (layout){width, 64 / width};
}

spr_key spr_hypergraph_key(spr_set_keys *keys, const spr_hypergraph *sets, spr_role mover) {
    analyse(keys, sets, (spr_symmetry){.order = identity(&keys->order, sets)});
    const uint32_t *order = keys->order.items;
    uint32_t *place = SPR_RESIZE(&keys->place, sets->order);
    for (uint32_t i = 0; i < sets->order; i++) place[order[i]] = i;
    const layout fields = layout_for(sets->order);
    size_t count = 1 + spr_divide_up(sets->members.count, fields.per_word), at = 0;
    uint64_t *words = memset(SPR_RESIZE(&keys->words, count), 0, count * sizeof *words);
    *words = (uint64_t)spr_set_count(sets) << COUNT_SHIFT | sets->order << ORDER_SHIFT | mover << MOVER_SHIFT;
    for (uint32_t i = 0; i < spr_set_count(sets); i++) {
        uint32_t set = order[sets->order + i] - sets->order, size = 0,
                 *sorted = SPR_RESIZE(&keys->sorted, spr_set_size(sets, set));
        SPR_EACH_IN_SET(v, sets, set) sorted[size++] = place[v];
        spr_sort_numbers(sorted, size);
        for (uint32_t j = 0; j < size; j++, at++)
            words[1 + at / fields.per_word] |= (2 * (uint64_t)sorted[j] + (j + 1 == size))
                                               << at % fields.per_word * fields.width;
    }
    return (spr_key){words, count};
}

spr_role spr_hypergraph_decode(spr_key key, spr_hypergraph *sets) {
    spr_hypergraph_reset(sets, (uint32_t)*key.words >> ORDER_SHIFT);
    const layout fields = layout_for(sets->order);
    for (size_t at = 0; spr_set_count(sets) < *key.words >> COUNT_SHIFT; at++) {
        uint64_t field = key.words[1 + at / fields.per_word] >> at % fields.per_word * fields.width &
                         spr_low_bits(fields.width);
        spr_hypergraph_add(sets, (uint32_t)(field / 2));
        if (field % 2) spr_hypergraph_close(sets);
    }
    return *key.words >> MOVER_SHIFT & 1 ? SPR_MAKER : SPR_BREAKER;
}
