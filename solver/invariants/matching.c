/* A largest matching: a greedy one, enlarged by Edmonds's search with blossoms. */
#include "base/union_find.h"
#include "solver/invariants/parts.h"

enum { UNSEEN, EVEN, ODD, SPENT };

typedef struct matcher {
    const spr_measuring *job;
    uint32_t *mate, *label;
    uint32_t *from;  /* the next vertex on the way to the root, for one that is entered from its mate */
    uint32_t *links; /* the classes are the blossoms, each named by its base */
    uint32_t *queue, *visit;
    uint32_t count, visits;
} matcher;

/* Climbs from both vertices by turns, until one comes to a base where the other has been. */
static uint32_t common_base(matcher *self, uint32_t v, uint32_t w) {
    if (!++self->visits) self->visits++, memset(self->visit, 0, self->job->graph->order * sizeof v);
    for (uint32_t other;; other = v, v = w, w = other) {
        if (v == SPR_NO_VERTEX) continue;
        v = spr_class_of(self->links, v);
        if (self->visit[v] == self->visits) return v;
        self->visit[v] = self->visits;
        v = self->mate[v] == SPR_NO_VERTEX ? SPR_NO_VERTEX : self->from[self->mate[v]];
    }
}

/* Adds the path from v up to the base to the blossom that the edge vw closes. */
static void shrink(matcher *self, uint32_t v, uint32_t w, uint32_t base) {
    for (; spr_class_of(self->links, v) != base; v = self->from[w]) {
        self->from[v] = w;
        w = self->mate[v];
        if (self->label[w] == ODD) self->label[self->queue[self->count++] = w] = EVEN;
        if (self->links[v] == v) self->links[v] = base;
        if (self->links[w] == w) self->links[w] = base;
        spr_keep_going(self->job->stop_check, 1);
    }
}

/* Grows the alternating tree from the root in the queue. Returns an unmatched vertex, if it meets one. */
static uint32_t grow_tree(matcher *self) {
    for (uint32_t i = 0, v; i < self->count && spr_may_scan(self->job, v = self->queue[i]); i++)
        SPR_EACH_NEIGHBOUR(w, self->job->graph, v) {
            if (self->label[*w] == UNSEEN) {
                self->from[*w] = v;
                if (self->mate[*w] == SPR_NO_VERTEX) return *w;
                self->label[*w] = ODD;
                self->label[self->queue[self->count++] = self->mate[*w]] = EVEN;
            } else if (self->label[*w] == EVEN &&
                       spr_class_of(self->links, v) != spr_class_of(self->links, *w)) {
                uint32_t base = common_base(self, v, *w);
                shrink(self, v, *w, base);
                shrink(self, *w, v, base);
            }
        }
    return SPR_NO_VERTEX;
}

/* No later augmenting path meets a tree that had none, so its vertices are spent. */
static bool augment(matcher *self, uint32_t root) {
    self->label[self->queue[0] = root] = EVEN;
    self->count = 1;
    const uint32_t end = grow_tree(self), label = end == SPR_NO_VERTEX ? SPENT : UNSEEN;
    for (uint32_t i = 0; i < self->count; i++) {
        uint32_t v = self->queue[i];
        self->label[self->links[v] = v] = label;
        if (i) self->label[self->mate[v]] = label;
    }
    for (uint32_t w = end, next; w != SPR_NO_VERTEX; w = next) {
        next = self->mate[self->from[w]];
        self->mate[self->mate[w] = self->from[w]] = w;
    }
    return end != SPR_NO_VERTEX;
}

static bool is_greedily_perfect(const spr_graph *small) {
    unsigned missed = 0;
    for (uint64_t open = spr_low_bits(small->order); open;) {
        uint64_t mates = small->rows[spr_pop_bit(&open)];
        mates &= open;
        open ^= mates & -mates;
        missed += !mates;
    }
    return missed <= 1;
}

uint64_t spr_find_matching_number(const spr_measuring *job) {
    const size_t n = job->graph->order;
    if (spr_graph_is_small(job->graph) && is_greedily_perfect(job->graph)) return n / 2;
    uint32_t *mate = memset(SPR_RESIZE(&job->space->matching, 6 * n), 0, 6 * n * sizeof *mate), size = 0;
    matcher self = {job, mate, mate + n, mate + 2 * n, mate + 3 * n, mate + 4 * n, mate + 5 * n, 0, 0};
    for (uint32_t v = 0; v < n; v++) mate[v] = SPR_NO_VERTEX, self.links[v] = v;
    for (uint32_t v = 0; v < n && spr_may_scan(job, v); v++)
        SPR_EACH_NEIGHBOUR(w, job->graph, v) {
            if (mate[v] != SPR_NO_VERTEX) break;
            if (mate[*w] == SPR_NO_VERTEX) mate[mate[v] = *w] = v, size++;
        }
    for (uint32_t v = 0; v < n && size < n / 2 && !spr_has_stopped(job); v++)
        if (mate[v] == SPR_NO_VERTEX) size += augment(&self, v);
    return size;
}
