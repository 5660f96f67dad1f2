/* Who wins a position of the colouring game without a search, and which moves need one. The loops avoid
 * branches where they can, since a census spends nearly all its time here. */
#include "solver/games/colouring/state.h"

/* Calls a function whose first parameter is the number of colours, with the usual ones as constants, so that
 * its loops over the colours are unrolled. */
#define BY_COLOURS(function, colours, ...)                                                                   \
    ((colours) == 4   ? function(4, __VA_ARGS__)                                                             \
     : (colours) == 5 ? function(5, __VA_ARGS__)                                                             \
                      : function(colours, __VA_ARGS__))
#define INLINED static inline __attribute__((always_inline))

INLINED void count_lists(uint32_t colours, const spr_colour_state *state, spr_colour_analysis *found) {
    uint64_t one = 0, two = 0, three = 0, four = 0;
    for (uint32_t c = 0; c < colours; c++) {
        uint64_t set = state->allowed[c];
        four |= three & set;
        three |= two & set;
        two |= one & set;
        one |= set;
    }
    found->at_least[0] = one, found->at_least[1] = two, found->at_least[2] = three, found->at_least[3] = four;
}

/* A threat is a vertex with one colour left, which some neighbours may take. Alice must colour the vertex, or
 * give that colour to a common neighbour of those attackers, or give another colour to a lone attacker. False
 * if Bob is to move, or if no one move meets all the threats. */
INLINED bool meet_threats(uint32_t colours, const uint64_t *rows, const spr_colour_state *state,
                          spr_colour_analysis *found) {
    found->is_forced = false;
    SPR_EACH_BIT(v, state->endangered & ~found->at_least[1]) {
        uint32_t last = 0;
        for (uint32_t c = 0; c < colours; c++) last += c * (uint32_t)(state->allowed[c] >> v & 1);
        uint64_t attackers = rows[v] & state->allowed[last];
        if (!attackers) continue;
        if (state->bob_moves) return false;
        for (uint32_t c = 0; !found->is_forced && c < colours; c++) found->parries[c] = state->allowed[c];
        found->is_forced = true;
        uint64_t shields = found->parries[last] & ~rows[v],
                 lone = attackers & (attackers - 1) ? 0 : attackers;
        SPR_EACH_BIT(w, attackers) shields &= rows[w];
        uint64_t any = shields;
        found->parries[last] = 0;
        for (uint32_t c = 0; c < colours; c++) any |= found->parries[c] &= lone;
        found->parries[last] = shields;
        if (!any) return false;
    }
    return true;
}

/* The open vertices of a clique need a colour each. */
INLINED bool lacks_colours(uint32_t colours, uint64_t clique, const spr_colour_state *state) {
    unsigned usable = 0;
    for (uint32_t c = 0; c < colours; c++) usable += (state->allowed[c] & clique) != 0;
    return usable < spr_count_bits(state->open & clique);
}

/* A vertex is safe if it has more colours than attackers, or a colour that no neighbour may take. */
INLINED void find_safe_vertices(uint32_t colours, const uint64_t *rows, spr_colour_state *state,
                                spr_colour_analysis *found) {
    uint64_t safe = 0;
    SPR_EACH_BIT(v, state->endangered) {
        uint64_t attackers = 0, length = 0;
        bool has_own_colour = false;
        for (uint32_t c = 0; c < colours; c++) {
            uint64_t if_listed = -(state->allowed[c] >> v & 1), rivals = state->allowed[c] & rows[v];
            length -= if_listed;
            attackers |= rivals & if_listed;
            has_own_colour |= !(rivals | ~if_listed);
        }
        found->length[v] = (uint8_t)length;
        found->attackers[v] = (uint8_t)spr_count_bits(attackers);
        safe |= (uint64_t)(has_own_colour | (spr_count_bits(attackers) < length)) << v;
    }
    state->endangered &= ~safe;
}

/* A strategy of the marking game: Alice colours the endangered vertices in a fixed order. Each must have more
 * colours than Bob has moves before its turn, plus its earlier neighbours. The order is built from its end.
 */
static bool alice_is_in_time(const uint64_t *rows, const spr_colour_state *state, const uint8_t *length) {
    uint64_t left = state->endangered;
    if (spr_count_bits(left) + state->bob_moves > state->colours) return !left;
    for (uint64_t before = 0; left != before;) {
        before = left;
        SPR_EACH_BIT(v, before) {
            unsigned losses = spr_count_bits(left) - 1 + state->bob_moves + spr_count_bits(rows[v] & left);
            left ^= (uint64_t)(length[v] > losses) << v;
        }
    }
    return !left;
}

/* The marking strategy of Faigle, Kern, Kierstead and Trotter. After each of her moves, the lists in each
 * tree of open vertices fall short of four colours by at most 2 in all. She can restore one tree from 3. */
static bool alice_holds_forest(const uint64_t *rows, uint64_t open, bool bob_moves,
                               const uint64_t *at_least) {
    for (unsigned spare = !bob_moves; open;) {
        uint64_t tree = spr_rows_reach(rows, open, open & -open);
        unsigned shortfall = 0;
        for (unsigned i = 1; i < 4; i++) shortfall += spr_count_bits(tree & ~at_least[i]);
        if (shortfall > 2 + spare) return false;
        if (shortfall == 3) spare = 0;
        open &= ~tree;
    }
    return true;
}

/* A component of safe vertices offers one move for each, and affects nothing. Two such moves cancel, since
 * the winner can answer one with the other. */
static inline void turn_into_tempo(const uint64_t *rows, spr_colour_state *state) {
    uint64_t live = spr_rows_reach(rows, state->open, state->endangered);
    if (live == state->open) return;
    state->has_tempo ^= spr_count_bits(state->open & ~live) % 2;
    state->open = live;
    for (uint32_t c = 0; c < state->colours; c++) state->allowed[c] &= live;
}

INLINED spr_colour_winner judge(uint32_t colours, const spr_colour_board *board, spr_colour_state *state,
                                spr_colour_analysis *found) {
    const uint64_t *rows = board->rows;
    count_lists(colours, state, found);
    if (found->at_least[0] != state->open || !meet_threats(colours, rows, state, found) ||
        lacks_colours(colours, board->clique, state))
        return SPR_WON_BY_BOB;
    find_safe_vertices(colours, rows, state, found);
    if (alice_is_in_time(rows, state, found->length)) return SPR_WON_BY_ALICE;
    turn_into_tempo(rows, state);
    return board->is_forest && alice_holds_forest(rows, state->open, state->bob_moves, found->at_least)
               ? SPR_WON_BY_ALICE
               : SPR_WINNER_UNKNOWN;
}

spr_colour_winner spr_colour_judge(const spr_colour_board *board, spr_colour_state *state,
                                   spr_colour_analysis *found) {
    return BY_COLOURS(judge, state->colours, board, state, found);
}

/* ---- The order of moves. The weights were tuned on random graphs with 10 vertices. ---- */

enum { NEUTRAL_SCORE = 1 << 12 };

/* The endangered vertices, and those of them with at most three colours and at most two. */
typedef struct dangers {
    uint64_t any, three, two;
} dangers;

static inline int count(uint64_t set) { return (int)spr_count_bits(set); }
static inline int has(uint64_t set, uint32_t v) { return (int)(set >> v & 1); }

/* Bob takes colours from short lists, prefers a colour that is already in use, and spares the vertices that
 * he may yet block. `hit` is the vertices that lose the colour. */
static inline int bob_score(const spr_colour_analysis *found, dangers in, uint32_t v, uint64_t hit,
                            uint64_t allowed) {
    int spared = has(in.any, v) * (4 * (found->attackers[v] - found->length[v]) - 2);
    return 8 * count(hit & in.two) + 7 * count(hit & in.three) + 2 * count(hit & in.any) + 2 * count(hit) -
           4 * count(allowed) - 4 * has(in.two, v) - spared;
}

/* Alice colours an endangered vertex among other endangered ones, with a colour that they have lost. */
static inline int alice_score(const spr_colour_analysis *found, dangers in, uint32_t v, uint64_t hit,
                              uint64_t row) {
    int rescued = has(in.any, v) * (8 + found->attackers[v] - found->length[v]);
    return rescued + 6 * count(row & in.any) - 12 * count(hit & in.two) - 6 * count(hit & in.any) -
           4 * has(in.two, v);
}

static inline bool repeats_earlier_colour(const spr_colour_state *state, uint32_t colour) {
    bool repeats = false;
    for (uint32_t c = 0; c < colour; c++) repeats |= state->allowed[c] == state->allowed[colour];
    return repeats;
}

/* The mover is a constant in each copy. */
INLINED size_t list_moves(bool bob_moves, const spr_colour_board *board, const spr_colour_state *state,
                          const spr_colour_analysis *found, uint32_t *moves) {
    const dangers in = {state->endangered, state->endangered & ~found->at_least[3],
                        state->endangered & ~found->at_least[2]};
    uint64_t distinct = state->open;
    SPR_EACH_BIT(v, state->open & board->later_twins)
        if (board->earlier_twins[v] & state->open) distinct ^= spr_bit(v);
    const uint64_t *playable = found->is_forced ? found->parries : state->allowed;
    size_t listed = 0;
    for (uint32_t c = 0; c < state->colours; c++) {
        const uint64_t allowed = state->allowed[c];
        uint64_t if_new = (uint64_t)repeats_earlier_colour(state, c) - 1;
        SPR_EACH_BIT(v, playable[c] & distinct & if_new) {
            uint64_t row = board->rows[v];
            int score = bob_moves ? bob_score(found, in, v, row & allowed, allowed)
                                  : alice_score(found, in, v, row & allowed, row);
            moves[listed++] =
                (uint32_t)(NEUTRAL_SCORE + score) * SPR_COLOUR_MOVES + c * SPR_WORD_VERTICES + v;
        }
    }
    if (state->has_tempo && !found->is_forced) moves[listed++] = SPR_TEMPO_MOVE;
    return listed;
}

size_t spr_colour_list_moves(const spr_colour_board *board, const spr_colour_state *state,
                             const spr_colour_analysis *found, uint32_t *moves) {
    return state->bob_moves ? list_moves(true, board, state, found, moves)
                            : list_moves(false, board, state, found, moves);
}
