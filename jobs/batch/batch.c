#include "jobs/batch/batch.h"

#include <inttypes.h>
#include <limits.h>

#include "base/clock.h"
#include "base/hash.h"
#include "jobs/batch/certificate.h"
#include "jobs/batch/gathering.h"
#include "jobs/batch/sample.h"
#include "jobs/batch/sources/positions.h"
#include "jobs/batch/stream.h"
#include "jobs/output/session.h"
#include "solver/graph/keys/automorphisms.h"

enum { CHECKED_ROWS = 1000 };
static const double checking_seconds = 1;

/* How far the rows have been received. */
typedef struct input_place {
    uint64_t chunks, stamp, row; /* as spr_stream_catch_up takes them */
    uint64_t rows;
} input_place;

typedef struct batch_run {
    spr_query *query;
    const spr_batch *batch;
    const spr_options *options;
    int ranks;

    /* On rank 0. */
    spr_report *report;
    spr_gathering gathered;
    spr_stream stream;
    spr_retry retry;
    input_place reached;
    spr_certificate certificate;
    bool leaves_pipe; /* --limit may end the run before a pipe ends, so there is no digest of that */
} batch_run;

/* A mark in the journal says where the run is, and has the counts since the mark before. */
static bool save_mark(batch_run *run, const spr_row_place *next, uint64_t rows, bool last, spr_error *error) {
    const spr_stream *stream = &run->stream;
    input_place at = {stream->chunks, stream->stamp, stream->held ? stream->first_row : SPR_AFTER_CHUNK,
                      rows};
    if (next) at = (input_place){next->chunk + 1, next->stamp, next->row, rows};
    const uint64_t fields[] = {at.chunks,          at.stamp, at.row, at.rows, run->retry.next_origin,
                               run->retry.next_row};
    spr_bytes mark = {0};
    for (size_t i = 0; i < SPR_COUNT(fields); i++) spr_bytes_put_number(&mark, fields[i]);
    for (size_t i = 0; i < SPR_OVERFLOW; i++) spr_failed_rows_write(&run->gathered.failures[i], &mark);
    spr_tally_write(&run->gathered.tally, &mark);
    /* Marks that release 1.0.0 wrote may end before the remaining fields, which then read as empty. */
    spr_failed_rows_write(&run->gathered.failures[SPR_OVERFLOW], &mark);
    SPR_AUTO(spr_bytes) generated = {0};
    spr_generated_print(&run->gathered.generated, &generated);
    spr_bytes_put_number(&mark, run->gathered.generated.next_chunk);
    spr_bytes_put_string(&mark, spr_bytes_text(&generated));
    if (run->certificate.keeps_parts && !spr_certificate_sync(&run->certificate, error))
        return spr_bytes_free(&mark), false;
    spr_bytes_put_numbers(&mark, run->certificate.size, run->certificate.ending, run->gathered.matches);
    for (size_t i = SPR_OVERFLOW + 1; i < SPR_FAILURE_KINDS; i++)
        spr_failed_rows_write(&run->gathered.failures[i], &mark);
    spr_ranking_write(&run->gathered.ranking, &mark);
    return spr_report_save(run->report, &mark, last, error);
}

static bool recall_mark(void *context, spr_reader mark, spr_error *error) {
    batch_run *run = context;
    input_place *at = &run->reached;
    uint64_t *fields[] = {&at->chunks,         &at->stamp, &at->row, &at->rows, &run->retry.next_origin,
                          &run->retry.next_row};
    for (size_t i = 0; i < SPR_COUNT(fields); i++) *fields[i] = spr_reader_number(&mark);
    memset(run->gathered.failures, 0, sizeof run->gathered.failures);
    for (size_t i = 0; i < SPR_OVERFLOW; i++) spr_failed_rows_merge(&run->gathered.failures[i], &mark);
    spr_tally_merge(&run->gathered.tally, &mark);
    spr_failed_rows_merge(&run->gathered.failures[SPR_OVERFLOW], &mark);
    spr_tally_settle(&run->gathered.tally);
    if (!mark.left) return true;
    spr_generated *generated = &run->gathered.generated;
    generated->families.count = 0;
    generated->next_chunk = spr_reader_number(&mark);
    const char *generators = spr_reader_string(&mark, NULL);
    run->certificate.size = spr_reader_number(&mark);
    run->certificate.ending = spr_reader_number(&mark);
    run->gathered.matches = spr_reader_number(&mark);
    for (size_t i = SPR_OVERFLOW + 1; i < SPR_FAILURE_KINDS; i++)
        spr_failed_rows_merge(&run->gathered.failures[i], &mark);
    spr_ranking_merge(&run->gathered.ranking, &mark, true);
    return spr_generated_add(generated, generators, error);
}

static bool start_stream(batch_run *run, spr_error *error) {
    const spr_pairs_plan *pairs = run->batch->pairs;
    spr_retry *retrying = run->retry.file ? &run->retry : NULL;
    bool rows = !run->query->counts, sharded = run->options->question.shard.count;
    spr_stream_free(&run->stream);
    spr_gathering_free(&run->gathered);
    run->stream = (spr_stream){*run->batch->feeds,
                               run->options->question.shard,
                               retrying,
                               rows && (sharded || retrying),
                               &run->gathered.generated,
                               .stamp = pairs ? XXH3_64bits(pairs->seconds.data, pairs->seconds.size) : 0};
    run->gathered = spr_gathering_begin(run->query, run->report, retrying);
    run->reached = (input_place){0};
    run->certificate.size = 0;
    if (run->options->output || sharded) spr_feed_steady(run->stream.feed);
    run->gathered.generated.takes_fingerprints = run->options->output || run->ranks > 1;
    return !retrying || spr_generated_add(&run->gathered.generated,
                                          spr_result_file_fact(retrying->file, "generators"), error);
}

/* Starts the stream and the gathering, where the last mark left them if there is one. */
static bool catch_up(batch_run *run, spr_error *error) {
    const input_place *at = &run->reached;
    bool same = true;
    if (!start_stream(run, error) || !spr_report_recall(run->report, recall_mark, run, error) ||
        (at->chunks && !spr_stream_catch_up(&run->stream, at->chunks, at->stamp, at->row, &same, error)))
        return false;
    if (same) return true;
    if (!run->options->force)
        return spr_fail(
            error, SPR_BAD_INPUT,
            "'%.400s' holds work on other input, or on the graphs of another version of nauty; a run goes on "
            "only if the same input comes again, from its start. Give that, or begin afresh with --force",
            run->report->file.journal.folder);
    spr_note("the input has changed, so the work begins afresh");
    return start_stream(run, error) && spr_feed_rewind(run->stream.feed, error) &&
           spr_destination_restart(&run->report->file, error);
}

static spr_supply next_chunk(void *context, spr_bytes *chunk, spr_row_place *first, spr_error *error) {
    return spr_stream_next(&((batch_run *)context)->stream, chunk, first, error);
}

/* The number of rows, for the progress line. For a shard it is an estimate, and 0 means unknown. */
static uint64_t total(void *context) {
    const batch_run *run = context;
    const spr_batch *batch = run->batch;
    if (run->retry.file) return strtoull(spr_result_file_fact(run->retry.file, "unanswered"), NULL, 10);
    uint64_t rows = 0, each = batch->pairs ? spr_pairs_per_graph(batch->pairs)
                                           : !spr_position_is_all(run->query->question.position);
    if (__builtin_mul_overflow(spr_feed_total(*batch->feeds), each, &rows)) return 0;
    return spr_divide_up(rows, spr_max(run->options->question.shard.count, 1));
}

static bool retry(void *context, spr_result_file *earlier, bool *taken, spr_error *error) {
    batch_run *run = context;
    const spr_query *query = run->query;
    /* The rows of one position's moves cannot be solved apart, a new answer may change which rows --top or
     * --limit selects, and a file without names has numbers. */
    bool ok = query->setting & SPR_IN_MOVES || spr_question_selects(&query->question) ||
              spr_retry_open(&run->retry, earlier, query->counts, error);
    if (run->retry.file && query->stores_names &&
        spr_schema_place(run->retry.copying.schema, "input_names") == run->retry.copying.schema.count)
        spr_retry_close(&run->retry);
    *taken = run->retry.file != NULL;
    return ok;
}

static bool digest(void *context, const char *near, spr_bytes *text, spr_error *error) {
    const batch_run *run = context;
    spr_feed *const *feeds = run->batch->feeds;
    if (run->leaves_pipe) return spr_bytes_put_text(text, "the start of a pipe"), true;
    return spr_feed_digest(feeds[0], near, text, error) &&
           (!feeds[1] || spr_feed_digest(feeds[1], near, text, error));
}

static bool receive(void *context, spr_reader answers, spr_error *error) {
    batch_run *run = context;
    return (!run->query->certifies || spr_certificate_add(&run->certificate, &answers, error)) &&
           spr_gathering_add(&run->gathered, answers, error);
}

static bool progress(void *context, const char *noun, uint64_t done, uint64_t all, spr_error *error) {
    return spr_report_tick(((batch_run *)context)->report, noun, done, all, error);
}

static bool save(void *context, const spr_row_place *next, uint64_t rows, spr_error *error) {
    return save_mark(context, next, rows, false, error);
}

static bool has_pipe(const spr_batch *batch) {
    return (batch->feeds[0] && spr_feed_has_pipe(batch->feeds[0])) ||
           (batch->feeds[1] && spr_feed_has_pipe(batch->feeds[1]));
}

/* Collective. With --force the input may have to be read twice, so a pipe is set aside. With --limit it may
 * never be read to its end, so its digest is taken now. */
static bool prepare_input(batch_run *run, spr_team *team, spr_error *error) {
    const spr_destination *file = &run->report->file;
    const spr_options *options = run->options;
    SPR_AUTO(spr_bytes) unused = {0};
    bool ok = true;
    if (!team->rank && options->output) {
        bool reads_twice = options->force && file->journal.pieces;
        bool leaves_pipe = options->question.limit && has_pipe(run->batch) && !options->question.shard.count;
        if (reads_twice || (options->question.limit && !leaves_pipe))
            ok = digest(run, file->path, &unused, error);
        run->leaves_pipe = leaves_pipe;
    }
    return spr_world_agree(team->world, ok, error) &&
           (!run->batch->pairs ||
            spr_pairs_load(run->batch->pairs, team->world, run->batch->feeds[1], error)) &&
           spr_world_agree(team->world, team->rank || catch_up(run, error), error);
}

static bool open_certificate(batch_run *run, spr_error *error) {
    bool extends = run->retry.file;
    return spr_certificate_check(&run->certificate, run->options, extends, error) &&
           spr_certificate_open(&run->certificate, extends, error);
}

/* Collective. Tells every rank the folder for long proofs. */
static bool prepare_certificate(batch_run *run, const spr_team *team, char parts[PATH_MAX],
                                spr_error *error) {
    if (!spr_world_agree(team->world, team->rank || open_certificate(run, error), error)) return false;
    if (!team->rank) snprintf(parts, PATH_MAX, "%s", run->certificate.folder);
    spr_world_broadcast(team->world, parts, PATH_MAX);
    return true;
}

/* This also covers the work in a checkpoint that has no record of its generators. */
static bool has_all_rows(batch_run *run, uint64_t rows, spr_error *error) {
    if (run->retry.file || run->options->question.shard.count || spr_gathering_has_enough(&run->gathered) ||
        spr_feed_has_file(*run->batch->feeds))
        return true;
    return !total(run) || rows == total(run) ||
           spr_fail(error, SPR_FAILED,
                    "the generators gave %" PRIu64 " rows, but there are %" PRIu64
                    "; use the same nauty throughout, and begin again",
                    rows, total(run));
}

static bool conclude(batch_run *run, uint64_t rows, spr_error *error) {
    if (!has_all_rows(run, rows, error)) return false;
    spr_report *report = run->report;
    spr_gathering *gathered = &run->gathered;
    /* How far a run with --limit has read depends on its timing. Its shards need only number their rows
     * alike. */
    const char *nauty = spr_nauty_version();
    spr_bytes_printf(&report->stream, "%016" PRIx64,
                     run->options->question.limit ? XXH3_64bits(nauty, strlen(nauty)) : run->stream.stamp);
    spr_generated_print(&gathered->generated, &report->generators);
    if (run->retry.file &&
        strcmp(spr_result_file_fact(run->retry.file, "stream"), spr_bytes_text(&report->stream)) != 0) {
        report->file.keeps_work = false;
        return spr_fail(
            error, SPR_BAD_INPUT,
            "'%.400s' has its graphs from another version of nauty; solve them all again with --force",
            report->file.path);
    }
    bool ok = save_mark(run, NULL, rows, true, error) &&
              (!run->retry.file || spr_retry_finish(&run->retry, report, &gathered->tally, error)) &&
              (!run->query->certifies || spr_certificate_publish(&run->certificate, error)) &&
              spr_gathering_finish(gathered, error);
    if (run->retry.file)
        report->contradictions += strtoull(spr_result_file_fact(run->retry.file, "contradictions"), NULL, 10);
    return ok;
}

/* The keys of a game with settings may mean something else under the next question's. */
static spr_workers *resident_workers(const spr_query *query, spr_resident *resident) {
    const spr_game *game = query->games.count ? query->games.items->game : NULL;
    bool varies = game && game->options && game->options->settings_size;
    return resident && !varies ? spr_resident_workers(resident, game, spr_query_rules(query)) : NULL;
}

static bool work(void *context, spr_session *session, spr_error *error) {
    batch_run *run = context;
    spr_team *team = session->team;
    run->report = &session->report;
    uint64_t is_numbered =
        !team->rank && run->query->stores_names && run->report->schema.count < run->query->row.count;
    spr_world_sum(team->world, &is_numbered, 1);
    if (is_numbered) spr_query_forget_names(run->query);
    char parts[PATH_MAX] = "";
    bool certifies = run->query->certifies,
         ok = prepare_input(run, team, error) && (!certifies || prepare_certificate(run, team, parts, error));
    if (run->batch->pairs) spr_budget_charge_list(&team->budget, run->batch->pairs->seconds.size);
    spr_guest_tables *guest_tables = spr_guest_tables_create(run->query, &team->budget, team->threads);
    const spr_row_job job = {
        .rules = spr_query_rules(run->query),
        .time_each = run->options->time_each,
        .wants_values = spr_query_needs(run->query, SPR_COST_VALUE),
        .wants_moves = spr_query_needs(run->query, SPR_COST_MOVE) || run->query->lists_moves,
        .wants_proofs = certifies,
        .is_urgent = run->options->question.limit,
        .sharing = run->options->no_shared_table ? SPR_SHARE_NOTHING
                   : run->options->one_table     ? SPR_SHARE_ONE_TABLE
                                                 : SPR_SHARE_AS_IT_PAYS,
        .workers = resident_workers(run->query, session->resident),
        .evaluators = &spr_evaluators,
        .plan = &(spr_evaluator_plan){run->query, run->batch->source, run->options->output != NULL,
                                      certifies ? parts : NULL, guest_tables},
        .rows_before = run->reached.rows,
        .context = run,
        .next_chunk = next_chunk,
        .total = total,
        .receive = receive,
        .progress = progress,
        .save = save};
    uint64_t rows = 0, had_enough = ok && !team->rank && spr_gathering_has_enough(&run->gathered);
    spr_world_sum(team->world, &had_enough, 1);
    ok = ok && (had_enough || spr_row_job_run(team, &job, &rows, error) || error->status == SPR_ENOUGH) &&
         spr_world_agree(team->world, team->rank || conclude(run, rows, error), error);
    spr_guest_tables_destroy(guest_tables);
    spr_retry_close(&run->retry);
    spr_certificate_close(&run->certificate, !ok && run->report->file.keeps_work);
    return ok;
}

/* For `submit`: reads the first rows, to find faults before the job is queued. Products are not read, since
 * their second factors may take long to load. */
static bool check(void *context, spr_error *error) {
    batch_run *run = context;
    const spr_batch *batch = run->batch;
    const spr_row_source *source = &batch->source;
    if (batch->pairs) return true;
    if (run->query->certifies) {
        bool is_writable =
            spr_certificate_check(&run->certificate, run->options, run->options->output, error);
        spr_certificate_close(&run->certificate, false);
        if (!is_writable) return false;
    }
    void *reader = source->create(source->context);
    SPR_AUTO(spr_bytes) chunk = {0};
    spr_query_row subject = {0};
    spr_feed_state state = SPR_FEED_CHUNK;
    bool ok = true;
    double end = spr_now() + checking_seconds;
    for (unsigned rows = 0; ok && state != SPR_FEED_ENDED && rows < CHECKED_ROWS && spr_now() < end; rows++) {
        if (!subject.inputs->graph) {
            chunk.size = 0;
            state = spr_feed_next(*batch->feeds, &chunk, error);
            ok = state == SPR_FEED_CHUNK ? source->open(reader, spr_reader_of(&chunk), error)
                                         : state != SPR_FEED_FAILED;
        }
        ok = ok && (state != SPR_FEED_CHUNK || source->next(reader, &subject, error));
    }
    source->destroy(reader);
    return ok;
}

/* The check for `submit` has read the first chunks, so that starts again. */
static bool estimate(void *context, spr_trial *trial, spr_error *error) {
    const batch_run *run = context;
    const spr_batch *batch = run->batch;
    const spr_sample_job job = {
        {run->query, batch->source, .packs = true},    *batch->feeds, run->options->time_each, context, total,
        spr_max(run->options->question.shard.count, 1)};
    if (run->options->question.limit) return true; /* nobody can tell where the matches are */
    return (has_pipe(batch) || spr_feed_rewind(job.feed, error)) &&
           (!batch->pairs || spr_pairs_load(batch->pairs, trial->team.world, batch->feeds[1], error)) &&
           spr_sample_rows(&job, trial, error);
}

static void explain(void *context, spr_bytes *text) {
    spr_gathering_explain(&((batch_run *)context)->gathered, text);
}

static bool all_theorems_hold(const spr_failed_rows *contradictions, spr_error *error) {
    return !contradictions->count ||
           spr_fail(error, SPR_FAILED,
                    "A THEOREM FAILS in %" PRIu64
                    " of the rows, first for %s. Either it is false or sprague is wrong; please report this",
                    contradictions->count, contradictions->first);
}

bool spr_batch_open_feed(spr_batch *batch, const char *const *operands, size_t count,
                         spr_read_options reading, spr_error *error) {
    spr_feed *feed = batch->feeds[*batch->feeds != NULL] = spr_feed_open(operands, count, reading, error);
    if (!feed) return false;
    spr_bytes normal = {0};
    spr_feed_describe(feed, &normal);
    spr_question_add_operands(&batch->query.question, &normal);
    if (spr_feed_has_file(feed)) batch->query.question.reading = reading;
    return true;
}

bool spr_batch_answer(spr_batch *batch, const spr_invocation *call, bool ready, spr_error *error) {
    batch_run run = {.query = &batch->query,
                     .batch = batch,
                     .options = call->options,
                     .ranks = spr_world_size(call->world)};
    const spr_job job = {.topic = {.table = &run.query->table,
                                   .question = &batch->query.question,
                                   .context = &run,
                                   .digest = digest,
                                   .retry = retry},
                         .work = work,
                         .explain = explain,
                         .check = check,
                         .reads_pipe = has_pipe(batch),
                         .estimate = estimate};
    bool ok = spr_world_agree(call->world, ready, error) && spr_session_run(call, &job, error);
    bool was_answered = ok && !run.report && !call->checking && !call->options->estimate;
    if (was_answered && run.query->certifies && !spr_world_rank(call->world))
        ok = spr_certificate_exists(call->options, error);
    ok = all_theorems_hold(&run.gathered.failures[SPR_CONTRADICTION], error) && ok;
    spr_stream_free(&run.stream);
    spr_retry_close(&run.retry);
    for (size_t i = 0; i < SPR_COUNT(batch->feeds); i++) spr_feed_close(batch->feeds[i]);
    spr_gathering_free(&run.gathered);
    spr_query_free(&batch->query);
    return ok;
}
