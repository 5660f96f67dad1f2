#include "solver/graph/draft.h"

bool spr_graph_fits(uint64_t order, uint64_t size, spr_error *error) {
    if (order > SPR_MOST_VERTICES)
        return spr_fail(error, SPR_BAD_INPUT, "too large: the limit is %d vertices", SPR_MOST_VERTICES);
    return size <= SPR_MOST_EDGES ||
           spr_fail(error, SPR_BAD_INPUT, "too large: the limit is %d edges", SPR_MOST_EDGES);
}

bool spr_draft_reserve(spr_draft *draft, uint64_t order, uint64_t size) {
    draft->order = order;
    draft->size = size;
    draft->failed = !spr_graph_fits(order, size, draft->error);
    if (draft->failed || !draft->building) return false;
    draft->edges.capacity = size;
    draft->edges.items = spr_realloc(draft->edges.items, size, sizeof(spr_edge));
    return true;
}

bool spr_draft_require(spr_draft *draft, bool condition, const char *cause) {
    if (!condition) {
        draft->failed = true;
        spr_error_set(draft->error, SPR_BAD_INPUT, "%s", cause);
    }
    return condition;
}

bool spr_draft_finish(spr_draft *draft, spr_graph *graph) {
    if (graph && !draft->failed) {
        spr_graph_set_edges(graph, (uint32_t)draft->order, draft->edges.items, draft->edges.count);
        if (draft->kept_surplus ? graph->size > draft->size : graph->size != draft->size)
            spr_fatal("a graph was built with other edges than were counted");
        for (const spr_operand *each = draft->operands; each < draft->operands + draft->count; each++)
            graph->lost_surplus |= each->graph && (each->graph->lost_surplus ||
                                                   (each->graph->surplus.count && !draft->kept_surplus));
    }
    free(draft->edges.items);
    return !draft->failed;
}

void spr_draft_tail(spr_draft *draft, uint64_t root, uint64_t first, uint64_t count) {
    for (uint64_t i = 0; i < count; i++) spr_draft_edge(draft, i ? first + i - 1 : root, first + i);
}

void spr_draft_leaves(spr_draft *draft, uint64_t root, uint64_t first, uint64_t count) {
    for (uint64_t i = 0; i < count; i++) spr_draft_edge(draft, root, first + i);
}
