#include "tests/reference/plain_measures.h"

#include <math.h>
#include <stdlib.h>

#include "tests/reference/plain_index.h"

static double better(unsigned side, double a, double b) { return side ? fmin(a, b) : fmax(a, b); }

bool plain_in_domain(plain_form *game, bool integers) {
    double number = 0;
    return plain_is_number(game, &number) && (!integers || number == floor(number));
}

double plain_stop(plain_form *game, unsigned side, bool integers) {
    double *stops = game->stops[integers];
    if (plain_in_domain(game, integers)) return plain_canonical(game)->number;
    for (unsigned mover = 0; mover < 2 && !game->knows_stops[integers]; mover++) {
        stops[mover] = mover ? INFINITY : -INFINITY;
        PLAIN_EACH_OPTION(option, game, mover)
        stops[mover] = better(mover, stops[mover], plain_stop(*option, !mover, integers));
    }
    game->knows_stops[integers] = true;
    return stops[side];
}

bool plain_are_close(plain_form *a, plain_form *b) {
    plain_form *difference = plain_sum(a, plain_negative(plain_canonical(b)));
    return plain_stop(difference, 0, false) == 0 && plain_stop(difference, 1, false) == 0;
}

/* Whether a is, for the side, no more than infinitesimally better than b. */
static bool hardly_better(unsigned side, plain_form *a, plain_form *b) {
    double lead = plain_stop(plain_sum(a, plain_negative(plain_canonical(b))), side, false);
    return side ? lead >= 0 : lead <= 0;
}

/* Drafts the option unless it is dominated, or bypasses it if it is reversible, up to infinitesimals. */
static void draft_reduced(plain_draft *draft, plain_form *game, unsigned side, plain_form *option) {
    PLAIN_EACH_OPTION(rival, game, side) {
        if (*rival != option && hardly_better(side, option, *rival)) return;
    }
    PLAIN_EACH_OPTION(reply, option, !side) {
        if (!hardly_better(side, *reply, game)) continue;
        PLAIN_EACH_OPTION(next, *reply, side) plain_draft_add(draft, side, plain_reduced(*next));
        return;
    }
    plain_draft_add(draft, side, option);
}

plain_form *plain_reduced(plain_form *game) {
    game = plain_canonical(game);
    if (game->reduced) return game->reduced;
    double stop = plain_stop(game, 0, false);
    if (stop == plain_stop(game, 1, false)) return game->reduced = plain_number(stop);
    plain_draft draft = {0};
    for (unsigned side = 0; side < 2; side++)
        PLAIN_EACH_OPTION(option, game, side) plain_draft_add(&draft, side, plain_reduced(*option));
    plain_form *simple = plain_form_of(&draft);
    for (plain_form *before = NULL; simple != before; simple = plain_form_of(&draft)) {
        before = simple;
        for (unsigned side = 0; side < 2; side++)
            PLAIN_EACH_OPTION(option, simple, side) draft_reduced(&draft, simple, side, *option);
    }
    return game->reduced = simple;
}

/* What the side gets by moving and paying the tax. */
static double scaffold(plain_form *game, unsigned side, double tax) {
    double best = side ? INFINITY : -INFINITY;
    PLAIN_EACH_OPTION(option, game, side) best = better(side, best, plain_wall(*option, !side, tax));
    return side ? best + tax : best - tax;
}

/* Left's scaffold never rises and Right's never falls, so bisection finds where they first meet. */
static plain_form *with_mast(plain_form *game) {
    game = plain_canonical(game);
    if (game->knows_mast) return game;
    double tax = -1;
    if (plain_in_domain(game, true)) {
        game->mean = game->number;
    } else {
        for (int power = 15; power >= -32; power--) {
            double higher = tax + ldexp(1, power);
            if (scaffold(game, 0, higher) > scaffold(game, 1, higher)) tax = higher;
        }
        tax += ldexp(1, -32);
        game->mean = scaffold(game, 0, tax);
    }
    game->temperature = tax;
    game->knows_mast = true;
    return game;
}

double plain_temperature(plain_form *game) { return with_mast(game)->temperature; }
double plain_mean(plain_form *game) { return with_mast(game)->mean; }

double plain_wall(plain_form *game, unsigned side, double tax) {
    game = with_mast(game);
    if (tax >= game->temperature) return game->mean;
    for (unsigned mover = 0; mover < 2 && game->tax != tax; mover++)
        game->walls[mover] = scaffold(game, mover, tax);
    game->tax = tax;
    return game->walls[side];
}

static bool is_pair(plain_form *game, bool integers) {
    return game->counts[0] == 1 && game->counts[1] == 1 && plain_in_domain(*game->options[0], integers) &&
           plain_in_domain(*game->options[1], integers);
}

const char *plain_kind(plain_form *game) {
    game = plain_canonical(game);
    if (plain_in_domain(game, true)) return "integer";
    if (plain_in_domain(game, false)) return "number";
    if (is_pair(game, true)) return "integer-pair";
    return is_pair(game, false) ? "number-pair" : "other";
}

/* The options of a short value are short, and one of them has at most one up fewer. A nimber is at most one
 * more than that of some option. */
bool plain_is_short(plain_form *game, int *ups, unsigned *nimber) {
    game = plain_canonical(game);
    double stop = plain_stop(game, 0, false);
    *ups = 0;
    *nimber = 0;
    if (plain_is_number(game, NULL)) return true;
    if (stop != plain_stop(game, 1, false)) return false;
    int most_ups = 1;
    unsigned most_nimber = 1;
    for (unsigned side = 0; side < 2; side++) PLAIN_EACH_OPTION(option, game, side) {
            if (!plain_is_short(*option, ups, nimber)) return false;
            if (abs(*ups) >= most_ups) most_ups = abs(*ups) + 1;
            if (*nimber >= most_nimber) most_nimber = *nimber + 1;
        }
    plain_form *rest = plain_translate(game, -stop);
    for (*ups = -most_ups; *ups <= most_ups; ++*ups)
        for (*nimber = 0; *nimber <= most_nimber; ++*nimber)
            if (plain_infinitesimal(*ups, *nimber) == rest) return true;
    return false;
}

static void visit(plain_index *seen, plain_form *game) {
    size_t before = seen->count;
    int ups = 0;
    unsigned nimber = 0;
    plain_record(seen, &game, sizeof game, 0);
    if (seen->count == before || plain_is_short(game, &ups, &nimber)) return;
    for (unsigned side = 0; side < 2; side++) PLAIN_EACH_OPTION(option, game, side) visit(seen, *option);
}

size_t plain_count_subvalues(plain_form *game) {
    plain_index seen = {0};
    visit(&seen, plain_canonical(game));
    size_t count = seen.count;
    plain_index_clear(&seen);
    return count;
}
