/* Samples of short games as plain forms, and the way between those and the engine's values. The forms are in
 * `test_forms`. Each function takes any game tree, canonical or not. */
#pragma once

#include "solver/plain/values/canonical.h"
#include "solver/value/notation.h"
#include "tests/support/games.h"

/* Why the work stopped, if it did. Checks that all memory has been given back. */
spr_stop run_in_new_store(spr_value_work *work, void *context);

/* A test whose body has an `algebra`, whose work must not be stopped. */
#define ALGEBRA_TEST(name)                                                                                   \
    static void name##_in(spr_algebra *algebra);                                                             \
    static void name##_work(void *context, spr_algebra *algebra) { (void)context, name##_in(algebra); }      \
    TEST(name) {                                                                                             \
        CHECK_EQUAL(run_in_new_store(name##_work, NULL), SPR_RUNNING);                                       \
        plain_forget();                                                                                      \
    }                                                                                                        \
    static void name##_in(spr_algebra *algebra)

static inline void add_option(spr_plain_list *side, spr_plain_form option) { *SPR_PUSH(side) = option; }

static inline spr_plain_form plain_canonical(spr_plain_form g) { return spr_plain_canonical(test_forms, g); }
static inline spr_plain_form plain_negative(spr_plain_form g) { return spr_plain_negative(test_forms, g); }
static inline spr_plain_form plain_pair(spr_plain_form left, spr_plain_form right) {
    return spr_plain_pair(test_forms, left, right);
}
static inline bool plain_at_most(spr_plain_form g, spr_plain_form h) {
    return spr_plain_at_most(test_forms, g, h);
}
static inline bool plain_wins(spr_plain_form g, unsigned side) {
    return side ? !plain_at_most(&spr_plain_zero, g) : !plain_at_most(g, &spr_plain_zero);
}

/* These give canonical forms. */
static inline spr_plain_form plain_sum(spr_plain_form g, spr_plain_form h) {
    return spr_plain_sum(test_forms, plain_canonical(g), plain_canonical(h));
}
static inline spr_plain_form plain_short(double number, int ups, unsigned nimber) {
    return spr_plain_short(test_forms, (spr_plain_number)(number * SPR_PLAIN_ONE), ups, nimber);
}
static inline spr_plain_form plain_number(double number) { return plain_short(number, 0, 0); }

/* The measures, in the engine's units. */
spr_dyadic plain_stop(spr_plain_form g, unsigned side, bool integers);
spr_dyadic plain_temperature(spr_plain_form g);
spr_dyadic plain_mean(spr_plain_form g);

/* Whether their difference is infinitesimal. */
bool plain_are_close(spr_plain_form g, spr_plain_form h);

/* The reduced canonical form of Grossman and Siegel: the simplest game that is infinitely close. */
spr_plain_form plain_reduced(spr_plain_form g);

/* The engine simplifies the tree by itself. Only where it declines to, as it may for a coarse number, does
 * the answer come from the plain solver. */
spr_value as_value(spr_algebra *algebra, spr_plain_form game, spr_grain grain);

static inline spr_value exact(spr_algebra *algebra, spr_plain_form g) {
    return as_value(algebra, g, SPR_EXACT);
}
static inline spr_value add(spr_algebra *algebra, spr_value a, spr_value b) {
    return spr_value_add(algebra, a, b, SPR_EXACT);
}

/* The tree exactly as the engine shows it, with `offset` taken from each number. NULL if one of those is too
 * fine or too large to spell out. */
spr_plain_form as_form(spr_algebra *algebra, spr_value value, spr_dyadic offset);

/* Compares the stops, the mean and both walls, which a coarse value shares with the exact one. */
bool has_thermograph_of(spr_algebra *algebra, spr_value value, spr_plain_form game);

/* Checks those, the canonical form, and every other measure. */
void check_value(spr_algebra *algebra, spr_value value, spr_plain_form game);

/* For messages. Valid for the next few calls. */
const char *text_of(spr_algebra *algebra, spr_value value);

/* Checks that the text is an expression. */
spr_value parsed(spr_algebra *algebra, const char *text);

/* As the engine finds them, up to day 3. The caller frees the list. */
spr_values values_born_by(spr_algebra *algebra, unsigned day);

/* The canonical forms born by day 2. This list and that of sample_games last until the end of the test. */
spr_plain_list day_two(void);

/* Game trees that are not canonical. The leaves of random_game have fractions, ups and nimbers, and those of
 * random_fine_game also have numbers on both sides of 2^-12 and 2^-13. */
spr_plain_form random_of_day_three(const spr_plain_list *day_two);
spr_plain_form random_game(unsigned depth);
spr_plain_form random_fine_game(unsigned depth);

/* Day 2, and so many of each of those three kinds. */
spr_plain_list sample_games(unsigned count);
