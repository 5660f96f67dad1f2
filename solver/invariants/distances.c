/* Diameter and girth, by breadth-first searches from as few roots as will do. */
#include "base/sort.h"
#include "solver/invariants/parts.h"

static uint64_t small_diameter(const spr_graph *graph) {
    uint64_t all = spr_low_bits(graph->order), diameter = graph->order > 1;
    for (uint32_t root = 0; root + 1 < graph->order; root++) {
        uint64_t layer = graph->rows[root], seen = layer | spr_bit(root), depth = 1;
        for (; seen != all; depth++) {
            uint64_t next = 0;
            SPR_EACH_BIT(v, layer) next |= graph->rows[v];
            if (!(layer = next & ~seen)) return SPR_INFINITE;
            seen |= layer;
        }
        diameter = spr_max(diameter, depth);
    }
    return diameter;
}

/* A root of eccentricity e at distance d puts a vertex's own between max(d, e - d) and e + d. A pair that is
 * further apart than the best so far has an end whose upper bound exceeds that, and which lies more than half
 * of it from the most central root. The roots are by turns such an end and a candidate for the centre. */
uint64_t spr_find_diameter(const spr_measuring *job) {
    const uint32_t n = job->graph->order;
    if (spr_graph_is_small(job->graph)) return small_diameter(job->graph);
    SPR_AUTO_FREE uint32_t *queue = spr_alloc(n, 5 * sizeof *queue);
    uint32_t *depth = queue + n, *lower = depth + n, *upper = lower + n, *from_centre = upper + n;
    uint32_t root = 0, best = 0, radius = n, degree = spr_largest_degree(job->graph);
    memset(upper, 0xff, n * sizeof *upper);
    while (spr_degree(job->graph, root) < degree) root++;
    for (bool inwards = false; root != SPR_NO_VERTEX; inwards = !inwards) {
        if (spr_explore(job, root, queue, memset(depth, 0, n * sizeof *depth)) < n) return SPR_INFINITE;
        if (degree == 2 && job->graph->size == n) return n / 2;
        uint32_t reach = depth[queue[n - 1]] - 1, far = SPR_NO_VERTEX, central = root;
        best = (uint32_t)spr_max(best, reach);
        if (reach < radius) radius = reach, memcpy(from_centre, depth, n * sizeof *depth);
        lower[root] = reach;
        for (uint32_t v = 0; v < n; v++) {
            uint32_t d = depth[v] - 1;
            lower[v] = (uint32_t)spr_max(lower[v], spr_max(d, reach - d));
            upper[v] = (uint32_t)spr_min(upper[v], reach + d);
            if (lower[v] < lower[central]) central = v;
            if (upper[v] > best && 2 * (from_centre[v] - 1) > best &&
                (far == SPR_NO_VERTEX || upper[v] > upper[far]))
                far = v;
        }
        root = inwards && far != SPR_NO_VERTEX && lower[central] < radius ? central : far;
        if (!spr_keep_going(job->stop_check, n)) break;
    }
    return best;
}

static uint64_t small_girth(const spr_graph *graph) {
    for (uint32_t v = graph->order; v--;)
        SPR_EACH_BIT(w, graph->rows[v])
            if (graph->rows[v] & graph->rows[w]) return 3;
    uint64_t best = SPR_INFINITE;
    for (uint32_t root = 3; root < graph->order && best > 4; root++) { /* the cycle's greatest vertex */
        uint64_t unseen = spr_low_bits(root), layer = graph->rows[root] & unseen;
        for (uint64_t length = 3; layer & (layer - 1) && length < best; length += 2) {
            uint64_t once = 0, twice = 0;
            unseen &= ~layer;
            SPR_EACH_BIT(v, layer) twice |= once & graph->rows[v], once |= graph->rows[v];
            if (once & layer || twice & unseen) best = length + !(once & layer);
            layer = once & unseen;
        }
    }
    return best;
}

/* Removes the vertex, and then each that is left with one neighbour. A removed vertex has degree 0. */
static void prune(const spr_measuring *job, uint32_t v, uint32_t *degree, uint32_t *stack) {
    degree[stack[0] = v] = 0;
    for (uint32_t count = 1; count && spr_may_scan(job, v = stack[--count]);)
        SPR_EACH_NEIGHBOUR(w, job->graph, v)
            if (degree[*w] && --degree[*w] == 1) degree[stack[count++] = *w] = 0;
}

/* Lowers `best` to the length of the shortest cycle through the root, or of a shorter one nearby. */
static uint64_t close_cycle(const spr_measuring *job, uint32_t root, const uint32_t *degree, uint32_t *queue,
                            uint32_t *depth, uint64_t best) {
    uint32_t count = 1;
    depth[queue[0] = root] = 1;
    for (uint32_t i = 0, v; i < count && 2 * depth[v = queue[i]] - 1 < best && spr_may_scan(job, v); i++)
        SPR_EACH_NEIGHBOUR(w, job->graph, v) {
            if (depth[*w] >= depth[v]) best = spr_min(best, depth[v] + depth[*w] - 1);
            if (!depth[*w] && degree[*w]) depth[queue[count++] = *w] = depth[v] + 1;
        }
    while (count) depth[queue[--count]] = 0;
    return best;
}

/* A root is removed after its search. Hubs go first, so that few searches read their long lists. */
uint64_t spr_find_girth(const spr_measuring *job) {
    const uint32_t n = job->graph->order;
    if (spr_graph_is_small(job->graph)) return small_girth(job->graph);
    SPR_AUTO_FREE uint32_t *degree = spr_alloc(n, 3 * sizeof *degree);
    SPR_AUTO_FREE spr_ranked *roots = spr_alloc(n, sizeof *roots);
    uint32_t *queue = degree + n, *depth = queue + n;
    for (uint32_t v = 0; v < n; v++) roots[v] = (spr_ranked){n - (degree[v] = spr_degree(job->graph, v)), v};
    spr_sort_ranked(roots, n);
    for (uint32_t v = 0; v < n; v++)
        if (degree[v] == 1) prune(job, v, degree, queue);
    uint64_t best = SPR_INFINITE, least = spr_has_two_sides(job) ? 4 : 3;
    for (uint32_t i = 0; i < n && best > least && !spr_has_stopped(job); i++) {
        if (!degree[roots[i].item]) continue;
        best = close_cycle(job, roots[i].item, degree, queue, depth, best);
        prune(job, roots[i].item, degree, queue);
    }
    return best;
}
