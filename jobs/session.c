#include "jobs/session.h"

#include <inttypes.h>

#include "base/clock.h"

static void print_stats(spr_session *session, double began) {
    uint64_t totals[SPR_COUNTERS];
    spr_team_totals(&session->team, totals);
    if (session->team.rank) return;
    spr_progress_clear(&session->report.progress);
    for (unsigned i = 0; i < SPR_COUNTERS; i++)
        fprintf(stderr, "%s\t%" PRIu64 "\n", spr_counter_name((spr_counter)i), totals[i]);
    fprintf(stderr, "ranks\t%d\nworkers\t%zu\nseconds\t%.3f\n", session->team.ranks, session->team.workers,
            spr_now() - began);
}

static bool finish(spr_session *session, const spr_job *job, spr_error *error) {
    if (!spr_report_finish(&session->report, &session->team, error)) return false;
    uint64_t unanswered = session->report.unanswered;
    if (!unanswered) return true;
    spr_bytes text = {0};
    job->explain(job->topic.context, &text);
    spr_error_set(error, SPR_UNANSWERED, "%" PRIu64 " %s unanswered: %s", unanswered,
                  unanswered == 1 ? "row is" : "rows are", spr_bytes_text(&text));
    spr_bytes_free(&text);
    return false;
}

bool spr_session_run(const spr_invocation *call, const spr_job *job, spr_error *error) {
    const spr_options *options = call->options;
    double began = spr_now();
    spr_session session = {0};
    spr_team_init(&session.team, call->world, (unsigned)options->threads, options->memory);
    bool leads = session.team.rank == 0;
    bool ok = !leads || spr_report_open(&session.report, call, &job->topic, error);
    ok = spr_world_agree(call->world, ok, error);
    if (ok && leads && spr_placement_is_cramped(session.team.placement))
        fputs("sprague: note: mpirun has bound each rank to one core; 'mpirun --bind-to none' lets it use "
              "the others\n",
              stderr);

    uint64_t answered_before = session.report.answered_before;
    spr_world_sum(call->world, &answered_before, 1);
    ok = ok && (answered_before || job->work(job->topic.context, &session, error));
    if (ok && options->stats) print_stats(&session, began);
    ok = ok && (!leads || finish(&session, job, error));
    spr_report_free(&session.report);
    spr_team_free(&session.team);
    return ok;
}
