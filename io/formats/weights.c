#include "io/formats/weights.h"

#include <inttypes.h>

#include "base/sort.h"
#include "io/graphs/graph6.h"
#include "solver/graph/bundles.h"
#include "solver/graph/draft.h"

/* ---- One weight ---- */

/* Much of Europe writes 2,0 for 2.0. But 2,000 could be two thousand. */
static bool read_number(spr_slice weight, double *value) {
    size_t whole = spr_slice_within(weight, SPR_DIGITS);
    spr_slice rest = spr_slice_after(weight, whole);
    if (whole && spr_slice_begins(rest, ",") && spr_slice_is_made_of(spr_slice_after(rest, 1), "0") &&
        rest.length != 4)
        weight.length = whole;
    return spr_slice_number(weight, value);
}

bool spr_weight_read(spr_slice weight, uint32_t *count, spr_error *error) {
    double value = 0;
    if (!weight.length || spr_slice_among(weight, "NA N/A NaN null None"))
        return spr_refuse(error, "this edge has no weight; write 1 for a single edge, or 0 for none");
    if (!read_number(weight, &value))
        return spr_refuse(error, "the weight '%.*s' is not a whole number in plain digits, such as 2 or 2000",
                          SPR_SHOWN(weight));
    if (value > SPR_MOST_EDGES)
        return spr_refuse(error, "too large: the weight %.*s is above the limit of %d edges",
                          SPR_SHOWN(weight), SPR_MOST_EDGES);
    if (value < 0 || value != (uint32_t)value)
        return spr_refuse(error, "the weight %.*s is %s, and --multi takes a weight for a number of edges",
                          SPR_SHOWN(weight), value < 0 ? "negative" : "not whole");
    *count = (uint32_t)value;
    return true;
}

/* numpy prints a number as np.int64(2). */
static spr_slice unwrapped(spr_slice value) {
    size_t bracket = spr_slice_until(value, "(");
    return spr_slice_begins(value, "np.") ? spr_slice_trim(spr_slice_after(value, bracket), "()") : value;
}

bool spr_weight_take(spr_parsed *parsed, spr_slice weight, spr_error *error) {
    weight = unwrapped(weight);
    if (parsed->options->weights)
        return parsed->has_weights = spr_weight_read(weight, &parsed->next_weight, error);
    double value = 0;
    if (parsed->weight.text.size || (read_number(weight, &value) && value == 1)) return true;
    spr_bytes_printf(&parsed->weight.text, "the weight %.*s", SPR_SHOWN(weight));
    parsed->weight.line = parsed->line;
    return true;
}

bool spr_weight_take_attributes(spr_parsed *parsed, spr_slice attributes, spr_error *error) {
    static const char *const keys[] = {"'weight':", "\"weight\":", "\"\"weight\"\":"};
    for (size_t i = 0; i < SPR_COUNT(keys); i++) {
        const char *key = memmem(attributes.at, attributes.length, keys[i], strlen(keys[i]));
        if (!key) continue;
        spr_slice rest = spr_slice_after(attributes, (size_t)(key - attributes.at) + strlen(keys[i]));
        rest.length = spr_slice_until(rest, ",}");
        return spr_weight_take(parsed, spr_slice_bare(rest), error);
    }
    return true;
}

/* ---- The edges between each pair of vertices ---- */

typedef struct pairs {
    const spr_parsed *parsed;
    spr_ranked *sorted; /* the edges by their ends, and then in the order of the file */
    size_t first, end;  /* the present pair's */

    /* Of that pair, without its empty edges. `forth` is the direction of the first. */
    uint64_t forth, back;
    uint32_t start;
    size_t first_back;
} pairs;

static pairs pairs_of(const spr_parsed *parsed) {
    return (pairs){parsed, .sorted = spr_parsed_sort_edges(parsed)};
}

static void pairs_free(pairs *self) { free(self->sorted); }

static bool next_pair(pairs *self) {
    const spr_parsed *parsed = self->parsed;
    self->forth = self->back = 0;
    for (self->first = self->end;
         self->end < parsed->edges.count && self->sorted[self->end].rank == self->sorted[self->first].rank;
         self->end++) {
        uint32_t i = self->sorted[self->end].item, weight = parsed->weights.items[i];
        spr_edge edge = parsed->edges.items[i];
        if (!weight || edge.a == edge.b) continue;
        if (!self->forth) self->start = edge.a;
        if (edge.a != self->start && !self->back) self->first_back = i;
        *(edge.a == self->start ? &self->forth : &self->back) += weight;
    }
    return self->first < self->end;
}

bool spr_weights_are_symmetric(const spr_parsed *parsed) {
    SPR_AUTO(pairs) all = pairs_of(parsed);
    while (next_pair(&all))
        if (all.forth != all.back) return false;
    return true;
}

/* Appends "the edge A-B", and makes its line that of the fault. */
static void point_at(spr_parsed *parsed, size_t edge, spr_bytes *text) {
    SPR_AUTO(spr_bytes) a = {0}, b = {0};
    spr_vertex_name(&parsed->names, parsed->edges.items[edge].a, &a);
    spr_vertex_name(&parsed->names, parsed->edges.items[edge].b, &b);
    spr_bytes_printf(text, "the edge %.100s-%.100s", spr_bytes_text(&a), spr_bytes_text(&b));
    parsed->line = parsed->edge_lines.items[edge];
}

bool spr_weights_count_once(spr_parsed *parsed, spr_error *error) {
    if (!parsed->options->weights) return true;
    SPR_AUTO(pairs) all = pairs_of(parsed);
    while (next_pair(&all)) {
        if (all.back && all.back != all.forth) {
            SPR_AUTO(spr_bytes) edge = {0};
            point_at(parsed, all.first_back, &edge);
            return spr_refuse(error, "%s has the weight %" PRIu64 " here, but %" PRIu64 " from its other end",
                              spr_bytes_text(&edge), all.back, all.forth);
        }
        for (size_t i = all.first; all.back && i < all.end; i++)
            if (parsed->edges.items[all.sorted[i].item].a != all.start)
                parsed->weights.items[all.sorted[i].item] = 0;
    }
    return true;
}

bool spr_weights_settle_directions(spr_parsed *parsed, spr_error *error) {
    if (parsed->options->weights == SPR_BOTH_WAYS_ONCE) return spr_weights_count_once(parsed, error);
    if (parsed->options->weights != SPR_WEIGHTS_COUNTED) return true;
    SPR_AUTO(pairs) all = pairs_of(parsed);
    size_t first_back = SIZE_MAX;
    bool symmetric = true;
    while (next_pair(&all)) {
        if (all.back) first_back = spr_min(first_back, all.first_back);
        symmetric &= all.forth == all.back;
    }
    if (first_back == SIZE_MAX || !(symmetric || parsed->has_weights)) return true;
    SPR_AUTO(spr_bytes) edge = {0};
    point_at(parsed, first_back, &edge);
    return spr_ask_for_option(parsed, error,
                              "%s is listed from its other end too, and could be the same edge or a parallel "
                              "one; give --both-ways once or --both-ways twice",
                              spr_bytes_text(&edge));
}

bool spr_weights_are_no_keys(spr_parsed *parsed, bool if_repeated, spr_error *error) {
    if (!parsed->has_weights || !parsed->weights.count || *parsed->weights.items) return true;
    SPR_AUTO(pairs) all = pairs_of(parsed);
    bool is_suspect = !if_repeated;
    while (next_pair(&all)) {
        for (size_t i = all.first; i < all.end; i++)
            if (parsed->weights.items[all.sorted[i].item] != i - all.first) return true;
        is_suspect |= all.end - all.first > 1;
    }
    parsed->line = *parsed->edge_lines.items;
    return !is_suspect ||
           spr_refuse(error,
                      "the third numbers could be weights, or the keys 0, 1, 2 that networkx gives parallel "
                      "edges; leave out the keys, or the edges of weight 0");
}

bool spr_weights_fit(spr_parsed *parsed, spr_error *error) {
    uint64_t sum = 0;
    for (size_t i = 0; i < parsed->weights.count; i++) {
        if (spr_graph_fits(0, sum += parsed->weights.items[i], error)) continue;
        parsed->line = parsed->edge_lines.items[i];
        return false;
    }
    return true;
}

void spr_weighted_label(const spr_parsed *parsed, const spr_graph *graph, spr_bytes *label) {
    enum { HEAVY = 16 }; /* the average weight */
    SPR_AUTO_FREE spr_bundles bundles = {0};
    if (parsed->options->weights && graph->surplus.count) spr_graph_list_bundles(graph, &bundles);
    if (spr_bundles_weight(&bundles) <= HEAVY * bundles.count) {
        spr_multigraph_write(graph, label);
        return;
    }
    uint32_t order = 0;
    for (const spr_bundle *each = bundles.items; each < bundles.items + bundles.count; each++) {
        spr_bytes_printf(label, "%s%u-%u", order ? "," : "edges:", each->a, each->b);
        if (each->weight > 1) spr_bytes_printf(label, "=%u", each->weight);
        order = (uint32_t)spr_max(order, each->b + 1);
    }
    if (order < graph->order) spr_bytes_printf(label, ",%u-%u=0", graph->order - 1, graph->order - 1);
}
