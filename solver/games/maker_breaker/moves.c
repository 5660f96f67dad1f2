/* The positions of a Maker-Breaker game as the rules have them, and every move by name. */
#include "solver/games/maker_breaker/engine.h"

void spr_list_open_sets(const spr_rules *rules, const spr_graph *graph, const char *claims,
                        spr_hypergraph *sets) {
    const spr_positional_game *game = rules->settings;
    game->winning_sets(graph, sets);
    if (!claims) return;
    const uint32_t count = spr_set_count(sets);
    uint32_t *members = sets->members.items, *ends = sets->ends.items, kept = 0, kept_sets = 0;
    for (uint32_t set = 0, at = 0; set < count; set++) {
        const uint32_t begin = kept;
        bool is_hit = false;
        for (; at < ends[set]; at++) {
            is_hit |= claims[members[at]] == rules->sides[!game->maker];
            if (claims[members[at]] == '.') members[kept++] = members[at];
        }
        if (is_hit)
            kept = begin;
        else
            ends[kept_sets++] = kept;
    }
    sets->members.count = kept;
    sets->ends.count = kept_sets;
}

bool spr_is_play_over(const spr_hypergraph *open_sets) {
    for (uint32_t set = 0; set < spr_set_count(open_sets); set++)
        if (!spr_set_size(open_sets, set)) return true;
    return !spr_set_count(open_sets);
}

/* How many vertices there are, or 0 if play is over. */
static uint32_t vertices_in_play(const spr_rules *rules, const spr_position *at) {
    SPR_AUTO(spr_hypergraph) sets = {0};
    spr_list_open_sets(rules, at->graph, at->text, &sets);
    return spr_is_play_over(&sets) ? 0 : sets.order;
}

static bool is_unclaimed(const spr_position *at, uint32_t v) { return !at->text || at->text[v] == '.'; }

static bool list_moves(const spr_rules *rules, const spr_position *at, spr_move_list *list) {
    for (uint32_t v = 0, order = vertices_in_play(rules, at); v < order; v++)
        if (is_unclaimed(at, v) && !spr_move_list_add(list, "%u", v)) return false;
    return true;
}

static bool make_move(const spr_rules *rules, const spr_position *from, spr_named_move move,
                      spr_position *to) {
    uint32_t order = vertices_in_play(rules, from), v = 0;
    if (!spr_move_is(move.name, "#", order, &v) || !is_unclaimed(from, v)) return false;
    char *claims = memset(spr_bytes_extend(&to->own_text, order), '.', order);
    if (from->text) memcpy(claims, from->text, order);
    claims[v] = rules->sides[move.side];
    return true;
}

const spr_move_rules spr_maker_breaker_moves = {list_moves, make_move, NULL};
