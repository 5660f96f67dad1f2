/* G <= H unless Left has an option of G that is at least H, or Right one of H that is at most G. Nobody need
 * move in a number while the other game is not one. */
#include "base/pages.h"
#include "solver/value/algebra.h"

typedef enum verdict { NO, YES, OPEN } verdict;

/* The cache doubles each time that it has been filled so often, up to a share of the budget. */
enum { FEWEST_VERDICTS = 1 << 10, MOST_VERDICTS = 1 << 22, FILLS = 4, BUDGET_SHARES = 8, FUEL = 4 };

/* The bits of a verdict's `rest`, below the distance between the two middles. */
enum { HOLDS = 1, TAKEN = 2, OF_RAW = 4, BIAS_UNIT = 8 };

static verdict judge_large(spr_algebra *algebra, spr_value a, spr_value b, int bias) {
    spr_dyadic lead = spr_number_get(algebra, b.middle) - spr_number_get(algebra, a.middle),
               first = spr_number_get(algebra, a.spread), second = spr_number_get(algebra, b.spread);
    if (lead - (bias < 0) < spr_dyadic_abs(first - second)) return NO;
    return lead + (bias > 0) > first + second ? YES : OPEN;
}

/* Each stop of a lesser game is at most that of the greater. A game whose Left stop is below the other's
 * Right stop is the lesser. Small codes are even, which leaves room for the bias. */
static inline verdict judge(spr_algebra *algebra, spr_value a, spr_value b, int bias) {
    if (__builtin_expect((a.middle | a.spread | b.middle | b.spread) & 1, 0))
        return judge_large(algebra, a, b, bias);
    int32_t lead = b.middle - a.middle + bias;
    return lead < abs(a.spread - b.spread) ? NO : lead > a.spread + b.spread ? YES : OPEN;
}

void spr_order_forget(spr_algebra *algebra) {
    if (algebra->verdicts)
        spr_pages_give(algebra->store->budget, algebra->verdicts,
                       (algebra->verdict_mask + 1) * sizeof(spr_verdict), false);
    algebra->verdicts = NULL;
    algebra->verdict_mask = algebra->verdict_misses = 0;
}

static inline size_t place_of(spr_verdict question) {
    return spr_mix(question.forms + (question.rest | HOLDS) * 0x9e3779b97f4a7c15);
}

static void grow(spr_algebra *algebra) {
    spr_budget *budget = algebra->store->budget;
    size_t old = algebra->verdicts ? algebra->verdict_mask + 1 : 0, size = spr_max(2 * old, FEWEST_VERDICTS);
    algebra->verdict_misses = 0;
    if (old && (size > MOST_VERDICTS ||
                size * sizeof(spr_verdict) > budget->limit / BUDGET_SHARES / algebra->store->threads))
        return;
    spr_verdict *verdicts = spr_pages_take(budget, size * sizeof *verdicts);
    if (!verdicts) return;
    for (const spr_verdict *known = algebra->verdicts; old--; known++)
        if (known->rest) verdicts[place_of(*known) & (size - 1)] = *known;
    spr_order_forget(algebra);
    algebra->verdicts = verdicts;
    algebra->verdict_mask = size - 1;
}

static inline verdict recall(const spr_algebra *algebra, spr_verdict question, size_t place) {
    if (!algebra->verdicts) return OPEN;
    spr_verdict known = algebra->verdicts[place & algebra->verdict_mask];
    return known.forms == question.forms && (known.rest ^ question.rest) <= HOLDS ? known.rest & HOLDS : OPEN;
}

static inline bool remember(spr_algebra *algebra, spr_verdict question, size_t place, bool holds) {
    if (++algebra->verdict_misses > FILLS * algebra->verdict_mask) grow(algebra);
    if (!algebra->verdicts) spr_watch_stop(&algebra->watch, SPR_STOP_MEMORY);
    if (algebra->verdicts && spr_algebra_runs(algebra))
        algebra->verdicts[place & algebra->verdict_mask] =
            (spr_verdict){question.forms, question.rest | holds};
    return holds;
}

static inline uint64_t rest_of(spr_number lead, int bias) {
    return (uint64_t)(uint32_t)lead << 32 | (uint64_t)(bias + 1) * BIAS_UNIT | TAKEN;
}

static bool play_out(spr_algebra *algebra, spr_value a, spr_value b, int bias);

/* Whether an option is at least the value. */
static inline bool any_reaches(spr_algebra *algebra, spr_option_list list, spr_value value, int bias) {
    for (const spr_value *option = list.items; option < list.items + list.count; option++) {
        verdict found = judge(algebra, value, *option, bias);
        if (found == YES || (found == OPEN && play_out(algebra, value, *option, bias))) return true;
    }
    return false;
}

/* For two short values with the same number. One up is confused with a star, and two outweigh any nimber. */
static bool short_at_most(spr_short a, spr_short b) { return b.ups - a.ups > ((a.nimber ^ b.nimber) == 1); }

/* For values that the stops leave open. */
static bool play_out(spr_algebra *algebra, spr_value a, spr_value b, int bias) {
    spr_number lead = spr_number_add(algebra, b.middle, -a.middle);
    if (a.form == b.form) return lead ? lead > 0 : bias >= 0;
    spr_short first, second;
    if (!(a.spread | b.spread) && spr_value_is_short(algebra, a, &first) &&
        spr_value_is_short(algebra, b, &second))
        return short_at_most(first, second);
    uint32_t minus_a = spr_form_negative(a.form), minus_b = spr_form_negative(b.form);
    const spr_verdict question = {spr_min((uint64_t)a.form << 32 | b.form, (uint64_t)minus_b << 32 | minus_a),
                                  rest_of(lead, bias)};
    size_t place = place_of(question);
    verdict known = recall(algebra, question, place);
    if (known != OPEN) return known;
    algebra->work++;
    if (!spr_watch_spend(&algebra->watch, FUEL)) return true;
    bool fails =
        any_reaches(algebra, spr_left_options(algebra, a.form), (spr_value){lead, b.spread, b.form}, -bias) ||
        any_reaches(algebra, spr_left_options(algebra, minus_b), (spr_value){lead, a.spread, minus_a}, -bias);
    return remember(algebra, question, place, !fails);
}

bool spr_order_at_most(spr_algebra *algebra, spr_value a, spr_value b, int bias) {
    return any_reaches(algebra, (spr_option_list){&b, 1}, a, bias);
}

bool spr_value_at_most(spr_algebra *algebra, spr_value a, spr_value b) {
    return spr_order_at_most(algebra, a, b, 0);
}

/* A raw game has no form, so a serial number stands for it in the cache. */
void spr_order_begin_raw(spr_algebra *algebra, spr_value stops) {
    algebra->raw_stops = stops;
    algebra->raw_number += 2;
    if (!algebra->raw_number) spr_order_forget(algebra);
}

bool spr_order_below_raw(spr_algebra *algebra, spr_value value, unsigned side, int bias) {
    verdict known = judge(algebra, value, spr_value_for(algebra->raw_stops, side), bias);
    if (known != OPEN) return known;
    const spr_option_list replies = {algebra->raw[!side].items, (uint32_t)algebra->raw[!side].count};
    if (any_reaches(algebra, replies, spr_value_negative(value), -bias)) return false;
    const spr_verdict question = {(uint64_t)value.form << 32 | algebra->raw_number | side,
                                  rest_of(value.middle, bias) | OF_RAW};
    size_t place = place_of(question);
    known = recall(algebra, question, place);
    if (known != OPEN) return known;
    if (!spr_watch_spend(&algebra->watch, FUEL)) return false;
    spr_option_list list = spr_left_options(algebra, value.form);
    bool fails = false;
    for (uint32_t i = 0; i < list.count && !fails; i++)
        fails = spr_order_below_raw(
            algebra, spr_value_negative(spr_value_shifted(algebra, list.items[i], value.middle)), !side,
            -bias);
    return remember(algebra, question, place, !fails);
}
