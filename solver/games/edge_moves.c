#include "solver/games/edge_moves.h"

/* Replaces `text` by the position after a move. False if that is not legal. */
static bool take_edge(const spr_rules *rules, const spr_position *from, unsigned side, uint32_t edge,
                      spr_bytes *text) {
    text->size = 0;
    spr_bytes_put_text(text, from->text);
    return rules->partizan->play(from->graph, text->data, side, edge);
}

static bool list_moves(const spr_rules *rules, const spr_position *at, spr_move_list *list) {
    SPR_AUTO_FREE spr_edges edges = {0};
    SPR_AUTO(spr_bytes) after = {0};
    spr_graph_list_edges(at->graph, 0, &edges);
    for (uint32_t i = 0; i < edges.count; i++)
        if (take_edge(rules, at, list->side, i, &after) &&
            !spr_move_list_add(list, "%u-%u", edges.items[i].a, edges.items[i].b))
            return false;
    return true;
}

static bool make_move(const spr_rules *rules, const spr_position *from, spr_named_move move,
                      spr_position *to) {
    uint32_t ends[2];
    if (!spr_move_is(move.name, "#-#", from->graph->order, ends)) return false;
    SPR_AUTO_FREE spr_edges edges = {0};
    spr_graph_list_edges(from->graph, 0, &edges);
    for (uint32_t i = 0; i < edges.count; i++)
        if (edges.items[i].a == spr_min(ends[0], ends[1]) && edges.items[i].b == spr_max(ends[0], ends[1]))
            return take_edge(rules, from, move.side, i, &to->own_text);
    return false;
}

const spr_move_rules spr_edge_moves = {list_moves, make_move, NULL};
