/* `show`: prints a result file. */
#include "jobs/show.h"

#include "jobs/commands.h"
#include "jobs/selection.h"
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

static bool show_info(const spr_result_file *file, spr_format format, spr_error *error) {
    static const spr_column columns[] = {{.name = "name"}, {.name = "value"}};
    if (!spr_format_suits(format, SPR_SCHEMA(columns), error)) return false;
    spr_printer *printer = spr_printer_create(stdout, format, SPR_SCHEMA(columns), NULL, SPR_COUNT(columns));
    size_t count = 0;
    const spr_fact *facts = spr_result_file_facts(file, &count);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = spr_printer_add(
            printer, (spr_cell[]){spr_cell_text(facts[i].name), spr_cell_text(facts[i].value)}, error);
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

static bool run(const spr_invocation *call, spr_error *error) {
    spr_result_file *file = spr_result_file_open(call->operands[0], error);
    if (!file) return false;
    bool ok =
        call->options->info ? show_info(file, call->options->format, error) : show_rows(file, call, error);
    spr_result_file_close(file);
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
