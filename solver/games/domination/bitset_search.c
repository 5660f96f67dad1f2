/* A position is the set of undominated vertices. docs/domination.md has the theorems that are used. */
#include "solver/games/domination/bitset_search.h"

#include "base/sort.h"

enum { MOST_MEMO_BITS = 16, FEWEST_MEMO_BITS = 6, STEPS_PER_NODE = 20 };

typedef spr_domination_board board;

/* On the length of a position, by who moves. */
typedef struct spr_length_bounds {
    uint64_t undominated;
    uint32_t stamp;
    uint8_t least[2], most[2];
} bounds;

void spr_domination_board_free(board *self) { free(self->memo); }

/* ---- Setting up ---- */

/* Numbers the vertices from the deepest of a breadth-first search, which makes the greedy packings and covers
 * below exact in a forest. Returns whether it is one. */
static bool number_vertices(board *self, const uint64_t *rows, uint32_t order) {
    uint8_t queue[SPR_WORD_VERTICES];
    unsigned count = 0, ends = 0, components = 0;
    for (uint64_t unseen = spr_low_bits(order), done = 0; done < order; done++) {
        if (done == count) queue[count++] = (uint8_t)spr_pop_bit(&unseen), components++;
        uint64_t row = rows[queue[done]];
        SPR_EACH_BIT(w, row & unseen) queue[count++] = (uint8_t)w;
        unseen &= ~row;
        ends += spr_count_bits(row);
        self->place[queue[done]] = (uint8_t)(order - 1 - done);
    }
    return ends / 2 + components == order;
}

static uint64_t renumbered(const board *self, uint64_t vertices) {
    uint64_t image = 0;
    SPR_EACH_BIT(v, vertices) image |= spr_bit(self->place[v]);
    return image;
}

static inline uint64_t union_of(const uint64_t *sets, uint64_t members) {
    uint64_t all = 0;
    SPR_EACH_BIT(v, members) all |= sets[v];
    return all;
}

void spr_domination_board_set(board *self, const uint64_t *rows, uint32_t order, bool total) {
    self->is_no_minus = number_vertices(self, rows, order) && !total;
    for (uint32_t v = 0; v < order; v++)
        self->reach[self->place[v]] = renumbered(self, rows[v] | (total ? 0 : spr_bit(v)));
    for (uint32_t v = 0; v < order; v++) {
        self->near[v] = union_of(self->reach, self->reach[v]);
        self->earlier_twins[v] = 0;
        SPR_EACH_BIT(w, self->near[v] & spr_low_bits(v))
            if (!((self->reach[v] ^ self->reach[w]) & ~spr_bit(v) & ~spr_bit(w)))
                self->earlier_twins[v] |= spr_bit(w);
    }
    if (!++self->stamp || !self->memo) {
        free(self->memo);
        self->memo = spr_alloc(spr_bit(MOST_MEMO_BITS), sizeof *self->memo);
        self->stamp = 1;
    }
    self->memo_bits = (uint32_t)spr_min(FEWEST_MEMO_BITS + order / 4, MOST_MEMO_BITS);
}

/* ---- Bounds ---- */

static inline bounds *slot_of(const board *self, uint64_t undominated) {
    return &self->memo[undominated * UINT64_C(0x9e3779b97f4a7c15) >> (64 - self->memo_bits)];
}

static inline const bounds *recall(const board *self, uint64_t undominated) {
    const bounds *slot = slot_of(self, undominated);
    return slot->undominated == undominated && slot->stamp == self->stamp ? slot : NULL;
}

/* No move dominates two vertices of a packing, and Dominator can end the game by playing a cover. */
static bounds first_bounds(const board *self, uint64_t undominated) {
    unsigned packing = 0, cover = 0, count = spr_count_bits(undominated);
    for (uint64_t rest = undominated; rest; packing++) rest &= ~self->near[spr_lowest_bit(rest)];
    for (uint64_t rest = undominated; rest; cover++)
        rest &= ~self->reach[spr_bit_length(self->reach[spr_lowest_bit(rest)]) - 1];
    return (bounds){undominated,
                    self->stamp,
                    {(uint8_t)packing, (uint8_t)packing},
                    {(uint8_t)spr_min(2 * cover - 1, count), (uint8_t)spr_min(2 * cover, count)}};
}

/* The lengths with either player starting differ by at most 1. */
static void narrow(const board *self, bounds *known, spr_dominator mover, int moves, bool ends) {
    int slack = !self->is_no_minus || (mover == SPR_STALLER) != ends;
    if (ends) {
        known->most[mover] = (uint8_t)moves;
        if (moves + slack < known->most[!mover]) known->most[!mover] = (uint8_t)(moves + slack);
    } else {
        known->least[mover] = (uint8_t)(moves + 1);
        if (moves + 1 - slack > known->least[!mover]) known->least[!mover] = (uint8_t)(moves + 1 - slack);
    }
}

/* ---- Moves ---- */

/* By the continuation principle, Dominator needs only the moves that dominate a maximal set, and Staller only
 * those that dominate a minimal one. Of moves with the same set, the first is kept. */
static uint64_t useful_moves(const board *self, uint64_t undominated, uint64_t legal, spr_dominator mover) {
    uint64_t useful = legal;
    SPR_EACH_BIT(v, legal) {
        uint64_t own = self->reach[v] & undominated, wider = legal & ~spr_bit(v);
        SPR_EACH_BIT(u, own) wider &= self->reach[u];
        SPR_EACH_BIT(w, wider) {
            bool is_same = (self->reach[w] & undominated) == own;
            useful &= ~spr_bit(is_same ? (unsigned)spr_max(v, w) : mover == SPR_STALLER ? w : v);
        }
        if (self->earlier_twins[v] & (undominated >> v & 1 ? undominated : ~undominated))
            useful &= ~spr_bit(v);
    }
    return useful;
}

/* Ranks a move by Bujtás's weights: 3 for an undominated vertex, and 2 for any other that can be played. */
static inline unsigned rank_of(const board *self, uint64_t undominated, unsigned v, spr_dominator mover) {
    uint64_t left = undominated & ~self->reach[v];
    unsigned gain = spr_count_bits(undominated ^ left);
    SPR_EACH_BIT(w, union_of(self->reach, undominated ^ left)) gain += self->reach[w] & left ? 0 : 2;
    return mover == SPR_STALLER ? gain : 3 * SPR_WORD_VERTICES - gain;
}

/* Each item is the rank above the vertex. Returns the count. */
static unsigned order_moves(const board *self, uint64_t undominated, uint64_t moves, spr_dominator mover,
                            uint16_t *items) {
    unsigned count = 0;
    SPR_EACH_BIT(v, moves) {
        uint16_t item = (uint16_t)(rank_of(self, undominated, v, mover) * SPR_WORD_VERTICES + v);
        unsigned at = count++;
        for (; at && items[at - 1] > item; at--) items[at] = items[at - 1];
        items[at] = item;
    }
    return count;
}

/* ---- The search ---- */

static bool ends_within(board *self, uint64_t undominated, spr_dominator mover, int moves);

static bool by_moves(board *self, uint64_t undominated, spr_dominator mover, int moves) {
    const bool aim = mover == SPR_DOMINATOR;
    self->gave_up |= ++self->nodes > self->last_node || !spr_keep_going(self->stop_check, STEPS_PER_NODE);
    uint64_t open = useful_moves(self, undominated, union_of(self->reach, undominated), mover);
    SPR_EACH_BIT(v, open) {
        const bounds *known = recall(self, undominated & ~self->reach[v]);
        if (!known || (known->most[!mover] >= moves && known->least[!mover] < moves)) continue;
        if ((known->most[!mover] < moves) == aim) return aim;
        open &= ~spr_bit(v);
    }
    uint16_t items[SPR_WORD_VERTICES];
    for (unsigned i = 0, count = order_moves(self, undominated, open, mover, items);
         i < count && !self->gave_up; i++)
        if (ends_within(self, undominated & ~self->reach[items[i] % SPR_WORD_VERTICES], !mover, moves - 1) ==
            aim)
            return aim;
    return !aim;
}

static uint64_t largest_component(const board *self, uint64_t undominated) {
    uint64_t largest = 0;
    for (uint64_t rest = undominated; spr_count_bits(rest) > spr_count_bits(largest);) {
        uint64_t component = spr_rows_reach(self->near, rest, rest & -rest);
        if (spr_count_bits(component) > spr_count_bits(largest)) largest = component;
        rest &= ~component;
    }
    return largest;
}

static int length_of(board *self, uint64_t undominated) {
    const bounds *known = recall(self, undominated);
    int length = known ? known->least[SPR_DOMINATOR] : 1;
    while (!ends_within(self, undominated, SPR_DOMINATOR, length) && !self->gave_up) length++;
    return length;
}

/* In a forest, components that last as long whoever starts add just their length. Any others add their length
 * with Dominator starting, or one more. */
static bool by_components(board *self, uint64_t undominated, spr_dominator mover, int moves) {
    uint64_t largest = self->is_no_minus ? largest_component(self, undominated) : undominated,
             others = undominated & ~largest;
    if (!others) return by_moves(self, undominated, mover, moves);
    int length = length_of(self, others);
    if (!ends_within(self, largest, mover, moves - length)) return false;
    if (ends_within(self, others, SPR_STALLER, length) ||
        ends_within(self, largest, mover, moves - length - 1))
        return true;
    for (uint64_t rest = undominated, component = 0; rest && !self->gave_up; rest &= ~component) {
        component = spr_rows_reach(self->near, rest, rest & -rest);
        length = length_of(self, component);
        if (ends_within(self, component, SPR_STALLER, length))
            return ends_within(self, undominated & ~component, mover, moves - length);
    }
    return by_moves(self, undominated, mover, moves);
}

static bool ends_within(board *self, uint64_t undominated, spr_dominator mover, int moves) {
    if ((int)spr_count_bits(undominated) <= moves || moves <= 0 || self->gave_up)
        return !undominated ? moves >= 0 : moves > 0;
    const bounds *found = recall(self, undominated);
    bounds known = found ? *found : first_bounds(self, undominated);
    bool ends = known.most[mover] <= moves;
    if (!ends && known.least[mover] <= moves) {
        ends = by_components(self, undominated, mover, moves);
        if (self->gave_up) return ends;
        narrow(self, &known, mover, moves, ends);
    }
    *slot_of(self, undominated) = known;
    return ends;
}

bool spr_domination_ends_within(board *self, uint64_t undominated, spr_dominator mover, int64_t moves,
                                uint64_t allowed_nodes, bool *is_known) {
    self->last_node = self->nodes + allowed_nodes;
    self->gave_up = false;
    bool ends = moves >= 0 && ends_within(self, renumbered(self, undominated), mover,
                                          (int)spr_min((uint64_t)moves, SPR_WORD_VERTICES));
    *is_known = !self->gave_up;
    return ends;
}

unsigned spr_domination_likely_length(const board *self, uint64_t undominated, spr_dominator mover) {
    unsigned length = 0;
    for (uint64_t rest = renumbered(self, undominated); rest; length++, mover = !mover) {
        uint16_t items[SPR_WORD_VERTICES] = {0};
        order_moves(self, rest, union_of(self->reach, rest), mover, items);
        rest &= ~self->reach[*items % SPR_WORD_VERTICES];
    }
    return length;
}
