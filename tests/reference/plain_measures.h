/* Stops, thermographs and kinds of games, from their definitions alone. */
#pragma once

#include "tests/reference/plain_forms.h"

/* Whether the game equals an integer or, without `integers`, any number. */
bool plain_in_domain(plain_form *game, bool integers);

/* Where best play reaches the domain when the side begins. */
double plain_stop(plain_form *game, unsigned side, bool integers);

/* Whether their difference is infinitesimal. */
bool plain_are_close(plain_form *a, plain_form *b);

/* The reduced canonical form of Grossman and Siegel: the simplest game that is infinitely close. */
plain_form *plain_reduced(plain_form *game);

/* Exact if every corner lies below 2^15 on a multiple of 2^-32. A tax is at least -1. */
double plain_temperature(plain_form *game);
double plain_mean(plain_form *game);
double plain_wall(plain_form *game, unsigned side, double tax);

/* As docs/values.md names it. */
const char *plain_kind(plain_form *game);

/* Whether it is its stop plus ups plus a nimber. */
bool plain_is_short(plain_form *game, int *ups, unsigned *nimber);

size_t plain_count_subvalues(plain_form *game);
