/* The boards, states and keys of the colouring game. */
#include "solver/games/colouring/state.h"

/* Grows a clique from each vertex, always by the candidate that keeps the most others. */
static uint64_t greedy_clique(const uint64_t *rows, uint32_t order) {
    uint64_t largest = 0;
    for (uint32_t first = 0; first < order; first++) {
        uint64_t clique = spr_bit(first);
        for (uint64_t candidates = rows[first]; candidates;) {
            uint64_t best = 0;
            SPR_EACH_BIT(v, candidates)
                best = spr_max(best, spr_count_bits(rows[v] & candidates) * SPR_WORD_VERTICES + v);
            clique |= spr_bit(best % SPR_WORD_VERTICES);
            candidates &= rows[best % SPR_WORD_VERTICES];
        }
        if (spr_count_bits(clique) > spr_count_bits(largest)) largest = clique;
    }
    return largest;
}

void spr_colour_board_set(spr_colour_board *board, const spr_graph *graph) {
    const uint64_t *rows = graph->rows;
    *board = (spr_colour_board){rows, graph->order, spr_largest_degree(graph),
                                .clique = greedy_clique(rows, graph->order)};
    uint32_t components = 0;
    for (uint64_t rest = spr_low_bits(graph->order); rest; components++)
        rest &= ~spr_rows_reach(rows, rest, rest & -rest);
    board->is_forest = graph->size + components == graph->order;
    for (uint32_t v = 0; v < graph->order; v++) {
        for (uint32_t w = 0; w < v; w++)
            if (spr_are_twins(graph, v, w)) board->earlier_twins[v] |= spr_bit(w);
        if (board->earlier_twins[v]) board->later_twins |= spr_bit(v);
    }
}

void spr_colour_state_set(spr_colour_state *state, const spr_colour_board *board, uint32_t colours,
                          const spr_partial_colouring *at) {
    uint64_t all = spr_low_bits(board->order), open = 0;
    for (uint32_t v = 0; v < board->order; v++) open |= at->colour[v] ? 0 : spr_bit(v);
    *state = (spr_colour_state){colours, at->bob_moves, .open = open, .endangered = open};
    for (uint32_t c = 0; c < colours; c++) state->allowed[c] = open;
    SPR_EACH_BIT(v, all & ~open) state->allowed[at->colour[v] - 1] &= ~board->rows[v];
}

/* A key has a bit that marks it as labelled, one for the mover and one for the tempo. Then come the sets of
 * `allowed` in falling order, each with a bit for every vertex. It need not say how many colours there are:
 * one that no vertex may take is as good as none, and only adds zeros at the end, which are cut off. */
enum { MOVER_AT = 1, TEMPO_AT, SETS_AT };

spr_key spr_colour_key_of(const spr_colour_board *board, const spr_colour_state *state,
                          uint64_t words[SPR_COLOUR_KEY_WORDS]) {
    uint64_t sorted[SPR_WORD_VERTICES];
    for (uint32_t c = 0; c < state->colours; c++) { /* an insertion sort without branches */
        uint64_t least = state->allowed[c];
        for (uint32_t i = 0; i < c; i++) {
            uint64_t greater = spr_max(sorted[i], least);
            least = spr_min(sorted[i], least);
            sorted[i] = greater;
        }
        sorted[c] = least;
    }
    size_t last = 0;
    words[0] = 1 | (uint64_t)state->bob_moves << MOVER_AT | (uint64_t)state->has_tempo << TEMPO_AT;
    for (uint32_t c = 0, at = SETS_AT; c < state->colours; c++) {
        words[last] |= sorted[c] << at;
        at += board->order;
        if (at < 64) continue;
        at -= 64;
        words[++last] = at ? sorted[c] >> (board->order - at) : 0;
    }
    while (!words[last]) last--;
    return (spr_key){words, last + 1};
}

void spr_colour_key_decode(const spr_colour_board *board, spr_key key, spr_colour_state *state) {
    *state =
        (spr_colour_state){.bob_moves = *key.words >> MOVER_AT & 1, .has_tempo = *key.words >> TEMPO_AT & 1};
    for (size_t at = SETS_AT; at / 64 < key.count; at += board->order) {
        uint64_t set = key.words[at / 64] >> at % 64;
        if (at % 64 && at / 64 + 1 < key.count) set |= key.words[at / 64 + 1] << (64 - at % 64);
        set &= spr_low_bits(board->order);
        if (!set) break;
        state->allowed[state->colours++] = set;
        state->open |= set;
    }
    state->endangered = state->open;
}
