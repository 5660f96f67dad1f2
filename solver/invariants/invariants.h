/* Invariants of a simple graph; its surplus is ignored. Yes and no are 1 and 0. The graph without vertices is
 * connected, bipartite and regular, has one automorphism and an infinite girth, and has 0 for all else. */
#pragma once

#include "base/stop_check.h"
#include "solver/graph/graph.h"

/* The diameter of a disconnected graph, and the girth of a forest. */
#define SPR_INFINITE UINT64_MAX

/* One thread's scratch space, reused from graph to graph. */
typedef struct spr_invariants spr_invariants;

spr_invariants *spr_invariants_create(void);
void spr_invariants_destroy(spr_invariants *space);

typedef struct spr_measuring {
    const spr_graph *graph;
    spr_invariants *space;
    spr_budget *budget; /* pays for memory that is more than linear in the graph */
    spr_stop_check *stop_check;
} spr_measuring;

typedef uint64_t spr_invariant(const spr_measuring *job);

/* These take linear time and never stop. The second three also take a digraph, and ignore its directions. */
spr_invariant spr_find_min_degree, spr_find_max_degree, spr_find_regular;
spr_invariant spr_find_components, spr_find_connected, spr_find_bipartite;

/* A result of these, or of those below, means nothing once the stop check has stopped. */
spr_invariant spr_find_diameter, spr_find_girth, spr_find_triangles, spr_find_matching_number,
    spr_find_clique_number, spr_find_independence_number, spr_find_chromatic_number,
    spr_find_domination_number;

/* The number of orbits of vertices, and the exact number of automorphisms, appended in decimal. Both also
 * take a digraph. Call spr_automorphisms_heed on the job's stop check first, or nauty will not stop. */
spr_invariant spr_find_orbits;
void spr_print_automorphisms(const spr_measuring *job, spr_bytes *digits);
