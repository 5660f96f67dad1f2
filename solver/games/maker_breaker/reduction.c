#include "solver/games/maker_breaker/reduction.h"

#define DEAD UINT32_MAX /* the size of a set that is not live */

/* The limits keep a reduction nearly linear. They can only leave a position larger than it need be. */
enum { MOST_EXAMINED_DEGREE = 32, MOST_ROUNDS = 4, MOST_TRIED_FOR_PAIR = 6, LARGE = SPR_LISTED_SIZES - 1 };

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH_LIVE_SET(set, self, v)                                                                          \
    SPR_EACH_IN_SET(set, &(self)->sets_of, v)                                                                \
    if ((self)->size.items[set] != DEAD)
#define EACH_LIVE_VERTEX(v, self, set)                                                                       \
    SPR_EACH_IN_SET(v, (self)->sets, set)                                                                    \
    if ((self)->degree.items[v])
/* NOLINTEND(bugprone-macro-parentheses) */

void spr_reduction_free(spr_reduction *self) {
    spr_hypergraph_free(&self->sets_of);
    for (size_t size = 0; size < SPR_LISTED_SIZES; size++) free(self->by_size[size].items);
    spr_free_all(self->size.items, self->sum.items, self->degree.items, self->changed.items,
                 self->is_changed.items, self->place.items, self->is_copied.items, self->queue.items);
}

/* ---- The position ---- */

static void fill(spr_numbers *numbers, uint32_t count, int byte) {
    memset(SPR_RESIZE(numbers, count), byte, count * sizeof *numbers->items);
}

static void note_change(spr_reduction *self, uint32_t v) {
    if (!self->is_changed.items[v]) *SPR_PUSH(&self->changed) = v;
    self->is_changed.items[v] = true;
}

static void note_all_changed(spr_reduction *self) {
    for (uint32_t v = self->sets->order; v--;) note_change(self, v);
}

void spr_reduction_begin(spr_reduction *self, const spr_hypergraph *sets, spr_role mover) {
    const uint32_t count = spr_set_count(sets);
    self->sets = sets;
    self->mover = mover;
    self->opening = SPR_NO_VERTEX;
    self->weight = self->changed.count = self->next_seed = self->placed = 0;
    spr_hypergraph_transpose(sets, &self->sets_of);
    for (size_t size = 0; size < SPR_LISTED_SIZES; size++) self->by_size[size].count = 0;
    fill(&self->sum, count, 0);
    fill(&self->is_copied, count, false);
    fill(&self->is_changed, sets->order, false);
    fill(&self->place, sets->order, UINT8_MAX);
    uint32_t *size = SPR_RESIZE(&self->size, count), *degree = SPR_RESIZE(&self->degree, sets->order);
    for (uint32_t set = count; set--;) {
        SPR_EACH_IN_SET(v, sets, set) self->sum.items[set] += v;
        self->weight += spr_set_weight(size[set] = spr_set_size(sets, set));
        *SPR_PUSH(&self->by_size[spr_min(size[set], LARGE)]) = set;
    }
    for (uint32_t v = 0; v < sets->order; v++) degree[v] = spr_set_size(&self->sets_of, v);
    note_all_changed(self);
    spr_keep_going(self->stop_check, sets->order + sets->members.count);
}

static void drop_set(spr_reduction *self, uint32_t set) {
    self->weight -= spr_set_weight(self->size.items[set]);
    self->size.items[set] = DEAD;
    EACH_LIVE_VERTEX(v, self, set) self->degree.items[v]--, note_change(self, v);
}

static void give_to_breaker(spr_reduction *self, uint32_t v) {
    EACH_LIVE_SET(set, self, v) drop_set(self, set);
}

static void give_to_maker(spr_reduction *self, uint32_t v) {
    self->degree.items[v] = 0;
    EACH_LIVE_SET(set, self, v) {
        uint32_t size = --self->size.items[set];
        self->sum.items[set] -= v;
        self->weight += spr_set_weight(size) - spr_set_weight(size + 1);
        if (size < LARGE) *SPR_PUSH(&self->by_size[size]) = set;
        if (size == 2) EACH_LIVE_VERTEX(w, self, set) note_change(self, w);
    }
}

void spr_reduction_play(spr_reduction *self, uint32_t v) {
    (self->mover == SPR_MAKER ? give_to_maker : give_to_breaker)(self, v);
    self->mover = spr_opponent(self->mover);
}

static bool is_member(const spr_reduction *self, uint32_t v, uint32_t set) {
    const uint32_t *sets = self->sets_of.members.items + spr_set_begin(&self->sets_of, v);
    for (uint32_t count = spr_set_size(&self->sets_of, v); count > 1; count -= count / 2)
        if (sets[count / 2] <= set) sets += count / 2;
    return *sets == set;
}

/* Whether every live set of v has w too. */
static bool dominates(const spr_reduction *self, uint32_t w, uint32_t v) {
    if (self->degree.items[w] < self->degree.items[v]) return false;
    EACH_LIVE_SET(set, self, v)
    if (!is_member(self, w, set)) return false;
    return true;
}

static uint32_t smallest_set_of(const spr_reduction *self, uint32_t v) {
    uint32_t smallest = DEAD;
    EACH_LIVE_SET(set, self, v)
    if (smallest == DEAD || self->size.items[set] < self->size.items[smallest]) smallest = set;
    spr_keep_going(self->stop_check, spr_set_size(&self->sets_of, v) + spr_set_size(self->sets, smallest));
    return smallest;
}

/* A live set of the least size, where large ones count as equal, or DEAD. */
static uint32_t smallest_set(spr_reduction *self) {
    for (spr_numbers *sets = self->by_size; sets < self->by_size + SPR_LISTED_SIZES; sets++)
        for (; sets->count; sets->count--)
            if (self->size.items[sets->items[sets->count - 1]] != DEAD) return sets->items[sets->count - 1];
    return DEAD;
}

/* ---- The rules ---- */

static void note_move(spr_reduction *self, uint32_t v) {
    if (self->opening == SPR_NO_VERTEX) self->opening = v;
}

/* The two form a set. Maker gets the support and Breaker the leaf, if that is sure to change nothing. */
static bool remove_leaf(spr_reduction *self, uint32_t leaf, uint32_t support) {
    if (self->mover == SPR_BREAKER && self->degree.items[support] > self->degree.items[leaf] + 1)
        return false;
    if (!dominates(self, support, leaf)) return false;
    if (self->mover == SPR_MAKER) note_move(self, support);
    give_to_breaker(self, leaf);
    give_to_maker(self, support);
    return true;
}

/* Whether v makes sets of size 2 with two different vertices. Notes as many of those as it finds. */
static bool is_fork(const spr_reduction *self, uint32_t v, uint32_t partners[2]) {
    partners[0] = SPR_NO_VERTEX;
    EACH_LIVE_SET(set, self, v) {
        uint32_t other = self->sum.items[set] - v;
        if (self->size.items[set] != 2 || other == partners[0]) continue;
        if (partners[0] != SPR_NO_VERTEX) return partners[1] = other, true;
        partners[0] = other;
    }
    return false;
}

/* Applies a rule at the vertex, if there is one. Every live set must have two vertices or more. */
static spr_role examine(spr_reduction *self, uint32_t v) {
    uint32_t partners[2];
    if (is_fork(self, v, partners) && self->mover == SPR_MAKER) return note_move(self, v), SPR_MAKER;
    if (*partners != SPR_NO_VERTEX && (remove_leaf(self, v, *partners) || remove_leaf(self, *partners, v)))
        return SPR_NEITHER;
    const uint32_t set = smallest_set_of(self, v);
    EACH_LIVE_VERTEX(twin, self, set)
    if (twin != v && self->degree.items[twin] == self->degree.items[v] && dominates(self, twin, v))
        return give_to_breaker(self, v), SPR_NEITHER;
    return SPR_NEITHER;
}

static spr_role apply_rules(spr_reduction *self) {
    while (spr_keep_going(self->stop_check, 1)) {
        const uint32_t set = smallest_set(self);
        if (set == DEAD) return SPR_BREAKER;
        if (!self->size.items[set]) return SPR_MAKER;
        if (self->size.items[set] == 1) {
            note_move(self, self->sum.items[set]);
            spr_reduction_play(self, self->sum.items[set]);
            note_all_changed(self);
            continue;
        }
        if (spr_is_too_light(self->weight, self->mover)) return SPR_BREAKER;
        if (!self->changed.count) break;
        const uint32_t v = self->changed.items[--self->changed.count], degree = self->degree.items[v];
        self->is_changed.items[v] = false;
        if (degree && degree <= MOST_EXAMINED_DEGREE && examine(self, v) == SPR_MAKER) return SPR_MAKER;
    }
    return SPR_NEITHER;
}

static bool is_subset(const spr_reduction *self, uint32_t set, uint32_t other) {
    if (self->size.items[set] > self->size.items[other]) return false;
    EACH_LIVE_VERTEX(v, self, set)
    if (!is_member(self, v, other)) return false;
    return true;
}

/* Returns whether there were any. */
static bool drop_supersets(spr_reduction *self) {
    const uint64_t before = self->weight;
    for (uint32_t set = 0; set < spr_set_count(self->sets); set++) {
        if (self->size.items[set] == DEAD) continue;
        uint32_t rarest = SPR_NO_VERTEX;
        EACH_LIVE_VERTEX(v, self, set)
        if (rarest == SPR_NO_VERTEX || self->degree.items[v] < self->degree.items[rarest]) rarest = v;
        EACH_LIVE_SET(other, self, rarest)
        if (other != set && spr_keep_going(self->stop_check, self->size.items[set]) &&
            is_subset(self, set, other))
            drop_set(self, other);
        if (self->stop_check->stop != SPR_RUNNING) return false;
    }
    return self->weight != before;
}

spr_role spr_reduce(spr_reduction *self) {
    for (unsigned round = 0;; round++) {
        spr_role winner = apply_rules(self);
        if (winner != SPR_NEITHER || self->stop_check->stop != SPR_RUNNING || round == MOST_ROUNDS ||
            !drop_supersets(self))
            return winner;
    }
}

/* ---- Pairing ---- */

static uint32_t count_shared_sets(const spr_reduction *self, uint32_t v, uint32_t w) {
    uint32_t count = 0;
    bool v_has_fewer = spr_set_size(&self->sets_of, v) < spr_set_size(&self->sets_of, w);
    const uint32_t scanned = v_has_fewer ? v : w, sought = v_has_fewer ? w : v;
    EACH_LIVE_SET(set, self, scanned) count += is_member(self, sought, set);
    spr_keep_going(self->stop_check, spr_set_size(&self->sets_of, scanned));
    return count;
}

/* Two vertices of the set that share many sets, and that few other sets will miss. */
static spr_edge choose_pair(const spr_reduction *self, uint32_t set) {
    uint32_t tried[MOST_TRIED_FOR_PAIR], count = 0;
    uint64_t best = 0;
    spr_edge pair = {0};
    EACH_LIVE_VERTEX(v, self, set) {
        for (uint32_t i = 0; i < count; i++) {
            uint64_t score = ((uint64_t)count_shared_sets(self, v, tried[i]) << 32) - self->degree.items[v] -
                             self->degree.items[tried[i]];
            if (score > best) best = score, pair = (spr_edge){v, tried[i]};
        }
        tried[count++] = v;
        if (count == MOST_TRIED_FOR_PAIR) break;
    }
    return pair;
}

/* A pair takes care of the sets that have both its vertices. For all other sets both count as Maker's. */
bool spr_reduction_finds_pairing(spr_reduction *self) {
    for (;;) {
        spr_role winner = apply_rules(self);
        if (winner != SPR_NEITHER || self->stop_check->stop != SPR_RUNNING) return winner == SPR_BREAKER;
        const spr_edge pair = choose_pair(self, smallest_set(self));
        EACH_LIVE_SET(set, self, pair.a)
        if (is_member(self, pair.b, set)) drop_set(self, set);
        give_to_maker(self, pair.a);
        give_to_maker(self, pair.b);
    }
}

/* ---- What is left ---- */

static void queue_set(spr_reduction *self, uint32_t set) {
    if (!self->is_copied.items[set]) *SPR_PUSH(&self->queue) = set;
    self->is_copied.items[set] = true;
}

/* How many vertices the set would add to a copy whose own begin at `first`. SPR_NO_VERTEX if an earlier copy
 * has one of them. */
static uint32_t count_new_vertices(const spr_reduction *self, uint32_t set, uint32_t first) {
    uint32_t count = 0;
    EACH_LIVE_VERTEX(v, self, set) {
        if (self->place.items[v] < first) return SPR_NO_VERTEX;
        count += self->place.items[v] == SPR_NO_VERTEX;
    }
    return count;
}

bool spr_reduction_copy_window(spr_reduction *self, uint32_t most, spr_hypergraph *copy) {
    const uint32_t first = self->placed - copy->order;
    self->queue.count = 0;
    for (; !self->queue.count && self->next_seed < spr_set_count(self->sets); self->next_seed++)
        if (self->size.items[self->next_seed] != DEAD) queue_set(self, self->next_seed);
    for (size_t i = 0; i < self->queue.count && spr_set_count(copy) < most; i++) {
        if (count_new_vertices(self, self->queue.items[i], first) > most - copy->order) continue;
        EACH_LIVE_VERTEX(v, self, self->queue.items[i]) {
            if (self->place.items[v] == SPR_NO_VERTEX) {
                self->place.items[v] = self->placed++;
                copy->order++;
                EACH_LIVE_SET(set, self, v) queue_set(self, set);
            }
            spr_hypergraph_add(copy, self->place.items[v] - first);
        }
        spr_hypergraph_close(copy);
    }
    return self->queue.count;
}

/* Of several vertices with the same sets, all but the least count as dominated. */
static bool is_dominated(const spr_reduction *self, uint32_t v) {
    const uint32_t set = smallest_set_of(self, v);
    EACH_LIVE_VERTEX(w, self, set)
    if ((w < v || self->degree.items[w] > self->degree.items[v]) && dominates(self, w, v)) return true;
    return false;
}

static void list_move(const spr_reduction *self, uint32_t v, spr_ranked_moves *moves) {
    if (!self->degree.items[v] || self->stop_check->stop != SPR_RUNNING || is_dominated(self, v)) return;
    uint64_t weight = 0;
    EACH_LIVE_SET(set, self, v) weight += spr_set_weight(self->size.items[set]);
    *SPR_PUSH(moves) = (spr_ranked){UINT64_MAX - weight, v};
}

/* Maker wins at a fork, so Breaker must take one of its three vertices. */
void spr_reduction_list_moves(spr_reduction *self, spr_ranked_moves *moves) {
    uint32_t fork[3] = {0};
    while (*fork < self->sets->order && !(self->degree.items[*fork] && is_fork(self, *fork, fork + 1)))
        ++*fork;
    const bool has_fork = *fork < self->sets->order;
    moves->count = 0;
    if (has_fork && self->mover == SPR_MAKER)
        *SPR_PUSH(moves) = (spr_ranked){0, *fork};
    else
        for (uint32_t i = 0; i < (has_fork ? SPR_COUNT(fork) : self->sets->order); i++)
            list_move(self, has_fork ? fork[i] : i, moves);
    spr_sort_ranked(moves->items, moves->count);
}
