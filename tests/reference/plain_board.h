/* The labelled positions of the partizan games on one graph, from the rules alone. Side 0 is Left. */
#pragma once

#include <stdint.h>

#include "tests/reference/plain_forms.h"

enum { PLAIN_BOARD_VERTICES = 256 };

typedef enum plain_rules {
    PLAIN_RULES_SNORT,
    PLAIN_RULES_COL,
    PLAIN_RULES_PLACEMENT,
    PLAIN_RULES_YASHIMA,
    PLAIN_RULES_TRON,
    PLAIN_RULESETS
} plain_rules;

static inline bool plain_has_tokens(plain_rules rules) { return rules >= PLAIN_RULES_YASHIMA; }

typedef struct plain_board plain_board;

/* Two of one board are the same exactly when they are one pointer. They last as long as it does. */
typedef struct plain_position plain_position;

plain_board *plain_board_create(plain_rules rules, unsigned order);
void plain_board_destroy(plain_board *board);
unsigned plain_board_order(const plain_board *board);

/* An edge is two arcs. All come before the first position. */
void plain_board_add_arc(plain_board *board, unsigned from, unsigned to);

/* From a letter for each vertex, or LEFT,RIGHT. */
plain_position *plain_position_of(plain_board *board, const char *text);

/* NULL if the move is not legal. */
plain_position *plain_after(plain_board *board, plain_position *position, unsigned side, unsigned v);

/* Whether the side wins by moving first. */
bool plain_position_wins(plain_board *board, plain_position *position, unsigned side);

plain_form *plain_tree(plain_board *board, plain_position *position);

/* The canonical form of that tree, for a game without tokens, as a sum over the components of the vertices
 * that are still open. This reaches larger sparse graphs. */
plain_form *plain_sum_of_components(plain_board *board, plain_position *position);

uint64_t plain_tree_size(plain_board *board, plain_position *position);
size_t plain_count_followers(plain_board *board, plain_position *position);

bool plain_different_colour(const plain_board *board, const plain_position *position);
