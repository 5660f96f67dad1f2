/* Every verdict comes with a carrier, as in solvers of Hex: some vertices with which the winner still wins if
 * the loser is given all the others. So a move outside the carrier of a refutation is refuted too, and the
 * player to move has lost once the carriers have no vertex in common.
 *
 * Maker's carrier is a union of whole sets, with the vertices that she holds already. That shows which of her
 * earlier moves the win rests on. docs/maker-breaker.md has the arguments for the other rules. */
#include "solver/games/maker_breaker/bitset_search.h"

enum { MOST = SPR_WORD_VERTICES, CACHE_BITS = 14, STEPS_PER_NODE = 40 };

typedef struct position {
    uint64_t sets; /* that Breaker has not hit, and that still matter */
    uint64_t open; /* the vertices that nobody has claimed; any other member of those sets is Maker's */
} position;

typedef struct verdict {
    spr_role winner;
    uint64_t carrier; /* without a winner: the moves that have not been refuted */
} verdict;

#define UNKNOWN ((verdict){SPR_NEITHER, UINT64_MAX})

/* For Maker to move. */
typedef struct cached {
    position at;
    uint64_t carrier, stamp; /* twice the number of the run, plus the winner */
} cached;

struct spr_set_search {
    spr_stop_check *stop_check;
    uint64_t members[MOST], sets_of[MOST];
    uint64_t run, nodes_left, cache_mask;
    cached cache[1 << CACHE_BITS];
};

spr_set_search *spr_set_search_create(spr_stop_check *stop_check) {
    spr_set_search *self = spr_alloc(1, sizeof *self);
    self->stop_check = stop_check;
    return self;
}

void spr_set_search_destroy(spr_set_search *self) { free(self); }

static bool has_several(uint64_t bits) { return bits & (bits - 1); }

/* Drops the sets that contain another. Only those that have shrunk can be the other. Returns a set with at
 * most one open vertex as soon as it meets one, or else MOST. */
static unsigned drop_supersets(const spr_set_search *self, position *at, uint64_t shrunk) {
    while ((shrunk &= at->sets)) {
        unsigned set = spr_pop_bit(&shrunk);
        uint64_t rest = self->members[set] & at->open, supersets = at->sets & ~spr_bit(set);
        if (!has_several(rest)) return set;
        while (rest && supersets) supersets &= self->sets_of[spr_pop_bit(&rest)];
        at->sets &= ~supersets;
    }
    return MOST;
}

/* The two of the vertices that share most sets; among those, the two that other sets will miss least. */
static uint64_t best_pair(const spr_set_search *self, uint64_t sets, uint64_t vertices) {
    uint64_t pair = 0, best = 0;
    while (vertices) {
        unsigned v = spr_pop_bit(&vertices);
        uint64_t own = self->sets_of[v] & sets;
        SPR_EACH_BIT(w, vertices) {
            uint64_t other = self->sets_of[w] & sets,
                     score = 2 * MOST * (spr_count_bits(own & other) + 1) - spr_count_bits(own ^ other);
            if (score > best) best = score, pair = spr_bit(v) | spr_bit(w);
        }
    }
    return pair;
}

/* Breaker sets pairs aside greedily, and will answer one vertex of a pair with the other. He wins as the
 * second player if the sets without a pair are too light for Maker, even with all paired vertices hers. */
static verdict try_pairing(const spr_set_search *self, position at) {
    for (uint64_t paired = 0;;) {
        uint64_t weight = 0, used = 0, smallest = UINT64_MAX;
        SPR_EACH_BIT(set, at.sets) {
            uint64_t rest = self->members[set] & at.open, size = spr_count_bits(rest);
            weight += spr_set_weight((uint32_t)size);
            used |= rest;
            smallest = spr_min(smallest, size * MOST + set);
        }
        if (spr_is_too_light(weight, SPR_MAKER)) return (verdict){SPR_BREAKER, paired | used};
        if (smallest / MOST < 2) return UNKNOWN;
        uint64_t pair = best_pair(self, at.sets, self->members[smallest % MOST] & at.open);
        paired |= pair;
        at.open &= ~pair;
        at.sets &= ~(self->sets_of[spr_lowest_bit(pair)] & self->sets_of[spr_bit_length(pair) - 1]);
    }
}

/* Maker wins at a vertex that lies in two sets of size 2. No two sets may be equal. */
static verdict try_fork(const spr_set_search *self, position at) {
    uint64_t seen = 0, small_sets = 0;
    SPR_EACH_BIT(set, at.sets) {
        uint64_t rest = self->members[set] & at.open;
        if (spr_count_bits(rest) != 2) continue;
        if (rest & seen) {
            unsigned other = spr_lowest_bit(self->sets_of[spr_lowest_bit(rest & seen)] & small_sets);
            return (verdict){SPR_MAKER, self->members[set] | self->members[other]};
        }
        seen |= rest;
        small_sets |= spr_bit(set);
    }
    return UNKNOWN;
}

static verdict maker_starts(spr_set_search *self, position at, uint64_t shrunk);
static verdict breaker_starts(spr_set_search *self, position at, uint64_t shrunk);

static verdict play(spr_set_search *self, position at, spr_role mover, unsigned v, uint64_t shrunk) {
    at.open &= ~spr_bit(v);
    if (mover == SPR_MAKER) return breaker_starts(self, at, self->sets_of[v]);
    at.sets &= ~self->sets_of[v];
    verdict after = maker_starts(self, at, shrunk);
    if (after.winner == SPR_BREAKER) after.carrier |= spr_bit(v);
    return after;
}

/* Tries the moves with the heaviest sets first. */
static verdict try_moves(spr_set_search *self, position at, spr_role mover) {
    uint64_t weight[MOST] = {0}, moves = 0, carrier = 0;
    SPR_EACH_BIT(set, at.sets) {
        uint64_t rest = self->members[set] & at.open, share = spr_set_weight(spr_count_bits(rest));
        moves |= rest;
        SPR_EACH_BIT(v, rest) weight[v] += share;
    }
    while (moves) {
        uint64_t heaviest = 0;
        SPR_EACH_BIT(v, moves) heaviest = spr_max(heaviest, weight[v] * MOST + v);
        const unsigned move = heaviest % MOST;
        const verdict after = play(self, at, mover, move, 0);
        if (after.winner == SPR_NEITHER) return (verdict){SPR_NEITHER, moves};
        if (after.winner == mover) return after;
        moves &= after.carrier;
        carrier |= after.carrier;
        /* A vertex whose sets all contain this move is no better. Breaker refutes it with the two swapped. */
        SPR_EACH_BIT(v, mover == SPR_MAKER ? moves : 0)
            if (!(self->sets_of[v] & at.sets & ~self->sets_of[move]))
                moves &= ~spr_bit(v), carrier |= spr_bit(move);
    }
    return (verdict){spr_opponent(mover), carrier};
}

static verdict breaker_starts(spr_set_search *self, position at, uint64_t shrunk) {
    unsigned threat = drop_supersets(self, &at, shrunk);
    if (threat == MOST) return at.sets ? try_moves(self, at, SPR_BREAKER) : (verdict){SPR_BREAKER, 0};
    uint64_t last = self->members[threat] & at.open;
    verdict after =
        last ? play(self, at, SPR_BREAKER, spr_lowest_bit(last), shrunk) : (verdict){SPR_MAKER, 0};
    if (after.winner == SPR_MAKER) after.carrier |= self->members[threat];
    return after.winner == SPR_NEITHER ? UNKNOWN : after;
}

static verdict solve_component(spr_set_search *self, position at) {
    cached *slot = &self->cache[spr_mix(spr_mix(at.sets) + at.open) & self->cache_mask];
    if (slot->stamp / 2 == self->run && slot->at.sets == at.sets && slot->at.open == at.open)
        return (verdict){slot->stamp % 2 ? SPR_MAKER : SPR_BREAKER, slot->carrier};
    verdict found = try_pairing(self, at);
    if (found.winner == SPR_NEITHER) found = try_moves(self, at, SPR_MAKER);
    if (found.winner != SPR_NEITHER) *slot = (cached){at, found.carrier, 2 * self->run + found.winner};
    return found;
}

static position first_component(const spr_set_search *self, position at) {
    position part = {at.sets & -at.sets, 0};
    for (uint64_t fresh = part.sets; fresh;) {
        uint64_t reached = 0, sets = 0;
        SPR_EACH_BIT(set, fresh) reached |= self->members[set];
        SPR_EACH_BIT(v, reached & at.open & ~part.open) sets |= self->sets_of[v];
        part.open |= reached & at.open;
        part.sets |= fresh = sets & at.sets & ~part.sets;
    }
    return part;
}

/* Maker wins by starting exactly if she does so in some component. */
static verdict solve_components(spr_set_search *self, position at) {
    uint64_t carrier = 0;
    while (at.sets) {
        const position part = first_component(self, at);
        verdict found = solve_component(self, part);
        at.sets &= ~part.sets;
        at.open &= ~part.open;
        if (found.winner == SPR_NEITHER && (at.sets || carrier)) return UNKNOWN;
        if (found.winner != SPR_BREAKER) return found;
        carrier |= found.carrier;
    }
    return (verdict){SPR_BREAKER, carrier};
}

/* The vertex `leaf` lies only in one set, of size 2. Maker takes its support, and Breaker must answer. */
static verdict play_at_leaf(spr_set_search *self, position at, unsigned leaf, unsigned support) {
    const unsigned set = spr_lowest_bit(self->sets_of[leaf] & at.sets);
    const uint64_t pair = spr_bit(leaf) | spr_bit(support);
    verdict after =
        maker_starts(self, (position){at.sets & ~spr_bit(set), at.open & ~pair}, self->sets_of[support]);
    if (after.winner == SPR_BREAKER) after.carrier |= pair;
    if (after.winner == SPR_MAKER && after.carrier & spr_bit(support)) after.carrier |= self->members[set];
    return after.winner == SPR_NEITHER ? UNKNOWN : after;
}

/* Breaker pairs two vertices that lie in the same sets, at no cost. Returns the vertices that he has paired.
 * Notes a leaf and its support, if it sees one. */
static uint64_t pair_twins(const spr_set_search *self, position *at, spr_edge *leaf) {
    uint64_t paired = 0;
    SPR_EACH_BIT(v, at->open) {
        uint64_t own = self->sets_of[v] & at->sets, beside = own ? at->open & ~spr_bit(v) : 0;
        if (!own) at->open &= ~spr_bit(v);
        for (uint64_t rest = own; rest && beside;) beside &= self->members[spr_pop_bit(&rest)];
        if (beside && !has_several(own) && !has_several(beside))
            *leaf = (spr_edge){v, spr_lowest_bit(beside)};
        SPR_EACH_BIT(w, beside)
            if ((self->sets_of[w] & at->sets) == own) {
                at->sets &= ~own;
                paired |= spr_bit(v) | spr_bit(w);
            }
    }
    return paired;
}

static verdict maker_starts(spr_set_search *self, position at, uint64_t shrunk) {
    if (!self->nodes_left || !spr_keep_going(self->stop_check, STEPS_PER_NODE)) return UNKNOWN;
    self->nodes_left--;
    unsigned threat = drop_supersets(self, &at, shrunk);
    if (threat != MOST) return (verdict){SPR_MAKER, self->members[threat]};
    verdict found = try_fork(self, at);
    if (found.winner != SPR_NEITHER) return found;
    uint64_t paired = 0;
    spr_edge leaf;
    for (uint64_t more = 1; more; paired |= more) {
        leaf.a = MOST;
        more = pair_twins(self, &at, &leaf);
    }
    found = leaf.a == MOST ? solve_components(self, at) : play_at_leaf(self, at, leaf.a, leaf.b);
    if (found.winner == SPR_BREAKER) found.carrier |= paired;
    return found.winner == SPR_NEITHER && paired ? UNKNOWN : found;
}

spr_set_result spr_set_search_run(spr_set_search *self, const spr_hypergraph *sets, spr_role mover,
                                  uint64_t most_nodes) {
    memset(self->sets_of, 0, sets->order * sizeof *self->sets_of);
    for (uint32_t set = 0; set < spr_set_count(sets); set++) {
        self->members[set] = 0;
        SPR_EACH_IN_SET(v, sets, set) self->members[set] |= spr_bit(v), self->sets_of[v] |= spr_bit(set);
    }
    self->run++;
    self->nodes_left = most_nodes;
    /* A small game uses little of the cache, which then stays near the processor. */
    self->cache_mask = spr_low_bits((unsigned)spr_min(sets->order / 2 + 2, CACHE_BITS));
    const position start = {spr_low_bits(spr_set_count(sets)), spr_low_bits(sets->order)};
    const verdict found = (mover == SPR_MAKER ? maker_starts : breaker_starts)(self, start, start.sets);
    return (spr_set_result){found.winner, most_nodes - self->nodes_left, found.carrier};
}
