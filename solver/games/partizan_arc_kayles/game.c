/* Partizan Arc Kayles: a player takes an edge that is open to them, and with it all edges that it meets.
 *
 * Only which edges meet matters, so the search plays on the line graph. There a move takes a vertex and its
 * neighbours, and a vertex that is open to one player alone is painted as that player's. */
#include "solver/games/edge_moves.h"
#include "solver/games/letters.h"
#include "solver/search/questions.h"

extern const struct spr_plain_game spr_plain_partizan_arc_kayles; /* plain.c */

enum { STEPS_PER_EDGE = 10 };
enum { RIGHT_MOVES = 2 }; /* in a key for the outcome, which has its two lowest bits free */

/* ---- The rules. A state is the position's own letters, with an x for an edge that has gone. ---- */

static size_t state_size(const spr_graph *graph) { return graph->size; }

static void start(const spr_graph *graph, const char *position, uint8_t *state) {
    memcpy(state, position, graph->size);
}

static bool play(const spr_graph *graph, uint8_t *state, unsigned side, uint32_t move) {
    if (state[move] != '.' && state[move] != (uint8_t) "LR"[side]) return false;
    const spr_edge taken = spr_move_edge(graph, move);
    for (uint32_t v = 0, edge = 0; v <= taken.b; v++)
        SPR_EACH_NEIGHBOUR(w, graph, v) {
            if (*w < v) continue;
            if (v == taken.a || v == taken.b || *w == taken.a || *w == taken.b) state[edge] = 'x';
            edge++;
        }
    return true;
}

static bool admits(const void *name, const spr_graph *graph, spr_error *error) {
    return spr_state_admits(name, graph, error) &&
           (graph->size <= SPR_MASK_BITS ||
            spr_fail(error, SPR_BAD_INPUT, "too large: the limit for %s is %d edges", (const char *)name,
                     SPR_MASK_BITS));
}

/* ---- The line graph ---- */

static spr_painted line_graph(spr_painter *painter, const spr_graph *graph, const uint8_t *state) {
    spr_painted board = {painter->rows, .words = graph->size <= 64 ? 1 : SPR_MASK_WORDS};
    spr_mask *edges_at = memset(painter->spare_rows[0], 0, graph->order * sizeof *edges_at);
    spr_edge ends[SPR_MASK_BITS];
    uint32_t count = 0;
    for (uint32_t v = 0; v < graph->order; v++)
        SPR_EACH_NEIGHBOUR(w, graph, v) {
            if (*w < v) continue;
            spr_mask_flip(SPR_MASK_WORDS, &edges_at[v], count);
            spr_mask_flip(SPR_MASK_WORDS, &edges_at[*w], count);
            ends[count++] = (spr_edge){v, *w};
        }
    for (uint32_t e = 0; e < count; e++) {
        painter->rows[e] = edges_at[ends[e].a];
        spr_mask_add(SPR_MASK_WORDS, &painter->rows[e], &edges_at[ends[e].b]);
        spr_mask_clear(SPR_MASK_WORDS, &painter->rows[e], e);
        if (state[e] != 'x') spr_mask_flip(SPR_MASK_WORDS, &board.vertices, e);
        if (state[e] == 'L' || state[e] == 'R') spr_mask_flip(SPR_MASK_WORDS, &board.own[state[e] == 'R'], e);
    }
    return board;
}

SPR_MASK_INLINE spr_mask open_to(unsigned words, const spr_painted *board, unsigned side) {
    spr_mask open = board->vertices;
    spr_mask_remove(words, &open, &board->own[!side]);
    return open;
}

SPR_MASK_INLINE spr_painted after_move(unsigned words, spr_painted board, unsigned edge) {
    spr_mask_remove(words, &board.vertices, &board.rows[edge]);
    spr_mask_clear(words, &board.vertices, edge);
    return board;
}

/* Whether a neighbour of `edge` among the rivals takes none of `kept` that the edge would leave, and all of
 * `taken` that the edge would take. */
SPR_MASK_INLINE bool has_better(unsigned words, const spr_painted *board, unsigned edge,
                                const spr_mask *rivals, const spr_mask *kept, const spr_mask *taken) {
    const spr_mask left = after_move(words, *board, edge).vertices, spared = spr_mask_and(words, &left, kept),
                   hit = spr_mask_and(words, &board->rows[edge], taken);
    for (spr_mask rest = spr_mask_and(words, &board->rows[edge], rivals); spr_mask_any(words, &rest);) {
        const spr_mask other = after_move(words, *board, spr_mask_pop(words, &rest)).vertices,
                       missed = spr_mask_and(words, &hit, &other);
        if (spr_mask_within(words, &spared, &other) && !spr_mask_any(words, &missed)) return true;
    }
    return false;
}

/* An edge never harms a player to whom alone it is open. So a move is dominated by one that leaves the mover
 * all that it does, and leaves the opponent no more. */
SPR_MASK_INLINE spr_mask undominated(unsigned words, const spr_painted *board, unsigned side) {
    const spr_mask own = open_to(words, board, side), other = open_to(words, board, !side);
    spr_mask moves = own;
    SPR_EACH_SQUARE(edge, words, own)
        if (has_better(words, board, edge, &moves, &own, &other)) spr_mask_clear(words, &moves, edge);
    return moves;
}

/* An edge is dead if, for all who may take it, it is dominated by one that stays for as long as it does. */
SPR_MASK_INLINE void drop_dead_edges(unsigned words, spr_painted *board) {
    SPR_EACH_SQUARE(edge, words, board->vertices) {
        spr_mask rivals = board->vertices, taken = {0};
        for (unsigned side = 0; side < 2; side++) {
            if (spr_mask_has(words, &board->own[!side], edge)) continue;
            const spr_mask opponents = open_to(words, board, !side);
            spr_mask_remove(words, &rivals, &board->own[!side]);
            spr_mask_add(words, &taken, &opponents);
        }
        if (has_better(words, board, edge, &rivals, &board->vertices, &taken))
            spr_mask_clear(words, &board->vertices, edge);
    }
}

/* ---- Values ---- */

SPR_MASK_INLINE void give_pieces(unsigned words, spr_painter *painter, spr_painted board, spr_sums *out) {
    drop_dead_edges(words, &board);
    for (spr_mask rest = board.vertices; spr_mask_any(words, &rest);) {
        unsigned edge = spr_mask_pop(words, &rest);
        board.vertices = spr_mask_take_piece(words, board.rows, &rest, edge);
        int lead = spr_mask_has(words, &board.own[0], edge) - spr_mask_has(words, &board.own[1], edge);
        if (spr_mask_count(words, &board.vertices) > 1) {
            spr_sums_add_painted(out, painter, &board);
        } else {
            spr_sums_last(out)->lead += lead;
            spr_sums_last(out)->star ^= !lead;
        }
    }
}

static void pieces(spr_painter *painter, const spr_graph *graph, const uint8_t *state, spr_sums *out) {
    const spr_painted board = line_graph(painter, graph, state);
    SPR_BY_WORDS(give_pieces, board.words, painter, board, out);
}

SPR_MASK_INLINE void give_options(unsigned words, spr_painter *painter, const spr_painted *board,
                                  spr_sums *out) {
    out->symmetric = !spr_mask_any(words, &board->own[0]) && !spr_mask_any(words, &board->own[1]);
    for (unsigned side = 0; side < 2U - out->symmetric; side++)
        SPR_EACH_SQUARE(edge, words, undominated(words, board, side)) {
            spr_sums_open(out, side);
            give_pieces(words, painter, after_move(words, *board, edge), out);
        }
}

static void value_options(spr_painter *painter, spr_key key, spr_sums *out) {
    const spr_painted board = spr_painted_decode(painter, key, false);
    SPR_BY_WORDS(give_options, board.words, painter, &board, out);
}

/* ---- Outcomes. The pieces stay together in one key, with the side to move. ---- */

/* Returns the position's rank: those in which the mover has few moves, and the other many, are tried first.
 */
SPR_MASK_INLINE uint32_t give_whole(unsigned words, spr_painter *painter, spr_painted board, unsigned mover,
                                    spr_sink *sink) {
    drop_dead_edges(words, &board);
    const spr_mask moves = open_to(words, &board, mover), replies = open_to(words, &board, !mover);
    if (!spr_mask_any(words, &moves) || !spr_mask_any(words, &replies)) {
        spr_sink_nimber(sink, spr_mask_any(words, &moves));
        return 0;
    }
    const spr_painted_key found = spr_painted_key_of(painter, &board);
    uint64_t *key = memcpy(painter->spare_rows[0], found.key.words, found.key.count * sizeof *key);
    if (mover != found.swapped && spr_mask_compare(words, &moves, &replies)) *key |= RIGHT_MOVES;
    spr_sink_part(sink, (spr_key){key, found.key.count}, 1);
    return SPR_MASK_BITS + 2 * spr_mask_count(words, &moves) - spr_mask_count(words, &replies);
}

static void whole(void *painter, const spr_graph *graph, const spr_edit *edit, spr_sink *sink) {
    const spr_painted board = line_graph(painter, graph, edit->state);
    SPR_BY_WORDS(give_whole, board.words, painter, board, edit->side, sink);
}

SPR_MASK_INLINE void give_moves(unsigned words, spr_painter *painter, const spr_painted *board, unsigned side,
                                spr_sink *sink) {
    uint64_t steps = (uint64_t)STEPS_PER_EDGE * spr_mask_count(words, &board->vertices);
    SPR_EACH_SQUARE(edge, words, undominated(words, board, side)) {
        spr_keep_going(&spr_sink_search(sink)->stop_check, steps);
        if (!spr_sink_end(sink, give_whole(words, painter, after_move(words, *board, edge), !side, sink)))
            return;
    }
}

static void outcome_options(void *painter, spr_key key, spr_sink *sink) {
    const spr_painted board = spr_painted_decode(painter, key, false);
    SPR_BY_WORDS(give_moves, board.words, painter, &board, (*key.words & RIGHT_MOVES) != 0, sink);
}

static void *create(spr_stop_check *stop_check SPR_UNUSED, spr_budget *budget SPR_UNUSED) {
    return spr_painter_create();
}
static void destroy(void *painter) { spr_painter_destroy(painter); }

static const spr_partizan values = {.state_size = state_size,
                                    .start = start,
                                    .play = play,
                                    .position = pieces,
                                    .options = value_options,
                                    .moves_take_edges = true};

static const spr_rules rules = {.partizan = &values,
                                .settings = "partizan-arc-kayles",
                                .admits = admits,
                                .solve = spr_state_solve,
                                .winning_move = spr_state_winning_move,
                                .sides = "LR",
                                .create = create,
                                .destroy = destroy,
                                .position = whole,
                                .options = outcome_options};

static const spr_letter_positions marks = SPR_LETTER_POSITIONS(".LRx", ".LR", .on_edges = true);

const spr_game spr_partizan_arc_kayles_game = {
    "partizan-arc-kayles",
    "take an edge that is open to you, with both its ends; the last move wins",
    SPR_WITH_CANONICAL_FORMS,
    &rules,
    &spr_plain_partizan_arc_kayles,
    &spr_edge_moves,
    SPR_MULTIGRAPHS_REFUSED,
    .positions = &marks.syntax};
