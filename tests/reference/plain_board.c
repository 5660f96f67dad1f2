#include "tests/reference/plain_board.h"

#include <stdlib.h>
#include <string.h>

#include "tests/reference/plain_index.h"

enum { MOST_EDGES = 1000, LONGEST_STATE = 2 + MOST_EDGES };

/* Without tokens a state says for each vertex who may play there, with a bit for each side. With them it is
 * their two vertices, and then whether each vertex (Tron) or edge (Yashima) has been deleted. */
typedef uint8_t state[LONGEST_STATE];

struct plain_board {
    plain_rules rules;
    unsigned order, edges;
    plain_index positions;
    unsigned arcs[]; /* a matrix of the edges' numbers, from 1 */
};

struct plain_position {
    plain_form *tree, *sum;
    uint64_t tree_size;
    char wins[2];
};

plain_board *plain_board_create(plain_rules rules, unsigned order) {
    plain_board *board = calloc(1, sizeof *board + (size_t)order * order * sizeof *board->arcs);
    if (!board || order > PLAIN_BOARD_VERTICES) abort();
    board->rules = rules;
    board->order = order;
    return board;
}

void plain_board_destroy(plain_board *board) {
    plain_index_clear(&board->positions);
    free(board);
}

unsigned plain_board_order(const plain_board *board) { return board->order; }

static unsigned arc(const plain_board *board, unsigned from, unsigned to) {
    return board->arcs[from * board->order + to];
}

void plain_board_add_arc(plain_board *board, unsigned from, unsigned to) {
    board->arcs[from * board->order + to] = arc(board, to, from) ? arc(board, to, from) : ++board->edges;
    if (board->rules == PLAIN_RULES_YASHIMA && board->edges > MOST_EDGES) abort();
}

static size_t state_size(const plain_board *board) {
    if (!plain_has_tokens(board->rules)) return board->order;
    return 2 + (board->rules == PLAIN_RULES_TRON ? board->order : board->edges);
}

static plain_position *position_in(plain_board *board, const uint8_t *now) {
    return plain_record(&board->positions, now, state_size(board), sizeof(plain_position));
}

plain_position *plain_position_of(plain_board *board, const char *text) {
    static const char letters[] = "xLR.";
    state now = {0};
    if (plain_has_tokens(board->rules)) {
        now[0] = (uint8_t)strtoul(text, NULL, 10);
        now[1] = (uint8_t)strtoul(strchr(text, ',') + 1, NULL, 10);
    } else {
        for (unsigned v = 0; v < board->order; v++) now[v] = (uint8_t)(strchr(letters, text[v]) - letters);
    }
    return position_in(board, now);
}

static bool edge_remains(const plain_board *board, const uint8_t *now, unsigned v, unsigned w) {
    if (!arc(board, v, w)) return false;
    return board->rules == PLAIN_RULES_TRON ? !now[2 + v] && !now[2 + w] : !now[1 + arc(board, v, w)];
}

static void place(const plain_board *board, uint8_t *now, unsigned side, unsigned v) {
    unsigned still_open = board->rules == PLAIN_RULES_SNORT ? 1U << side
                          : board->rules == PLAIN_RULES_COL ? 1U << !side
                                                            : 0;
    now[v] = 0;
    for (unsigned w = 0; w < board->order; w++)
        if (arc(board, v, w)) now[w] &= (uint8_t)still_open;
}

plain_position *plain_after(plain_board *board, plain_position *position, unsigned side, unsigned v) {
    const uint8_t *now = plain_key_of(position);
    bool tokens = plain_has_tokens(board->rules);
    if (tokens ? v == now[!side] || !edge_remains(board, now, now[side], v) : !(now[v] >> side & 1))
        return NULL;
    state next;
    memcpy(next, now, state_size(board));
    if (tokens) {
        next[board->rules == PLAIN_RULES_TRON ? 2U + now[side] : 1 + arc(board, now[side], v)] = 1;
        next[side] = (uint8_t)v;
    } else {
        place(board, next, side, v);
    }
    return position_in(board, next);
}

bool plain_position_wins(plain_board *board, plain_position *position, unsigned side) {
    for (unsigned v = 0; v < board->order && !position->wins[side]; v++) {
        plain_position *next = plain_after(board, position, side, v);
        if (next && !plain_position_wins(board, next, !side)) position->wins[side] = 'y';
    }
    if (!position->wins[side]) position->wins[side] = 'n';
    return position->wins[side] == 'y';
}

static plain_form *form_of_options(plain_board *board, plain_position *position,
                                   plain_form *form_of(plain_board *, plain_position *)) {
    plain_draft draft = {0};
    for (unsigned move = 0; move < 2 * board->order; move++) {
        plain_position *next = plain_after(board, position, move % 2, move / 2);
        if (next) plain_draft_add(&draft, move % 2, form_of(board, next));
    }
    return plain_form_of(&draft);
}

plain_form *plain_tree(plain_board *board, plain_position *position) {
    if (!position->tree) position->tree = form_of_options(board, position, plain_tree);
    return position->tree;
}

static void move_component(const plain_board *board, uint8_t *from, uint8_t *to, unsigned v) {
    to[v] = from[v];
    from[v] = 0;
    for (unsigned w = 0; w < board->order; w++)
        if (from[w] && (arc(board, v, w) || arc(board, w, v))) move_component(board, from, to, w);
}

plain_form *plain_sum_of_components(plain_board *board, plain_position *position) {
    if (position->sum) return position->sum;
    state rest = {0}, first = {0};
    memcpy(rest, plain_key_of(position), board->order);
    unsigned v = 0;
    while (v < board->order && !rest[v]) v++;
    if (v < board->order) move_component(board, rest, first, v);
    plain_position *part = position_in(board, first);
    if (part == position)
        return position->sum = plain_canonical(form_of_options(board, position, plain_sum_of_components));
    plain_form *others = plain_sum_of_components(board, position_in(board, rest));
    return position->sum = plain_sum(plain_sum_of_components(board, part), others);
}

uint64_t plain_tree_size(plain_board *board, plain_position *position) {
    if (position->tree_size) return position->tree_size;
    uint64_t size = 1;
    for (unsigned move = 0; move < 2 * board->order; move++) {
        plain_position *next = plain_after(board, position, move % 2, move / 2);
        if (next) size += plain_tree_size(board, next);
    }
    return position->tree_size = size;
}

static void visit(plain_board *board, plain_position *position, plain_index *seen) {
    size_t before = seen->count;
    plain_record(seen, &position, sizeof position, 0);
    if (seen->count == before) return;
    for (unsigned move = 0; move < 2 * board->order; move++) {
        plain_position *next = plain_after(board, position, move % 2, move / 2);
        if (next) visit(board, next, seen);
    }
}

size_t plain_count_followers(plain_board *board, plain_position *position) {
    plain_index seen = {0};
    visit(board, position, &seen);
    size_t count = seen.count;
    plain_index_clear(&seen);
    return count;
}

/* The colours are 1 and -1. */
static bool can_colour(const plain_board *board, const uint8_t *now, int *colours, unsigned v, int colour) {
    if (colours[v]) return colours[v] == colour;
    colours[v] = colour;
    for (unsigned w = 0; w < board->order; w++)
        if (edge_remains(board, now, v, w) && !can_colour(board, now, colours, w, -colour)) return false;
    return true;
}

bool plain_different_colour(const plain_board *board, const plain_position *position) {
    const uint8_t *now = plain_key_of(position);
    int colours[PLAIN_BOARD_VERTICES] = {0};
    bool proper = can_colour(board, now, colours, now[0], 1) && can_colour(board, now, colours, now[1], -1);
    for (unsigned v = 0; v < board->order; v++)
        proper = proper && (colours[v] || can_colour(board, now, colours, v, 1));
    return proper;
}
