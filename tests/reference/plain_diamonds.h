/* Guide options, the diamond properties and Theorem 3.5, as Kusakari and Abuku and docs/diamonds.md define
 * them on game trees. */
#pragma once

#include "tests/reference/plain_board.h"

typedef enum plain_condition {
    PLAIN_BETWEEN,
    PLAIN_MEET,
    PLAIN_LE,
    PLAIN_LEFT_LF,
    PLAIN_RIGHT_LF,
    PLAIN_LEFT_LE,
    PLAIN_RIGHT_LE,
    PLAIN_TRIANGLE,
    PLAIN_CONDITIONS
} plain_condition;

bool plain_is_guide(plain_form *game, unsigned side, plain_form *option, bool integers);

/* Whether some pair of guide options meets the condition, or with `all` every pair of options. */
bool plain_has_diamond(plain_form *game, plain_condition condition, bool integers, bool all);

typedef enum plain_partition { PLAIN_BY_INTEGERS, PLAIN_BY_DYADICS, PLAIN_BY_COLOUR } plain_partition;

enum { PLAIN_LONGEST_VERDICT = 200 };

/* Writes "holds", "start", or the moves to the first follower that fails. */
void plain_theorem(plain_board *board, plain_position *start, plain_partition partition, char *verdict);
