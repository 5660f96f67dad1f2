/* Sorting the short lists of the hot paths without a call for each comparison. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct spr_ranked {
    uint64_t rank;
    uint32_t item;
} spr_ranked;

/* By rank, and then by item. */
void spr_sort_ranked(spr_ranked *items, size_t count);
void spr_sort_numbers(uint32_t *items, size_t count);
