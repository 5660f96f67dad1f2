/* The memo of the plain forms. */
#include <string.h>

#include "base/numbers.h"
#include "solver/plain/forms.h"

enum { FEWEST_SLOTS = 256, MOST_SLOTS = 1 << 23 };

typedef struct spr_plain_note {
    spr_plain_key key; /* without a topic in a free slot */
    union {
        int64_t number;
        spr_plain_form form;
    };
} note;

void spr_plain_memo_forget(spr_plain_forms *forms) {
    spr_budget_free(forms->budget, forms->memo, forms->slots * sizeof(note));
    forms->memo = NULL;
    forms->slots = forms->used = 0;
}

/* The slot that holds the key, or the free one where it belongs. */
static note *slot_of(note *memo, size_t slots, spr_plain_key key) {
    for (uint64_t at = spr_mix(key.first + spr_mix(key.second + spr_mix(key.topic)));; at++) {
        note *slot = &memo[at & (slots - 1)];
        if (!slot->key.topic ||
            (slot->key.topic == key.topic && slot->key.first == key.first && slot->key.second == key.second))
            return slot;
    }
}

static const note *recall(spr_plain_forms *forms, spr_plain_key key) {
    static const note nothing = {.number = 0};
    if (!spr_watch_spend(&forms->watch, 1)) return &nothing;
    const note *slot = forms->memo ? slot_of(forms->memo, forms->slots, key) : NULL;
    return slot && slot->key.topic ? slot : NULL;
}

bool spr_plain_recall(spr_plain_forms *forms, spr_plain_key key, int64_t *answer) {
    const note *known = recall(forms, key);
    if (known) *answer = known->number;
    return known != NULL;
}

bool spr_plain_recall_form(spr_plain_forms *forms, spr_plain_key key, spr_plain_form *answer) {
    const note *known = recall(forms, key);
    if (known) *answer = known->key.topic ? known->form : &spr_plain_zero;
    return known != NULL;
}

static bool enlarge(spr_plain_forms *forms) {
    size_t slots = forms->slots ? 2 * forms->slots : FEWEST_SLOTS, used = forms->used;
    note *memo =
        slots <= MOST_SLOTS ? spr_budget_realloc(forms->budget, NULL, 0, slots * sizeof *memo) : NULL;
    if (!memo) return false;
    memset(memo, 0, slots * sizeof *memo);
    for (size_t i = 0; i < forms->slots; i++)
        if (forms->memo[i].key.topic) *slot_of(memo, slots, forms->memo[i].key) = forms->memo[i];
    spr_plain_memo_forget(forms);
    forms->memo = memo;
    forms->slots = slots;
    forms->used = used;
    return true;
}

static void remember(spr_plain_forms *forms, note found) {
    if (spr_plain_stopped(forms)) return;
    if (2 * forms->used >= forms->slots && !enlarge(forms)) {
        spr_watch_stop(&forms->watch, SPR_STOP_MEMORY);
        return;
    }
    note *slot = slot_of(forms->memo, forms->slots, found.key);
    forms->used += !slot->key.topic;
    *slot = found;
}

int64_t spr_plain_remember(spr_plain_forms *forms, spr_plain_key key, int64_t answer) {
    remember(forms, (note){key, .number = answer});
    return answer;
}

spr_plain_form spr_plain_remember_form(spr_plain_forms *forms, spr_plain_key key, spr_plain_form answer) {
    remember(forms, (note){key, .form = answer});
    return answer;
}
