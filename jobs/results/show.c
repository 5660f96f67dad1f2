/* `show`: prints a result file. */
#include "jobs/output/stored_table.h"

#include <inttypes.h>

#include "jobs/output/status.h"
#include "jobs/plot/figures.h"
#include "jobs/query/command.h"

static bool print_facts(spr_printer *printer, const spr_fact *facts, size_t count, spr_error *error) {
    for (const spr_fact *fact = facts; fact < facts + count; fact++)
        if (!spr_printer_add(printer, (spr_cell[]){spr_cell_text(fact->name), spr_cell_text(fact->value)},
                             error))
            return false;
    return true;
}

/* The file may be NULL. */
static bool show_info(const spr_result_file *file, const spr_run_status *run, spr_format format,
                      spr_error *error) {
    static const spr_column columns[] = {{.name = "name"}, {.name = "value"}};
    if (!spr_format_suits(format, SPR_SCHEMA(columns), error)) return false;
    spr_printer *printer = spr_printer_create(stdout, format, SPR_SCHEMA(columns), NULL, SPR_COUNT(columns));
    static const spr_fact unwritten = {"complete", "no"};
    size_t count = 1;
    const spr_fact *facts = file ? spr_result_file_facts(file, &count) : &unwritten;
    bool ok =
        print_facts(printer, facts, count, error) && print_facts(printer, run->facts, run->count, error);
    return spr_printer_finish(printer, error) && ok;
}

static bool show_rows(spr_result_file *file, const spr_invocation *call, spr_error *error) {
    spr_stored_table *table =
        spr_stored_table_open(file, call->operand_count > 1 ? call->operands[1] : NULL, error);
    if (!table) return false;
    bool ok = spr_print_stored(file, table, call->options, UINT64_MAX, error);
    spr_stored_table_close(table);
    return ok;
}

static void note_shard(const spr_result_file *file, const char *path) {
    SPR_AUTO(spr_question) question = {0};
    spr_question_read(&question, spr_result_file_fact(file, "question"));
    spr_shard shard = question.shard;
    if (shard.count > 1)
        spr_note("'%s' is only shard %" PRIu64 " of %" PRIu64
                 ", and has part of the answer; 'sprague merge' joins the shards",
                 path, shard.number, shard.count);
}

static bool show(const spr_invocation *call, const spr_run_status *run, spr_error *error) {
    const char *path = call->operands[0];
    spr_result_file *file = spr_result_file_probe_and_open(path, error);
    if (!file && !run->count) return false;
    if (!file && !call->options->info)
        return spr_fail(error, SPR_BAD_INPUT,
                        "'%.400s' is not written yet: its run is %s; --info says how far it has got", path,
                        run->facts->value);
    if (file && !call->options->info) note_shard(file, path);
    bool ok = call->options->info ? show_info(file, run, call->options->format, error)
                                  : show_rows(file, call, error);
    if (file) spr_result_file_close(file);
    return ok;
}

static bool show_by_period(const spr_invocation *call, spr_error *error) {
    if (call->operand_count > 1) return spr_fail(error, SPR_BAD_INPUT, "--by-period takes no table");
    spr_plot plot;
    bool ok = spr_plot_open(&plot, call->operands[0], call->options, error);
    if (ok) note_shard(plot.file, plot.path);
    ok = ok && spr_plot_latex_terms(&plot, error);
    spr_plot_close(&plot);
    return ok;
}

static bool run(const spr_invocation *call, spr_error *error) {
    const spr_options *options = call->options;
    if (options->by_period) return show_by_period(call, error);
    if (options->info && (options->question.columns || options->count_by || options->question.where.count ||
                          spr_question_selects(&options->question) || call->operand_count > 1))
        return spr_fail(error, SPR_BAD_INPUT,
                        "--info describes the whole file, and takes no table, columns or tests");
    SPR_AUTO(spr_run_status) status = {0};
    return (spr_run_status_find(&status, call->operands[0], error) || !options->info) &&
           show(call, &status, error);
}

const spr_command spr_show_command = {
    .name = "show",
    .usage = "FILE.h5 [TABLE]",
    .summary = "print a result file",
    .details = "Prints the table as the run would have without -o, or another table of the file.\n\n"
               "Examples:\n"
               "  sprague show periods.h5 --format csv\n"
               "  sprague show periods.h5 --columns period,recurrence_from,recurrence_to\n"
               "  sprague show periods.h5 --where 'start>1000' --count-by period\n"
               "  sprague show periods.h5 --info",
    .fewest = 1,
    .most = 2,
    .bit = SPR_FOR_SHOW,
    .run = run,
};
