#include "tests/reference/plain_graph_nim.h"

#include <stdint.h>
#include <stdlib.h>

void plain_add_edge(plain_edges *graph, unsigned a, unsigned b) {
    if (graph->count == PLAIN_MOST_EDGES || a >= 2 * PLAIN_MOST_EDGES || b >= 2 * PLAIN_MOST_EDGES) abort();
    graph->ends[graph->count][0] = a;
    graph->ends[graph->count++][1] = b;
}

unsigned char *plain_graph_nim_all(const plain_edges *graph) {
    uint32_t at[2 * PLAIN_MOST_EDGES] = {0}, vertices = 0;
    for (unsigned e = 0; e < graph->count; e++)
        for (int side = 0; side < 2; side++) {
            at[graph->ends[e][side]] |= 1U << e;
            if (graph->ends[e][side] >= vertices) vertices = graph->ends[e][side] + 1;
        }
    unsigned char *values = calloc(1U << graph->count, 1);
    for (uint32_t edges = 1; edges < 1U << graph->count; edges++) {
        uint64_t seen = 0;
        for (unsigned v = 0; v < vertices; v++)
            for (uint32_t here = edges & at[v], taken = here; taken; taken = (taken - 1) & here)
                seen |= UINT64_C(1) << values[edges & ~taken];
        while (seen >> values[edges] & 1) values[edges]++;
    }
    return values;
}
