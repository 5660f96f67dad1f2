/* All these operators have one recursion: the image of G is {image(GL) + bonus | image(GR) - bonus}. They
 * differ in the bonus, in where the recursion ends, and in whether its result needs a correction. */
#include "solver/value/operators.h"

#include "solver/value/algebra.h"
#include "solver/value/thermograph.h"

typedef struct recursion recursion;
struct recursion {
    spr_algebra *algebra;
    spr_note_kind notes;
    spr_grain grain;
    spr_value bonus;
    bool translates; /* adding a number to a value adds it to the image, so that one note serves a form */

    /* Gives the image of a value at which the recursion ends, and is false for any other. */
    bool (*ends)(const recursion *self, spr_value value, spr_value *image);
    spr_value (*correct)(const recursion *self, spr_value value, spr_value image); /* or NULL */
};

static spr_value image_of(const recursion *self, spr_value value);

/* Only a negative tax goes on into fractions. The options of m/2^k lie 1/2^k to either side. */
static spr_value left_option(spr_algebra *algebra, spr_value value, uint32_t index) {
    if (value.form) return spr_value_option(algebra, value, 0, index);
    return spr_value_shifted(algebra, value, spr_number_of(algebra, spr_value_temperature(algebra, value)));
}

/* Every operator commutes with negation, so Right's options are treated as Left's of the negative. */
static spr_value apply_to_options(const recursion *self, spr_value value) {
    spr_algebra *algebra = self->algebra;
    size_t base = algebra->stack.count;
    uint32_t counts[2];
    for (unsigned side = 0; side < 2; side++) {
        counts[side] = value.form ? spr_value_option_count(algebra, value, side) : 1;
        for (uint32_t i = 0; i < counts[side] && spr_keep_going(&algebra->stop_check, 1); i++) {
            spr_value image = image_of(self, left_option(algebra, spr_value_for(value, side), i));
            image = spr_value_for(spr_value_add(algebra, image, self->bonus, SPR_EXACT), side);
            *SPR_PUSH(&algebra->stack) = image;
        }
    }
    algebra->stack.count = base;
    spr_value image = {0};
    if (spr_algebra_runs(algebra))
        spr_value_of_options(algebra, algebra->stack.items + base, counts[0], counts[1], self->grain, &image);
    return self->correct && spr_algebra_runs(algebra) ? self->correct(self, value, image) : image;
}

static spr_value image_of(const recursion *self, spr_value value) {
    spr_algebra *algebra = self->algebra;
    spr_value image = {0};
    if (self->ends(self, value, &image)) return image;
    spr_number shift = self->translates ? value.middle : 0;
    unsigned negated = value.form & 1;
    value.middle -= shift;
    value = spr_value_for(value, negated);
    const spr_dyadic *known = spr_notes_find(&algebra->notes[self->notes], value);
    image = known ? spr_value_unpack(algebra, (uint64_t)*known) : apply_to_options(self, value);
    if (!known)
        spr_notes_add(algebra, &algebra->notes[self->notes], value, &(spr_dyadic){spr_value_pack(image)}, 1);
    return spr_value_shifted(algebra, spr_value_for(image, negated), shift);
}

/* The notes of cooling and heating hold for one bonus only. With a number that is not negative for the tax
 * or the bonus, no image is a zugzwang, whose value would depend on where the simple numbers lie. */
static spr_value image_with_bonus(recursion self, spr_value value) {
    if (!self.bonus.form && !self.bonus.middle) return value;
    self.notes = SPR_BONUS_NOTES;
    spr_value image = image_of(&self, value);
    spr_notes_clear(self.algebra, &self.algebra->notes[self.notes]);
    return image;
}

static bool is_frozen(const recursion *self, spr_value value, spr_value *image) {
    spr_algebra *algebra = self->algebra;
    if (spr_value_temperature(algebra, value) >= -spr_number_get(algebra, self->bonus.middle)) return false;
    return *image = spr_value_number(algebra, spr_value_mean(algebra, value)), true;
}

spr_value spr_value_cool(spr_algebra *algebra, spr_value value, spr_dyadic tax) {
    return image_with_bonus((recursion){algebra, .bonus = spr_value_number(algebra, -tax),
                                        .translates = tax > 0, .ends = is_frozen},
                            value);
}

spr_value spr_value_freeze(spr_algebra *algebra, spr_value value) {
    return value.form ? spr_value_cool(algebra, value, spr_value_temperature(algebra, value)) : value;
}

static bool is_number(const recursion *self SPR_UNUSED, spr_value value, spr_value *image) {
    return *image = value, !value.form;
}

spr_value spr_value_heat(spr_algebra *algebra, spr_value value, spr_value bonus) {
    bool translates = !bonus.form && spr_value_stop(algebra, bonus, 0) > 0;
    return image_with_bonus((recursion){algebra, .bonus = bonus, .translates = translates, .ends = is_number},
                            value);
}

static bool is_near_number(const recursion *self SPR_UNUSED, spr_value value, spr_value *image) {
    return *image = (spr_value){.middle = value.middle}, !value.spread;
}

spr_value spr_value_reduced(spr_algebra *algebra, spr_value value) {
    return image_of(
        &(recursion){algebra, SPR_REDUCED_NOTES, SPR_COARSE, .translates = true, .ends = is_near_number},
        value);
}

/* A number above every nimber that play can reach, or 0 unless the value is all-small. */
static uint32_t far_nimber(spr_algebra *algebra, spr_value value) {
    if (value.middle || value.spread) return 0;
    const spr_form *form = spr_form_at(algebra, value.form);
    if (form->is_short) return (uint32_t)spr_min(form->nimber | 1, UINT32_MAX - 1) + 1;
    spr_notes *notes = &algebra->notes[SPR_FAR_NIMBER_NOTES];
    value.form &= ~1U;
    const spr_dyadic *known = spr_notes_find(notes, value);
    if (known) return (uint32_t)*known;
    uint32_t far = 1;
    for (uint32_t i = 0; far && i < form->counts[0] + form->counts[1]; i++) {
        if (!spr_keep_going(&algebra->stop_check, 1)) return 0;
        uint32_t next = far_nimber(algebra, form->options[i]);
        far = next ? (uint32_t)spr_max(far, next) : 0;
    }
    return spr_notes_add(algebra, notes, value, &(spr_dyadic){far}, 1) ? far : 0;
}

bool spr_value_is_all_small(spr_algebra *algebra, spr_value value) { return far_nimber(algebra, value) != 0; }

static bool is_short(const recursion *self, spr_value value, spr_value *weight) {
    spr_short parts;
    if (!spr_value_is_short(self->algebra, value, &parts)) return false;
    return *weight = spr_value_number(self->algebra, parts.ups * SPR_ONE), true;
}

/* The greatest integer that is less than, or confused with, 2 plus the weight of each of Right's options. */
static spr_dyadic greatest_weight(const recursion *self, spr_value value) {
    spr_algebra *algebra = self->algebra;
    spr_dyadic least = SPR_DYADIC_BOUND;
    for (uint32_t i = 0; i < spr_value_option_count(algebra, value, 1); i++) {
        spr_value weight = image_of(self, spr_value_option(algebra, value, 1, i));
        spr_dyadic whole = spr_dyadic_floor(spr_value_stop(algebra, weight, 0));
        if (spr_value_at_most(algebra, weight, spr_value_number(algebra, whole))) whole -= SPR_ONE;
        if (whole < least) least = whole;
    }
    return least + 2 * SPR_ONE;
}

/* Whether Right wins the value plus a far star by a move in the star. */
static bool is_below_a_nimber(spr_algebra *algebra, spr_value value) {
    for (uint32_t nimber = 0, far = far_nimber(algebra, value); nimber < far; nimber++)
        if (spr_value_at_most(algebra, value, spr_value_short(algebra, (spr_short){.nimber = nimber})))
            return true;
    return false;
}

/* Where the recursion gives an integer, a value that exceeds a far star has the greatest weight that its
 * options allow, one below it has the least, and any other has 0. The far star is never built, since it may
 * be past the limit on nimbers: Right's winning moves in the value are those to a weight of at most -1, and
 * there is one just if the greatest weight is not positive. */
static spr_value correct_integer(const recursion *self, spr_value value, spr_value weight) {
    spr_algebra *algebra = self->algebra;
    if (weight.form || !spr_dyadic_is_integer(spr_value_stop(algebra, weight, 0))) return weight;
    for (unsigned side = 0; side < 2; side++) {
        spr_dyadic greatest = greatest_weight(self, spr_value_for(value, side));
        if (greatest > 0 && !is_below_a_nimber(algebra, spr_value_for(value, side)))
            return spr_value_number(algebra, side ? -greatest : greatest);
    }
    return (spr_value){0};
}

bool spr_value_atomic_weight(spr_algebra *algebra, spr_value value, spr_value *weight) {
    if (!spr_value_is_all_small(algebra, value)) return false;
    *weight =
        image_of(&(recursion){algebra, SPR_WEIGHT_NOTES, .bonus = spr_value_number(algebra, -2 * SPR_ONE),
                              .ends = is_short, .correct = correct_integer},
                 value);
    return true;
}
