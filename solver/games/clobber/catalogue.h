/* Finds what each strip is equal to, and makes the components that this needs. */
#pragma once

#include "base/key_set.h"
#include "solver/games/clobber/sums.h"

/* One thread's. Use it only within the work of its algebra. If that stops, all that it holds is still true.
 */
typedef struct spr_catalogue {
    spr_components components;
    spr_sum_search search;
    uint32_t largest_added; /* a strip's value is sought if no option's sizes add up to more */

    /* Private. */
    spr_budget *budget;
    size_t charged;
    spr_store *store;
    spr_key_set names;     /* of strips and of forms */
    spr_remnants equals;   /* for each name */
    spr_remnants stack;    /* the options of those under way */
    const uint8_t *owners; /* of the strip under way */
    spr_numbers pieces;    /* of that strip; see find_piece */
} spr_catalogue;

spr_catalogue *spr_catalogue_create(spr_budget *budget);
void spr_catalogue_destroy(spr_catalogue *catalogue);

/* `owners` has 0 for each of Left's stones, and 1 for Right's. */
spr_remnant spr_catalogue_find(spr_catalogue *catalogue, const uint8_t *owners, uint32_t length);
