/* Short partizan games from their definitions alone. A number is a game like any other, and a double names it
 * exactly. Side 0 is Left. For one thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A game tree, with the options taken as sets. Two are the same tree exactly when they are one pointer. */
typedef struct plain_form plain_form;

struct plain_form {
    size_t serial, counts[2];
    plain_form *const *options[2];

    /* Private: what has been worked out so far. */
    plain_form *canonical, *negative, *reduced;
    bool knows_number, is_number, knows_stops[2], knows_mast;
    double number, stops[2][2], temperature, mean, tax, walls[2];
};

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define PLAIN_EACH_OPTION(option, game, side)                                                                \
    for (plain_form *const *option = (game)->options[side];                                                  \
         option < (game)->options[side] + (game)->counts[side]; option++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* All zeros has no options. */
typedef struct plain_draft {
    plain_form **options[2];
    size_t counts[2];
} plain_draft;

void plain_draft_add(plain_draft *draft, unsigned side, plain_form *option);

/* Leaves the draft empty. */
plain_form *plain_form_of(plain_draft *draft);

/* Either option may be NULL. */
plain_form *plain_pair(plain_form *left, plain_form *right);

/* Ends the life of every form. */
void plain_forms_forget(void);

/* Whether Left wins b - a when Right begins. */
bool plain_at_most(plain_form *a, plain_form *b);

plain_form *plain_negative(plain_form *game);

/* These give canonical forms. */
plain_form *plain_canonical(plain_form *game);
plain_form *plain_sum(plain_form *a, plain_form *b);
plain_form *plain_number(double number);
plain_form *plain_infinitesimal(int ups, unsigned nimber);

/* The sum with a number by the translation theorem, which is far quicker if that is large. */
plain_form *plain_translate(plain_form *game, double number);

/* Whether the game equals one. If so, and `number` is not NULL, that is set. */
bool plain_is_number(plain_form *game, double *number);
