#include "solver/games/graph_nim/moves.h"

#include "solver/games/graph_nim/bundle_cuts.h"

enum { PAIRED_NEIGHBOURS = 24 };

void spr_cuts_free(spr_cuts *cuts) {
    spr_free_all(cuts->neighbours.items, cuts->starts.items, cuts->taken.items, cuts->cut.items);
}

uint64_t spr_cuts_begin(spr_cuts *cuts, const spr_graph *graph, const uint32_t *twin, uint32_t hub) {
    uint32_t degree = spr_degree(graph, hub);
    spr_ranked *neighbours = SPR_RESIZE(&cuts->neighbours, degree);
    for (uint32_t i = 0; i < degree; i++) {
        uint32_t w = spr_neighbours(graph, hub)[i];
        neighbours[i] = (spr_ranked){(uint64_t)spr_degree(graph, w) << 32 | twin[w], w};
    }
    spr_sort_ranked(neighbours, degree);
    cuts->starts.count = cuts->taken.count = 0;
    for (uint32_t i = 0; i < degree; i++)
        if (!i || neighbours[i].rank != neighbours[i - 1].rank) *SPR_PUSH(&cuts->starts) = i;
    *SPR_PUSH(&cuts->starts) = degree;
    uint64_t count = 1;
    for (size_t c = 0; c + 1 < cuts->starts.count; c++) {
        uint32_t size = *SPR_PUSH(&cuts->taken) = cuts->starts.items[c + 1] - cuts->starts.items[c];
        if (__builtin_mul_overflow(count, size + 1, &count)) count = UINT64_MAX;
    }
    cuts->move = (spr_edit){.hub = hub, .cut = SPR_RESIZE(&cuts->cut, degree)};
    return count - (count < UINT64_MAX);
}

bool spr_cuts_next(spr_cuts *cuts) {
    uint32_t *taken = cuts->taken.items, count = 0;
    const uint32_t *starts = cuts->starts.items;
    if (cuts->move.cut_count) {
        size_t c = 0;
        for (; !taken[c]; c++) taken[c] = starts[c + 1] - starts[c];
        taken[c]--;
    }
    for (size_t c = 0; c < cuts->taken.count; c++)
        for (uint32_t i = 0; i < taken[c]; i++)
            cuts->cut.items[count++] = cuts->neighbours.items[starts[c] + i].item;
    cuts->move.cut_count = count;
    return count != 0;
}

/* Visits the move that cuts the edges to the ith and jth neighbours, and the one that cuts all others. */
static bool visit_both(spr_cuts *cuts, const spr_move_query *query, size_t i, size_t j) {
    for (unsigned keeping = 0; keeping < 2; keeping++) {
        cuts->move.cut_count = 0;
        for (size_t k = 0; k < cuts->neighbours.count; k++)
            if ((k == i || k == j) != keeping)
                cuts->cut.items[cuts->move.cut_count++] = cuts->neighbours.items[k].item;
        if (cuts->move.cut_count && !query->visit(query->context, &cuts->move)) return false;
    }
    return true;
}

/* Visits the moves that cut, or keep, at most two edges, since those are the likeliest to leave a mirror.
 * Neighbours of low degree come first. */
static bool visit_likely(spr_cuts *cuts, const spr_move_query *query) {
    const uint32_t *starts = cuts->starts.items;
    bool more = visit_both(cuts, query, SIZE_MAX, SIZE_MAX);
    for (size_t c = 0; more && c < cuts->taken.count; c++) {
        more = visit_both(cuts, query, starts[c], starts[c]) &&
               (cuts->taken.items[c] == 1 || visit_both(cuts, query, starts[c], starts[c] + 1));
        for (size_t d = 0; more && d < c && c < PAIRED_NEIGHBOURS; d++)
            more = visit_both(cuts, query, starts[d], starts[c]);
    }
    return more;
}

bool spr_graph_nim_moves(const spr_move_query *query) {
    SPR_AUTO(spr_cuts) cuts = {0};
    spr_cuts_begin(&cuts, query->graph, query->twin, query->vertex);
    bool more = !query->likely || visit_likely(&cuts, query);
    while (more && !query->likely && spr_cuts_next(&cuts)) more = query->visit(query->context, &cuts.move);
    return more;
}

void spr_graph_nim_name_move(const spr_edit *move, spr_bytes *text) {
    size_t bytes = move->cut_count * sizeof *move->cut;
    SPR_AUTO_FREE uint32_t *ends = memcpy(spr_alloc(move->cut_count, sizeof *ends), move->cut, bytes);
    spr_sort_numbers(ends, move->cut_count);
    spr_bytes_put_decimal(text, move->hub);
    for (uint32_t i = 0; i < move->cut_count; i++) {
        spr_bytes_put_char(text, i ? ',' : ':');
        spr_bytes_put_decimal(text, ends[i]);
    }
}

/* ---- Every move, by name ---- */

/* Lists the moves whose names go on from `name` with the bundles from the `first`. A move within one bundle
 * is listed at its lesser end. */
static bool list_cuts(const spr_bundle_cuts *all, uint32_t hub, uint32_t first, spr_bytes *name,
                      spr_move_list *list) {
    size_t length = name->size;
    for (uint32_t i = first; i < spr_count_bundles_at(all, hub); i++) {
        spr_bundle bundle = all->before->items[spr_bundles_at(all, hub)[i]];
        for (uint32_t taken = 1; taken <= bundle.weight; taken++, name->size = length) {
            spr_name_cut(!first, spr_other_end(bundle, hub), taken, name);
            if ((first || hub == bundle.a) && !spr_move_list_add(list, "%s", spr_bytes_text(name)))
                return false;
            if (!list_cuts(all, hub, i + 1, name, list)) return false;
        }
    }
    return true;
}

/* Each move that is listed will be made, and that copies the graph's surplus. */
static bool list_all(const spr_rules *rules SPR_UNUSED, const spr_position *at, spr_move_list *list) {
    const spr_graph *graph = at->graph;
    if (!list->most && spr_largest_degree(graph) > spr_lowest_bit(SPR_MOST_MOVES)) return false;
    SPR_AUTO(spr_bytes) name = {0};
    SPR_AUTO_FREE spr_bundles bundles = {0};
    SPR_AUTO(spr_bundle_cuts) all = {0};
    spr_graph_list_bundles(graph, &bundles);
    spr_bundle_cuts_open(&all, graph->order, &bundles);
    for (uint32_t hub = 0; hub < graph->order; hub++) {
        spr_bytes_set(&name, "%u", hub);
        if (!list_cuts(&all, hub, 0, &name, list)) return false;
    }
    return list->most || list->moves.count * graph->surplus.count <= SPR_MOST_COPIED_EDGES;
}

/* A neighbour may be named several times, or once with a count: 3:0,0,7 is 3:0=2,7. */
static bool make(const spr_rules *rules SPR_UNUSED, const spr_position *from, spr_named_move move,
                 spr_position *to) {
    const spr_graph *graph = from->graph;
    SPR_AUTO_FREE spr_bundles bundles = {0};
    uint32_t hub = 0, end = 0;
    if (!spr_move_scan(&move.name, "#", graph->order, &hub) || *move.name != ':') return false;
    spr_graph_list_bundles(graph, &bundles);
    for (const char *pattern = ":#"; *move.name; pattern = ",#") {
        uint32_t taken = 1;
        if (!spr_move_scan(&move.name, pattern, graph->order, &end)) return false;
        spr_move_scan(&move.name, "=#", UINT32_MAX, &taken);
        spr_bundle *bundle = spr_bundle_find(&bundles, hub, end);
        if (!bundle || !taken || taken > bundle->weight) return false;
        bundle->weight -= taken;
    }
    spr_graph_set_bundles(&to->own_graph, graph->order, &bundles);
    to->graph = &to->own_graph;
    return true;
}

const spr_move_rules spr_graph_nim_move_rules = {list_all, make, NULL};
