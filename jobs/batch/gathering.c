#include "jobs/batch/gathering.h"

spr_gathering spr_gathering_begin(const spr_query *query, spr_report *report, spr_retry *retry) {
    return (spr_gathering){query,
                           report,
                           retry,
                           .tally.schema = query->row,
                           .ranking = {query->row, .rule = &query->ranking},
                           .cells = spr_alloc(query->row.count, sizeof(spr_cell))};
}

void spr_gathering_free(spr_gathering *self) {
    spr_tally_clear(&self->tally);
    spr_ranking_clear(&self->ranking);
    spr_free_all(self->cells, self->generated.families.items);
}

/* The failure of a row that --top or --limit might have left out is counted only here. */
static bool add_row(spr_gathering *self, const spr_cell *row, spr_row_note note, spr_error *error) {
    const spr_question *question = &self->query->question;
    spr_report *report = self->report;
    spr_origin origin = note.origin;
    if (!origin.answered && (question->top ? !note.is_doubtful : question->limit))
        spr_failed_rows_note(&self->failures[note.failure], row->text, row->length);
    self->matches += !note.is_doubtful;
    return (!self->retry || spr_retry_reach(self->retry, origin, &row, report, error)) &&
           ((origin.answered && !question->shard.count) || spr_report_add_origin(report, origin, error)) &&
           (origin.answered ? spr_report_add : spr_report_add_undecided)(report, row, error) &&
           (!spr_gathering_has_enough(self) || spr_fail(error, SPR_ENOUGH, "--limit is reached"));
}

/* The rows between those with origins go on just as they were encoded. */
static bool add_rows(spr_gathering *self, uint64_t count, spr_reader origins, spr_reader rows,
                     spr_error *error) {
    const uint8_t *start = rows.at;
    uint64_t done = 0;
    for (bool ok = true; origins.left;) {
        uint64_t number = spr_reader_number(&origins),
                 size = spr_reader_number(&origins) - (uint64_t)(rows.at - start);
        spr_row_note note = {.origin.chunk = spr_reader_number(&origins)};
        note.origin.index = spr_reader_number(&origins);
        note.failure = (unsigned)spr_reader_number(&origins);
        note.origin.answered = note.failure == SPR_NO_FAILURE;
        note.is_doubtful = spr_reader_number(&origins);
        if (self->query->counts) {
            ok = spr_report_add_origin(self->report, note.origin, error);
        } else {
            spr_reader before = {.at = spr_reader_take(&rows, size), .left = size};
            spr_row_read(self->query->row, &rows, self->cells);
            ok = (number == done || spr_report_add_batch(self->report, before, number - done, error)) &&
                 add_row(self, self->cells, note, error);
            done = number + 1;
        }
        if (!ok) return false;
    }
    return spr_report_add_batch(self->report, rows, count - done, error);
}

bool spr_gathering_add(spr_gathering *self, spr_reader answers, spr_error *error) {
    if (spr_reader_number(&answers)) {
        uint64_t chunk = spr_reader_number(&answers);
        if (!spr_generated_count(&self->generated, chunk, spr_reader_number(&answers), error)) return false;
    }
    for (size_t i = 0; i < SPR_FAILURE_KINDS; i++) spr_failed_rows_merge(&self->failures[i], &answers);
    spr_tally_merge(&self->tally, &answers);
    spr_ranking_merge(&self->ranking, &answers, false);
    if (spr_reader_number(&answers)) return spr_report_add_packed(self->report, answers, error);
    uint64_t count = spr_reader_number(&answers), size = spr_reader_number(&answers);
    spr_reader origins = {.at = spr_reader_take(&answers, size), .left = size};
    bool beside_tables = self->query->games.count;
    return spr_tally_fits(&self->tally, beside_tables, error) &&
           spr_ranking_fits(&self->ranking, beside_tables, error) &&
           add_rows(self, count, origins, answers, error);
}

static bool add_ranked(void *self, const spr_cell *row, spr_row_note note, spr_error *error) {
    return add_row(self, row, note, error);
}

bool spr_gathering_finish(spr_gathering *self, spr_error *error) {
    SPR_AUTO_FREE spr_cell *rows = spr_tally_sort(&self->tally);
    bool ok = true;
    for (size_t i = 0; ok && i < self->tally.counts.count; i++)
        ok = spr_report_add(self->report, rows + i * self->query->table.schema.count, error);
    ok = ok && spr_ranking_visit(&self->ranking, add_ranked, self, error);
    for (size_t i = 0; i < SPR_FAILURE_KINDS; i++)
        if (i != SPR_CONTRADICTION) self->report->unanswered += self->failures[i].count;
    self->report->contradictions = self->failures[SPR_CONTRADICTION].count;
    return ok;
}

void spr_gathering_explain(const spr_gathering *self, spr_bytes *text) {
    spr_failed_rows_explain(&self->failures[SPR_LACK_OF_MEMORY], SPR_LACKED_MEMORY, text);
    spr_failed_rows_explain(&self->failures[SPR_LACK_OF_TIME], "ran out of time (raise --time-each)", text);
    const spr_game *game = self->query->games.count ? self->query->games.items->game : NULL;
    const char *overflow = game && game->options ? game->options->overflow : NULL;
    spr_failed_rows_explain(&self->failures[SPR_OVERFLOW],
                            overflow ? overflow : "overflowed (" SPR_VALUE_LIMITS ")", text);
    spr_failed_rows_explain(&self->failures[SPR_ARITHMETIC_OVERFLOW], SPR_WAS_TOO_LARGE, text);
    spr_failed_rows_explain(&self->failures[SPR_UNDEFINED_ARITHMETIC],
                            SPR_WAS_UNDEFINED " (a test in --where can leave such rows out)", text);
}
