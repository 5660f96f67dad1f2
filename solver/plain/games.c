#include "solver/plain/games.h"

#include <string.h>

#include "solver/plain/tokens.h"

bool spr_plain_take_char(const char **text, char wanted) {
    if (**text != wanted) return false;
    ++*text;
    return true;
}

bool spr_plain_take_number(const char **text, uint32_t *number) {
    const char *start = *text;
    uint64_t value = 0;
    for (; **text >= '0' && **text <= '9' && value <= UINT32_MAX; ++*text)
        value = 10 * value + (uint64_t)(**text - '0');
    *number = (uint32_t)value;
    return *text > start && value <= UINT32_MAX;
}

bool spr_plain_take_vertex(const char **text, const spr_graph *graph, uint32_t *vertex) {
    const char *start = *text;
    for (*vertex = 0; **text >= '0' && **text <= '9' && *vertex < graph->order; ++*text)
        *vertex = 10 * *vertex + (uint32_t)(**text - '0');
    return *text > start && *vertex < graph->order;
}

static bool is_open(const char *tints, uint32_t v, unsigned side) {
    return !tints || tints[v] == '.' || tints[v] == "LR"[side];
}

static bool read_vertex(const char **text, const spr_graph *graph, const char *tints, spr_plain_move *move) {
    return spr_plain_take_vertex(text, graph, &move->vertex) && is_open(tints, move->vertex, move->side);
}

static bool read_coloured(const char **text, const spr_graph *graph, const char *tints,
                          spr_plain_move *move) {
    if (!spr_plain_take_vertex(text, graph, &move->vertex)) return false;
    move->side = spr_plain_take_char(text, 'R');
    return (move->side || spr_plain_take_char(text, 'L')) && is_open(tints, move->vertex, move->side);
}

static bool read_end(const char **text, const spr_graph *graph, spr_plain_move *move) {
    uint32_t end = 0;
    if (!spr_plain_take_vertex(text, graph, &end)) return false;
    move->ends |= spr_bit(end);
    return spr_adjacent(graph, move->vertex, end);
}

static bool read_edge(const char **text, const spr_graph *graph, const char *tints, spr_plain_move *move) {
    return read_vertex(text, graph, tints, move) && spr_plain_take_char(text, '-') &&
           read_end(text, graph, move);
}

static bool read_edges(const char **text, const spr_graph *graph, const char *tints, spr_plain_move *move) {
    bool ok = read_vertex(text, graph, tints, move) && spr_plain_take_char(text, ':') &&
              read_end(text, graph, move);
    while (ok && spr_plain_take_char(text, ',')) ok = read_end(text, graph, move);
    return ok;
}

static spr_plain_position close_to_both(spr_plain_position position, uint64_t items) {
    return (spr_plain_position){{position.open[0] & ~items, position.open[1] & ~items}};
}

static spr_plain_position take_edges(const spr_plain_board *board, spr_plain_position position,
                                     spr_plain_move move) {
    while (move.ends)
        position =
            close_to_both(position, board->edges_at[move.vertex] & board->edges_at[spr_pop_bit(&move.ends)]);
    return position;
}

static spr_plain_position take_neighbourhood(const spr_plain_board *board, spr_plain_position position,
                                             spr_plain_move move) {
    return close_to_both(position, spr_bit(move.vertex) | board->links[move.vertex]);
}

static spr_plain_position take_both_ends(const spr_plain_board *board, spr_plain_position position,
                                         spr_plain_move move) {
    (void)board;
    return close_to_both(position, spr_bit(move.vertex) | move.ends);
}

static spr_plain_position play_snort(const spr_plain_board *board, spr_plain_position position,
                                     spr_plain_move move) {
    position.open[!move.side] &= ~board->links[move.vertex];
    return close_to_both(position, spr_bit(move.vertex));
}

static spr_plain_position play_col(const spr_plain_board *board, spr_plain_position position,
                                   spr_plain_move move) {
    position.open[move.side] &= ~board->links[move.vertex];
    return close_to_both(position, spr_bit(move.vertex));
}

uint64_t spr_plain_targets(const spr_plain_game *game, const spr_plain_board *board,
                           spr_plain_position position, unsigned side) {
    return game->tokens ? spr_plain_steps(game, board, position, side) : position.open[side];
}

static bool each_vertex(const spr_plain_game *game, const spr_plain_board *board, spr_plain_position position,
                        unsigned side, spr_plain_visitor *visit, void *context) {
    for (uint64_t open = spr_plain_targets(game, board, position, side); open;)
        if (!visit(context, game->play(board, position, (spr_plain_move){spr_pop_bit(&open), side, 0})))
            return false;
    return true;
}

static bool each_colour(const spr_plain_game *game, const spr_plain_board *board, spr_plain_position position,
                        unsigned side, spr_plain_visitor *visit, void *context) {
    return each_vertex(game, board, position, side, visit, context) &&
           each_vertex(game, board, position, !side, visit, context);
}

static bool each_edge(const spr_plain_game *game, const spr_plain_board *board, spr_plain_position position,
                      unsigned side, spr_plain_visitor *visit, void *context) {
    for (uint64_t later = position.open[0]; later;) {
        uint32_t v = spr_pop_bit(&later);
        for (uint64_t ends = board->links[v] & later; ends;)
            if (!visit(context,
                       game->play(board, position, (spr_plain_move){v, side, spr_bit(spr_pop_bit(&ends))})))
                return false;
    }
    return true;
}

static bool each_set_of_edges(const spr_plain_game *game, const spr_plain_board *board,
                              spr_plain_position position, unsigned side, spr_plain_visitor *visit,
                              void *context) {
    (void)game, (void)side;
    for (uint32_t v = 0; v < board->order; v++) {
        uint64_t edges = board->edges_at[v] & position.open[0];
        for (uint64_t taken = edges; taken; taken = (taken - 1) & edges)
            if (!visit(context, close_to_both(position, taken))) return false;
    }
    return true;
}

#define LABELING(...) .labeling = (&(const spr_plain_labeling){__VA_ARGS__})

static const spr_plain_game games[] = {
    {"graph-nim", each_set_of_edges, take_edges, read_edges, .items_are_edges = true},
    {"node-kayles", each_vertex, take_neighbourhood, read_vertex, .tints = NULL},
    {"arc-kayles", each_edge, take_both_ends, read_edge, .tints = NULL},
    {"isnort", each_colour, play_snort, read_coloured, .tints = ".LR"},
    {"snort", each_vertex, play_snort, read_vertex, .tints = ".LR", .partizan = true},
    {"col", each_vertex, play_col, read_vertex, .tints = ".LR", .partizan = true},
    {"digraph-placement", each_vertex, take_neighbourhood, read_vertex, .tints = "LR", .partizan = true,
     .directed = true},
    {"yashima", each_vertex, spr_plain_play_yashima, spr_plain_read_step, .partizan = true,
     .items_are_edges = true, .tokens = true},
    {"tron", each_vertex, spr_plain_play_tron, spr_plain_read_step, .partizan = true, .tokens = true},
    {"link-smoothing", .smoothing = true},
    {"magic-edge", LABELING(.rule = SPR_PLAIN_MAGIC_EDGE, .play = SPR_PLAIN_ACHIEVEMENT, .lowest = 1)},
    {"magic-total", LABELING(.rule = SPR_PLAIN_MAGIC_TOTAL, .play = SPR_PLAIN_ACHIEVEMENT, .lowest = 1)},
    {"distance", LABELING(.rule = SPR_PLAIN_DISTANCE, .repeats = true, .gaps = {2, 1})},
    {"radio", LABELING(.rule = SPR_PLAIN_RADIO, .repeats = true)},
    {"edge-difference", LABELING(.rule = SPR_PLAIN_DIFFERENCES, .lowest = 1)},
    {"graceful", LABELING(.rule = SPR_PLAIN_DIFFERENCES, .lowest = 1)},
    {"edge-sum", LABELING(.rule = SPR_PLAIN_SUMS, .lowest = 1)},
    {"local-difference",
     LABELING(.rule = SPR_PLAIN_DIFFERENCES, .local = true, .repeats = true, .lowest = 1)},
    {"local-sum", LABELING(.rule = SPR_PLAIN_SUMS, .local = true, .repeats = true, .lowest = 1)},
};

const spr_plain_game *spr_plain_game_named(const char *name) {
    for (size_t i = 0; i < SPR_COUNT(games); i++)
        if (strcmp(name, games[i].name) == 0) return &games[i];
    return NULL;
}

static void number_edges(const spr_graph *graph, spr_plain_board *board) {
    unsigned count = 0;
    for (uint32_t v = 0; v < graph->order; v++) {
        SPR_EACH_NEIGHBOUR(w, graph, v) {
            if (*w < v) continue;
            board->edges_at[v] |= spr_bit(count);
            board->edges_at[*w] |= spr_bit(count++);
        }
    }
    for (uint32_t v = 0; v < graph->order; v++)
        for (uint64_t edges = board->edges_at[v]; edges;)
            board->links[spr_pop_bit(&edges)] |= board->edges_at[v];
}

bool spr_plain_set_up(const spr_plain_game *game, const spr_graph *graph, const char *tints,
                      spr_plain_board *board, spr_plain_position *position) {
    if (!spr_graph_is_small(graph) || (game->items_are_edges && graph->size > SPR_WORD_VERTICES))
        return false;
    *board = (spr_plain_board){.order = graph->order};
    uint32_t tokens[2] = {0};
    if (game->tokens && !spr_plain_read_tokens(tints, graph, tokens)) return false;
    *position = (spr_plain_position){{0, spr_plain_token_word(tokens)}};
    if (game->items_are_edges) {
        number_edges(graph, board);
        position->open[0] = spr_low_bits(graph->size);
        return true;
    }
    for (uint32_t v = 0; v < graph->order; v++) {
        SPR_EACH_NEIGHBOUR(w, graph, v) board->links[v] |= spr_bit(*w);
        for (unsigned side = 0; side < (game->tints ? 2 : 1); side++)
            if (game->tokens || is_open(tints, v, side)) position->open[side] |= spr_bit(v);
    }
    return true;
}
