/* Kayles on a graph with few symmetries. A large piece is keyed by its mask, and a small one by its shape,
 * since small shapes recur all over the board. */

#include "solver/games/kayles/endgame.h"
#include "solver/games/kayles/kayles.h"

/* A dense board has at least DENSE_DEGREE neighbours a vertex. Few of its small pieces are alike. */
enum {
    SMALL_ARC_PIECE = 12,
    SMALL_NODE_PIECE = 8,
    SMALL_DENSE_PIECE = 7,
    DENSE_DEGREE = 10,
    REMEMBERED = 1 << 12
};

/* In the rank of a move, on a board of so many vertices or more: the weight of its mean distance to the
 * others. */
enum { RANKED_BOARD = 24, RANK_PER_DISTANCE = SPR_RANK_PER_WEIGHT };

typedef struct small_name {
    spr_mask mask;
    uint64_t words[2];
    uint32_t count, nimber, board; /* valid if `board` is the present one */
} small_name;

struct spr_kayles_board {
    spr_mask_board board;
    uint32_t number, small_piece;
    uint32_t remoteness[SPR_BOARD_SQUARES]; /* half the rank of a move at each square */
    unsigned endgame_order, endgames; /* the largest piece to try, and the successes since that changed */
    bool floods_by_bytes;
    uint64_t next_to_byte[8][256]; /* the neighbours of the squares in each byte of a mask of one word */
    small_name names[REMEMBERED];
};

/* A position under every symmetry; the first is the position itself. */
typedef struct images {
    spr_mask of[SPR_BOARD_SYMMETRIES];
} images;

/* Moves near the middle of a graph cut it in two soonest. */
static uint32_t remoteness_of(const spr_graph *graph, uint32_t v) {
    uint32_t queue[SPR_BOARD_SQUARES] = {v}, depth[SPR_BOARD_SQUARES] = {0}, sum = 0, reached = 0;
    depth[v] = 1;
    spr_graph_spread(graph, queue, 1, depth);
    for (uint32_t w = 0; w < graph->order; w++) sum += depth[w], reached += depth[w] != 0;
    return RANK_PER_DISTANCE / 2 * sum / (uint32_t)spr_max(reached, 1);
}

static void set_bytes(spr_kayles_board *state) {
    for (unsigned byte = 0; byte < 8; byte++)
        for (unsigned bits = 1; bits < 256; bits++)
            state->next_to_byte[byte][bits] = state->next_to_byte[byte][bits & (bits - 1)] |
                                              state->board.next_to[8 * byte + spr_lowest_bit(bits)].words[0];
}

bool spr_kayles_board_begin(spr_kayles *self, const spr_graph *graph) {
    if (!self->board) self->board = spr_alloc(1, sizeof *self->board);
    spr_kayles_board *state = self->board;
    if (!++state->number) *state = (spr_kayles_board){.number = 1};
    if (!spr_mask_board_set(&state->board, graph)) return false;
    bool dense = 2 * graph->size >= DENSE_DEGREE * graph->order;
    state->small_piece = self->arcs ? SMALL_ARC_PIECE : dense ? SMALL_DENSE_PIECE : SMALL_NODE_PIECE;
    state->endgame_order = dense ? SPR_ENDGAME_VERTICES : 0;
    for (uint32_t v = 0; v < graph->order; v++)
        state->remoteness[v + 1] = dense || graph->order < RANKED_BOARD ? 0 : remoteness_of(graph, v);
    state->floods_by_bytes = graph->order >= RANKED_BOARD && state->board.words == 1;
    if (state->floods_by_bytes) set_bytes(state);
    return true;
}

/* As spr_mask_board_pop_piece, but all the squares that have been reached take their next step together. */
SPR_MASK_INLINE spr_mask pop_piece(unsigned words, const spr_kayles_board *state, spr_mask *left) {
    if (words > 1 || !state->floods_by_bytes) return spr_mask_board_pop_piece(words, &state->board, left);
    uint64_t all = *left->words, before = all & -all,
             piece = before | (state->board.next_to[spr_lowest_bit(all)].words[0] & all);
    while (piece != before && piece != all) {
        uint64_t near = before = piece;
#pragma GCC unroll 8
        for (unsigned byte = 0; byte < 8; byte++) near |= state->next_to_byte[byte][piece >> 8 * byte & 255];
        piece = near & all;
    }
    *left->words ^= piece;
    return (spr_mask){{piece}};
}

SPR_MASK_INLINE void name_small(unsigned words, spr_kayles *self, const spr_mask *piece, small_name *name) {
    uint64_t rows[SPR_TINY_VERTICES] = {0};
    uint8_t place[SPR_BOARD_SQUARES];
    unsigned order = 0;
    for (spr_mask rest = *piece, earlier = {0}; spr_mask_any(words, &rest); order++) {
        unsigned square = spr_mask_pop(words, &rest);
        place[square] = (uint8_t)order;
        for (spr_mask row = spr_mask_and(words, &self->board->board.next_to[square], &earlier);
             spr_mask_any(words, &row);) {
            unsigned other = place[spr_mask_pop(words, &row)];
            rows[order] |= spr_bit(other);
            rows[other] |= spr_bit(order);
        }
        spr_mask_flip(words, &earlier, square);
    }
    *name = (small_name){.mask = *piece, .board = self->board->number};
    spr_key key = spr_kayles_small(self, rows, spr_low_bits(order), &name->nimber);
    for (; name->count < key.count; name->count++) name->words[name->count] = key.words[name->count];
}

SPR_MASK_INLINE void give_small(unsigned words, spr_kayles *self, const spr_mask *piece, unsigned order,
                                spr_sink *sink) {
    small_name *name = &self->board->names[spr_key_hash((spr_key){piece->words, words}) % REMEMBERED];
    if (name->board != self->board->number || spr_mask_compare(words, &name->mask, piece))
        name_small(words, self, piece, name);
    if (name->count)
        spr_sink_part(sink, (spr_key){name->words, name->count}, order);
    else
        spr_sink_nimber(sink, name->nimber);
}

SPR_MASK_INLINE bool is_opposed(unsigned words, const spr_mask_board *board, unsigned g, const spr_mask *mask,
                                const spr_mask *image) {
    spr_mask spoilers = spr_mask_and(words, mask, &board->unopposed[g]);
    return !spr_mask_compare(words, mask, image) && !spr_mask_any(words, &spoilers);
}

/* The piece is nearly always most of the position, so its images come from taking the rest away. */
SPR_MASK_INLINE void give_large(unsigned words, const spr_kayles *self, const images *position,
                                const spr_mask *piece, unsigned order, spr_sink *sink) {
    const spr_mask_board *board = &self->board->board;
    spr_mask rest = position->of[0], least = *piece;
    spr_mask_remove(words, &rest, piece);
    for (unsigned g = 1; g < board->symmetries; g++) {
        spr_mask image = position->of[g], gone = spr_mask_image(words, board->image[g], rest);
        spr_mask_remove(words, &image, &gone);
        if (is_opposed(words, board, g, piece, &image) && !self->misere) return;
        if (spr_mask_compare(words, &image, &least) < 0) least = image;
    }
    least.words[0] |= 1;
    spr_sink_part(sink, (spr_key){least.words, words}, order);
}

SPR_MASK_INLINE void give_pieces(unsigned words, spr_kayles *self, const images *position, spr_sink *sink) {
    for (spr_mask left = position->of[0]; spr_mask_any(words, &left);) {
        spr_mask piece = pop_piece(words, self->board, &left);
        unsigned order = spr_mask_count(words, &piece);
        if (order <= 2)
            spr_sink_nimber(sink, !self->arcs || order == 2);
        else if (order <= self->board->small_piece)
            give_small(words, self, &piece, order, sink);
        else
            give_large(words, self, position, &piece, order, sink);
    }
}

/* Takes the square, and with it `other`, or if that is 0 all its neighbours. */
SPR_MASK_INLINE bool give_option(unsigned words, spr_kayles *self, const images *before, unsigned square,
                                 unsigned other, spr_sink *sink) {
    const spr_mask_board *board = &self->board->board;
    images after;
    for (unsigned g = 0; g == 0 || g < board->symmetries; g++) {
        after.of[g] = before->of[g];
        spr_mask_flip(words, &after.of[g], board->image[g][square]);
        if (other)
            spr_mask_flip(words, &after.of[g], board->image[g][other]);
        else
            spr_mask_remove(words, &after.of[g], &board->next_to[board->image[g][square]]);
    }
    give_pieces(words, self, &after, sink);
    const uint32_t *remoteness = self->board->remoteness;
    return spr_sink_end(sink, remoteness[square] + remoteness[other ? other : square]);
}

/* Whether one of the symmetries takes the move to an earlier one. */
static inline bool is_repeated(const spr_mask_board *board, uint64_t symmetries, unsigned square,
                               unsigned other) {
    while (symmetries) {
        const uint8_t *image = board->image[spr_pop_bit(&symmetries)];
        uint64_t low = other ? spr_min(image[square], image[other]) : image[square],
                 high = image[square] ^ image[other] ^ low;
        if (low < square || (low == square && high < other)) return true;
    }
    return false;
}

SPR_MASK_INLINE void give_options(unsigned words, spr_kayles *self, spr_key key, spr_sink *sink) {
    const spr_mask_board *board = &self->board->board;
    images position;
    position.of[0] = (spr_mask){0};
    memcpy(position.of[0].words, key.words, words * sizeof *key.words);
    position.of[0].words[0] ^= 1;
    uint64_t own_symmetries = 0;
    for (unsigned g = 1; g < board->symmetries; g++) {
        position.of[g] = spr_mask_image(words, board->image[g], position.of[0]);
        if (!spr_mask_compare(words, &position.of[g], &position.of[0])) own_symmetries |= spr_bit(g);
    }
    for (spr_mask later = position.of[0]; spr_mask_any(words, &later);) {
        unsigned square = spr_mask_pop(words, &later);
        spr_mask others = self->arcs ? spr_mask_and(words, &later, &board->next_to[square]) : (spr_mask){{1}};
        while (spr_mask_any(words, &others)) {
            unsigned other = spr_mask_pop(words, &others);
            if (!is_repeated(board, own_symmetries, square, other) &&
                !give_option(words, self, &position, square, other, sink))
                return;
        }
    }
}

void spr_kayles_board_options(spr_kayles *self, spr_key key, spr_sink *sink) {
    if (key.count == 1)
        give_options(1, self, key, sink);
    else if (key.count == 2)
        give_options(2, self, key, sink);
    else
        give_options(SPR_BOARD_WORDS, self, key, sink);
}

void spr_kayles_board_position(spr_kayles *self, const spr_edit *edit, spr_sink *sink) {
    const spr_mask_board *board = &self->board->board;
    images position = {{board->all}};
    for (uint32_t i = 0; edit && i < edit->deleted_count; i++)
        position.of[0].words[(edit->deleted[i] + 1) / 64] &= ~spr_bit(edit->deleted[i] + 1);
    for (unsigned g = 1; g < board->symmetries; g++)
        position.of[g] = spr_mask_image(SPR_BOARD_WORDS, board->image[g], position.of[0]);
    give_pieces(board->words == 1 ? 1 : board->words == 2 ? 2 : SPR_BOARD_WORDS, self, &position, sink);
}

/* A piece is dense if a move takes about a quarter of it. Where the endgame's search often gives up even so,
 * it is tried only on smaller pieces. */
uint64_t spr_kayles_board_endgame(spr_kayles *self, spr_key key, uint32_t order, spr_aspiration wanted,
                                  uint64_t *work) {
    enum { DENSITY = 4, SUCCESSES_TO_GROW = 256, NODES_PER_OPTION = 2 };
    spr_kayles_board *state = self->board;
    if (order > state->endgame_order) return 0;
    spr_mask piece = {0};
    memcpy(piece.words, key.words, key.count * sizeof *key.words);
    piece.words[0] ^= 1;
    uint8_t squares[SPR_ENDGAME_VERTICES];
    uint32_t neighbours[SPR_ENDGAME_VERTICES] = {0}, count = 0, taken = order;
    SPR_EACH_SQUARE(square, SPR_BOARD_WORDS, piece) {
        const uint64_t *row = state->board.next_to[square].words;
        for (uint32_t other = 0; other < count; other++) {
            uint32_t adjacent = row[squares[other] / 64] >> squares[other] % 64 & 1;
            neighbours[count] |= adjacent << other;
            neighbours[other] |= adjacent << count;
        }
        taken += 2 * spr_count_bits(neighbours[count]);
        squares[count++] = (uint8_t)square;
    }
    if (DENSITY * taken < order * order) return 0;
    uint64_t facts = spr_node_kayles_endgame(neighbours, order, wanted, work);
    *work = order + *work / NODES_PER_OPTION;
    if (!facts)
        state->endgame_order--;
    else if (++state->endgames % SUCCESSES_TO_GROW == 0 && state->endgame_order < SPR_ENDGAME_VERTICES)
        state->endgame_order++;
    return facts;
}
