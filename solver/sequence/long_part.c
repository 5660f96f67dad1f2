#include "solver/sequence/long_part.h"

#include "solver/graph/outline.h"

/* The moves at a vertex are listed up to twins, where a search would also merge those that cut alike lobes.
 */
enum { MOST_BRANCHES = 16 };

void spr_long_part_free(spr_long_part *part) {
    for (size_t i = 0; i < SPR_COUNT(part->rooters); i++) spr_rooter_free(&part->rooters[i]);
    free(part->grown.items);
}

/* Finds the cores that are left without the grown vertices: one for each of so many roots. */
static bool name_cores(spr_long_part *part, const spr_graph *graph, const uint32_t *roots, size_t count) {
    const spr_edit edit = {.deleted = part->grown.items, .deleted_count = (uint32_t)part->grown.count};

    for (size_t i = 0; i < count; i++) {
        spr_rooter *rooter = &part->rooters[i];
        spr_pieces_find(&rooter->pieces, graph, &edit);
        if (spr_pieces_count(&rooter->pieces) != count) return false;
        part->cores[i] = spr_core_of_piece(rooter, spr_piece_of(&rooter->pieces, roots[i]), roots[i]);
        if (spr_core_is_too_large(rooter, part->cores[i])) return false;
    }
    return true;
}

static bool find_path(spr_long_part *part, const spr_graph *graph) {
    spr_chain chain = spr_longest_chain(graph, &part->grown);
    if (2 * chain.length < graph->size || chain.length < 2 || !name_cores(part, graph, chain.ends, 2))
        return false;
    bool bare[] = {!*part->cores[0].words, !*part->cores[1].words};
    part->kind = bare[0] || bare[1] ? SPR_TAIL : SPR_BRIDGE;
    part->index = chain.length - (part->kind == SPR_BRIDGE);
    if (bare[0]) part->cores[0] = part->cores[1];
    return true;
}

static bool find_leaves(spr_long_part *part, const spr_graph *graph, uint32_t hub) {
    spr_outline_leaves(graph, hub, &part->grown);
    part->kind = SPR_LEAVES;
    part->index = (uint32_t)part->grown.count;
    return name_cores(part, graph, &hub, 1);
}

bool spr_long_part_find(spr_long_part *part, const spr_graph *connected, const spr_core_rules *rules) {
    uint32_t hub = SPR_NO_VERTEX;
    for (uint32_t v = 0; rules->adds_at_root && v < connected->order; v++) {
        size_t leaves = spr_outline_leaves(connected, v, &part->grown);
        if (spr_degree(connected, v) - leaves > MOST_BRANCHES) return false;
        if (2 * leaves >= connected->size) hub = v;
    }
    return hub == SPR_NO_VERTEX ? find_path(part, connected) : find_leaves(part, connected, hub);
}
