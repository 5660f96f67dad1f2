/* How `verify` checks a column, and the checks that serve any game on an spr_plain_board. */
#pragma once

#include "solver/plain/case.h"
#include "solver/plain/values/diamonds.h"

typedef struct spr_check spr_check;

/* A column of a table, or of a test. */
typedef struct spr_field {
    spr_column column;
    const spr_check *check; /* NULL if the column is unknown */
    spr_graph_role part;
    bool names_vertices, is_moves; /* as in the column's definition; the checks themselves go by numbers */
} spr_field;

/* The one right cell, with any text in `row->right`. It is unanswered if a limit is reached. */
typedef spr_cell spr_plain_finder(spr_case *row, const spr_field *field);

/* What is wrong with a stored cell, as words to follow "but"; or NULL. The cell is answered, and any text in
 * it is terminated. */
typedef const char *spr_plain_critic(spr_case *row, const spr_field *field, const spr_cell *cell);

/* A finder for a column that follows from the canonical form. The caller looks at the stop check. */
typedef spr_cell spr_plain_deriver(spr_case *row, const spr_field *field, spr_plain_form value);

/* What `examine` holds to the graph in every row, for the report. */
typedef enum spr_evidence { SPR_NO_EVIDENCE, SPR_MOVE_EVIDENCE = 1, SPR_WITNESS_EVIDENCE = 2 } spr_evidence;

/* Each function may be NULL. */
struct spr_check {
    const char *name;
    spr_type type;
    unsigned settings; /* for the shared columns: the commands and kinds of game that have them */
    spr_plain_finder *find;
    spr_plain_critic *examine; /* in every row, loaded or not; also states the facts that the cell implies */
    spr_plain_critic *confirm; /* in the sample, where more than one cell would be right */
    spr_plain_deriver *derive; /* in every row that has its value stored */
    spr_evidence evidence;
    unsigned which;     /* a kind of mirror, a label, a side or a diamond property */
    bool integers, all; /* the domain of a stop or a diamond, and whether that is of every pair */
    bool cheap;         /* `find` runs on every row */
    bool identifies;
    bool needs_play; /* the row's `play` */
    bool is_code;    /* the graph can be built from it */
    bool is_value;   /* it has many spellings, and its tests go by the order of games */
    bool is_derived; /* and that value is not the row's own, but follows from it */
};

/* The start of the check of `winning_move`. */
#define SPR_MOVE_CHECK(critic) "winning_move", SPR_TEXT, .examine = (critic), .evidence = SPR_MOVE_EVIDENCE

/* Where the winning move is defined to be the least, spr_plain_find_least_moves replaces spr_confirm_move. */
spr_plain_finder spr_plain_find_grundy, spr_plain_find_outcome, spr_plain_find_least_moves;
spr_plain_critic spr_examine_grundy, spr_examine_outcome, spr_examine_move, spr_confirm_move;

/* Notes what a column says about who wins by starting. */
void spr_state_winners(spr_case *row, const spr_field *field, bool left, bool right);

/* 1 if Left wins by starting, plus 2 if Right does. */
unsigned spr_plain_outcome(spr_plain_search *search, spr_plain_position position);

/* The cell of a column about the diamond theorem. With a NULL partition, the theorem holds if any will do. */
spr_cell spr_plain_find_theorem_for(spr_case *row, bool integers, spr_plain_partition *partition);
