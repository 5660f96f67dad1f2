#include "solver/plain/verdicts.h"

#include <string.h>

#include "base/numbers.h"

enum { FEWEST_SLOTS = 256, MOST_SLOTS = 1 << 23 };
enum { FREE, NO, YES };

void spr_plain_verdicts_reset(spr_plain_verdicts *memo, size_t width) {
    spr_budget_free(memo->budget, memo->entries, memo->slots * (memo->width + 1));
    *memo = (spr_plain_verdicts){.budget = memo->budget, .watch = memo->watch, .width = width};
}

/* The slot that holds the key, or the free one where it belongs. */
static uint8_t *slot_of(const spr_plain_verdicts *memo, const uint8_t *key) {
    uint64_t hash = 0;
    for (size_t i = 0; i < memo->width; i++) hash = hash * 1000003 + key[i];
    for (uint64_t at = spr_mix(hash);; at++) {
        uint8_t *slot = memo->entries + (at & (memo->slots - 1)) * (memo->width + 1);
        if (*slot == FREE || memcmp(slot + 1, key, memo->width) == 0) return slot;
    }
}

static bool enlarge(spr_plain_verdicts *memo) {
    spr_plain_verdicts larger = *memo;
    size_t size = memo->width + 1;
    larger.slots = memo->slots ? 2 * memo->slots : FEWEST_SLOTS;
    if (larger.slots > MOST_SLOTS) return false;
    larger.entries = spr_budget_realloc(memo->budget, NULL, 0, larger.slots * size);
    if (!larger.entries) return false;
    memset(larger.entries, FREE, larger.slots * size);
    for (size_t i = 0; i < memo->slots; i++) {
        const uint8_t *entry = memo->entries + i * size;
        if (*entry != FREE) memcpy(slot_of(&larger, entry + 1), entry, size);
    }
    spr_plain_verdicts_reset(memo, memo->width);
    *memo = larger;
    return true;
}

bool spr_plain_verdict_recall(spr_plain_verdicts *memo, const void *key, bool *verdict) {
    uint8_t known = memo->slots ? *slot_of(memo, key) : FREE;
    *verdict = known == YES;
    return !spr_watch_spend(&memo->watch, 1) || known != FREE;
}

bool spr_plain_verdict_remember(spr_plain_verdicts *memo, const void *key, bool verdict) {
    if (memo->watch.stop != SPR_RUNNING) return false;
    if (2 * memo->used >= memo->slots && !enlarge(memo)) return spr_watch_stop(&memo->watch, SPR_STOP_MEMORY);
    uint8_t *slot = slot_of(memo, key);
    *slot = verdict ? YES : NO;
    memcpy(slot + 1, key, memo->width);
    memo->used++;
    return verdict;
}
