#include "jobs/output/session.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>

#include "base/clock.h"
#include "base/files.h"
#include "base/halt.h"
#include "base/hash.h"
#include "solver/graph/keys/automorphisms.h"

static void print_stats(spr_session *session) {
    uint64_t totals[SPR_COUNTERS];
    spr_team_totals(session->team, totals);
    if (session->team->rank) return;
    spr_progress_clear(&session->report.progress);
    for (unsigned i = 0; i < SPR_COUNTERS; i++)
        fprintf(stderr, "%s\t%" PRIu64 "\n", spr_counter_name((spr_counter)i), totals[i]);
    fprintf(stderr, "slowest_save\t%.3f\n", atomic_load(&session->team->checkpoint.slowest_save));
    fprintf(stderr, "ranks\t%d\nworkers\t%zu\nseconds\t%.3f\n", session->team->ranks, session->team->workers,
            spr_now() - session->team->checkpoint.began);
}

static bool finish(spr_session *session, const spr_job *job, spr_error *error) {
    if (!spr_report_finish(&session->report, session->team, error)) return false;
    uint64_t unanswered = session->report.unanswered;
    if (!unanswered) return true;
    spr_bytes text = {0};
    job->explain(job->topic.context, &text);
    spr_error_set(error, SPR_UNANSWERED, "%" PRIu64 " %s unanswered: %s", unanswered,
                  unanswered == 1 ? "row is" : "rows are", spr_bytes_text(&text));
    spr_bytes_free(&text);
    return false;
}

/* Says where and how often all ranks save. The path is absolute, since working folders may differ. */
static bool plan_saving(spr_destination *file, spr_saving *saving, spr_error *error) {
    const char *folder = spr_bytes_text(&file->folder);
    if (!realpath(folder, saving->folder)) return spr_write_failed(folder, errno, error);
    const char *texts[] = {file->question, file->basis, spr_nauty_version()};
    saving->identity = (uint64_t)SPR_CACHE_VERSION << 32 | file->topic->question->key_version;
    for (size_t i = 0; i < SPR_COUNT(texts); i++)
        saving->identity = XXH3_64bits_withSeed(texts[i], strlen(texts[i]), saving->identity);
    saving->interval = file->call->options->checkpoint_every;
    saving->resumed = file->resumed;
    if (file->journal.pieces)
        spr_note("going on from '%s', which has %s", folder, file->journal.summary.progress);
    return true;
}

/* Collective. */
static bool begin(spr_session *session, const spr_invocation *call, const spr_job *job, spr_error *error) {
    const spr_options *options = call->options;
    spr_checkpoint *checkpoint = &session->team->checkpoint;
    bool leads = session->team->rank == 0;
    bool ok =
        !leads || (spr_report_open(&session->report, call, &job->topic, error) &&
                   (!options->output || plan_saving(&session->report.file, &checkpoint->saving, error)));
    if (!spr_world_agree(call->world, ok, error)) return false;
    spr_world_broadcast(call->world, &checkpoint->saving, sizeof checkpoint->saving);
    spr_memory_set_limit(session->team->budget.limit);
    if (options->output && !call->sink) spr_halt_on_interrupt();
    if (leads && spr_placement_is_cramped(session->team->placement))
        spr_note("mpirun has bound each rank to one core; 'mpirun --bind-to none' lets it use the others");
    return true;
}

static const char *cause_of_halt(void) {
    switch (spr_halt_signal()) {
    case SIGINT: return "Ctrl-C";
    case SIGTERM: return "SIGTERM";
    case SIGUSR1: return "SIGUSR1";
    default: return spr_halt_is_signalled() ? "a signal" : "--time-limit";
    }
}

void spr_explain_fruitless_halt(const spr_options *options, spr_error *error) {
    spr_error_set(error, SPR_FAILED,
                  options->output ? "stopped by %s before there was any progress to save; allow more time"
                                  : "stopped by %s; nothing is saved, since there is no -o FILE.h5",
                  cause_of_halt());
}

/* Collective. A batch job is queued again on SPR_STOPPED, so that is given only if new work was saved. */
static void explain_halt(spr_session *session, const spr_options *options, const spr_job *job,
                         spr_error *error) {
    const spr_checkpoint *checkpoint = &session->team->checkpoint;
    spr_destination *file = &session->report.file;
    uint64_t advanced = atomic_load(&checkpoint->advanced);
    spr_world_sum(session->team->world, &advanced, 1);
    const char *cause = cause_of_halt(), *folder = spr_bytes_text(&file->folder);
    if (!spr_checkpoint_saves(checkpoint) || !advanced)
        spr_explain_fruitless_halt(options, error);
    else
        spr_error_set(error, SPR_STOPPED,
                      "stopped by %s, with the work saved in '%.400s'; run the same command again%s to go on",
                      cause, folder, job->reads_pipe ? ", with the same input in the pipe," : "");
    if (spr_checkpoint_saves(checkpoint)) file->keeps_work = advanced || file->resumed;
}

static bool estimate(const spr_invocation *call, const spr_job *job, spr_error *error) {
    return spr_estimate_run(call, job->topic.table->schema.count, job->estimate, job->topic.context, error);
}

static bool check_only(const spr_invocation *call, const spr_job *job, spr_error *error) {
    if (job->reads_pipe)
        return spr_fail(error, SPR_BAD_INPUT,
                        "a job cannot read a pipe or standard input; save the graphs in a file");
    spr_report report;
    bool ok = spr_report_open(&report, call, &job->topic, error);
    spr_report_free(&report);
    return ok && (!job->check || job->check(job->topic.context, error)) &&
           (!job->estimate || estimate(call, job, error));
}

bool spr_session_run(const spr_invocation *call, const spr_job *job, spr_error *error) {
    if (call->checking) return check_only(call, job, error);
    const spr_options *options = call->options;
    if (options->estimate)
        return spr_world_agree(call->world, spr_world_rank(call->world) || estimate(call, job, error), error);
    /* Saved tables belong to their question, so a run that saves has a team of its own. */
    spr_team own;
    bool resides = call->resident && !options->output;
    spr_session session = {
        resides ? spr_resident_team(call->resident, call->world, (unsigned)options->threads, options->memory)
                : &own,
        .resident = resides ? call->resident : NULL};
    if (call->resident && !resides) spr_resident_free(call->resident);
    if (!resides) spr_team_init(&own, call->world, (unsigned)options->threads, options->memory);
    bool ok = begin(&session, call, job, error);
    uint64_t answered_before = session.report.file.answered_before;
    spr_world_sum(call->world, &answered_before, 1);
    ok = ok && (answered_before || job->work(job->topic.context, &session, error));
    if ((ok || spr_was_halted(ok, error)) && options->stats) print_stats(&session);
    if (spr_was_halted(ok, error)) explain_halt(&session, options, job, error);
    ok = ok && (session.team->rank || finish(&session, job, error));
    spr_report_free(&session.report);
    if (!resides) spr_team_free(&own);
    return ok;
}
