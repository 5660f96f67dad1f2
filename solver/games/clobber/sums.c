#include "solver/games/clobber/sums.h"

enum { STEPS_PER_NODE = 40, STEPS_PER_MOVE = 8, COMPONENTS_PER_WORD = 64 / SPR_COMPONENT_BITS };
enum { IN_UPS = SPR_MASK_BITS }; /* the place of a move that is in no component */

/* The weights of the features that put moves in order. */
enum { RANK_OF_WEIGHT = 24, RANK_OF_COMPONENT = 3, RANK_OF_UPS = 5, RANK_OF_ZERO = 1 << 14 };

typedef struct spr_sum_move {
    uint32_t place;     /* in the sum */
    spr_remnant option; /* with the weight of the whole sum after the move */
} sum_move;

/* What is known of a sum, for the side that is to move. An entry of the table holds both sets. */
typedef struct verdicts {
    spr_heaps won, lost;
} verdicts;

/* A component cancels its negative. */
static inline void add_component(spr_strip_sum *sum, uint32_t component) {
    if (!component) return;
    uint32_t *held = sum->components, at = 0;
    while (at < sum->count && held[at] > (component | 1)) at++;
    if (at < sum->count && held[at] == spr_form_negative(component)) {
        for (sum->count--; at < sum->count; at++) held[at] = held[at + 1];
        return;
    }
    for (sum->count++; at < sum->count; at++) {
        uint32_t next = held[at];
        held[at] = component;
        component = next;
    }
}

static inline void add_all_but_weight(spr_strip_sum *sum, spr_remnant remnant) {
    sum->ups += remnant.ups;
    sum->nimber ^= remnant.nimber;
    add_component(sum, remnant.components[0]);
    add_component(sum, remnant.components[1]);
}

void spr_strip_sum_add(spr_algebra *algebra, spr_strip_sum *sum, spr_remnant remnant) {
    sum->weight = spr_weight_add(algebra, sum->weight, remnant.weight);
    add_all_but_weight(sum, remnant);
}

/* Gives the sum after a move, as the opponent sees it. The sum's own nimber is by now among the heaps. */
static inline void play(const spr_strip_sum *sum, const sum_move *move, spr_strip_sum *after) {
    after->weight = spr_value_negative(move->option.weight);
    after->ups = -sum->ups;
    after->nimber = after->count = 0;
    for (uint32_t i = 0; i < sum->count; i++)
        if (i != move->place) after->components[after->count++] = spr_form_negative(sum->components[i]);
    add_all_but_weight(after, spr_remnant_for(move->option, 1));
}

/* A heavy move is likely to win, and one that leaves little beside the first component is quick to prove. */
uint32_t spr_strip_sum_rank(const spr_components *all, const spr_strip_sum *sum) {
    uint32_t sizes = 0, largest = 0;
    for (uint32_t i = 0; i < sum->count; i++) {
        uint32_t size = spr_component_at(all, sum->components[i])->size;
        sizes += size + RANK_OF_COMPONENT;
        largest = size > largest ? size : largest;
    }
    int32_t lead = spr_weight_stop(all->algebra, spr_value_negative(sum->weight)) / (SPR_CODE_OF_ONE / 8);
    return sizes - largest + (sum->ups ? RANK_OF_UPS : 0) +
           (uint32_t)(RANK_OF_ZERO - RANK_OF_WEIGHT * lead / 8);
}

/* The heaps that, with the nimber added, make those of the set. */
static inline spr_heaps beside(spr_heaps heaps, uint32_t nimber) {
    static const spr_heaps lower[] = {0x5555, 0x3333, 0x0f0f, 0x00ff};
    SPR_EACH_BIT(i, nimber)
        heaps = (heaps & SPR_LARGE_HEAPS) | (heaps & lower[i]) << (1 << i) | (heaps >> (1 << i) & lower[i]);
    return heaps;
}

typedef struct sum_key {
    uint64_t words[SPR_MASK_BITS / 2 / COMPONENTS_PER_WORD + 1];
} sum_key;

/* The ups come first, and then the components. */
static inline spr_key key_of(const spr_strip_sum *sum, sum_key *key) {
    uint64_t *word = key->words;
    *word = (uint32_t)(sum->ups + 2 * SPR_MASK_BITS);
    for (uint32_t i = 0, field = 1; i < sum->count; i++, field++) {
        if (field == COMPONENTS_PER_WORD) *++word = field = 0;
        *word |= (uint64_t)sum->components[i] << SPR_COMPONENT_BITS * field;
    }
    return (spr_key){key->words, (size_t)(word - key->words) + 1};
}

/* It ignores the sum's nimber. */
static inline verdicts recall(const spr_sum_search *search, const spr_strip_sum *sum) {
    if (!sum->count && !sum->ups) return (verdicts){SPR_ALL_HEAPS - 1, 1};
    sum_key room;
    spr_key key = key_of(sum, &room);
    uint64_t entry = spr_table_find(search->table, key, spr_key_hash(key));
    return (verdicts){entry & SPR_ALL_HEAPS, entry >> (SPR_HEAPS + 1) & SPR_ALL_HEAPS};
}

static void remember(spr_sum_search *search, const spr_strip_sum *sum, verdicts found, uint64_t work) {
    sum_key room;
    spr_key key = key_of(sum, &room);
    spr_table_store(search->table, key, spr_key_hash(key),
                    spr_entry_of(found.won | (uint64_t)found.lost << (SPR_HEAPS + 1), work));
}

/* Lists a move unless its weight loses. `rest` is that of the rest of the sum. True if its weight wins. */
static inline bool list_move(spr_sum_search *search, uint32_t place, const spr_remnant *option,
                             spr_value rest) {
    spr_algebra *algebra = search->components->algebra;
    if (!spr_weight_at_most(algebra, spr_value_negative(rest), option->weight)) return false;
    sum_move *move = SPR_PUSH(&search->moves);
    *move = (sum_move){place, *option};
    move->option.weight = spr_weight_add(algebra, rest, option->weight);
    return spr_weight_at_most(algebra, spr_weight_of(2), move->option.weight);
}

/* True, with the list unfinished, if one wins by weight. Left moves from any ups to 0, and from downs to a
 * down fewer and a star. */
static bool list_moves(spr_sum_search *search, const spr_strip_sum *sum) {
    const spr_components *all = search->components;
    for (uint32_t place = 0; place < sum->count; place++) {
        uint32_t component = sum->components[place];
        if (place && component == sum->components[place - 1]) continue;
        spr_value rest =
            spr_weight_add(all->algebra, sum->weight,
                           spr_value_for(spr_component_at(all, component)->weight, ~component & 1));
        const spr_remnant *options = spr_component_options(all, component);
        for (uint32_t i = 0; i < spr_component_count_options(all, component); i++)
            if (list_move(search, place, &options[i], rest)) return true;
    }
    int16_t change = (int16_t)(sum->ups > 0 ? -sum->ups : 1);
    const spr_remnant in_ups = {.ups = change, .nimber = sum->ups < 0, .weight = spr_weight_of(change)};
    return sum->ups && list_move(search, IN_UPS, &in_ups, sum->weight);
}

static spr_heaps solve(spr_sum_search *search, const spr_strip_sum *sum, spr_heaps wanted);

/* Asks the table about the moves from `first` on, and ranks those that it leaves open. Returns the heaps that
 * it shows to be won. */
static spr_heaps rank_moves(spr_sum_search *search, const spr_strip_sum *sum, size_t first,
                            spr_heaps wanted) {
    spr_heaps won = 0;
    spr_strip_sum after;
    for (size_t i = first; i < search->moves.count && wanted & ~won; i++) {
        play(sum, &search->moves.items[i], &after);
        verdicts known = recall(search, &after);
        won |= beside(known.lost, after.nimber);
        if (wanted & ~won & ~beside(known.won, after.nimber))
            *SPR_PUSH(&search->order) =
                (spr_ranked){spr_strip_sum_rank(search->components, &after), (uint32_t)i};
    }
    return won;
}

/* The heaps beside which a move in the sum itself wins. It may leave out those that are not wanted. */
static spr_heaps try_moves(spr_sum_search *search, const spr_strip_sum *sum, spr_heaps wanted) {
    spr_stop_check *stop_check = spr_algebra_stop_check(search->components->algebra);
    size_t first_move = search->moves.count, first = search->order.count;
    spr_heaps won = list_moves(search, sum) ? SPR_ALL_HEAPS : rank_moves(search, sum, first_move, wanted);
    spr_keep_going(stop_check, STEPS_PER_NODE + STEPS_PER_MOVE * (search->moves.count - first_move));
    if (wanted & ~won && search->order.count > first)
        spr_sort_ranked(search->order.items + first, search->order.count - first);
    spr_strip_sum after;
    for (size_t i = first; i < search->order.count && wanted & ~won && stop_check->stop == SPR_RUNNING; i++) {
        play(sum, &search->moves.items[search->order.items[i].item], &after);
        won |= wanted & ~won & ~solve(search, &after, wanted & ~won);
    }
    search->moves.count = first_move;
    search->order.count = first;
    return won;
}

/* The same for a move in the heap, which wins only if it leaves a loss for Right. */
static spr_heaps try_smaller_heaps(spr_sum_search *search, const spr_strip_sum *sum, spr_heaps wanted) {
    spr_strip_sum after;
    play(sum, &(sum_move){.place = IN_UPS}, &after);
    for (spr_heaps heap = 1; 2 * heap <= wanted; heap *= 2)
        if (!solve(search, &after, heap)) return SPR_ALL_HEAPS & ~(2 * heap - 1);
    return 0;
}

/* Those of the wanted heaps beside which Left wins, for a sum whose weight is at most 0.
 *
 * A move in the heap can win only at the weight 0. There Left wins beside a remote star, so the large heaps
 * are all wins unless the sum is itself a large nimber, which this search cannot express. */
static spr_heaps solve(spr_sum_search *search, const spr_strip_sum *sum, spr_heaps wanted) {
    spr_stop_check *stop_check = spr_algebra_stop_check(search->components->algebra);
    verdicts known = recall(search, sum);
    spr_heaps open = beside(wanted, sum->nimber) & ~known.won & ~known.lost;
    if (open && search->nodes >= search->last_node) spr_request_stop(stop_check, SPR_STOP_INTERNAL);
    if (open && stop_check->stop == SPR_RUNNING) {
        uint64_t began = search->nodes++;
        bool is_level = spr_value_equal(sum->weight, spr_weight_of(0));
        known.won |= try_moves(search, sum, open);
        if (is_level && open & ~known.won) known.won |= try_smaller_heaps(search, sum, open & ~known.won);
        known.lost |= open & ~known.won;
        if (is_level && known.lost & SPR_LARGE_HEAPS && stop_check->stop == SPR_RUNNING)
            spr_request_stop(stop_check, SPR_STOP_OVERFLOW);
        if (stop_check->stop == SPR_RUNNING) remember(search, sum, known, search->nodes - began);
    }
    return beside(known.won, sum->nimber) & wanted;
}

bool spr_strip_sum_is_won(spr_sum_search *search, const spr_strip_sum *sum) {
    spr_algebra *algebra = search->components->algebra;
    return !spr_weight_at_most(algebra, sum->weight, spr_weight_of(0)) ||
           (!spr_weight_at_most(algebra, sum->weight, spr_weight_of(-2)) && solve(search, sum, 1));
}

spr_heaps spr_component_winning_heaps(spr_sum_search *search, uint32_t component, spr_heaps wanted) {
    return try_moves(search, &(spr_strip_sum){.count = 1, .components = {component}}, wanted) & wanted;
}
