#include "solver/value/functions.h"

#include <ctype.h>

#include "solver/value/integers.h"
#include "solver/value/operators.h"
#include "solver/value/subvalues.h"
#include "solver/value/thermograph.h"

static spr_value object(spr_call *call, const char *objection) {
    call->objection = objection;
    return (spr_value){0};
}

static spr_value pair_of(spr_algebra *algebra, spr_value left, spr_value right) {
    spr_value pair;
    spr_value_of_options(algebra, (const spr_value[]){left, right}, 1, 1, SPR_EXACT, &pair);
    return pair;
}

static spr_value tiny(spr_call *call) {
    const spr_value zero = {0}, threat = pair_of(call->algebra, zero, spr_value_negative(call->game));
    return spr_value_for(pair_of(call->algebra, zero, threat), call->variant);
}

/* With G = {0|H}, the sum of its first n powers is {that of n - 1 | H}. The variant gives that sum. */
static spr_value power(spr_call *call) {
    spr_algebra *algebra = call->algebra;
    spr_value base = call->game, sum = {0}, before = {0};
    if (spr_value_option_count(algebra, base, 0) != 1 || spr_value_option_count(algebra, base, 1) != 1 ||
        !spr_value_equal(spr_value_option(algebra, base, 0, 0), sum))
        return object(call, "only a game {0|H} that is no number has powers");
    spr_dyadic count = spr_value_stop(algebra, call->argument, 0);
    if (spr_value_kind(algebra, call->argument) != SPR_KIND_INTEGER || count < (call->variant ? 0 : SPR_ONE))
        return object(call, "the powers begin with 1, and are integers");
    if (count > SPR_MOST_UNFOLDED * SPR_ONE)
        return object(call, "too large: overflow past the limit of 1023 for a power");
    for (; count; count -= SPR_ONE) {
        before = sum;
        sum = pair_of(algebra, sum, spr_value_option(algebra, base, 1, 0));
    }
    return call->variant ? sum : spr_value_add(algebra, sum, spr_value_negative(before), SPR_EXACT);
}

static spr_value cool(spr_call *call) {
    spr_dyadic tax = spr_value_stop(call->algebra, call->argument, 0);
    if (call->argument.form || tax <= -SPR_ONE)
        return object(call, "a game can be cooled only by a number above -1");
    return spr_value_cool(call->algebra, call->game, tax);
}

static spr_value atomic_weight(spr_call *call) {
    spr_value weight;
    if (spr_value_atomic_weight(call->algebra, call->game, &weight)) return weight;
    return object(call, "the atomic weight is undefined, since the game is not all-small");
}

static spr_value itself(spr_call *call) { return call->game; }
static spr_value heat(spr_call *call) { return spr_value_heat(call->algebra, call->game, call->argument); }
static spr_value freeze(spr_call *call) { return spr_value_freeze(call->algebra, call->game); }
static spr_value reduced(spr_call *call) { return spr_value_reduced(call->algebra, call->game); }

static spr_value temperature(spr_call *call) {
    return spr_value_number(call->algebra, spr_value_temperature(call->algebra, call->game));
}

static spr_value mean(spr_call *call) {
    return spr_value_number(call->algebra, spr_value_mean(call->algebra, call->game));
}

static spr_value stop(spr_call *call) {
    return spr_value_number(call->algebra, spr_value_stop(call->algebra, call->game, call->variant));
}

static spr_value integer_stop(spr_call *call) {
    return spr_value_number(call->algebra, spr_value_integer_stop(call->algebra, call->game, call->variant));
}

static spr_value birthday(spr_call *call) {
    return spr_value_number(call->algebra, spr_value_birthday(call->algebra, call->game) * SPR_ONE);
}

static spr_value subvalues(spr_call *call) {
    return spr_value_number(call->algebra, spr_value_count_subvalues(call->algebra, call->game) * SPR_ONE);
}

static void put_truth(bool holds, spr_bytes *text) { spr_bytes_put_text(text, holds ? "yes" : "no"); }

static void is_all_small(spr_algebra *algebra, spr_value value, spr_bytes *text) {
    put_truth(spr_value_is_all_small(algebra, value), text);
}

static void is_integer_pair(spr_algebra *algebra, spr_value value, spr_bytes *text) {
    put_truth(spr_value_is_integer_pair(algebra, value), text);
}

static void is_integer(spr_algebra *algebra, spr_value value, spr_bytes *text) {
    put_truth(spr_value_kind(algebra, value) == SPR_KIND_INTEGER, text);
}

static void is_number(spr_algebra *algebra, spr_value value, spr_bytes *text) {
    put_truth(spr_value_kind(algebra, value) <= SPR_KIND_NUMBER, text);
}

static void kind(spr_algebra *algebra, spr_value value, spr_bytes *text) {
    spr_bytes_put_text(text, spr_kind_names[spr_value_kind(algebra, value)]);
}

static void outcome(spr_algebra *algebra, spr_value value, spr_bytes *text) {
    spr_bytes_put_char(text,
                       "PLRN"[spr_value_wins(algebra, value, 0) + 2 * spr_value_wins(algebra, value, 1)]);
}

static const spr_function functions[] = {
    {"Cool", cool, .has_argument = true},
    {"Heat", heat, .has_argument = true},
    {"Freeze", .apply = freeze},
    {"AtomicWeight", .apply = atomic_weight},
    {"ReducedCanonicalForm Reduced", .apply = reduced},
    {"CanonicalForm GameValue Value", .apply = itself},
    {"Tiny", tiny, .variant = 0},
    {"Miny", tiny, .variant = 1},
    {"Pow", power, .has_argument = true},
    {"PowTo", power, .has_argument = true, .variant = 1},
    {"Temperature", .apply = temperature},
    {"Mean", .apply = mean},
    {"LeftStop", stop, .variant = 0},
    {"RightStop", stop, .variant = 1},
    {"LeftIntegerStop", integer_stop, .variant = 0},
    {"RightIntegerStop", integer_stop, .variant = 1},
    {"Birthday", .apply = birthday},
    {"Subvalues", .apply = subvalues},
    {"IsAllSmall AllSmall", .describe = is_all_small},
    {"IsIntegerPair IntegerPair", .describe = is_integer_pair},
    {"IsInteger", .describe = is_integer},
    {"IsNumber", .describe = is_number},
    {"Kind", .describe = kind},
    {"OutcomeClass Outcome", .describe = outcome},
    {"Thermograph", .describe = spr_value_print_thermograph},
};

static bool begins_with_name(const char *names, const char *name, size_t length) {
    for (const char *at = name; at < name + length; at++)
        if (*at != '_' && tolower((unsigned char)*at) != tolower((unsigned char)*names++)) return false;
    return !*names || *names == ' ';
}

const spr_function *spr_function_named(const char *name, size_t length) {
    for (const spr_function *function = functions; function < functions + SPR_COUNT(functions); function++)
        for (const char *at = function->names; *at; at += strcspn(at, " "), at += *at == ' ')
            if (begins_with_name(at, name, length)) return function;
    return NULL;
}
