/* `show`: prints a result file. */
#include "jobs/show.h"

#include "jobs/commands.h"
#include "jobs/selection.h"
#include "jobs/status.h"
#include "jobs/tables.h"

static bool select_columns(const spr_stored_table *table, const char *columns, spr_selection *shown,
                           spr_error *error) {
    spr_schema schema = spr_stored_table_schema(table);
    if (!columns) return spr_selection_add_names(shown, schema, spr_stored_table_shown(table), error);
    for (size_t i = 0; i < schema.count; i++)
        if (spr_column_identifies(schema.columns[i].name)) spr_selection_add(shown, i);
    return spr_selection_add_names(shown, schema, columns, error) || spr_error_locate(error, "--columns");
}

bool spr_show_table(spr_stored_table *table, spr_format format, const char *columns, uint64_t most,
                    spr_error *error) {
    spr_selection shown = {0};
    bool ok = select_columns(table, columns, &shown, error) &&
              spr_format_suits(format, spr_stored_table_schema(table), error);
    if (ok) {
        spr_printer *printer =
            spr_printer_create(stdout, format, spr_stored_table_schema(table), shown.items, shown.count);
        for (uint64_t row = 0; ok && row < most && row < spr_stored_table_rows(table); row++) {
            const spr_cell *cells = spr_stored_table_row(table, row, error);
            ok = cells && spr_printer_add(printer, cells, error);
        }
        ok = spr_printer_finish(printer, error) && ok;
    }
    free(shown.items);
    return ok;
}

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
    bool ok = spr_show_table(table, call->options->format, call->options->columns, UINT64_MAX, error);
    spr_stored_table_close(table);
    return ok;
}

static bool show(const spr_invocation *call, const spr_run_status *run, spr_error *error) {
    const char *path = call->operands[0];
    spr_result_file *file = spr_result_file_open_warily(path, error);
    if (!file && !run->count) return false;
    if (!file && !call->options->info)
        return spr_fail(error, SPR_BAD_INPUT,
                        "'%.400s' is not written yet: its run is %s; --info says how far it has got", path,
                        run->facts->value);
    bool ok = call->options->info ? show_info(file, run, call->options->format, error)
                                  : show_rows(file, call, error);
    if (file) spr_result_file_close(file);
    return ok;
}

static bool run(const spr_invocation *call, spr_error *error) {
    spr_run_status status;
    bool ok = (spr_run_status_find(&status, call->operands[0], error) || !call->options->info) &&
              show(call, &status, error);
    spr_run_status_free(&status);
    return ok;
}

const spr_command spr_show_command = {
    .name = "show",
    .usage = "FILE.h5 [TABLE]",
    .summary = "print a result file",
    .details = "Prints the table as the run would have without -o, or another table of the file.\n\n"
               "Examples:\n"
               "  sprague show periods.h5 --format csv\n"
               "  sprague show periods.h5 --columns period,recurrence_from,recurrence_to\n"
               "  sprague show periods.h5 --info",
    .fewest = 1,
    .most = 2,
    .bit = SPR_FOR_SHOW,
    .run = run,
};
