#include "solver/games/graph_nim/multi.h"

#include "solver/search/questions.h"

void spr_multi_player_free(spr_multi_player *self) {
    spr_boxes_forget(&self->boxes);
    spr_weighted_reduction_free(&self->reduction);
    spr_weighted_keys_free(&self->keys);
    spr_bundle_cuts_free(&self->cuts);
    spr_graph_free(&self->simple);
    spr_free_all(self->part.items, self->start.items, self->unswept.items, self->edges.items);
}

bool spr_multi_admits(const void *settings SPR_UNUSED, const spr_graph *graph, spr_error *error) {
    if (!graph->surplus.count || graph->size + graph->surplus.count <= SPR_BOX_WEIGHT) return true;
    SPR_AUTO_FREE spr_bundles bundles = {0};
    SPR_AUTO(spr_weighted_reduction) reduction = {0};
    spr_graph_list_bundles(graph, &bundles);
    spr_weighted_reduce(&reduction, graph->order, &bundles);
    for (size_t i = 0; i < reduction.pieces.count; i++) {
        const spr_weighted *piece = &reduction.pieces.items[i];
        if (piece->order > 1 && piece->weight > SPR_BOX_WEIGHT && piece->weight > piece->source_count)
            return spr_fail(error, SPR_BAD_INPUT,
                            "too large: the limit is %d edges for a component that has parallel edges and is "
                            "not a star, and one has %u",
                            SPR_BOX_WEIGHT, piece->weight);
    }
    return true;
}

/* ---- What the search asks ---- */

static void give_pieces(spr_multi_player *self, uint32_t order, const spr_bundles *bundles,
                        spr_simple_engine simple, spr_sink *sink) {
    spr_weighted_reduce(&self->reduction, order, bundles);
    for (size_t i = 0; i < self->reduction.pieces.count; i++) {
        const spr_weighted *piece = &self->reduction.pieces.items[i];
        if (piece->order == 1) {
            spr_sink_nimber(sink, piece->weight);
        } else if (spr_weighted_is_simple(piece)) {
            spr_weighted_spell_out(piece, &self->edges, &self->simple);
            simple.give(simple.player, &self->simple, NULL, sink);
        } else {
            spr_sink_part(sink, spr_weighted_key(&self->keys, piece), piece->weight);
        }
    }
    spr_keep_going(self->boxes.stop_check, 4 * (order + bundles->count));
}

void spr_multi_options(spr_multi_player *self, spr_key key, spr_simple_engine simple, spr_sink *sink) {
    uint32_t order = spr_weighted_decode(key, &self->part);
    spr_bundle_cuts_open(&self->cuts, order, &self->part);
    for (uint32_t hub = 0; hub < order; hub++)
        for (spr_bundle_cuts_begin(&self->cuts, hub); spr_bundle_cuts_next(&self->cuts);) {
            give_pieces(self, order, &self->cuts.after, simple, sink);
            if (!spr_sink_end(sink, 0)) return;
        }
}

typedef struct posed {
    uint32_t order;
    const spr_bundles *bundles;
    uint32_t nimber; /* of the pieces that have been taken out */
} posed;

void spr_multi_position(spr_multi_player *self, const void *state, spr_simple_engine simple, spr_sink *sink) {
    const posed *position = state;
    spr_sink_nimber(sink, position->nimber);
    give_pieces(self, position->order, position->bundles, simple, sink);
}

/* ---- What the solver asks ---- */

/* Answers as spr_search_solve does, for tidy bundles on the solver's vertices, of which some may be empty. */
static uint32_t solve_bundles(spr_multi_player *self, spr_solver *solver, const spr_bundles *bundles,
                              uint32_t target) {
    bool misere = solver->search.rules->misere, is_endless = false;
    posed rest = {solver->graph->order, &self->unswept, 0};
    spr_bundle *unswept = SPR_RESIZE(&self->unswept, bundles->count);
    for (size_t i = 0; i < bundles->count; i++) unswept[i] = bundles->items[i];
    spr_weighted_reduce(&self->reduction, rest.order, bundles);
    const spr_weighted *pieces = self->reduction.pieces.items;
    size_t count = self->reduction.pieces.count, together = misere ? count : 1;
    for (size_t i = 0; i < count && spr_solver_is_running(solver); i += together) {
        uint32_t value = 0;
        spr_box_verdict verdict =
            spr_boxes_value(&self->boxes, bundles, pieces + i, together, misere, &value);
        is_endless |= verdict == SPR_BOX_TOO_LARGE;
        if (verdict != SPR_BOX_HAS_VALUE) continue;
        if (misere) return value;
        rest.nimber ^= value;
        for (uint32_t j = 0; j < pieces[i].source_count; j++) unswept[pieces[i].sources[j].given].weight = 0;
    }
    if (!spr_solver_is_running(solver)) return SPR_OTHER_VALUE;
    const spr_edit edit = {.state = &rest};
    if (!solver->lacks_memory && !is_endless) return spr_graph_search(solver, &edit, target);
    uint32_t value = spr_graph_recall(solver, &edit, target); /* equal pieces may cancel */
    if (value == SPR_ANY_VALUE) spr_request_stop(&solver->search.stop_check, SPR_STOP_MEMORY);
    return value == SPR_ANY_VALUE ? SPR_OTHER_VALUE : value;
}

/* A mirror of the simple graph need not keep the weights, so one is sought only among the components that
 * have no surplus. Those that are mirrored are worth 0. */
static void drop_mirrored(spr_solver *solver, spr_bundles *bundles) {
    const spr_graph *graph = solver->graph;
    SPR_AUTO_FREE uint32_t *weighted = spr_alloc(graph->order, sizeof *weighted),
                           *depth = spr_alloc(graph->order, sizeof *depth);
    uint32_t count = 0;
    for (const spr_bundle *each = bundles->items; each < bundles->items + bundles->count; each++)
        if ((each->weight > 1 || each->a == each->b) && !depth[each->a])
            depth[weighted[count++] = each->a] = 1;
    spr_graph_spread(graph, weighted, count, depth);
    count = 0;
    for (uint32_t v = 0; v < graph->order; v++)
        if (depth[v]) weighted[count++] = v;
    if (count == graph->order) return;
    spr_pairing_find(&solver->pairing, graph, &(spr_edit){.deleted = weighted, .deleted_count = count},
                     solver->search.rules->is_easy, &solver->search.stop_check);
    for (spr_bundle *each = bundles->items; each < bundles->items + bundles->count; each++)
        if (solver->pairing.image.items[each->a] != SPR_NO_VERTEX) each->weight = 0;
    spr_bundles_tidy(bundles);
}

static void list_start(spr_multi_player *self, spr_solver *solver) {
    spr_solver_search(solver);
    spr_graph_list_bundles(solver->graph, &self->start);
    if (solver->search.rules->mirrors) drop_mirrored(solver, &self->start);
}

uint32_t spr_multi_solve(spr_multi_player *self, spr_solver *solver, uint32_t target) {
    list_start(self, solver);
    return solve_bundles(self, solver, &self->start, target);
}

/* A star may have millions of moves, but the value of the rest says which of them wins. That holds in
 * misère play too, where a game's value is the one heap that makes a loss of it. */
static bool wins_at_star(spr_multi_player *self, spr_solver *solver, spr_bundle_cuts *cuts) {
    spr_cut_slot *heap = cuts->slots.items;
    spr_bundle_cuts_leave(cuts, heap, 0);
    uint32_t rest = solve_bundles(self, solver, &cuts->after, SPR_ANY_VALUE);
    spr_bundle_cuts_leave(cuts, heap, (uint32_t)spr_min(rest, heap->weight));
    return rest < heap->weight;
}

static bool wins_at_vertex(spr_multi_player *self, spr_solver *solver, spr_bundle_cuts *cuts) {
    if (spr_bundle_cuts_at_star(cuts)) return wins_at_star(self, solver, cuts);
    while (spr_solver_is_running(solver) && spr_bundle_cuts_next(cuts))
        if (solve_bundles(self, solver, &cuts->after, 0) == 0) return true;
    return false;
}

bool spr_multi_winning_move(spr_multi_player *self, spr_solver *solver, spr_bytes *name) {
    SPR_AUTO(spr_bundle_cuts) cuts = {0};
    list_start(self, solver);
    spr_bundle_cuts_open(&cuts, solver->graph->order, &self->start);
    for (uint32_t hub = 0; hub < solver->graph->order && spr_solver_is_running(solver); hub++) {
        spr_bundle_cuts_begin(&cuts, hub);
        if (!wins_at_vertex(self, solver, &cuts) || !spr_solver_is_running(solver)) continue;
        spr_bundle_cuts_name(&cuts, name);
        return true;
    }
    return false;
}
