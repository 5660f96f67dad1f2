/* A cover by edges and cycles is a permutation that takes each vertex to a neighbour, and so a perfect
 * matching between two copies of the vertices. A vertex that is already dominated may stay where it is. */
#include "solver/games/mb_domination/cover.h"

#define NONE SPR_NO_VERTEX

/* The sizes of piece that are tried round a vertex that the edges and cycles miss, and the nodes for each. */
enum { SMALLEST_PIECE = 12, LARGEST_PIECE = 48, NODES_PER_PIECE = 5000 };

typedef struct cover {
    const spr_positional_case *at;
    const spr_graph *graph;
    uint32_t *next, *previous; /* the permutation, as far as it goes */
    uint32_t *from, *queue;    /* for one search; `from` is NONE at a vertex that none has reached */
} cover;

static bool is_open(const cover *self, uint32_t v) { return !self->at->claims || self->at->claims[v] == '.'; }

static bool is_dominated(const cover *self, uint32_t v) {
    const char *claims = self->at->claims;
    if (!claims) return false;
    SPR_EACH_NEIGHBOUR(w, self->graph, v)
        if (claims[*w] == 'D') return true;
    return claims[v] == 'D';
}

static void join(cover *self, uint32_t v, uint32_t w) { self->previous[self->next[v] = w] = v; }

/* Notes that the search has come from v to w. Returns whether w is free, which ends an augmenting path. */
static bool reach(cover *self, uint32_t v, uint32_t w, uint32_t *count) {
    if (self->from[w] != NONE || !is_open(self, w)) return false;
    self->from[w] = v;
    self->queue[(*count)++] = w;
    return self->previous[w] == NONE;
}

/* Gives the root a successor, if any chain of exchanges does. A search that fails leaves its marks, since no
 * later one can succeed through those vertices. */
static void augment(cover *self, uint32_t root) {
    uint32_t count = 0;
    bool found = false;
    for (uint32_t v = root, done = 0;; v = self->previous[self->queue[done++]]) {
        found = is_dominated(self, v) && reach(self, v, v, &count);
        SPR_EACH_NEIGHBOUR(w, self->graph, v) found = found || reach(self, v, *w, &count);
        if (found) break;
        if (!spr_keep_going(self->at->stop_check, 1 + spr_degree(self->graph, v) / 4) || done == count)
            return;
    }
    for (uint32_t w = self->queue[count - 1], displaced; w != NONE; w = displaced) {
        displaced = self->next[self->from[w]];
        join(self, self->from[w], w);
    }
    while (count) self->from[self->queue[--count]] = NONE;
}

/* Returns how many vertices have no successor, or NONE if Staller holds one that is not yet dominated. */
static uint32_t permute(cover *self) {
    const uint32_t order = self->graph->order;
    uint32_t missed = 0;
    for (uint32_t v = 0; self->at->claims && v < order; v++)
        if (is_dominated(self, v))
            join(self, v, v);
        else if (!is_open(self, v))
            return NONE;
    for (uint32_t v = 0; v < order; v++)
        SPR_EACH_NEIGHBOUR(w, self->graph, v) {
            if (self->next[v] != NONE) break;
            if (self->next[*w] == NONE) join(self, v, *w), join(self, *w, v);
        }
    for (uint32_t v = 0; v < order; v++) {
        if (self->next[v] == NONE) augment(self, v);
        missed += self->next[v] == NONE;
    }
    return missed;
}

/* Cuts the paths and the even cycles of the permutation into edges. A path leaves out its last vertex. */
static void cut_into_edges(cover *self) {
    const uint32_t order = self->graph->order;
    uint32_t *is_seen = memset(self->from, 0, order * sizeof *self->from), *chain = self->queue;
    for (uint32_t i = 0; i < 2 * order; i++) { /* the paths first, each from its beginning */
        const bool is_path = i < order;
        uint32_t length = 0, v = is_path ? i : i - order;
        if (is_path && self->previous[v] != NONE) continue;
        for (; v != NONE && !is_seen[v]; v = self->next[v]) is_seen[chain[length++] = v] = true;
        for (uint32_t j = 1; j < length && (is_path || length % 2 == 0); j += 2)
            self->next[chain[j]] = chain[j - 1];
    }
}

/* Appends a vertex to the piece in the queue, with its partner. A vertex of another kind of piece stays out.
 */
static void add_to_piece(cover *self, uint32_t v, uint32_t *count) {
    const uint32_t partner = self->next[v];
    if (self->from[v] != NONE || !is_open(self, v) || (partner != NONE && self->next[partner] != v)) return;
    self->queue[self->from[v] = (*count)++] = v;
    if (partner != NONE) add_to_piece(self, partner, count);
}

static bool wins_on_piece(const cover *self, uint32_t count) {
    spr_hypergraph *sets = self->at->sets;
    spr_hypergraph_reset(sets, count);
    for (uint32_t i = 0; i < count; i++) {
        if (is_dominated(self, self->queue[i])) continue;
        spr_hypergraph_add(sets, i);
        SPR_EACH_NEIGHBOUR(w, self->graph, self->queue[i])
            if (self->from[*w] < count) spr_hypergraph_add(sets, self->from[*w]);
        spr_hypergraph_close(sets);
    }
    return spr_set_search_run(self->at->search, sets, SPR_MAKER, NODES_PER_PIECE).winner == SPR_BREAKER;
}

/* Grows a piece from a vertex that was missed, by taking in the edges of the cover that lie nearest, until
 * Dominator wins on it. `from` has each vertex's place in the piece, or TAKEN if an earlier piece has it. */
static bool grow_piece(cover *self, uint32_t root) {
    enum { TAKEN = SPR_WORD_VERTICES };
    uint32_t count = 0, done = 0;
    bool wins = false;
    add_to_piece(self, root, &count);
    for (uint32_t size = SMALLEST_PIECE; size <= LARGEST_PIECE && done < count && !wins; size *= 2) {
        for (; done < count && count < size; done += count < size)
            SPR_EACH_NEIGHBOUR(w, self->graph, self->queue[done])
                if (count < size) add_to_piece(self, *w, &count);
        wins = wins_on_piece(self, count);
    }
    for (uint32_t i = 0; i < count; i++) self->from[self->queue[i]] = wins ? TAKEN : NONE;
    return wins;
}

/* Finds a piece for each vertex that was missed, or if Dominator starts, for all but one. */
static spr_breaker_strategy mend(cover *self) {
    const uint32_t order = self->graph->order;
    uint32_t opening = NONE;
    cut_into_edges(self);
    memset(self->from, UINT8_MAX, order * sizeof *self->from);
    for (uint32_t v = 0; v < order; v++) {
        if (self->next[v] != NONE || self->from[v] != NONE || grow_piece(self, v)) continue;
        if (opening != NONE || self->at->mover == SPR_MAKER) return (spr_breaker_strategy){false, NONE};
        self->from[opening = v] = SPR_WORD_VERTICES;
    }
    return (spr_breaker_strategy){opening == NONE, opening};
}

spr_breaker_strategy spr_cover_strategy(const spr_positional_case *at) {
    const size_t order = at->graph->order;
    uint32_t *space = memset(SPR_RESIZE(at->numbers, 4 * order), UINT8_MAX, 3 * order * sizeof *space);
    cover self = {at, at->graph, space, space + order, space + 2 * order, space + 3 * order};
    const uint32_t missed = permute(&self);
    if (!missed || missed == NONE || at->stop_check->stop != SPR_RUNNING)
        return (spr_breaker_strategy){!missed, NONE};
    if (missed > 1 || at->mover == SPR_MAKER)
        return order > 2 * SMALLEST_PIECE ? mend(&self) : (spr_breaker_strategy){false, NONE};
    uint32_t last = 0;
    while (self.next[last] != NONE) last++;
    return (spr_breaker_strategy){false, last};
}
