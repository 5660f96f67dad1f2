#include "jobs/verify/families.h"

#include <string.h>

#include "base/numbers.h"
#include "io/expression.h"

enum { USUAL_SECONDS = 600, TRIANGLE = 3, MOST_CORE_EDGES = 100000 };

/* Reads the numbers of a call as legs. False unless the letter n stands once beside them. */
static bool read_legs(const spr_expression *call, spr_claim *claim, uint64_t *numbers) {
    uint64_t growing = 0;
    for (size_t i = 0; i < call->parts.count; i++) {
        const spr_expression *part = &call->parts.items[i];
        uint64_t copies = part->kind == SPR_EXPRESSION_REPEAT ? part->parts.items[1].value : 1;
        if (part->kind == SPR_EXPRESSION_REPEAT) part = &part->parts.items[0];
        copies = spr_min(copies, MOST_CORE_EDGES + 1);
        if (part->kind == SPR_EXPRESSION_GROWING) {
            growing += copies;
            continue;
        }
        claim->edges += spr_min(part->value, MOST_CORE_EDGES + 1) * copies;
        *numbers += copies;
        if (part->kind != SPR_EXPRESSION_NUMBER || claim->edges > MOST_CORE_EDGES ||
            !spr_plain_core_add_legs(&claim->core, (uint32_t)part->value, (uint32_t)copies))
            return false;
    }
    return growing == 1;
}

/* The columns of the recurrence are about the simplest core that makes the same graphs. */
static spr_growth read_spider(spr_claim *claim) {
    claim->index = 1;
    if (claim->core.legs[0].length < claim->edges)
        return claim->core.legs[0].length == 1 ? SPR_BROOM_GROWTH : SPR_CORE_GROWTH;
    claim->index += claim->edges;
    claim->core = (spr_plain_core){0};
    claim->edges = 0;
    return SPR_CORE_GROWTH;
}

static spr_growth read_family(const spr_expression *call, spr_claim *claim) {
    uint64_t numbers = 0;
    if (call->kind != SPR_EXPRESSION_CALL || !read_legs(call, claim, &numbers)) return SPR_UNKNOWN_GROWTH;
    if (strcmp(call->name, "spider") == 0) return read_spider(claim);
    if (call->parts.items[0].kind == SPR_EXPRESSION_NUMBER) return SPR_UNKNOWN_GROWTH;
    if (strcmp(call->name, "path") == 0 && numbers == 0) return SPR_CORE_GROWTH;
    if (strcmp(call->name, "broom") == 0 && numbers == 1) return SPR_BROOM_GROWTH;
    if (strcmp(call->name, "cycle") == 0 && numbers == 0) {
        claim->first = TRIANGLE;
        return SPR_CYCLE_GROWTH;
    }
    if (!numbers) claim->edges = TRIANGLE;
    claim->core = (spr_plain_core){.cycle = (uint32_t)claim->edges};
    bool tadpole = strcmp(call->name, "tadpole") == 0 && numbers <= 1 && claim->edges >= TRIANGLE;
    return tadpole ? SPR_CORE_GROWTH : SPR_UNKNOWN_GROWTH;
}

spr_claim *spr_claims_add(spr_claims *claims, const spr_cell *label, uint64_t row) {
    spr_claim *claim = SPR_PUSH(claims);
    *claim =
        (spr_claim){.label = spr_copy_text(label->text, label->length), .row = row, .rows = 1, .first = 1};
    spr_expression call;
    if (spr_expression_parse(claim->label, &call, &(spr_error){0})) {
        claim->growth = read_family(&call, claim);
        spr_expression_free(&call);
    }
    return claim;
}

void spr_claims_free(spr_claims *claims) {
    for (size_t i = 0; i < claims->count; i++) free(claims->items[i].label);
    free(claims->items);
}

/* Brooms must come by their leaves. Small cores come first, so that a hopeless one hides no other. */
static int by_size(const void *left, const void *right) {
    const spr_claim *a = left, *b = right;
    return a->edges != b->edges ? (a->edges > b->edges ? 1 : -1) : (a->row > b->row) - (a->row < b->row);
}

typedef struct run {
    spr_audit *audit;
    uint64_t done, total;
    uint64_t
        missed[SPR_STOP_TIME + 1]; /* by the reason; SPR_RUNNING if the engine does not know the family */
    const spr_claim *first_missed[SPR_STOP_TIME + 1];
} run;

static void show_progress(void *context, spr_watch *watch) {
    (void)watch;
    run *self = context;
    spr_progress_show(&self->audit->progress, "families", self->done, self->total);
}

static uint64_t horizon_of(const spr_claims *claims) {
    uint64_t horizon = 1;
    for (size_t i = 0; i < claims->count; i++) {
        const spr_claim *claim = &claims->items[i];
        if (claim->last_n == UINT64_MAX) return UINT64_MAX;
        if (claim->last_n >= claim->first)
            horizon = spr_max(horizon, claim->last_n - claim->first + claim->index + 1);
    }
    return horizon;
}

static const spr_plain_sequence *sequence_of(spr_plain_engine *engine, const spr_claim *claim) {
    switch (claim->growth) {
    case SPR_CORE_GROWTH: return spr_plain_core_sequence(engine, &claim->core);
    case SPR_BROOM_GROWTH: return spr_plain_broom_sequence(engine, (uint32_t)claim->edges);
    case SPR_CYCLE_GROWTH: return spr_plain_cycle_sequence(engine);
    default: return NULL;
    }
}

static void report(const run *self, const spr_plain_engine *engine) {
    static const char *const reasons[] = {[SPR_RUNNING] = "beyond the plain engine",
                                          [SPR_STOP_MEMORY] = "out of memory (raise --memory)",
                                          [SPR_STOP_TIME] = "out of time (raise --time-limit)"};
    if (engine->scanned)
        spr_audit_passed(self->audit, "plain engine",
                         "begins as the quadratic recurrence does on %" PRIu64 " sequences", engine->scanned);
    for (size_t i = 0; i < SPR_COUNT(reasons); i++)
        if (self->missed[i])
            spr_audit_skipped(self->audit, "families", "%" PRIu64 ", such as %.100s: %s", self->missed[i],
                              self->first_missed[i]->label, reasons[i]);
}

uint64_t spr_claims_recompute(spr_audit *audit, spr_claims *claims, spr_claim_check *check, void *context) {
    run self = {.audit = audit, .total = claims->count};
    spr_watch watch = {
        .deadline = spr_audit_deadline(audit, USUAL_SECONDS), .poll = show_progress, .context = &self};
    spr_plain_engine *engine =
        spr_plain_engine_create((spr_plain_limits){horizon_of(claims), &audit->team->budget, &watch});
    if (claims->count) qsort(claims->items, claims->count, sizeof *claims->items, by_size);
    uint64_t checked = 0;
    for (; self.done < claims->count && !engine->disagrees; self.done++) {
        const spr_claim *claim = &claims->items[self.done];
        if (!claim->last_n || claim->row > audit->wrong_row) continue;
        if (watch.stop == SPR_STOP_MEMORY) watch.stop = SPR_RUNNING; /* another family may need less */
        const spr_plain_sequence *sequence = watch.stop == SPR_RUNNING ? sequence_of(engine, claim) : NULL;
        if (engine->disagrees) {
            spr_audit_fault(audit, claim->row, claim->label,
                            "verify's own engine differs from the quadratic recurrence; please report this");
        } else if (sequence) {
            check(context, claim, sequence);
            checked++;
        } else if (!self.missed[watch.stop]++) {
            self.first_missed[watch.stop] = claim;
        }
    }
    report(&self, engine);
    spr_plain_engine_destroy(engine);
    return checked;
}
