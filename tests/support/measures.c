#include "tests/support/measures.h"

#include <math.h>
#include <string.h>

#include "solver/value/integers.h"
#include "solver/value/subvalues.h"
#include "solver/value/thermograph.h"

/* A wall is upright or leans inwards at 45 degrees, so it is straight between any two of its points that lie
 * on such a line. */
static bool is_wall_of(const spr_wall *wall, unsigned side, plain_form *game) {
    const spr_corner *corners = wall->items;
    if (!wall->count || corners[0].tax != 0 ||
        corners[wall->count - 1].tax != as_dyadic(fmax(plain_temperature(game), 0)))
        return false;
    for (size_t i = 0; i < wall->count; i++) {
        double tax = ldexp((double)corners[i].tax, -SPR_FRACTION_BITS);
        if (corners[i].stop != as_dyadic(plain_wall(game, side, tax))) return false;
        if (!i) continue;
        spr_dyadic rise = corners[i].tax - corners[i - 1].tax, run = corners[i].stop - corners[i - 1].stop;
        if (rise <= 0 || (run && run != (side ? rise : -rise))) return false;
        if (i > 1 && !run == (corners[i - 1].stop == corners[i - 2].stop)) return false;
    }
    return true;
}

bool has_thermograph_of(spr_algebra *algebra, spr_value value, plain_form *game) {
    bool same = spr_value_mean(algebra, value) == as_dyadic(plain_mean(game));
    spr_wall wall = {0};
    for (unsigned side = 0; side < 2; side++) {
        spr_value_wall(algebra, value, side, &wall);
        same = same && is_wall_of(&wall, side, game) &&
               spr_value_stop(algebra, value, side) == as_dyadic(plain_stop(game, side, false));
    }
    free(wall.items);
    return same;
}

static bool is_short_alike(spr_algebra *algebra, spr_value value, plain_form *game) {
    spr_short parts = {0};
    int ups = 0;
    unsigned nimber = 0;
    bool is_short = spr_value_is_short(algebra, value, &parts);
    if (is_short != plain_is_short(game, &ups, &nimber)) return false;
    return !is_short || (parts.number == as_dyadic(plain_stop(game, 0, false)) && parts.ups == ups &&
                         parts.nimber == nimber && spr_value_equal(spr_value_short(algebra, parts), value));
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

static bool has_subvalues_of(spr_algebra *algebra, spr_value value, plain_form *game) {
    spr_subvalues graph = {0};
    bool same = spr_subvalues_find(&graph, algebra, value) &&
                graph.nodes.count == plain_count_subvalues(game) &&
                spr_value_equal(graph.nodes.items[graph.nodes.count - 1].value, value);
    for (size_t i = 0; same && i < graph.nodes.count; i++) same = lists_its_options(algebra, &graph, i);
    spr_subvalues_free(&graph);
    return same;
}

static const char *first_fault(spr_algebra *algebra, spr_value value, plain_form *game) {
    static const char *const kinds[SPR_KINDS] = {"integer", "number", "integer-pair", "number-pair", "other"};
    if (as_form(algebra, value, 0) != plain_canonical(game)) return "form";
    if (spr_value_temperature(algebra, value) != as_dyadic(plain_temperature(game))) return "temperature";
    if (!has_thermograph_of(algebra, value, game)) return "thermograph";
    if (strcmp(kinds[spr_value_kind(algebra, value)], plain_kind(game)) != 0) return "kind";
    if (!is_short_alike(algebra, value, game)) return "shortness";
    for (unsigned side = 0; side < 2; side++)
        if (spr_value_integer_stop(algebra, value, side) != as_dyadic(plain_stop(game, side, true)))
            return "integer stop";
    return has_subvalues_of(algebra, value, game) ? NULL : "subvalues";
}

void check_value(spr_algebra *algebra, spr_value value, plain_form *game) {
    const char *fault = first_fault(algebra, value, game);
    CHECK_THAT(!fault, "wrong %s for %s", fault ? fault : "", fault ? text_of(algebra, value) : "");
}
