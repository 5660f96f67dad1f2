/* Questions about the impartial games whose positions are plain graphs. */
#include "solver/search/questions.h"
#include "solver/theory/rarity.h"

/* Adds the vertices that the last pairing mirrored to a list that does not have them. */
static void list_mirrored(const spr_solver *solver, spr_numbers *list) {
    for (uint32_t v = 0; v < solver->graph->order; v++)
        if (solver->pairing.image.items[v] != SPR_NO_VERTEX) *SPR_PUSH(list) = v;
}

static spr_edit deleting(spr_edit edit, const spr_numbers *vertices) {
    edit.deleted = vertices->items;
    edit.deleted_count = (uint32_t)vertices->count;
    return edit;
}

/* Where play has deleted vertices from a board that stays begun, an edit must delete those too. */
static spr_edit on_board(spr_solver *solver, const spr_edit *edit) {
    if (!solver->origin || !solver->search.rules->keeps_board) return *edit;
    spr_numbers *deleted = &solver->on_board;
    deleted->count = 0;
    for (uint32_t i = 0; i < edit->deleted_count; i++) *SPR_PUSH(deleted) = solver->origin[edit->deleted[i]];
    for (uint32_t v = 0, left = 0; v < solver->board->order; v++)
        if (left < solver->graph->order && solver->origin[left] == v)
            left++;
        else
            *SPR_PUSH(deleted) = v;
    return deleting(*edit, deleted);
}

uint32_t spr_graph_search(spr_solver *solver, const spr_edit *edit, uint32_t target) {
    const spr_edit posed = on_board(solver, edit);
    return spr_search_solve(spr_solver_search(solver), &posed, target);
}

uint32_t spr_graph_recall(spr_solver *solver, const spr_edit *edit, uint32_t target) {
    const spr_edit posed = on_board(solver, edit);
    return spr_search_recall(spr_solver_search(solver), &posed, target);
}

/* Mirrored pieces are worth 0, and so can be left out. */
static spr_edit without_mirrored(spr_solver *solver) {
    solver->mirrored.count = 0;
    spr_pairing_find(&solver->pairing, solver->graph, NULL, solver->search.rules->is_easy,
                     &solver->search.stop_check);
    list_mirrored(solver, &solver->mirrored);
    return deleting((spr_edit){0}, &solver->mirrored);
}

typedef struct move_search {
    spr_solver *solver;
    spr_stop_check stop_check;
    spr_bytes *name;
    bool found;
} move_search;

/* The move, with the mirrored pieces taken away too. */
static spr_edit after(spr_solver *solver, const spr_edit *move) {
    solver->deleted.count = 0;
    for (size_t i = 0; i < solver->mirrored.count; i++)
        *SPR_PUSH(&solver->deleted) = solver->mirrored.items[i];
    for (uint32_t i = 0; i < move->deleted_count; i++) *SPR_PUSH(&solver->deleted) = move->deleted[i];
    return deleting(*move, &solver->deleted);
}

static bool judge(move_search *self, const spr_edit *move, spr_edit result) {
    spr_solver *solver = self->solver;
    self->found = spr_graph_search(solver, &result, 0) == 0;
    if (self->found && self->name) solver->search.rules->name_move(move, self->name);
    return !self->found && spr_solver_is_running(solver);
}

static bool try_any(void *context, const spr_edit *move) {
    return judge(context, move, after(((move_search *)context)->solver, move));
}

static bool try_mirror(void *context, const spr_edit *move) {
    move_search *self = context;
    spr_solver *solver = self->solver;
    spr_edit result = after(solver, move);
    bool easy = spr_pairing_find(&solver->pairing, solver->graph, &result, solver->search.rules->is_easy,
                                 &self->stop_check);
    if (self->stop_check.stop != SPR_RUNNING) return false;
    if (!easy) return true;
    list_mirrored(solver, &solver->deleted);
    return judge(self, move, deleting(*move, &solver->deleted));
}

/* Looks in the one hard piece for a move that leaves only mirrored and easy pieces, adding up to a loss. */
static bool find_mirror_move(spr_solver *solver, spr_bytes *name) {
    if (solver->pairing.hard.count != 1 || !spr_solver_is_running(solver)) return false;
    const spr_graph *graph = solver->graph;
    uint32_t piece = *solver->pairing.hard.items, count = spr_piece_order(&solver->pairing.pieces, piece);
    SPR_AUTO_FREE spr_ranked *vertices = spr_alloc(count, sizeof *vertices);
    for (uint32_t i = 0; i < count; i++)
        vertices[i].item = spr_piece_vertices(&solver->pairing.pieces, piece)[i];
    move_search self = {.solver = solver, .name = name, .stop_check = spr_solver_mirror_limit(solver)};
    spr_rank_by_rarity(graph, vertices, count);
    spr_twins_find(graph, &solver->twin);
    spr_move_query query = {
        .graph = graph, .twin = solver->twin.items, .likely = true, .visit = try_mirror, .context = &self};
    for (uint32_t i = 0; i < count; i++) {
        query.vertex = vertices[i].item;
        if (query.twin[query.vertex] == query.vertex && !solver->search.rules->moves(&query)) break;
    }
    return self.found;
}

uint32_t spr_graph_solve(spr_solver *solver, unsigned side SPR_UNUSED, uint32_t target) {
    spr_search *search = spr_solver_search(solver);
    uint32_t value = SPR_ANY_VALUE;
    spr_edit edit = {0};
    if (search->rules->mirrors && solver->graph->order <= SPR_WORD_TREE_VERTICES)
        value = spr_graph_recall(solver, &edit, target);
    if (search->rules->mirrors && value == SPR_ANY_VALUE) {
        edit = without_mirrored(solver);
        if (target == 0 && find_mirror_move(solver, NULL)) value = SPR_OTHER_VALUE;
    }
    if (value == SPR_ANY_VALUE && solver->lacks_memory)
        spr_request_stop(&search->stop_check, SPR_STOP_MEMORY);
    if (value == SPR_ANY_VALUE && spr_solver_is_running(solver))
        value = spr_graph_search(solver, &edit, target);
    return value;
}

bool spr_graph_winning_move(spr_solver *solver, unsigned side SPR_UNUSED, spr_bytes *name) {
    if (solver->search.rules->mirrors) {
        without_mirrored(solver);
        if (find_mirror_move(solver, name)) return true;
    }
    const spr_graph *graph = solver->graph;
    spr_twins_find(graph, &solver->twin);
    move_search self = {.solver = solver, .name = name};
    spr_move_query query = {.graph = graph, .twin = solver->twin.items, .visit = try_any, .context = &self};
    for (size_t passed = 0; query.vertex < graph->order && spr_solver_is_running(solver); query.vertex++) {
        if (passed < solver->mirrored.count && solver->mirrored.items[passed] == query.vertex)
            passed++;
        else if (!solver->search.rules->moves(&query))
            break;
    }
    return self.found;
}
