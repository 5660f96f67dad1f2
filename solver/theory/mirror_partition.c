/* If a vertex has a neighbours in a cell and b in its mate, then its image has b and a. */
#include "solver/theory/mirror_partition.h"

#include <string.h>

enum { COUNT_BITS = 17, FIRST_SIDE = 0, SECOND_SIDE = 1, BOTH_SIDES = 2 };
_Static_assert(SPR_MOST_VERTICES < 1 << COUNT_BITS, "two counts and a cell share a word");

void spr_mirror_partition_free(spr_mirror_partition *self) {
    free(self->cells.items);
    free(self->numbers.items);
    free(self->queue.items);
    free(self->touched.items);
    free(self->ranked.items);
}

/* Moves the vertices, all of one cell, to a new cell at its end. */
static uint32_t carve(spr_mirror_partition *self, const spr_ranked *members, size_t count) {
    uint32_t parent = self->cell[members->item], number = (uint32_t)self->cells.count;
    spr_cell_range *old = &self->cells.items[parent];
    for (size_t i = 0; i < count; i++) {
        uint32_t v = members[i].item, last = old->start + --old->size, displaced = self->vertices[last];
        self->vertices[self->place[displaced] = self->place[v]] = displaced;
        self->vertices[self->place[v] = last] = v;
        self->cell[v] = number;
    }
    const spr_cell_range fresh = {old->start + old->size, (uint32_t)count, number, parent};
    if (old->size && old->size <= count) *SPR_PUSH(&self->queue) = parent;
    *SPR_PUSH(&self->cells) = fresh;
    return number;
}

/* The first half and the second become mates. */
static void carve_mates(spr_mirror_partition *self, const spr_ranked *members, size_t half) {
    uint32_t first = carve(self, members, half), second = carve(self, members + half, half);
    self->cells.items[first].mate = second;
    self->cells.items[second].mate = first;
    *SPR_PUSH(&self->queue) = first;
}

static void count_neighbours(spr_mirror_partition *self, uint32_t number, unsigned side, uint64_t *work) {
    const spr_cell_range *cell = &self->cells.items[number];
    for (const uint32_t *v = self->vertices + cell->start; v < self->vertices + cell->start + cell->size;
         v++) {
        *work += spr_degree(self->graph, *v);
        SPR_EACH_NEIGHBOUR(w, self->graph, *v) {
            if (!self->counts[0][*w] && !self->counts[1][*w]) *SPR_PUSH(&self->touched) = *w;
            self->counts[side][*w]++;
        }
    }
}

/* A vertex and its image get ranks that differ only in the lowest two bits, which hold the side. */
static uint64_t rank_of(const spr_mirror_partition *self, uint32_t v, uint64_t here, uint64_t there) {
    uint32_t number = self->cell[v], mate = self->cells.items[number].mate;
    unsigned side = number != mate ? number > mate : here == there ? BOTH_SIDES : here > there;
    uint64_t counts = side == SECOND_SIDE ? there << COUNT_BITS | here : here << COUNT_BITS | there;
    return (spr_min(number, mate) << 2 * COUNT_BITS | counts) << 2 | side;
}

/* Ranks the neighbours of a cell and its mate. False if a vertex is adjacent to all its possible images. */
static bool rank_neighbours(spr_mirror_partition *self, uint32_t number, uint64_t *work) {
    const spr_cell_range cell = self->cells.items[number];
    bool own_mate = cell.mate == number, possible = true;
    self->touched.count = 0;
    count_neighbours(self, number, 0, work);
    if (!own_mate) count_neighbours(self, cell.mate, 1, work);
    spr_ranked *ranked = SPR_RESIZE(&self->ranked, self->touched.count);
    for (size_t i = 0; i < self->touched.count; i++) {
        uint32_t v = self->touched.items[i], here = self->counts[0][v], there = self->counts[!own_mate][v];
        if (self->cell[v] == number && there + own_mate == cell.size) possible = false;
        ranked[i] = (spr_ranked){rank_of(self, v, here, there), v};
        self->counts[0][v] = self->counts[1][v] = 0;
    }
    spr_sort_ranked(ranked, self->ranked.count);
    return possible;
}

static bool split_group(spr_mirror_partition *self, const spr_ranked *members, size_t count) {
    const spr_cell_range *cell = spr_cell_of(self, members->item);
    if (count % 2) return false;
    if (members->rank % 4 == BOTH_SIDES) {
        if (count == cell->size) return true;
        uint32_t fresh = carve(self, members, count);
        *SPR_PUSH(&self->queue) = fresh;
        return true;
    }
    if (members[count / 2 - 1].rank % 4 != FIRST_SIDE || members[count / 2].rank % 4 != SECOND_SIDE)
        return false;
    if (count / 2 != cell->size) carve_mates(self, members, count / 2);
    return true;
}

static bool refine(spr_mirror_partition *self, spr_watch *watch) {
    bool possible = true;
    for (size_t next = 0; possible && next < self->queue.count; next++) {
        uint64_t work = 0;
        possible = rank_neighbours(self, self->queue.items[next], &work);
        const spr_ranked *ranked = self->ranked.items;
        for (size_t first = 0, end = 0; possible && first < self->ranked.count; first = end) {
            while (end < self->ranked.count && ranked[end].rank / 4 == ranked[first].rank / 4) end++;
            possible = split_group(self, ranked + first, end - first);
        }
        possible &= spr_watch_spend(watch, 2 + work / 4 + 3 * self->ranked.count);
    }
    self->queue.count = 0;
    return possible;
}

bool spr_mirror_partition_begin(spr_mirror_partition *self, const spr_graph *graph, spr_watch *watch) {
    size_t order = graph->order;
    self->graph = graph;
    self->vertices = memset(SPR_RESIZE(&self->numbers, 5 * order), 0, 5 * order * sizeof *self->vertices);
    self->place = self->vertices + order;
    self->cell = self->place + order;
    self->counts[0] = self->cell + order;
    self->counts[1] = self->counts[0] + order;
    for (uint32_t v = 0; v < order; v++) self->vertices[v] = self->place[v] = v;
    *SPR_RESIZE(&self->cells, 1) = (spr_cell_range){.size = graph->order};
    *SPR_RESIZE(&self->queue, 1) = 0;
    return order % 2 == 0 && refine(self, watch);
}

bool spr_mirror_partition_pair(spr_mirror_partition *self, uint32_t v, uint32_t w, spr_watch *watch) {
    carve_mates(self, (spr_ranked[]){{0, v}, {0, w}}, 1);
    return refine(self, watch);
}

void spr_mirror_partition_undo(spr_mirror_partition *self, size_t cells) {
    while (self->cells.count > cells) {
        spr_cell_range last = self->cells.items[--self->cells.count];
        for (uint32_t i = 0; i < last.size; i++) self->cell[self->vertices[last.start + i]] = last.parent;
        self->cells.items[last.parent].size += last.size;
    }
}
