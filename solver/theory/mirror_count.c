/* Images that are alike are counted once and multiplied. What is left to decide depends only on the open
 * cells, so counts are remembered by those, and choices in independent parts do not multiply the work.
 *
 * A set may be admissible by several of its members. It is counted at the least such centre, and that
 * centre's earlier neighbours are called its rivals. */
#include "solver/theory/mirror_count.h"

#include "base/key_set.h"
#include "solver/theory/mirror_partition.h"

enum { MEMO_BYTES = 64 << 20, MOST_HELD_IMAGES = 16 << 20, WORTH_REMEMBERING = 8 };
enum { FREE_BYTES = 4 << 20, BYTES_PER_STATE = 96, MEMO_SHARE = 16 };

typedef struct counter {
    spr_mirror_partition partition;
    uint32_t centre;
    uint8_t *loose, *rival; /* flags by vertex; `rival` is as the last scan_rivals left it */
    spr_numbers twin, names;
    spr_key_set states;
    SPR_VECTOR(spr_natural) counts;
    uint64_t tries, held_images;
    spr_budget *budget;
    size_t charged;
} counter;

static size_t memo_bytes(const counter *self) {
    return self->states.keys.size + BYTES_PER_STATE * self->counts.count;
}

/* Charges the budget for the most that the images and the memo have taken. */
static bool afford(counter *self) {
    size_t held = self->held_images * sizeof(spr_ranked) + memo_bytes(self);
    if (held <= FREE_BYTES + self->charged) return true;
    if (!spr_budget_take(self->budget, held - FREE_BYTES - self->charged)) return false;
    self->charged = held - FREE_BYTES;
    return true;
}

static bool is_left_out(const spr_mirror_partition *partition, uint32_t v) {
    const spr_cell_range *cell = spr_cell_of(partition, v), *mate = spr_mate_of(partition, cell);
    return mate->size == (cell == mate);
}

static bool is_open(const spr_mirror_partition *partition, uint32_t v) {
    return !is_left_out(partition, v) && spr_mirror_image(partition, v) == SPR_NO_VERTEX;
}

/* Marks the rivals that may yet make the set admissible. False if one is sure to. */
static bool scan_rivals(counter *self) {
    const spr_mirror_partition *partition = &self->partition;
    const spr_graph *graph = partition->problem.graph;
    if (self->centre == SPR_NO_VERTEX) return true;
    uint32_t out = 0, may_go = 0;
    for (uint32_t v = 0; v < graph->order; v++)
        out += is_left_out(partition, v), may_go += self->loose[v] && is_open(partition, v);
    SPR_EACH_NEIGHBOUR(v, graph, self->centre) {
        if (*v > self->centre) break;
        uint32_t near_out = is_left_out(partition, *v), near_may_go = 0;
        SPR_EACH_NEIGHBOUR(w, graph, *v)
            near_out += is_left_out(partition, *w), near_may_go += self->loose[*w] && is_open(partition, *w);
        self->rival[*v] =
            near_out == out && self->loose[*v] && spr_mirror_image(partition, *v) == SPR_NO_VERTEX;
        if (self->rival[*v] && is_left_out(partition, *v) && near_may_go == may_go) return false;
        spr_keep_going(partition->stop_check, spr_degree(graph, *v));
    }
    return true;
}

/* Writes down all that the count depends on, naming cells as they appear. Returns the first open vertex. */
static uint32_t describe(counter *self, spr_bytes *state) {
    const spr_mirror_partition *partition = &self->partition;
    uint32_t *name = memset(SPR_RESIZE(&self->names, partition->cells.count), 0,
                            partition->cells.count * sizeof *name),
             named = 0, first = SPR_NO_VERTEX;
    for (uint32_t v = 0; v < partition->problem.graph->order; v++) {
        uint32_t cell = partition->cell[v], mate = partition->cells.items[cell].mate;
        bool open = is_open(partition, v);
        if (open && !name[cell])
            named += 4, name[mate] = named + 1, name[cell] = named + (cell == mate ? 2 : 0);
        if (open && (first == SPR_NO_VERTEX || self->loose[first] > self->loose[v])) first = v;
        spr_bytes_put_number(state, (open ? 4 * (uint64_t)name[cell] + 2 * (uint64_t)self->loose[v] : 0) +
                                        self->rival[v]);
    }
    return first;
}

static void count_all(counter *self, spr_natural *sum, uint32_t times);

/* Counts what is left after a choice, if it was possible, and takes it back. */
static void count_after(counter *self, size_t cells, bool possible, spr_natural *sum, uint32_t times) {
    self->tries++;
    if (possible) count_all(self, sum, times);
    spr_mirror_partition_undo(&self->partition, cells);
}

/* Counts one image of each rank, times their number. Gives up, returning false, if orbits would pay. */
static bool count_classes(counter *self, uint32_t v, spr_ranked *images, size_t count, bool by_orbit,
                          spr_natural *sum) {
    spr_mirror_partition *partition = &self->partition;
    size_t cells = partition->cells.count;
    uint64_t began = self->tries;
    spr_sort_ranked(images, count);
    for (size_t first = 0, end = 0; first < count && partition->stop_check->stop == SPR_RUNNING;
         first = end) {
        if (!by_orbit && spr_mirror_orbits_pay(partition->problem.graph, self->tries - began)) return false;
        while (end < count && images[end].rank == images[first].rank) end++;
        count_after(self, cells, spr_mirror_partition_pair(partition, v, images[first].item), sum,
                    (uint32_t)(end - first));
    }
    return true;
}

static void count_images(counter *self, uint32_t v, spr_natural *sum) {
    const spr_mirror_partition *partition = &self->partition;
    const spr_cell_range mate = *spr_mate_of(partition, spr_cell_of(partition, v));
    if ((self->held_images += mate.size) > MOST_HELD_IMAGES || !afford(self))
        spr_request_stop(partition->stop_check, SPR_STOP_MEMORY);
    SPR_AUTO_FREE spr_ranked *images = spr_alloc(mate.size, sizeof *images);
    size_t count = 0;
    for (const uint32_t *w = partition->vertices + mate.start;
         w < partition->vertices + mate.start + mate.size; w++)
        if (spr_mirror_allows(partition, v, *w))
            images[count++] = (spr_ranked){
                4 * (uint64_t)self->twin.items[*w] + 2 * (uint64_t)self->loose[*w] + self->rival[*w], *w};
    if (!count_classes(self, v, images, count, false, sum)) {
        scan_rivals(self);
        uint32_t *orbit = spr_mirror_orbits(partition, v, self->rival);
        for (size_t i = 0; i < count; i++) images[i].rank = orbit[images[i].item];
        free(orbit);
        sum->count = 0;
        count_classes(self, v, images, count, true, sum);
    }
    self->held_images -= mate.size;
}

/* A loose vertex is either swapped, and then as good as strict, or left out. */
static void count_at(counter *self, uint32_t v, spr_natural *sum) {
    spr_mirror_partition *partition = &self->partition;
    uint8_t loose = self->loose[v];
    self->loose[v] = false;
    spr_cell_of(partition, v)->strict += loose;
    count_images(self, v, sum);
    spr_cell_of(partition, v)->strict -= self->loose[v] = loose;
    size_t cells = partition->cells.count;
    if (loose) count_after(self, cells, spr_mirror_partition_drop(partition, v), sum, 1);
}

static void count_all(counter *self, spr_natural *sum, uint32_t times) {
    spr_mirror_partition *partition = &self->partition;
    if (!spr_keep_going(partition->stop_check, 2 * (uint64_t)partition->problem.graph->order) ||
        !scan_rivals(self))
        return;
    spr_bytes state = {0};
    spr_natural count = {0};
    uint32_t open = describe(self, &state), tightest = spr_mirror_tightest(partition);
    size_t known = spr_key_set_find(&self->states, state.data, state.size);
    uint64_t began = self->tries;
    if (state.size + memo_bytes(self) >
            spr_min(MEMO_BYTES, FREE_BYTES / 2 + self->budget->limit / MEMO_SHARE) ||
        state.size > MEMO_BYTES >> 14)
        spr_bytes_free(&state);
    if (known != SPR_NO_KEY)
        spr_natural_add_times(&count, &self->counts.items[known], 1);
    else if (open != SPR_NO_VERTEX)
        count_at(self, tightest != SPR_NO_VERTEX ? tightest : open, &count);
    else if (spr_mirror_is_sound(partition))
        spr_natural_add_times(&count, &(spr_natural){&(uint32_t){1}, 1, 1}, 1);
    spr_natural_add_times(sum, &count, times);
    if (state.size && self->tries - began >= WORTH_REMEMBERING &&
        spr_key_set_add(&self->states, state.data, state.size) == self->counts.count)
        *SPR_PUSH(&self->counts) = count;
    else
        free(count.items);
    spr_bytes_free(&state);
}

static void count_around(counter *self, const spr_graph *graph, spr_stop_check *stop_check,
                         spr_natural *count) {
    memset(self->loose, 0, 2 * (size_t)graph->order);
    if (self->centre != SPR_NO_VERTEX) {
        self->loose[self->centre] = true;
        SPR_EACH_NEIGHBOUR(w, graph, self->centre) self->loose[*w] = true;
    }
    if (spr_mirror_partition_begin(&self->partition,
                                   (spr_mirror_problem){.graph = graph, .loose = self->loose}, stop_check) &&
        (self->centre == SPR_NO_VERTEX || spr_mirror_partition_drop(&self->partition, self->centre)))
        count_all(self, count, 1);
}

void spr_count_oppositions(const spr_graph *graph, bool almost, spr_budget *budget,
                           spr_stop_check *stop_check, spr_natural *count) {
    counter self = {
        .centre = almost ? 0 : SPR_NO_VERTEX, .loose = spr_alloc(graph->order, 2), .budget = budget};
    self.rival = self.loose + graph->order;
    spr_twins_find(graph, &self.twin);
    if (!almost) count_around(&self, graph, stop_check, count);
    for (; self.centre < graph->order && stop_check->stop == SPR_RUNNING; self.centre++)
        count_around(&self, graph, stop_check, count);
    while (self.counts.count) free(self.counts.items[--self.counts.count].items);
    spr_budget_give(budget, self.charged);
    spr_mirror_partition_free(&self.partition);
    spr_key_set_free(&self.states);
    spr_free_all(self.counts.items, self.twin.items, self.names.items, self.loose);
}
