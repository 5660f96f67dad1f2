/* Every legal move by name, with none left out for symmetry. A name is as `winning_move` writes it, without
 * the letter of a side, and has the numbers that the position's graph gives its vertices. */
#pragma once

#include "solver/play/position.h"
#include "solver/search/solver.h"

enum { SPR_MOST_MOVES = 1 << 20 };

/* For a move that was typed, and so has no place in a list. */
#define SPR_UNLISTED UINT32_MAX

typedef struct spr_named_move {
    const char *name;
    unsigned side;
    uint32_t place; /* among the moves of its side */
} spr_named_move;

typedef struct spr_listed_move {
    size_t name; /* where it begins in `names` */
    unsigned side;
    uint32_t place;
    uint32_t like; /* the first move of the list that is known to be the same by symmetry */
    enum { SPR_UNSOLVED, SPR_MOVE_LOSES, SPR_MOVE_WINS } verdict;
} spr_listed_move;

/* A zeroed struct is an empty list. */
typedef struct spr_move_list {
    SPR_VECTOR(spr_listed_move) moves;
    spr_bytes names;
    size_t most;      /* if not 0, a limit below SPR_MOST_MOVES */
    unsigned side;    /* whose moves are being added */
    uint32_t of_side; /* and how many of those there are */
    bool has_orbits;
    bool has_score[2]; /* in a scored game, by side: the score before the move is known */
    int64_t scores[2];
} spr_move_list;

void spr_move_list_free(spr_move_list *list);

/* False, with nothing added, if the list is full. */
bool spr_move_list_add(spr_move_list *list, const char *format, ...) SPR_PRINTF(2, 3);

static inline spr_named_move spr_move_list_at(const spr_move_list *list, size_t number) {
    const spr_listed_move *move = &list->moves.items[number];
    return (spr_named_move){(const char *)list->names.data + move->name, move->side, move->place};
}

typedef struct spr_move_rules {
    /* Adds the moves of `list->side`, in order of the numbers in their names. False if the list is full. */
    bool (*list)(const spr_rules *rules, const spr_position *at, spr_move_list *list);

    /* False if the move is not legal. position.h says how to fill in `to`. */
    bool (*make)(const spr_rules *rules, const spr_position *from, spr_named_move move, spr_position *to);

    /* Only for a game whose names may be any text: whether the numbers in them stand for vertices. */
    bool (*names_vertices)(const spr_rules *rules, const spr_position *at);
} spr_move_rules;

/* For a partizan game whose positions and states are both a letter for each vertex. */
extern const spr_move_rules spr_letter_moves;

/* Takes from the front of the text what the pattern describes, in which # is a number below `limit`. */
bool spr_move_scan(const char **text, const char *pattern, uint32_t limit, uint32_t *numbers);

/* Whether the whole name has that pattern. */
static inline bool spr_move_is(const char *name, const char *pattern, uint32_t limit, uint32_t *numbers) {
    return spr_move_scan(&name, pattern, limit, numbers) && !*name;
}

/* Replaces the list by the moves of the sides that `sides` has a bit for. False if there are too many. */
bool spr_moves_list(const spr_move_rules *moves, const spr_rules *rules, const spr_position *at,
                    unsigned sides, spr_move_list *list);

/* False if the move is not legal. The two positions must be different structs. */
bool spr_move_make(const spr_move_rules *moves, const spr_rules *rules, const spr_position *from,
                   spr_named_move move, spr_position *to);

/* Turns the solver to a position that play has led to, from the one that it was set to. */
static inline void spr_solver_visit(spr_solver *solver, const spr_position *position) {
    spr_solver_follow(solver, position->graph, position->text, position->origin);
}

/* Whether a move of the list for `from` wins for its side, or in a scored game keeps that side's best score.
 * The solver must be visiting `to`, its result. */
bool spr_move_wins(spr_solver *solver, const spr_position *from, spr_move_list *list, size_t number,
                   const spr_position *to);

/* The number of the first such move from a number on, or else the length of the list. The solver must be
 * visiting `from`, and is left there. */
size_t spr_next_winning_move(spr_solver *solver, const spr_move_rules *moves, const spr_position *from,
                             spr_move_list *list, size_t number);
