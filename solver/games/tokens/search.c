/* The games in which each player moves a token along an edge, never onto the other's vertex. Yashima deletes
 * the edge that was used, and Tron the vertex that was left. A token is painted as its player's, and a part
 * is what one token can still reach, or both if they can meet. */
#include "solver/games/tokens/parts.h"
#include "solver/search/questions.h"

/* A state is the two tokens' vertices, and then a bit for each vertex, or end of an edge, that is gone. */
enum { TOKENS = 2, STEPS_PER_VERTEX = 3 };

/* In a key for the outcome: the side to move. */
enum { RIGHT_MOVES = 2 };

static bool is_gone(const uint8_t *state, size_t item) { return state[TOKENS + item / 8] >> item % 8 & 1; }
static void take_away(uint8_t *state, size_t item) { state[TOKENS + item / 8] |= (uint8_t)(1U << item % 8); }

/* The place of w among all the lists of neighbours, as one of v's; or SIZE_MAX. */
static size_t end_of(const spr_graph *graph, uint32_t v, uint32_t w) {
    SPR_EACH_NEIGHBOUR(at, graph, v)
        if (*at == w) return (size_t)(at - graph->adjacent.items);
    return SIZE_MAX;
}

static size_t state_size(bool tron, const spr_graph *graph) {
    return TOKENS + spr_divide_up(tron ? graph->order : 2 * graph->size, 8);
}

static void start(bool tron, const spr_graph *graph, const char *position, uint8_t *state) {
    char *comma = NULL;
    memset(state, 0, state_size(tron, graph));
    state[0] = (uint8_t)strtoul(position, &comma, 10);
    state[1] = (uint8_t)strtoul(comma + 1, NULL, 10);
}

static bool play(bool tron, const spr_graph *graph, uint8_t *state, unsigned side, uint32_t v) {
    size_t end = end_of(graph, state[side], v);
    if (end == SIZE_MAX || v == state[!side] || is_gone(state, tron ? v : end)) return false;
    take_away(state, tron ? state[side] : end);
    if (!tron) take_away(state, end_of(graph, v, state[side]));
    state[side] = (uint8_t)v;
    return true;
}

static bool remains(bool tron, const spr_graph *graph, const uint8_t *state, uint32_t v, const uint32_t *w) {
    return tron ? !is_gone(state, v) && !is_gone(state, *w)
                : !is_gone(state, (size_t)(w - graph->adjacent.items));
}

bool spr_tokens_differ_in_colour(bool tron, const spr_graph *graph, const uint8_t *state) {
    uint32_t queue[SPR_PARTIZAN_VERTICES];
    int8_t colour[SPR_PARTIZAN_VERTICES] = {0};
    for (uint32_t turn = 0; turn < TOKENS + graph->order; turn++) {
        uint32_t seed = turn < TOKENS ? state[turn] : turn - TOKENS, count = 0;
        if (!colour[seed]) colour[queue[count++] = seed] = (int8_t)(turn ? -1 : 1);
        for (uint32_t i = 0; i < count; i++) {
            SPR_EACH_NEIGHBOUR(w, graph, queue[i]) {
                if (!remains(tron, graph, state, queue[i], w)) continue;
                if (colour[*w] == colour[queue[i]]) return false;
                if (!colour[*w]) colour[queue[count++] = *w] = (int8_t)-colour[queue[i]];
            }
        }
    }
    return colour[state[0]] != colour[state[1]];
}

static spr_painted paint_state(bool tron, spr_painter *painter, const spr_graph *graph,
                               const uint8_t *state) {
    spr_painted board = spr_painted_copy(painter, graph);
    for (uint32_t v = 0; v < graph->order; v++)
        SPR_EACH_NEIGHBOUR(w, graph, v)
            if (!remains(tron, graph, state, v, w)) spr_mask_clear(SPR_MASK_WORDS, &painter->rows[v], *w);
    for (unsigned side = 0; side < 2; side++) spr_mask_flip(SPR_MASK_WORDS, &board.own[side], state[side]);
    return board;
}

/* SPR_NO_VERTEX if the token is in another part. */
SPR_MASK_INLINE uint32_t token_of(unsigned words, const spr_painted *board, unsigned side) {
    spr_mask own = board->own[side];
    return spr_mask_any(words, &own) ? spr_mask_pop(words, &own) : SPR_NO_VERTEX;
}

/* The board, on the spare rows, after a side has moved to a vertex, or to SPR_NO_VERTEX for no move. Fills in
 * what each token can reach. In Tron that excludes the other's vertex, which is deleted before it is free. */
SPR_MASK_INLINE spr_painted after(unsigned words, bool tron, spr_painter *painter, spr_painted board,
                                  unsigned mover, uint32_t to, spr_mask reach[2]) {
    spr_mask *rows = painter->spare_rows[0];
    SPR_EACH_SQUARE(v, words, board.vertices) {
        for (unsigned i = 0; i < words; i++) rows[v].words[i] = board.rows[v].words[i];
    }
    board.rows = rows;
    uint32_t tokens[] = {token_of(words, &board, 0), token_of(words, &board, 1)};
    if (to != SPR_NO_VERTEX) {
        spr_mask_clear(words, &rows[to], tokens[mover]);
        spr_mask_clear(words, tron ? &board.vertices : &rows[tokens[mover]], tron ? tokens[mover] : to);
        spr_mask_flip(words, &board.own[mover], tokens[mover]);
        spr_mask_flip(words, &board.own[mover], tokens[mover] = to);
    }
    for (unsigned side = 0; side < 2; side++) {
        reach[side] = (spr_mask){0};
        if (tokens[side] == SPR_NO_VERTEX) continue;
        spr_mask rest = board.vertices;
        spr_mask_clear(words, &rest, tokens[side]);
        if (tron) spr_mask_remove(words, &rest, &board.own[!side]);
        if (tron) spr_mask_remove(words, &rows[tokens[side]], &board.own[!side]);
        reach[side] = spr_mask_take_piece(words, rows, &rest, tokens[side]);
    }
    board.vertices = reach[0];
    spr_mask_add(words, &board.vertices, &reach[1]);
    return board;
}

SPR_MASK_INLINE spr_mask moves_of(unsigned words, const spr_painted *board, unsigned side) {
    uint32_t token = token_of(words, board, side);
    spr_mask moves = token == SPR_NO_VERTEX ? (spr_mask){0} : board->rows[token];
    spr_mask_remove(words, &moves, &board->own[!side]);
    return spr_mask_and(words, &moves, &board->vertices);
}

SPR_MASK_INLINE void give_parts(unsigned words, bool tron, spr_painter *painter, const spr_painted *board,
                                unsigned mover, uint32_t to, spr_sums *out) {
    spr_mask reach[2];
    spr_painted part = after(words, tron, painter, *board, mover, to, reach);
    spr_mask contested = spr_mask_and(words, &reach[0], &reach[1]);
    if (spr_mask_any(words, &contested)) {
        spr_sums_add_painted(out, painter, &part);
        return;
    }
    for (unsigned side = 0; side < 2; side++) {
        part.vertices = reach[side];
        int others = (int)spr_mask_count(words, &reach[side]) - 1;
        if (others == 1) spr_sums_last(out)->lead += side ? -1 : 1;
        if (others > 1) spr_sums_add_painted(out, painter, &part);
    }
}

SPR_MASK_INLINE void give_options(unsigned words, bool tron, spr_painter *painter, const spr_painted *board,
                                  spr_sums *out) {
    for (unsigned side = 0; side < 2; side++)
        for (spr_mask moves = moves_of(words, board, side); spr_mask_any(words, &moves);) {
            spr_sums_open(out, side);
            give_parts(words, tron, painter, board, side, spr_mask_pop(words, &moves), out);
        }
}

/* Gives the position after a move, unsplit, to the search for the outcome. Returns the move's rank: those
 * that leave the mover more room come first, or in misère play less. */
SPR_MASK_INLINE uint32_t give_whole(unsigned words, bool tron, spr_painter *painter, const spr_painted *board,
                                    unsigned mover, uint32_t to, spr_sink *sink) {
    spr_mask reach[2];
    spr_painted whole = after(words, tron, painter, *board, mover, to, reach);
    spr_mask replies = moves_of(words, &whole, !mover), onward = moves_of(words, &whole, mover);
    bool misere = spr_sink_search(sink)->rules->misere;
    if (!spr_mask_any(words, &replies)) return spr_sink_nimber(sink, misere), 0;
    spr_painted_key found = spr_painted_key_of(painter, &whole);
    uint64_t *key = memcpy(painter->spare_rows[1], found.key.words, found.key.count * sizeof *key);
    *key |= mover == found.swapped ? RIGHT_MOVES : 0;
    spr_sink_part(sink, (spr_key){key, found.key.count}, 1);
    return (SPR_MASK_BITS + spr_mask_count(words, &reach[mover == misere]) -
            spr_mask_count(words, &reach[mover != misere])) *
               SPR_MASK_BITS +
           SPR_MASK_BITS + spr_mask_count(words, &replies) - spr_mask_count(words, &onward);
}

SPR_MASK_INLINE void give_moves(unsigned words, bool tron, spr_painter *painter, const spr_painted *board,
                                unsigned side, spr_sink *sink) {
    spr_mask moves = moves_of(words, board, side);
    spr_keep_going(&spr_sink_search(sink)->stop_check, (uint64_t)STEPS_PER_VERTEX *
                                                           spr_mask_count(words, &board->vertices) *
                                                           spr_mask_count(words, &moves));
    while (spr_mask_any(words, &moves))
        if (!spr_sink_end(sink,
                          give_whole(words, tron, painter, board, side, spr_mask_pop(words, &moves), sink)))
            return;
}

static void *create(spr_stop_check *stop_check, spr_budget *budget) {
    return (void)stop_check, (void)budget, spr_painter_create();
}
static void destroy(void *painter) { spr_painter_destroy(painter); }

#define TOKEN_RULES(name, tron)                                                                              \
    static size_t size_##name(const spr_graph *graph) { return state_size(tron, graph); }                    \
    static void start_##name(const spr_graph *graph, const char *position, uint8_t *state) {                 \
        start(tron, graph, position, state);                                                                 \
    }                                                                                                        \
    static bool play_##name(const spr_graph *graph, uint8_t *state, unsigned side, uint32_t v) {             \
        return play(tron, graph, state, side, v);                                                            \
    }                                                                                                        \
    static void parts_##name(spr_painter *painter, const spr_graph *graph, const uint8_t *state,             \
                             spr_sums *out) {                                                                \
        const spr_painted board = paint_state(tron, painter, graph, state);                                  \
        give_parts(SPR_MASK_WORDS, tron, painter, &board, 0, SPR_NO_VERTEX, out);                            \
    }                                                                                                        \
    static void options_##name(spr_painter *painter, spr_key key, spr_sums *out) {                           \
        const spr_painted board = spr_painted_decode(painter, key, false);                                   \
        SPR_BY_WORDS(give_options, board.words, tron, painter, &board, out);                                 \
    }                                                                                                        \
    static void whole_##name(void *painter, const spr_graph *graph, const spr_edit *edit, spr_sink *sink) {  \
        const spr_painted board = paint_state(tron, painter, graph, edit->state);                            \
        give_whole(SPR_MASK_WORDS, tron, painter, &board, !edit->side, SPR_NO_VERTEX, sink);                 \
    }                                                                                                        \
    static void moves_##name(void *painter, spr_key key, spr_sink *sink) {                                   \
        const spr_painted board = spr_painted_decode(painter, key, false);                                   \
        SPR_BY_WORDS(give_moves, board.words, tron, painter, &board, (*key.words & RIGHT_MOVES) != 0, sink); \
    }                                                                                                        \
    const spr_rules spr_##name##_rules = {                                                                   \
        .partizan = &(const spr_partizan){false, size_##name, start_##name, play_##name, parts_##name,       \
                                          .options = options_##name},                                        \
        .sides = "LR",                                                                                       \
        .solve = spr_state_solve,                                                                            \
        .settings = #name,                                                                                   \
        .admits = spr_state_admits,                                                                          \
        .winning_move = spr_state_winning_move,                                                              \
        .create = create,                                                                                    \
        .destroy = destroy,                                                                                  \
        .position = whole_##name,                                                                            \
        .options = moves_##name}

TOKEN_RULES(yashima, false);
TOKEN_RULES(tron, true);
