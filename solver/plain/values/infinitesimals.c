#include "solver/plain/values/infinitesimals.h"

#include "solver/plain/values/canonical.h"
#include "solver/plain/values/heat.h"

bool spr_plain_is_all_small(spr_plain_forms *forms, spr_plain_form g) {
    spr_plain_key key = {SPR_PLAIN_ALL_SMALL, (uintptr_t)g, 0};
    int64_t holds = !g->counts[0] == !g->counts[1];
    if (spr_plain_recall(forms, key, &holds)) return holds;
    for (unsigned side = 0; side < 2; side++)
        SPR_EACH_OPTION(option, g, side) holds = holds && spr_plain_is_all_small(forms, *option);
    return spr_plain_remember(forms, key, holds);
}

/* The largest k for which play can reach *k. */
static int64_t largest_nimber(spr_plain_forms *forms, spr_plain_form g) {
    spr_plain_key key = {SPR_PLAIN_LARGEST_NIMBER, (uintptr_t)g, 0};
    int64_t largest = g->is_short && !g->ups ? g->nimber : 0;
    if (spr_plain_recall(forms, key, &largest)) return largest;
    for (unsigned side = 0; side < 2; side++) {
        SPR_EACH_OPTION(option, g, side) {
            int64_t found = largest_nimber(forms, *option);
            if (found > largest) largest = found;
        }
    }
    return spr_plain_remember(forms, key, largest);
}

static spr_plain_form integer(spr_plain_forms *forms, int64_t n) {
    return spr_plain_short(forms, n * SPR_PLAIN_ONE, 0, 0);
}

/* The weight of an option of the side, less 2 for Left and plus 2 for Right. */
static spr_plain_form charged_weight(spr_plain_forms *forms, spr_plain_form option, unsigned side) {
    spr_plain_form weight = spr_plain_atomic_weight(forms, option);
    return weight ? spr_plain_sum(forms, weight, integer(forms, side ? 2 : -2)) : &spr_plain_zero;
}

/* Whether n is less than or confused with each of Right's charged weights; or the reverse for Left's. */
static bool fits(spr_plain_forms *forms, spr_plain_form g, unsigned side, int64_t n) {
    SPR_EACH_OPTION(option, g, side) {
        const spr_plain_form pair[] = {integer(forms, n), charged_weight(forms, *option, side)};
        if (spr_plain_at_most(forms, pair[side], pair[!side])) return false;
    }
    return !spr_plain_stopped(forms);
}

/* The exceptional case, in which the charged weights are the options of the integer n. */
static int64_t integer_weight(spr_plain_forms *forms, spr_plain_form g, int64_t n) {
    spr_plain_form far_star = spr_plain_short(forms, 0, 0, largest_nimber(forms, g) + 1);
    if (spr_plain_at_most(forms, far_star, g))
        while (fits(forms, g, 1, n + 1)) n++;
    else if (spr_plain_at_most(forms, g, far_star))
        while (fits(forms, g, 0, n - 1)) n--;
    else
        n = 0;
    return n;
}

spr_plain_form spr_plain_atomic_weight(spr_plain_forms *forms, spr_plain_form g) {
    if (!spr_plain_is_all_small(forms, g)) return NULL;
    spr_plain_key key = {SPR_PLAIN_ATOMIC_WEIGHT, (uintptr_t)g, 0};
    spr_plain_form weight = NULL;
    if (spr_plain_recall_form(forms, key, &weight)) return weight;
    spr_plain_list sides[2] = {0};
    for (unsigned side = 0; side < 2; side++)
        SPR_EACH_OPTION(option, g, side) *SPR_PUSH(&sides[side]) = charged_weight(forms, *option, side);
    weight = spr_plain_simplest(forms, sides);
    if (spr_plain_in_domain(weight, true))
        weight = integer(forms, integer_weight(forms, g, weight->number / SPR_PLAIN_ONE));
    return spr_plain_remember_form(forms, key, weight);
}

/* Whether g is, for the side, no more than infinitesimally better than h. */
static bool hardly_better(spr_plain_forms *forms, unsigned side, spr_plain_form g, spr_plain_form h) {
    spr_plain_form difference = spr_plain_sum(forms, g, spr_plain_negative(forms, h));
    spr_plain_number lead = spr_plain_stop(forms, difference, side, false);
    return side ? lead >= 0 : lead <= 0;
}

bool spr_plain_are_close(spr_plain_forms *forms, spr_plain_form g, spr_plain_form h) {
    return hardly_better(forms, 0, g, h) && hardly_better(forms, 1, g, h);
}

/* Adds the option unless it is dominated, or bypasses it if it is reversible, up to infinitesimals. */
static void add_reduced(spr_plain_forms *forms, spr_plain_list *list, spr_plain_form g, unsigned side,
                        spr_plain_form option) {
    SPR_EACH_OPTION(rival, g, side)
        if (*rival != option && hardly_better(forms, side, option, *rival)) return;
    SPR_EACH_OPTION(reply, option, !side) {
        if (!hardly_better(forms, side, *reply, spr_plain_canonical(forms, g))) continue;
        SPR_EACH_OPTION(next, *reply, side) *SPR_PUSH(list) = spr_plain_reduced(forms, *next);
        return;
    }
    *SPR_PUSH(list) = option;
}

spr_plain_form spr_plain_reduced(spr_plain_forms *forms, spr_plain_form g) {
    spr_plain_key key = {SPR_PLAIN_REDUCED, (uintptr_t)g, 0};
    spr_plain_form simple = NULL;
    if (spr_plain_recall_form(forms, key, &simple)) return simple;
    spr_plain_number stop = spr_plain_stop(forms, g, 0, false);
    if (stop == spr_plain_stop(forms, g, 1, false)) return spr_plain_short(forms, stop, 0, 0);
    spr_plain_list options[2] = {0};
    for (unsigned side = 0; side < 2; side++)
        SPR_EACH_OPTION(option, g, side) *SPR_PUSH(&options[side]) = spr_plain_reduced(forms, *option);
    simple = spr_plain_form_of(forms, options);
    for (spr_plain_form before = NULL; simple != before;) {
        spr_plain_list sides[2] = {0};
        before = simple;
        for (unsigned side = 0; side < 2; side++)
            SPR_EACH_OPTION(option, before, side) add_reduced(forms, &sides[side], before, side, *option);
        simple = spr_plain_form_of(forms, sides);
    }
    return spr_plain_remember_form(forms, key, simple);
}
