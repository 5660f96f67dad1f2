#include "jobs/verify/rows/loading.h"

#include "io/graphs/evaluate.h"
#include "io/graphs/graph6.h"
#include "jobs/query/stored_play.h"

static bool read_graph(spr_case *row, spr_graph_role part, bool as_arcs, spr_error *error) {
    spr_bytes *label = &row->labels[part];
    const char *text = spr_bytes_text(label);
    spr_graph *graph = &row->graphs[part];
    if (spr_graph6_read_small(text, label->size, graph)) return true;
    if (!*text) return spr_fail(error, SPR_FAILED, "the label is empty");
    row->flaw.size = 0;
    if (!spr_expression_begins(text))
        return spr_graph6_read(text, label->size, graph, &row->edges, &row->flaw, error);
    spr_expression expression;
    if (!spr_expression_parse(text, &expression, error)) return false;
    bool ok = (as_arcs ? spr_expression_build_directed : spr_expression_build)(&expression, graph, &row->flaw,
                                                                               error);
    spr_expression_free(&expression);
    return ok;
}

/* A label that is no graph may be the name of a link. */
static bool load_graph(spr_case *row, spr_graph_role part, const spr_cell *const *codes, spr_error *error) {
    spr_graph *graph = &row->graphs[part];
    if (!read_graph(row, part, row->variant->digraphs, error)) {
        if (!codes || !row->labels[part].size) return false;
        if (!codes[part]) {
            row->lack = SPR_LACKS_GRAPH;
            return true;
        }
        if (!spr_graph6_read(codes[part]->text, codes[part]->length, graph, &row->edges, &row->flaw, error))
            return spr_error_locate(error, "graph6");
    }
    if (!row->variant->multigraphs) spr_graph_drop_surplus(graph);
    return true;
}

static bool load_product(spr_case *row, const spr_cell *const *codes, spr_error *error) {
    if (!load_graph(row, SPR_G, codes, error) || !load_graph(row, SPR_H, codes, error)) return false;
    if (row->lack == SPR_LACKS_GRAPH) return true;
    if (row->graphs[SPR_G].directed || row->graphs[SPR_H].directed)
        return spr_fail(error, SPR_FAILED, "a factor is directed");
    if (!spr_plain_product_read(spr_bytes_text(&row->labels[SPR_PRODUCT_LABEL]), &row->product))
        return spr_fail(error, SPR_FAILED, "that is no product");
    row->loaded =
        spr_plain_product_build(&row->product, &row->graphs[SPR_G], &row->graphs[SPR_H], row->graphs) ||
        spr_fail(error, SPR_FAILED, "the product is too large");
    return row->loaded;
}

static bool load_position(spr_case *row, const spr_cell *const *codes, spr_error *error) {
    const spr_plain_game *game = row->game;
    if (!load_graph(row, SPR_OWN_GRAPH, codes, error)) return false;
    if (row->lack == SPR_LACKS_GRAPH) return true;
    if (game && row->graphs->directed && !row->variant->digraphs)
        return spr_fail(error, SPR_FAILED, "the graph is directed");
    const char *position = game ? spr_case_position(row) : NULL;
    row->loaded = !position || game->positions->fits(game, row->graphs, position);
    return row->loaded || spr_fail(error, SPR_FAILED, "the position does not fit the graph and the game");
}

bool spr_case_load(spr_case *row, const spr_cell *const labels[SPR_LABELS], const spr_cell *const *codes,
                   spr_error *error) {
    spr_case_label(row, labels);
    return labels[SPR_PRODUCT_LABEL] ? load_product(row, codes, error) : load_position(row, codes, error);
}

static spr_naming naming_of(const spr_case *row, const spr_field *field, spr_position *plain) {
    const spr_replay *replay = &row->play->replay;
    return field->is_moves ? spr_replay_move_naming(replay, replay->now, plain)
                           : spr_replay_naming(replay, replay->now);
}

spr_cell spr_case_find(spr_case *row, const spr_field *field) {
    spr_cell cell = field->check->find(row, field);
    if (!cell.text || !row->play || !field->names_vertices) return cell;
    spr_position plain;
    SPR_AUTO_FREE char *numbered = spr_copy_text(cell.text, cell.length);
    row->right.size = 0;
    spr_put_named(naming_of(row, field, &plain), numbered, &row->right);
    return spr_cell_bytes(&row->right);
}

bool spr_case_take_text(spr_case *row, const spr_field *field, const spr_cell *cell) {
    spr_position plain;
    row->stored.size = 0;
    if (row->play && field->names_vertices && !spr_naming_is_plain(naming_of(row, field, &plain)))
        return spr_put_numbered(naming_of(row, field, &plain), cell->text, cell->length, &row->stored);
    return spr_bytes_put(&row->stored, cell->text, cell->length), true;
}
