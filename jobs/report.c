#include "jobs/report.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "io/output_file.h"
#include "jobs/show.h"

enum { SUMMARY_ROWS = 10 };

static void write_time(char text[32]) {
    time_t now = time(NULL);
    struct tm parts;
    strftime(text, 32, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
}

static bool select_columns(spr_report *report, const spr_table_spec *table, spr_error *error) {
    const char *columns = report->call->options->columns;
    for (size_t i = 0; i < (columns ? table->identifying : table->usual); i++)
        spr_selection_add(&report->shown, i);
    if (columns && !spr_selection_add_names(&report->shown, table->schema, columns, error))
        return spr_error_locate(error, "--columns");
    spr_selection_print(&report->shown, table->schema, &report->shown_names);
    return true;
}

static bool read_digest(const spr_report *report, spr_bytes *digest, spr_error *error) {
    const spr_topic *topic = report->topic;
    return !topic->digest || topic->digest(topic->context, report->path, digest, error);
}

static bool same_input(const spr_report *report, const char *earlier, spr_error *error) {
    spr_bytes digest = {0};
    bool same =
        read_digest(report, &digest, error) &&
        (strcmp(earlier, spr_bytes_text(&digest)) == 0 ||
         spr_fail(error, SPR_BAD_INPUT,
                  "'%.400s' was made from other input; choose another output, or replace it with --force",
                  report->path));
    spr_bytes_free(&digest);
    return same;
}

static bool inspect_earlier_file(spr_report *report, spr_error *error) {
    spr_error cause;
    spr_result_file *file = spr_result_file_open(report->path, &cause);
    if (!file)
        return spr_fail(error, SPR_BAD_INPUT, "%.900s; choose another output, or replace it with --force",
                        cause.message);
    const char *question = spr_result_file_fact(file, "question");
    bool same = strcmp(question, spr_bytes_text(&report->question)) == 0;
    if (!same)
        spr_error_set(
            error, SPR_BAD_INPUT,
            "'%.400s' answers another question (%.400s); choose another output, or replace it with --force",
            report->path, question);
    same = same && same_input(report, spr_result_file_fact(file, "input"), error);
    report->unanswered_before = strtoull(spr_result_file_fact(file, "unanswered"), NULL, 10);
    report->answered_before = same && strcmp(spr_result_file_fact(file, "complete"), "yes") == 0;
    spr_result_file_close(file);
    return same;
}

bool spr_report_open(spr_report *report, const spr_invocation *call, const spr_topic *topic,
                     spr_error *error) {
    const spr_options *options = call->options;
    const spr_table_spec *table = topic->table;
    *report =
        (spr_report){.call = call, .topic = topic, .schema = table->schema, .unanswered_before = UINT64_MAX};
    spr_progress_init(&report->progress, options->progress ? 0 : -1);
    write_time(report->started);
    if (!select_columns(report, table, error) || !spr_format_suits(options->format, table->schema, error))
        return false;
    const char *names = spr_bytes_text(&report->shown_names);
    spr_bytes_printf(&report->question, "%s --columns %s", topic->question, names);
    if (!options->output) {
        report->printer = spr_printer_create(stdout, options->format, table->schema, report->shown.items,
                                             report->shown.count);
        return true;
    }
    bool occupied = false;
    report->path = spr_output_check(options->output, &occupied, error);
    if (!report->path || (occupied && !options->force && !inspect_earlier_file(report, error))) return false;
    report->writer =
        spr_writer_create(report->path, table->name, table->schema, names, topic->with_terms, error);
    return report->writer != NULL;
}

void spr_report_free(spr_report *report) {
    spr_progress_clear(&report->progress);
    if (report->printer && report->rows)
        spr_printer_finish(report->printer, &(spr_error){0});
    else if (report->printer)
        spr_printer_destroy(report->printer);
    if (report->writer) spr_writer_destroy(report->writer);
    spr_bytes_free(&report->shown_names);
    spr_bytes_free(&report->question);
    free(report->shown.items);
    free(report->path);
}

bool spr_report_add(spr_report *report, const spr_cell *cells, spr_error *error) {
    bool answered = true;
    for (size_t i = 0; i < report->schema.count; i++) answered &= cells[i].known;
    report->rows++;
    report->unanswered += !answered;
    if (report->writer) return spr_writer_add_row(report->writer, cells, error);
    spr_progress_clear(&report->progress);
    return spr_printer_add(report->printer, cells, error);
}

bool spr_report_tick(spr_report *report, const char *noun, uint64_t done, uint64_t total, spr_error *error) {
    if (report->printer && !spr_printer_flush(report->printer, error)) return false;
    spr_progress_show(&report->progress, noun, done, total);
    return true;
}

static bool write_file(spr_report *report, const spr_team *team, spr_error *error) {
    if (report->unanswered > report->unanswered_before) {
        fprintf(stderr, "sprague: '%s' is kept as it was, since an earlier run answered more rows\n",
                report->path);
        return true;
    }
    char finished[32];
    write_time(finished);
    const char *job = getenv("SLURM_JOB_ID");
    spr_bytes digest = {0};
    bool ok = read_digest(report, &digest, error);
    const spr_provenance provenance = {.version = SPR_VERSION,
                                       .command = report->call->command_line,
                                       .question = spr_bytes_text(&report->question),
                                       .input = digest.size ? spr_bytes_text(&digest) : NULL,
                                       .started = report->started,
                                       .finished = finished,
                                       .slurm_job = job ? job : "",
                                       .seconds = spr_now() - report->progress.began,
                                       .ranks = team->ranks,
                                       .threads = team->threads,
                                       .unanswered = (int64_t)report->unanswered};
    ok = ok && spr_writer_commit(report->writer, &provenance, team->threads, error);
    spr_bytes_free(&digest);
    return ok;
}

static void print_summary(const spr_report *report, const spr_result_file *file, uint64_t rows) {
    spr_format format = report->call->options->format;
    const char *unanswered = spr_result_file_fact(file, "unanswered");
    /* The other formats have no comments, and stay readable by a program. */
    FILE *stream = format == SPR_FORMAT_TABLE || format == SPR_FORMAT_TSV ? stdout : stderr;
    fprintf(stream, "# %" PRIu64 " row%s %sin %s, ", rows, rows == 1 ? "" : "s",
            report->answered_before ? "already " : "", report->path);
    if (strcmp(unanswered, "0") == 0)
        fputs("all answered", stream);
    else
        fprintf(stream, "%s unanswered", unanswered);
    fputs(rows > SUMMARY_ROWS ? "; 'sprague show' prints them all\n" : "\n", stream);
}

/* Reading the file back also shows that it opens. */
static bool summarise(const spr_report *report, spr_error *error) {
    spr_result_file *file = spr_result_file_open(report->path, error);
    if (!file) return false;
    spr_stored_table *table = spr_stored_table_open(file, NULL, error);
    bool ok = table && spr_show_table(table, report->call->options->format, NULL, SUMMARY_ROWS, error);
    if (ok) print_summary(report, file, spr_stored_table_rows(table));
    if (table) spr_stored_table_close(table);
    spr_result_file_close(file);
    return ok;
}

bool spr_report_finish(spr_report *report, const spr_team *team, spr_error *error) {
    spr_progress_clear(&report->progress);
    if (report->writer)
        return (report->answered_before || write_file(report, team, error)) && summarise(report, error);
    spr_printer *printer = report->printer;
    report->printer = NULL;
    return spr_printer_finish(printer, error);
}
