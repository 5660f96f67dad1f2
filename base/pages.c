#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/numbers.h"

enum { HUGE_PAGE = 2 << 20 };

void *spr_pages_take(spr_budget *budget, size_t bytes) {
    if (!spr_budget_take(budget, bytes)) return NULL;
    size_t slack = bytes >= HUGE_PAGE ? HUGE_PAGE : 0, length = spr_round_up(bytes, (size_t)getpagesize());
    char *block = mmap(NULL, length + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) {
        spr_budget_give(budget, bytes);
        return NULL;
    }
    if (!slack) return block;
    size_t before = -(uintptr_t)block % HUGE_PAGE;
    if (before) munmap(block, before);
    munmap(block + before + length, slack - before);
    madvise(block + before, length, MADV_HUGEPAGE);
    return block + before;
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
