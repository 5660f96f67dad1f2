/* The domination number: pendant trees greedily, and the rest by a search for ever larger sets. */
#include "solver/invariants/parts.h"

/* On so few vertices, bounds cost more than they save. */
enum { MOST_UNBOUNDED_VERTICES = 12 };

static bool few_can_dominate(const uint64_t *rows, uint64_t open, uint64_t allowed, uint64_t picks) {
    if (!open || !picks) return !open;
    if (picks == 1) {
        SPR_EACH_BIT(v, open) allowed &= rows[v] | spr_bit(v);
        return allowed;
    }
    SPR_EACH_BIT(v, allowed & (rows[spr_lowest_bit(open)] | (open & -open)))
        if (few_can_dominate(rows, open & ~rows[v] & ~spr_bit(v), allowed ^= spr_bit(v), picks - 1))
            return true;
    return false;
}

typedef struct cover_search {
    const uint64_t *rows; /* closed neighbourhoods */
    size_t words;
    uint64_t *by_gain; /* a zeroed row for each size that a neighbourhood may have */
    spr_stop_check *stop_check;
} cover_search;

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define SPR_EACH_MEMBER(v, row, words)                                                                       \
    for (size_t v##_word = 0, v; v##_word < (words); v##_word++)                                             \
        for (uint64_t v##_rest = (row)[v##_word];                                                            \
             v##_rest && (v = 64 * v##_word + spr_pop_bit(&v##_rest), 1);)
/* NOLINTEND(bugprone-macro-parentheses) */

#define INLINE static inline __attribute__((always_inline))

INLINE size_t count_near(const cover_search *self, size_t v, const uint64_t *set, size_t words) {
    size_t count = 0;
    for (size_t i = 0; i < words; i++) count += spr_count_bits(self->rows[v * words + i] & set[i]);
    return count;
}

/* A vertex's gain is how many open ones it dominates. Let each open vertex weigh 1/g, for the greatest gain g
 * among its dominators. No pick then dominates a weight above 1, so the total weight bounds the picks. */
INLINE uint64_t least_picks(const cover_search *self, const uint64_t *open, const uint64_t *allowed,
                            uint64_t *rest, size_t words) {
    uint64_t most = 0, weight = 0;
    SPR_EACH_MEMBER(v, allowed, words) {
        size_t gain = count_near(self, v, open, words);
        for (size_t i = 0; i < words; i++) self->by_gain[gain * words + i] |= self->rows[v * words + i];
        most = spr_max(most, gain);
        if (words > 1 && !spr_keep_going(self->stop_check, words / 4)) return 0;
    }
    memcpy(rest, open, words * sizeof *rest);
    for (size_t gain = most; gain && (words == 1 || spr_keep_going(self->stop_check, words / 4)); gain--)
        for (uint64_t i = 0, *row = self->by_gain + gain * words; i < words; row[i++] = 0) {
            weight += (uint64_t)spr_count_bits(rest[i] & row[i]) * (UINT32_MAX / (uint32_t)gain);
            rest[i] &= ~row[i];
        }
    return spr_divide_up(weight, UINT32_MAX);
}

static bool can_dominate(const cover_search *self, uint64_t *open, uint64_t picks);

/* Tries each dominator of the open vertex that has fewest, by falling gain. A level of the search has three
 * rows: the open vertices, those that may be picked, and the dominators that are still to try. */
INLINE bool branch(const cover_search *self, uint64_t *open, uint64_t picks, size_t words) {
    uint64_t *allowed = open + words, *untried = allowed + words, *next = untried + words,
             fewest = UINT64_MAX;
    if (least_picks(self, open, allowed, untried, words) > picks) return false;
    SPR_EACH_MEMBER(v, open, words) {
        fewest = spr_min(fewest, count_near(self, v, allowed, words) << 32 | v);
        if (words > 1 && !spr_keep_going(self->stop_check, words / 4)) return false;
    }
    if (fewest == UINT64_MAX || !picks) return fewest == UINT64_MAX;
    for (size_t i = 0; i < words; i++) untried[i] = allowed[i] & self->rows[(uint32_t)fewest * words + i];
    while (spr_keep_going(self->stop_check, 20 + (fewest >> 32) * words / 4)) {
        uint64_t best = 0;
        SPR_EACH_MEMBER(v, untried, words) best = spr_max(best, count_near(self, v, open, words) << 32 | v);
        if (!best) break;
        for (size_t i = 0; i < words; i++) next[i] = open[i] & ~self->rows[(uint32_t)best * words + i];
        /* A dominator that adds nothing to this one can be replaced by it, and goes with it. */
        SPR_EACH_MEMBER(v, untried, words)
            if (!count_near(self, v, next, words)) spr_flip_bit(untried, v), spr_flip_bit(allowed, v);
        memcpy(next + words, allowed, words * sizeof *next);
        if (can_dominate(self, next, picks - 1)) return true;
    }
    return false;
}

static bool can_dominate(const cover_search *self, uint64_t *open, uint64_t picks) {
    return self->words == 1 ? branch(self, open, picks, 1) : branch(self, open, picks, self->words);
}

/* `start` has the open and the allowed vertices, and after them room for the levels of the search. */
static uint64_t fewest_picks(const cover_search *self, uint64_t *start) {
    uint64_t *levels = start + 2 * self->words;
    uint64_t picks = least_picks(self, start, start + self->words, levels, self->words);
    while (self->stop_check->stop == SPR_RUNNING &&
           !can_dominate(self, memcpy(levels, start, 2 * self->words * sizeof *start), picks))
        picks++;
    return picks;
}

static uint64_t dominate_small(const spr_measuring *job) {
    uint64_t left = spr_low_bits(job->graph->order), picks = 0;
    if (job->graph->order <= MOST_UNBOUNDED_VERTICES) {
        while (!few_can_dominate(job->graph->rows, left, left, picks)) picks++;
        return picks;
    }
    uint64_t rows[SPR_WORD_VERTICES], by_gain[SPR_WORD_VERTICES + 1] = {0}, start[3 * SPR_WORD_VERTICES + 5];
    SPR_EACH_BIT(v, left) rows[v] = job->graph->rows[v] | spr_bit(v);
    for (; left; left ^= start[0]) {
        start[0] = start[1] = spr_rows_reach(rows, left, left & -left);
        picks += fewest_picks(&(cover_search){rows, 1, by_gain, job->stop_check}, start);
    }
    return picks;
}

enum { OPEN, DOMINATED };

/* Removes leaves for as long as there are any. A leaf that is still open is best dominated by its neighbour.
 * Returns the number of picks. */
static uint64_t dominate_trees(const spr_measuring *job, uint32_t *degree, uint32_t *state) {
    uint64_t picks = 0;
    for (uint32_t start = 0; start < job->graph->order; start++)
        for (uint32_t v = start; degree[v] == 1 && spr_may_scan(job, v);) {
            const uint32_t *parent = spr_neighbours(job->graph, v);
            while (!degree[*parent]) parent++;
            if (state[v] == OPEN) {
                picks++;
                SPR_EACH_NEIGHBOUR(w, job->graph, *parent) state[*w] = DOMINATED;
                state[*parent] = DOMINATED;
            }
            degree[v] = 0;
            if (!--degree[v = *parent]) picks += state[v] == OPEN;
        }
    return picks;
}

static uint64_t dominate_part(const spr_measuring *job) {
    const uint32_t n = job->graph->order, most = spr_largest_degree(job->graph);
    if (spr_graph_is_small(job->graph)) return dominate_small(job);
    if (most == n - 1) return 1;
    if (most == 2) return spr_divide_up(n, 3); /* a path or a cycle */
    SPR_AUTO(spr_parts) parts = {0};
    if (spr_split(job, true, &parts) != 1) return 2; /* a vertex from each side of a join */
    SPR_AUTO_FREE uint32_t *degree = spr_alloc(n, 2 * sizeof *degree);
    uint32_t *state = degree + n, *core = parts.vertices, count = 0;
    for (uint32_t v = 0; v < n; v++) degree[v] = spr_degree(job->graph, v);
    uint64_t picks = dominate_trees(job, degree, state);
    for (uint32_t v = 0; v < n; v++)
        if (degree[v]) core[count++] = v;
    SPR_AUTO(spr_bit_matrix) matrix = {0};
    if (!count || !spr_bit_matrix_fill(job, core, count, 4 * count + 6, &matrix)) return picks;
    uint64_t *by_gain = matrix.rows + count * matrix.words, *start = by_gain + (count + 1) * matrix.words;
    for (uint32_t i = 0; i < count && spr_keep_going(job->stop_check, 10); i++) {
        spr_flip_bit(matrix.rows + i * matrix.words, i);
        spr_flip_bit(start + matrix.words, i);
        if (state[core[i]] == OPEN) spr_flip_bit(start, i);
    }
    return picks + fewest_picks(&(cover_search){matrix.rows, matrix.words, by_gain, job->stop_check}, start);
}

uint64_t spr_find_domination_number(const spr_measuring *job) {
    if (spr_graph_is_small(job->graph)) return dominate_small(job);
    return spr_by_parts(job, SPR_SUM_OF_PARTS, SPR_KEEP_WHOLE, dominate_part);
}
