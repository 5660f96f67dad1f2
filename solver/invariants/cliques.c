/* Largest cliques and independent sets: reductions, and then branch and bound on rows of bits. */
#include "base/sort.h"
#include "solver/invariants/parts.h"
#include "solver/invariants/tiny.h"

enum { MOST_SIMPLICIAL_DEGREE = 8 };

typedef struct clique_search {
    const uint64_t *rows;
    size_t words;
    uint64_t best;
    spr_stop_check *stop_check;
} clique_search;

/* Takes so many independent sets out of `rest`, greedily. */
static void take_colours(const clique_search *self, uint64_t colours, uint64_t *rest, uint64_t *fitting) {
    const size_t words = self->words;
    for (size_t taken = 1; colours-- && taken && spr_keep_going(self->stop_check, taken * words);) {
        memcpy(fitting, rest, words * sizeof *rest);
        for (size_t i = taken = 0; i < words; i++)
            for (; fitting[i]; taken++) {
                unsigned bit = spr_pop_bit(&fitting[i]);
                rest[i] ^= spr_bit(bit);
                for (size_t j = i; j < words; j++) fitting[j] &= ~self->rows[(64 * i + bit) * words + j];
            }
    }
}

/* Adds vertices of `open` to a clique of this size. To beat the best by k more, it needs a vertex outside any
 * k independent sets. Each level of the search uses two rows from `open` on. */
static void extend(clique_search *self, uint64_t *open, uint64_t size) {
    const size_t words = self->words;
    uint64_t *needed = open + words, *next = needed + words;
    self->best = spr_max(self->best, size);
    for (uint64_t known = UINT64_MAX; spr_keep_going(self->stop_check, words);) {
        if (known != self->best)
            take_colours(self, (known = self->best) - size, memcpy(needed, open, words * sizeof *open), next);
        size_t i = words - 1;
        while (i && !needed[i]) i--;
        if (!needed[i]) return;
        size_t v = 64 * i + spr_bit_length(needed[i]) - 1;
        spr_flip_bit(needed, v), spr_flip_bit(open, v);
        for (size_t j = 0; j < words; j++) next[j] = open[j] & self->rows[v * words + j];
        extend(self, next, size + 1);
    }
}

uint64_t spr_clique_within(const uint64_t *rows, uint64_t within, spr_stop_check *stop_check) {
    uint64_t levels[2 * SPR_WORD_VERTICES + 3];
    clique_search self = {rows, 1, 0, stop_check};
    levels[0] = within;
    extend(&self, levels, 0);
    return self.best;
}

/* The cliques of the components of the complement add up. */
static uint64_t search_small(const spr_measuring *job, bool independent) {
    uint64_t complement[SPR_WORD_VERTICES], size = 0;
    spr_complement_rows(job->graph, complement);
    for (uint64_t left = spr_low_bits(job->graph->order), part; left; left ^= part) {
        part = spr_rows_reach(independent ? job->graph->rows : complement, left, left & -left);
        size += spr_clique_within(independent ? complement : job->graph->rows, part, job->stop_check);
    }
    return size;
}

/* The size of the largest clique or independent set among these vertices, or `best` if that is more. */
static uint64_t search_among(const spr_measuring *job, spr_ranked *ranked, uint32_t count, bool independent,
                             uint64_t best) {
    SPR_AUTO_FREE uint32_t *vertices = spr_alloc(count, sizeof *vertices);
    SPR_AUTO(spr_bit_matrix) matrix = {0};
    spr_sort_ranked(ranked, count);
    for (uint32_t i = 0; i < count; i++) vertices[i] = ranked[i].item;
    if (!spr_bit_matrix_fill(job, vertices, count, 2 * count + 3, &matrix)) return 0;
    uint64_t *open = matrix.rows + count * matrix.words;
    for (uint32_t i = 0; i < count && spr_keep_going(job->stop_check, matrix.words); i++) {
        spr_flip_bit(open, i);
        /* This gives each vertex a loop, which is harmless: a row is read only once its vertex has left. */
        for (size_t j = 0; independent && j < matrix.words; j++)
            matrix.rows[i * matrix.words + j] ^= UINT64_MAX;
    }
    clique_search self = {matrix.rows, matrix.words, best, job->stop_check};
    extend(&self, open, 0);
    return self.best;
}

/* A clique lies among the later neighbours of its first vertex, and in degeneracy order those are few. */
static uint64_t clique_of_part(const spr_measuring *job) {
    const uint32_t n = job->graph->order;
    if (spr_graph_is_small(job->graph)) return search_small(job, false);
    if (spr_has_two_sides(job)) return 1 + (job->graph->size > 0);
    SPR_AUTO_FREE uint32_t *order = spr_degeneracy_order(job);
    if (!order) return 0;
    SPR_AUTO_FREE spr_ranked *later = spr_alloc(n, sizeof *later);
    SPR_AUTO_FREE uint32_t *met = spr_alloc(n, sizeof *met);
    const uint32_t *place = order + n, *core = place + n;
    uint64_t best = 0;
    for (uint32_t i = n; i-- && spr_may_scan(job, order[i]);) { /* a greedy clique to begin with */
        if (met[order[i]] < best) continue;
        SPR_EACH_NEIGHBOUR(w, job->graph, order[i]) met[*w]++;
        best++;
    }
    for (uint32_t i = n; i-- && core[order[i]] >= best && spr_may_scan(job, order[i]);) {
        uint32_t count = 0;
        SPR_EACH_NEIGHBOUR(w, job->graph, order[i])
            if (place[*w] > i) later[count++] = (spr_ranked){n - place[*w], *w};
        if (count >= best) best = 1 + search_among(job, later, count, false, best - 1);
    }
    return best;
}

uint64_t spr_find_clique_number(const spr_measuring *job) {
    if (spr_is_tiny(job->graph)) return spr_tiny_clique(job->graph);
    return spr_by_parts(job, SPR_MOST_OF_PARTS, SPR_SUM_OF_PARTS, clique_of_part);
}

/* By König's theorem, a bipartite graph's largest independent set omits a vertex for each matched edge. */
static uint64_t independence_of_part(const spr_measuring *job) {
    const uint32_t n = job->graph->order;
    if (spr_graph_is_small(job->graph)) return search_small(job, true);
    if (spr_has_two_sides(job)) return n - spr_find_matching_number(job);
    if (spr_largest_degree(job->graph) == 2 && spr_find_connected(job)) return n / 2; /* an odd cycle */
    SPR_AUTO_FREE spr_ranked *ranked = spr_alloc(n, sizeof *ranked);
    for (uint32_t v = 0; v < n; v++) ranked[v] = (spr_ranked){spr_degree(job->graph, v), v};
    return search_among(job, ranked, n, true, 0);
}

/* Lists the vertex and its few neighbours that are left, and returns their number if they are a clique. */
static uint32_t list_if_clique(const spr_measuring *job, uint32_t v, const uint32_t *left, uint32_t *clique) {
    uint32_t count = 0;
    SPR_EACH_NEIGHBOUR(w, job->graph, v) {
        if (!left[*w]) continue;
        for (uint32_t i = 0; i < count; i++)
            if (!spr_adjacent(job->graph, *w, clique[i])) return 0;
        clique[count++] = *w;
    }
    clique[count] = v;
    return count + 1;
}

/* A vertex whose neighbours are a clique is in some largest independent set. */
uint64_t spr_find_independence_number(const spr_measuring *job) {
    const uint32_t n = job->graph->order;
    if (spr_is_tiny(job->graph)) return spr_tiny_independent_set(job->graph);
    if (spr_graph_is_small(job->graph)) return search_small(job, true);
    SPR_AUTO_FREE uint32_t *left = spr_alloc(n, sizeof *left); /* the degree plus one, or 0 once removed */
    SPR_AUTO_FREE spr_numbers stack = {0};
    uint32_t clique[MOST_SIMPLICIAL_DEGREE + 1], taken = 0;
    for (uint32_t v = 0; v < n; v++)
        if ((left[v] = spr_degree(job->graph, v) + 1) <= SPR_COUNT(clique)) *SPR_PUSH(&stack) = v;
    for (uint32_t v; stack.count && spr_may_scan(job, v = stack.items[--stack.count]);) {
        uint32_t count = left[v] ? list_if_clique(job, v, left, clique) : 0;
        taken += count > 0;
        while (count-- && spr_may_scan(job, clique[count])) {
            left[clique[count]] = 0;
            SPR_EACH_NEIGHBOUR(w, job->graph, clique[count])
                if (left[*w] && --left[*w] <= SPR_COUNT(clique)) *SPR_PUSH(&stack) = *w;
        }
    }
    SPR_AUTO(spr_graph) rest = {0};
    if (taken) spr_induce_kept(job, left, &rest);
    return taken + spr_by_parts(taken ? SPR_JOB_ON(job, &rest) : job, SPR_SUM_OF_PARTS, SPR_MOST_OF_PARTS,
                                independence_of_part);
}
