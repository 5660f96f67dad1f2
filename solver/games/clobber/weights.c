/* The calculus of Winning Ways: a game weighs {Left's options - 2 | Right's options + 2}, unless an integer
 * lies between those. Then it weighs the greatest such integer if it exceeds a remote star, the least if it
 * is below one, and otherwise 0. */
#include "solver/games/clobber/weights.h"

/* Appends the weights of Left's options, less 2. Returns the least integer that none of those reaches. */
static int32_t list_weights(const spr_components *all, uint32_t component, spr_value *weights) {
    const spr_remnant *options = spr_component_options(all, component);
    int32_t least = -SPR_MASK_BITS;
    for (uint32_t i = 0; i < spr_component_count_options(all, component); i++) {
        weights[i] = spr_weight_add(all->algebra, options[i].weight, spr_weight_of(-2));
        int32_t floor = (spr_weight_stop(all->algebra, weights[i]) & -SPR_CODE_OF_ONE) / SPR_CODE_OF_ONE;
        if (floor >= least)
            least = floor + spr_weight_at_most(all->algebra, spr_weight_of(floor), weights[i]);
    }
    return least;
}

/* The heaps beside which Left has no winning move in the component. */
static spr_heaps failures(spr_sum_search *search, uint32_t component, spr_heaps wanted) {
    return wanted & ~spr_component_winning_heaps(search, component, wanted);
}

/* For a component with an option of weight at least 1, by which Left wins beside a remote star. Right wins
 * there too if the component is at most some nimber. That is the first heap beside which Left has no winning
 * move, unless Left can move from it to a heap beside which Right has none. */
static bool exceeds_remote_star(spr_sum_search *search, uint32_t component) {
    spr_heaps failed = failures(search, component, SPR_ALL_HEAPS), smaller = (failed & -failed) - 1;
    return !failed || (smaller && failures(search, spr_form_negative(component), smaller));
}

/* For a component in which neither side has such an option: the first heap beside which a side has no winning
 * move decides. Returns 1 if the component exceeds a remote star, -1 if it is below one, and else 0. */
static int compare_by_heaps(spr_sum_search *search, uint32_t component) {
    for (spr_heaps heap = 1; heap < SPR_LARGE_HEAPS; heap *= 2) {
        bool at_most = failures(search, component, heap),
             at_least = failures(search, spr_form_negative(component), heap);
        if (at_most || at_least) return at_least - at_most;
    }
    return spr_request_stop(spr_algebra_stop_check(search->components->algebra), SPR_STOP_OVERFLOW);
}

spr_value spr_component_weigh(spr_sum_search *search, uint32_t component) {
    const spr_components *all = search->components;
    uint32_t negative = spr_form_negative(component), lefts = spr_component_count_options(all, component),
             rights = spr_component_count_options(all, negative);
    spr_value weights[2 * SPR_MASK_BITS], weight = {0};
    int32_t least = list_weights(all, component, weights),
            most = -list_weights(all, negative, weights + lefts);
    if (least > most) {
        for (uint32_t i = lefts; i < lefts + rights; i++) weights[i] = spr_value_negative(weights[i]);
        spr_value_of_options(all->algebra, weights, lefts, rights, SPR_EXACT, &weight);
        return weight;
    }
    /* A game exceeds a remote star exactly when it weighs at least 1. */
    if (least == most || least > 0) return spr_weight_of(most);
    if (most < 0) return spr_weight_of(least);
    int side = !least  ? exceeds_remote_star(search, component)
               : !most ? -exceeds_remote_star(search, negative)
                       : compare_by_heaps(search, component);
    return spr_weight_of(side > 0 ? most : side < 0 ? least : 0);
}
