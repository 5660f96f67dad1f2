#include "tests/support/shadows.h"

#include "io/graphs/graph6.h"
#include "tests/support/test.h"

void add_crossing(plain_shadow *shadow, unsigned a, unsigned b) {
    REQUIRE(shadow->size < PLAIN_MOST_CROSSINGS);
    shadow->ends[shadow->size][0] = a;
    shadow->ends[shadow->size++][1] = b;
}

plain_shadow as_shadow(const spr_graph *graph) {
    plain_shadow shadow = {.order = graph->order};
    spr_edges edges = {0};
    spr_graph_list_all_edges(graph, &edges);
    for (size_t i = 0; i < edges.count; i++) add_crossing(&shadow, edges.items[i].a, edges.items[i].b);
    free(edges.items);
    return shadow;
}

void add_spanning_tree(spr_edges *edges, uint32_t order) {
    uint32_t *name = spr_alloc(order, sizeof *name);
    for (uint32_t v = 0; v < order; v++) {
        uint64_t other = test_random(v + 1);
        name[v] = name[other];
        name[other] = v;
    }
    uint64_t reach = test_random(3) ? 1 + test_random(order) : 1; /* from paths to bushes */
    for (uint32_t v = 1; v < order; v++)
        *SPR_PUSH(edges) = (spr_edge){name[v], name[v - 1 - test_random(spr_min(v, reach))]};
    free(name);
}

void add_any_edges(spr_edges *edges, uint32_t order, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t a = (uint32_t)test_random(order), b = (uint32_t)test_random(order);
        *SPR_PUSH(edges) = (spr_edge){a, b};
    }
}

const char *name_of_multigraph(const spr_graph *graph) {
    static spr_bytes text;
    if (graph->order > 200) return name_of(graph);
    text.size = 0;
    spr_multigraph_write(graph, &text);
    return spr_bytes_text(&text);
}
