/* Runs the rules that a program has written: sets up its boards, and receives the moves that it reports. The
 * search and the plain solver share this much, since it is the only way to learn the rules. */
#pragma once

#include "base/names.h"
#include "solver/games/own/board.h"

typedef struct spr_own_move {
    const spr_view *next; /* NULL for a final move */
    bool wins;            /* only for that */
    int64_t gain;         /* in points, for its player */
} spr_own_move;

struct spr_mover {
    bool (*take)(void *context, const spr_own_move *move); /* false if no more are wanted */
    void *context;
    spr_bytes *name; /* optional: is set to each move's name before `take` is called */

    /* Private. */
    const spr_own_rules *rules;
    bool moved, ended;
};

/* Gives the moves of one side, and is true if there is any. A move that breaks a limit ends the run. */
bool spr_own_moves(spr_board *now, unsigned side, spr_mover mover);

/* Runs the function `start` of the game, if it has one. Only a game on states is told who moves first. */
void spr_own_start(spr_board *board, unsigned side);

/* ---- names.c ---- */

/* Whether the numbers in the names of the board's moves stand for its vertices. */
bool spr_own_names_vertices(spr_board *now);

/* Appends the name of a side's move, given by its place. On a labelled board its vertices go by labels. */
void spr_own_name_move(spr_board *now, unsigned side, uint32_t place, spr_bytes *name);

/* ---- positions.c ---- */

/* Refuses a text that is a start position on no graph. */
bool spr_own_check_position(const spr_own_rules *rules, const char *text, spr_error *error);

/* Appends the normal form of a start position that has passed that check, or is NULL if none was given. */
bool spr_own_read_position(const spr_own_rules *rules, const spr_graph *graph, const char *text,
                           spr_bytes *position, spr_error *error);

/* For a game with letters: how many start positions there are, or UINT64_MAX; and the one with a number. */
uint64_t spr_own_count_positions(const spr_own_rules *rules, const spr_graph *graph);
void spr_own_write_position(const spr_own_rules *rules, const spr_graph *graph, uint64_t number,
                            spr_bytes *position);

/* Sets the board to a position in play, as solver/play/position.h has it. The graph must be within the game's
 * limit. The text is NULL, or a start position in its normal form, or what spr_own_describe has written. */
void spr_own_set_up(spr_board *board, const spr_graph *graph, const char *text, unsigned side);

/* Appends the text for a board whose edges are those of the graph. */
void spr_own_describe(const spr_board *board, const spr_graph *graph, spr_bytes *text);

/* After a final move the text is the winner's letter and this. */
#define SPR_OWN_WINS " has won"

static inline bool spr_own_is_over(const char *text) {
    return text && *text && strcmp(text + 1, SPR_OWN_WINS) == 0;
}

/* ---- parameters.c ---- */

/* Sets the parameters that are given. Returns the name of one whose value is wrong, or NULL. */
const char *spr_own_read_parameters(spr_own_rules *rules, const spr_named_texts *given, spr_error *error);

/* Appends " --name value" for each. */
void spr_own_write_parameters(const spr_own_rules *rules, spr_bytes *text);
