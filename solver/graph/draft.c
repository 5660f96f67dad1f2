#include "solver/graph/draft.h"

#include "base/halt.h"

enum { BYTES_PER_EDGE = 48, UNCOUNTED_BYTES = 1 << 20, MANY_EDGES = 1 << 22 };
static _Thread_local spr_graph_room *own_room;

void spr_graph_room_use(spr_graph_room *room) { own_room = room; }

bool spr_graph_has_room(uint64_t size, uint64_t more_bytes, spr_error *error) {
    size_t bytes = size * BYTES_PER_EDGE + more_bytes;
    if (bytes <= UNCOUNTED_BYTES) return true;
    bytes -= UNCOUNTED_BYTES;
    if (own_room) own_room->needed = spr_max(own_room->needed, bytes);
    return bytes <= (own_room ? own_room->allowed : spr_memory_limit()) ||
           spr_fail(error, SPR_BAD_INPUT, "too large for --memory: a graph with %zu edges%s needs %zu MiB",
                    (size_t)size, more_bytes ? " and its graph6" : "", (bytes >> 20) + 1);
}

bool spr_graph_fits(uint64_t order, uint64_t size, spr_error *error) {
    if (order > SPR_MOST_VERTICES)
        return spr_fail(error, SPR_BAD_INPUT, "too large: the limit is %d vertices", SPR_MOST_VERTICES);
    if (size > SPR_MOST_EDGES)
        return spr_fail(error, SPR_BAD_INPUT, "too large: the limit is %d edges", SPR_MOST_EDGES);
    return spr_graph_has_room(size, 0, error);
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
    /* Sorting so many edges takes about a second. */
    if (graph && !draft->failed && draft->edges.count > MANY_EDGES)
        draft->failed = !spr_may_go_on(draft->error);
    if (graph && !draft->failed) {
        spr_graph_set_edges(graph, (uint32_t)draft->order, draft->edges.items, draft->edges.count);
        graph->columns = draft->columns;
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
