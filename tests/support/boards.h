/* The games that have values, each beside its plain rules. */
#pragma once

#include "tests/reference/plain_board.h"
#include "tests/support/graphs.h"

extern const spr_rules *const rules_with_values[PLAIN_RULESETS];

plain_board *as_board(plain_rules rules, const spr_graph *graph);

typedef struct position_text {
    char text[PLAIN_BOARD_VERTICES + 1];
} position_text;

/* Steps from all zeros through every position, and is false after the last. A game with tokens takes no
 * notice of the letters. */
bool next_position(plain_rules rules, uint32_t order, const char *letters, position_text *position);
position_text random_position(plain_rules rules, uint32_t order, const char *letters);

/* Keeps at least one arc of each edge. */
void orient_at_random(spr_graph *graph);

/* For messages. Valid until the next call. */
const char *name_of_position(plain_rules rules, const spr_graph *graph, const char *position);
