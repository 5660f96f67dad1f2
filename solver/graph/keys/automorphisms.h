/* Canonical orders and automorphism groups, from nauty. Safe to call from any thread. */
#pragma once

#include "base/stop_check.h"
#include "solver/graph/graph.h"

/* On a larger graph with many symmetries nauty may take minutes. */
enum { SPR_NAUTY_VERTICES = 2048 };

/* Each output is optional. */
typedef struct spr_symmetry {
    uint32_t *order;         /* the vertices in a canonical order, with lower colours first */
    uint32_t *orbit;         /* the least vertex in each vertex's orbit */
    spr_numbers *generators; /* gains a permutation for each generator */
} spr_symmetry;

/* Returns the number of automorphisms that keep the colours, which may be NULL. It may be infinite. */
double spr_automorphisms(const spr_graph *simple, const uint64_t *colours, spr_symmetry out);

/* The same, but appends the indices in a chain of stabilisers, whose product is exactly that number. They
 * mean nothing if the call gives up. */
void spr_automorphisms_exactly(const spr_graph *simple, const uint64_t *colours, spr_symmetry out,
                               spr_numbers *indices);

/* Makes this thread's later calls give up, and stop `stop_check`, at its deadline or when spr_must_stop. A
 * call that gives up orders by colour alone, and finds the trivial group, with no generators. NULL turns this
 * off. */
void spr_automorphisms_heed(spr_stop_check *stop_check);

/* As spr_automorphisms, for a graph of up to 32 vertices given by its rows. */
double spr_rows_automorphisms(const uint64_t *rows, uint32_t order, const uint64_t *colours,
                              spr_symmetry out);

/* Canonical forms may differ between versions. */
const char *spr_nauty_version(void);
