/* A record of facts is a span as it lies in memory, and then its bytes. */
#include "partition/ledger_file.h"

#include <string.h>

#include "base/clock.h"

static const spr_aid aid = {.name = "ledger"};

static bool write_span(spr_span span, spr_records *file, spr_bytes *record, spr_error *error) {
    if (span.segment.kind != SPR_SEGMENT_ANSWERED && span.segment.kind != SPR_SEGMENT_HARD) return true;
    if (span.since != 0) span.segment.spent += spr_now() - span.since;
    record->size = 0;
    spr_bytes_put(record, &span, sizeof span);
    spr_bytes_put(record, span.bytes.data, span.bytes.size);
    return spr_records_put(file, SPR_AID_FACTS, record->data, record->size, error);
}

bool spr_ledger_save(const spr_ledger *ledger, spr_checkpoint *checkpoint, const void *notes, size_t size,
                     spr_error *error) {
    spr_records file;
    spr_bytes record = {0};
    bool ok = spr_aid_create(checkpoint, &aid, &file, error) &&
              spr_records_put(&file, SPR_AID_SUMMARY, notes, size, error);
    for (const spr_span *span = ledger->head; ok && span; span = span->next)
        ok = write_span(*span, &file, &record, error);
    for (size_t i = ledger->recalled; ok && i < ledger->remembered.count; i++)
        ok = write_span(ledger->remembered.items[i], &file, &record, error);
    spr_bytes_free(&record);
    return spr_aid_finish(checkpoint, &aid, &file, ok, true, error);
}

static bool remember(void *context, spr_reader facts) {
    spr_ledger *ledger = context;
    spr_span saved, *span = SPR_PUSH(&ledger->remembered);
    memcpy(&saved, spr_reader_take(&facts, sizeof saved), sizeof saved);
    *span = (spr_span){.place = saved.place, .segment = saved.segment, .splits = saved.splits};
    spr_bytes_put(&span->bytes, facts.at, facts.left);
    return true;
}

bool spr_ledger_load(spr_ledger *ledger, spr_checkpoint *checkpoint, void *notes, size_t size,
                     spr_error *error) {
    spr_records file;
    if (!spr_aid_open(checkpoint, &aid, &file, error)) return false;
    spr_bytes summary = {0};
    bool ok = !file.path || spr_records_next(&file, SPR_AID_SUMMARY, &summary, error) == SPR_READ;
    if (ok && summary.data && summary.size == size) memcpy(notes, summary.data, size);
    spr_bytes_free(&summary);
    ok = ok && spr_aid_read(&file, SPR_AID_FACTS, remember, ledger, error);
    spr_records_close(&file);
    return ok;
}
