/* Positions that are written as a letter for each vertex or for each edge, such as L..R. */
#pragma once

#include "solver/games/game.h"

/* A game's `positions` points to the `syntax`. Define one with SPR_LETTER_POSITIONS. */
typedef struct spr_letter_positions {
    spr_position_syntax syntax;
    const char *letters; /* that a position may have */
    const char *in_all;  /* those that `all` goes through, in order */
    const char *needed;  /* what to give, if a position must be given; otherwise it is all dots */
    bool on_edges;       /* the letters are those of the edges, in the order of line(G) */
} spr_letter_positions;

#define SPR_LETTER_POSITIONS(...)                                                                            \
    { {spr_letters_check, spr_letters_read, spr_letters_count, spr_letters_write}, .letters = __VA_ARGS__ }

bool spr_letters_check(const spr_game *game, const char *text, spr_error *error);
bool spr_letters_read(const spr_game *game, const spr_graph *graph, const char *text, spr_bytes *position,
                      spr_error *error);
bool spr_letters_count(const spr_game *game, const spr_graph *graph, uint64_t *count, spr_error *error);
void spr_letters_write(const spr_game *game, const spr_graph *graph, uint64_t number, spr_bytes *position);

/* Whether any game has such positions, with a letter for each edge. The game may be NULL. */
bool spr_letters_are_on_edges(const spr_game *game);

/* A letter in either case, as the normal form has it: x in lower case, and the others in upper. */
char spr_position_letter(char typed);
