#include "io/formats/parsed.h"

#include "base/halt.h"
#include "io/graphs/flaw.h"
#include "solver/graph/bundles.h"
#include "solver/graph/draft.h"

enum { EDGES_PER_POLL = 1 << 14 };

void spr_parsed_free(spr_parsed *parsed) {
    spr_vertex_names_clear(&parsed->names);
    spr_free_all(parsed->edges.items, parsed->edge_lines.items, parsed->name_lines.items,
                 parsed->weights.items);
    spr_bytes_free_all(&parsed->flaw.text, &parsed->weight.text);
    *parsed = (spr_parsed){.options = parsed->options};
}

void spr_parsed_clear(spr_parsed *parsed) {
    spr_vertex_names_clear(&parsed->names);
    parsed->edges.count = parsed->edge_lines.count = parsed->name_lines.count = 0;
    parsed->flaw.text.size = parsed->weight.text.size = 0;
    parsed->weights.count = parsed->order = 0;
    parsed->next_weight = 1;
    parsed->has_weights = parsed->is_absent = parsed->needs_option = false;
}

bool spr_parsed_set_order(spr_parsed *parsed, uint64_t order, spr_error *error) {
    if (parsed->options->directed && order > SPR_MOST_VERTICES_FOR_ARCS)
        return spr_refuse(error, "too large: the limit is %d vertices for a list or a matrix of arcs",
                          SPR_MOST_VERTICES_FOR_ARCS);
    if (!spr_graph_fits(order, 0, error)) return false;
    parsed->order = (uint32_t)order;
    return true;
}

bool spr_parsed_add_edge(spr_parsed *parsed, uint32_t a, uint32_t b, spr_error *error) {
    *SPR_PUSH(&parsed->edges) = (spr_edge){a, b};
    *SPR_PUSH(&parsed->edge_lines) = parsed->line;
    if (parsed->options->weights) *SPR_PUSH(&parsed->weights) = parsed->next_weight;
    parsed->next_weight = 1;
    return spr_graph_fits(0, parsed->edges.count, error) &&
           (parsed->edges.count % EDGES_PER_POLL || spr_may_go_on(error));
}

bool spr_parsed_numbered_vertex(const spr_parsed *parsed, spr_slice word, uint32_t *vertex,
                                spr_error *error) {
    uint64_t number = 0;
    if (!spr_slice_count(word, &number) || number < 1 || number > parsed->order)
        return spr_refuse(error, "there is no vertex %.*s: the vertices are 1 to %u", SPR_SHOWN(word),
                          parsed->order);
    *vertex = (uint32_t)number - 1;
    return true;
}

spr_ranked *spr_parsed_sort_edges(const spr_parsed *parsed) {
    const spr_edge *edges = parsed->edges.items;
    spr_ranked *sorted = spr_alloc(parsed->edges.count, sizeof *sorted);
    for (uint32_t i = 0; i < parsed->edges.count; i++)
        sorted[i] = (spr_ranked){spr_min(edges[i].a, edges[i].b) << 32 | spr_max(edges[i].a, edges[i].b), i};
    spr_sort_ranked(sorted, parsed->edges.count);
    return sorted;
}

/* `items` are the edges between one pair of vertices, in the order of the file. Pairs off those given from
 * opposite ends, and marks for removal the one of each pair that runs against the first edge. */
static void merge_pair(spr_edge *edges, const spr_ranked *items, size_t count, size_t *unanswered) {
    uint32_t start = edges[items->item].a;
    size_t forth = 0;
    for (size_t i = 0; i < count; i++) forth += edges[items[i].item].a == start;
    if (start == edges[items->item].b) return;
    if (2 * forth != count) *unanswered = spr_min(*unanswered, items->item);
    for (size_t i = 0, answers = spr_min(forth, count - forth); answers; i++)
        if (edges[items[i].item].a != start) {
            edges[items[i].item].a = SPR_NO_VERTEX;
            answers--;
        }
}

size_t spr_parsed_merge_directions(spr_parsed *parsed, size_t *unanswered) {
    size_t count = parsed->edges.count, kept = 0, first_unanswered = SIZE_MAX;
    spr_edge *edges = parsed->edges.items;
    SPR_AUTO_FREE spr_ranked *sorted = spr_parsed_sort_edges(parsed);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end].rank == sorted[first].rank) end++;
        merge_pair(edges, sorted + first, end - first, &first_unanswered);
    }
    *unanswered = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        if (edges[i].a == SPR_NO_VERTEX) continue;
        if (i == first_unanswered) *unanswered = kept;
        parsed->edge_lines.items[kept] = parsed->edge_lines.items[i];
        if (parsed->weights.count) parsed->weights.items[kept] = parsed->weights.items[i];
        edges[kept++] = edges[i];
    }
    parsed->edges.count = parsed->edge_lines.count = kept;
    if (parsed->weights.count) parsed->weights.count = kept;
    return count - kept;
}

/* Returns the index of the first edge that is a loop or has a parallel one, as spr_flaw_find does. */
static size_t build_weighted(const spr_parsed *parsed, spr_graph *graph) {
    const spr_edge *edges = parsed->edges.items;
    const uint32_t *weights = parsed->weights.items;
    SPR_AUTO_FREE spr_bundles bundles = {0};
    for (size_t i = 0; i < parsed->edges.count; i++)
        *SPR_PUSH(&bundles) = spr_bundle_of(edges[i].a, edges[i].b, weights[i]);
    spr_bundles_tidy(&bundles);
    spr_graph_set_bundles(graph, parsed->order, &bundles);
    size_t i = graph->surplus.count ? 0 : parsed->edges.count;
    while (i < parsed->edges.count &&
           !(weights[i] &&
             (edges[i].a == edges[i].b || spr_bundle_find(&bundles, edges[i].a, edges[i].b)->weight > 1)))
        i++;
    return i;
}

void spr_parsed_build(spr_parsed *parsed, spr_graph *graph) {
    bool directed = parsed->options->directed;
    size_t flawed = parsed->options->weights ? build_weighted(parsed, graph)
                                             : spr_flaw_find(graph, parsed->order, &parsed->edges, directed);
    parsed->flaw.text.size = 0;
    if (flawed == parsed->edges.count) return;
    SPR_AUTO(spr_bytes) a = {0}, b = {0};
    spr_vertex_name(&parsed->names, parsed->edges.items[flawed].a, &a);
    spr_vertex_name(&parsed->names, parsed->edges.items[flawed].b, &b);
    spr_flaw_name(spr_bytes_text(&a), spr_bytes_text(&b), directed, &parsed->flaw.text);
    parsed->flaw.line = parsed->edge_lines.items[flawed];
}
