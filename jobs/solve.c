/* `solve` and `graphs`: columns for each graph of a stream, with a game or without. */
#include <inttypes.h>

#include "io/graphs/feed.h"
#include "jobs/clerk.h"
#include "jobs/session.h"

typedef struct solve_run {
    spr_inquiry inquiry; /* first, for the clerks */
    const spr_options *options;
    spr_bytes question;

    /* On rank 0. */
    spr_feed *feed;
    spr_report *report;
    spr_gathering gathered;
} solve_run;

static spr_supply next_chunk(void *context, spr_bytes *chunk, spr_error *error) {
    static const spr_supply supplies[] = {[SPR_FEED_CHUNK] = SPR_SUPPLY_GIVEN,
                                          [SPR_FEED_STALLED] = SPR_SUPPLY_LATER,
                                          [SPR_FEED_ENDED] = SPR_SUPPLY_ENDED,
                                          [SPR_FEED_FAILED] = SPR_SUPPLY_FAILED};
    return supplies[spr_feed_next(((solve_run *)context)->feed, chunk, error)];
}

static uint64_t total(void *context) { return spr_feed_total(((solve_run *)context)->feed); }

static bool digest(void *context, const char *near, spr_bytes *text, spr_error *error) {
    return spr_feed_digest(((solve_run *)context)->feed, near, text, error);
}

static bool receive(void *context, spr_reader answers, spr_error *error) {
    solve_run *run = context;
    return spr_gathering_add(&run->gathered, &run->inquiry, answers, run->report, error);
}

static bool progress(void *context, const char *noun, uint64_t done, uint64_t all, spr_error *error) {
    return spr_report_tick(((solve_run *)context)->report, noun, done, all, error);
}

static bool report_counts(solve_run *run, spr_error *error) {
    spr_cell *rows = spr_tally_sort(&run->gathered.tally);
    bool ok = true;
    for (size_t i = 0; ok && i < run->gathered.tally.counts.count; i++)
        ok = spr_report_add(run->report, rows + i * run->inquiry.table.schema.count, error);
    free(rows);
    return ok;
}

static bool work(void *context, spr_session *session, spr_error *error) {
    solve_run *run = context;
    const spr_inquiry *inquiry = &run->inquiry;
    run->report = &session->report;
    run->gathered.tally.schema = inquiry->row;
    const spr_rows_job job = {.rules = inquiry->game ? inquiry->game->rules : NULL,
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

static void explain_one(const spr_shortfall_tally *tally, const char *cause, spr_bytes *text) {
    if (!tally->count) return;
    spr_bytes_printf(text, "%s%s", text->size ? "; " : "", tally->first);
    if (tally->count > 1) spr_bytes_printf(text, " and %" PRIu64 " more", tally->count - 1);
    spr_bytes_put_text(text, cause);
}

static void explain(void *context, spr_bytes *text) {
    const solve_run *run = context;
    explain_one(&run->gathered.out_of_memory, " ran out of memory (raise --memory)", text);
    explain_one(&run->gathered.out_of_time, " ran out of time (raise --time-each)", text);
}

static bool prepare(solve_run *run, const spr_invocation *call, bool with_game, spr_error *error) {
    const spr_game *game = with_game ? spr_names_find(spr_games(), call->operands[0], error) : NULL;
    if ((with_game && !game) || !spr_inquiry_init(&run->inquiry, game, call->options, error)) return false;
    if (spr_world_rank(call->world)) return true;
    run->feed = spr_feed_open(call->operands + with_game, call->operand_count - with_game, error);
    if (!run->feed) return false;
    spr_bytes_printf(&run->question, "%s%s", game ? "solve " : "graphs", game ? game->name : "");
    spr_feed_describe(run->feed, &run->question);
    spr_inquiry_describe(&run->inquiry, &run->question);
    return true;
}

static bool run_command(const spr_invocation *call, bool with_game, spr_error *error) {
    solve_run run = {.options = call->options};
    bool ok = spr_world_agree(call->world, prepare(&run, call, with_game, error), error);
    const spr_job job = {.topic = {.table = &run.inquiry.table,
                                   .question = spr_bytes_text(&run.question),
                                   .context = &run,
                                   .digest = digest},
                         .work = work,
                         .explain = explain};
    ok = ok && spr_session_run(call, &job, error);
    if (run.feed) spr_feed_close(run.feed);
    spr_tally_clear(&run.gathered.tally);
    spr_inquiry_free(&run.inquiry);
    spr_bytes_free(&run.question);
    return ok;
}

static bool run_solve(const spr_invocation *call, spr_error *error) { return run_command(call, true, error); }
static bool run_graphs(const spr_invocation *call, spr_error *error) {
    return run_command(call, false, error);
}

#define ABOUT_GRAPHS                                                                                         \
    "GRAPHS is an expression, a file, or - for standard input. Any number in an expression may be a "        \
    "range,\n"                                                                                               \
    "2..9 or 2..12:2, and X^K repeats an argument. Quote expressions, for the shell's sake.\n"               \
    "'sprague list families' and 'sprague list columns' give the names.\n\n"

const spr_command spr_solve_command = {
    .name = "solve",
    .usage = "GAME GRAPHS...",
    .summary = "solve a game on each graph",
    .details = "Solves the game on each graph, and prints a row for each in the order given.\n" ABOUT_GRAPHS
               "Examples:\n"
               "  sprague solve graph-nim 'complete(2..9)'\n"
               "  sprague solve graph-nim 'trees(18)' --count-by grundy\n"
               "  sprague solve node-kayles 'connected(7)' --where outcome=P,opposable=no\n"
               "  sprague solve arc-kayles 'grid(9,12)' --columns outcome,winning_move",
    .fewest = 2,
    .most = SIZE_MAX,
    .bit = SPR_FOR_SOLVE,
    .collective = true,
    .run = run_solve,
};

const spr_command spr_graphs_command = {
    .name = "graphs",
    .usage = "GRAPHS...",
    .summary = "list, filter or count graphs by their properties",
    .details = "Prints a row for each graph, without playing a game on it.\n" ABOUT_GRAPHS "Examples:\n"
               "  sprague graphs 'graphs(8)' --count-by edges,opposable\n"
               "  sprague graphs 'hypercube(2..5)' --columns opposition\n"
               "  sprague graphs network.csv --format graph6",
    .fewest = 1,
    .most = SIZE_MAX,
    .bit = SPR_FOR_GRAPHS,
    .collective = true,
    .run = run_graphs,
};
