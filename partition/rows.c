/* The ranks go through steps together, and rank 0 chooses each from its ledger. */
#include "partition/rows.h"

#include <math.h>
#include <stdio.h>

#include "base/clock.h"
#include "partition/layer_choice.h"
#include "partition/layers.h"
#include "partition/ledger_file.h"
#include "partition/tree.h"

static const double first_effort = 0.05, lone_effort = 0.002, effort_growth = 3, least_team_seconds = 0.25,
                    least_time_left = 1e-3;
static const double first_stint = 0.03, usual_stint = 0.5, stint_growth = 1.25, stint_per_overhead = 20;
enum { BACKLOG_SPANS = 1024, BACKLOG_BYTES = 64 << 20, LEAST_SEARCH_BYTES_PER_GRAPH = 4 };

typedef enum step_kind { STEP_NONE, STEP_STINTS, STEP_TREE, STEP_LAYERS } step_kind;

typedef struct step {
    step_kind kind;
    spr_layer_plan plan;
    double seconds;   /* the limit for the layers; 0 is none */
    uint64_t subject; /* of the tree */
} step;

typedef struct rows {
    const spr_rows_job *job;
    spr_seats seats;
    void **clerks;
    bool lost_values;

    /* On rank 0. */
    spr_ledger ledger;
    spr_layer_choice layers;
    bool input_ended;
    double stint_seconds, rows_per_stint;
    spr_span *chosen; /* the row that the step is for */
    spr_bytes input;  /* of the tree */
    spr_pace pace;

} rows;

/* What the ledger holds before its first fault. */
typedef struct survey {
    spr_span *untried, *hard, *dense; /* the first of each that nobody has */
    size_t hard_count;                /* running or not */
} survey;

static survey take_survey(rows *self, spr_layer_plan *plan) {
    survey found = {0};
    for (spr_span *span = self->ledger.head; span && span->segment.kind != SPR_SEGMENT_FAULTY;
         span = span->next) {
        found.hard_count += span->segment.kind == SPR_SEGMENT_HARD;
        if (span->stint || span->segment.kind == SPR_SEGMENT_ANSWERED) continue;
        spr_span **first = span->segment.kind == SPR_SEGMENT_HARD ? &found.hard : &found.untried;
        if (!*first) *first = span;
        if (!found.dense && spr_layer_choice_for_row(&self->layers, &span->segment, plan) < 0)
            found.dense = span;
    }
    return found;
}

static bool wants_all_layers(const rows *self, spr_layer_plan *plan) {
    uint64_t total = self->job->total(self->job->context);
    return spr_layer_choice_for_all(&self->layers,
                                    total ? (double)(self->ledger.rows_done + 1) / (double)total : 0, plan);
}

static double time_left(const rows *self, const spr_span *span) {
    return self->job->time_each != 0 ? fmax(self->job->time_each - span->segment.spent, least_time_left) : 0;
}

/* A lone row keeps nobody else waiting, so the team may as well have it at once. */
static double next_effort(const rows *self, const spr_span *span) {
    return fmax(effort_growth * span->segment.spent,
                self->job->total(self->job->context) == 1 ? lone_effort : first_effort);
}

/* Only the work on a tree is saved, so a row is not tried alone for longer than a checkpoint may be away. */
static double longest_effort(const rows *self) {
    const spr_checkpoint *checkpoint = &self->seats.team->checkpoint;
    if (!spr_checkpoint_saves(checkpoint)) return INFINITY;
    double left = checkpoint->deadline != 0 ? checkpoint->deadline - checkpoint->began : INFINITY;
    return fmin(checkpoint->saving.interval, left / effort_growth);
}

static bool needs_team(const rows *self, const spr_span *hard) {
    return self->seats.team->workers == 1 || hard->splits || next_effort(self, hard) > longest_effort(self);
}

/* Hard rows go side by side if they fill the team, or while that is quicker than the team taking each in
 * turn. */
static bool worth_retrying(const rows *self, survey found) {
    size_t workers = self->seats.team->workers;
    return found.hard && !needs_team(self, found.hard) &&
           (found.hard_count >= workers ||
            next_effort(self, found.hard) <= least_team_seconds * (double)(found.hard_count - 1));
}

static bool is_backed_up(const rows *self) {
    return self->ledger.bytes >= BACKLOG_BYTES ||
           self->ledger.spans >= BACKLOG_SPANS + 4 * self->seats.team->workers;
}

static bool may_read(const rows *self) {
    return !self->input_ended && !self->ledger.has_fault && !is_backed_up(self);
}

/* `again` is raised if the ledger has gained spans that must be surveyed. */
static spr_span *read_chunk(rows *self, bool *again) {
    spr_bytes chunk = {0};
    spr_row_place place = {0};
    spr_error error = {0};
    spr_supply supply = self->job->next_chunk(self->job->context, &chunk, &place, &error);
    if (supply == SPR_SUPPLY_GIVEN) {
        spr_span *span = spr_ledger_add_chunk(&self->ledger, chunk, place);
        *again = !span;
        return span;
    }
    spr_bytes_free(&chunk);
    if (supply == SPR_SUPPLY_FAILED) spr_ledger_add_fault(&self->ledger, &error);
    self->input_ended = supply != SPR_SUPPLY_LATER;
    return NULL;
}

static spr_supply choose_stint(rows *self, bool ahead, spr_bytes *input, bool *again) {
    spr_layer_plan plan;
    survey found = take_survey(self, &plan);
    if (found.dense || wants_all_layers(self, &plan) || (found.hard && needs_team(self, found.hard)))
        return SPR_SUPPLY_ENDED;
    bool retry = worth_retrying(self, found);
    if (retry && ahead) return SPR_SUPPLY_LATER;
    if (is_backed_up(self) && found.untried != self->ledger.head) found.untried = NULL;
    spr_span *span = retry ? found.hard : found.untried;
    uint64_t count = span ? (uint64_t)self->rows_per_stint + 1 : UINT64_MAX;
    if (!span && may_read(self)) span = read_chunk(self, again);
    if (!span)
        return self->ledger.running || (may_read(self) && !found.hard) ? SPR_SUPPLY_LATER : SPR_SUPPLY_ENDED;
    spr_ledger_assign(&self->ledger, span,
                      (spr_stint){.count = count,
                                  .seconds = self->stint_seconds,
                                  .effort = next_effort(self, span),
                                  .time_left = time_left(self, span)},
                      input);
    return SPR_SUPPLY_GIVEN;
}

static spr_supply produce(void *context, bool ahead, spr_bytes *input, spr_error *error) {
    rows *self = context;
    for (;;) {
        bool again = false;
        spr_supply supply = choose_stint(self, ahead, input, &again);
        if (!again) return supply;
        if (!spr_ledger_release(&self->ledger, self->job, error)) return SPR_SUPPLY_FAILED;
    }
}

static void run_stint(rows *self, spr_seat *seat, spr_reader input, spr_bytes *result) {
    void **clerk = &self->clerks[seat - self->seats.of_worker];
    if (!*clerk) *clerk = self->job->clerks->create(self->job->context);
    spr_stint_run(self->job->clerks, *clerk, seat, input, result);
}

static bool run_task(void *context, spr_task *task, spr_bytes *result, spr_error *error) {
    (void)error;
    rows *self = context;
    spr_seat *seat = spr_seat_take(&self->seats, task, false);
    run_stint(self, seat, spr_task_input(task), result);
    spr_seat_leave(&self->seats, seat);
    return true;
}

static void lead_tree(void *context, spr_seat *seat, spr_bytes *result) {
    run_stint(context, seat, spr_reader_of(&((rows *)context)->input), result);
}

static bool enter_result(void *context, spr_reader result, spr_error *error) {
    rows *self = context;
    spr_stint_summary summary = spr_ledger_enter(&self->ledger, result);
    for (size_t order = 0; order <= SPR_LAYER_VERTICES; order++)
        self->layers.rent[order] += summary.seconds_by_order[order];
    self->stint_seconds = fmax(fmin(usual_stint, stint_growth * self->stint_seconds),
                               (self->stint_seconds + stint_per_overhead * summary.overhead) / 2);
    if (summary.seconds > 0)
        self->rows_per_stint = (double)summary.rows * self->stint_seconds / 2 / summary.seconds;
    return spr_ledger_release(&self->ledger, self->job, error);
}

/* With --time-each, the time that a row has had is progress too. */
static bool save(rows *self, spr_error *error) {
    spr_checkpoint *checkpoint = &self->seats.team->checkpoint;
    const spr_span *head = self->ledger.head;
    double began = spr_now();
    if (!self->job->save(self->job->context, head && head->place.stamp ? &head->place : NULL,
                         self->ledger.rows_released, error) ||
        !spr_ledger_save(&self->ledger, checkpoint, self->layers.rent, sizeof self->layers.rent, error))
        return false;
    if (self->ledger.rows_answered || (self->job->time_each != 0 && head && head->since != 0))
        atomic_store(&checkpoint->advanced, true);
    self->pace = spr_pace_after(began, checkpoint);
    return true;
}

static bool report(void *context, const char *noun, uint64_t done, uint64_t total, spr_error *error) {
    rows *self = context;
    return self->job->progress(self->job->context, noun, done, total, error) &&
           (!spr_pace_is_due(self->pace, &self->seats.team->checkpoint) || save(self, error));
}

static bool show_progress(void *context, const char *news, spr_error *error) {
    const rows *self = context;
    char noun[300] = "rows";
    if (*news) snprintf(noun, sizeof noun, "rows [%s]", news);
    return report(context, noun, self->ledger.rows_done, self->job->total(self->job->context), error);
}

static bool upkeep(void *context, spr_error *error) {
    return spr_seats_save(&((rows *)context)->seats, false, error);
}

static bool commit(void *context, uint64_t id, spr_reader result, spr_error *error) {
    return (void)id, enter_result(context, result, error);
}
static bool tick(void *context, uint64_t committed, spr_error *error) {
    return (void)committed, show_progress(context, "", error);
}
static void hear(void *context, spr_reader note, spr_bytes *reply) {
    spr_shared_table_hear(((rows *)context)->seats.tables, note, reply);
}

static step choose_step(rows *self, step_kind last) {
    step next = {.kind = STEP_LAYERS};
    self->chosen = NULL;
    if (!self->ledger.head && self->input_ended) return (step){.kind = STEP_NONE};
    if (wants_all_layers(self, &next.plan)) return next;
    survey found = take_survey(self, &next.plan);
    self->chosen = found.dense ? found.dense : found.hard;
    if (found.dense) {
        next.seconds = time_left(self, found.dense);
        found.dense->since = spr_now();
        return next;
    }
    if (!found.hard || (last == STEP_LAYERS && found.untried) || worth_retrying(self, found))
        return (step){.kind = STEP_STINTS};
    double effort = spr_layer_choice_for_row(&self->layers, &found.hard->segment, &next.plan);
    const spr_stint stint = {.count = 1,
                             .seconds = self->stint_seconds,
                             .effort = isinf(effort) ? 0 : effort + lone_effort,
                             .time_left = time_left(self, found.hard)};
    self->input.size = 0;
    spr_ledger_assign(&self->ledger, found.hard, stint, &self->input);
    found.hard->splits = true;
    return (step){.kind = STEP_TREE, .subject = spr_mix(found.hard->place.stamp) + found.hard->place.row};
}

/* Whatever became of the layers, the hard rows may now be easy, or stuck elsewhere. */
static void note_layers(rows *self, const spr_layer_plan *plan, spr_stop stop, double seconds) {
    spr_span *row = self->chosen;
    spr_layer_choice_note(&self->layers, row ? &row->segment : NULL, plan, seconds);
    if (row) row->since = 0;
    if (row && stop == SPR_STOP_TIME) row->segment.spent += seconds;
    if (row && stop == SPR_STOP_MEMORY && self->job->wants_values)
        row->lacks_memory = spr_layer_plan_graphs(plan) * LEAST_SEARCH_BYTES_PER_GRAPH >
                            (double)self->seats.team->budget.limit;
    for (spr_span *span = self->ledger.head; span; span = span->next) {
        if (span->segment.kind != SPR_SEGMENT_HARD || (row && span != row)) continue;
        span->segment.kind = SPR_SEGMENT_UNTRIED;
        span->segment.key = 0;
        span->splits = false;
    }
}

static bool run_layers(rows *self, const step *next, spr_error *error) {
    spr_team *team = self->seats.team;
    size_t room = team->budget.limit - atomic_load(&team->budget.used);
    if (spr_layer_plan_bytes(&next->plan) / team->ranks > (double)room) {
        spr_table_clear(self->seats.tables[0]);
        self->lost_values = true;
    }
    const spr_layers_job job = {next->plan, self->seats.files, next->seconds, self->lost_values, self,
                                report};
    spr_stop stop = SPR_RUNNING;
    double began = spr_now();
    if (!spr_layers_run(team, &job, &stop, error)) return false;
    if (!team->rank) note_layers(self, &next->plan, stop, spr_now() - began);
    return true;
}

static bool take_steps(rows *self, spr_error *error) {
    spr_team *team = self->seats.team;
    const spr_work stints = {.context = self,
                             .produce = produce,
                             .run = run_task,
                             .hear = hear,
                             .commit = commit,
                             .tick = tick,
                             .upkeep = upkeep};
    for (step next = {.kind = STEP_STINTS}; next.kind != STEP_NONE;) {
        const spr_tree_job tree = {self, lead_tree, enter_result, show_progress, next.subject};
        bool ok = next.kind == STEP_STINTS ? spr_coordinate(team, &stints, error)
                  : next.kind == STEP_TREE ? spr_tree_run(&self->seats, &tree, error)
                                           : run_layers(self, &next, error);
        if (!ok || !spr_world_agree(team->world,
                                    team->rank || spr_ledger_release(&self->ledger, self->job, error), error))
            return false;
        if (!team->rank) next = choose_step(self, next.kind);
        spr_world_broadcast(team->world, &next, sizeof next);
    }
    return true;
}

static bool resume(rows *self, spr_error *error) {
    spr_team *team = self->seats.team;
    self->ledger.rows_done = self->ledger.rows_released = self->job->rows_before;
    bool ok = spr_table_files_load(self->seats.files, error);
    self->lost_values = !self->seats.files->loaded || atomic_load(&team->checkpoint.lost);
    ok = ok && (team->rank || spr_ledger_load(&self->ledger, &team->checkpoint, self->layers.rent,
                                              sizeof self->layers.rent, error));
    return spr_world_agree(team->world, ok, error);
}

static bool save_and_halt(rows *self, spr_error *error) {
    spr_team *team = self->seats.team;
    bool ok = team->rank || !spr_checkpoint_saves(&team->checkpoint) || save(self, error);
    return spr_world_agree(team->world, ok && spr_seats_save(&self->seats, true, error), error) &&
           spr_halted(error);
}

bool spr_rows_run(spr_team *team, const spr_rows_job *job, spr_error *error) {
    rows self = {.job = job,
                 .stint_seconds = first_stint,
                 .layers = {.job = job, .team = team},
                 .clerks = (void **)spr_alloc(team->threads, sizeof(void *))};
    spr_seats_init(&self.seats, team, job->rules, job->shares_table);
    bool ok = resume(&self, error) && take_steps(&self, error);
    if (spr_was_halted(ok, error)) save_and_halt(&self, error);
    for (unsigned worker = 0; worker < team->threads; worker++)
        if (self.clerks[worker]) job->clerks->destroy(self.clerks[worker]);
    free((void *)self.clerks);
    spr_seats_free(&self.seats);
    spr_ledger_free(&self.ledger);
    spr_layer_choice_free(&self.layers);
    spr_bytes_free(&self.input);
    return ok;
}
