/* `merge`: gives the writer the rows of all the shards, in the order in which one run would have. */
#include <inttypes.h>
#include <sys/resource.h>

#include "base/numbers.h"
#include "io/hdf5/stored_rows.h"
#include "io/hdf5/writer.h"
#include "io/tally.h"
#include "jobs/batch/sources/generated.h"
#include "jobs/output/destination.h"
#include "jobs/output/undecided_rows.h"
#include "jobs/query/options.h"
#include "jobs/results/joining.h"

typedef struct shard_file {
    const char *path;
    spr_result_file *file; /* NULL while it is closed */
    spr_stored_rows rows;
    spr_undecided_rows undecided;
} shard_file;

/* A zeroed struct is empty. */
typedef struct shard_files {
    shard_file *items; /* in order; the first stays open */
    size_t count;
    spr_bytes question; /* without a shard */
    bool has_terms;     /* it lacks --no-terms */
    spr_provenance together;
    spr_generated generated;
    spr_bytes generators; /* as text */
    char started[32];
} shard_files;

enum { MOST_NAMED = 8 };

static int64_t number_in(const spr_result_file *file, const char *fact) {
    return strtoll(spr_result_file_fact(file, fact), NULL, 10);
}

static void add_provenance(shard_files *self, const spr_result_file *file) {
    spr_provenance *all = &self->together;
    const char *started = spr_result_file_fact(file, "started");
    if (!all->started || strcmp(started, self->started) < 0)
        snprintf(self->started, sizeof self->started, "%s", started);
    all->started = self->started;
    all->seconds += strtod(spr_result_file_fact(file, "seconds"), NULL);
    all->unanswered += number_in(file, "unanswered");
    all->contradictions += number_in(file, "contradictions");
    all->ranks += number_in(file, "ranks");
    if (!all->threads) all->threads = number_in(file, "threads");
}

/* `model` is the first file given. */
static bool enrol(shard_files *self, const char *path, const spr_result_file *file, const char *model_path,
                  const spr_result_file *model, spr_error *error) {
    const char *question = spr_result_file_fact(file, "question");
    SPR_AUTO(spr_question) asked = {0};
    spr_question_read(&asked, question);
    spr_shard shard = asked.shard;
    self->has_terms = !asked.no_terms;
    size_t length = shard.count ? (size_t)(strstr(question, " --shard ") - question) : 0;
    if (!shard.count)
        return spr_fail(error, SPR_BAD_INPUT, "'%.400s' is no shard: it was made without --shard", path);
    if (!self->items) {
        spr_bytes_put(&self->question, question, length);
        self->items = spr_alloc(self->count = shard.count, sizeof *self->items);
    }
    if (length != self->question.size || memcmp(question, self->question.data, length) != 0)
        return spr_fail(error, SPR_BAD_INPUT, "'%.200s' answers another question (%.400s) than '%.200s'",
                        path, question, model_path);
    if (shard.count != self->count)
        return spr_fail(error, SPR_BAD_INPUT,
                        "'%.400s' is one of %" PRIu64 " shards, but '%.400s' is one of %zu", path,
                        shard.count, model_path, self->count);
    static const char *const alike[][2] = {{"input", "other input"},
                                           {"stream", "the graphs of another version of nauty"}};
    for (size_t i = 0; i < SPR_COUNT(alike); i++)
        if (strcmp(spr_result_file_fact(file, alike[i][0]), spr_result_file_fact(model, alike[i][0])) != 0)
            return spr_fail(error, SPR_BAD_INPUT, "'%.400s' was made from %s than '%.400s'", path,
                            alike[i][1], model_path);
    shard_file *place = &self->items[shard.number - 1];
    if (place->path)
        return spr_fail(error, SPR_BAD_INPUT, "shard %" PRIu64 " of %zu is repeated: '%.400s' and '%.400s'",
                        shard.number, self->count, place->path, path);
    place->path = path;
    add_provenance(self, file);
    return spr_generated_add(&self->generated, spr_result_file_fact(file, "generators"), error) ||
           spr_error_locate(error, "'%.400s'", path);
}

static bool none_is_missing(const shard_files *self, spr_error *error) {
    SPR_AUTO(spr_bytes) numbers = {0};
    size_t missing = 0;
    for (size_t i = 0; i < self->count; i++)
        if (!self->items[i].path && missing++ < MOST_NAMED)
            spr_bytes_printf(&numbers, "%s%zu", missing > 1 ? ", " : "", i + 1);
    if (missing)
        spr_error_set(error, SPR_BAD_INPUT, "%zu of the %zu shards %s missing: %s%s", missing, self->count,
                      missing == 1 ? "is" : "are", spr_bytes_text(&numbers),
                      missing > MOST_NAMED ? ", ..." : "");
    return !missing;
}

/* Opens one unless it is open, and checks that it has the columns of the first. */
static bool shards_open(shard_files *self, size_t number, spr_error *error) {
    shard_file *shard = &self->items[number];
    if (shard->file) return true;
    shard->file = spr_result_file_open(shard->path, error);
    if (!shard->file || !spr_stored_rows_open(&shard->rows, shard->file, error)) return false;
    spr_undecided_rows_open(&shard->undecided, shard->file, shard->rows.table);
    spr_schema own = shard->rows.schema, first = self->items->rows.schema;
    bool same = own.count == first.count;
    for (size_t i = 0; same && i < own.count; i++)
        same = own.columns[i].type == first.columns[i].type &&
               strcmp(own.columns[i].name, first.columns[i].name) == 0;
    return same || spr_fail(error, SPR_BAD_INPUT, "'%.400s' has other columns than '%.400s'", shard->path,
                            self->items->path);
}

/* Refuses missing, repeated and foreign shards. To be freed whether or not this succeeds. */
static bool shards_gather(shard_files *self, const char *const *paths, size_t count, spr_error *error) {
    *self = (shard_files){0};
    spr_result_file *model = spr_result_file_probe_and_open(*paths, error);
    if (!model) return false;
    bool ok = enrol(self, *paths, model, *paths, model, error);
    for (size_t i = 1; ok && i < count; i++) {
        spr_result_file *file = spr_result_file_probe_and_open(paths[i], error);
        ok = file && enrol(self, paths[i], file, *paths, model, error);
        if (file) spr_result_file_close(file);
    }
    spr_result_file_close(model);
    spr_generated_print(&self->generated, &self->generators);
    self->together.generators = spr_bytes_text(&self->generators);
    return ok && none_is_missing(self, error) && shards_open(self, 0, error);
}

static void close_shard(shard_file *shard) {
    spr_undecided_rows_close(&shard->undecided);
    shard->undecided = (spr_undecided_rows){0};
    spr_stored_rows_close(&shard->rows);
    if (shard->file) spr_result_file_close(shard->file);
    shard->file = NULL;
}

static void shards_close(shard_files *self, size_t number) {
    if (number) close_shard(&self->items[number]);
}

static void shards_free(shard_files *self) {
    for (size_t i = 0; i < self->count; i++) close_shard(&self->items[i]);
    spr_free_all(self->items, self->generated.families.items);
    spr_bytes_free_all(&self->generators, &self->question);
}

enum { TERMS_AT_ONCE = 1 << 16, MERGING_THREADS = 2 };

/* A shard's next origin. */
typedef struct cursor {
    spr_origin origin;
    uint64_t number, row;
    shard_file *shard;
} cursor;

typedef SPR_VECTOR(cursor) cursors;

static bool damaged(const shard_file *shard, spr_error *error) {
    return spr_fail(error, SPR_FAILED, "'%.400s' is not as sprague wrote it", shard->path);
}

static void sift_down(cursors *heap, size_t at) {
    for (size_t child = 2 * at + 1; child < heap->count; at = child, child = 2 * at + 1) {
        cursor *items = heap->items;
        child += child + 1 < heap->count && spr_origin_precedes(items[child + 1].origin, items[child].origin);
        if (!spr_origin_precedes(items[child].origin, items[at].origin)) return;
        cursor lower = items[at];
        items[at] = items[child];
        items[child] = lower;
    }
}

static bool join_row(shard_file *shard, uint64_t row, spr_origin origin, spr_joining *joined,
                     spr_error *error) {
    bool undecided = false;
    if (!origin.answered && !spr_undecided_rows_find(&shard->undecided, row, &undecided, error)) return false;
    const spr_cell *cells = spr_stored_rows_at(&shard->rows, row, error);
    return cells && spr_joining_add(joined, cells, origin, undecided, error);
}

/* Adds the rows in the order of their origins, or only the origins. Ranked rows may come in any order. */
static bool interleave(cursors *heap, bool with_rows, spr_joining *joined, spr_error *error) {
    for (size_t at = heap->count; at--;) sift_down(heap, at);
    while (heap->count && !spr_joining_is_full(joined)) {
        cursor *least = heap->items;
        spr_stored_rows *rows = &least->shard->rows;
        if (with_rows
                ? !join_row(least->shard, least->number, least->origin, joined, error)
                : !least->origin.answered && !spr_writer_add_origin(joined->writer, least->origin, error))
            return false;
        if (++least->number == rows->origin_count)
            *least = heap->items[--heap->count];
        else if (!spr_stored_origin(rows->origins, least->number, &least->row, &least->origin, error))
            return false;
        sift_down(heap, 0);
    }
    return true;
}

static bool count_rows(spr_stored_rows *rows, spr_tally *tally, spr_error *error) {
    for (uint64_t row = 0; row < rows->count; row++) {
        const spr_cell *cells = spr_stored_rows_at(rows, row, error);
        if (!cells) return false;
        spr_tally_add(tally, cells, (uint64_t)cells[tally->schema.count].number);
    }
    return spr_tally_fits(tally, false, error);
}

static bool merge_stream(shard_files *shards, bool counts, spr_joining *joined, spr_error *error) {
    spr_schema schema = shards->items->rows.schema;
    spr_tally tally = {.schema = {schema.columns, schema.count - 1}};
    SPR_AUTO_FREE cursors heap = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < shards->count; i++) {
        spr_stored_rows *rows = &shards->items[i].rows;
        ok = shards_open(shards, i, error) &&
             (counts ? count_rows(rows, &tally, error)
                     : rows->count == rows->origin_count || damaged(&shards->items[i], error));
        if (ok && !rows->origin_count) shards_close(shards, i);
        if (!ok || !rows->origin_count) continue;
        cursor *first = SPR_PUSH(&heap);
        *first = (cursor){.shard = &shards->items[i]};
        ok = spr_stored_origin(rows->origins, 0, &first->row, &first->origin, error);
    }
    ok = ok && interleave(&heap, !counts, joined, error) && spr_joining_finish(joined, error);
    shards->together.unanswered = joined->limit ? (int64_t)joined->unanswered
                                                : shards->together.unanswered - (int64_t)joined->displaced;
    SPR_AUTO_FREE spr_cell *sorted = spr_tally_sort(&tally);
    for (size_t i = 0; ok && i < tally.counts.count; i++)
        ok = spr_writer_add_row(joined->writer, sorted + i * schema.count, error);
    spr_tally_clear(&tally);
    return ok;
}

/* Copies a run of terms, held as 16-bit excesses over one base. It ends at a term that does not fit. */
static bool copy_run(spr_stored_table *terms, uint64_t *at, uint64_t end, uint16_t *excesses,
                     spr_writer *writer, spr_error *error) {
    spr_sequence run = {.largest = UINT16_MAX, .terms = excesses};
    for (; run.length < TERMS_AT_ONCE && *at < end; ++*at) {
        const spr_cell *cell = spr_stored_table_row(terms, *at, error);
        if (!cell) return false;
        uint32_t term = (uint32_t)cell->number;
        if (!run.length) run.base = term - (uint32_t)spr_min(term, INT16_MAX);
        if (term - run.base > UINT16_MAX) break;
        excesses[run.length++] = (uint16_t)(term - run.base);
    }
    return spr_writer_add_terms(writer, &run, 0, run.length, error);
}

static bool copy_terms(spr_result_file *file, uint64_t end, spr_writer *writer, spr_error *error) {
    spr_stored_table *terms = spr_stored_table_open(file, "terms", error);
    if (!terms) return false;
    SPR_AUTO_FREE uint16_t *excesses = spr_alloc(TERMS_AT_ONCE, sizeof *excesses);
    bool ok = true;
    for (uint64_t at = 0; ok && at < end;) ok = copy_run(terms, &at, end, excesses, writer, error);
    spr_stored_table_close(terms);
    return ok;
}

/* Adds to `unanswered` the shard's own count, or where --limit cuts it short, the rows of it that are
 * written. */
static bool append_shard(shard_file *shard, uint64_t number, bool with_terms, spr_joining *joined,
                         int64_t *unanswered, spr_error *error) {
    spr_stored_rows *rows = &shard->rows;
    if (with_terms && rows->schema.count < spr_periods_table.first_stored) return damaged(shard, error);
    uint64_t terms = 0, row = 0, before = joined->unanswered;
    for (; row < rows->count && !spr_joining_is_full(joined); row++) {
        spr_origin origin = {number, row, true};
        bool undecided = false;
        if (!spr_undecided_rows_find(&shard->undecided, row, &undecided, error) ||
            !spr_stored_rows_at(rows, row, error))
            return false;
        for (size_t i = 0; i < rows->schema.count; i++) origin.answered &= rows->cells[i].known;
        if (with_terms) terms += (uint64_t)rows->cells[SPR_PERIODS_LENGTH].number;
        if (with_terms) rows->cells[SPR_PERIODS_OFFSET].number += (int64_t)spr_writer_terms(joined->writer);
        if (!spr_joining_add(joined, rows->cells, origin, undecided, error)) return false;
    }
    *unanswered += spr_joining_is_full(joined) ? (int64_t)(joined->unanswered - before)
                                               : number_in(shard->file, "unanswered");
    return !with_terms || copy_terms(shard->file, terms, joined->writer, error);
}

static bool merge_sequences(shard_files *shards, bool with_terms, spr_joining *joined, spr_error *error) {
    shards->together.unanswered = 0;
    for (size_t i = 0; i < shards->count && !spr_joining_is_full(joined); i++) {
        if (!shards_open(shards, i, error) ||
            !append_shard(&shards->items[i], i, with_terms, joined, &shards->together.unanswered, error))
            return false;
        shards_close(shards, i);
    }
    return spr_joining_finish(joined, error);
}

static bool digest(void *first, const char *near SPR_UNUSED, spr_bytes *text, spr_error *error SPR_UNUSED) {
    spr_bytes_put_text(text, spr_result_file_fact(first, "input"));
    return true;
}

static bool merge(shard_files *shards, const spr_invocation *call, spr_error *error) {
    shard_file *first = shards->items;
    const char *question = spr_bytes_text(&shards->question),
               *stream = spr_result_file_fact(first->file, "stream");
    const spr_table_spec table = {.name = spr_result_file_fact(first->file, "table"), first->rows.schema};
    const spr_topic topic = {&table,
                             NULL,
                             strcmp(table.name, spr_periods_table.name) == 0 && shards->has_terms,
                             first->file,
                             .digest = digest,
                             .afresh = true};
    shards->together.stream = *stream ? stream : NULL;
    if (!spr_format_suits(call->options->format, table.schema, error)) return false;
    spr_destination file;
    bool counts = strcmp(table.name, "counts") == 0;
    bool ok =
        spr_destination_open(&file, call, &topic, question, spr_stored_table_shown(first->rows.table), error);
    SPR_AUTO(spr_joining) joined = {file.writer, .has_origins = *stream};
    if (ok && !file.answered_before)
        ok = spr_joining_begin(&joined, &first->undecided.question, &first->undecided.run, table.schema,
                               error) &&
             (*stream || counts ? merge_stream(shards, counts, &joined, error)
                                : merge_sequences(shards, topic.with_terms, &joined, error));
    ok = ok && spr_destination_finish(&file, shards->together, MERGING_THREADS, error);
    spr_destination_close(&file);
    return ok;
}

static bool run(const spr_invocation *call, spr_error *error) {
    if (!call->options->output)
        return spr_fail(error, SPR_BAD_INPUT, "give the merged file a name with -o FILE.h5");
    struct rlimit files; /* the shards of a table of rows are all open at once */
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    shard_files shards;
    bool ok =
        shards_gather(&shards, call->operands, call->operand_count, error) && merge(&shards, call, error);
    if (ok && shards.together.unanswered)
        ok = spr_fail(error, SPR_UNANSWERED,
                      "%lld %s unanswered; to retry, run the question with this -o and no --shard",
                      (long long)shards.together.unanswered,
                      shards.together.unanswered == 1 ? "row is" : "rows are");
    shards_free(&shards);
    return ok;
}

const spr_command spr_merge_command = {
    .name = "merge",
    .usage = "SHARD.h5... -o FILE.h5",
    .summary = "join the files of a question's shards",
    .details =
        "Writes the file that one run without --shard would have. It needs each shard once, in any order.\n\n"
        "Example:\n"
        "  for i in 1 2 3; do sprague solve snort 'graphs(9)' --shard $i/3 -o part$i.h5; done\n"
        "  sprague merge part?.h5 -o whole.h5",
    .fewest = 1,
    .most = SIZE_MAX,
    .bit = SPR_FOR_MERGE,
    .run = run,
};
