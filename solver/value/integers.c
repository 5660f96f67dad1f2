#include "solver/value/integers.h"

#include "solver/value/algebra.h"

const char *const spr_kind_names[] = {"integer", "number", "integer-pair", "number-pair", "other", NULL};

spr_kind spr_value_kind(spr_algebra *algebra, spr_value value) {
    bool whole = spr_dyadic_is_integer(spr_value_stop(algebra, value, 0)) &&
                 spr_dyadic_is_integer(spr_value_stop(algebra, value, 1));
    if (!value.form) return whole ? SPR_KIND_INTEGER : SPR_KIND_NUMBER;
    const spr_form *form = spr_form_at(algebra, value.form);
    if (form->counts[0] != 1 || form->counts[1] != 1 || form->height != 1) return SPR_KIND_OTHER;
    return whole ? SPR_KIND_INTEGER_PAIR : SPR_KIND_NUMBER_PAIR;
}

bool spr_value_is_integer_pair(spr_algebra *algebra, spr_value value) {
    return value.form ? spr_value_kind(algebra, value) == SPR_KIND_INTEGER_PAIR
                      : !(spr_value_stop(algebra, value, 0) & (SPR_ONE / 2 - 1));
}

/* Play from a fraction reaches the nearest integer; from a half, the mover gives way. */
static spr_dyadic left_stop(spr_algebra *algebra, spr_value value) {
    spr_dyadic middle = spr_number_get(algebra, value.middle), whole = spr_dyadic_floor(middle);
    if (!value.form && middle - whole > SPR_ONE / 2) return whole + SPR_ONE;
    if (!value.form || (middle == whole && spr_form_at(algebra, value.form)->is_short)) return whole;
    spr_notes *notes = &algebra->notes[SPR_INTEGER_STOP_NOTES];
    value.middle = spr_number_of(algebra, middle - whole);
    const spr_dyadic *known = spr_notes_find(notes, value);
    if (known) return whole + *known;
    spr_dyadic best = 0;
    for (uint32_t i = 0; i < spr_value_option_count(algebra, value, 0) && spr_algebra_runs(algebra); i++) {
        spr_dyadic stop = spr_value_integer_stop(algebra, spr_value_option(algebra, value, 0, i), 1);
        if (!i || stop > best) best = stop;
    }
    if (spr_dyadic_abs(best) >= SPR_DYADIC_BOUND) spr_request_stop(&algebra->stop_check, SPR_STOP_OVERFLOW);
    return spr_notes_add(algebra, notes, value, &best, 1) ? whole + best : 0;
}

spr_dyadic spr_value_integer_stop(spr_algebra *algebra, spr_value value, unsigned side) {
    return side ? -left_stop(algebra, spr_value_negative(value)) : left_stop(algebra, value);
}
