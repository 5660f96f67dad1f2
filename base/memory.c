#include "base/memory.h"

#include <string.h>

#include "base/error.h"

static void *checked(void *block, size_t count, size_t size) {
    if (!block) spr_fatal("out of memory (%zu items of %zu bytes)", count, size);
    return block;
}

void *spr_alloc(size_t count, size_t size) { return checked(calloc(count ? count : 1, size), count, size); }

void *spr_realloc(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) return checked(NULL, count, size);
    return checked(realloc(block, bytes ? bytes : 1), count, size);
}

char *spr_copy_text(const char *text, size_t length) {
    char *copy = spr_alloc(length + 1, 1);
    if (length) memcpy(copy, text, length);
    return copy;
}

bool spr_budget_take(spr_budget *budget, size_t bytes) {
    size_t used = atomic_load(&budget->used);
    do {
        if (bytes > budget->limit - used) return false;
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + bytes));
    size_t peak = atomic_load(&budget->peak);
    while (peak < used + bytes && !atomic_compare_exchange_weak(&budget->peak, &peak, used + bytes)) {
    }
    return true;
}

void spr_budget_give(spr_budget *budget, size_t bytes) { atomic_fetch_sub(&budget->used, bytes); }

void *spr_budget_realloc(spr_budget *budget, void *block, size_t old_bytes, size_t new_bytes) {
    if (!spr_budget_take(budget, new_bytes - old_bytes)) return NULL;
    void *grown = realloc(block, new_bytes ? new_bytes : 1);
    if (!grown) spr_budget_give(budget, new_bytes - old_bytes);
    return grown;
}

void spr_budget_free(spr_budget *budget, void *block, size_t bytes) {
    if (block) spr_budget_give(budget, bytes);
    free(block);
}
