#include "partition/rows/pending.h"

#include "base/clock.h"

struct spr_held_chunk {
    spr_bytes bytes;
    size_t users;
    uint64_t name;
};

static bool precedes(const spr_span *a, const spr_span *b) {
    return a->place.chunk != b->place.chunk ? a->place.chunk < b->place.chunk : a->place.row < b->place.row;
}

static void list_as_open(spr_pending_rows *pending, spr_span *span) {
    spr_span **at = SPR_PUSH(&pending->open); /* NOLINT(bugprone-sizeof-expression) */
    for (; at > pending->open.items && precedes(span, at[-1]); at--) *at = at[-1];
    *at = span;
}

static void list_as_taken(spr_pending_rows *pending, const spr_span *span) {
    spr_span **at = pending->open.items, **last = at + --pending->open.count;
    while (*at != span) at++;
    for (; at < last; at++) *at = at[1];
}

static spr_span *insert_after(spr_pending_rows *pending, spr_span *before, spr_span fields) {
    spr_span *span = spr_alloc(1, sizeof *span), **link = before ? &before->next : &pending->head;
    *span = fields;
    span->next = *link;
    span->previous = before;
    *link = *(span->next ? &span->next->previous : &pending->tail) = span;
    if (span->segment.kind != SPR_SEGMENT_ANSWERED) list_as_open(pending, span);
    pending->hard += span->segment.kind == SPR_SEGMENT_HARD;
    if (span->chunk) span->chunk->users++;
    pending->spans++;
    pending->bytes += span->bytes.size;
    pending->has_fault |= span->segment.kind == SPR_SEGMENT_FAULTY;
    return span;
}

static void remove_span(spr_pending_rows *pending, spr_span *span) {
    *(span == pending->head ? &pending->head : &span->previous->next) = span->next;
    *(span->next ? &span->next->previous : &pending->tail) = span->previous;
    pending->hard -= span->segment.kind == SPR_SEGMENT_HARD;
    if (span->chunk && !--span->chunk->users) {
        pending->bytes -= span->chunk->bytes.size;
        spr_bytes_free(&span->chunk->bytes);
        free(span->chunk);
    }
    pending->spans--;
    pending->bytes -= span->bytes.size;
    spr_bytes_free(&span->bytes);
    free(span);
}

void spr_pending_free(spr_pending_rows *pending) {
    while (pending->head) remove_span(pending, pending->head);
    for (size_t i = pending->recalled; i < pending->remembered.count; i++)
        spr_bytes_free(&pending->remembered.items[i].bytes);
    spr_free_all(pending->remembered.items, (void *)pending->open.items);
}

/* Appends a remembered span, after the untried rows of `rest` that precede it. `rest` keeps the others. */
static void recall(spr_pending_rows *pending, spr_span known, spr_span *rest) {
    rest->segment.rows = known.place.row - rest->place.row;
    if (rest->segment.rows) insert_after(pending, pending->tail, *rest);
    if (known.segment.kind == SPR_SEGMENT_ANSWERED)
        pending->rows_done += known.segment.rows;
    else
        known.chunk = rest->chunk;
    insert_after(pending, pending->tail, known);
    rest->place.row = known.place.row + known.segment.rows;
}

spr_span *spr_pending_add_chunk(spr_pending_rows *pending, spr_bytes chunk, spr_row_place place) {
    spr_span rest = {
        .chunk = spr_alloc(1, sizeof *rest.chunk), .place = place, .segment.kind = SPR_SEGMENT_UNTRIED};
    *rest.chunk = (spr_held_chunk){chunk, .name = ++pending->chunks};
    pending->bytes += chunk.size;
    for (; pending->recalled < pending->remembered.count; pending->recalled++) {
        spr_span *known = &pending->remembered.items[pending->recalled];
        if (known->place.chunk > place.chunk) break;
        if (known->place.chunk == place.chunk && known->place.stamp == place.stamp &&
            known->place.row >= rest.place.row)
            recall(pending, *known, &rest);
        else
            spr_bytes_free(&known->bytes);
    }
    rest.segment.rows = UINT64_MAX - rest.place.row;
    spr_span *span = insert_after(pending, pending->tail, rest);
    return rest.place.row == place.row ? span : NULL;
}

void spr_pending_add_fault(spr_pending_rows *pending, const spr_error *error) {
    spr_span span = {.place.chunk = UINT64_MAX, .segment.kind = SPR_SEGMENT_FAULTY};
    spr_bytes_put(&span.bytes, error, sizeof *error);
    insert_after(pending, pending->tail, span);
}

void spr_pending_assign(spr_pending_rows *pending, spr_span *span, spr_row_task row_task,
                        spr_product *product) {
    list_as_taken(pending, span);
    bool counted = span->place.row + span->segment.rows <
                   UINT64_MAX; /* an uncounted span may have no rest to split off */
    if (counted && row_task.count < span->segment.rows) {
        spr_span rest = *span;
        rest.place.row += row_task.count;
        rest.segment.rows -= row_task.count;
        span->segment.rows = row_task.count;
        insert_after(pending, span, rest);
    }
    row_task.span = span;
    row_task.first = span->place.row;
    if (span->segment.kind == SPR_SEGMENT_HARD) span->since = spr_now();
    row_task.count = span->segment.rows;
    row_task.lacks_memory = span->lacks_memory;
    pending->running++;
    spr_bytes_put(&product->input, &row_task, sizeof row_task);
    product->attachment = spr_reader_of(&span->chunk->bytes);
    product->attachment_name = span->chunk->name;
}

spr_row_task_summary spr_pending_enter(spr_pending_rows *pending, spr_reader result) {
    spr_row_task_summary summary;
    memcpy(&summary, spr_reader_take(&result, sizeof summary), sizeof summary);
    spr_span *old = summary.span;
    spr_row_place place = old->place;
    for (spr_span *last = old; result.left; place.row += last->segment.rows) {
        spr_span span = {.place = place, .lacks_memory = old->lacks_memory};
        memcpy(&span.segment, spr_reader_take(&result, sizeof span.segment), sizeof span.segment);
        spr_bytes_put(&span.bytes, spr_reader_take(&result, span.segment.bytes), span.segment.bytes);
        span.segment.spent += old->segment.spent;
        if (span.segment.kind == SPR_SEGMENT_HARD && !span.segment.workers)
            span.segment.workers = old->segment.workers;
        if (span.segment.kind == SPR_SEGMENT_ANSWERED) {
            pending->rows_done += span.segment.rows;
            pending->rows_answered += span.segment.rows;
        } else {
            span.chunk = old->chunk;
        }
        last = insert_after(pending, last, span);
    }
    remove_span(pending, old);
    pending->running--;
    return summary;
}

bool spr_pending_release(spr_pending_rows *pending, const spr_row_job *job, spr_error *error) {
    for (; pending->head && pending->head->segment.kind == SPR_SEGMENT_ANSWERED;
         remove_span(pending, pending->head)) {
        if (!job->receive(job->context, spr_reader_of(&pending->head->bytes), error)) return false;
        pending->rows_released += pending->head->segment.rows;
    }
    if (!pending->head || pending->head->segment.kind != SPR_SEGMENT_FAULTY) return true;
    memcpy(error, pending->head->bytes.data, sizeof *error);
    return false;
}

/* ---- The checkpoint file. Each record is the numbers of a span, followed by its bytes. ---- */

static const spr_saved_cache cache = {.name = "pending"};
static const double ticks_per_second = 1e6;

static bool write_span(spr_span span, spr_records *file, spr_bytes *record, spr_error *error) {
    const spr_segment *segment = &span.segment;
    if (segment->kind != SPR_SEGMENT_ANSWERED && segment->kind != SPR_SEGMENT_HARD) return true;
    double spent = segment->spent + (span.since != 0 ? spr_now() - span.since : 0);
    record->size = 0;
    spr_bytes_put_numbers(record, span.place.chunk, span.place.stamp, span.place.row, segment->rows,
                          segment->key, segment->kind == SPR_SEGMENT_HARD,
                          (uint64_t)(ticks_per_second * spent), segment->workers, span.splits);
    spr_bytes_put(record, span.bytes.data, span.bytes.size);
    return spr_records_put(file, SPR_CACHE_FACTS, record->data, record->size, error);
}

bool spr_pending_save(const spr_pending_rows *pending, spr_checkpoint *checkpoint, const void *notes,
                      size_t size, spr_error *error) {
    spr_records file;
    SPR_AUTO(spr_bytes) record = {0};
    bool ok = spr_cache_create(checkpoint, &cache, &file, error) &&
              spr_records_put(&file, SPR_CACHE_SUMMARY, notes, size, error);
    for (const spr_span *span = pending->head; ok && span; span = span->next)
        ok = write_span(*span, &file, &record, error);
    for (size_t i = pending->recalled; ok && i < pending->remembered.count; i++)
        ok = write_span(pending->remembered.items[i], &file, &record, error);
    return spr_cache_finish(checkpoint, &cache, &file, ok, true, error);
}

static bool remember(void *context, spr_reader facts) {
    spr_pending_rows *pending = context;
    spr_span *span = SPR_PUSH(&pending->remembered);
    *span = (spr_span){0};
    uint64_t *fields[] = {&span->place.chunk, &span->place.stamp, &span->place.row, &span->segment.rows,
                          &span->segment.key};
    for (size_t i = 0; i < SPR_COUNT(fields); i++) *fields[i] = spr_reader_number(&facts);
    span->segment.kind = spr_reader_number(&facts) ? SPR_SEGMENT_HARD : SPR_SEGMENT_ANSWERED;
    span->segment.spent = (double)spr_reader_number(&facts) / ticks_per_second;
    span->segment.workers = (uint32_t)spr_reader_number(&facts);
    span->splits = spr_reader_number(&facts);
    spr_bytes_put(&span->bytes, facts.at, facts.left);
    return true;
}

bool spr_pending_load(spr_pending_rows *pending, spr_checkpoint *checkpoint, void *notes, size_t size,
                      spr_error *error) {
    spr_records file;
    if (!spr_cache_open(checkpoint, &cache, &file, error)) return false;
    SPR_AUTO(spr_bytes) summary = {0};
    bool ok = !file.path || spr_records_next(&file, SPR_CACHE_SUMMARY, &summary, error) == SPR_READ;
    if (ok && summary.data && summary.size == size) memcpy(notes, summary.data, size);
    ok = ok && spr_cache_read(&file, SPR_CACHE_FACTS, remember, pending, error);
    spr_records_close(&file);
    return ok;
}
