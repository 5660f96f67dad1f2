#include "jobs/survey.h"

#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "base/hash.h"
#include "jobs/clerk.h"
#include "jobs/session.h"
#include "jobs/stream.h"

enum { CHECKED_ROWS = 1000 };
static const double checking_seconds = 1;

/* How far the rows have been received. */
typedef struct position {
    uint64_t chunks, stamp, row; /* as spr_stream_catch_up takes them */
    uint64_t rows;
} position;

typedef struct survey_run {
    const spr_inquiry *inquiry; /* first, for the clerks */
    const spr_survey *survey;
    const spr_options *options;

    /* On rank 0. */
    spr_report *report;
    spr_gathering gathered;
    spr_stream stream;
    spr_retry retry;
    position reached;
} survey_run;

static spr_supply next_chunk(void *context, spr_bytes *chunk, spr_row_place *first, spr_error *error) {
    return spr_stream_next(&((survey_run *)context)->stream, chunk, first, error);
}

/* That of a shard is only near the truth. */
static uint64_t total(void *context) {
    const survey_run *run = context;
    const spr_survey *survey = run->survey;
    if (run->retry.file) return strtoull(spr_result_file_fact(run->retry.file, "unanswered"), NULL, 10);
    uint64_t rows = 0, each = survey->pairs ? spr_pairs_per_graph(survey->pairs) : !survey->many_rows;
    if (__builtin_mul_overflow(spr_feed_total(*survey->feeds), each, &rows)) return 0;
    return spr_divide_up(rows, spr_max(run->options->shard.count, 1));
}

static bool retry(void *context, spr_result_file *earlier, bool *taken, spr_error *error) {
    survey_run *run = context;
    bool ok = spr_retry_open(&run->retry, earlier, run->inquiry->counts, error);
    *taken = run->retry.file != NULL;
    return ok;
}

static bool digest(void *context, const char *near, spr_bytes *text, spr_error *error) {
    spr_feed *const *feeds = ((survey_run *)context)->survey->feeds;
    return spr_feed_digest(feeds[0], near, text, error) &&
           (!feeds[1] || spr_feed_digest(feeds[1], near, text, error));
}

static bool receive(void *context, spr_reader answers, spr_error *error) {
    return spr_gathering_add(&((survey_run *)context)->gathered, answers, error);
}

static bool progress(void *context, const char *noun, uint64_t done, uint64_t all, spr_error *error) {
    return spr_report_tick(((survey_run *)context)->report, noun, done, all, error);
}

/* A mark has the counts since the one before it. */
static bool save_mark(survey_run *run, const spr_row_place *next, uint64_t rows, bool last,
                      spr_error *error) {
    const spr_stream *stream = &run->stream;
    position at = {stream->chunks, stream->stamp, stream->held ? stream->first_row : SPR_AFTER_CHUNK, rows};
    if (next) at = (position){next->chunk + 1, next->stamp, next->row, rows};
    const uint64_t fields[] = {at.chunks,          at.stamp, at.row, at.rows, run->retry.next_origin,
                               run->retry.next_row};
    spr_bytes mark = {0};
    for (size_t i = 0; i < SPR_COUNT(fields); i++) spr_bytes_put_number(&mark, fields[i]);
    for (size_t i = 0; i < SPR_TROUBLES; i++) spr_trouble_write(&run->gathered.troubles[i], &mark);
    spr_tally_write(&run->gathered.tally, &mark);
    return spr_report_save(run->report, &mark, last, error);
}

static bool save(void *context, const spr_row_place *next, uint64_t rows, spr_error *error) {
    return save_mark(context, next, rows, false, error);
}

static bool recall_mark(void *context, spr_reader mark, spr_error *error) {
    survey_run *run = context;
    position *at = &run->reached;
    uint64_t *fields[] = {&at->chunks,         &at->stamp, &at->row, &at->rows, &run->retry.next_origin,
                          &run->retry.next_row};
    for (size_t i = 0; i < SPR_COUNT(fields); i++) *fields[i] = spr_reader_number(&mark);
    memset(run->gathered.troubles, 0, sizeof run->gathered.troubles);
    for (size_t i = 0; i < SPR_TROUBLES; i++) spr_trouble_merge(&run->gathered.troubles[i], &mark);
    spr_tally_merge(&run->gathered.tally, &mark);
    spr_tally_settle(&run->gathered.tally);
    return (void)error, true;
}

static void start_stream(survey_run *run) {
    const spr_pairs_plan *pairs = run->survey->pairs;
    spr_retry *retrying = run->retry.file ? &run->retry : NULL;
    bool rows = !run->inquiry->counts, sharded = run->options->shard.count;
    spr_stream_free(&run->stream);
    spr_tally_clear(&run->gathered.tally);
    run->stream =
        (spr_stream){*run->survey->feeds, run->options->shard, retrying, rows && (sharded || retrying),
                     .stamp = pairs ? XXH3_64bits(pairs->seconds.data, pairs->seconds.size) : 0};
    run->gathered =
        (spr_gathering){run->inquiry, run->report, retrying, sharded, .tally.schema = run->inquiry->row};
    run->reached = (position){0};
    if (run->options->output || sharded) spr_feed_steady(run->stream.feed);
}

static bool catch_up(survey_run *run, const spr_checkpoint *checkpoint, spr_error *error) {
    const position *at = &run->reached;
    bool same = true;
    start_stream(run);
    if (!spr_report_recall(run->report, recall_mark, run, error) ||
        (at->chunks &&
         !spr_stream_catch_up(&run->stream, at->chunks, at->stamp, at->row, checkpoint, &same, error)))
        return false;
    if (same) return true;
    if (!run->options->force)
        return spr_fail(
            error, SPR_BAD_INPUT,
            "'%.400s' holds work on other input, or on the graphs of another version of nauty; a run goes on "
            "only if the same input comes again, from its start. Give that, or begin afresh with --force",
            run->report->file.journal.folder);
    spr_note("the input has changed, so the work begins afresh");
    start_stream(run);
    return spr_feed_rewind(run->stream.feed, error) && spr_destination_restart(&run->report->file, error);
}

/* Collective. With --force the input may have to be read twice, so a pipe is set aside. */
static bool prepare_input(survey_run *run, spr_team *team, spr_error *error) {
    const spr_destination *file = &run->report->file;
    spr_bytes unused = {0};
    bool ok = team->rank || !run->options->force || !file->journal.pieces ||
              digest(run, file->path, &unused, error);
    spr_bytes_free(&unused);
    return spr_world_agree(team->world, ok, error) &&
           (!run->survey->pairs ||
            spr_pairs_load(run->survey->pairs, team->world, run->survey->feeds[1], error)) &&
           spr_world_agree(team->world, team->rank || catch_up(run, &team->checkpoint, error), error);
}

static bool conclude(survey_run *run, spr_error *error) {
    spr_report *report = run->report;
    spr_gathering *gathered = &run->gathered;
    spr_bytes_printf(&report->stream, "%016" PRIx64, run->stream.stamp);
    if (run->retry.file &&
        strcmp(spr_result_file_fact(run->retry.file, "stream"), spr_bytes_text(&report->stream)) != 0) {
        report->file.keeps_work = false;
        return spr_fail(
            error, SPR_BAD_INPUT,
            "'%.400s' has its graphs from another version of nauty; solve them all again with --force",
            report->file.path);
    }
    bool ok = save_mark(run, NULL, total(run), true, error) &&
              (!run->retry.file || spr_retry_finish(&run->retry, report, &gathered->tally, error));
    spr_cell *rows = spr_tally_sort(&gathered->tally);
    for (size_t i = 0; ok && i < gathered->tally.counts.count; i++)
        ok = spr_report_add(report, rows + i * run->inquiry->table.schema.count, error);
    free(rows);
    report->unanswered =
        gathered->troubles[SPR_LACK_OF_MEMORY].count + gathered->troubles[SPR_LACK_OF_TIME].count;
    report->contradictions = gathered->troubles[SPR_CONTRADICTION].count;
    if (run->retry.file)
        report->contradictions += strtoull(spr_result_file_fact(run->retry.file, "contradictions"), NULL, 10);
    return ok;
}

static bool work(void *context, spr_session *session, spr_error *error) {
    survey_run *run = context;
    spr_team *team = &session->team;
    run->report = &session->report;
    bool ok = prepare_input(run, team, error);
    const spr_rows_job job = {.rules = run->survey->rules,
                              .time_each = run->options->time_each,
                              .wants_values = spr_inquiry_needs(run->inquiry, SPR_COST_VALUE),
                              .wants_moves = spr_inquiry_needs(run->inquiry, SPR_COST_MOVE),
                              .shares_table = !run->options->no_shared_table,
                              .clerks = &spr_clerks,
                              .rows_before = run->reached.rows,
                              .context = run,
                              .next_chunk = next_chunk,
                              .total = total,
                              .receive = receive,
                              .progress = progress,
                              .save = save};
    ok = ok && spr_rows_run(team, &job, error) &&
         spr_world_agree(team->world, team->rank || conclude(run, error), error);
    spr_retry_close(&run->retry);
    return ok;
}

/* The second factors of a product may take long to load, so those rows are left to the job. */
static bool check(void *context, spr_error *error) {
    const spr_survey *survey = ((survey_run *)context)->survey;
    const spr_subject_source *source = &survey->inquiry.source;
    if (survey->pairs) return true;
    void *reader = source->create(source->context);
    spr_bytes chunk = {0};
    spr_subject subject = {0};
    spr_feed_state state = SPR_FEED_CHUNK;
    bool ok = true;
    double end = spr_now() + checking_seconds;
    for (unsigned rows = 0; ok && state != SPR_FEED_ENDED && rows < CHECKED_ROWS && spr_now() < end; rows++) {
        if (!subject.inputs->graph) {
            chunk.size = 0;
            state = spr_feed_next(*survey->feeds, &chunk, error);
            ok = state == SPR_FEED_CHUNK ? source->open(reader, spr_reader_of(&chunk), error)
                                         : state != SPR_FEED_FAILED;
        }
        ok = ok && (state != SPR_FEED_CHUNK || source->next(reader, &subject, error));
    }
    source->destroy(reader);
    spr_bytes_free(&chunk);
    return ok;
}

static void explain(void *context, spr_bytes *text) {
    const spr_trouble *troubles = ((survey_run *)context)->gathered.troubles;
    spr_trouble_explain(&troubles[SPR_LACK_OF_MEMORY], SPR_LACKED_MEMORY, text);
    spr_trouble_explain(&troubles[SPR_LACK_OF_TIME], "ran out of time (raise --time-each)", text);
}

static bool all_theorems_hold(const spr_trouble *contradictions, spr_error *error) {
    return !contradictions->count ||
           spr_fail(error, SPR_FAILED,
                    "A THEOREM FAILS in %" PRIu64
                    " of the rows, first for %s. Either it is false or sprague is wrong; please report this",
                    contradictions->count, contradictions->first);
}

static bool has_pipe(const spr_survey *survey) {
    return (survey->feeds[0] && spr_feed_has_pipe(survey->feeds[0])) ||
           (survey->feeds[1] && spr_feed_has_pipe(survey->feeds[1]));
}

bool spr_survey_run(spr_survey *survey, const spr_invocation *call, bool ready, spr_error *error) {
    survey_run run = {.inquiry = &survey->inquiry, .survey = survey, .options = call->options};
    if (ready) spr_inquiry_describe(run.inquiry, &survey->question);
    const spr_job job = {.topic = {.table = &run.inquiry->table,
                                   .question = spr_bytes_text(&survey->question),
                                   .context = &run,
                                   .digest = digest,
                                   .retry = retry},
                         .work = work,
                         .explain = explain,
                         .check = check,
                         .reads_pipe = has_pipe(survey)};
    bool ok = spr_world_agree(call->world, ready, error) && spr_session_run(call, &job, error);
    ok = all_theorems_hold(&run.gathered.troubles[SPR_CONTRADICTION], error) && ok;
    spr_stream_free(&run.stream);
    spr_retry_close(&run.retry);
    for (size_t i = 0; i < SPR_COUNT(survey->feeds); i++) spr_feed_close(survey->feeds[i]);
    spr_tally_clear(&run.gathered.tally);
    spr_inquiry_free(&survey->inquiry);
    spr_bytes_free(&survey->question);
    return ok;
}
