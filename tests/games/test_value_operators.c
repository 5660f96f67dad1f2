/* Cooling, heating, atomic weights and reduced forms: against their definitions, and by their laws. */
#include "solver/plain/values/heat.h"
#include "solver/plain/values/infinitesimals.h"
#include "solver/value/operators.h"
#include "solver/value/subvalues.h"
#include "solver/value/thermograph.h"
#include "tests/support/values.h"

enum { COOLED = SPR_PLAIN_TOPICS, HEATED };

/* Cools a canonical form by the negative of the bonus, or heats it by the bonus. */
static spr_plain_form plain_with_bonus(uint64_t topic, spr_plain_form g, spr_plain_form bonus) {
    if (topic == HEATED && spr_plain_is_number(g)) return g;
    if (topic == COOLED && spr_plain_temperature(test_forms, g) < -bonus->number)
        return spr_plain_short(test_forms, spr_plain_mean(test_forms, g), 0, 0);
    spr_plain_key key = {topic, (uintptr_t)g, (uintptr_t)bonus};
    spr_plain_form known = NULL;
    if (spr_plain_recall_form(test_forms, key, &known)) return known;
    spr_plain_list sides[2] = {0};
    for (unsigned side = 0; side < 2; side++)
        SPR_EACH_OPTION(option, g, side)
            add_option(&sides[side], plain_sum(plain_with_bonus(topic, *option, bonus),
                                               side ? plain_negative(bonus) : bonus));
    return spr_plain_remember_form(test_forms, key, spr_plain_simplest(test_forms, sides));
}

static spr_value cooled(spr_algebra *algebra, spr_value value, double tax) {
    return spr_value_cool(algebra, value, (spr_dyadic)(tax * (double)SPR_ONE));
}

static spr_value weight_of(spr_algebra *algebra, spr_value value) {
    spr_value weight = {0};
    CHECK(spr_value_atomic_weight(algebra, value, &weight));
    return weight;
}

#define CHECK_FORM(found, wanted)                                                                            \
    CHECK_THAT(as_form(algebra, found, 0) == (wanted), "%s", text_of(algebra, value))

static void check_measures(spr_algebra *algebra, spr_value value, spr_plain_form g) {
    CHECK_EQUAL(spr_value_birthday(algebra, value), g->depth);
    CHECK_FORM(spr_value_reduced(algebra, value), plain_reduced(g));
    spr_plain_form weight = spr_plain_atomic_weight(test_forms, g);
    CHECK(spr_value_is_all_small(algebra, value) == (weight != NULL));
    if (weight) CHECK_FORM(weight_of(algebra, value), weight);
}

static void check_operators(spr_algebra *algebra, spr_value value, spr_plain_form g) {
    static const double taxes[] = {-0.5, -0.25, 0, 0.25, 0.5, 1, 1.5};
    check_measures(algebra, value, g);
    for (const double *tax = taxes; tax < taxes + SPR_COUNT(taxes); tax++)
        CHECK_FORM(cooled(algebra, value, *tax), plain_with_bonus(COOLED, g, plain_number(-*tax)));
    const spr_plain_form bonuses[] = {plain_number(0), plain_number(0.5), plain_number(-1),
                                      plain_short(0, 0, 1), plain_short(1, 0, 1)};
    for (size_t i = 0; i < SPR_COUNT(bonuses); i++)
        CHECK_FORM(spr_value_heat(algebra, value, exact(algebra, bonuses[i])),
                   plain_with_bonus(HEATED, g, bonuses[i]));
    spr_plain_form bonus = spr_plain_short(test_forms, -spr_plain_temperature(test_forms, g), 0, 0);
    CHECK_FORM(spr_value_freeze(algebra, value), value.form ? plain_with_bonus(COOLED, g, bonus) : g);
}

ALGEBRA_TEST(all_games_born_by_day_three_follow_the_definitions) {
    SPR_AUTO_FREE spr_values values = values_born_by(algebra, 3);
    size_t all_small = 0;
    for (const spr_value *value = values.items; value < values.items + values.count; value++) {
        check_operators(algebra, *value, as_form(algebra, *value, 0));
        all_small += spr_value_is_all_small(algebra, *value);
    }
    CHECK_EQUAL(all_small, 67);
}

ALGEBRA_TEST(random_games_follow_the_definitions) {
    for (unsigned i = 0; i < test_samples(150); i++) {
        if (i % 50 == 0) plain_forget();
        spr_plain_form g = plain_canonical(random_game(1 + i % 3));
        check_operators(algebra, exact(algebra, g), g);
    }
}

ALGEBRA_TEST(short_values_follow_the_definitions) {
    for (int quarters = -5; quarters <= 5; quarters++)
        for (int ups = -4; ups <= 4; ups++)
            for (unsigned nimber = 0; nimber < 5; nimber++) {
                spr_plain_form g = plain_short(quarters / 4.0, ups, nimber);
                check_measures(algebra, exact(algebra, g), g);
            }
}

/* The leaves have enough ups for hot weights, and enough nimbers for the far star to matter. */
static spr_plain_form random_all_small(unsigned depth) {
    if (!depth || !test_random(5))
        return plain_short(0, test_random(2) ? 0 : (int)test_random(9) - 4, (unsigned)test_random(4));
    spr_plain_list sides[2] = {0};
    for (unsigned side = 0; side < 2; side++)
        for (uint64_t count = 1 + test_random(3); count--;)
            add_option(&sides[side], random_all_small(depth - 1));
    return spr_plain_simplest(test_forms, sides);
}

/* A weight of at least 1 is the same as exceeding a far star, and one of at least 2 wins whoever starts. */
ALGEBRA_TEST(atomic_weights_follow_the_definition_and_tell_who_wins) {
    const spr_value one = parsed(algebra, "1"), two = parsed(algebra, "2"), far_star = parsed(algebra, "*32");
    size_t two_ahead = 0, hot = 0;
    for (unsigned i = 0; i < test_samples(3000); i++) {
        if (i % 500 == 0) plain_forget();
        spr_plain_form g = random_all_small(1 + i % 4);
        spr_value value = exact(algebra, g), weight = weight_of(algebra, value);
        CHECK_FORM(weight, spr_plain_atomic_weight(test_forms, g));
        CHECK(spr_value_at_most(algebra, one, weight) == spr_value_at_most(algebra, far_star, value));
        hot += weight.spread != 0;
        if (!spr_value_at_most(algebra, two, weight)) continue;
        CHECK(plain_wins(g, 0) && !plain_wins(g, 1));
        two_ahead++;
    }
    CHECK(two_ahead > 50 && hot > 10);
}

ALGEBRA_TEST(atomic_weights_add) {
    for (unsigned i = 0; i < test_samples(1000); i++) {
        spr_value a = exact(algebra, random_all_small(1 + i % 3)), b = exact(algebra, random_all_small(2));
        CHECK(spr_value_equal(weight_of(algebra, add(algebra, a, b)),
                              add(algebra, weight_of(algebra, a), weight_of(algebra, b))));
    }
}

ALGEBRA_TEST(cooling_is_linear_and_undoes_heating) {
    for (unsigned i = 0; i < test_samples(400); i++) {
        spr_value a = exact(algebra, i % 4 ? random_game(2) : random_fine_game(2)),
                  b = exact(algebra, random_game(2));
        double tax = (double)test_random(16) / 8, other = (double)test_random(8) / 4;
        CHECK(spr_value_equal(cooled(algebra, add(algebra, a, b), tax),
                              add(algebra, cooled(algebra, a, tax), cooled(algebra, b, tax))));
        CHECK(spr_value_equal(cooled(algebra, cooled(algebra, b, other), tax),
                              cooled(algebra, b, tax + other)));
        spr_value heated = spr_value_heat(algebra, b, exact(algebra, plain_number(tax)));
        CHECK(spr_value_equal(cooled(algebra, heated, tax), b));
        spr_value frozen = spr_value_freeze(algebra, a);
        CHECK(!frozen.spread && !frozen.form == !a.form &&
              spr_value_mean(algebra, frozen) == spr_value_mean(algebra, a));
    }
}
