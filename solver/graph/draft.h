/* A graph under construction. One function both measures and builds each family: it states its size with
 * spr_draft_reserve, and adds edges only if that returns true. */
#pragma once

#include "solver/graph/graph.h"

/* An argument of a construction: a number, or a graph and its size. */
typedef struct spr_operand {
    bool is_graph, directed;
    bool unknown; /* it stands for graphs whose sizes are not known yet */
    uint64_t number, order, size;
    const spr_graph *graph; /* NULL while only sizes are known */
} spr_operand;

static inline spr_operand spr_operand_of(const spr_graph *graph) {
    return (spr_operand){.is_graph = true,
                         .directed = graph->directed,
                         .order = graph->order,
                         .size = graph->size,
                         .graph = graph};
}

/* No number that is taken as n exceeds SPR_MOST_VERTICES, so a product of three cannot overflow. */
typedef struct spr_draft {
    const spr_operand *operands;
    size_t count;
    unsigned variant; /* tells apart the constructions that share a function */
    bool building, failed;
    bool kept_surplus; /* the operands' loops and repeats were kept, so `size` is only a bound */
    uint64_t order, size;
    uint32_t columns; /* as in spr_graph */
    spr_edges edges;
    spr_error *error;
} spr_draft;

/* A family or an operator. */
typedef struct spr_construction {
    const char *name, *usage, *summary;
    /* G for a graph, n for a number up to SPR_MOST_VERTICES, N for any number; then ? if the last is
     * optional, or * if it repeats. */
    const char *takes;
    void (*make)(spr_draft *draft);
    unsigned variant;
    bool reads_graphs; /* its size depends on the operands' edges, and not only on how many they have */
} spr_construction;

/* The share of --memory that one thread has for the graphs that it builds, and for the copies that a solver
 * makes of them. The first megabyte is not counted. */
typedef struct spr_graph_room {
    size_t allowed, needed; /* in bytes; `needed` is the most that a graph has asked for */
} spr_graph_room;

/* From now on this thread's graphs must fit in the room; with NULL, in the whole of --memory. */
void spr_graph_room_use(spr_graph_room *room);

/* Whether there is room for a graph with so many edges, and so many more bytes for its text. */
bool spr_graph_has_room(uint64_t size, uint64_t more_bytes, spr_error *error);

/* Fails with "too large" and the limit, or if the graph has no room. */
bool spr_graph_fits(uint64_t order, uint64_t size, spr_error *error);

/* True if the graph fits and is to be built now. */
bool spr_draft_reserve(spr_draft *draft, uint64_t order, uint64_t size);

/* Fails the draft unless the condition holds, and returns the condition. */
bool spr_draft_require(spr_draft *draft, bool condition, const char *cause);

/* Sets the graph, unless that is NULL or the draft failed, and releases the draft. */
bool spr_draft_finish(spr_draft *draft, spr_graph *graph);

static inline uint64_t spr_draft_number(const spr_draft *draft, size_t index) {
    return draft->operands[index].number;
}

static inline void spr_draft_edge(spr_draft *draft, uint64_t a, uint64_t b) {
    *SPR_PUSH(&draft->edges) = (spr_edge){(uint32_t)a, (uint32_t)b};
}

/* These hang `count` vertices, numbered from `first`, on `root`: in a row, or each as a leaf. */
void spr_draft_tail(spr_draft *draft, uint64_t root, uint64_t first, uint64_t count);
void spr_draft_leaves(spr_draft *draft, uint64_t root, uint64_t first, uint64_t count);

/* The number of pairs among so many things. */
static inline uint64_t spr_pairs(uint64_t count) { return count * (count - 1) / 2; }
