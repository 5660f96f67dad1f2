/* A core with a growing ray: section 2 of docs/proofs.md. */
#include "solver/sequence/gather.h"
#include "solver/sequence/provers.h"

enum { SHORTEST_STRETCH = 2 * SPR_TILE };

/* No proof can come before the smaller cores have gone round once, and most come soon after. */
static size_t next_stretch(spr_period smaller, uint64_t length) {
    uint64_t earliest = smaller.start + smaller.length;
    uint64_t wanted = !smaller.length     ? SPR_LONGEST_STRETCH
                      : earliest > length ? earliest - length
                                          : length / 16;
    return spr_round_up(spr_min(spr_max(wanted, SHORTEST_STRETCH), SPR_LONGEST_STRETCH), SPR_TILE);
}

/* The ray itself deals with the loose moves that need it to have an edge. The others are always there. */
static void add_loose(spr_core_moves *moves, spr_ray *ray) {
    const spr_ray_rule *rule = moves->engine->rule;
    for (size_t i = 0; i < moves->loose.count; i++) {
        spr_loose_move move = moves->loose.items[i];
        unsigned spared = moves->access->rules->lone - move.lost;
        if (!spared) {
            spr_ray_add_loose(ray, move.value);
            continue;
        }
        spr_core_moves_offer(moves, spared == 1 ? &rule->bare : &rule->longer, move.value, false);
        moves->period = spr_period_join(moves->period, rule->bare.period);
    }
}

static void grow(spr_core_moves *moves, spr_ray *ray, uint64_t reach) {
    spr_gatherer options = spr_gatherer_begin(moves);
    for (bool more = true; more && ray->length < reach;) {
        size_t count = spr_min(next_stretch(moves->period, ray->length), reach - ray->length);
        spr_gatherer_next(&options, count);
        more = spr_ray_extend(ray, &options.sets, count);
        if (!more) moves->shortfall = SPR_OUT_OF_MEMORY;
        more = more && spr_core_moves_proceed(moves, count) &&
               !spr_ray_prove(ray, moves->period, ray->length == reach);
    }
    spr_gatherer_free(&options);
}

spr_sequence spr_tail_prove(spr_core_moves *moves) {
    spr_ray ray;
    spr_ray_init(&ray, moves->engine);
    add_loose(moves, &ray);
    if (moves->known) grow(moves, &ray, spr_core_moves_reach(moves, moves->period));
    spr_sequence sequence = spr_ray_result(&ray, 0, moves->shortfall, moves->horizon, true);
    spr_ray_free(&ray);
    return sequence;
}
