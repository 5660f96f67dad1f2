/* Orbits and the order of the automorphism group. nauty takes quadratic time or more on twins, trees, hubs
 * and equal components, so those are folded first. A vertex then stands for a piece of the graph, and its
 * colour says which. Every fold treats like vertices alike, so the group's order is that of the coloured
 * graph times the number of ways to permute equal pieces. */
#include "base/key_set.h"
#include "base/sort.h"
#include "solver/graph/keys/automorphisms.h"
#include "solver/invariants/parts.h"
#include "solver/theory/natural.h"

enum { MOST_FOLDS = 8, HASH_ROUNDS = 3 };
enum { APART_TWINS, ADJACENT_TWINS, LEAVES, FIRST_HUB };

typedef struct folding {
    spr_measuring job; /* on what is left of the graph */
    spr_graph copies[2];
    uint32_t *colour, *orbits; /* by vertex; the orbits are those within its piece */
    uint32_t *kept, hub_orbits;
    spr_ranked *ranked;
    spr_key_set colours;
} folding;

/* Notes that `count` equal pieces, each like vertex w's, have been folded into v. */
static void absorb(folding *self, uint32_t v, uint32_t w, uint32_t count, uint32_t kind) {
    const uint32_t key[] = {self->colour[v], self->colour[w], count, kind};
    self->colour[v] = 1 + (uint32_t)spr_key_set_add(&self->colours, key, sizeof key);
    if (kind == LEAVES) self->orbits[v] += self->orbits[w];
    for (; count > 1; count--) *SPR_PUSH(&self->job.space->factors) = count;
}

/* Goes on with the vertices that are kept. False if that is all of them. */
static bool drop_folded(folding *self) {
    uint32_t count = 0;
    for (uint32_t v = 0; v < self->job.graph->order; v++)
        if (self->kept[v]) self->colour[count] = self->colour[v], self->orbits[count++] = self->orbits[v];
    if (count == self->job.graph->order) return false;
    spr_graph *rest = &self->copies[self->job.graph == self->copies];
    spr_induce_kept(&self->job, self->kept, rest);
    self->job.graph = rest;
    return true;
}

/* Each round folds all leaves at once, except for the two ends of a lone edge. */
static bool fold_trees(folding *self) {
    const spr_graph *graph = self->job.graph;
    uint32_t *left = self->kept, count = 0; /* the degree plus one */
    spr_ranked *leaves = self->ranked;
    for (uint32_t v = 0; v < graph->order; v++)
        if ((left[v] = spr_degree(graph, v) + 1) == 2) leaves[count++].item = v;
    while (count && !spr_has_stopped(&self->job)) {
        uint32_t found = 0;
        for (uint32_t i = 0, v; i < count && spr_may_scan(&self->job, v = leaves[i].item); i++)
            SPR_EACH_NEIGHBOUR(w, graph, v)
                if (left[*w] > 2) leaves[found++] = (spr_ranked){(uint64_t)*w << 32 | self->colour[v], v};
        spr_sort_ranked(leaves, found);
        for (uint32_t first = count = 0, end = 0; first < found; first = end) {
            uint32_t parent = (uint32_t)(leaves[first].rank >> 32);
            for (; end < found && leaves[end].rank == leaves[first].rank; end++) left[leaves[end].item] = 0;
            absorb(self, parent, leaves[first].item, end - first, LEAVES);
            if ((left[parent] -= end - first) == 2) leaves[count++].item = parent;
        }
    }
    return drop_folded(self);
}

/* Every automorphism fixes the only vertex of greatest degree, so a colour for its neighbours can replace it.
 * That pays for a hub, which hides the distances, trees and components of the rest. */
static bool fold_hub(folding *self, uint32_t kind) {
    const spr_graph *graph = self->job.graph;
    uint32_t most = spr_largest_degree(graph), hub = 0, count = 0;
    for (uint32_t v = 0; v < graph->order; v++)
        if (!(self->kept[v] = spr_degree(graph, v) < most)) hub = v, count++;
    if (count != 1 || most <= graph->order / 8) return false;
    SPR_EACH_NEIGHBOUR(w, graph, hub) absorb(self, *w, hub, 1, kind);
    self->hub_orbits += self->orbits[hub];
    return drop_folded(self);
}

/* Whether swapping each vertex with its leader is a symmetry, and the two are adjacent just if `kind` says.
 */
static bool are_all_twins(const folding *self, const uint32_t *leader, uint32_t kind) {
    const spr_graph *graph = self->job.graph;
    SPR_AUTO_FREE uint32_t *in_degree = spr_alloc(graph->order, sizeof *in_degree);
    for (uint32_t v = 0; graph->directed && v < graph->order && spr_may_scan(&self->job, v); v++)
        SPR_EACH_NEIGHBOUR(w, graph, v) {
            if (leader[*w] != *w && leader[*w] != v && !spr_adjacent(graph, v, leader[*w])) return false;
            in_degree[*w]++;
        }
    for (uint32_t v = 0; v < graph->order && spr_may_scan(&self->job, v); v++) {
        uint32_t w = leader[v];
        if (w != v && (self->colour[v] != self->colour[w] || in_degree[v] != in_degree[w] ||
                       spr_adjacent(graph, v, w) != kind || spr_adjacent(graph, w, v) != kind ||
                       !spr_are_twins(graph, v, w)))
            return false;
    }
    return !spr_has_stopped(&self->job);
}

/* Twins have equal hashes. Should two others collide, nothing is folded, which is merely slower. */
static bool fold_twins(folding *self, uint32_t kind) {
    const spr_graph *graph = self->job.graph;
    const uint32_t n = graph->order;
    spr_ranked *ranked = self->ranked;
    SPR_AUTO_FREE uint32_t *leader = spr_alloc(n, sizeof *leader);
    for (uint32_t v = 0; v < n; v++)
        ranked[v] = (spr_ranked){spr_mix(2 * (uint64_t)n + self->colour[v]) +
                                     kind * (spr_mix(v) + graph->directed * spr_mix(n + v)),
                                 v};
    for (uint32_t v = 0; v < n && spr_may_scan(&self->job, v); v++) {
        SPR_EACH_NEIGHBOUR(w, graph, v) ranked[v].rank += spr_mix(*w);
        if (graph->directed)
            SPR_EACH_NEIGHBOUR(w, graph, v) ranked[*w].rank += spr_mix(n + v);
    }
    spr_sort_ranked(ranked, n);
    memset(self->kept, 0, n * sizeof *self->kept);
    for (uint32_t i = 0, first = 0; i < n; i++) {
        if (ranked[i].rank != ranked[first].rank) first = i;
        self->kept[leader[ranked[i].item] = ranked[first].item]++;
    }
    if (!are_all_twins(self, leader, kind)) return false;
    for (uint32_t v = 0; v < n; v++)
        if (self->kept[v] > 1) absorb(self, v, v, self->kept[v], kind);
    return drop_folded(self);
}

/* The coloured graph, written out with its vertices in this order. */
static void spell(const spr_measuring *job, const uint64_t *colours, const uint32_t *order,
                  spr_numbers *key) {
    uint32_t *place = job->space->place;
    for (uint32_t i = 0; i < job->graph->order; i++) place[order[i]] = i;
    for (uint32_t i = 0; i < job->graph->order && spr_may_scan(job, order[i]); i++) {
        uint32_t degree = spr_degree(job->graph, order[i]);
        *SPR_PUSH(key) = (uint32_t)colours[order[i]];
        *SPR_PUSH(key) = degree;
        SPR_EACH_NEIGHBOUR(w, job->graph, order[i]) *SPR_PUSH(key) = place[*w];
        spr_sort_numbers(key->items + key->count - degree, degree);
    }
}

/* Adds to each colour, in its high half, the distance from the rarest kind of vertex. nauty would learn that
 * layer by layer, with a pass over the rest for each and no chance to stop. */
static void add_distances(const spr_graph *graph, uint64_t *colours, spr_ranked *kinds) {
    SPR_AUTO_FREE uint32_t *depth = spr_alloc(graph->order, 2 * sizeof *depth);
    uint32_t *queue = depth + graph->order, rarest = 0, count = UINT32_MAX;
    for (uint32_t v = 0; v < graph->order; v++)
        kinds[v] = (spr_ranked){colours[v] << 32 | spr_degree(graph, v), v};
    spr_sort_ranked(kinds, graph->order);
    for (uint32_t first = 0, end = 0; first < graph->order; first = end) {
        while (end < graph->order && kinds[end].rank == kinds[first].rank) end++;
        if (end - first < count) rarest = first, count = end - first;
    }
    for (uint32_t i = 0; i < count; i++) depth[queue[i] = kinds[rarest + i].item] = 1;
    spr_graph_spread(graph, queue, count, depth);
    for (uint32_t v = 0; v < graph->order; v++) colours[v] |= (uint64_t)depth[v] << 32;
}

/* Gives nauty one component at a time. The kth copy of one multiplies the order by k, and adds no orbit. */
static uint64_t search_components(folding *self) {
    const spr_measuring *job = &self->job;
    const uint32_t n = job->graph->order;
    SPR_AUTO(spr_parts) parts = {0};
    SPR_AUTO(spr_graph) copy = {0};
    SPR_AUTO(spr_key_set) forms = {0};
    SPR_AUTO_FREE uint64_t *colours = spr_alloc(n, sizeof *colours);
    SPR_AUTO_FREE uint32_t *order = spr_alloc(n, 3 * sizeof *order);
    uint32_t *orbit = order + n, *copies = orbit + n, count = spr_split(job, false, &parts), orbits = 0;
    const spr_graph *part = count > 1 ? &copy : job->graph;
    for (uint32_t i = 0, start = 0; i < count && !spr_has_stopped(job); start = parts.ends[i++]) {
        const uint32_t *vertices = parts.vertices + start, size = parts.ends[i] - start;
        const bool may_recur = 2 * size <= n;
        if (count > 1) spr_induce(job, vertices, size, &copy);
        for (uint32_t v = 0; v < size; v++) colours[v] = self->colour[vertices[v]];
        if (!spr_keep_going(job->stop_check, 100 * (uint64_t)size)) break;
        add_distances(part, colours, self->ranked);
        spr_automorphisms_exactly(part, colours,
                                  (spr_symmetry){.order = may_recur ? order : NULL, .orbit = orbit},
                                  &job->space->factors);
        if (may_recur) {
            SPR_AUTO_FREE spr_numbers key = {0};
            spell(SPR_JOB_ON(job, &copy), colours, order, &key);
            if (spr_has_stopped(job)) break;
            uint32_t earlier = copies[spr_key_set_add(&forms, key.items, key.count * sizeof *key.items)]++;
            if (earlier) *SPR_PUSH(&job->space->factors) = earlier + 1;
            if (earlier) continue;
        }
        for (uint32_t v = 0; v < size; v++) orbits += orbit[v] == v ? self->orbits[vertices[v]] : 0;
    }
    return orbits;
}

static uint64_t fold_and_search(const spr_measuring *job) {
    const uint32_t n = job->graph->order;
    uint32_t *block = spr_alloc(n, 3 * sizeof *block);
    folding self = {.job = *job,
                    .colour = block,
                    .orbits = block + n,
                    .kept = block + 2 * n,
                    .ranked = spr_alloc(n, sizeof(spr_ranked))};
    for (uint32_t v = 0; v < n; v++) self.orbits[v] = 1;
    for (unsigned i = 0, folds = 1; i < MOST_FOLDS && folds && !spr_has_stopped(job); i++) {
        folds = !job->graph->directed && fold_trees(&self);
        folds += fold_twins(&self, APART_TWINS);
        folds += fold_twins(&self, ADJACENT_TWINS);
        folds += !job->graph->directed && fold_hub(&self, FIRST_HUB + i);
    }
    uint64_t orbits = self.hub_orbits + search_components(&self);
    SPR_APPLY(spr_graph_free, &self.copies[0], &self.copies[1]);
    spr_key_set_free(&self.colours);
    spr_free_all(block, self.ranked);
    return orbits;
}

/* Vertices in one orbit have equal hashes. If only twins do, as in most small graphs, then the group merely
 * permutes twins. Returns the number of orbits in that case, and otherwise 0. */
static uint64_t settle_by_hashes(const spr_graph *small, spr_numbers *factors) {
    uint64_t hashes[2][SPR_WORD_VERTICES];
    for (uint32_t v = 0; v < small->order; v++) hashes[0][v] = spr_mix(spr_degree(small, v));
    for (unsigned round = 0; round < HASH_ROUNDS; round++) {
        uint64_t *before = hashes[round % 2], *hash = hashes[1 - round % 2], orbits = 0;
        for (uint32_t v = 0; v < small->order; v++) {
            uint64_t sum = before[v] >> 1;
            SPR_EACH_NEIGHBOUR(w, small, v) sum += before[*w];
            hash[v] = spr_mix(sum);
        }
        bool settled = true;
        factors->count = 0;
        for (uint32_t v = 0; v < small->order && settled; v++) {
            uint32_t copies = 1;
            for (uint32_t w = 0; w < v; w++)
                if (hash[w] == hash[v]) copies++, settled &= spr_are_twins(small, v, w);
            if (copies > 1) *SPR_PUSH(factors) = copies;
            orbits += copies == 1;
        }
        if (settled) return orbits;
    }
    return factors->count = 0;
}

/* It also leaves the factors of the group's order in the scratch space. */
uint64_t spr_find_orbits(const spr_measuring *job) {
    spr_numbers *factors = &job->space->factors;
    factors->count = 0;
    if (!spr_graph_is_small(job->graph)) return fold_and_search(job);
    uint64_t orbits = job->graph->directed ? 0 : settle_by_hashes(job->graph, factors);
    if (orbits || !job->graph->order) return orbits;
    uint32_t orbit[SPR_WORD_VERTICES];
    spr_automorphisms_exactly(job->graph, NULL, (spr_symmetry){.orbit = orbit}, factors);
    for (uint32_t v = 0; v < job->graph->order; v++) orbits += orbit[v] == v;
    return orbits;
}

void spr_print_automorphisms(const spr_measuring *job, spr_bytes *digits) {
    const spr_numbers *factors = &job->space->factors;
    spr_find_orbits(job);
    int64_t order = 1;
    size_t used = 0;
    while (used < factors->count && !__builtin_mul_overflow(order, factors->items[used], &order)) used++;
    if (used == factors->count) {
        spr_bytes_put_decimal(digits, order);
    } else {
        SPR_AUTO_FREE spr_natural product =
            spr_natural_product(factors->items, factors->count, job->stop_check);
        spr_natural_print(&product, digits);
    }
}
