/* The rules of Yashima and Tron, for the table in games.c. A position has in its first word the edges or the
 * vertices that are left, and in its second a byte for the vertex of each token. */
#pragma once

#include "solver/plain/games.h"

/* Reads LEFT,RIGHT. False unless those are two vertices of the graph. */
bool spr_plain_read_tokens(const char *text, const spr_graph *graph, uint32_t tokens[2]);

static inline uint64_t spr_plain_token_word(const uint32_t tokens[2]) { return tokens[0] | tokens[1] << 8; }

/* The vertices to which the side's token may go. */
uint64_t spr_plain_steps(const spr_plain_game *game, const spr_plain_board *board,
                         spr_plain_position position, unsigned side);

spr_plain_position spr_plain_play_yashima(const spr_plain_board *board, spr_plain_position position,
                                          spr_plain_move move);
spr_plain_position spr_plain_play_tron(const spr_plain_board *board, spr_plain_position position,
                                       spr_plain_move move);
bool spr_plain_read_step(const char **text, const spr_graph *graph, const char *position,
                         spr_plain_move *move);

/* Whether some proper colouring of what is left, with two colours, gives the tokens different ones. */
bool spr_plain_different_colour(const spr_plain_game *game, const spr_plain_board *board,
                                spr_plain_position position);
