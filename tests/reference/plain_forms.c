#include "tests/reference/plain_forms.h"

#include <math.h>
#include <stdlib.h>

#include "tests/reference/plain_index.h"

static plain_index forms, orders, sums, numbers, translates, infinitesimals;

void plain_forms_forget(void) {
    plain_index *const all[] = {&forms, &orders, &sums, &numbers, &translates, &infinitesimals};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) plain_index_clear(all[i]);
}

void plain_draft_add(plain_draft *draft, unsigned side, plain_form *option) {
    size_t count = draft->counts[side]++;
    if (count % 16 == 0) {
        plain_form **longer = realloc(draft->options[side], (count + 16) * sizeof option);
        if (!longer) abort();
        draft->options[side] = longer;
    }
    draft->options[side][count] = option;
}

static int by_serial(const void *a, const void *b) {
    size_t x = (*(plain_form *const *)a)->serial, y = (*(plain_form *const *)b)->serial;
    return (x > y) - (x < y);
}

/* The key is each side's options, and a NULL after them. */
plain_form *plain_form_of(plain_draft *draft) {
    plain_form **key = calloc(draft->counts[0] + draft->counts[1] + 2, sizeof *key);
    if (!key) abort();
    size_t length = 0, counts[2] = {0};
    for (unsigned side = 0; side < 2; side++, length++) {
        plain_form **options = draft->options[side];
        if (options) qsort(options, draft->counts[side], sizeof *options, by_serial);
        for (size_t i = 0; options && i < draft->counts[side]; i++)
            if (!i || options[i] != options[i - 1]) key[length + counts[side]++] = options[i];
        length += counts[side];
        free(options);
    }
    *draft = (plain_draft){0};
    plain_form *game = plain_record(&forms, key, length * sizeof *key, sizeof *game);
    plain_form *const *kept = plain_key_of(game);
    if (!game->serial)
        *game = (plain_form){forms.count, {counts[0], counts[1]}, {kept, kept + counts[0] + 1}, .tax = NAN};
    free(key);
    return game;
}

plain_form *plain_pair(plain_form *left, plain_form *right) {
    plain_draft draft = {0};
    if (left) plain_draft_add(&draft, 0, left);
    if (right) plain_draft_add(&draft, 1, right);
    return plain_form_of(&draft);
}

static bool right_has_a_win(plain_form *a, plain_form *b) {
    PLAIN_EACH_OPTION(left, a, 0) if (plain_at_most(b, *left)) return true;
    PLAIN_EACH_OPTION(right, b, 1) if (plain_at_most(*right, a)) return true;
    return false;
}

bool plain_at_most(plain_form *a, plain_form *b) {
    char *answer = plain_record(&orders, (plain_form *[]){a, b}, 2 * sizeof a, 1);
    if (!*answer) *answer = right_has_a_win(a, b) ? 'n' : 'y';
    return *answer == 'y';
}

plain_form *plain_negative(plain_form *game) {
    if (game->negative) return game->negative;
    plain_draft draft = {0};
    for (unsigned side = 0; side < 2; side++)
        PLAIN_EACH_OPTION(option, game, side) plain_draft_add(&draft, !side, plain_negative(*option));
    return game->negative = plain_form_of(&draft);
}

static bool no_better_for(unsigned side, plain_form *a, plain_form *b) {
    return side ? plain_at_most(b, a) : plain_at_most(a, b);
}

/* The options are canonical, so no two are equal. */
static plain_form *without_dominated(plain_form *game) {
    plain_draft draft = {0};
    for (unsigned side = 0; side < 2; side++) PLAIN_EACH_OPTION(option, game, side) {
            bool dominated = false;
            PLAIN_EACH_OPTION(rival, game, side)
            dominated = dominated || (rival != option && no_better_for(side, *option, *rival));
            if (!dominated) plain_draft_add(&draft, side, *option);
        }
    return plain_form_of(&draft);
}

static plain_form *reversal(plain_form *game, unsigned side, plain_form *option) {
    PLAIN_EACH_OPTION(reply, option, !side) if (no_better_for(side, *reply, game)) return *reply;
    return NULL;
}

static plain_form *with_reversible_bypassed(plain_form *game) {
    plain_draft draft = {0};
    for (unsigned side = 0; side < 2; side++) PLAIN_EACH_OPTION(option, game, side) {
            plain_form *reply = reversal(game, side, *option);
            if (!reply) {
                plain_draft_add(&draft, side, *option);
                continue;
            }
            PLAIN_EACH_OPTION(next, reply, side) plain_draft_add(&draft, side, *next);
        }
    return plain_form_of(&draft);
}

plain_form *plain_canonical(plain_form *game) {
    if (game->canonical) return game->canonical;
    plain_draft draft = {0};
    for (unsigned side = 0; side < 2; side++)
        PLAIN_EACH_OPTION(option, game, side) plain_draft_add(&draft, side, plain_canonical(*option));
    plain_form *simple = plain_form_of(&draft);
    while (!simple->canonical) {
        plain_form *simpler = with_reversible_bypassed(without_dominated(simple));
        if (simpler == simple) simple->canonical = simple;
        simple = simpler;
    }
    return game->canonical = simple->canonical;
}

plain_form *plain_sum(plain_form *a, plain_form *b) {
    a = plain_canonical(a);
    b = plain_canonical(b);
    plain_form **sum = plain_record(&sums, (plain_form *[]){a, b}, 2 * sizeof a, sizeof *sum);
    if (*sum) return *sum;
    plain_draft draft = {0};
    for (unsigned side = 0; side < 2; side++) {
        PLAIN_EACH_OPTION(option, a, side) plain_draft_add(&draft, side, plain_sum(*option, b));
        PLAIN_EACH_OPTION(option, b, side) plain_draft_add(&draft, side, plain_sum(a, *option));
    }
    return *sum = plain_canonical(plain_form_of(&draft));
}

plain_form *plain_number(double number) {
    plain_form **game = plain_record(&numbers, &number, sizeof number, sizeof *game);
    if (*game) return *game;
    double unit = 1;
    while (fmod(number, unit) != 0) unit /= 2;
    return *game = plain_pair(unit < 1 || number > 0 ? plain_number(number - unit) : NULL,
                              unit < 1 || number < 0 ? plain_number(number + unit) : NULL);
}

plain_form *plain_infinitesimal(int ups, unsigned nimber) {
    if (ups < 0) return plain_negative(plain_infinitesimal(-ups, nimber));
    plain_form **game =
        plain_record(&infinitesimals, (int[]){ups, (int)nimber}, 2 * sizeof ups, sizeof *game);
    if (*game) return *game;
    if (ups)
        return *game = plain_sum(plain_infinitesimal(ups - 1, nimber),
                                 plain_pair(plain_number(0), plain_infinitesimal(0, 1)));
    plain_draft draft = {0};
    for (unsigned i = 0; i < 2 * nimber; i++) plain_draft_add(&draft, i % 2, plain_infinitesimal(0, i / 2));
    return *game = plain_form_of(&draft);
}

plain_form *plain_translate(plain_form *game, double number) {
    double own = 0;
    if (plain_is_number(game, &own)) return plain_number(own + number);
    game = plain_canonical(game);
    const double key[] = {(double)game->serial, number};
    plain_form **moved = plain_record(&translates, key, sizeof key, sizeof *moved);
    if (*moved) return *moved;
    plain_draft draft = {0};
    for (unsigned side = 0; side < 2; side++)
        PLAIN_EACH_OPTION(option, game, side) plain_draft_add(&draft, side, plain_translate(*option, number));
    return *moved = plain_canonical(plain_form_of(&draft));
}

/* Its options suggest the only number that a canonical form can be. */
static bool guess_number(plain_form *game, double *guess) {
    double ends[2] = {0};
    for (unsigned side = 0; side < 2; side++)
        PLAIN_EACH_OPTION(option, game, side) if (!plain_is_number(*option, &ends[side])) return false;
    bool left = game->counts[0], right = game->counts[1];
    *guess = left && right ? (ends[0] + ends[1]) / 2 : left ? ends[0] + 1 : right ? ends[1] - 1 : 0;
    return !left || !right || ends[0] < ends[1];
}

bool plain_is_number(plain_form *game, double *number) {
    game = plain_canonical(game);
    if (!game->knows_number)
        game->is_number = guess_number(game, &game->number) && plain_number(game->number) == game;
    game->knows_number = true;
    if (number && game->is_number) *number = game->number;
    return game->is_number;
}
