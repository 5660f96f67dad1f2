/* The arithmetic of exact values, against the plain forms. */
#include "solver/plain/values/heat.h"
#include "tests/support/values.h"

ALGEBRA_TEST(the_first_three_days_have_4_22_and_1474_values) {
    static const size_t counts[] = {4, 22, 1474};
    spr_values values = {0};
    for (unsigned day = 0; day < SPR_COUNT(counts) && values.count <= 22; day++) {
        free(values.items);
        values = values_born_by(algebra, day + 1);
        CHECK_EQUAL(values.count, counts[day]);
    }
    for (size_t i = 0; i < values.count; i++) {
        spr_plain_form game = as_form(algebra, values.items[i], 0);
        REQUIRE(game);
        check_value(algebra, values.items[i], game);
    }
    free(values.items);
}

TEST(the_plain_solver_knows_the_textbook) {
    spr_plain_form up = plain_short(0, 1, 0), star = plain_short(0, 0, 1), zero = plain_number(0),
                   hot = plain_pair(plain_pair(plain_number(2), plain_number(1)), zero);
    spr_plain_list early = day_two();
    CHECK_EQUAL(early.count, 22);
    CHECK(plain_sum(plain_sum(up, up), star) == plain_pair(zero, up));
    CHECK(plain_sum(plain_number(0.75), plain_number(-2.5)) == plain_number(-1.75));
    CHECK(plain_sum(plain_short(0, 0, 5), plain_short(0, 0, 3)) == plain_short(0, 0, 6));
    CHECK(plain_sum(hot, plain_number(1)) ==
          plain_pair(plain_pair(plain_number(3), plain_number(2)), plain_number(1)));
    CHECK(plain_temperature(hot) == 3 * SPR_ONE / 4 && plain_mean(hot) == 3 * SPR_ONE / 4);
    SPR_AUTO(spr_bytes) thermograph = {0};
    spr_plain_write_thermograph(test_forms, hot, &thermograph);
    CHECK_CONTAINS(spr_bytes_text(&thermograph), "0:1,1/2:1,3/4:3/4|0:0,3/4:3/4");
    CHECK(plain_temperature(plain_number(0.375)) == -SPR_ONE / 8 && plain_temperature(up) == 0);
    CHECK(plain_stop(plain_number(0.5), 0, true) == 0 && plain_stop(plain_number(0.5), 1, true) == SPR_ONE);
    plain_forget();
}

ALGEBRA_TEST(forms_and_measures_are_those_of_the_plain_solver) {
    spr_plain_list games = sample_games(test_samples(400));
    for (size_t i = 0; i < games.count + test_samples(20); i++) {
        spr_plain_form game = i < games.count ? games.items[i] : random_game(5);
        spr_value value = exact(algebra, game);
        check_value(algebra, value, game);
        check_value(algebra, spr_value_negative(value), plain_negative(game));
        CHECK(spr_value_equal(exact(algebra, plain_negative(game)), spr_value_negative(value)));
    }
}

ALGEBRA_TEST(order_is_that_of_play) {
    spr_plain_list games = sample_games(test_samples(100));
    SPR_AUTO_FREE spr_values values = {0};
    for (size_t i = 0; i < games.count; i++) *SPR_PUSH(&values) = exact(algebra, games.items[i]);
    for (size_t i = 0; i < games.count; i++) {
        spr_plain_form a = games.items[i];
        for (size_t j = i > 300 ? i - 300 : 0; j < games.count && j < i + 300; j++) {
            spr_plain_form b = games.items[j];
            if (spr_value_at_most(algebra, values.items[i], values.items[j]) != plain_at_most(a, b) ||
                spr_value_equal(values.items[i], values.items[j]) !=
                    (plain_at_most(a, b) && plain_at_most(b, a)))
                CHECK_THAT(false, "%s against %s", text_of(algebra, values.items[i]),
                           text_of(algebra, values.items[j]));
        }
        CHECK(spr_value_wins(algebra, values.items[i], 0) == plain_wins(a, 0));
        CHECK(spr_value_wins(algebra, values.items[i], 1) == plain_wins(a, 1));
    }
}

static void check_sum(spr_algebra *algebra, spr_plain_form a, spr_plain_form b) {
    check_value(algebra, add(algebra, exact(algebra, a), exact(algebra, b)), plain_sum(a, b));
}

ALGEBRA_TEST(sums_are_those_of_the_plain_solver) {
    spr_plain_list early = day_two();
    for (size_t i = 0; i < early.count * early.count; i++)
        check_sum(algebra, early.items[i / early.count], early.items[i % early.count]);
    for (unsigned round = 0; round < test_samples(1); round++) {
        plain_forget();
        spr_plain_list games = sample_games(100);
        for (size_t i = 0; i < games.count; i++)
            check_sum(algebra, games.items[i], games.items[test_random(games.count)]);
    }
}

ALGEBRA_TEST(values_are_an_ordered_abelian_group) {
    spr_plain_list games = sample_games(test_samples(200));
    for (size_t i = 0; i < games.count; i++) {
        spr_value a = exact(algebra, games.items[i]),
                  b = exact(algebra, games.items[test_random(games.count)]),
                  c = exact(algebra, games.items[test_random(games.count)]), sum = add(algebra, a, b);
        CHECK(spr_value_equal(add(algebra, a, spr_value_negative(a)), (spr_value){0}));
        CHECK(spr_value_equal(add(algebra, sum, spr_value_negative(b)), a));
        CHECK(spr_value_equal(add(algebra, b, a), sum));
        CHECK(spr_value_equal(add(algebra, sum, c), add(algebra, a, add(algebra, b, c))));
        CHECK(spr_value_compare(algebra, sum, add(algebra, a, c)) == spr_value_compare(algebra, b, c));
    }
}

ALGEBRA_TEST(a_coarse_value_is_infinitely_close_and_has_the_same_thermograph) {
    spr_plain_list games = sample_games(test_samples(200));
    size_t changed = 0;
    for (spr_plain_form *game = games.items; game < games.items + games.count; game++) {
        spr_value coarse = as_value(algebra, *game, SPR_COARSE);
        spr_plain_form reduced = as_form(algebra, coarse, 0);
        REQUIRE(reduced);
        CHECK_THAT(reduced == plain_reduced(*game), "%s", text_of(algebra, exact(algebra, *game)));
        CHECK(plain_are_close(reduced, *game) && has_thermograph_of(algebra, coarse, *game));
        changed += reduced != plain_canonical(*game);
    }
    CHECK(changed > games.count / 4);
}

ALGEBRA_TEST(infinitely_close_games_have_one_coarse_value) {
    for (unsigned round = 0; round < test_samples(1); round++) {
        plain_forget();
        spr_plain_list games = sample_games(60);
        spr_plain_form zero = plain_number(0),
                       small[] = {plain_short(0, 0, 1), plain_short(0, -2, 2),
                                  plain_pair(zero, plain_pair(zero, plain_number(-1)))};
        for (size_t i = 0; i < games.count; i++) {
            spr_plain_form game = games.items[i], other = games.items[test_random(games.count)];
            spr_value coarse = as_value(algebra, game, SPR_COARSE);
            for (size_t j = 0; j < SPR_COUNT(small); j++)
                CHECK(spr_value_equal(as_value(algebra, plain_sum(game, small[j]), SPR_COARSE), coarse));
            CHECK(spr_value_equal(as_value(algebra, other, SPR_COARSE), coarse) ==
                  plain_are_close(game, other));
        }
    }
}

ALGEBRA_TEST(a_coarse_sum_is_the_coarse_value_of_the_sum) {
    for (unsigned round = 0; round < test_samples(1); round++) {
        plain_forget();
        for (unsigned i = 0; i < 150; i++) {
            spr_plain_form a = i % 4 ? random_game(3) : random_fine_game(2), b = random_game(2);
            spr_value sum = spr_value_add(algebra, as_value(algebra, a, SPR_COARSE),
                                          as_value(algebra, b, SPR_COARSE), SPR_COARSE);
            CHECK(as_form(algebra, sum, 0) == plain_reduced(plain_sum(a, b)));
            CHECK(spr_value_equal(sum, as_value(algebra, plain_sum(a, b), SPR_COARSE)));
        }
    }
}
