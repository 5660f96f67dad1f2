/* The functions by which a game reads and changes a board, and those by which the engine stores one. */
#include "solver/games/own/board.h"

enum { WORDS = SPR_MASK_WORDS };

void spr_board_free(spr_board *board) {
    if (board->next) spr_board_free(board->next);
    spr_free_all(board->next, board->edge_marks);
}

static void put(spr_mask *mask, unsigned v) { mask->words[v / 64] |= spr_bit(v); }
static void drop(spr_mask *mask, unsigned v) { mask->words[v / 64] &= ~spr_bit(v); }

void spr_board_clear(spr_board *board, unsigned order) {
    board->order = order;
    board->player = board->counter = 0;
    board->score = 0;
    board->has_edge_marks = board->is_labelled = false;
    for (unsigned i = 0; i < WORDS; i++)
        board->vertices.words[i] = order > 64 * i ? spr_low_bits(order - 64 * i) : 0;
    memset(board->marks, 0, order);
    memset(board->rows, 0, order * sizeof *board->rows);
}

static void make_room_for_edge_marks(spr_board *board) {
    if (!board->edge_marks) board->edge_marks = spr_realloc(NULL, SPR_BOARD_VERTICES, sizeof(spr_edge_marks));
}

void spr_board_undo(spr_board *next) {
    const spr_board *now = next->now;
    if (!now) spr_fatal("%s makes a move outside its function 'moves'", next->rules->game.name);
    SPR_EACH_SQUARE(v, WORDS, spr_mask_and(WORDS, &next->changed, &now->vertices)) {
        next->marks[v] = now->marks[v];
        next->rows[v] = now->rows[v];
        if (now->has_edge_marks) memcpy(next->edge_marks[v], now->edge_marks[v], now->order);
    }
    next->changed = (spr_mask){0};
    next->order = now->order;
    next->counter = now->counter;
    next->score = now->score;
    next->vertices = now->vertices;
    next->has_edge_marks = now->has_edge_marks;
}

spr_board *spr_board_draft(spr_board *now, struct spr_mover *mover) {
    if (!now->next) now->next = spr_alloc(1, sizeof *now->next);
    spr_board *next = now->next;
    if (now->has_edge_marks) make_room_for_edge_marks(next);
    next->rules = now->rules;
    next->now = now;
    next->mover = mover;
    next->player = now->player;
    next->changed = now->vertices;
    spr_board_undo(next);
    return next;
}

/* ---- Reading ---- */

static bool is_there(const spr_board *board, unsigned v) {
    return v < board->order && spr_mask_has(WORDS, &board->vertices, v);
}

unsigned spr_board_player(const spr_board *board) { return board->player; }
uint32_t spr_board_counter(const spr_board *board) { return board->counter; }
unsigned spr_board_order(const spr_board *board) { return board->order; }
bool spr_board_has_vertex(const spr_board *board, unsigned v) { return is_there(board, v); }
unsigned spr_board_mark(const spr_board *board, unsigned v) {
    return is_there(board, v) ? board->marks[v] : 0;
}

int spr_board_parameter(const spr_board *board, unsigned index) {
    const spr_own_rules *rules = board->rules;
    if (index >= rules->parameter_count) spr_fatal("%s has no parameter %u", rules->game.name, index);
    if (board->hides_parameters)
        spr_fatal("%s uses a parameter in 'read_position'; leave that to 'start'", rules->game.name);
    return rules->parameters[index];
}

bool spr_board_has_edge(const spr_board *board, unsigned v, unsigned w) {
    return is_there(board, v) && is_there(board, w) && spr_mask_has(WORDS, &board->rows[v], w);
}

unsigned spr_board_degree(const spr_board *board, unsigned v) {
    if (!is_there(board, v)) return 0;
    const spr_mask row = spr_mask_and(WORDS, &board->rows[v], &board->vertices);
    return spr_mask_count(WORDS, &row);
}

unsigned spr_board_edge_mark(const spr_board *board, unsigned v, unsigned w) {
    return board->has_edge_marks && spr_board_has_edge(board, v, w) ? board->edge_marks[v][w] : 0;
}

/* Goes on to the first vertex of the set at or after `v` that is not deleted. */
static inline bool seek(const spr_board *board, const spr_mask *set, unsigned *v) {
    for (unsigned at = *v; at < board->order; at = (at | 63) + 1) {
        uint64_t rest = (set->words[at / 64] & board->vertices.words[at / 64]) >> at % 64;
        if (rest) return *v = at + spr_lowest_bit(rest), true;
    }
    return false;
}

bool spr_board_seek_vertex(const spr_board *board, unsigned *v) { return seek(board, &board->vertices, v); }

bool spr_board_seek_neighbour(const spr_board *board, unsigned v, unsigned *w) {
    return is_there(board, v) && seek(board, &board->rows[v], w);
}

bool spr_board_seek_edge(const spr_board *board, unsigned *v, unsigned *w) {
    bool directed = board->rules->game.directed;
    for (unsigned from = *v, to = *w; from < board->order; from++, to = directed ? 0 : from)
        if (is_there(board, from) && seek(board, &board->rows[from], &to)) return *v = from, *w = to, true;
    return false;
}

/* ---- Changing ---- */

static void touch(spr_board *board, unsigned v) {
    if (!is_there(board, v))
        spr_fatal("%s changes the vertex %u, which is not there", board->rules->game.name, v);
    put(&board->changed, v);
}

static uint8_t as_mark(const spr_board *board, unsigned mark) {
    if (mark > UINT8_MAX)
        spr_fatal("%s makes the mark %u, and the limit is 255", board->rules->game.name, mark);
    return (uint8_t)mark;
}

void spr_board_set_counter(spr_board *board, uint32_t counter) {
    if (counter && board->rules->is_sum)
        spr_fatal("%s has a counter, and so cannot be a sum", board->rules->game.name);
    board->counter = counter;
}

void spr_board_set_mark(spr_board *board, unsigned v, unsigned mark) {
    touch(board, v);
    board->marks[v] = as_mark(board, mark);
}

unsigned spr_board_add_vertex(spr_board *board, unsigned mark) {
    if (board->order == SPR_BOARD_VERTICES)
        spr_fatal("%s makes a board with more than %d vertices", board->rules->game.name, SPR_BOARD_VERTICES);
    unsigned v = board->order++;
    put(&board->vertices, v);
    board->rows[v] = (spr_mask){0};
    board->marks[v] = as_mark(board, mark);
    return v;
}

void spr_board_delete_vertex(spr_board *board, unsigned v) {
    if (v >= board->order) touch(board, v);
    drop(&board->vertices, v);
}

static void begin_edge_marks(spr_board *board) {
    make_room_for_edge_marks(board);
    for (unsigned v = 0; v < board->order; v++) memset(board->edge_marks[v], 0, board->order);
    board->has_edge_marks = true;
}

void spr_board_put_edge(spr_board *board, unsigned v, unsigned w, uint8_t mark) {
    if (mark && !board->has_edge_marks) begin_edge_marks(board);
    put(&board->rows[v], w);
    if (board->has_edge_marks) board->edge_marks[v][w] = mark;
    if (board->rules->game.directed) return;
    put(&board->rows[w], v);
    if (board->has_edge_marks) board->edge_marks[w][v] = mark;
}

void spr_board_set_edge(spr_board *board, unsigned v, unsigned w, unsigned mark) {
    if (v == w) spr_fatal("%s makes a loop", board->rules->game.name);
    touch(board, v);
    touch(board, w);
    spr_board_put_edge(board, v, w, as_mark(board, mark));
}

void spr_board_delete_edge(spr_board *board, unsigned v, unsigned w) {
    if (!spr_board_has_edge(board, v, w)) return;
    put(&board->changed, v);
    put(&board->changed, w);
    drop(&board->rows[v], w);
    if (!board->rules->game.directed) drop(&board->rows[w], v);
}

void spr_board_score(spr_board *next, int points) {
    if (!next->rules->is_scored || !next->now)
        spr_fatal("%s scores points, which only the moves of SPR_BOARD_SCORED may", next->rules->game.name);
    next->score += next->player ? -(int64_t)points : points;
    if (llabs(next->score - next->now->score) > SPR_MOST_POINTS)
        spr_fatal("%s scores more than %d points in one move", next->rules->game.name, SPR_MOST_POINTS);
}

/* ---- Storing. After a head comes each vertex: its label if it has one, its mark, and a count and a list of
 * its edges, each as the other end and the mark. An undirected edge is listed at its greater end. ---- */

typedef struct head {
    uint16_t form, order;
    uint32_t counter, numbered;
} head;

enum { UNLABELLED = SPR_NOT_PACKED + 1, LABELLED };

/* Writes from `at` on, and returns the end. */
SPR_MASK_INLINE uint8_t *pack_vertices(unsigned words, const spr_board *before, const spr_view *view,
                                       head *first, uint8_t *at) {
    uint8_t place[SPR_BOARD_VERTICES];
    bool directed = before->rules->game.directed;
    spr_mask seen = directed ? view->vertices : (spr_mask){0};
    SPR_EACH_SQUARE(v, words, view->vertices) place[v] = (uint8_t)first->order++;
    SPR_EACH_SQUARE(v, words, view->vertices) {
        if (before->is_labelled) {
            uint32_t label = v < before->order ? before->labels[v] : first->numbered++;
            at = (uint8_t *)memcpy(at, &label, sizeof label) + sizeof label;
        }
        spr_mask row = spr_view_row(view, v);
        row = spr_mask_and(words, &row, &seen);
        *at++ = view->marks[v];
        *at++ = (uint8_t)spr_mask_count(words, &row);
        SPR_EACH_SQUARE(w, words, row) {
            *at++ = place[w];
            *at++ = (uint8_t)spr_view_edge_mark(view, v, w);
        }
        if (!directed) spr_mask_flip(words, &seen, v);
    }
    return at;
}

void spr_board_pack(const spr_board *before, const spr_view *view, spr_bytes *packed) {
    bool labelled = before->is_labelled;
    head first = {labelled ? LABELLED : UNLABELLED, 0, view->counter, labelled ? before->numbered : 0};
    uint8_t *begin = spr_bytes_extend(packed, sizeof first +
                                                  view->order * (sizeof(uint32_t) + 2 * (size_t)view->order)),
            *end = view->order <= 64 ? pack_vertices(1, before, view, &first, begin + sizeof first)
                                     : pack_vertices(WORDS, before, view, &first, begin + sizeof first);
    memcpy(begin, &first, sizeof first);
    packed->size = (size_t)(end - packed->data);
}

void spr_board_unpack(spr_board *board, const uint8_t *packed) {
    head first;
    memcpy(&first, packed, sizeof first);
    spr_board_clear(board, first.order);
    board->counter = first.counter;
    board->numbered = first.numbered;
    board->is_labelled = first.form == LABELLED;
    const uint8_t *at = packed + sizeof first;
    for (unsigned v = 0; v < first.order; v++) {
        if (board->is_labelled) memcpy(&board->labels[v], at, sizeof(uint32_t)), at += sizeof(uint32_t);
        board->marks[v] = *at++;
        for (unsigned edges = *at++; edges--; at += 2) spr_board_put_edge(board, v, at[0], at[1]);
    }
}

void spr_board_label(spr_board *board) {
    board->is_labelled = true;
    for (board->numbered = 0; board->numbered < board->order; board->numbered++)
        board->labels[board->numbered] = board->numbered;
}

void spr_board_renumber(spr_board *image, const spr_board *board, const uint32_t *place) {
    spr_board_clear(image, board->order);
    image->player = board->player;
    image->counter = board->counter;
    image->score = board->score;
    for (unsigned v = 0; v < board->order; v++) image->marks[place[v]] = board->marks[v];
    SPR_FOR_EACH_EDGE(v, w, board)
        spr_board_put_edge(image, place[v], place[w], (uint8_t)spr_board_edge_mark(board, v, w));
}
