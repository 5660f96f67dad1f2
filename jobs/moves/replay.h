/* A game from its start: makes moves as a user writes them, and writes those that can be made. */
#pragma once

#include "io/graphs/naming.h"
#include "solver/games/game.h"

/* Set `game` and `rules`, and zero the rest. */
typedef struct spr_replay {
    const spr_game *game;
    const spr_rules *rules;
    const spr_vertex_names *names;
    spr_position *now;
    unsigned turn; /* the side that makes a move without a letter */
    size_t made;   /* how many moves have been */

    spr_position slots[2];
    spr_move_list scratch;
    spr_bytes text;
} spr_replay;

void spr_replay_free(spr_replay *replay);

/* The arguments must stay as they are. With NULL for `names`, the vertices go by their numbers. */
void spr_replay_begin(spr_replay *replay, const spr_graph *graph, const char *position,
                      const spr_vertex_names *names);

/* Makes each move of a text with spaces between them. The error names the first that is not legal. */
bool spr_replay_moves(spr_replay *replay, const char *moves, spr_error *error);

/* The position before the last move, once one has been made. */
static inline const spr_position *spr_replay_before(const spr_replay *replay) {
    return &replay->slots[replay->now == replay->slots];
}

/* Lists what `moves` and `winning_moves` go through: the moves of both sides if those differ, and otherwise
 * of the one whose turn it is. */
bool spr_replay_list(const spr_replay *replay, const spr_position *at, spr_move_list *list, spr_error *error);

static inline bool spr_replay_make(const spr_replay *replay, const spr_position *from, spr_named_move move,
                                   spr_position *to) {
    return spr_move_make(replay->game->moves, replay->rules, from, move, to);
}

/* Appends a move of a position as its game writes it, with the letter of its side where that matters. */
void spr_replay_put_move(const spr_replay *replay, const spr_position *at, spr_named_move move,
                         spr_bytes *out);

/* How a user sees the vertices of a position. */
static inline spr_naming spr_replay_naming(const spr_replay *replay, const spr_position *at) {
    return (spr_naming){replay->names, at, replay->rules ? replay->rules->sides : NULL};
}

/* How a user sees the numbers in a position's moves. Where a game's own names have numbers that are no
 * vertices, this leaves them alone, and needs `plain` to last as long as itself. */
spr_naming spr_replay_move_naming(const spr_replay *replay, const spr_position *at, spr_position *plain);
