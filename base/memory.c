#include "base/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/numbers.h"

enum { LEAST_LIST_BYTES = 4 << 20, HUGE_PAGE = 2 << 20 };
static size_t memory_limit = SIZE_MAX;
static bool tunes_allocator;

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

static size_t take(spr_budget *budget, size_t least, size_t most) {
    size_t used = atomic_load(&budget->used), bytes = 0;
    do {
        bytes = spr_min(most, budget->limit - used);
        if (bytes < least) return 0;
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + bytes));
    size_t peak = atomic_load(&budget->peak);
    while (peak < used + bytes && !atomic_compare_exchange_weak(&budget->peak, &peak, used + bytes)) {
    }
    return bytes;
}

bool spr_budget_take(spr_budget *budget, size_t bytes) { return take(budget, bytes, bytes) == bytes; }
size_t spr_budget_take_up_to(spr_budget *budget, size_t bytes) { return take(budget, 0, bytes); }

void spr_budget_give(spr_budget *budget, size_t bytes) { atomic_fetch_sub(&budget->used, bytes); }

void *spr_budget_realloc(spr_budget *budget, void *block, size_t old_bytes, size_t new_bytes) {
    size_t charged = spr_max(old_bytes, new_bytes);
    if (!spr_budget_take(budget, charged - old_bytes)) return NULL;
    void *grown = realloc(block, new_bytes ? new_bytes : 1);
    spr_budget_give(budget, charged - (grown ? new_bytes : old_bytes));
    return grown;
}

void spr_budget_free(spr_budget *budget, void *block, size_t bytes) {
    if (block) spr_budget_give(budget, bytes);
    free(block);
}

void spr_memory_tune_allocator(void) {
    tunes_allocator = true;
    spr_memory_set_limit(memory_limit);
}

void spr_memory_set_limit(size_t bytes) {
    memory_limit = bytes;
    if (!tunes_allocator) return;
#ifdef __GLIBC__
    /* Each task frees megabytes that the next one needs again. Keeping them saves faulting them in, as long
     * as they are a small part of the limit: a freed block that is kept cannot serve a larger request. */
    mallopt(M_MMAP_THRESHOLD, (int)spr_min(32 << 20, spr_max(bytes / 512, 128 << 10)));
    mallopt(M_TRIM_THRESHOLD, (int)spr_min(256 << 20, spr_max(bytes / 32, 256 << 10)));
    /* Each arena keeps what its threads have freed. glibc reads this once, so only a real limit sets it. */
    if (bytes != SIZE_MAX) mallopt(M_ARENA_MAX, (int)spr_min(1024, spr_divide_up(bytes, 64 << 20)));
#endif
}

size_t spr_memory_limit(void) { return memory_limit; }

bool spr_list_fits(size_t bytes, unsigned parts, const char *what, spr_error *error) {
    size_t most = spr_max(memory_limit / parts, LEAST_LIST_BYTES);
    return bytes <= most || spr_fail(error, SPR_BAD_INPUT,
                                     "too large for --memory: %s would take over %zu MiB, which is all that "
                                     "it leaves them",
                                     what, most >> 20);
}

void spr_budget_charge_list(spr_budget *budget, size_t bytes) {
    if (bytes > LEAST_LIST_BYTES)
        atomic_fetch_add(&budget->listed, spr_budget_take_up_to(budget, bytes - LEAST_LIST_BYTES));
}

void spr_budget_give_lists(spr_budget *budget) {
    spr_budget_give(budget, atomic_exchange(&budget->listed, 0));
}

void *spr_pages_take(spr_budget *budget, size_t bytes) {
    if (!spr_budget_take(budget, bytes)) return NULL;
    size_t slack = bytes >= HUGE_PAGE ? HUGE_PAGE : 0, length = spr_round_up(bytes, (size_t)getpagesize());
    char *block = mmap(NULL, length + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) {
        spr_budget_give(budget, bytes);
        return NULL;
    }
    if (slack) {
        size_t before = -(uintptr_t)block % HUGE_PAGE;
        if (before) munmap(block, before);
        block += before;
        munmap(block + length, slack - before);
        madvise(block, length, MADV_HUGEPAGE);
    }
    return block;
}

void *spr_pages_take_shared(spr_budget *budget, size_t bytes) {
    void *block = spr_pages_take(budget, bytes);
    if (block && budget->place) budget->place(budget->placer, block, bytes);
    return block;
}

void spr_pages_give(spr_budget *budget, void *block, size_t bytes, bool keep_address) {
    if (!block) return;
    if (keep_address)
        madvise(block, bytes, MADV_DONTNEED);
    else
        munmap(block, bytes);
    spr_budget_give(budget, bytes);
}

void spr_pages_unmap(void *block, size_t bytes) { munmap(block, bytes); }
