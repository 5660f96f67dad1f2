#include "solver/games/graph_nim/bundle_cuts.h"

/* A vertex has too many moves ever to list if it has more kinds of neighbour than this. */
enum { MOST_KINDS = 64 };

void spr_bundle_cuts_free(spr_bundle_cuts *cuts) {
    spr_free_all(cuts->after.items, cuts->slots.items, cuts->members.items, cuts->starts.items,
                 cuts->incident.items, cuts->zeros.items);
}

void spr_bundle_cuts_open(spr_bundle_cuts *cuts, uint32_t order, const spr_bundles *bundles) {
    cuts->before = bundles;
    spr_bundle *after = SPR_RESIZE(&cuts->after, bundles->count);
    memset(SPR_RESIZE(&cuts->zeros, order), 0, order * sizeof(uint32_t));
    uint32_t *starts = memset(SPR_RESIZE(&cuts->starts, order + 1), 0, (order + 1) * sizeof *starts),
             *incident = SPR_RESIZE(&cuts->incident, 2 * bundles->count);
    for (size_t i = 0; i < bundles->count; i++) {
        after[i] = bundles->items[i];
        starts[after[i].a]++;
        starts[after[i].b] += after[i].a != after[i].b;
    }
    for (uint32_t v = 0; v < order; v++) starts[v + 1] += starts[v];
    for (uint32_t i = (uint32_t)bundles->count; i--;) {
        incident[--starts[after[i].a]] = i;
        if (after[i].a != after[i].b) incident[--starts[after[i].b]] = i;
    }
}

static bool is_leaf(const spr_bundle_cuts *cuts, uint32_t v) { return spr_count_bundles_at(cuts, v) == 1; }

static void add_slots(spr_bundle_cuts *cuts, bool of_heap) {
    for (uint32_t i = 0; i < spr_count_bundles_at(cuts, cuts->hub); i++) {
        uint32_t number = spr_bundles_at(cuts, cuts->hub)[i];
        spr_bundle bundle = cuts->before->items[number];
        uint32_t end = spr_other_end(bundle, cuts->hub);
        if ((end == cuts->hub || is_leaf(cuts, end)) != of_heap) continue;
        if (!of_heap || !cuts->slots.count)
            *SPR_PUSH(&cuts->slots) =
                (spr_cut_slot){(uint32_t)cuts->members.count, .end = of_heap ? cuts->hub : end};
        spr_cut_slot *slot = &cuts->slots.items[cuts->slots.count - 1];
        *SPR_PUSH(&cuts->members) = number;
        slot->count++;
        slot->left = slot->weight += bundle.weight;
    }
}

static void link_twins(spr_bundle_cuts *cuts) {
    spr_cut_slot *slots = cuts->slots.items;
    uint32_t latest[MOST_KINDS], kinds = 0;
    for (uint32_t s = 0; s < cuts->slots.count && kinds < MOST_KINDS; s++) {
        if (slots[s].end == cuts->hub) continue;
        uint32_t kind = 0;
        while (kind < kinds &&
               !(slots[latest[kind]].weight == slots[s].weight &&
                 spr_bundles_have_twins(cuts->before->items, cuts->before->count, slots[latest[kind]].end,
                                        slots[s].end, cuts->zeros.items)))
            kind++;
        if (kind < kinds) slots[latest[kind]].twin = s;
        kinds += kind == kinds;
        latest[kind] = s;
    }
}

void spr_bundle_cuts_begin(spr_bundle_cuts *cuts, uint32_t hub) {
    cuts->hub = hub;
    cuts->has_begun = false;
    cuts->slots.count = cuts->members.count = 0;
    if (is_leaf(cuts, hub)) {
        uint32_t end = spr_other_end(cuts->before->items[*spr_bundles_at(cuts, hub)], hub);
        if (end < hub || !is_leaf(cuts, end)) return;
    }
    add_slots(cuts, true);
    add_slots(cuts, false);
    link_twins(cuts);
}

void spr_bundle_cuts_leave(spr_bundle_cuts *cuts, spr_cut_slot *slot, uint32_t left) {
    slot->left = left;
    for (uint32_t i = slot->count; i--;) {
        uint32_t number = cuts->members.items[slot->first + i];
        left -= cuts->after.items[number].weight =
            (uint32_t)spr_min(left, cuts->before->items[number].weight);
    }
}

/* Counts upwards in what the slots keep. Of two twins, the earlier never keeps less. */
static bool advance(spr_bundle_cuts *cuts) {
    spr_cut_slot *slots = cuts->slots.items;
    size_t s = cuts->has_begun ? 0 : cuts->slots.count;
    while (s < cuts->slots.count && slots[s].left == slots[s].weight) s++;
    if (cuts->has_begun && s == cuts->slots.count) return false;
    if (cuts->has_begun) spr_bundle_cuts_leave(cuts, &slots[s], slots[s].left + 1);
    while (s--) spr_bundle_cuts_leave(cuts, &slots[s], slots[s].twin ? slots[slots[s].twin].left : 0);
    return cuts->has_begun = true;
}

bool spr_bundle_cuts_next(spr_bundle_cuts *cuts) {
    while (advance(cuts)) {
        uint32_t touched = 0, end = 0;
        for (const spr_cut_slot *slot = cuts->slots.items; slot < cuts->slots.items + cuts->slots.count;
             slot++)
            if (slot->left < slot->weight) touched++, end = slot->end;
        if (touched > 1 || (touched && end >= cuts->hub)) return true;
    }
    return false;
}

void spr_name_cut(bool is_first, uint32_t end, uint32_t taken, spr_bytes *name) {
    spr_bytes_put_char(name, is_first ? ':' : ',');
    spr_bytes_put_decimal(name, end);
    if (taken > 1) spr_bytes_printf(name, "=%u", taken);
}

void spr_bundle_cuts_name(const spr_bundle_cuts *cuts, spr_bytes *name) {
    spr_bytes_put_decimal(name, cuts->hub);
    for (uint32_t i = 0, named = 0; i < spr_count_bundles_at(cuts, cuts->hub); i++) {
        uint32_t number = spr_bundles_at(cuts, cuts->hub)[i];
        spr_bundle bundle = cuts->before->items[number];
        uint32_t taken = bundle.weight - cuts->after.items[number].weight;
        if (taken) spr_name_cut(!named++, spr_other_end(bundle, cuts->hub), taken, name);
    }
}
