/* The plain rules of partizan Arc Kayles. A position is the edges that are open to each side. */
#include "solver/plain/checks.h"

static bool set_up(const spr_graph *graph, const char *letters, spr_plain_board *board,
                   spr_plain_position *position) {
    if (!spr_plain_set_up_edges(graph, NULL, board, position)) return false;
    *position = (spr_plain_position){0};
    for (uint32_t edge = 0; edge < graph->size; edge++)
        for (unsigned side = 0; side < 2; side++)
            if (spr_plain_is_open(letters, edge, side)) position->open[side] |= spr_bit(edge);
    return true;
}

static uint64_t all_vertices(const spr_plain_board *board, spr_plain_position position SPR_UNUSED,
                             unsigned side SPR_UNUSED) {
    return spr_low_bits(board->order);
}

static uint64_t greater_ends(const spr_plain_board *board, spr_plain_position position, spr_plain_move move) {
    uint64_t ends = 0, open = board->edges_at[move.vertex] & position.open[move.side];
    for (uint32_t w = move.vertex + 1; open && w < board->order; w++)
        if (open & board->edges_at[w]) ends |= spr_bit(w);
    return ends;
}

static spr_plain_position play(const spr_plain_board *board, spr_plain_position position,
                               spr_plain_move move) {
    return spr_plain_close(position,
                           board->edges_at[move.vertex] | board->edges_at[spr_lowest_bit(move.ends)]);
}

/* 3-7 takes that edge. */
static bool read_move(const char **text, const spr_graph *graph, const char *letters, spr_plain_move *move) {
    uint32_t end = 0;
    if (!spr_plain_take_vertex(text, graph, &move->vertex) || !spr_plain_take_char(text, '-') ||
        !spr_plain_take_vertex(text, graph, &end))
        return false;
    move->ends = spr_bit(end);
    SPR_AUTO_FREE spr_edges edges = {0};
    spr_graph_list_edges(graph, 0, &edges);
    for (uint32_t i = 0; i < edges.count; i++)
        if (edges.items[i].a == move->vertex && edges.items[i].b == end)
            return spr_plain_is_open(letters, i, move->side);
    return false;
}

/* The winning move is defined to be the least. */
static const spr_check checks[] = {{SPR_MOVE_CHECK(spr_examine_move), .find = spr_plain_find_least_moves},
                                   {0}};

const spr_plain_game spr_plain_partizan_arc_kayles = {set_up,
                                                      spr_plain_each_move,
                                                      play,
                                                      read_move,
                                                      all_vertices,
                                                      greater_ends,
                                                      .partizan = true,
                                                      .positions = &spr_plain_letter_positions,
                                                      .letters = ".LR",
                                                      .closed_letters = "x",
                                                      .letters_on_edges = true,
                                                      .checks = checks};
