/* The plain rules of Domineering. A position is the empty squares, which are open to both sides. */
#include "solver/plain/checks.h"

/* Whether a domino of the side can lie on a square and a later one. */
static bool is_domino(uint32_t columns, unsigned side, uint32_t v, uint32_t w) {
    return side ? w == v + 1 && w % columns : w == v + columns;
}

static bool is_grid(const spr_graph *graph, uint32_t columns) {
    uint32_t rows = graph->order / columns;
    if (graph->order % columns || graph->size != rows * (columns - 1) + (rows - 1) * columns) return false;
    for (uint32_t v = 0; v < graph->order; v++)
        SPR_EACH_NEIGHBOUR(w, graph, v)
            if (v < *w && !is_domino(columns, 0, v, *w) && !is_domino(columns, 1, v, *w)) return false;
    return true;
}

/* 0 unless the graph is a board in just one way. A path is both a row and a column, if it does not say. */
static uint32_t count_columns(const spr_graph *graph) {
    if (graph->columns || !graph->order) return (uint32_t)spr_max(graph->columns, 1);
    uint32_t found = 0, ways = 0;
    for (uint32_t columns = 1; columns <= graph->order; columns++)
        if (is_grid(graph, columns)) found = columns, ways++;
    return ways == 1 ? found : 0;
}

static bool set_up(const spr_graph *graph, const char *squares, spr_plain_board *board,
                   spr_plain_position *position) {
    if (!spr_plain_set_up_vertices(graph, squares, board, position)) return false;
    board->columns = count_columns(graph);
    return board->columns != 0;
}

static uint64_t later_halves(const spr_plain_board *board, spr_plain_position position, spr_plain_move move) {
    uint64_t halves = 0;
    SPR_EACH_BIT(w, board->links[move.vertex] & position.open[move.side])
        if (is_domino(board->columns, move.side, move.vertex, w)) halves |= spr_bit(w);
    return halves;
}

static spr_plain_position play(const spr_plain_board *board SPR_UNUSED, spr_plain_position position,
                               spr_plain_move move) {
    return spr_plain_close(position, spr_bit(move.vertex) | move.ends);
}

/* 3-7 covers those two squares. */
static bool read_move(const char **text, const spr_graph *graph, const char *squares, spr_plain_move *move) {
    spr_plain_move half = {.side = move->side};
    uint32_t columns = count_columns(graph);
    if (!spr_plain_read_vertex(text, graph, squares, move) || !spr_plain_take_char(text, '-') ||
        !spr_plain_read_vertex(text, graph, squares, &half))
        return false;
    move->ends = spr_bit(half.vertex);
    return columns && is_domino(columns, move->side, move->vertex, half.vertex);
}

/* The winning move is defined to be the least. */
static const spr_check checks[] = {{SPR_MOVE_CHECK(spr_examine_move), .find = spr_plain_find_least_moves},
                                   {0}};

const spr_plain_game spr_plain_domineering = {set_up,
                                              spr_plain_each_move,
                                              play,
                                              read_move,
                                              .ends = later_halves,
                                              .partizan = true,
                                              .positions = &spr_plain_letter_positions,
                                              .letters = ".x",
                                              .checks = checks};
