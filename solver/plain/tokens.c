#include "solver/plain/tokens.h"

bool spr_plain_read_tokens(const char *text, const spr_graph *graph, uint32_t tokens[2]) {
    return spr_plain_take_vertex(&text, graph, &tokens[0]) && spr_plain_take_char(&text, ',') &&
           spr_plain_take_vertex(&text, graph, &tokens[1]) && !*text && tokens[0] != tokens[1];
}

bool spr_plain_read_step(const char **text, const spr_graph *graph, const char *position,
                         spr_plain_move *move) {
    uint32_t tokens[2];
    return spr_plain_read_tokens(position, graph, tokens) &&
           spr_plain_take_vertex(text, graph, &move->vertex) && move->vertex != tokens[!move->side] &&
           spr_adjacent(graph, tokens[move->side], move->vertex);
}

static uint32_t token_of(spr_plain_position position, unsigned side) {
    return position.open[1] >> 8 * side & 0xff;
}

/* In what is left of the graph. */
static uint64_t neighbours(const spr_plain_game *game, const spr_plain_board *board,
                           spr_plain_position position, uint32_t v) {
    if (!game->items_are_edges) return position.open[0] & spr_bit(v) ? board->links[v] & position.open[0] : 0;
    uint64_t found = 0;
    for (uint32_t w = 0; w < board->order; w++)
        if (w != v && board->edges_at[v] & board->edges_at[w] & position.open[0]) found |= spr_bit(w);
    return found;
}

uint64_t spr_plain_steps(const spr_plain_game *game, const spr_plain_board *board,
                         spr_plain_position position, unsigned side) {
    return neighbours(game, board, position, token_of(position, side)) & ~spr_bit(token_of(position, !side));
}

static spr_plain_position step(spr_plain_position position, spr_plain_move move, uint64_t deleted) {
    uint32_t tokens[2] = {token_of(position, 0), token_of(position, 1)};
    tokens[move.side] = move.vertex;
    return (spr_plain_position){{position.open[0] & ~deleted, spr_plain_token_word(tokens)}};
}

spr_plain_position spr_plain_play_yashima(const spr_plain_board *board, spr_plain_position position,
                                          spr_plain_move move) {
    return step(position, move,
                board->edges_at[token_of(position, move.side)] & board->edges_at[move.vertex]);
}

spr_plain_position spr_plain_play_tron(const spr_plain_board *board, spr_plain_position position,
                                       spr_plain_move move) {
    (void)board;
    return step(position, move, spr_bit(token_of(position, move.side)));
}

/* Gives each vertex every colour that its neighbours force on it. The tokens begin with different ones, and
 * any other piece with either. */
bool spr_plain_different_colour(const spr_plain_game *game, const spr_plain_board *board,
                                spr_plain_position position) {
    uint64_t colours[2] = {spr_bit(token_of(position, 0)), spr_bit(token_of(position, 1))};
    for (uint64_t waiting = spr_low_bits(board->order); waiting;) {
        uint64_t coloured = waiting & (colours[0] | colours[1]);
        uint32_t v = spr_lowest_bit(coloured ? coloured : waiting);
        unsigned colour = colours[1] >> v & 1;
        waiting &= ~spr_bit(v);
        colours[colour] |= spr_bit(v);
        colours[!colour] |= neighbours(game, board, position, v);
    }
    return !(colours[0] & colours[1]);
}
