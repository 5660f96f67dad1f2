/* `sequence`: the periods, or the values, of growing families. */
#include <inttypes.h>
#include <string.h>

#include "jobs/growing.h"
#include "jobs/session.h"
#include "jobs/trouble.h"
#include "partition/sequences.h"
#include "solver/games/registry.h"

typedef struct sequence_run {
    const spr_options *options;
    spr_growing list;
    spr_bytes question;
    spr_ray_rule rule;
    const spr_kernel *kernel;
    spr_report *report;
    uint64_t last_n; /* 0 when periods are asked for */
    bool stores_terms;
    size_t first; /* of the families that are left to do */
    spr_trouble troubles[SPR_OUT_OF_MEMORY + 1];
} sequence_run;

static void note_unanswered(sequence_run *run, size_t family, const spr_sequence *sequence) {
    const char *label = spr_growing_label(&run->list, family);
    spr_trouble_note(&run->troubles[sequence->shortfall], label, strlen(label));
}

static spr_cell count_cell(uint64_t count) { return spr_cell_integer((int64_t)count); }

static bool add_period(void *context, size_t number, const spr_sequence *sequence, spr_error *error) {
    sequence_run *run = context;
    const spr_family *family = &run->list.families.items[number];
    spr_cell cells[SPR_PERIOD_COLUMNS] = {
        [SPR_PERIODS_FAMILY] = spr_cell_text(spr_growing_label(&run->list, number)),
        [SPR_PERIODS_STATUS] = spr_cell_text(sequence->shortfall ? "open" : "proved"),
        [SPR_PERIODS_FIRST] = count_cell(family->first),
        [SPR_PERIODS_OFFSET] = count_cell(run->stores_terms ? spr_writer_terms(run->report->file.writer) : 0),
    };
    uint64_t length = 0;
    if (sequence->shortfall) {
        note_unanswered(run, number, sequence);
    } else {
        spr_period period = spr_family_period(family, sequence->period);
        spr_period recurrence = spr_family_period(family, sequence->recurrence);
        cells[SPR_PERIODS_START] = count_cell(period.start);
        cells[SPR_PERIODS_PERIOD] = count_cell(period.length);
        cells[SPR_PERIODS_SALTUS] = count_cell(0);
        cells[SPR_PERIODS_RECURRENCE_FROM] = count_cell(recurrence.start);
        cells[SPR_PERIODS_RECURRENCE_TO] = count_cell(recurrence.start + recurrence.length);
        if (run->stores_terms) length = period.start + period.length - family->first;
    }
    cells[SPR_PERIODS_LENGTH] = count_cell(length);

    return spr_report_add(run->report, cells, error) &&
           (!length ||
            spr_writer_add_terms(run->report->file.writer, sequence, family->index, length, error));
}

static bool add_values(void *context, size_t number, const spr_sequence *sequence, spr_error *error) {
    sequence_run *run = context;
    const spr_family *family = &run->list.families.items[number];
    const spr_range all = {family->first, run->options->terms, 1};
    const spr_range *ranges = run->options->terms ? &all : run->options->at.items;
    spr_cell cells[3] = {spr_cell_text(spr_growing_label(&run->list, number))};
    bool answered = true;
    for (size_t i = 0; i < (run->options->terms ? 1 : run->options->at.count); i++)
        for (uint64_t n = ranges[i].first; n <= ranges[i].last;
             n += spr_min(ranges[i].step, ranges[i].last)) {
            uint64_t index = spr_family_index(family, n);
            cells[1] = count_cell(n);
            cells[2] = spr_sequence_knows(sequence, index) ? count_cell(spr_sequence_at(sequence, index))
                                                           : (spr_cell){0};
            answered &= cells[2].known;
            if (!spr_report_add(run->report, cells, error)) return false;
        }
    if (!answered) note_unanswered(run, number, sequence);
    return true;
}

static bool tick(void *context, const char *noun, uint64_t done, uint64_t total, spr_error *error) {
    return spr_report_tick(((sequence_run *)context)->report, noun, done, total, error);
}

static bool save_mark(sequence_run *run, size_t received, bool last, spr_error *error) {
    spr_bytes mark = {0};
    spr_bytes_put_number(&mark, received);
    spr_bytes_put_number(&mark, run->report->unanswered);
    for (size_t i = 0; i < SPR_COUNT(run->troubles); i++) spr_trouble_write(&run->troubles[i], &mark);
    return spr_report_save(run->report, &mark, last, error);
}

static bool save(void *context, size_t received, spr_error *error) {
    return save_mark(context, received, false, error);
}

static bool recall_mark(void *context, spr_reader mark, spr_error *error) {
    sequence_run *run = context;
    run->first = spr_reader_number(&mark);
    run->report->unanswered = spr_reader_number(&mark);
    memset(run->troubles, 0, sizeof run->troubles);
    for (size_t i = 0; i < SPR_COUNT(run->troubles); i++) spr_trouble_merge(&run->troubles[i], &mark);
    return (void)error, true;
}

static bool work(void *context, spr_session *session, spr_error *error) {
    sequence_run *run = context;
    spr_world *world = session->team.world;
    bool leads = session->team.rank == 0;
    run->report = &session->report;
    if (!spr_world_agree(world, !leads || spr_report_recall(run->report, recall_mark, run, error), error))
        return false;
    spr_world_broadcast(world, &run->first, sizeof run->first);
    const spr_sequence_job job = {.engine = {&run->rule, run->kernel, &session->team.budget},
                                  .plan = &run->list.plan,
                                  .families = run->list.families.items,
                                  .count = run->list.families.count,
                                  .first = run->first,
                                  .most_terms = run->options->max_terms,
                                  .last_n = run->last_n,
                                  .with_terms = run->last_n || run->stores_terms,
                                  .context = run,
                                  .receive = run->last_n ? add_values : add_period,
                                  .progress = tick,
                                  .save = save};
    return spr_sequences_run(&session->team, &job, error) &&
           spr_world_agree(world, !leads || save_mark(run, job.count, true, error), error);
}

static void explain(void *context, spr_bytes *text) {
    const sequence_run *run = context;
    char cause[80];
    snprintf(cause, sizeof cause, "found no proof within %" PRIu64 " terms (raise --max-terms)",
             run->options->max_terms);
    spr_trouble_explain(&run->troubles[SPR_OUT_OF_TERMS], cause, text);
    spr_trouble_explain(&run->troubles[SPR_OUT_OF_MEMORY], SPR_LACKED_MEMORY, text);
}

static bool read_points(sequence_run *run, spr_error *error) {
    const spr_options *options = run->options;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < options->at.count; i++) {
        spr_range range = options->at.items[i];
        least = spr_min(least, range.first);
        run->last_n = spr_max(run->last_n, range.last);
        spr_bytes_printf(&run->question, "%s%" PRIu64, i ? "," : " --at ", range.first);
        if (range.last > range.first)
            spr_bytes_printf(&run->question, "..%" PRIu64 ":%" PRIu64, range.last, range.step);
    }
    for (size_t i = 0; i < run->list.families.count; i++)
        if (least < run->list.families.items[i].first)
            return spr_fail(error, SPR_BAD_INPUT, "--at %" PRIu64 ": %.200s begins at n = %" PRIu32, least,
                            spr_growing_label(&run->list, i), run->list.families.items[i].first);
    return true;
}

static bool prepare(sequence_run *run, const spr_invocation *call, spr_error *error) {
    const spr_options *options = call->options;
    if (options->terms && options->at.count)
        return spr_fail(error, SPR_BAD_INPUT, "give --terms or --at, not both");
    if (options->no_terms && (options->terms || options->at.count))
        return spr_fail(error, SPR_BAD_INPUT,
                        "--no-terms is for periods, and cannot go with --terms or --at");
    const spr_game *game = spr_names_find(spr_games(), call->operands[0], error);
    if (!game) return false;
    if (!game->cores)
        return spr_fail(error, SPR_BAD_INPUT, "'sequence' proves no periods for %s; 'solve' gives its values",
                        game->name);
    if (!spr_ray_rule_init(&run->rule, game->cores->removed, error)) return false;
    run->kernel = spr_kernel_choose(options->kernel, error);
    if (!run->kernel) return spr_error_locate(error, "--kernel");
    run->list.plan.rules = game->cores;
    spr_bytes_printf(&run->question, "sequence %s", game->name);
    if (!spr_growing_read(&run->list, call->operands + 1, call->operand_count - 1, options->shard,
                          &run->question, error))
        return false;
    run->last_n = options->terms;
    if (options->terms) spr_bytes_printf(&run->question, " --terms %" PRIu64, options->terms);
    if (options->no_terms) spr_bytes_put_text(&run->question, " --no-terms");
    if (!read_points(run, error)) return false;
    run->stores_terms = options->output && !options->no_terms && !run->last_n;
    return true;
}

static bool run_command(const spr_invocation *call, spr_error *error) {
    sequence_run run = {.options = call->options};
    bool ok = spr_world_agree(call->world, prepare(&run, call, error), error);
    const spr_job job = {.topic = {.table = run.last_n ? &spr_terms_table : &spr_periods_table,
                                   .question = spr_bytes_text(&run.question),
                                   .with_terms = run.stores_terms,
                                   .context = &run},
                         .work = work,
                         .explain = explain};
    ok = ok && spr_session_run(call, &job, error);
    spr_ray_rule_free(&run.rule);
    spr_growing_free(&run.list);
    spr_bytes_free(&run.question);
    return ok;
}

const spr_command spr_sequence_command = {
    .name = "sequence",
    .usage = "GAME FAMILY...",
    .summary = "prove the periods of growing families of graphs",
    .details =
        "Proves where the Grundy values of each family become periodic as n grows, and with what period.\n"
        "Any other number may be a range, 2..9 or 2..12:2, and X^K repeats an argument.\n"
        "'sprague list families' names the families. Quote them, for the shell's sake.\n\n"
        "Examples:\n"
        "  sprague sequence graph-nim 'broom(n,2..500)' 'tadpole(n,3..60)' -o periods.h5\n"
        "  sprague sequence graph-nim 'spider(10,4,n)' --terms 100\n"
        "  sprague sequence graph-nim 'broom(n,76)' --at 498,10^18",
    .fewest = 2,
    .most = SIZE_MAX,
    .bit = SPR_FOR_SEQUENCE,
    .collective = true,
    .run = run_command,
};
