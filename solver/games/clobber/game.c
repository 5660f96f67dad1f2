/* Clobber: a player moves one of their stones onto a neighbouring stone of the opponent's, which is removed.
 *
 * Empty vertices never fill again, so a position is the graph that the stones induce, with each vertex
 * painted as its owner's. A piece in which one player has no stone is dead, and is left out of keys.
 * Once the stones lie on paths alone, paths.c takes over the search for the outcome. */
#include "solver/games/clobber/paths.h"
#include "solver/games/letters.h"
#include "solver/search/questions.h"

extern const struct spr_plain_game spr_plain_clobber; /* plain.c */

enum { STEPS_PER_STONE = 3 };
enum { RIGHT_MOVES = 2 }; /* in a key for the outcome, which has its two lowest bits free */

typedef struct player {
    spr_painter *painter;
    spr_paths paths;
} player;

/* A state is the position's own letters. */
static size_t state_size(const spr_graph *graph) { return graph->order; }

static void start(const spr_graph *graph, const char *position, uint8_t *state) {
    memcpy(state, position, graph->order);
}

static bool play(const spr_graph *graph, uint8_t *state, unsigned side, uint32_t move) {
    spr_edge ends = spr_move_ends(graph, move);
    if (state[ends.a] != (uint8_t) "LR"[side] || state[ends.b] != (uint8_t) "RL"[side]) return false;
    state[ends.b] = state[ends.a];
    state[ends.a] = '.';
    return true;
}

static spr_painted paint(spr_painter *painter, const spr_graph *graph, const uint8_t *state) {
    spr_painted board = spr_painted_copy(painter, graph);
    for (uint32_t v = 0; v < graph->order; v++)
        spr_mask_flip(SPR_MASK_WORDS, state[v] == '.' ? &board.vertices : &board.own[state[v] == 'R'], v);
    return board;
}

/* Takes the next piece that has stones of both players from `rest`. False if there is none. */
SPR_MASK_INLINE bool take_live_piece(unsigned words, const spr_painted *board, spr_mask *rest,
                                     spr_mask *piece) {
    while (spr_mask_any(words, rest)) {
        *piece = spr_mask_take_piece(words, board->rows, rest, spr_mask_pop(words, rest));
        spr_mask lefts = spr_mask_and(words, piece, &board->own[0]),
                 rights = spr_mask_and(words, piece, &board->own[1]);
        if (spr_mask_any(words, &lefts) && spr_mask_any(words, &rights)) return true;
    }
    return false;
}

/* Goes through the moves of one side. Begin it with begin_moves. */
typedef struct move_list {
    unsigned side, from;
    spr_mask stones, targets; /* still to try, and still to clobber with the stone on `from` */
} move_list;

SPR_MASK_INLINE move_list begin_moves(unsigned words, const spr_painted *board, unsigned side) {
    return (move_list){side, .stones = spr_mask_and(words, &board->own[side], &board->vertices)};
}

/* Gives the board after the next move. False if there is none. */
SPR_MASK_INLINE bool next_move(unsigned words, const spr_painted *board, move_list *moves,
                               spr_painted *after) {
    spr_mask opponents = spr_mask_and(words, &board->own[!moves->side], &board->vertices);
    while (!spr_mask_any(words, &moves->targets)) {
        if (!spr_mask_any(words, &moves->stones)) return false;
        moves->from = spr_mask_pop(words, &moves->stones);
        moves->targets = spr_mask_and(words, &board->rows[moves->from], &opponents);
    }
    unsigned to = spr_mask_pop(words, &moves->targets);
    *after = *board;
    spr_mask_clear(words, &after->vertices, moves->from);
    for (unsigned side = 0; side < 2; side++) spr_mask_flip(words, &after->own[side], to);
    return true;
}

/* For values, a position is the sum of its live pieces. */
SPR_MASK_INLINE void give_pieces(unsigned words, spr_painter *painter, spr_painted board, spr_sums *out) {
    for (spr_mask rest = board.vertices; take_live_piece(words, &board, &rest, &board.vertices);)
        spr_sums_add_painted(out, painter, &board);
}

static void pieces(spr_painter *painter, const spr_graph *graph, const uint8_t *state, spr_sums *out) {
    give_pieces(SPR_MASK_WORDS, painter, paint(painter, graph, state), out);
}

SPR_MASK_INLINE void give_options(unsigned words, spr_painter *painter, const spr_painted *board,
                                  spr_sums *out) {
    spr_painted after;
    for (unsigned side = 0; side < 2; side++)
        for (move_list moves = begin_moves(words, board, side); next_move(words, board, &moves, &after);) {
            spr_sums_open(out, side);
            give_pieces(words, painter, after, out);
        }
}

static void value_options(spr_painter *painter, spr_key key, spr_sums *out) {
    const spr_painted board = spr_painted_decode(painter, key, false);
    SPR_BY_WORDS(give_options, board.words, painter, &board, out);
}

/* For the outcome, the live pieces stay together in one key, with the side to move. Without any, that side
 * has lost. Returns the position's rank: those with fewer stones are tried first. */
SPR_MASK_INLINE uint32_t give_whole(unsigned words, spr_painter *painter, spr_painted board, unsigned to_move,
                                    spr_sink *sink) {
    spr_mask live = {0}, piece;
    for (spr_mask rest = board.vertices; take_live_piece(words, &board, &rest, &piece);)
        spr_mask_add(words, &live, &piece);
    if (!spr_mask_any(words, &live)) return 0;
    board.vertices = live;
    spr_painted_key found = spr_painted_key_of(painter, &board);
    uint64_t *key = memcpy(painter->spare_rows[0], found.key.words, found.key.count * sizeof *key);
    *key |= to_move != found.swapped ? RIGHT_MOVES : 0;
    spr_sink_part(sink, (spr_key){key, found.key.count}, 1);
    return spr_mask_count(words, &live);
}

static void whole(void *context, const spr_graph *graph, const spr_edit *edit, spr_sink *sink) {
    spr_painter *painter = ((player *)context)->painter;
    give_whole(SPR_MASK_WORDS, painter, paint(painter, graph, edit->state), edit->side, sink);
}

/* The moves of a hard position on paths keep the order in which paths.c has begun to try them. */
SPR_MASK_INLINE void give_moves(unsigned words, player *self, const spr_painted *board, unsigned side,
                                bool is_on_paths, spr_sink *sink) {
    spr_search *search = spr_sink_search(sink);
    spr_painted after;
    for (move_list moves = begin_moves(words, board, side); next_move(words, board, &moves, &after);) {
        spr_keep_going(&search->stop_check,
                       (uint64_t)STEPS_PER_STONE * spr_mask_count(words, &board->vertices));
        uint32_t rank = give_whole(words, self->painter, after, !side, sink);
        if (is_on_paths) rank = spr_paths_rank(&self->paths, search, &after, !side);
        if (!spr_sink_end(sink, rank)) return;
    }
}

/* A position that is known to be won gets one option, which ends the game; one that is lost gets none. */
static void outcome_options(void *context, spr_key key, spr_sink *sink) {
    player *self = context;
    const spr_painted board = spr_painted_decode(self->painter, key, false);
    unsigned side = (*key.words & RIGHT_MOVES) != 0;
    spr_paths_answer answer = spr_paths_solve(&self->paths, spr_sink_search(sink), &board, side);
    if (answer == SPR_PATHS_WON)
        spr_sink_end(sink, 0);
    else if (answer != SPR_PATHS_LOST)
        SPR_BY_WORDS(give_moves, board.words, self, &board, side, answer == SPR_PATHS_HARD, sink);
}

static void *create(spr_stop_check *stop_check SPR_UNUSED, spr_budget *budget SPR_UNUSED) {
    return SPR_NEW(player, .painter = spr_painter_create());
}

static void destroy(void *context) {
    SPR_AUTO_FREE player *self = context;
    spr_painter_destroy(self->painter);
    spr_paths_free(&self->paths);
}

static void begin(void *context, const spr_graph *graph SPR_UNUSED) {
    spr_paths_tidy(&((player *)context)->paths);
}

static const spr_partizan values = {.state_size = state_size,
                                    .start = start,
                                    .play = play,
                                    .position = pieces,
                                    .options = value_options,
                                    .moves_along_edges = true,
                                    .is_quick_on_paths = true};

static const spr_rules rules = {.partizan = &values,
                                .settings = "clobber",
                                .admits = spr_state_admits,
                                .solve = spr_state_solve,
                                .winning_move = spr_state_winning_move,
                                .sides = "LR",
                                .create = create,
                                .destroy = destroy,
                                .begin = begin,
                                .position = whole,
                                .options = outcome_options};

static const spr_letter_positions stones = SPR_LETTER_POSITIONS("LR.", ".LR", "an L, an R or a dot");

const spr_game spr_clobber_game = {
    "clobber",
    "move your stone onto a neighbouring one of the opponent's, which goes; the last move wins",
    SPR_WITH_CANONICAL_FORMS,
    &rules,
    &spr_plain_clobber,
    &spr_letter_moves,
    .positions = &stones.syntax,
    .proofs = &(const spr_proof_rules){SPR_CLOBBERING, .coloured = true, .partizan = true, .own = true,
                                       .other = true}};
