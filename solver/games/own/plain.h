/* A plain solver for a game of include/sprague.h: all moves of whole positions, with no isomorphism. */
#pragma once

#include "base/key_set.h"
#include "base/stop_check.h"
#include "solver/games/own/mover.h"
#include "solver/plain/checks.h"

/* Positions go by numbers. A final move leads to none. */
#define SPR_NO_POSITION UINT32_MAX

typedef struct spr_plain_option {
    uint32_t position;
    bool wins;
    int64_t gain;
} spr_plain_option;

typedef SPR_VECTOR(spr_plain_option) spr_plain_option_list;

/* Set the first four fields, and zero the rest. No answer means anything after a fault, or once the stop
 * check stops. */
typedef struct spr_plain_states {
    const spr_own_rules *rules;
    bool misere;
    spr_budget *budget;
    spr_stop_check stop_check;

    const char *fault; /* of the rules, once one is found */
    size_t most_moves; /* of one side in one position, so far */

    /* Private. */
    spr_key_set positions;
    SPR_VECTOR(struct spr_plain_answers) answers;
    spr_board *now;
    spr_bytes packed;
    size_t charged;
    unsigned depth;
} spr_plain_states;

void spr_plain_states_free(spr_plain_states *self);

static inline bool spr_plain_states_run(const spr_plain_states *self) {
    return !self->fault && self->stop_check.stop == SPR_RUNNING;
}

/* The number of the board's position. In a game with values, this labels the board. */
uint32_t spr_plain_state_of(spr_plain_states *self, spr_board *board);

/* Replaces the list by the side's options, in the order of its moves. */
void spr_plain_state_options(spr_plain_states *self, uint32_t position, unsigned side,
                             spr_plain_option_list *options);

/* Appends the name of one of those moves. */
void spr_plain_state_name_move(spr_plain_states *self, uint32_t position, unsigned side, uint32_t place,
                               spr_bytes *name);

/* For the side that is to move: the Grundy value, or the lead that it gains from here on, or else 1 if it
 * wins and 0 if not. */
int64_t spr_plain_state_value(spr_plain_states *self, uint32_t position, unsigned side);

/* The canonical form. Every call must have the same forms, whose stop check counts too. */
spr_plain_form spr_plain_state_form(spr_plain_states *self, spr_plain_forms *forms, uint32_t position);

/* Appends the name of the side's first move that wins. False if there is none. */
bool spr_plain_first_win(spr_plain_states *self, uint32_t position, unsigned side, spr_bytes *name);

/* ---- plain_checks.c ---- */

/* The game as `verify` sees it. */
spr_plain_game spr_plain_own_game(const spr_own_rules *rules);

/* The row's solver, and in it the row's position with a side to move. False if the graph is too large. */
spr_plain_states *spr_case_states(spr_case *row);
bool spr_case_start(spr_case *row, unsigned side, uint32_t *position);

/* Whether that solver's answers hold. Rules that break their promises leave the row unchecked. */
bool spr_case_states_settled(spr_case *row);

/* What the checks note about a row. */
typedef struct spr_plain_own_notes {
    spr_plain_states states;
    spr_plain_option_list options; /* the last that plain_values.c has listed, and whose they are: */
    uint64_t listed_for;
} spr_plain_own_notes;

/* ---- plain_values.c ---- */

/* Gives a game with values what the shared checks of those need. */
void spr_plain_own_add_values(spr_plain_game *game);

spr_plain_finder spr_plain_own_find_guides, spr_plain_own_find_theorem;
