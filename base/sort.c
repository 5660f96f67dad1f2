#include "base/sort.h"

#include <stdbool.h>
#include <stdlib.h>

enum { SHORT = 24 };

static bool precedes(spr_ranked a, spr_ranked b) {
    return a.rank < b.rank || (a.rank == b.rank && a.item < b.item);
}

/* Shell sort: insertion sort on a short list, and close to linear on one that is nearly in order. */
void spr_sort_ranked(spr_ranked *items, size_t count) {
    size_t gap = 1;
    while (count > SHORT && gap < count / 6) gap = gap * 9 / 4 + 2;
    for (;; gap = gap > 4 ? (gap - 1) * 4 / 9 : 1) {
        for (size_t i = gap; i < count; i++) {
            spr_ranked moving = items[i];
            size_t j = i;
            for (; j >= gap && precedes(moving, items[j - gap]); j -= gap) items[j] = items[j - gap];
            items[j] = moving;
        }
        if (gap == 1) return;
    }
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

void spr_sort_numbers(uint32_t *items, size_t count) {
    size_t sorted = 1;
    while (sorted < count && items[sorted - 1] <= items[sorted]) sorted++;
    if (sorted < count) qsort(items, count, sizeof *items, compare_numbers);
}
