#include "jobs/verify/common/verifier.h"

#include "base/clock.h"

spr_schema spr_report_schema(void) {
    static const spr_column columns[] = {{.name = "check"}, {.name = "status"}, {.name = "detail"}};
    return SPR_SCHEMA(columns);
}

void spr_report(spr_verifier *verifier, spr_finding finding, const char *check, const char *format, ...) {
    if (!spr_has_no_fault(verifier)) return;
    char detail[sizeof verifier->shortfall] = "";
    SPR_FORMAT(detail, sizeof detail, format);
    if (finding == SPR_SKIPPED && strcmp(check, "counts") == 0) finding = SPR_SHORTFALL;
    if (finding == SPR_SHORTFALL && !*verifier->shortfall) memcpy(verifier->shortfall, detail, sizeof detail);
    const char *status = finding == SPR_PASSED ? "ok" : "not checked";
    spr_cell line[] = {spr_cell_text(check), spr_cell_text(status), spr_cell_text(detail)};
    spr_row_write(spr_report_schema(), line, &verifier->report);
}

void spr_report_rows(spr_verifier *verifier, spr_finding finding, const char *check, uint64_t count,
                     const char *reason) {
    if (count)
        spr_report(verifier, finding, check, "%" PRIu64 " row%s: %s", count, spr_plural(count), reason);
}

bool spr_row_fault(spr_verifier *verifier, uint64_t row, const char *label, const char *format, ...) {
    SPR_LOCK(&verifier->lock);
    if (row < verifier->wrong_row || (row == verifier->wrong_row && row != SPR_IN_NO_ROW)) {
        verifier->wrong_row = row;
        size_t used = 0;
        if (row != SPR_IN_NO_ROW)
            used = (size_t)snprintf(verifier->fault, sizeof verifier->fault,
                                    "row %" PRIu64 "%s%.200s: ", row + 1, *label ? ", " : "", label);
        SPR_FORMAT(verifier->fault + used, sizeof verifier->fault - used, format);
    }
    return false;
}

bool spr_question_fault(spr_verifier *verifier, const spr_error *error) {
    return spr_file_fault(verifier, "the question is damaged: %s", error->message);
}

bool spr_cell_fault(spr_verifier *verifier, uint64_t row, const char *label, const spr_column *column,
                    const spr_cell *cell, const char *format, ...) {
    char objection[sizeof verifier->fault];
    SPR_FORMAT(objection, sizeof objection, format);
    SPR_AUTO(spr_bytes) text = {0};
    spr_cell_print(cell, column->type, &text);
    spr_row_fault(verifier, row, label, "%s is %.150s, but %s", column->name, spr_bytes_text(&text),
                  objection);
    return false;
}

bool spr_expect_cell(spr_verifier *verifier, uint64_t row, const char *label, const spr_column *column,
                     const spr_cell *stored, spr_cell right) {
    if (!stored->text == !right.text && spr_cell_compare(stored, &right, column->type) == 0) return true;
    SPR_AUTO(spr_bytes) is = {0}, should_be = {0};
    spr_cell_print(stored, column->type, &is);
    spr_cell_print(&right, column->type, &should_be);
    bool same =
        is.size == should_be.size && memcmp(spr_bytes_text(&is), spr_bytes_text(&should_be), is.size) == 0;
    if (!same)
        spr_cell_fault(verifier, row, label, column, stored, "should be %.150s", spr_bytes_text(&should_be));
    return same;
}

spr_stored_table *spr_verifier_open(spr_verifier *verifier, const char *table) {
    spr_error error;
    spr_stored_table *opened = spr_stored_table_open(verifier->file, table, &error);
    if (!opened) spr_file_fault(verifier, "the table /%.100s is missing or damaged", table);
    return opened;
}

const spr_cell *spr_verifier_read(spr_verifier *verifier, spr_stored_table *table, uint64_t row) {
    spr_error error;
    const spr_cell *cells = spr_stored_table_row(table, row, &error);
    if (!cells) spr_row_fault(verifier, row, "", "%s", error.message);
    return cells;
}

double spr_verifier_deadline(const spr_verifier *verifier, double usual_seconds) {
    return spr_now() + (verifier->options->time_limit != 0 ? verifier->options->time_limit : usual_seconds);
}

const spr_check *spr_check_of_game(const spr_plain_game *game, const char *name) {
    for (const spr_check *check = game->checks; check && check->name; check++)
        if (strcmp(check->name, name) == 0) return check;
    return NULL;
}

bool spr_sampler_take(spr_sampler *sampler, const spr_verifier *verifier, uint64_t row, bool has_answer) {
    bool chosen = spr_mix(spr_mix(verifier->options->seed) + row) % sampler->left-- < sampler->wanted;
    sampler->wanted -= chosen;
    sampler->passed_over += has_answer && !chosen;
    return has_answer && chosen;
}

void spr_sampler_report(const spr_sampler *sampler, spr_verifier *verifier, const char *check) {
    spr_report_rows(verifier, SPR_SKIPPED, check, sampler->passed_over,
                    "outside the sample (raise --sample)");
}
