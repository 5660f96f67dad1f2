/* These routines of nauty's work on the stack alone, so any thread may call them. Its girth, diamstats and
 * isbipartite keep scratch arrays in static variables, which nothing frees when a thread ends and which some
 * builds share among threads. They also need a whole adjacency matrix, and cannot be interrupted. */
#include "solver/invariants/tiny.h"

#include <gtools.h>
#include <gutils.h>

/* nauty counts bits from the top, so with the vertices in reverse a row converts by one shift. */
static graph *convert(const spr_graph *tiny, graph *rows) {
    for (uint32_t v = 0; v < tiny->order; v++)
        rows[tiny->order - 1 - v] = (setword)((setword)tiny->rows[v] << (WORDSIZE - tiny->order));
    return rows;
}

uint64_t spr_tiny_components(const spr_graph *tiny) {
    graph rows[SPR_TINY_VERTICES];
    return tiny->order ? (uint64_t)numcomponents1(convert(tiny, rows), (int)tiny->order) : 0;
}

uint64_t spr_tiny_triangles(const spr_graph *tiny) {
    graph rows[SPR_TINY_VERTICES];
    return (uint64_t)numtriangles1(convert(tiny, rows), (int)tiny->order);
}

uint64_t spr_tiny_clique(const spr_graph *tiny) {
    graph rows[SPR_TINY_VERTICES];
    return tiny->order ? (uint64_t)maxcliquesize(convert(tiny, rows), 1, (int)tiny->order) : 0;
}

uint64_t spr_tiny_independent_set(const spr_graph *tiny) {
    graph rows[SPR_TINY_VERTICES];
    return tiny->order ? (uint64_t)maxindsetsize(convert(tiny, rows), 1, (int)tiny->order) : 0;
}
