#include "solver/invariants/parts.h"

#include "base/union_find.h"

/* Each level of unions and joins holds a copy of its part, so a bound keeps the memory linear. */
enum { MOST_LEVELS = 4 };

spr_invariants *spr_invariants_create(void) {
    return SPR_NEW(spr_invariants, .place = spr_alloc(SPR_MOST_VERTICES, sizeof(uint32_t)));
}

void spr_invariants_destroy(spr_invariants *space) {
    if (space) spr_free_all(space->place, space->matching.items, space->factors.items, space);
}

void spr_induce(const spr_measuring *job, const uint32_t *vertices, uint32_t count, spr_graph *part) {
    uint32_t *place = job->space->place, *first = SPR_RESIZE(&part->first, count + 1), ends = 0;
    size_t room = 0;
    for (uint32_t i = 0; i < count; i++)
        place[vertices[i]] = i, room += spr_min(count, spr_degree(job->graph, vertices[i]));
    uint32_t *adjacent = SPR_RESIZE(&part->adjacent, room);
    first[0] = part->order = part->size = 0;
    for (uint32_t i = 0; i < count; first[++i] = ends) {
        if (!spr_may_scan(job, vertices[i])) return;
        SPR_EACH_NEIGHBOUR(w, job->graph, vertices[i])
            if (place[*w] < count && vertices[place[*w]] == *w) adjacent[ends++] = place[*w];
    }
    part->order = count;
    part->directed = job->graph->directed;
    part->size = part->directed ? ends : ends / 2;
    for (uint32_t v = 0; v < count && spr_graph_is_small(part); v++) {
        part->rows[v] = 0;
        SPR_EACH_NEIGHBOUR(w, part, v) part->rows[v] |= spr_bit(*w);
    }
}

void spr_induce_kept(const spr_measuring *job, uint32_t *kept, spr_graph *part) {
    uint32_t count = 0;
    for (uint32_t v = 0; v < job->graph->order; v++)
        if (kept[v]) kept[count++] = v;
    spr_induce(job, kept, count, part);
}

/* Searches the complement. A look at an unseen vertex either finds it or is paid for by an edge. */
static void link_non_neighbours(const spr_measuring *job, uint32_t *links, uint32_t *queue) {
    const uint32_t order = job->graph->order;
    SPR_AUTO_FREE uint32_t *mark = spr_alloc(order, sizeof *mark);
    spr_classes_begin(queue, order);
    for (uint32_t head = 0, seen = 0; seen < order && spr_may_scan(job, queue[head]); head++) {
        uint32_t v = queue[head];
        seen += seen == head;
        SPR_EACH_NEIGHBOUR(w, job->graph, v) mark[*w] = v + 1;
        for (uint32_t i = seen; i < order; i++) {
            uint32_t w = queue[i];
            if (mark[w] != v + 1) queue[i] = queue[seen], queue[seen++] = w, spr_classes_merge(links, v, w);
        }
    }
}

uint32_t spr_split(const spr_measuring *job, bool joined, spr_parts *parts) {
    uint32_t order = job->graph->order, count = 0;
    SPR_AUTO_FREE uint32_t *links = spr_alloc(order, sizeof *links);
    *parts = (spr_parts){spr_alloc(order, sizeof *links), spr_alloc(order + 1, sizeof *links)};
    spr_classes_begin(links, order);
    if (joined) link_non_neighbours(job, links, parts->vertices);
    for (uint32_t v = 0, left = order; !joined && v < order && left > 1 && spr_may_scan(job, v); v++)
        SPR_EACH_NEIGHBOUR(w, job->graph, v) left -= spr_classes_merge(links, v, *w);
    /* Links lead to lesser vertices, so one pass turns them into the numbers of the parts. */
    for (uint32_t v = 0; v < order; v++) {
        links[v] = links[v] == v ? count++ : links[links[v]];
        parts->ends[links[v] + 1]++;
    }
    for (uint32_t i = 0; i < count; i++) parts->ends[i + 1] += parts->ends[i];
    for (uint32_t v = 0; v < order; v++) parts->vertices[parts->ends[links[v]]++] = v;
    return spr_has_stopped(job) ? 0 : count;
}

static uint64_t descend(const spr_measuring *job, const spr_part_rule *rules, spr_invariant *measure,
                        unsigned level) {
    const spr_part_rule rule = rules[level % 2];
    if (spr_graph_is_small(job->graph) || level == MOST_LEVELS || rule == SPR_KEEP_WHOLE) return measure(job);
    SPR_AUTO(spr_parts) parts = {0};
    uint32_t count = spr_split(job, level % 2, &parts);
    if (count == 1) return level ? measure(job) : descend(job, rules, measure, 1);
    SPR_AUTO(spr_graph) part = {0};
    uint64_t total = 0, edges = 0;
    for (uint64_t i = 0, start = 0; i < count && !spr_has_stopped(job); start = parts.ends[i++]) {
        spr_induce(job, parts.vertices + start, (uint32_t)(parts.ends[i] - start), &part);
        uint64_t value = descend(SPR_JOB_ON(job, &part), rules, measure, level + 1);
        total = rule == SPR_MOST_OF_PARTS ? spr_max(total, value) : total + value;
        /* A triangle across a join is an edge on one side and a vertex on the other. */
        if (rule == SPR_TRIANGLES_OF_JOIN) total += part.size * start + edges * part.order;
        edges += part.size + start * part.order;
    }
    return total;
}

uint64_t spr_by_parts(const spr_measuring *job, spr_part_rule apart, spr_part_rule joined,
                      spr_invariant *measure) {
    return descend(job, (spr_part_rule[]){apart, joined}, measure, 0);
}

uint32_t spr_explore(const spr_measuring *job, uint32_t root, uint32_t *queue, uint32_t *depth) {
    uint32_t count = 1;
    depth[queue[0] = root] = 1;
    for (uint32_t i = 0; i < count && count < job->graph->order && spr_may_scan(job, queue[i]); i++)
        SPR_EACH_NEIGHBOUR(w, job->graph, queue[i])
            if (!depth[*w]) depth[queue[count++] = *w] = depth[queue[i]] + 1;
    return count;
}

bool spr_has_two_sides(const spr_measuring *job) {
    const uint32_t order = job->graph->order;
    SPR_AUTO_FREE uint32_t *depth = spr_alloc(order, 2 * sizeof *depth);
    for (uint32_t v = 0; v < order && spr_may_scan(job, v); v++) {
        if (!depth[v]) spr_explore(job, v, depth + order, depth);
        SPR_EACH_NEIGHBOUR(w, job->graph, v)
            if (depth[*w] == depth[v]) return false;
    }
    return true;
}

/* What is left stays sorted by degree, with degree d beginning at start[d] or just after the last removal. */
uint32_t *spr_degeneracy_order(const spr_measuring *job) {
    const uint32_t n = job->graph->order;
    uint32_t *order = spr_alloc(n, 3 * sizeof *order), *place = order + n, *degree = place + n;
    SPR_AUTO_FREE uint32_t *start = spr_alloc(n + 1, sizeof *start);
    for (uint32_t v = 0; v < n; v++) start[degree[v] = spr_degree(job->graph, v)]++;
    for (uint32_t d = 0; d < n; d++) start[d + 1] += start[d];
    for (uint32_t v = n; v--;) order[place[v] = --start[degree[v]]] = v;
    for (uint32_t i = 0, core = 0; i < n && spr_may_scan(job, order[i]); i++) {
        degree[order[i]] = core = (uint32_t)spr_max(core, degree[order[i]]);
        SPR_EACH_NEIGHBOUR(w, job->graph, order[i]) {
            if (place[*w] <= i) continue;
            uint32_t front = (uint32_t)spr_max(start[degree[*w]], i + 1), other = order[front];
            order[place[other] = place[*w]] = other;
            order[place[*w] = front] = *w;
            start[degree[*w]--] = front + 1;
        }
    }
    return spr_has_stopped(job) ? (free(order), NULL) : order;
}

bool spr_bit_matrix_fill(const spr_measuring *job, const uint32_t *vertices, uint32_t count,
                         size_t spare_rows, spr_bit_matrix *matrix) {
    const size_t words = count / 64 + 1, bytes = (count + spare_rows) * words * sizeof(uint64_t);
    *matrix = (spr_bit_matrix){NULL, words, bytes, job->budget};
    if (spr_budget_take(job->budget, bytes) && !(matrix->rows = calloc(1, bytes)))
        spr_budget_give(job->budget, bytes);
    if (!matrix->rows) return spr_request_stop(job->stop_check, SPR_STOP_MEMORY);
    uint32_t *place = job->space->place;
    for (uint32_t i = 0; i < count; i++) place[vertices[i]] = i;
    for (uint32_t i = 0; i < count && spr_keep_going(job->stop_check, count); i++) {
        uint64_t *row = matrix->rows + i * words;
        if (spr_degree(job->graph, vertices[i]) / 16 > count) { /* a hub's list is too long to read */
            for (uint32_t j = 0; j < count; j++)
                if (spr_adjacent(job->graph, vertices[i], vertices[j])) spr_flip_bit(row, j);
            continue;
        }
        SPR_EACH_NEIGHBOUR(w, job->graph, vertices[i])
            if (place[*w] < count && vertices[place[*w]] == *w) spr_flip_bit(row, place[*w]);
    }
    return !spr_has_stopped(job);
}
