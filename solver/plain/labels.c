#include "solver/plain/labels.h"

static bool is_magic(spr_plain_rule rule) {
    return rule == SPR_PLAIN_MAGIC_EDGE || rule == SPR_PLAIN_MAGIC_TOTAL;
}

static void find_stars(spr_plain_sheet *sheet) {
    for (uint32_t v = 0; v < sheet->graph->order; v++) {
        uint64_t star = 0;
        for (uint32_t item = 0; item < sheet->count; item++)
            if (sheet->items[item].a == v || sheet->items[item].b == v) star |= spr_bit(item);
        if (star) sheet->stars[sheet->star_count++] = star;
    }
}

static void find_distances(spr_plain_sheet *sheet) {
    const spr_graph *graph = sheet->graph;
    for (uint32_t v = 0; v < graph->order; v++) {
        uint64_t seen = spr_bit(v), rim = seen;
        for (uint8_t distance = 0; rim; distance++) {
            uint64_t beyond = 0;
            while (rim) {
                uint32_t u = spr_pop_bit(&rim);
                sheet->distances[v][u] = distance;
                SPR_EACH_NEIGHBOUR(w, graph, u) beyond |= spr_bit(*w);
            }
            if (distance > sheet->diameter) sheet->diameter = distance;
            rim = beyond & ~seen;
            seen |= beyond;
        }
    }
}

bool spr_plain_sheet_begin(spr_plain_sheet *sheet, const spr_plain_labeling *rules, const spr_graph *graph) {
    uint32_t vertices = rules->rule == SPR_PLAIN_MAGIC_EDGE ? 0 : graph->order;
    if (vertices + (is_magic(rules->rule) ? graph->size : 0) > SPR_PLAIN_ITEMS) return false;
    *sheet = (spr_plain_sheet){.rules = *rules, .graph = graph};
    for (uint32_t v = 0; v < vertices; v++) sheet->items[sheet->count++] = (spr_edge){v, v};
    for (uint32_t v = 0; is_magic(rules->rule) && v < graph->order; v++) {
        SPR_EACH_NEIGHBOUR(w, graph, v) {
            if (v < *w) sheet->items[sheet->count++] = (spr_edge){v, *w};
        }
    }
    (is_magic(rules->rule) ? find_stars : find_distances)(sheet);
    return true;
}

bool spr_plain_sheet_span(spr_plain_sheet *sheet, uint32_t top) {
    spr_plain_labeling *rules = &sheet->rules;
    if (top >= rules->lowest + SPR_PLAIN_LABELS) return false;
    rules->label_count = 0;
    for (uint32_t label = rules->lowest; label <= top; label++) rules->labels[rules->label_count++] = label;
    return true;
}

bool spr_plain_sheet_default(spr_plain_sheet *sheet) {
    spr_plain_rule rule = sheet->rules.rule;
    if (sheet->rules.label_count) return true;
    if (rule == SPR_PLAIN_DISTANCE || rule == SPR_PLAIN_RADIO || sheet->rules.local) return false;
    return spr_plain_sheet_span(sheet, rule == SPR_PLAIN_DIFFERENCES ? sheet->graph->size + 1 : sheet->count);
}

static uint64_t label_of(const spr_plain_sheet *sheet, const uint8_t *marks, uint32_t item) {
    return sheet->rules.labels[marks[item] - 1];
}

static uint64_t reduce(const spr_plain_sheet *sheet, uint64_t number) {
    return sheet->rules.modulus ? number % sheet->rules.modulus : number;
}

static bool sums_agree(const spr_plain_sheet *sheet, const uint8_t *marks) {
    uint64_t common = UINT64_MAX;
    for (uint32_t i = 0; i < sheet->star_count; i++) {
        uint64_t sum = 0, rest = sheet->stars[i];
        while (rest && marks[spr_lowest_bit(rest)]) sum += label_of(sheet, marks, spr_pop_bit(&rest));
        if (rest) continue;
        if (common != UINT64_MAX && reduce(sheet, sum) != common) return false;
        common = reduce(sheet, sum);
    }
    return true;
}

static uint64_t difference(const spr_plain_sheet *sheet, const uint8_t *marks, uint32_t v, uint32_t w) {
    uint64_t x = label_of(sheet, marks, v), y = label_of(sheet, marks, w);
    return reduce(sheet, x > y ? x - y : y - x);
}

static bool keeps_gaps(const spr_plain_sheet *sheet, const uint8_t *marks, uint32_t v) {
    const spr_plain_labeling *rules = &sheet->rules;
    for (uint32_t w = 0; w < sheet->count; w++) {
        uint32_t distance = sheet->distances[v][w];
        if (!marks[w] || !distance) continue;
        uint64_t apart = difference(sheet, marks, v, w);
        if (rules->modulus) apart = spr_min(apart, rules->modulus - apart);
        if (apart <
            (rules->rule == SPR_PLAIN_RADIO ? sheet->diameter + 1U - distance : rules->gaps[distance - 1]))
            return false;
    }
    return true;
}

static uint64_t weight(const spr_plain_sheet *sheet, const uint8_t *marks, uint32_t v, uint32_t w) {
    if (sheet->rules.rule == SPR_PLAIN_DIFFERENCES) return difference(sheet, marks, v, w);
    return reduce(sheet, label_of(sheet, marks, v) + label_of(sheet, marks, w));
}

/* Whether another edge that counts has the weight of this one. */
static bool clashes(const spr_plain_sheet *sheet, const uint8_t *marks, uint32_t v, uint32_t w) {
    uint64_t own = weight(sheet, marks, v, w);
    for (uint32_t a = 0; a < sheet->count; a++) {
        if (!marks[a]) continue;
        SPR_EACH_NEIGHBOUR(b, sheet->graph, a) {
            int shared = (a == v || a == w) + (*b == v || *b == w);
            if (*b < a || !marks[*b] || shared == 2 || (sheet->rules.local && !shared)) continue;
            if (weight(sheet, marks, a, *b) == own) return true;
        }
    }
    return false;
}

static bool weights_differ(const spr_plain_sheet *sheet, const uint8_t *marks, uint32_t v) {
    for (uint32_t w = 0; w < sheet->count; w++) {
        uint32_t distance = sheet->distances[v][w];
        if (!marks[w] || !distance) continue;
        if (sheet->rules.spaced && distance < 3 && marks[w] == marks[v]) return false;
        if (distance == 1 && clashes(sheet, marks, v, w)) return false;
    }
    return true;
}

bool spr_plain_is_legal(const spr_plain_sheet *sheet, const uint8_t *marks, uint32_t item) {
    spr_plain_rule rule = sheet->rules.rule;
    for (uint32_t other = 0; !sheet->rules.repeats && other < sheet->count; other++)
        if (other != item && marks[other] == marks[item]) return false;
    if (is_magic(rule)) return sums_agree(sheet, marks);
    if (rule == SPR_PLAIN_DISTANCE || rule == SPR_PLAIN_RADIO) return keeps_gaps(sheet, marks, item);
    return weights_differ(sheet, marks, item);
}
