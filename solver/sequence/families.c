#include "solver/sequence/families.h"

#include <inttypes.h>

#include "solver/sequence/graph_nim_cores.h"

enum { SHORTEST_CYCLE = 3 };

static bool by_core(const spr_legs *legs, uint32_t index, spr_core_plan *plan, spr_family *family,
                    spr_error *error) {
    size_t number = 0;
    if (!spr_core_plan_add(plan, spr_legs_core(legs), &number, error)) return false;
    *family = (spr_family){.method = SPR_BY_CORE, .number = (uint32_t)number, .first = 1, .index = index};
    return true;
}

static bool path(spr_family_arguments arguments, spr_core_plan *plan, spr_family *family, spr_error *error) {
    (void)arguments;
    return by_core(&(spr_legs){0}, 0, plan, family, error);
}

static bool cycle(spr_family_arguments arguments, spr_core_plan *plan, spr_family *family, spr_error *error) {
    (void)arguments, (void)plan, (void)error;
    *family = (spr_family){.method = SPR_BY_CYCLE, .first = SHORTEST_CYCLE};
    return true;
}

static bool broom(spr_family_arguments arguments, spr_core_plan *plan, spr_family *family, spr_error *error) {
    (void)plan, (void)error;
    *family = (spr_family){.method = SPR_BY_BROOM, .number = (uint32_t)arguments.items[1].value, .first = 1};
    return true;
}

static bool tadpole(spr_family_arguments arguments, spr_core_plan *plan, spr_family *family,
                    spr_error *error) {
    uint32_t length = arguments.count == 2 ? (uint32_t)arguments.items[1].value : SHORTEST_CYCLE;
    if (length < SHORTEST_CYCLE)
        return spr_fail(error, SPR_BAD_INPUT, "a cycle has at least 3 vertices, not %" PRIu32, length);
    return by_core(&(spr_legs){.edges = length, .cycle = length}, 0, plan, family, error);
}

static bool spider(spr_family_arguments arguments, spr_core_plan *plan, spr_family *family,
                   spr_error *error) {
    spr_legs legs = {0};
    for (size_t i = 0; i < arguments.count; i++)
        if (!spr_legs_add(&legs, (uint32_t)arguments.items[i].value, (uint32_t)arguments.items[i].copies))
            return spr_fail(error, SPR_BAD_INPUT, "too large: the limit is %d different lengths of leg",
                            SPR_MOST_LENGTHS);
    if (legs.edges == legs.groups[0].length) /* at most one other leg: a path */
        return by_core(&(spr_legs){0}, legs.edges + 1, plan, family, error);
    if (legs.groups[0].length > 1) return by_core(&legs, 1, plan, family, error);
    *family = (spr_family){.method = SPR_BY_BROOM, .number = legs.edges, .first = 1, .index = 1};
    return true;
}

static const spr_family_kind kinds[] = {
    {"path", "path(n)", "n vertices in a row", 1, 1, false, path},
    {"cycle", "cycle(n)", "n vertices in a ring, from n = 3", 1, 1, false, cycle},
    {"broom", "broom(n,k)", "a path of n vertices with k leaves on one end", 2, 2, false, broom},
    {"tadpole", "tadpole(n,m)", "a path of n vertices, one end lying on an m-cycle (m is 3 if left out)", 1,
     2, false, tadpole},
    {"spider", "spider(a,b,...,n)", "legs of so many edges from one hub; any one of them is n", 1, SIZE_MAX,
     true, spider},
};

spr_names spr_family_kinds(void) { return SPR_NAMES("growing family", kinds); }

bool spr_family_init(spr_family *family, const spr_family_kind *kind, spr_family_arguments arguments,
                     spr_core_plan *plan, spr_error *error) {
    uint64_t count = 0, edges = 0, too_many = SPR_MOST_CORE_EDGES + 1;
    for (const spr_argument *item = arguments.items; item < arguments.items + arguments.count; item++) {
        count += spr_min(item->copies, too_many);
        edges += spr_min(item->copies, too_many) * spr_min(item->value, too_many);
    }
    if (count < kind->fewest || count > kind->most)
        return spr_fail(error, SPR_BAD_INPUT, "wrong number of arguments; write %s", kind->usage);
    if (arguments.growing && !kind->grows_anywhere)
        return spr_fail(error, SPR_BAD_INPUT, "only the path of a %s can grow; write %s", kind->name,
                        kind->usage);
    if (edges > SPR_MOST_CORE_EDGES)
        return spr_fail(error, SPR_BAD_INPUT, "too large: the limit is %d edges besides the growing path",
                        SPR_MOST_CORE_EDGES);
    return kind->translate(arguments, plan, family, error);
}

spr_period spr_family_period(const spr_family *family, spr_period period) {
    period.start = spr_max(period.start, family->index) - family->index + family->first;
    return period;
}

/* Every move on a cycle leaves a bare path, so the cycles repeat wherever the paths do. */
spr_sequence spr_cycle_sequence(const spr_engine *engine) {
    const spr_ray_rule *rule = engine->rule;
    uint16_t terms[SPR_WINDOW + SPR_MOST_PHASES];
    for (unsigned i = 0; i < SPR_COUNT(terms); i++) {
        uint64_t options = 0;
        for (size_t c = 0; c < SPR_CUTS; c++)
            options |= spr_bit(spr_bare_ray(rule, SHORTEST_CYCLE + i - rule->removed[c]));
        terms[i] = (uint16_t)spr_lowest_bit(~options);
    }
    spr_sequence sequence = {.period = spr_terms_reduce(terms, rule->bare.period),
                             .recurrence = rule->bare.period};
    sequence.length = sequence.period.start + sequence.period.length;
    spr_sequence_fill(&sequence, terms, engine->budget);
    return sequence;
}
