#include "solver/sequence/period.h"

#include "base/numbers.h"

#define LONGEST (UINT64_C(1) << 60)

spr_period spr_period_join(spr_period a, spr_period b) {
    uint64_t length = a.length;
    if (!a.length || !b.length) return (spr_period){0};
    if (a.length != b.length &&
        (__builtin_mul_overflow(a.length / spr_gcd(a.length, b.length), b.length, &length) ||
         length > LONGEST))
        return (spr_period){0};
    return (spr_period){spr_max(a.start, b.start), length};
}

/* `shorter` divides the period's length, so agreeing within one period is agreeing for ever. */
static bool repeats(spr_period period, uint64_t shorter, spr_items_equal *equal, const void *items) {
    for (uint64_t i = period.start; i + shorter < period.start + period.length; i++)
        if (!equal(items, i, i + shorter)) return false;
    return true;
}

/* The least period divides every other, so it is reached by taking out one prime at a time. */
spr_period spr_period_reduce(spr_period period, spr_items_equal *equal, const void *items) {
    uint64_t rest = period.length;
    for (uint64_t prime = 2; rest > 1; prime++) {
        if (prime * prime > rest) prime = rest;
        for (bool divides = true; rest % prime == 0; rest /= prime) {
            divides = divides && repeats(period, period.length / prime, equal, items);
            if (divides) period.length /= prime;
        }
    }
    while (period.start && equal(items, period.start - 1, period.start - 1 + period.length)) period.start--;
    return period;
}
