#include "jobs/survey.h"

#include <inttypes.h>

#include "jobs/clerk.h"
#include "jobs/session.h"

typedef struct survey_run {
    const spr_inquiry *inquiry; /* first, for the clerks */
    const spr_survey *survey;
    const spr_options *options;

    /* On rank 0. */
    spr_report *report;
    spr_gathering gathered;
} survey_run;

static spr_supply next_chunk(void *context, spr_bytes *chunk, spr_error *error) {
    static const spr_supply supplies[] = {[SPR_FEED_CHUNK] = SPR_SUPPLY_GIVEN,
                                          [SPR_FEED_STALLED] = SPR_SUPPLY_LATER,
                                          [SPR_FEED_ENDED] = SPR_SUPPLY_ENDED,
                                          [SPR_FEED_FAILED] = SPR_SUPPLY_FAILED};
    return supplies[spr_feed_next(*((survey_run *)context)->survey->feeds, chunk, error)];
}

static uint64_t total(void *context) {
    const spr_survey *survey = ((survey_run *)context)->survey;
    uint64_t rows = 0, each = survey->pairs ? spr_pairs_per_graph(survey->pairs) : !survey->many_rows;
    return __builtin_mul_overflow(spr_feed_total(*survey->feeds), each, &rows) ? 0 : rows;
}

static bool digest(void *context, const char *near, spr_bytes *text, spr_error *error) {
    spr_feed *const *feeds = ((survey_run *)context)->survey->feeds;
    return spr_feed_digest(feeds[0], near, text, error) &&
           (!feeds[1] || spr_feed_digest(feeds[1], near, text, error));
}

static bool receive(void *context, spr_reader answers, spr_error *error) {
    survey_run *run = context;
    return spr_gathering_add(&run->gathered, run->inquiry, answers, run->report, error);
}

static bool progress(void *context, const char *noun, uint64_t done, uint64_t all, spr_error *error) {
    return spr_report_tick(((survey_run *)context)->report, noun, done, all, error);
}

static bool report_counts(survey_run *run, spr_error *error) {
    spr_cell *rows = spr_tally_sort(&run->gathered.tally);
    bool ok = true;
    for (size_t i = 0; ok && i < run->gathered.tally.counts.count; i++)
        ok = spr_report_add(run->report, rows + i * run->inquiry->table.schema.count, error);
    free(rows);
    return ok;
}

static bool work(void *context, spr_session *session, spr_error *error) {
    survey_run *run = context;
    const spr_inquiry *inquiry = run->inquiry;
    if (run->survey->pairs &&
        !spr_pairs_load(run->survey->pairs, session->team.world, run->survey->feeds[1], error))
        return false;
    run->report = &session->report;
    run->gathered.tally.schema = inquiry->row;
    const spr_rows_job job = {.rules = run->survey->rules,
                              .time_each = run->options->time_each,
                              .wants_values = spr_inquiry_needs(inquiry, SPR_COST_VALUE),
                              .wants_moves = spr_inquiry_needs(inquiry, SPR_COST_MOVE),
                              .shares_table = !run->options->no_shared_table,
                              .clerks = &spr_clerks,
                              .context = run,
                              .next_chunk = next_chunk,
                              .total = total,
                              .receive = receive,
                              .progress = progress};
    bool ok = spr_rows_run(&session->team, &job, error) &&
              spr_world_agree(session->team.world, report_counts(run, error), error);
    run->report->unanswered = run->gathered.out_of_memory.count + run->gathered.out_of_time.count;
    return ok;
}

static void explain_one(const spr_row_tally *tally, const char *cause, spr_bytes *text) {
    if (!tally->count) return;
    spr_bytes_printf(text, "%s%s", text->size ? "; " : "", tally->first);
    if (tally->count > 1) spr_bytes_printf(text, " and %" PRIu64 " more", tally->count - 1);
    spr_bytes_put_text(text, cause);
}

static void explain(void *context, spr_bytes *text) {
    const survey_run *run = context;
    explain_one(&run->gathered.out_of_memory, " ran out of memory (raise --memory)", text);
    explain_one(&run->gathered.out_of_time, " ran out of time (raise --time-each)", text);
}

static bool all_theorems_hold(const spr_row_tally *contradictions, spr_error *error) {
    return !contradictions->count ||
           spr_fail(error, SPR_FAILED,
                    "A THEOREM FAILS in %" PRIu64
                    " of the rows, first for %s. Either it is false or sprague is wrong; please report this",
                    contradictions->count, contradictions->first);
}

bool spr_survey_run(spr_survey *survey, const spr_invocation *call, bool ready, spr_error *error) {
    survey_run run = {.inquiry = &survey->inquiry, .survey = survey, .options = call->options};
    if (ready) spr_inquiry_describe(run.inquiry, &survey->question);
    const spr_job job = {.topic = {.table = &run.inquiry->table,
                                   .question = spr_bytes_text(&survey->question),
                                   .context = &run,
                                   .digest = digest},
                         .work = work,
                         .explain = explain};
    bool ok = spr_world_agree(call->world, ready, error) && spr_session_run(call, &job, error);
    ok = all_theorems_hold(&run.gathered.contradictions, error) && ok;
    for (size_t i = 0; i < SPR_COUNT(survey->feeds); i++) spr_feed_close(survey->feeds[i]);
    spr_tally_clear(&run.gathered.tally);
    spr_inquiry_free(&survey->inquiry);
    spr_bytes_free(&survey->question);
    return ok;
}
