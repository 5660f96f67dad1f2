#include "solver/plain/invariants.h"

#define UNREACHED UINT32_MAX

/* The searches over sets of vertices go this deep at most. */
enum { MOST_SEARCHED = 256 };

typedef struct study {
    const spr_graph *graph;
    spr_stop_check *stop_check;
    uint32_t order;
    uint32_t *marks, *queue; /* a number for each vertex */
} study;

static bool may_go_on(const study *self) { return spr_keep_going(self->stop_check, 1 + self->order / 8); }

/* Marks the distance from `start` of each vertex that is unreached so far, without the edge to `shunned`. */
static void measure_from(const study *self, uint32_t start, uint32_t shunned) {
    uint32_t count = 0;
    self->marks[self->queue[count++] = start] = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t v = self->queue[i];
        spr_keep_going(self->stop_check, 1 + spr_degree(self->graph, v));
        SPR_EACH_NEIGHBOUR(w, self->graph, v) {
            if (self->marks[*w] != UNREACHED || (v == start && *w == shunned)) continue;
            self->marks[self->queue[count++] = *w] = self->marks[v] + 1;
        }
    }
}

static void mark_all(const study *self, uint32_t mark) {
    for (uint32_t v = 0; v < self->order; v++) self->marks[v] = mark;
}

static uint32_t count_components(const study *self) {
    uint32_t count = 0;
    mark_all(self, UNREACHED);
    for (uint32_t v = 0; v < self->order; v++)
        if (self->marks[v] == UNREACHED) measure_from(self, v, UNREACHED), count++;
    return count;
}

/* An odd cycle has an edge whose ends are equally far from the first vertex of their component. */
static bool is_bipartite(const study *self) {
    count_components(self);
    for (uint32_t v = 0; v < self->order; v++)
        SPR_EACH_NEIGHBOUR(w, self->graph, v) {
            if (self->marks[v] == self->marks[*w]) return false;
        }
    return true;
}

static uint32_t extreme_degree(const study *self, bool greatest) {
    uint32_t best = 0;
    for (uint32_t v = 0; v < self->order; v++)
        if (!v || (spr_degree(self->graph, v) > best) == greatest) best = spr_degree(self->graph, v);
    return best;
}

static uint32_t diameter(const study *self) {
    uint32_t longest = 0;
    for (uint32_t v = 0; v < self->order && longest != UNREACHED && may_go_on(self); v++) {
        mark_all(self, UNREACHED);
        measure_from(self, v, UNREACHED);
        for (uint32_t w = 0; w < self->order; w++) longest = (uint32_t)spr_max(longest, self->marks[w]);
    }
    return longest;
}

/* A cycle is an edge, and another way between its ends. */
static uint32_t girth(const study *self) {
    uint32_t shortest = UNREACHED;
    for (uint32_t v = 0; v < self->order; v++)
        SPR_EACH_NEIGHBOUR(w, self->graph, v) {
            if (*w < v || shortest == 3 || !may_go_on(self)) continue;
            mark_all(self, UNREACHED);
            measure_from(self, v, *w);
            shortest = (uint32_t)spr_min(shortest, (uint64_t)self->marks[*w] + 1);
        }
    return shortest;
}

static uint64_t count_triangles(const study *self) {
    uint64_t count = 0;
    for (uint32_t u = 0; u < self->order; u++)
        SPR_EACH_NEIGHBOUR(v, self->graph, u) {
            if (*v < u || !spr_keep_going(self->stop_check, spr_degree(self->graph, *v))) continue;
            SPR_EACH_NEIGHBOUR(w, self->graph, *v) count += *w > *v && spr_adjacent(self->graph, u, *w);
        }
    return count;
}

/* ---- Searches that decide the vertices in order, from v on, and say whether a target can be met ---- */

/* A vertex is marked once it is matched. `spare` is how many may be left out. */
static bool can_match(const study *self, uint32_t v, uint32_t spare) {
    while (v < self->order && self->marks[v]) v++;
    if (v == self->order || !may_go_on(self)) return true;
    SPR_EACH_NEIGHBOUR(w, self->graph, v) {
        if (*w < v || self->marks[*w]) continue;
        self->marks[*w] = 1;
        bool can = can_match(self, v + 1, spare);
        self->marks[*w] = 0;
        if (can) return true;
    }
    return spare && can_match(self, v + 1, spare - 1);
}

/* The queue holds the `size` vertices that have been chosen. */
static bool can_extend(const study *self, bool adjacent, uint32_t v, uint32_t size, uint32_t target) {
    for (; size < target && size + self->order - v >= target && may_go_on(self); v++) {
        bool fits = true;
        for (uint32_t i = 0; fits && i < size; i++)
            fits = spr_adjacent(self->graph, self->queue[i], v) == adjacent;
        self->queue[size] = v;
        if (fits && can_extend(self, adjacent, v + 1, size + 1, target)) return true;
    }
    return size == target;
}

/* The marks are the colours. A vertex takes one of the `used` ones, or the next. */
static bool can_colour(const study *self, uint32_t v, uint32_t used, uint32_t colours) {
    if (v == self->order || !may_go_on(self)) return true;
    for (uint32_t colour = 0; colour <= used && colour < colours; colour++) {
        bool is_free = true;
        SPR_EACH_NEIGHBOUR(w, self->graph, v) is_free &= *w > v || self->marks[*w] != colour;
        self->marks[v] = colour;
        if (is_free && can_colour(self, v + 1, used + (colour == used), colours)) return true;
    }
    return false;
}

static void cover(const study *self, uint32_t v, uint32_t change) {
    self->marks[v] += change;
    SPR_EACH_NEIGHBOUR(w, self->graph, v) self->marks[*w] += change;
}

/* A mark counts the chosen vertices at or beside its own. One of those must serve the first that has none. */
static bool can_dominate(const study *self, uint32_t v, uint32_t left) {
    while (v < self->order && self->marks[v]) v++;
    if (v == self->order || !may_go_on(self)) return true;
    for (uint32_t w = 0; left && w < self->order; w++) {
        if (w != v && !spr_adjacent(self->graph, v, w)) continue;
        cover(self, w, 1);
        bool can = can_dominate(self, v, left - 1);
        cover(self, w, UINT32_MAX);
        if (can) return true;
    }
    return false;
}

static uint32_t optimum(const study *self, spr_plain_invariant_kind kind) {
    uint32_t k = 0;
    if (kind == SPR_PLAIN_MATCHING_NUMBER) {
        for (k = self->order % 2; !can_match(self, 0, k);) k += 2;
        return (self->order - k) / 2;
    }
    while (kind == SPR_PLAIN_CHROMATIC_NUMBER ? !can_colour(self, 0, 0, k)
           : kind == SPR_PLAIN_DOMINATION_NUMBER
               ? !can_dominate(self, 0, k)
               : can_extend(self, kind == SPR_PLAIN_CLIQUE_NUMBER, 0, 0, k + 1))
        k++;
    return k;
}

/* ---- Automorphisms. The marks are the images of the vertices before v. ---- */

static bool may_map(const study *self, uint32_t v, uint32_t image) {
    const spr_graph *graph = self->graph;
    bool fits = spr_degree(graph, v) == spr_degree(graph, image);
    for (uint32_t u = 0; fits && u < v; u++)
        fits = self->marks[u] != image &&
               spr_adjacent(graph, u, v) == spr_adjacent(graph, self->marks[u], image) &&
               spr_adjacent(graph, v, u) == spr_adjacent(graph, image, self->marks[u]);
    self->marks[v] = image;
    return fits;
}

/* Whether the map extends to an automorphism that takes `from` to `to`. */
static bool can_map(const study *self, uint32_t v, uint32_t from, uint32_t to) {
    for (uint32_t image = 0; v < self->order && image < self->order && may_go_on(self); image++)
        if ((v == from) == (image == to) && may_map(self, v, image) && can_map(self, v + 1, from, to))
            return true;
    return v == self->order;
}

static uint32_t count_orbits(const study *self) {
    uint32_t count = 0;
    for (uint32_t v = 0; v < self->order; v++) {
        bool is_first = true;
        for (uint32_t u = 0; is_first && u < v; u++)
            is_first = spr_degree(self->graph, u) != spr_degree(self->graph, v) || !can_map(self, 0, u, v);
        count += is_first;
    }
    return count;
}

/* The order of the group is the product, over each v, of the images that v has when those before it stay. */
static spr_cell count_automorphisms(const study *self, spr_bytes *text) {
    SPR_AUTO(spr_bytes) digits = {0}; /* the lowest first */
    spr_bytes_put_char(&digits, 1);
    for (uint32_t v = 0; v < self->order; self->marks[v] = v, v++) {
        uint32_t images = 1, carry = 0;
        for (uint32_t w = v + 1; w < self->order; w++) images += can_map(self, v, v, w);
        for (size_t i = 0; i < digits.size || carry; i++, carry /= 10) {
            if (i == digits.size) spr_bytes_put_char(&digits, 0);
            carry += digits.data[i] * images;
            digits.data[i] = (uint8_t)(carry % 10);
        }
    }
    for (text->size = 0; digits.size;) spr_bytes_put_char(text, (char)('0' + digits.data[--digits.size]));
    return spr_cell_digits(spr_bytes_text(text));
}

static spr_cell distance_cell(uint32_t distance) {
    return distance == UNREACHED ? spr_cell_infinite(1) : spr_cell_integer(distance);
}

static spr_cell find(const study *self, spr_plain_invariant_kind kind, spr_bytes *text) {
    switch (kind) {
    case SPR_PLAIN_MIN_DEGREE: return spr_cell_integer(extreme_degree(self, false));
    case SPR_PLAIN_MAX_DEGREE: return spr_cell_integer(extreme_degree(self, true));
    case SPR_PLAIN_REGULAR:
        return spr_cell_integer(extreme_degree(self, false) == extreme_degree(self, true));
    case SPR_PLAIN_COMPONENTS: return spr_cell_integer(count_components(self));
    case SPR_PLAIN_CONNECTED: return spr_cell_integer(count_components(self) <= 1);
    case SPR_PLAIN_BIPARTITE: return spr_cell_integer(is_bipartite(self));
    case SPR_PLAIN_DIAMETER: return distance_cell(diameter(self));
    case SPR_PLAIN_GIRTH: return distance_cell(girth(self));
    case SPR_PLAIN_TRIANGLES: return spr_cell_integer((int64_t)count_triangles(self));
    case SPR_PLAIN_AUTOMORPHISMS: return count_automorphisms(self, text);
    case SPR_PLAIN_ORBITS: return spr_cell_integer(count_orbits(self));
    default: return spr_cell_integer(optimum(self, kind));
    }
}

/* Only the symmetries respect arcs. */
spr_cell spr_plain_invariant(spr_plain_invariant_kind kind, const spr_graph *graph,
                             spr_stop_check *stop_check, spr_bytes *text) {
    if (kind > SPR_PLAIN_TRIANGLES && graph->order > MOST_SEARCHED)
        return spr_request_stop(stop_check, SPR_STOP_MEMORY), (spr_cell){0};
    SPR_AUTO(spr_graph) undirected = {0};
    if (graph->directed && kind < SPR_PLAIN_AUTOMORPHISMS) {
        SPR_AUTO_FREE spr_edges arcs = {0};
        spr_graph_list_edges(graph, 0, &arcs);
        spr_graph_set_edges(&undirected, graph->order, arcs.items, arcs.count);
        graph = &undirected;
    }
    SPR_AUTO_FREE uint32_t *numbers = spr_alloc(2 * (size_t)graph->order + 1, sizeof *numbers);
    return find(&(study){graph, stop_check, graph->order, numbers, numbers + graph->order}, kind, text);
}
