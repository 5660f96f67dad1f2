#include "tests/reference/plain_diamonds.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/reference/plain_index.h"
#include "tests/reference/plain_measures.h"

static bool at_most(plain_form *a, plain_form *b) {
    return plain_at_most(plain_canonical(a), plain_canonical(b));
}
static bool less_or_confused(plain_form *a, plain_form *b) { return !at_most(b, a); }
static bool identical(plain_form *a, plain_form *b) { return a == b; }

bool plain_is_guide(plain_form *game, unsigned side, plain_form *option, bool integers) {
    if (plain_in_domain(game, integers)) return false;
    double stop = plain_stop(game, side, integers);
    PLAIN_EACH_OPTION(any, game, side)
    if (plain_canonical(*any) == plain_number(stop)) return plain_canonical(option) == plain_number(stop);
    return plain_stop(option, !side, integers) == stop;
}

/* A game stands alike to all numbers between two of its stops, or beyond them. So a grid that is twice as
 * fine as the stops misses nothing. */
static bool has_number_between(plain_form *left, plain_form *right, bool integers) {
    double unit = 1, reach = 0;
    for (unsigned i = 0; i < 4; i++) {
        double stop = plain_stop(i / 2 ? right : left, i % 2, false);
        reach = fmax(reach, ceil(fabs(stop)) + 1);
        while (!integers && fmod(stop, 2 * unit) != 0) unit /= 2;
    }
    for (int steps = (int)(reach / unit), i = -steps; i <= steps; i++) {
        plain_form *x = plain_number(i * unit);
        if (less_or_confused(left, x) && less_or_confused(x, right)) return true;
    }
    return false;
}

/* Each condition but the first relates GL or some GLR to GR or some GRL. */
static const struct {
    bool replies[2];
    bool (*related)(plain_form *, plain_form *);
} conditions[PLAIN_CONDITIONS] = {
    [PLAIN_MEET] = {{true, true}, identical},
    [PLAIN_LE] = {{true, true}, at_most},
    [PLAIN_LEFT_LF] = {{true, false}, less_or_confused},
    [PLAIN_RIGHT_LF] = {{false, true}, less_or_confused},
    [PLAIN_LEFT_LE] = {{true, false}, at_most},
    [PLAIN_RIGHT_LE] = {{false, true}, at_most},
    [PLAIN_TRIANGLE] = {{false, false}, less_or_confused},
};

static bool meets(plain_form *left, plain_form *right, plain_condition condition, bool integers) {
    if (condition == PLAIN_BETWEEN) return has_number_between(left, right, integers);
    const bool *replies = conditions[condition].replies;
    for (size_t i = 0; i < (replies[0] ? left->counts[1] : 1); i++)
        for (size_t j = 0; j < (replies[1] ? right->counts[0] : 1); j++)
            if (conditions[condition].related(replies[0] ? left->options[1][i] : left,
                                              replies[1] ? right->options[0][j] : right))
                return true;
    return false;
}

bool plain_has_diamond(plain_form *game, plain_condition condition, bool integers, bool all) {
    PLAIN_EACH_OPTION(left, game, 0) {
        PLAIN_EACH_OPTION(right, game, 1) {
            if (all && !meets(*left, *right, condition, integers)) return false;
            if (!all && plain_is_guide(game, 0, *left, integers) &&
                plain_is_guide(game, 1, *right, integers) && meets(*left, *right, condition, integers))
                return true;
        }
    }
    return all;
}

static bool meets_a(plain_board *board, plain_position *position, plain_partition partition) {
    plain_form *game = plain_tree(board, position);
    bool integers = partition != PLAIN_BY_DYADICS;
    return plain_in_domain(game, integers) || plain_has_diamond(game, PLAIN_BETWEEN, integers, false);
}

static bool is_in_d(plain_board *board, plain_position *position, plain_partition partition) {
    return partition == PLAIN_BY_COLOUR ? plain_different_colour(board, position)
                                        : meets_a(board, position, partition);
}

static bool fails(plain_board *board, plain_position *position, plain_partition partition) {
    if (is_in_d(board, position, partition)) return !meets_a(board, position, partition);
    for (unsigned move = 0; move < 2 * plain_board_order(board); move++) {
        plain_position *next = plain_after(board, position, move % 2, move / 2);
        if (next && !is_in_d(board, next, partition)) return true;
    }
    return false;
}

enum { NEVER = 1000 };

/* The positions on a shortest way to one that fails, with both ends. */
static unsigned distance(plain_board *board, plain_position *from, plain_partition partition,
                         plain_index *known) {
    unsigned *least = plain_record(known, &from, sizeof from, sizeof *least);
    if (*least) return *least;
    *least = fails(board, from, partition) ? 1 : NEVER;
    for (unsigned move = 0; move < 2 * plain_board_order(board) && *least > 1; move++) {
        plain_position *next = plain_after(board, from, move % 2, move / 2);
        unsigned through = next ? 1 + distance(board, next, partition, known) : NEVER;
        if (through < *least) *least = through;
    }
    return *least;
}

void plain_theorem(plain_board *board, plain_position *start, plain_partition partition, char *verdict) {
    plain_index known = {0};
    unsigned order = plain_board_order(board), left = distance(board, start, partition, &known);
    snprintf(verdict, PLAIN_LONGEST_VERDICT, "%s", left == NEVER ? "holds" : left == 1 ? "start" : "");
    for (unsigned move = 0; left != NEVER && left > 1 && move < 2 * order;) {
        plain_position *next = plain_after(board, start, move / order, move % order);
        if (!next || distance(board, next, partition, &known) != left - 1) {
            move++;
            continue;
        }
        size_t length = strlen(verdict);
        snprintf(verdict + length, PLAIN_LONGEST_VERDICT - length, "%s%c%u", length ? "," : "",
                 "LR"[move / order], move % order);
        start = next;
        left--;
        move = 0;
    }
    plain_index_clear(&known);
}
