/* How each column of `solve`, `graphs` and `products` is checked. A new column is a line in checks.c. */
#pragma once

#include "jobs/verify/case.h"

typedef struct spr_check spr_check;

/* A column of a table, or of a test. */
typedef struct spr_field {
    spr_column column;
    const spr_check *check; /* NULL if the column is unknown */
    spr_part part;
} spr_field;

/* The one right cell, with any text in `row->right`. It is unanswered if a limit is reached. */
typedef spr_cell spr_plain_finder(spr_case *row, const spr_field *field);

/* What is wrong with a stored cell, to follow "but"; or NULL. The cell is answered, and its text is a string.
 */
typedef const char *spr_plain_critic(spr_case *row, const spr_field *field, const spr_cell *cell);

/* Each function may be NULL. */
struct spr_check {
    const char *name;
    spr_type type;
    unsigned settings; /* private: where the column has this meaning */
    spr_plain_finder *find;
    spr_plain_critic
        *examine; /* in every row, loaded or not; it also states the facts that the cell implies */
    spr_plain_critic *confirm; /* in the sample, where more than one cell would be right */
    unsigned which;            /* a kind of mirror, or a label */
    bool cheap;                /* `find` runs on every row */
    bool identifies;
};

/* The game is NULL for `graphs` and `products`. The name must outlive the field. */
spr_field spr_field_named(const char *name, const spr_plain_game *game, bool of_products);

/* In game_checks.c. */
spr_plain_finder spr_plain_find_grundy, spr_plain_find_discrepancy, spr_plain_find_outcome,
    spr_plain_find_responses;
spr_plain_critic spr_examine_grundy, spr_examine_discrepancy, spr_examine_outcome, spr_examine_responses,
    spr_examine_move, spr_confirm_move;

/* In mirror_checks.c. */
spr_plain_finder spr_plain_find_verdict, spr_plain_find_count, spr_plain_find_theorem;
spr_plain_critic spr_examine_verdict, spr_examine_witness, spr_confirm_witness, spr_examine_theorem;
