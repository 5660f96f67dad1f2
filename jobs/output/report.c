#include "jobs/output/report.h"

#include "base/clock.h"

enum { BATCH_BYTES = 1 << 16 };
static const double worth_keeping_seconds = 1;

static void select_columns(spr_report *report, const spr_topic *topic) {
    for (size_t i = 0; i < (topic->shown ? topic->shown->count : topic->table->usual); i++)
        *SPR_PUSH(&report->shown) = topic->shown ? topic->shown->items[i] : i;
    spr_selection_print(&report->shown, topic->table->schema, &report->shown_names);
}

static bool print_batch(void *context, spr_row_batch batch, spr_error *error) {
    spr_report *report = context;
    bool ok = true;
    spr_progress_clear(&report->progress);
    while (ok && batch.count--) {
        spr_row_read(batch.schema, &batch.rows, report->cells);
        ok = spr_printer_add(report->printer, report->cells, error);
    }
    return ok;
}

static bool tick_text(void *context, const char *noun, uint64_t done, uint64_t total, spr_error *error) {
    spr_report *report = context;
    if (report->printer && !spr_printer_flush(report->printer, error)) return false;
    spr_progress_show(&report->progress, noun, done, total);
    return true;
}

static bool store_batch(void *context, spr_row_batch batch, spr_error *error) {
    return spr_writer_add_encoded(((spr_report *)context)->file.writer, batch.rows, batch.count, error);
}

static bool tick_file(void *context, const char *noun, uint64_t done, uint64_t total, spr_error *error) {
    spr_report *report = context;
    spr_progress_show(&report->progress, noun, done, total);
    spr_lock_tell(report->file.lock, report->progress.latest);
    return (void)error, true;
}

bool spr_report_open(spr_report *report, const spr_invocation *call, const spr_topic *topic,
                     spr_error *error) {
    const spr_options *options = call->options;
    spr_schema schema = topic->table->schema;
    *report = (spr_report){
        .schema = schema, .cells = spr_alloc(schema.count, sizeof(spr_cell)), .stores = options->output};
    spr_progress_init(&report->progress, options->progress ? 0 : -1);
    select_columns(report, topic);
    if (!spr_format_suits(options->format, schema, error)) return false;
    const spr_selection *shown = &report->shown;
    spr_question_write(topic->question, &report->question);
    if (report->stores) {
        report->sink = (spr_row_sink){report, NULL, store_batch, tick_file};
        bool ok = spr_destination_open(&report->file, call, topic, spr_bytes_text(&report->question),
                                       spr_bytes_text(&report->shown_names), error);
        report->schema = report->file.schema;
        return ok;
    }
    report->sink = call->sink ? *call->sink : (spr_row_sink){report, NULL, print_batch, tick_text};
    if (!call->sink && !options->by_period)
        report->printer = spr_printer_create(stdout, options->format, schema, shown->items, shown->count);
    if (report->printer && topic->question) spr_printer_set_game(report->printer, topic->question->game);
    return !report->sink.begin ||
           report->sink.begin(report->sink.context, schema, shown->items, shown->count, error);
}

/* Passes on the rows that were added one by one. */
static bool flush(spr_report *report, spr_error *error) {
    spr_row_batch batch = {report->schema, report->waiting_count, spr_reader_of(&report->waiting)};
    report->waiting.size = report->waiting_count = 0;
    return !batch.count || report->sink.add(report->sink.context, batch, error);
}

void spr_report_free(spr_report *report) {
    spr_progress_clear(&report->progress);
    if (report->printer && report->has_rows && flush(report, &(spr_error){0}))
        spr_printer_finish(report->printer, &(spr_error){0});
    else if (report->printer)
        spr_printer_destroy(report->printer);
    spr_destination_close(&report->file);
    spr_bytes *texts[] = {&report->shown_names, &report->question, &report->stream, &report->generators,
                          &report->waiting};
    for (size_t i = 0; i < SPR_COUNT(texts); i++) spr_bytes_free(texts[i]);
    spr_free_all(report->shown.items, report->cells);
}

bool spr_report_add_batch(spr_report *report, spr_reader rows, uint64_t count, spr_error *error) {
    report->has_rows |= count != 0;
    return flush(report, error) &&
           (!count ||
            report->sink.add(report->sink.context, (spr_row_batch){report->schema, count, rows}, error));
}

bool spr_report_add_packed(spr_report *report, spr_reader blocks, spr_error *error) {
    return flush(report, error) && spr_writer_add_packed(report->file.writer, blocks, error);
}

bool spr_report_add(spr_report *report, const spr_cell *cells, spr_error *error) {
    report->has_rows = true;
    report->waiting_count++;
    spr_row_write(report->schema, cells, &report->waiting);
    return report->waiting.size < BATCH_BYTES || flush(report, error);
}

bool spr_report_add_undecided(spr_report *report, const spr_cell *cells, spr_error *error) {
    bool shows_doubt =
        report->stores || (report->printer && spr_printer_shows_unanswered(report->printer, cells));
    for (size_t i = 0; i < report->shown.count; i++) shows_doubt |= !cells[report->shown.items[i]].known;
    return !shows_doubt || spr_report_add(report, cells, error);
}

bool spr_report_add_origin(spr_report *report, spr_origin origin, spr_error *error) {
    return !report->stores ||
           (flush(report, error) && spr_writer_add_origin(report->file.writer, origin, error));
}

bool spr_report_tick(spr_report *report, const char *noun, uint64_t done, uint64_t total, spr_error *error) {
    return flush(report, error) &&
           (!report->sink.tick || report->sink.tick(report->sink.context, noun, done, total, error));
}

bool spr_report_save(spr_report *report, spr_bytes *mark, bool last, spr_error *error) {
    spr_destination *file = &report->file;
    const char *progress = last ? SPR_ALL_ROWS : report->progress.latest;
    if (!*progress && file->journal.summary.progress) progress = file->journal.summary.progress;
    bool worthwhile = !last || file->keeps_work || spr_now() > file->began + worth_keeping_seconds;
    bool ok = !report->stores || !worthwhile ||
              (flush(report, error) && spr_destination_save(file, mark, progress, error));
    spr_bytes_free(mark);
    return ok;
}

bool spr_report_recall(spr_report *report, bool (*visit)(void *context, spr_reader mark, spr_error *error),
                       void *context, spr_error *error) {
    return !report->stores ||
           spr_journal_replay(&report->file.journal, SPR_BLOCK_MARK, visit, context, error);
}

bool spr_report_finish(spr_report *report, const spr_team *team, spr_error *error) {
    spr_progress_clear(&report->progress);
    const spr_provenance provenance = {.ranks = team->ranks,
                                       .threads = team->threads,
                                       .unanswered = (int64_t)report->unanswered,
                                       .contradictions = (int64_t)report->contradictions,
                                       .stream = report->stream.size ? spr_bytes_text(&report->stream) : NULL,
                                       .generators = spr_bytes_text(&report->generators)};
    if (!flush(report, error)) return false;
    if (report->stores) return spr_destination_finish(&report->file, provenance, team->threads, error);
    spr_printer *printer = report->printer;
    report->printer = NULL;
    return !printer || spr_printer_finish(printer, error);
}
