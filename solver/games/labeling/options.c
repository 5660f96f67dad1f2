/* The options of the labeling games: reading them, and saying them back in a normal form. */

#include "base/quantity.h"
#include "base/sort.h"
#include "solver/games/game.h"
#include "solver/games/labeling/labeling.h"

enum { LARGEST_NUMBER = 1000000000, USUAL_SPAN = 32 };

static const char *const plays[] = {"maker-breaker", "achievement", "avoidance"};
static const char *const players[] = {"alice", "bob"};
static const char *const passers[] = {"none", "alice", "bob", "both"};
static const char *const answers[] = {"no", "yes"};

/* Leaves the choice as it is if the option was not given. */
static bool choose(const spr_named_texts *given, const char *option, spr_names names, unsigned *choice,
                   spr_error *error) {
    const char *text = spr_named_text_find(given, option);
    const char *const *found = text ? spr_names_find(names, text, error) : NULL;
    if (found) *choice = (unsigned)(found - (const char *const *)names.items);
    return !text || found || spr_error_locate(error, "--%s", option);
}

/* Lists the members of the ranges. Returns their count, or room + 1 if they do not fit. */
static uint32_t spell_out(const spr_ranges *ranges, uint32_t *numbers, uint32_t room) {
    uint32_t count = 0;
    for (const spr_range *range = ranges->items; range < ranges->items + ranges->count; range++)
        for (uint64_t number = range->first; number <= range->last; number += range->step) {
            if (count == room) return room + 1;
            numbers[count++] = (uint32_t)number;
        }
    return count;
}

static bool read_numbers(const char *option, const char *text, uint32_t *numbers, uint32_t room,
                         uint32_t *count, spr_error *error) {
    SPR_AUTO_FREE spr_ranges ranges = {0};
    bool ok = spr_parse_ranges(text, 0, LARGEST_NUMBER, &ranges, error) &&
              ((*count = spell_out(&ranges, numbers, room)) <= room ||
               spr_fail(error, SPR_BAD_INPUT, "too large: the limit is %u numbers", room));
    return ok || spr_error_locate(error, "--%s '%.100s'", option, text);
}

static bool read_labels(spr_labeling *game, const char *text, spr_error *error) {
    if (!text) return true;
    if (!read_numbers("labels", text, game->labels, SPR_MOST_LABELS, &game->label_count, error)) return false;
    spr_sort_numbers(game->labels, game->label_count);
    for (uint32_t i = 1; i < game->label_count; i++)
        if (game->labels[i] == game->labels[i - 1])
            return spr_fail(error, SPR_BAD_INPUT,
                            "--labels has %u twice; --repeats yes lets labels be used again",
                            game->labels[i]);
    return true;
}

static bool read_gaps(spr_labeling *game, const char *text, spr_error *error) {
    uint32_t count = 0;
    if (!text) return true;
    if (game->rule != SPR_DISTANCES)
        return spr_fail(error, SPR_BAD_INPUT, "--gaps is only for the game distance");
    memset(game->gaps, 0, sizeof game->gaps);
    if (!read_numbers("gaps", text, game->gaps + 1, SPR_MOST_ITEMS - 1, &count, error)) return false;
    for (uint32_t d = 2; d <= count; d++)
        if (game->gaps[d] > game->gaps[d - 1])
            return spr_fail(error, SPR_BAD_INPUT, "--gaps must not rise with the distance, but %u follows %u",
                            game->gaps[d], game->gaps[d - 1]);
    return true;
}

/* A bias is capped at SPR_MOST_ITEMS, since no turn can place more labels than there are items. */
static bool read_bias(spr_labeling *game, const char *text, spr_error *error) {
    const char *colon = text ? strchr(text, ':') : NULL;
    SPR_AUTO_FREE char *first = colon ? spr_copy_text(text, (size_t)(colon - text)) : NULL;
    uint64_t bias[] = {1, 1};
    bool ok = !text || (colon && spr_parse_count(first, 1, LARGEST_NUMBER, &bias[0], error) &&
                        spr_parse_count(colon + 1, 1, LARGEST_NUMBER, &bias[1], error));
    for (unsigned side = 0; side < 2; side++)
        game->bias[side] = (uint32_t)spr_min(bias[side], SPR_MOST_ITEMS);
    return ok || spr_fail(error, SPR_BAD_INPUT,
                          "--bias '%.100s': write how many labels Alice and Bob place in a turn, each at "
                          "least 1, as in 2:1",
                          text);
}

/* Leaves the number as it is if the option was not given. */
static bool read_count(const spr_named_texts *given, const char *option, uint32_t most, uint32_t *number,
                       spr_error *error) {
    const char *text = spr_named_text_find(given, option);
    uint64_t count = *number;
    if (text && !spr_parse_count(text, 1, most, &count, error))
        return spr_error_locate(error, "--%s '%s'", option, text);
    *number = (uint32_t)count;
    return true;
}

static bool read_labeling(spr_labeling *game, const char *name, const spr_named_texts *given,
                          spr_error *error) {
    unsigned repeats = game->repeats, play = game->play, first = SPR_ALICE, passes = 0;
    if (!choose(given, "repeats", SPR_NAMES("answer", answers), &repeats, error) ||
        !choose(given, "play", SPR_NAMES("play", plays), &play, error) ||
        !choose(given, "first", SPR_NAMES("player", players), &first, error) ||
        !choose(given, "pass", SPR_NAMES("player", passers), &passes, error) ||
        !read_labels(game, spr_named_text_find(given, "labels"), error) ||
        !read_gaps(game, spr_named_text_find(given, "gaps"), error) ||
        !read_bias(game, spr_named_text_find(given, "bias"), error))
        return false;
    game->repeats = repeats;
    game->play = play;
    game->first = first;
    for (unsigned side = 0; side < 2; side++) game->passes[side] = passes >> side & 1;
    game->most_span = USUAL_SPAN;
    if (!read_count(given, "modulus", LARGEST_NUMBER, &game->modulus, error) ||
        !read_count(given, "max-span", SPR_MOST_SPAN, &game->most_span, error))
        return false;
    game->spaced = spr_named_text_find(given, "spaced");
    if (game->spaced && !spr_has_weights(game))
        return spr_fail(error, SPR_BAD_INPUT,
                        "--spaced is for the games whose edges have weights, and not for %s", name);
    return !game->needs_labels || game->label_count || spr_has_own_labels(game) ||
           spr_fail(
               error, SPR_BAD_INPUT,
               "%s has no top label of its own; give --labels %u..N, or ask only for --columns least_span",
               name, spr_lowest_label(game));
}

static void describe_numbers(const char *option, const uint32_t *numbers, uint32_t count, spr_bytes *text) {
    for (uint32_t i = 0; i < count; i++) spr_bytes_printf(text, "%s%u", i ? "," : option, numbers[i]);
}

static void describe_labeling(const spr_labeling *game, const spr_labeling *usual, spr_bytes *text) {
    uint32_t gaps = 1, passes = game->passes[SPR_ALICE] + 2U * game->passes[SPR_BOB];
    while (gaps + 1 < SPR_MOST_ITEMS && game->gaps[gaps + 1]) gaps++;
    describe_numbers(" --labels ", game->labels, game->label_count, text);
    if (memcmp(game->gaps, usual->gaps, sizeof game->gaps) != 0)
        describe_numbers(" --gaps ", game->gaps + 1, gaps, text);
    if (game->repeats != usual->repeats) spr_bytes_printf(text, " --repeats %s", answers[game->repeats]);
    if (game->play != usual->play) spr_bytes_printf(text, " --play %s", plays[game->play]);
    if (game->first == SPR_BOB) spr_bytes_put_text(text, " --first bob");
    if (game->bias[0] * game->bias[1] > 1)
        spr_bytes_printf(text, " --bias %u:%u", game->bias[0], game->bias[1]);
    if (passes) spr_bytes_printf(text, " --pass %s", passers[passes]);
    if (game->modulus) spr_bytes_printf(text, " --modulus %u", game->modulus);
    if (game->spaced) spr_bytes_put_text(text, " --spaced");
    if (game->most_span != USUAL_SPAN) spr_bytes_printf(text, " --max-span %u", game->most_span);
}

static bool read_options(const spr_game *game, const spr_named_texts *given, unsigned costs, void *settings,
                         spr_bytes *normal_form, spr_error *error) {
    spr_labeling *varied = settings;
    varied->needs_labels = costs & (1U << SPR_COST_OUTCOME | 1U << SPR_COST_MOVE);
    if (!read_labeling(varied, game->name, given, error)) return false;
    if (game->rules->misere && varied->play == SPR_MAKER_BREAKER)
        return spr_fail(error, SPR_BAD_INPUT,
                        "--misere is for games that the last move wins; give --play achievement with it");
    if (game->rules->misere) varied->play = SPR_AVOIDANCE;
    describe_labeling(varied, game->rules->settings, normal_form);
    return true;
}

static const spr_game_option table[] = {
    {"labels", "1..7", "labeling games: the labels, as ranges or a list"},
    {"repeats", "yes|no", "whether a label may be used again"},
    {"play", "KIND", "maker-breaker, achievement or avoidance"},
    SPR_OPTION_FIRST,
    {"bias", "A:B", "how many labels Alice and Bob place in a turn"},
    {"pass", "WHO", "alice, bob or both may give up a turn"},
    {"modulus", "Q", "take weights modulo Q, and gaps round a circle of Q"},
    {"gaps", "2,1", "distance: how far labels differ at distance 1, 2, ... (default 2,1)"},
    {"spaced", NULL, "keep equal labels at distance 3 or more"},
    {"max-span", "N", "the highest top label for the columns of spans (default 32)"},
    {0}};

const spr_game_options spr_labeling_options = {
    "the labeling games", table, sizeof(spr_labeling), read_options,
    "had no span with which Alice wins (raise --max-span, if there is one)"};
