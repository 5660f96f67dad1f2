/* What the invariants share: scratch space, ways to take a graph apart, and rows of bits of any length. */
#pragma once

#include "solver/invariants/invariants.h"

struct spr_invariants {
    uint32_t *place;               /* for each possible vertex, its index in the last list that held it */
    spr_numbers matching, factors; /* the arrays of one matching; the factors of one group's order */
};

/* The same job on another graph. */
#define SPR_JOB_ON(job, part) (&(spr_measuring){part, (job)->space, (job)->budget, (job)->stop_check})

static inline bool spr_has_stopped(const spr_measuring *job) { return job->stop_check->stop != SPR_RUNNING; }

/* spr_keep_going, for a pass over one vertex's neighbours. */
static inline bool spr_may_scan(const spr_measuring *job, uint32_t v) {
    return spr_keep_going(job->stop_check, 1 + spr_degree(job->graph, v) / 4);
}

/* Sets `part` to the subgraph on these vertices, given in increasing order; after a stop, to no vertices. */
void spr_induce(const spr_measuring *job, const uint32_t *vertices, uint32_t count, spr_graph *part);

/* The same for the vertices whose `kept` is not 0. It overwrites `kept` with their list. */
void spr_induce_kept(const spr_measuring *job, uint32_t *kept, spr_graph *part);

/* Lists the vertices by component, of the complement if `joined`, and says where in the list each component
 * ends. Returns how many there are, or 0 after a stop. Free both arrays with spr_parts_free. */
typedef struct spr_parts {
    uint32_t *vertices, *ends;
} spr_parts;
uint32_t spr_split(const spr_measuring *job, bool joined, spr_parts *parts);
static inline void spr_parts_free(spr_parts *parts) { spr_free_all(parts->vertices, parts->ends); }

/* How an invariant of a disjoint union, or of a join, follows from the parts. */
typedef enum spr_part_rule {
    SPR_SUM_OF_PARTS,
    SPR_MOST_OF_PARTS,
    SPR_TRIANGLES_OF_JOIN,
    SPR_KEEP_WHOLE
} spr_part_rule;

/* Takes unions and joins apart, down to small graphs but only a few levels deep, and measures the parts. */
uint64_t spr_by_parts(const spr_measuring *job, spr_part_rule apart, spr_part_rule joined,
                      spr_invariant *measure);

/* Breadth-first search through the vertices of depth 0. The root gets depth 1. Returns the queue's length. */
uint32_t spr_explore(const spr_measuring *job, uint32_t root, uint32_t *queue, uint32_t *depth);

/* As spr_find_bipartite for an undirected graph, but it can stop. */
bool spr_has_two_sides(const spr_measuring *job);

/* Removes a vertex of least degree again and again. Returns three arrays in one block, to be freed: the
 * vertices in that order, each vertex's place in it, and each vertex's core number. NULL after a stop. */
uint32_t *spr_degeneracy_order(const spr_measuring *job);

/* The adjacency matrix of some vertices, followed by zeroed rows for a search to work in. */
typedef struct spr_bit_matrix {
    uint64_t *rows;
    size_t words, bytes; /* in a row, and in all */
    spr_budget *budget;
} spr_bit_matrix;

/* False after a stop, which a lack of memory causes too. Free the matrix in either case. */
bool spr_bit_matrix_fill(const spr_measuring *job, const uint32_t *vertices, uint32_t count,
                         size_t spare_rows, spr_bit_matrix *matrix);
static inline void spr_bit_matrix_free(spr_bit_matrix *matrix) {
    spr_budget_free(matrix->budget, matrix->rows, matrix->bytes);
}

static inline void spr_flip_bit(uint64_t *row, size_t v) { row[v / 64] ^= spr_bit((unsigned)v); }

/* The rows of a small graph's complement. */
static inline void spr_complement_rows(const spr_graph *small, uint64_t *rows) {
    for (uint32_t v = 0; v < small->order; v++)
        rows[v] = spr_low_bits(small->order) & ~small->rows[v] & ~spr_bit(v);
}

/* The size of a largest clique among some vertices of a small graph, given by its rows. */
uint64_t spr_clique_within(const uint64_t *rows, uint64_t within, spr_stop_check *stop_check);
