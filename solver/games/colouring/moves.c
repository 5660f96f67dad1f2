/* The moves of the colouring game by name: 3=1 gives vertex 3 the colour 1. Play goes on while any vertex can
 * be coloured, even if Bob has already won. */
#include "solver/games/colouring/colouring.h"

spr_partial_colouring spr_colouring_read(const spr_colouring *game, const char *position) {
    spr_partial_colouring at = {.bob_moves = game->bob_starts};
    for (uint32_t move[2] = {0}; position && spr_move_scan(&position, "#=#", UINT32_MAX, move);
         position += *position == ' ') {
        at.colour[move[0]] = move[1];
        at.bob_moves = !at.bob_moves;
    }
    return at;
}

bool spr_colouring_allows(const spr_partial_colouring *at, const spr_graph *graph, uint32_t v,
                          uint32_t colour) {
    if (at->colour[v]) return false;
    SPR_EACH_NEIGHBOUR(w, graph, v)
        if (at->colour[*w] == colour) return false;
    return true;
}

static bool list_moves(const spr_rules *rules, const spr_position *from, spr_move_list *list) {
    const spr_colouring *game = rules->settings;
    const spr_partial_colouring at = spr_colouring_read(game, from->text);
    for (uint32_t v = 0; v < from->graph->order; v++)
        for (uint32_t colour = 1; colour <= game->colours; colour++)
            if (spr_colouring_allows(&at, from->graph, v, colour) &&
                !spr_move_list_add(list, "%u=%u", v, colour))
                return false;
    return true;
}

static bool make_move(const spr_rules *rules, const spr_position *from, spr_named_move named,
                      spr_position *to) {
    const spr_colouring *game = rules->settings;
    const spr_partial_colouring at = spr_colouring_read(game, from->text);
    uint32_t move[2] = {0};
    if (!spr_move_is(named.name, "#=#", UINT32_MAX, move) || move[0] >= from->graph->order || !move[1] ||
        move[1] > game->colours || !spr_colouring_allows(&at, from->graph, move[0], move[1]))
        return false;
    if (from->text) spr_bytes_printf(&to->own_text, "%s ", from->text);
    spr_bytes_printf(&to->own_text, "%u=%u", move[0], move[1]);
    return true;
}

const spr_move_rules spr_colouring_moves = {list_moves, make_move, NULL};
