#include "jobs/periods/periods.h"

#include <inttypes.h>
#include <math.h>

#include "base/hash.h"
#include "jobs/batch/failed_rows.h"
#include "jobs/output/session.h"
#include "jobs/periods/repeats.h"
#include "jobs/periods/statements.h"
#include "jobs/periods/trial.h"
#include "jobs/query/row_filter.h"
#include "partition/sequences/sequences.h"

enum { ROWS_PER_BATCH = 1 << 16 };

/* How far the rows of one family's terms have got. Between families it is all zeros. */
typedef struct term_place {
    uint64_t range, n;
    uint64_t unanswered;
} term_place;

typedef struct sequence_run {
    const spr_options *options;
    const spr_growing *list;
    spr_ray_rule rule;
    const spr_kernel *kernel;
    spr_row_filter row_filter;
    spr_report *report;
    bool stores_terms;
    uint64_t stamp; /* of the labels, if a generator made them */
    size_t first;   /* of the families that are left to do */
    term_place next_term;
    uint64_t unanswered;
    spr_failed_rows failures[SPR_NO_PROOF + 1], mishaps[SPR_UNDEFINED + 1];
    spr_selection shown;
    spr_table_spec table;
} sequence_run;

static void note_unanswered(sequence_run *run, size_t family, const spr_sequence *sequence) {
    const char *label = spr_growing_label(run->list, family);
    spr_failed_rows_note(&run->failures[sequence->shortfall], label, strlen(label));
}

static spr_cell count_cell(uint64_t count) { return spr_cell_integer((int64_t)count); }

/* Whether --where drops the row by its family or first n alone. Such a row does not count as unanswered,
 * since no proof could bring it back. */
static bool is_unwanted(sequence_run *run, const spr_cell *cells) {
    const spr_cell fixed[SPR_PERIOD_COLUMNS] = {
        [SPR_PERIODS_FAMILY] = cells[SPR_PERIODS_FAMILY], [SPR_PERIODS_FIRST] = cells[SPR_PERIODS_FIRST]};
    return spr_row_filter_judge(&run->row_filter, fixed) == SPR_NO_MATCH;
}

static bool report_row(void *report, const spr_cell *cells, spr_row_note note, spr_error *error) {
    return (note.is_doubtful ? spr_report_add_undecided : spr_report_add)(report, cells, error);
}

/* A row that the sequence has answered is still unanswered if its arithmetic fails. */
static bool add_row(sequence_run *run, const spr_cell *cells, uint64_t weight, spr_origin origin,
                    spr_row_fate *fate, spr_error *error) {
    spr_row_filter *filter = &run->row_filter;
    *fate = spr_row_filter_add(filter, cells, weight, false, origin);
    if (filter->row.mishap && origin.answered) {
        spr_failed_rows_note(&run->mishaps[filter->row.mishap], cells->text, cells->length);
        run->mishaps[filter->row.mishap].count += weight - 1;
        run->unanswered += weight;
    }
    if (*fate == SPR_HELD) return spr_row_filter_fits(filter, true, error);
    return *fate == SPR_DROPPED || report_row(run->report, filter->row.cells,
                                              (spr_row_note){.is_doubtful = *fate != SPR_KEPT}, error);
}

static bool wants_more(const sequence_run *run, spr_error *error) {
    return !spr_row_filter_is_full(&run->row_filter) || spr_fail(error, SPR_ENOUGH, "--limit is reached");
}

/* Fills three consecutive cells: a start, a period and a saltus. */
static void put_period(const spr_family *family, spr_conjecture pattern, spr_cell *cells) {
    if (!pattern.period.length) return;
    cells[0] = count_cell(spr_family_period(family, pattern.period).start);
    cells[1] = count_cell(pattern.period.length);
    cells[2] = count_cell(pattern.saltus);
}

static bool add_period(void *context, size_t number, const spr_sequence *sequence, spr_error *error) {
    sequence_run *run = context;
    const spr_family *family = &run->list->families.items[number];
    spr_cell cells[SPR_PERIOD_COLUMNS] = {
        [SPR_PERIODS_FAMILY] = spr_cell_text(spr_growing_label(run->list, number)),
        [SPR_PERIODS_STATUS] = spr_cell_text(sequence->shortfall ? "open" : "proved"),
        [SPR_PERIODS_FIRST] = count_cell(family->first),
        [SPR_PERIODS_OFFSET] = count_cell(run->stores_terms ? spr_writer_terms(run->report->file.writer) : 0),
        [SPR_PERIODS_TERMS_SEEN] = count_cell(sequence->seen - spr_min(sequence->seen, family->index)),
    };
    spr_conjecture pattern = spr_conjecture_of(family, sequence);
    put_period(family, pattern, cells + SPR_PERIODS_CONJECTURED_START);
    SPR_AUTO(spr_bytes) zeros = {0};
    uint64_t length = 0;
    if (!sequence->shortfall) {
        put_period(family, pattern, cells + SPR_PERIODS_START);
        spr_print_p_positions(family, sequence, &zeros);
        cells[SPR_PERIODS_P_POSITIONS] = spr_cell_bytes(&zeros);
        spr_period period = spr_family_period(family, sequence->period);
        spr_period recurrence = spr_family_period(family, sequence->recurrence);
        cells[SPR_PERIODS_RECURRENCE_FROM] = count_cell(recurrence.start);
        cells[SPR_PERIODS_RECURRENCE_TO] = count_cell(recurrence.start + recurrence.length);
        if (run->stores_terms) length = period.start + period.length - family->first;
    }
    cells[SPR_PERIODS_LENGTH] = count_cell(length);
    spr_row_fate fate = SPR_DROPPED;
    if (run->options->by_period
            ? spr_row_filter_judge(&run->row_filter, cells) != SPR_NO_MATCH &&
                  !spr_print_by_period(cells[SPR_PERIODS_FAMILY].text, family, sequence, error)
            : !add_row(run, cells, 1, (spr_origin){number, 0, !sequence->shortfall}, &fate, error))
        return false;
    if (sequence->shortfall && !is_unwanted(run, cells)) {
        run->unanswered++;
        note_unanswered(run, number, sequence);
    }
    return (!length || fate == SPR_DROPPED ||
            spr_writer_add_terms(run->report->file.writer, sequence, family->index, length, error)) &&
           wants_more(run, error);
}

/* The rows of one family's terms. */
typedef struct term_rows {
    sequence_run *run;
    size_t number;
    const spr_family *family;
    const spr_sequence *sequence;
    spr_cell cells[SPR_TERM_COLUMNS];
} term_rows;

/* A row that is counted or ranked may stand for several. */
static bool add_term(term_rows *self, uint64_t n, uint64_t weight, spr_error *error) {
    sequence_run *run = self->run;
    spr_row_fate fate;
    spr_term_cells(self->family, self->sequence, n, self->cells);
    const spr_origin origin = {self->number * run->list->points.count + run->next_term.range, n,
                               self->cells[SPR_TERMS_GRUNDY].known};
    if (!add_row(run, self->cells, weight, origin, &fate, error)) return false;
    if (origin.answered || fate == SPR_DROPPED) return wants_more(run, error);
    if (!run->next_term.unanswered) note_unanswered(run, self->number, self->sequence);
    run->unanswered += weight;
    run->next_term.unanswered += weight;
    return wants_more(run, error);
}

/* Deals with the first rows of a range, and moves its beginning past them. They take a share of the batch. Of
 * rows that fare alike, --top can keep only the first few or the last few. */
static bool add_some(term_rows *self, spr_range *range, uint64_t *batch, spr_error *error) {
    spr_row_filter *row_filter = &self->run->row_filter;
    spr_repeats alike = spr_repeats_find(row_filter, *self->cells, self->family, self->sequence, *range);
    uint64_t wanted = spr_max(row_filter->clauses.ranking.top, 1);
    for (uint64_t i = 0; i < alike.cycle; i++) {
        uint64_t copies = spr_divide_up(alike.rows - i, alike.cycle),
                 passed = copies - spr_min(copies, row_filter->clauses.ranking.top ? 2 * wanted : 1);
        for (uint64_t k = 0, weight = 1; k < copies; k += weight, ++*batch) {
            weight = k + 1 == wanted ? 1 + passed : 1;
            if (!add_term(self, range->first + (i + k * alike.cycle) * range->step, weight, error))
                return false;
        }
    }
    range->first += alike.rows * range->step;
    return true;
}

/* Adds a batch of the family's rows, from where the last one ended. */
static bool add_values(void *context, size_t number, const spr_sequence *sequence, spr_error *error) {
    sequence_run *run = context;
    const spr_ranges *points = &run->list->points;
    term_rows self = {run,
                      number,
                      &run->list->families.items[number],
                      sequence,
                      {spr_cell_text(spr_growing_label(run->list, number))}};
    term_place *at = &run->next_term;
    for (uint64_t batch = 0; at->range < points->count; at->range++, at->n = 0) {
        spr_range rest = points->items[at->range];
        rest.step = spr_min(rest.step, rest.last);
        for (rest.first = spr_max(at->n, spr_max(rest.first, self.family->first));
             (at->n = rest.first) <= rest.last;) {
            if (batch >= ROWS_PER_BATCH) return true;
            if (!add_some(&self, &rest, &batch, error)) return false;
        }
    }
    *at = (term_place){0};
    return true;
}

static bool is_midway(void *context) {
    const term_place *at = &((sequence_run *)context)->next_term;
    return at->range || at->n;
}

static bool tick(void *context, const char *noun, uint64_t done, uint64_t total, spr_error *error) {
    return spr_report_tick(((sequence_run *)context)->report, noun, done, total, error);
}

static bool save_mark(sequence_run *run, size_t received, bool last, spr_error *error) {
    spr_bytes mark = {0};
    spr_bytes_put_numbers(&mark, received, run->unanswered);
    for (size_t i = 0; i < SPR_NO_PROOF; i++) spr_failed_rows_write(&run->failures[i], &mark);
    spr_bytes_put_number(&mark, run->stamp);
    spr_tally_write(&run->row_filter.tally, &mark);
    /* Marks that release 1.0.0 wrote end before these fields, which then read as zeros. */
    const uint64_t fields[] = {run->next_term.range, run->next_term.n, run->next_term.unanswered};
    for (size_t i = 0; i < SPR_COUNT(fields); i++) spr_bytes_put_number(&mark, fields[i]);
    spr_failed_rows_write(&run->failures[SPR_NO_PROOF], &mark);
    for (size_t i = 0; i < SPR_COUNT(run->mishaps); i++) spr_failed_rows_write(&run->mishaps[i], &mark);
    spr_bytes_put_number(&mark, run->row_filter.kept);
    spr_ranking_write(&run->row_filter.ranking, &mark);
    return spr_report_save(run->report, &mark, last, error);
}

static bool save(void *context, size_t received, spr_error *error) {
    return save_mark(context, received, false, error);
}

static bool recall_mark(void *context, spr_reader mark, spr_error *error) {
    sequence_run *run = context;
    run->first = spr_reader_number(&mark);
    run->unanswered = spr_reader_number(&mark);
    memset(run->failures, 0, sizeof run->failures);
    for (size_t i = 0; i < SPR_NO_PROOF; i++) spr_failed_rows_merge(&run->failures[i], &mark);
    if (spr_reader_number(&mark) != run->stamp)
        return spr_fail(
            error, SPR_BAD_INPUT,
            "'%.400s' has its graphs from another version of nauty; remove that folder to begin again",
            run->report->file.journal.folder);
    spr_tally_merge(&run->row_filter.tally, &mark);
    spr_tally_settle(&run->row_filter.tally);
    uint64_t *fields[] = {&run->next_term.range, &run->next_term.n, &run->next_term.unanswered};
    for (size_t i = 0; i < SPR_COUNT(fields); i++) *fields[i] = spr_reader_number(&mark);
    spr_failed_rows_merge(&run->failures[SPR_NO_PROOF], &mark);
    memset(run->mishaps, 0, sizeof run->mishaps);
    for (size_t i = 0; i < SPR_COUNT(run->mishaps); i++) spr_failed_rows_merge(&run->mishaps[i], &mark);
    run->row_filter.kept = spr_reader_number(&mark);
    spr_ranking_merge(&run->row_filter.ranking, &mark, true);
    return true;
}

static bool conclude(sequence_run *run, spr_error *error) {
    bool ok = save_mark(run, run->list->families.count, true, error) &&
              spr_row_filter_visit(&run->row_filter, report_row, run->report, error);
    run->report->unanswered = run->unanswered;
    return ok;
}

static bool build(void *context, size_t family, uint64_t n, spr_graph *graph) {
    return spr_growing_build(((const sequence_run *)context)->list, family, n, graph);
}

static spr_sequence_job job_of(sequence_run *run, spr_budget *budget) {
    return (spr_sequence_job){.engine = {&run->rule, run->kernel, budget},
                              .plan = &run->list->plan,
                              .families = run->list->families.items,
                              .count = run->list->families.count,
                              .first = run->first,
                              .most_terms = run->options->max_terms,
                              .last_n = run->list->last_n,
                              .with_terms = run->list->last_n || run->stores_terms || run->options->by_period,
                              .seconds_each = run->options->time_each,
                              .rules = run->list->game->rules,
                              .build = build,
                              .context = run,
                              .receive = run->list->last_n ? add_values : add_period,
                              .is_midway = is_midway,
                              .progress = tick,
                              .save = save};
}

static uint64_t count_rows(const spr_growing *list) {
    uint64_t rows = list->last_n ? 0 : list->families.count;
    for (size_t i = 0; list->last_n && i < list->families.count; i++)
        for (const spr_range *at = list->points.items; at < list->points.items + list->points.count; at++) {
            uint64_t first = spr_max(at->first, list->families.items[i].first);
            if (first <= at->last && __builtin_add_overflow(rows, (at->last - first) / at->step + 1, &rows))
                return 0;
        }
    return rows;
}

/* The trial proves the families, but does not list their terms or test their rows. */
static bool estimate(void *context, spr_trial *trial, spr_error *error) {
    enum { FEW_ROWS = 1000000 };
    sequence_run *run = context;
    spr_estimate *found = &trial->found;
    run->stores_terms = !run->options->question.no_terms && !run->row_filter.counts;
    bool ok = spr_try_sequences(job_of(run, &trial->team.budget), trial, error);
    found->rows = count_rows(run->list);
    if (run->options->question.limit || (run->list->last_n && (!found->rows || found->rows > FEW_ROWS)))
        found->seconds = NAN;
    if (run->list->last_n || run->row_filter.counts || run->options->question.where.count ||
        spr_question_selects(&run->options->question))
        found->stored_bytes = NAN;
    return ok;
}

static bool work(void *context, spr_session *session, spr_error *error) {
    sequence_run *run = context;
    spr_world *world = session->team->world;
    bool leads = session->team->rank == 0;
    spr_budget_charge_list(&session->team->budget, spr_growing_bytes(run->list));
    run->report = &session->report;
    if (leads && run->stores_terms) spr_writer_use_threads(run->report->file.writer, session->team->threads);
    if (!spr_world_agree(world, !leads || spr_report_recall(run->report, recall_mark, run, error), error))
        return false;
    spr_world_broadcast(world, &run->first, sizeof run->first);
    const spr_sequence_job job = job_of(run, &session->team->budget);
    return (spr_sequences_run(session->team, &job, error) || error->status == SPR_ENOUGH) &&
           spr_world_agree(world, !leads || conclude(run, error), error);
}

static void explain(void *context, spr_bytes *text) {
    const sequence_run *run = context;
    char cause[80];
    snprintf(cause, sizeof cause, "found no proof within %" PRIu64 " terms (raise --max-terms)",
             run->options->max_terms);
    spr_failed_rows_explain(&run->failures[SPR_OUT_OF_TERMS], cause, text);
    spr_failed_rows_explain(&run->failures[SPR_OUT_OF_MEMORY], SPR_LACKED_MEMORY, text);
    spr_failed_rows_explain(&run->failures[SPR_NO_PROOF],
                            "had no proof, and stopped at --time-each or at a limit on graphs", text);
    if (!run->list->last_n && text->size)
        spr_bytes_put_text(text, "; the column conjectured_period has the pattern so far");
    for (spr_mishap mishap = SPR_TOO_LARGE; mishap <= SPR_UNDEFINED; mishap++)
        spr_failed_rows_explain(&run->mishaps[mishap], spr_mishap_text(mishap), text);
}

static bool digest(void *context, const char *near, spr_bytes *text, spr_error *error) {
    const sequence_run *run = context;
    if (run->stamp) spr_bytes_printf(text, "%016" PRIx64, run->stamp);
    return (void)near, (void)error, true;
}

/* The table has all its own columns, whatever is shown, and then the calculated ones. */
static void choose_columns(sequence_run *run, spr_question *question) {
    const spr_row_filter *filter = &run->row_filter;
    const spr_selection *named = &filter->clauses.named;
    run->table = filter->counts ? filter->table : run->list->last_n ? spr_terms_table : spr_periods_table;
    if (!filter->counts) run->table.schema = filter->schema;
    for (size_t i = 0; !filter->counts && i < (named->count ? run->table.identifying : run->table.usual); i++)
        spr_selection_add(&run->shown, i);
    for (size_t i = 0; i < named->count; i++) spr_selection_add(&run->shown, named->items[i]);
    spr_clauses_show_ranking(&filter->clauses, &run->shown);
    spr_clauses_describe(&filter->clauses, &run->shown, filter->counts, question);
}

static bool prepare(sequence_run *run, spr_question *question, spr_error *error) {
    const spr_options *options = run->options;
    const spr_growing *list = run->list;
    bool may_lack_proof = false;
    for (const spr_family *family = list->families.items;
         family < list->families.items + list->families.count; family++)
        may_lack_proof |= family->method == SPR_BY_SEARCH || family->method == SPR_BY_GROWING_CYCLE;
    if (options->time_each != 0 && !may_lack_proof && !options->question.shard.count)
        return spr_fail(error, SPR_BAD_INPUT,
                        "--time-each is for families that have no proof; --max-terms limits a proof");
    run->kernel = spr_kernel_choose(options->kernel, error);
    if (!run->kernel) return spr_error_locate(error, "--kernel");
    if ((list->plan.rules && !spr_ray_rule_init(&run->rule, list->plan.rules->removed, error)) ||
        !spr_row_filter_init(&run->row_filter, (list->last_n ? spr_terms_table : spr_periods_table).schema,
                             NULL, options, error))
        return false;
    choose_columns(run, question);
    question->no_terms |= question->top && !list->last_n; /* which rows stay is known only at the end */
    run->stores_terms = options->output && !question->no_terms && !list->last_n && !run->row_filter.counts;
    run->stamp = list->generated ? XXH3_64bits(list->labels.data, list->labels.size) | 1 : 0;
    return true;
}

bool spr_periods_run(const spr_growing *list, const spr_invocation *call, spr_bytes *operands,
                     spr_error *error) {
    sequence_run run = {.options = call->options, .list = list};
    SPR_AUTO(spr_question) question = spr_question_begin_normal(&call->options->question);
    spr_question_add_operands(&question, operands);
    bool ok = spr_world_agree(call->world, prepare(&run, &question, error), error);
    const spr_job job = {.topic = {.table = &run.table,
                                   .shown = run.row_filter.counts ? NULL : &run.shown,
                                   .question = &question,
                                   .with_terms = run.stores_terms,
                                   .context = &run,
                                   .digest = digest},
                         .work = work,
                         .explain = explain,
                         .estimate = estimate};
    ok = ok && spr_session_run(call, &job, error);
    spr_ray_rule_free(&run.rule);
    free(run.shown.items);
    spr_row_filter_free(&run.row_filter);
    return ok;
}
