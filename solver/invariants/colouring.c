/* The chromatic number. Each number of colours is tried from the clique number up, by Brélaz's DSATUR: colour
 * next the vertex that sees most colours, and try only one of the colours that are still unused. */
#include "solver/invariants/parts.h"
#include "solver/invariants/tiny.h"

typedef struct small_colouring {
    const uint64_t *rows;
    uint64_t colours;
    spr_stop_check *stop_check;
    uint64_t near[SPR_WORD_VERTICES]; /* the vertices that see each colour in use */
} small_colouring;

/* seeing[k] holds the vertices that see k colours or more, for k up to `used`. */
static bool colour_small(small_colouring *self, uint64_t open, const uint64_t *seeing, unsigned used) {
    if (used + spr_count_bits(open) <= self->colours) return true;
    unsigned most = used, v = 0, degree = 0;
    while (most && !(seeing[most] & open)) most--;
    if (most == self->colours || !spr_keep_going(self->stop_check, 5)) return false;
    if (spr_count_bits(open) > SPR_TINY_VERTICES) {
        uint64_t part = spr_rows_reach(self->rows, open, open & -open);
        if (part != open)
            return colour_small(self, part, seeing, used) && colour_small(self, open ^ part, seeing, used);
    }
    SPR_EACH_BIT(w, seeing[most] & open)
        degree = (unsigned)spr_max(degree, 64 * spr_count_bits(self->rows[w] & open) + w);
    v = degree % 64;
    uint64_t next[SPR_WORD_VERTICES + 1];
    for (unsigned c = 0; c <= used && c < self->colours; c++) {
        const uint64_t before = c < used ? self->near[c] : 0, fresh = self->rows[v] & ~before;
        if (before >> v & 1) continue;
        next[0] = seeing[0];
        for (unsigned k = 1; k <= used; k++) next[k] = seeing[k] | (seeing[k - 1] & fresh);
        next[used + 1] = seeing[used] & fresh;
        self->near[c] = before | fresh;
        bool done = colour_small(self, open ^ spr_bit(v), next, used + (c == used));
        self->near[c] = before;
        if (done) return true;
    }
    return false;
}

/* A vertex with fewer neighbours than there are colours can wait until last. */
static uint64_t colours_within(const spr_measuring *job, uint64_t open, uint64_t least) {
    small_colouring self;
    self.rows = job->graph->rows, self.stop_check = job->stop_check;
    for (self.colours = least; !spr_has_stopped(job); self.colours++) {
        for (uint64_t before = 0; before != open;) {
            before = open;
            SPR_EACH_BIT(v, before)
                open ^= (uint64_t)(spr_count_bits(self.rows[v] & open) < self.colours) << v;
        }
        if (colour_small(&self, open, &open, 0)) break;
    }
    return self.colours;
}

/* The parts of a join share no colour. */
static uint64_t chromatic_of_small(const spr_measuring *job) {
    uint64_t left = spr_low_bits(job->graph->order), complement[SPR_WORD_VERTICES], sum = 0;
    if (spr_is_tiny(job->graph)) return colours_within(job, left, spr_tiny_clique(job->graph));
    spr_complement_rows(job->graph, complement);
    for (uint64_t part; left; left ^= part) {
        part = spr_rows_reach(complement, left, left & -left);
        sum += colours_within(job, part, spr_clique_within(job->graph->rows, part, job->stop_check));
    }
    return sum;
}

typedef struct large_colouring {
    const spr_measuring *job;
    size_t colours;
    uint32_t *near;   /* for each vertex and colour, the neighbours of that colour */
    int64_t *urgency; /* the colours seen, and then the neighbours to colour; negative once coloured */
} large_colouring;

/* Gives the vertex the colour if `step` is 1, and takes it back if -1. */
static void paint(large_colouring *self, uint32_t v, size_t colour, int step) {
    const int64_t n = self->job->graph->order;
    self->urgency[v] -= step * n * n;
    SPR_EACH_NEIGHBOUR(w, self->job->graph, v) {
        uint32_t *near = &self->near[*w * self->colours + colour];
        self->urgency[*w] += step * (n * (step > 0 ? !(*near)++ : !--*near) - 1);
    }
}

static bool colour_large(large_colouring *self, size_t used) {
    uint32_t v = 0, n = self->job->graph->order;
    for (uint32_t w = 1; w < n; w++)
        if (self->urgency[w] > self->urgency[v]) v = w;
    bool done = self->urgency[v] < 0;
    for (size_t c = 0; !done && c <= used && c < self->colours; c++) {
        if (self->near[v * self->colours + c]) continue;
        if (!spr_keep_going(self->job->stop_check, n / 4)) break;
        paint(self, v, c, 1);
        done = colour_large(self, used + (c == used));
        if (!done && !spr_has_stopped(self->job)) paint(self, v, c, -1);
    }
    return done;
}

static bool is_colourable(const spr_measuring *job, size_t colours) {
    const size_t n = job->graph->order, bytes = n * colours * sizeof(uint32_t);
    SPR_AUTO_FREE int64_t *urgency = spr_alloc(n, sizeof *urgency);
    large_colouring self = {job, colours, spr_pages_take(job->budget, bytes), urgency};
    if (!self.near) return spr_request_stop(job->stop_check, SPR_STOP_MEMORY);
    for (uint32_t v = 0; v < n; v++) urgency[v] = spr_degree(job->graph, v);
    bool done = colour_large(&self, 0);
    spr_pages_give(job->budget, self.near, bytes, false);
    return done;
}

/* Gives each vertex the least colour that it can have, from the last to the first. NULL is their own order.
 */
static uint64_t greedy_colours(const spr_measuring *job, const uint32_t *order) {
    const uint32_t n = job->graph->order;
    SPR_AUTO_FREE uint32_t *colour = spr_alloc(2 * n + 1, sizeof *colour);
    uint32_t *barred = colour + n, most = 0;
    for (uint32_t i = n, v; i-- && spr_may_scan(job, v = order ? order[i] : i);) {
        SPR_EACH_NEIGHBOUR(w, job->graph, v) barred[colour[*w]] = v + 1;
        for (colour[v] = 1; barred[colour[v]] == v + 1;) colour[v]++;
        most = (uint32_t)spr_max(most, colour[v]);
    }
    return most;
}

static uint64_t chromatic_of_part(const spr_measuring *job) {
    const uint32_t n = job->graph->order;
    if (spr_graph_is_small(job->graph)) return chromatic_of_small(job);
    if (spr_has_two_sides(job)) return 1 + (job->graph->size > 0);
    SPR_AUTO_FREE uint32_t *order = spr_degeneracy_order(job);
    if (!order) return 0;
    uint64_t most = spr_min(greedy_colours(job, order), greedy_colours(job, NULL));
    uint64_t least = most > 3 ? spr_max(3, spr_find_clique_number(job)) : 3;
    for (uint32_t *core = order + 2 * n; least < most && !spr_has_stopped(job); least++) {
        if (core[order[0]] < least) { /* only the core of that degree can need more colours */
            SPR_AUTO(spr_graph) rest = {0};
            for (uint32_t v = 0; v < n; v++) core[v] = core[v] >= least;
            spr_induce_kept(job, core, &rest);
            return spr_max(least, spr_find_chromatic_number(SPR_JOB_ON(job, &rest)));
        }
        if (is_colourable(job, least)) break;
    }
    return least;
}

uint64_t spr_find_chromatic_number(const spr_measuring *job) {
    return spr_by_parts(job, SPR_MOST_OF_PARTS, SPR_SUM_OF_PARTS, chromatic_of_part);
}
