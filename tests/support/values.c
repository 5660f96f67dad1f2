#include "tests/support/values.h"

#include <math.h>

#include "base/key_set.h"
#include "solver/plain/values/heat.h"
#include "solver/plain/values/infinitesimals.h"
#include "solver/plain/values/notation.h"
#include "solver/value/integers.h"
#include "solver/value/subvalues.h"
#include "solver/value/thermograph.h"

/* The unit of the plain numbers, in the engine's. */
static const spr_dyadic plain_unit = SPR_ONE / SPR_PLAIN_ONE;

spr_stop run_in_new_store(spr_value_work *work, void *context) {
    spr_budget budget = {.limit = (size_t)1 << 30};
    spr_store *store = spr_store_create(&budget, 1);
    spr_stop_check stop_check = {0};
    spr_algebra_run(spr_algebra_create(store), &stop_check, false, work, context);
    spr_store_destroy(store);
    CHECK_EQUAL(atomic_load(&budget.used), 0);
    return stop_check.stop;
}

spr_dyadic plain_stop(spr_plain_form g, unsigned side, bool integers) {
    return plain_unit * spr_plain_stop(test_forms, plain_canonical(g), side, integers);
}
spr_dyadic plain_temperature(spr_plain_form g) {
    return plain_unit * spr_plain_temperature(test_forms, plain_canonical(g));
}
spr_dyadic plain_mean(spr_plain_form g) {
    return plain_unit * spr_plain_mean(test_forms, plain_canonical(g));
}

bool plain_are_close(spr_plain_form g, spr_plain_form h) {
    return spr_plain_are_close(test_forms, plain_canonical(g), plain_canonical(h));
}

spr_plain_form plain_reduced(spr_plain_form g) { return spr_plain_reduced(test_forms, plain_canonical(g)); }

/* One conversion between forms and values, with the subgames that it has already converted. */
typedef struct conversion {
    spr_algebra *algebra;
    spr_grain grain;
    spr_dyadic offset;
    spr_key_set seen;
    spr_values values;
    spr_plain_list forms;
} conversion;

static void conversion_free(conversion *self) {
    spr_key_set_free(&self->seen);
    spr_free_all(self->values.items, (void *)self->forms.items);
}

static spr_value value_by_options(conversion *self, spr_plain_form game) {
    size_t known = spr_key_set_find(&self->seen, &game, sizeof game);
    if (known < self->values.count) return self->values.items[known];
    spr_value *options = spr_alloc(game->counts[0] + game->counts[1] + 1, sizeof *options), *end = options;
    for (unsigned side = 0; side < 2; side++)
        SPR_EACH_OPTION(option, game, side)
            *end++ = spr_plain_is_number(*option)
                         ? spr_value_number(self->algebra, plain_unit * (*option)->number)
                         : value_by_options(self, *option);
    spr_value value = {0};
    if (!spr_value_of_options(self->algebra, options, game->counts[0], game->counts[1], self->grain,
                              &value)) {
        CHECK(self->grain == SPR_COARSE && spr_plain_is_number(plain_canonical(game)));
        value = spr_value_number(self->algebra, plain_stop(game, 0, false));
    }
    free(options);
    spr_key_set_add(&self->seen, &game, sizeof game);
    return *SPR_PUSH(&self->values) = value;
}

spr_value as_value(spr_algebra *algebra, spr_plain_form game, spr_grain grain) {
    SPR_AUTO(conversion) self = {algebra, .grain = grain};
    return value_by_options(&self, game);
}

static spr_plain_form form_of(conversion *self, spr_value value) {
    if (!value.form) {
        spr_dyadic number = spr_value_stop(self->algebra, value, 0) - self->offset;
        if (number % plain_unit || number >= SPR_ONE << 14 || -number >= SPR_ONE << 14) return NULL;
        return spr_plain_short(test_forms, (spr_plain_number)(number / plain_unit), 0, 0);
    }
    size_t known = spr_key_set_find(&self->seen, &value, sizeof value);
    if (known < self->forms.count) return self->forms.items[known];
    spr_plain_list sides[2] = {0};
    for (unsigned side = 0; side < 2; side++)
        for (uint32_t i = 0; i < spr_value_option_count(self->algebra, value, side); i++) {
            spr_plain_form option = form_of(self, spr_value_option(self->algebra, value, side, i));
            if (option) add_option(&sides[side], option);
        }
    spr_plain_form form = spr_plain_form_of(test_forms, sides);
    /* An option is missing if it could not be spelt out, or if the engine listed it twice. */
    for (unsigned side = 0; form && side < 2; side++)
        if (form->counts[side] != spr_value_option_count(self->algebra, value, side)) form = NULL;
    spr_key_set_add(&self->seen, &value, sizeof value);
    return *SPR_PUSH(&self->forms) = form;
}

spr_plain_form as_form(spr_algebra *algebra, spr_value value, spr_dyadic offset) {
    SPR_AUTO(conversion) self = {algebra, .offset = offset};
    return form_of(&self, value);
}

bool has_thermograph_of(spr_algebra *algebra, spr_value value, spr_plain_form game) {
    bool same = spr_value_mean(algebra, value) == plain_mean(game);
    SPR_AUTO(spr_bytes) found = {0}, wanted = {0};
    SPR_AUTO_FREE spr_wall wall = {0};
    for (unsigned side = 0; side < 2; side++) {
        same &= spr_value_stop(algebra, value, side) == plain_stop(game, side, false);
        spr_value_wall(algebra, value, side, &wall);
        for (size_t i = 0; i < 2 * wall.count; i++) {
            spr_dyadic number = i % 2 ? wall.items[i / 2].stop : wall.items[i / 2].tax;
            same &= number % plain_unit == 0;
            if (i || side) spr_bytes_put_text(&found, i % 2 ? ":" : i ? "," : "|");
            spr_plain_write_number((spr_plain_number)(number / plain_unit), &found);
        }
    }
    spr_plain_write_thermograph(test_forms, plain_canonical(game), &wanted);
    same &= !strcmp(spr_bytes_text(&found), spr_bytes_text(&wanted));
    return same;
}

static bool is_short_alike(spr_algebra *algebra, spr_value value, spr_plain_form game) {
    spr_short parts = {0};
    if (!spr_value_is_short(algebra, value, &parts)) return !game->is_short;
    return game->is_short && parts.number == plain_unit * game->number && parts.ups == game->ups &&
           parts.nimber == game->nimber && spr_value_equal(spr_value_short(algebra, parts), value);
}

/* Each node must come after its options, and list just those of its value. */
static bool lists_its_options(spr_algebra *algebra, const spr_subvalues *graph, size_t place) {
    const spr_subvalue *node = &graph->nodes.items[place];
    if (!node->height) return spr_value_is_short(algebra, node->value, &(spr_short){0});
    for (unsigned side = 0; side < 2; side++) {
        if (node->counts[side] != spr_value_option_count(algebra, node->value, side)) return false;
        const uint32_t *options = spr_subvalue_options(graph, node, side);
        for (uint32_t i = 0; i < node->counts[side]; i++) {
            spr_value option = spr_value_option(algebra, node->value, side, i);
            bool listed = false;
            for (uint32_t j = 0; j < node->counts[side]; j++)
                listed |= options[j] < place && spr_value_equal(graph->nodes.items[options[j]].value, option);
            if (!listed || (i && options[i] <= options[i - 1])) return false;
        }
    }
    return true;
}

static bool has_subvalues_of(spr_algebra *algebra, spr_value value, spr_plain_form game) {
    SPR_AUTO(spr_subvalues) graph = {0};
    bool same = spr_subvalues_find(&graph, algebra, value) &&
                graph.nodes.count == spr_plain_subvalues(test_forms, game) &&
                spr_value_equal(graph.nodes.items[graph.nodes.count - 1].value, value);
    for (size_t i = 0; same && i < graph.nodes.count; i++) same = lists_its_options(algebra, &graph, i);
    return same;
}

static const char *first_fault(spr_algebra *algebra, spr_value value, spr_plain_form game) {
    static const char *const kinds[SPR_KINDS] = {"integer", "number", "integer-pair", "number-pair", "other"};
    if (!game || as_form(algebra, value, 0) != game) return "form";
    if (spr_value_temperature(algebra, value) != plain_temperature(game)) return "temperature";
    if (!has_thermograph_of(algebra, value, game)) return "thermograph";
    if (strcmp(kinds[spr_value_kind(algebra, value)], spr_plain_kind(game)) != 0) return "kind";
    if (!is_short_alike(algebra, value, game)) return "shortness";
    for (unsigned side = 0; side < 2; side++)
        if (spr_value_integer_stop(algebra, value, side) != plain_stop(game, side, true))
            return "integer stop";
    return has_subvalues_of(algebra, value, game) ? NULL : "subvalues";
}

void check_value(spr_algebra *algebra, spr_value value, spr_plain_form game) {
    const char *fault = first_fault(algebra, value, plain_canonical(game));
    CHECK_THAT(!fault, "wrong %s for %s", fault ? fault : "", fault ? text_of(algebra, value) : "");
}

const char *text_of(spr_algebra *algebra, spr_value value) {
    static spr_bytes texts[4];
    static size_t turn;
    spr_bytes *text = &texts[turn++ % SPR_COUNT(texts)];
    text->size = 0;
    spr_value_print(algebra, value, SPR_BRACES, text);
    return spr_bytes_text(text);
}

spr_value parsed(spr_algebra *algebra, const char *text) {
    spr_evaluation result = {0};
    spr_error error = {0};
    bool read = spr_value_parse(algebra, text, &result, &error);
    CHECK_THAT(read && !result.compares, "%s in %s", error.message, text);
    return result.value;
}

spr_plain_list day_two(void) {
    spr_plain_form day_one[] = {plain_number(0), plain_number(1), plain_number(-1), plain_short(0, 0, 1)};
    spr_plain_list list = {0};
    for (unsigned chosen = 0; chosen < 256; chosen++) {
        spr_plain_list sides[2] = {0};
        for (unsigned i = 0; i < 8; i++)
            if (chosen >> i & 1) add_option(&sides[i / 4], day_one[i % 4]);
        spr_plain_form game = plain_canonical(spr_plain_form_of(test_forms, sides));
        size_t at = 0;
        while (at < list.count && list.items[at] != game) at++;
        if (at == list.count) *SPR_PUSH(&list) = game;
    }
    test_defer(free, (void *)list.items);
    return list;
}

spr_plain_form random_of_day_three(const spr_plain_list *day_two) {
    spr_plain_list sides[2] = {0};
    for (unsigned side = 0; side < 2; side++)
        for (uint64_t count = 1 + test_random(4); count--;)
            add_option(&sides[side], day_two->items[test_random(day_two->count)]);
    return spr_plain_form_of(test_forms, sides);
}

static spr_plain_form random_leaf(double centre, bool fine) {
    double number = centre + ldexp((double)test_random(5) - 2, -(int)test_random(4)) * (double)test_random(2);
    if (fine && test_random(2)) number += ldexp((double)test_random(3) - 1, -12 - (int)test_random(3));
    int ups = test_random(3) ? 0 : (int)test_random(7) - 3;
    return plain_short(number, ups, test_random(2) ? 0 : (unsigned)test_random(4));
}

/* Options lean their player's way, or nearly every game would be a number. */
static spr_plain_form random_tree(unsigned depth, double centre, bool fine) {
    if (!depth || !test_random(6)) return random_leaf(centre, fine);
    spr_plain_list sides[2] = {0};
    double lean = (double)test_random(3) / 2;
    for (unsigned side = 0; side < 2; side++)
        for (uint64_t count = test_random(20) ? 1 + test_random(3) : 0; count--;)
            add_option(&sides[side], random_tree(depth - 1, side ? centre - lean : centre + lean, fine));
    return spr_plain_form_of(test_forms, sides);
}

spr_plain_form random_game(unsigned depth) { return random_tree(depth, 0, false); }
spr_plain_form random_fine_game(unsigned depth) { return random_tree(depth, 0, true); }

spr_plain_list sample_games(unsigned count) {
    spr_plain_list early = day_two(), list = {0};
    for (size_t i = 0; i < early.count; i++) add_option(&list, early.items[i]);
    for (unsigned i = 0; i < count; i++) {
        *SPR_PUSH(&list) = random_of_day_three(&early);
        *SPR_PUSH(&list) = random_game(1 + i % 3);
        *SPR_PUSH(&list) = random_fine_game(1 + i % 2);
    }
    test_defer(free, (void *)list.items);
    return list;
}

/* Appends, as bits, the antichains that extend `chosen` by values from `next` on. */
static void list_antichains(spr_algebra *algebra, const spr_values *values, uint32_t chosen, size_t next,
                            spr_numbers *out) {
    *SPR_PUSH(out) = chosen;
    for (; next < values->count; next++) {
        bool apart = true;
        for (size_t i = 0; i < next; i++)
            apart &= !(chosen >> i & 1) ||
                     spr_value_compare(algebra, values->items[i], values->items[next]) == SPR_IS_CONFUSED;
        if (apart) list_antichains(algebra, values, chosen | 1U << next, next + 1, out);
    }
}

static spr_values next_day(spr_algebra *algebra, const spr_values *values) {
    SPR_AUTO_FREE spr_numbers chains = {0};
    SPR_AUTO(spr_key_set) seen = {0};
    spr_values born = {0};
    list_antichains(algebra, values, 0, 0, &chains);
    for (size_t pair = 0; pair < chains.count * chains.count; pair++) {
        const uint32_t chosen[] = {chains.items[pair / chains.count], chains.items[pair % chains.count]};
        spr_value options[64], value = {0};
        size_t count = 0;
        for (size_t i = 0; i < 2 * values->count; i++)
            if (chosen[i / values->count] >> i % values->count & 1)
                options[count++] = values->items[i % values->count];
        size_t lefts = spr_count_bits(chosen[0]);
        CHECK(spr_value_of_options(algebra, options, lefts, count - lefts, SPR_EXACT, &value));
        if (spr_key_set_add(&seen, &value, sizeof value) == born.count) *SPR_PUSH(&born) = value;
    }
    return born;
}

spr_values values_born_by(spr_algebra *algebra, unsigned day) {
    spr_values values = {0};
    *SPR_PUSH(&values) = (spr_value){0};
    while (day--) {
        spr_values born = next_day(algebra, &values);
        free(values.items);
        values = born;
    }
    return values;
}
