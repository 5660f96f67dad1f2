#include "solver/plain/games.h"

#include <ctype.h>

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

bool spr_plain_read_positive(const char *text, uint32_t *number) {
    return !text || (spr_plain_take_number(&text, number) && !*text && *number);
}

bool spr_plain_read_vertex(const char **text, const spr_graph *graph, const char *letters,
                           spr_plain_move *move) {
    return spr_plain_take_vertex(text, graph, &move->vertex) &&
           spr_plain_is_open(letters, move->vertex, move->side);
}

bool spr_plain_read_end(const char **text, const spr_graph *graph, spr_plain_move *move) {
    uint32_t end = 0;
    if (!spr_plain_take_vertex(text, graph, &end)) return false;
    move->ends |= spr_bit(end);
    return spr_adjacent(graph, move->vertex, end);
}

void spr_plain_name_move(spr_plain_move move, spr_bytes *text) {
    spr_bytes_printf(text, "%u", move.vertex);
    if (move.ends) spr_bytes_printf(text, "-%u", spr_lowest_bit(move.ends));
}

typedef bool move_visitor(void *context, spr_plain_move move, spr_plain_position option);

static inline bool visit_moves(const spr_plain_game *game, const spr_plain_board *board,
                               spr_plain_position position, unsigned side, move_visitor *visit,
                               void *context) {
    for (uint64_t rest = game->vertices ? game->vertices(board, position, side) : position.open[side];
         rest;) {
        spr_plain_move move = {spr_pop_bit(&rest), side, 0};
        if (!game->ends && !visit(context, move, game->play(board, position, move))) return false;
        for (uint64_t ends = game->ends ? game->ends(board, position, move) : 0; ends;) {
            move.ends = spr_bit(spr_pop_bit(&ends));
            if (!visit(context, move, game->play(board, position, move))) return false;
        }
    }
    return true;
}

static bool list_move(void *context, spr_plain_move move, spr_plain_position option) {
    spr_plain_options *found = context;
    found->moves[found->count] = move;
    found->options[found->count++] = option;
    return true;
}

void spr_plain_list_moves(const spr_plain_game *game, const spr_plain_board *board,
                          spr_plain_position position, unsigned side, spr_plain_options *found) {
    found->count = 0;
    visit_moves(game, board, position, side, list_move, found);
}

typedef struct option_visit {
    spr_plain_visitor *visit;
    void *context;
} option_visit;

static bool visit_option(void *context, spr_plain_move move, spr_plain_position option) {
    const option_visit *self = context;
    return (void)move, self->visit(self->context, option);
}

bool spr_plain_each_move(const spr_plain_game *game, const spr_plain_board *board,
                         spr_plain_position position, unsigned side, spr_plain_visitor *visit,
                         void *context) {
    return visit_moves(game, board, position, side, visit_option, &(option_visit){visit, context});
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

bool spr_plain_set_up_edges(const spr_graph *graph, const char *unused SPR_UNUSED, spr_plain_board *board,
                            spr_plain_position *position) {
    if (!spr_graph_is_small(graph) || graph->size > SPR_WORD_VERTICES) return false;
    *board = (spr_plain_board){.order = graph->order, .items_are_edges = true};
    *position = (spr_plain_position){{spr_low_bits(graph->size), 0}};
    number_edges(graph, board);
    return true;
}

bool spr_plain_set_up_vertices(const spr_graph *graph, const char *letters, spr_plain_board *board,
                               spr_plain_position *position) {
    if (!spr_graph_is_small(graph)) return false;
    *board = (spr_plain_board){.order = graph->order};
    *position = (spr_plain_position){0};
    for (uint32_t v = 0; v < graph->order; v++) {
        SPR_EACH_NEIGHBOUR(w, graph, v) board->links[v] |= spr_bit(*w);
        for (unsigned side = 0; side < 2; side++)
            if (spr_plain_is_open(letters, v, side)) position->open[side] |= spr_bit(v);
    }
    return true;
}

static uint32_t places(const spr_plain_game *game, const spr_graph *graph) {
    return game->letters_on_edges ? graph->size : graph->order;
}

static bool letters_fit(const spr_plain_game *game, const spr_graph *graph, const char *position) {
    for (const char *at = position; *at; at++)
        if (!strchr(game->letters, *at) && !(game->closed_letters && strchr(game->closed_letters, *at)))
            return false;
    return strlen(position) == places(game, graph);
}

/* No run takes `all` with more than 32 letters, so a larger count need only be wrong. */
static uint64_t count_letters(const spr_plain_game *game, const spr_graph *graph) {
    uint64_t count = 1;
    for (uint32_t v = 0; v < spr_min(places(game, graph), 33); v++) count *= strlen(game->letters);
    return count;
}

static void write_letters(const spr_plain_game *game, const spr_graph *graph, uint64_t number,
                          spr_bytes *position) {
    char *letters = spr_bytes_extend(position, places(game, graph));
    for (uint32_t v = places(game, graph); v--; number /= strlen(game->letters))
        letters[v] = game->letters[number % strlen(game->letters)];
}

static void respell_letters(const spr_plain_game *game, const spr_graph *graph, const char *typed,
                            spr_bytes *position) {
    for (uint32_t v = 0; !typed && v < places(game, graph); v++) spr_bytes_put_char(position, '.');
    for (; typed && *typed; typed++)
        spr_bytes_put_char(
            position, (char)(toupper((unsigned char)*typed) == 'X' ? 'x' : toupper((unsigned char)*typed)));
}

const spr_plain_positions spr_plain_letter_positions = {letters_fit, count_letters, write_letters,
                                                        respell_letters};
