#include "tests/support/graphs.h"

#include "io/feed/chunk.h"
#include "io/feed/feed.h"
#include "io/graphs/graph6.h"

static void free_list(void *kept) {
    graph_list *list = kept;
    for (size_t i = 0; i < list->count; i++) spr_graph_free(&list->items[i]);
    spr_free_all(list->items, list);
}

static graph_list *new_list(void) { return test_defer(free_list, spr_alloc(1, sizeof(graph_list))); }

static void add_expression(graph_list *list, const char *expression) {
    spr_error error = {0};
    SPR_AUTO_PTR(spr_feed) *feed = spr_feed_open(&expression, 1, (spr_read_options){0}, &error);
    REQUIRE(CHECK_THAT(feed, "%s", error.message));
    SPR_AUTO_PTR(spr_chunk_reader) *reader = spr_chunk_reader_create();
    SPR_AUTO(spr_bytes) chunk = {0};
    size_t before = list->count;
    for (; spr_feed_next(feed, &chunk, &error) == SPR_FEED_CHUNK; chunk.size = 0) {
        REQUIRE(spr_chunk_open(reader, spr_reader_of(&chunk), &error));
        for (spr_input input; spr_chunk_next(reader, &input, &error) && input.graph;) {
            SPR_AUTO_FREE spr_edges edges = {0};
            spr_graph_list_edges(input.graph, 0, &edges);
            for (size_t i = 0; i < input.graph->surplus.count; i++)
                *SPR_PUSH(&edges) = input.graph->surplus.items[i];
            spr_graph *copy = SPR_PUSH(list);
            *copy = (spr_graph){0};
            (input.graph->directed ? spr_graph_set_arcs : spr_graph_set_edges)(copy, input.graph->order,
                                                                               edges.items, edges.count);
            copy->columns = input.graph->columns;
        }
    }
    REQUIRE(CHECK_THAT(list->count > before && !error.status, "%s", error.message));
}

graph_list graphs_of(const char *format, ...) {
    char text[1000], *rest = text;
    SPR_FORMAT(text, sizeof text, format);
    graph_list *list = new_list();
    while (rest) add_expression(list, strsep(&rest, " "));
    return *list;
}

spr_graph *new_graph(void) {
    graph_list *list = new_list();
    *list = (graph_list){spr_alloc(1, sizeof(spr_graph)), 1, 1};
    return list->items;
}

spr_graph *graph_with(uint32_t order, spr_edges *edges) {
    spr_graph *graph = new_graph();
    spr_graph_set_edges(graph, order, edges->items, edges->count);
    free(edges->items);
    *edges = (spr_edges){0};
    return graph;
}

void add_any_edges(spr_edges *edges, uint32_t order, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t a = (uint32_t)test_random(order), b = (uint32_t)test_random(order);
        *SPR_PUSH(edges) = (spr_edge){a, b};
    }
}

spr_graph *random_connected(uint32_t order, uint32_t extra_edges) {
    spr_edges edges = {0};
    add_any_edges(&edges, order, extra_edges);
    uint64_t reach = 1 + test_random(order); /* from paths to bushes */
    for (uint32_t v = 1; v < order; v++)
        *SPR_PUSH(&edges) = (spr_edge){v, v - 1 - (uint32_t)test_random(spr_min(v, reach))};
    return graph_with(order, &edges);
}

spr_graph *random_graph(uint32_t order, uint32_t most_edges) {
    spr_edges edges = {0};
    add_any_edges(&edges, order, most_edges);
    return graph_with(order, &edges);
}

void shuffle_numbers(uint32_t *numbers, uint32_t count, uint32_t kept) {
    for (uint32_t i = 0; i < count; i++) {
        uint64_t other = i < kept ? i : kept + test_random(i + 1 - kept);
        numbers[i] = other < i ? numbers[other] : i;
        numbers[other] = i;
    }
}

void add_spanning_tree(spr_edges *edges, uint32_t order) {
    SPR_AUTO_FREE uint32_t *name = spr_alloc(order, sizeof *name);
    shuffle_numbers(name, order, 0);
    uint64_t reach = test_random(3) ? 1 + test_random(order) : 1; /* from paths to bushes */
    for (uint32_t v = 1; v < order; v++)
        *SPR_PUSH(edges) = (spr_edge){name[v], name[v - 1 - test_random(spr_min(v, reach))]};
}

void orient_at_random(spr_graph *graph) {
    SPR_AUTO_FREE spr_edges arcs = {0};
    spr_graph_list_edges(graph, 0, &arcs);
    for (size_t i = arcs.count; i--;) {
        spr_edge opposite = {arcs.items[i].b, arcs.items[i].a};
        uint64_t choice = test_random(3);
        if (choice == 1) arcs.items[i] = opposite;
        if (choice == 2) *SPR_PUSH(&arcs) = opposite;
    }
    spr_graph_set_arcs(graph, graph->order, arcs.items, arcs.count);
}

const spr_graph *shuffled_after(const spr_graph *graph, uint32_t kept) {
    static spr_graph copy;
    SPR_AUTO_FREE uint32_t *name = spr_alloc(graph->order, sizeof *name);
    shuffle_numbers(name, graph->order, kept);
    SPR_AUTO_FREE spr_edges edges = {0};
    spr_graph_list_edges(graph, 0, &edges);
    for (size_t i = 0; i < edges.count; i++)
        edges.items[i] = (spr_edge){name[edges.items[i].a], name[edges.items[i].b]};
    spr_graph_set_edges(&copy, graph->order, edges.items, edges.count);
    return &copy;
}

static const char *name_by(void (*write)(const spr_graph *, spr_bytes *), const spr_graph *graph) {
    static spr_bytes text;
    text.size = 0;
    if (graph->order > 200)
        spr_bytes_printf(&text, "%u vertices and %u edges", graph->order, graph->size);
    else
        write(graph, &text);
    return spr_bytes_text(&text);
}

const char *name_of(const spr_graph *graph) { return name_by(spr_graph6_write, graph); }
const char *name_of_multigraph(const spr_graph *graph) { return name_by(spr_multigraph_write, graph); }
