#include "solver/graph/graph.h"

#include "base/sort.h"

void spr_graph_free(spr_graph *graph) {
    spr_free_all(graph->first.items, graph->adjacent.items, graph->surplus.items);
    *graph = (spr_graph){0};
}

static void set_rows(spr_graph *graph, uint32_t order, const uint64_t *rows, bool directed) {
    uint32_t *first = SPR_RESIZE(&graph->first, order + 1), ends = 0;
    uint32_t *adjacent = SPR_RESIZE(&graph->adjacent, (size_t)order * order);
    for (uint32_t v = 0; v < order; v++) {
        first[v] = ends;
        for (uint64_t rest = graph->rows[v] = rows[v]; rest;) adjacent[ends++] = spr_pop_bit(&rest);
    }
    first[order] = ends;
    graph->order = order;
    graph->size = directed ? ends : ends / 2;
    graph->columns = 0;
    graph->directed = directed;
}

void spr_graph_drop_surplus(spr_graph *graph) {
    graph->surplus.count = 0;
    graph->lost_surplus = false;
}

static void set_aside(spr_graph *graph, uint32_t a, uint32_t b) {
    *SPR_PUSH(&graph->surplus) = (spr_edge){(uint32_t)spr_min(a, b), (uint32_t)spr_max(a, b)};
}

void spr_graph_set_rows(spr_graph *graph, uint32_t order, const uint64_t *rows) {
    spr_graph_drop_surplus(graph);
    set_rows(graph, order, rows, false);
}

static spr_edge set_small(spr_graph *graph, uint32_t order, const spr_edge *edges, size_t count,
                          bool directed) {
    spr_edge flaw = {SPR_NO_VERTEX, SPR_NO_VERTEX};
    uint64_t *rows = memset(graph->rows, 0, order * sizeof *rows);
    for (size_t i = count; i--;) {
        spr_edge edge = edges[i];
        if (edge.a == edge.b || rows[edge.a] & spr_bit(edge.b)) {
            flaw = edge;
            if (!directed) set_aside(graph, edge.a, edge.b);
            continue;
        }
        rows[edge.a] |= spr_bit(edge.b);
        if (!directed) rows[edge.b] |= spr_bit(edge.a);
    }
    set_rows(graph, order, rows, directed);
    return flaw;
}

static spr_edge tidy_lists(spr_graph *graph) {
    spr_edge flaw = {SPR_NO_VERTEX, SPR_NO_VERTEX};
    uint32_t *first = graph->first.items, *adjacent = graph->adjacent.items, kept = 0;
    for (uint32_t v = 0; v < graph->order; v++) {
        uint32_t from = first[v], to = first[v + 1];
        spr_sort_numbers(adjacent + from, to - from);
        first[v] = kept;
        for (uint32_t i = from, loop_ends = 0; i < to; i++) {
            if (adjacent[i] != v && (kept == first[v] || adjacent[kept - 1] != adjacent[i])) {
                adjacent[kept++] = adjacent[i];
                continue;
            }
            if (flaw.a == SPR_NO_VERTEX) flaw = (spr_edge){v, adjacent[i]};
            if (!graph->directed && (adjacent[i] == v ? loop_ends++ % 2 : adjacent[i] > v))
                set_aside(graph, v, adjacent[i]);
        }
    }
    first[graph->order] = kept;
    graph->size = graph->directed ? kept : kept / 2;
    return flaw;
}

static spr_edge set_listed(spr_graph *graph, uint32_t order, const spr_edge *edges, size_t count,
                           bool directed) {
    spr_graph_drop_surplus(graph);
    if (order <= SPR_WORD_VERTICES) return set_small(graph, order, edges, count, directed);
    uint32_t *first = SPR_RESIZE(&graph->first, order + 1),
             *adjacent = SPR_RESIZE(&graph->adjacent, directed ? count : 2 * count);
    memset(first, 0, (order + 1) * sizeof *first);
    for (size_t i = 0; i < count; i++) first[edges[i].a]++, first[edges[i].b] += !directed;
    for (uint32_t v = 0; v < order; v++) first[v + 1] += first[v];
    for (size_t i = count; i--;) {
        adjacent[--first[edges[i].a]] = edges[i].b;
        if (!directed) adjacent[--first[edges[i].b]] = edges[i].a;
    }
    graph->order = order;
    graph->directed = directed;
    graph->columns = 0;
    return tidy_lists(graph);
}

spr_edge spr_graph_set_edges(spr_graph *graph, uint32_t order, const spr_edge *edges, size_t count) {
    return set_listed(graph, order, edges, count, false);
}

spr_edge spr_graph_set_arcs(spr_graph *graph, uint32_t order, const spr_edge *arcs, size_t count) {
    return set_listed(graph, order, arcs, count, true);
}

bool spr_adjacent(const spr_graph *graph, uint32_t v, uint32_t w) {
    if (spr_graph_is_small(graph)) return graph->rows[v] >> w & 1;
    const uint32_t *list = spr_neighbours(graph, v);
    uint32_t low = 0, high = spr_degree(graph, v);
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (list[middle] == w) return true;
        if (list[middle] < w)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

bool spr_are_twins(const spr_graph *graph, uint32_t v, uint32_t w) {
    if (spr_graph_is_small(graph)) return !((graph->rows[v] ^ graph->rows[w]) & ~(spr_bit(v) | spr_bit(w)));
    if (spr_degree(graph, v) != spr_degree(graph, w)) return false;
    const uint32_t *other = spr_neighbours(graph, w);
    SPR_EACH_NEIGHBOUR(u, graph, v) {
        if (*u == w) continue;
        other += *other == v;
        if (*u != *other++) return false;
    }
    return true;
}

uint32_t spr_largest_degree(const spr_graph *graph) {
    uint32_t largest = 0;
    for (uint32_t v = 0; v < graph->order; v++) largest = (uint32_t)spr_max(largest, spr_degree(graph, v));
    return largest;
}

void spr_graph_spread(const spr_graph *graph, uint32_t *queue, size_t count, uint32_t *depth) {
    for (size_t i = 0; i < count; i++)
        SPR_EACH_NEIGHBOUR(w, graph, queue[i])
            if (!depth[*w]) depth[queue[count++] = *w] = depth[queue[i]] + 1;
}

void spr_graph_list_edges(const spr_graph *graph, uint32_t shift, spr_edges *edges) {
    for (uint32_t v = 0; v < graph->order; v++)
        SPR_EACH_NEIGHBOUR(w, graph, v)
            if (graph->directed || v < *w) *SPR_PUSH(edges) = (spr_edge){v + shift, *w + shift};
}

static int compare_edges(const void *first, const void *second) {
    const spr_edge *x = first, *y = second;
    return x->a != y->a ? (x->a > y->a) - (x->a < y->a) : (x->b > y->b) - (x->b < y->b);
}

void spr_graph_list_all_edges(const spr_graph *graph, spr_edges *edges) {
    size_t first = edges->count;
    spr_graph_list_edges(graph, 0, edges);
    for (size_t i = 0; i < graph->surplus.count; i++) *SPR_PUSH(edges) = graph->surplus.items[i];
    if (graph->surplus.count)
        qsort(edges->items + first, edges->count - first, sizeof *edges->items, compare_edges);
}

void spr_graph_write(const spr_graph *graph, spr_bytes *bytes) {
    SPR_AUTO_FREE spr_edges edges = {0};
    spr_graph_list_edges(graph, 0, &edges);
    spr_bytes_put_numbers(bytes, graph->directed, graph->order, graph->columns, edges.count);
    spr_bytes_put(bytes, edges.items, edges.count * sizeof *edges.items);
}

void spr_graph_read(spr_reader *reader, spr_graph *graph) {
    bool directed = spr_reader_number(reader);
    uint32_t order = (uint32_t)spr_reader_number(reader), columns = (uint32_t)spr_reader_number(reader);
    size_t count = spr_reader_number(reader), bytes = count * sizeof(spr_edge);
    SPR_AUTO_FREE spr_edge *aligned =
        memcpy(spr_alloc(count, sizeof *aligned), spr_reader_take(reader, bytes), bytes);
    set_listed(graph, order, aligned, count, directed);
    graph->columns = columns;
}

/* No vertex has both a twin that it is adjacent to and one that it is not, so the two passes never clash. */
void spr_twins_find(const spr_graph *graph, spr_numbers *twin) {
    uint32_t *least = SPR_RESIZE(twin, graph->order);
    SPR_AUTO_FREE spr_ranked *ranked = spr_alloc(graph->order, sizeof *ranked);
    for (uint32_t v = 0; v < graph->order; v++) least[v] = v;
    for (unsigned closed = 0; closed < 2; closed++) {
        for (uint32_t v = 0; v < graph->order; v++) {
            ranked[v] = (spr_ranked){closed ? spr_mix(v) : 0, v};
            SPR_EACH_NEIGHBOUR(w, graph, v) ranked[v].rank += spr_mix(*w);
        }
        spr_sort_ranked(ranked, graph->order);
        for (uint32_t i = 1, first = 0; i < graph->order; i++) {
            if (ranked[i].rank != ranked[first].rank)
                first = i;
            else if (spr_are_twins(graph, ranked[first].item, ranked[i].item))
                least[ranked[i].item] = least[ranked[first].item];
        }
    }
}
