/* Whatever play leaves of a strip is a stretch of it, in which only the two end stones can have changed
 * hands. So a strip of n stones leads to fewer than 2n^2 others, and all of them can be weighed. */
#include "solver/games/clobber/catalogue.h"

#include "solver/games/clobber/weights.h"
#include "solver/value/algebra.h"

/* A value replaces its strip if it has at most MOST_OPTIONS. A bushier form is slower to search than the
 * strip, which falls apart. */
enum { LARGEST_ADDED = 12, MOST_OPTIONS = 6, SIZE_OF_UPS = 2 };

enum { STEPS_PER_STONE = 4, CHARGED_AT_ONCE = 1 << 14 };

spr_catalogue *spr_catalogue_create(spr_budget *budget) {
    spr_catalogue *self = SPR_NEW(spr_catalogue, .budget = budget, .store = spr_store_create(budget, 1));
    self->largest_added = LARGEST_ADDED;
    self->components.algebra = spr_algebra_create(self->store);
    *SPR_PUSH(&self->components.list) = (spr_component){0};
    self->search = (spr_sum_search){&self->components, .table = spr_table_create(budget, 1, SPR_ANY_FACTS)};
    return self;
}

void spr_catalogue_destroy(spr_catalogue *self) {
    spr_budget_give(self->budget, self->charged);
    spr_table_destroy(self->search.table);
    spr_store_destroy(self->store);
    spr_key_set_free(&self->names);
    spr_free_all(self->components.list.items, self->components.options.items, self->search.moves.items,
                 self->search.order.items, self->equals.items, self->stack.items, self->pieces.items, self);
}

static bool is_running(const spr_catalogue *self) { return spr_algebra_runs(self->components.algebra); }

/* Charges the budget for what has grown. False, with the algebra stopped, if it cannot pay. */
static bool charge(spr_catalogue *self) {
    const spr_components *all = &self->components;
    size_t bytes = all->list.capacity * sizeof(spr_component) + spr_key_set_bytes(&self->names) +
                   (all->options.capacity + self->equals.capacity) * sizeof(spr_remnant) +
                   self->pieces.capacity * sizeof(uint32_t),
           due = spr_round_up(spr_max(bytes, self->charged), CHARGED_AT_ONCE) - self->charged;
    if (all->list.count * SPR_COMPONENT_STEP >> SPR_COMPONENT_BITS ||
        (due && !spr_budget_take(self->budget, due)))
        return spr_request_stop(&all->algebra->stop_check, SPR_STOP_MEMORY);
    self->charged += due;
    return is_running(self);
}

/* Returns the name's number, or SPR_NO_KEY if the work has stopped. */
static size_t record(spr_catalogue *self, const void *name, size_t bytes, spr_remnant equal) {
    if (!charge(self)) return SPR_NO_KEY;
    *SPR_PUSH(&self->equals) = equal;
    return spr_key_set_add(&self->names, name, bytes);
}

static spr_remnant recorded(const spr_catalogue *self, size_t number, unsigned side) {
    return number == SPR_NO_KEY ? (spr_remnant){0} : spr_remnant_for(self->equals.items[number], side);
}

/* Makes a component of the options on top of the stack: Left's, and then the negatives of Right's. */
static spr_remnant add_component(spr_catalogue *self, spr_component component, bool is_own_negative) {
    spr_components *all = &self->components;
    if (!charge(self)) return (spr_remnant){0};
    uint32_t number = (uint32_t)all->list.count * SPR_COMPONENT_STEP + (is_own_negative ? 0 : 2),
             first = (uint32_t)all->options.count, count = component.counts[0] + component.counts[1];
    memcpy(SPR_RESIZE(&all->options, first + count) + first, self->stack.items + self->stack.count - count,
           count * sizeof(spr_remnant));
    component.first[0] = first;
    component.first[1] = first + component.counts[0];
    *SPR_PUSH(&all->list) = component;
    spr_value weight = spr_component_weigh(&self->search, number);
    all->list.items[all->list.count - 1].weight = weight;
    return (spr_remnant){{number}, .weight = weight};
}

/* ---- Values ---- */

static spr_remnant find_value(spr_catalogue *self, spr_value value);

static spr_remnant add_form(spr_catalogue *self, spr_value value) {
    spr_algebra *algebra = self->components.algebra;
    spr_component component = {.value = value, .size = spr_form_at(algebra, value.form)->height};
    size_t base = self->stack.count;
    for (unsigned side = 0; side < 2; side++) {
        uint32_t count = spr_value_option_count(algebra, value, side);
        if (count > SPR_MASK_BITS) spr_request_stop(&algebra->stop_check, SPR_STOP_OVERFLOW);
        for (uint32_t i = 0; i < count && is_running(self); i++) {
            spr_remnant option = find_value(self, spr_value_option(algebra, value, side, i));
            *SPR_PUSH(&self->stack) = spr_remnant_for(option, side);
        }
        component.counts[side] = (uint16_t)count;
        component.size += count - 1;
    }
    spr_remnant equal = add_component(self, component, value.form == spr_form_negative(value.form));
    self->stack.count = base;
    return equal;
}

/* Of two values that differ by a star, the lower form serves for both. */
static spr_remnant add_value(spr_catalogue *self, spr_value value) {
    spr_algebra *algebra = self->components.algebra;
    spr_value starred =
        spr_value_add(algebra, value, spr_value_short(algebra, (spr_short){.nimber = 1}), SPR_EXACT);
    uint32_t height = spr_form_at(algebra, value.form)->height,
             other = spr_form_at(algebra, starred.form)->height;
    if (!is_running(self) || height < other || (height == other && value.form < starred.form))
        return add_form(self, value);
    spr_remnant equal = find_value(self, starred);
    equal.nimber ^= 1;
    return equal;
}

static spr_remnant find_value(spr_catalogue *self, spr_value value) {
    spr_short parts;
    if (spr_value_is_short(self->components.algebra, value, &parts) && parts.nimber < SPR_HEAPS)
        return (spr_remnant){
            {0}, (int16_t)parts.ups, (uint16_t)parts.nimber, spr_weight_of((int32_t)parts.ups)};
    unsigned side = value.form & 1;
    value = spr_value_for(value, side);
    size_t number = spr_key_set_find(&self->names, &value.form, sizeof value.form);
    if (number == SPR_NO_KEY) number = record(self, &value.form, sizeof value.form, add_value(self, value));
    return recorded(self, number, side);
}

static bool is_cheap_to_add(const spr_catalogue *self, const spr_remnant *remnant) {
    uint32_t size = remnant->ups ? SIZE_OF_UPS : 0;
    for (unsigned i = 0; i < 2 && remnant->components[i]; i++) {
        const spr_component *component = spr_component_at(&self->components, remnant->components[i]);
        if (!component->value.form) return false;
        size += component->size;
    }
    return size <= self->largest_added;
}

static spr_value value_of(const spr_components *all, const spr_remnant *remnant) {
    spr_value sum = spr_value_short(all->algebra, (spr_short){0, remnant->ups, remnant->nimber});
    for (unsigned i = 2; i--;) {
        uint32_t number = remnant->components[i];
        sum = spr_value_add(all->algebra, sum,
                            spr_value_for(spr_component_at(all, number)->value, number & 1), SPR_EXACT);
    }
    return sum;
}

/* For a strip whose options are on top of the stack. False unless its value is small. */
static bool find_small_value(spr_catalogue *self, const uint16_t counts[2], spr_value *value) {
    const spr_components *all = &self->components;
    uint32_t count = counts[0] + counts[1];
    const spr_remnant *options = self->stack.items + self->stack.count - count;
    for (uint32_t i = 0; i < count; i++)
        if (!is_cheap_to_add(self, &options[i])) return false;
    spr_value values[2 * SPR_MASK_BITS];
    for (uint32_t i = 0; i < count; i++)
        values[i] = spr_value_for(value_of(all, &options[i]), i >= counts[0]);
    spr_value_of_options(all->algebra, values, counts[0], counts[1], SPR_EXACT, value);
    return spr_value_option_count(all->algebra, *value, 0) +
               spr_value_option_count(all->algebra, *value, 1) <=
           MOST_OPTIONS;
}

/* ---- Strips ---- */

/* A stretch of the catalogue's strip. */
typedef struct piece {
    uint32_t first, end;
    bool changed[2]; /* whether the stone at each end has been clobbered */
} piece;

static inline unsigned owner(const spr_catalogue *self, piece at, uint32_t place) {
    return self->owners[place] ^ (at.changed[0] && place == at.first) ^
           (at.changed[1] && place == at.end - 1);
}

static inline spr_remnant find_piece(spr_catalogue *self, piece at, unsigned side);

/* The stones at `place` and after it differ. The one of `side` clobbers the other. */
static spr_remnant option_of(spr_catalogue *self, piece at, uint32_t place, unsigned side) {
    bool onwards = owner(self, at, place) == side;
    spr_remnant a = find_piece(self, (piece){at.first, place + !onwards, {at.changed[0], !onwards}}, side),
                b = find_piece(self, (piece){place + 1 + !onwards, at.end, {onwards, at.changed[1]}}, side);
    uint32_t one = *a.components, other = *b.components;
    if (one == spr_form_negative(other)) one = other = 0;
    return (spr_remnant){{one > other ? one : other, one > other ? other : one},
                         (int16_t)(a.ups + b.ups),
                         a.nimber ^ b.nimber,
                         spr_weight_add(self->components.algebra, a.weight, b.weight)};
}

/* Drops the options from `base` on that repeat one before them, or that the heaviest outweighs by 2 and so
 * dominates. Returns how many are left. */
static uint16_t prune(spr_catalogue *self, size_t base) {
    spr_algebra *algebra = self->components.algebra;
    spr_remnant *options = self->stack.items + base;
    size_t count = self->stack.count - base, kept = 0;
    spr_value heaviest = options->weight;
    for (size_t i = 1; i < count; i++)
        if (spr_weight_stop(algebra, options[i].weight) > spr_weight_stop(algebra, heaviest))
            heaviest = options[i].weight;
    spr_value bar = spr_weight_add(algebra, heaviest, spr_weight_of(-2));
    for (size_t i = 0; i < count; i++) {
        size_t same = 0;
        if (spr_weight_at_most(algebra, options[i].weight, bar)) continue;
        while (same < kept && memcmp(&options[same], &options[i], offsetof(spr_remnant, weight)) != 0) same++;
        if (same == kept) options[kept++] = options[i];
    }
    self->stack.count = base + kept;
    return (uint16_t)kept;
}

/* The piece has stones of both players. Returns what it is equal to, as `viewer` sees it. */
static spr_remnant add_strip(spr_catalogue *self, piece at, unsigned viewer, bool is_own_negative) {
    spr_component component = {0};
    size_t base = self->stack.count;
    uint32_t moves = 0;
    for (unsigned side = 0; side < 2 && is_running(self); side++) {
        size_t first = self->stack.count;
        for (uint32_t place = at.first; place + 1 < at.end; place++) {
            if (owner(self, at, place) == owner(self, at, place + 1)) continue;
            spr_remnant option = option_of(self, at, place, side ^ viewer);
            *SPR_PUSH(&self->stack) = option;
            moves += !side;
        }
        component.counts[side] = prune(self, first);
    }
    component.size = moves + (at.end - at.first) / 2;
    spr_value value;
    spr_remnant equal = is_running(self) && find_small_value(self, component.counts, &value)
                            ? find_value(self, value)
                            : add_component(self, component, is_own_negative);
    self->stack.count = base;
    return equal;
}

/* A strip, its reverse and their negatives share a name: the length, and then the lesser of the bits from
 * either end, which say whether each stone's owner differs from that of the first.
 *
 * Returns twice the name's number, plus 1 if it names the negative; or SPR_NO_KEY for a strip without moves.
 */
static size_t name_piece(spr_catalogue *self, piece at) {
    uint64_t names[2][1 + SPR_MASK_WORDS] = {{at.end - at.first}, {at.end - at.first}}, any = 0;
    const unsigned ends[] = {owner(self, at, at.first), owner(self, at, at.end - 1)};
    for (uint32_t i = 0; i < at.end - at.first; i++) {
        any |= names[0][1 + i / 64] |= (uint64_t)(owner(self, at, at.first + i) ^ ends[0]) << i % 64;
        names[1][1 + i / 64] |= (uint64_t)(owner(self, at, at.end - 1 - i) ^ ends[1]) << i % 64;
    }
    if (!any || !spr_keep_going(&self->components.algebra->stop_check, STEPS_PER_STONE * **names))
        return SPR_NO_KEY;
    size_t bytes = (1 + spr_divide_up(**names, 64)) * sizeof **names;
    int order = memcmp(names[0], names[1], bytes);
    unsigned end = order > 0;
    size_t number = spr_key_set_find(&self->names, names[end], bytes);
    if (number == SPR_NO_KEY)
        number =
            record(self, names[end], bytes, add_strip(self, at, ends[end], !order && ends[0] != ends[1]));
    return number == SPR_NO_KEY ? SPR_NO_KEY : 2 * number + ends[end];
}

/* Each piece is met many times, so `pieces` keeps what name_piece said, plus 2; it is 0 until then. */
static inline spr_remnant find_piece(spr_catalogue *self, piece at, unsigned side) {
    if (at.end < at.first + 2) return (spr_remnant){0};
    uint32_t *known =
        &self->pieces.items[2 * (at.end * (at.end - 1) + 2 * at.first + at.changed[0]) + at.changed[1]];
    if (!*known) *known = (uint32_t)(name_piece(self, at) + 2);
    return *known == 1 ? (spr_remnant){0} : recorded(self, *known / 2 - 1, (*known & 1) ^ side);
}

spr_remnant spr_catalogue_find(spr_catalogue *self, const uint8_t *owners, uint32_t length) {
    size_t count = (size_t)2 * length * (length + 1);
    self->owners = owners;
    memset(SPR_RESIZE(&self->pieces, count), 0, count * sizeof *self->pieces.items);
    return find_piece(self, (piece){.end = length}, 0);
}
