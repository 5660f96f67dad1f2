#include "solver/theory/opposition.h"

#include "solver/graph/automorphisms.h"

void spr_opposition_search_free(spr_opposition_search *search) {
    spr_mirror_partition_free(&search->partition);
    free(search->agenda.items);
}

static uint32_t image_of(const spr_mirror_partition *partition, uint32_t v) {
    return partition->vertices[partition->cells.items[spr_cell_of(partition, v)->mate].start];
}

/* Refinement is trusted only to rule out; a yes is checked against the definition. */
static bool is_opposition(const spr_mirror_partition *partition) {
    const spr_graph *graph = partition->graph;
    for (uint32_t v = 0; v < graph->order; v++) {
        uint32_t image = image_of(partition, v);
        if (image == v || image_of(partition, image) != v) return false;
        SPR_EACH_NEIGHBOUR(w, graph, v) {
            if (*w == image || !spr_adjacent(graph, image, image_of(partition, *w))) return false;
        }
    }
    return true;
}

static bool extend(spr_opposition_search *search, size_t next);

static bool try_pair(spr_opposition_search *search, size_t next, uint32_t v, uint32_t w) {
    size_t cells = search->partition.cells.count;
    search->tries++;
    if (spr_mirror_partition_pair(&search->partition, v, w, search->watch)) {
        if (search->culprit == v) search->culprit = SPR_NO_VERTEX;
        if (extend(search, next)) return true;
    }
    spr_mirror_partition_undo(&search->partition, cells);
    return false;
}

/* A symmetry that keeps the cells and `v` carries an opposition to another, so images in one orbit fare
 * alike. */
static uint32_t *find_orbits(const spr_mirror_partition *partition, uint32_t v) {
    uint32_t order = partition->graph->order, *orbit = spr_alloc(order, sizeof *orbit);
    uint64_t *colours = spr_alloc(order, sizeof *colours);
    for (uint32_t w = 0; w < order; w++) colours[w] = w == v ? UINT64_MAX : partition->cell[w];
    spr_automorphisms(partition->graph, colours, (spr_symmetry){.orbit = orbit});
    free(colours);
    return orbit;
}

/* In a large cell the farthest come first: on a cycle or a torus only those succeed. */
static spr_ranked *list_images(const spr_mirror_partition *partition, uint32_t v, spr_cell_range mate) {
    const spr_graph *graph = partition->graph;
    bool large = mate.size > 16 && mate.size > graph->order / 16;
    uint32_t *depth = spr_alloc(large ? 2 * (size_t)graph->order : 0, sizeof *depth);
    if (large) {
        depth[depth[graph->order] = v] = 1;
        spr_graph_spread(graph, depth + graph->order, 1, depth);
    }
    spr_ranked *images = spr_alloc(mate.size, sizeof *images);
    for (uint32_t i = 0; i < mate.size; i++) {
        uint32_t w = partition->vertices[mate.start + i];
        images[i] = (spr_ranked){large ? UINT32_MAX - depth[w] : 0, w};
    }
    spr_sort_ranked(images, mate.size);
    free(depth);
    return images;
}

/* Tries the images of `v` once one has failed. nauty is asked only when failures have cost about as much. */
static bool try_others(spr_opposition_search *search, size_t next, uint32_t v, uint32_t failed,
                       uint64_t began) {
    const spr_mirror_partition *partition = &search->partition;
    const spr_graph *graph = partition->graph;
    const spr_cell_range mate = partition->cells.items[spr_cell_of(partition, v)->mate];
    spr_ranked *images = list_images(partition, v, mate);
    uint32_t *orbit = NULL;
    bool found = false;
    for (uint32_t i = 0; !found && i < mate.size && spr_watch_spend(search->watch, 2); i++) {
        uint32_t w = images[i].item;
        if (w == v || w == failed || spr_adjacent(graph, v, w) || spr_are_twins(graph, failed, w)) continue;
        if (!orbit && graph->order <= SPR_NAUTY_VERTICES && search->tries - began > 8 + graph->order / 16)
            orbit = find_orbits(partition, v);
        found = (!orbit || (orbit[w] == w && w != orbit[failed])) && try_pair(search, next, v, w);
    }
    free(images);
    free(orbit);
    return found;
}

/* A vertex that found no image goes first from then on, so that choices which have nothing to do with it are
 * taken back one by one and not in every combination. */
static bool extend(spr_opposition_search *search, size_t next) {
    const spr_mirror_partition *partition = &search->partition;
    while (next < search->agenda.count && spr_cell_of(partition, search->agenda.items[next].item)->size == 1)
        next++;
    if (next == search->agenda.count) return is_opposition(partition);
    uint32_t v = search->culprit;
    if (v == SPR_NO_VERTEX || spr_cell_of(partition, v)->size == 1) v = search->agenda.items[next].item;
    const spr_cell_range mate = partition->cells.items[spr_cell_of(partition, v)->mate];
    uint64_t began = search->tries;
    for (uint32_t i = mate.size; i--;) {
        uint32_t w = partition->vertices[mate.start + i];
        if (w == v || spr_adjacent(partition->graph, v, w)) continue;
        if (try_pair(search, next, v, w) ||
            (search->watch->stop == SPR_RUNNING && try_others(search, next, v, w, began)))
            return true;
        break;
    }
    if (search->culprit == SPR_NO_VERTEX) search->culprit = v;
    return false;
}

bool spr_opposition_find(spr_opposition_search *search, const spr_graph *graph, spr_watch *watch,
                         uint32_t *image) {
    spr_mirror_partition *partition = &search->partition;

    if (!spr_mirror_partition_begin(partition, graph, watch)) return false;
    spr_ranked *agenda = SPR_RESIZE(&search->agenda, graph->order);
    for (uint32_t v = 0; v < graph->order; v++) agenda[v] = (spr_ranked){spr_cell_of(partition, v)->size, v};
    spr_sort_ranked(agenda, graph->order);
    search->watch = watch;
    search->culprit = SPR_NO_VERTEX;
    if (!extend(search, 0)) return false;
    for (uint32_t v = 0; v < graph->order; v++) image[v] = image_of(partition, v);
    return true;
}
