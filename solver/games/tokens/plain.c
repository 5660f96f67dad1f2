/* The plain rules of Yashima and Tron. A position has in its first word the edges or the vertices that are
 * left, and in its second a byte for the vertex of each token. */

#include "solver/plain/checks.h"

/* Reads LEFT,RIGHT. False unless those are two vertices of the graph. */
static bool read_tokens(const char *text, const spr_graph *graph, uint32_t tokens[2]) {
    return spr_plain_take_vertex(&text, graph, &tokens[0]) && spr_plain_take_char(&text, ',') &&
           spr_plain_take_vertex(&text, graph, &tokens[1]) && !*text && tokens[0] != tokens[1];
}

static bool fits(const spr_plain_game *game, const spr_graph *graph, const char *position) {
    return (void)game, read_tokens(position, graph, (uint32_t[2]){0});
}

static uint64_t count(const spr_plain_game *game, const spr_graph *graph) {
    return (void)game, (uint64_t)graph->order * graph->order - graph->order;
}

static void write_tokens(const spr_plain_game *game SPR_UNUSED, const spr_graph *graph, uint64_t number,
                         spr_bytes *position) {
    uint32_t left = (uint32_t)(number / (graph->order - 1)), right = (uint32_t)(number % (graph->order - 1));
    spr_bytes_printf(position, "%u,%u", left, right + (right >= left));
}

/* Any of several separators may have been typed. */
static void respell(const spr_plain_game *game SPR_UNUSED, const spr_graph *graph SPR_UNUSED,
                    const char *typed, spr_bytes *position) {
    for (unsigned side = 0; typed && side < 2; side++) {
        char *end = NULL;
        spr_bytes_printf(position, "%s%llu", side ? "," : "",
                         strtoull(typed + strcspn(typed, "0123456789"), &end, 10));
        typed = end;
    }
}

static const spr_plain_positions positions = {fits, count, write_tokens, respell};

static bool place_tokens(const spr_graph *graph, const char *text, spr_plain_position *position) {
    uint32_t tokens[2];
    if (!read_tokens(text, graph, tokens)) return false;
    position->open[1] = tokens[0] | tokens[1] << 8;
    return true;
}

static bool set_up_yashima(const spr_graph *graph, const char *text, spr_plain_board *board,
                           spr_plain_position *position) {
    return spr_plain_set_up_edges(graph, NULL, board, position) && place_tokens(graph, text, position);
}

static bool set_up_tron(const spr_graph *graph, const char *text, spr_plain_board *board,
                        spr_plain_position *position) {
    return spr_plain_set_up_vertices(graph, NULL, board, position) && place_tokens(graph, text, position);
}

static uint32_t token_of(spr_plain_position position, unsigned side) {
    return position.open[1] >> 8 * side & 0xff;
}

/* In what is left of the graph. */
static uint64_t neighbours(const spr_plain_board *board, spr_plain_position position, uint32_t v) {
    if (!board->items_are_edges)
        return position.open[0] & spr_bit(v) ? board->links[v] & position.open[0] : 0;
    uint64_t found = 0;
    for (uint32_t w = 0; w < board->order; w++)
        if (w != v && board->edges_at[v] & board->edges_at[w] & position.open[0]) found |= spr_bit(w);
    return found;
}

/* A move is named by the vertex that the token goes to. */
static uint64_t steps(const spr_plain_board *board, spr_plain_position position, unsigned side) {
    return neighbours(board, position, token_of(position, side)) & ~spr_bit(token_of(position, !side));
}

static spr_plain_position play(const spr_plain_board *board, spr_plain_position position,
                               spr_plain_move move) {
    uint32_t tokens[2] = {token_of(position, 0), token_of(position, 1)}, from = tokens[move.side];
    uint64_t deleted =
        board->items_are_edges ? board->edges_at[from] & board->edges_at[move.vertex] : spr_bit(from);
    tokens[move.side] = move.vertex;
    return (spr_plain_position){{position.open[0] & ~deleted, tokens[0] | tokens[1] << 8}};
}

static bool read_step(const char **text, const spr_graph *graph, const char *position, spr_plain_move *move) {
    uint32_t tokens[2];
    return read_tokens(position, graph, tokens) && spr_plain_take_vertex(text, graph, &move->vertex) &&
           move->vertex != tokens[!move->side] && spr_adjacent(graph, tokens[move->side], move->vertex);
}

/* Gives each vertex every colour that its neighbours force on it. The tokens begin with different ones, and
 * any other piece with either. */
static bool differ_in_colour(const spr_plain_board *board, spr_plain_position position) {
    uint64_t colours[2] = {spr_bit(token_of(position, 0)), spr_bit(token_of(position, 1))};
    for (uint64_t waiting = spr_low_bits(board->order); waiting;) {
        uint64_t coloured = waiting & (colours[0] | colours[1]);
        uint32_t v = spr_lowest_bit(coloured ? coloured : waiting);
        unsigned colour = colours[1] >> v & 1;
        waiting &= ~spr_bit(v);
        colours[colour] |= spr_bit(v);
        colours[!colour] |= neighbours(board, position, v);
    }
    return !(colours[0] & colours[1]);
}

static spr_cell find_colour(spr_case *row, const spr_field *field) {
    const spr_plain_search *search = spr_case_search(row);
    return (void)field,
           search ? spr_cell_integer(differ_in_colour(&search->board, search->start)) : (spr_cell){0};
}

static spr_cell find_theorem(spr_case *row, const spr_field *field) {
    return (void)field, spr_plain_find_theorem_for(row, true, differ_in_colour);
}

static const spr_check checks[] = {{SPR_MOVE_CHECK(spr_examine_move), .find = spr_plain_find_least_moves},
                                   {"different_colour", SPR_BOOLEAN, .find = find_colour},
                                   {"diamond_theorem_colour", SPR_TEXT, .find = find_theorem},
                                   {0}};

#define TOKENS(set_up)                                                                                       \
    {                                                                                                        \
        (set_up), spr_plain_each_move, play, read_step, steps, .partizan = true, .stays_whole = true,        \
                                                               .positions = &positions, .checks = checks     \
    }

const spr_plain_game spr_plain_yashima = TOKENS(set_up_yashima), spr_plain_tron = TOKENS(set_up_tron);
