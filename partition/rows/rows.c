/* Runs on every rank the steps that plan.c chooses, and saves checkpoints between and during them. */
#include "partition/rows/rows.h"

#include "base/clock.h"
#include "partition/layers/layers.h"
#include "partition/rows/pending.h"
#include "partition/rows/plan.h"
#include "partition/search/tree.h"

static const double first_row_task = 0.03;

static void run_row_task(spr_row_run *self, spr_worker *worker, spr_reader input, spr_reader chunk,
                         spr_bytes *result) {
    void **evaluator = &self->evaluators[worker - self->workers->each];
    if (!*evaluator) *evaluator = self->job->evaluators->create(self->job->plan);
    spr_row_task_run(self->job->evaluators, *evaluator, worker, input, chunk, result);
}

static bool run_task(void *context, spr_task *task, spr_bytes *result, spr_error *error SPR_UNUSED) {
    spr_row_run *self = context;
    spr_worker *worker = spr_worker_take(self->workers, task, false);
    run_row_task(self, worker, spr_task_input(task), spr_task_attachment(task), result);
    spr_worker_leave(self->workers, worker);
    return true;
}

static void lead_tree(void *context, spr_worker *worker, spr_bytes *result) {
    const spr_product *task = &((spr_row_run *)context)->lead;
    run_row_task(context, worker, spr_reader_of(&task->input), task->attachment, result);
}

/* With --time-each, the time that a row has had is progress too. */
static bool save(spr_row_run *self, spr_error *error) {
    spr_checkpoint *checkpoint = &self->workers->team->checkpoint;
    const spr_span *head = self->pending.head;
    double began = spr_now();
    if (!self->job->save(self->job->context, head && head->place.stamp ? &head->place : NULL,
                         self->pending.rows_released, error) ||
        !spr_pending_save(&self->pending, checkpoint, self->searched, sizeof self->searched, error))
        return false;
    if (self->pending.rows_answered || (self->job->time_each != 0 && head && head->since != 0))
        atomic_store(&checkpoint->advanced, true);
    self->pace = spr_pace_after(began, checkpoint);
    return true;
}

static bool report(void *context, const char *noun, uint64_t done, uint64_t total, spr_error *error) {
    spr_row_run *self = context;
    return self->job->progress(self->job->context, noun, done, total, error) &&
           (!spr_pace_is_due(self->pace, &self->workers->team->checkpoint) || save(self, error));
}

static bool show_progress(void *context, const char *news, spr_error *error) {
    const spr_row_run *self = context;
    char noun[300] = "rows";
    if (*news) snprintf(noun, sizeof noun, "rows [%s]", news);
    return report(context, noun, self->pending.rows_done, self->job->total(self->job->context), error);
}

static bool upkeep(void *context, spr_error *error) {
    return spr_workers_save(((spr_row_run *)context)->workers, false, error);
}

static bool commit(void *context, uint64_t id, spr_reader result, spr_error *error) {
    return (void)id, spr_plan_enter_result(context, result, error);
}
static bool tick(void *context, uint64_t committed, spr_error *error) {
    return (void)committed, show_progress(context, "", error);
}
static void serve(void *context, spr_reader errand, spr_bytes *reply) {
    spr_shared_table_serve(&((spr_row_run *)context)->workers->shared, errand, reply);
}

static bool run_layers(spr_row_run *self, const spr_step *next, spr_error *error) {
    spr_team *team = self->workers->team;
    size_t room = team->budget.limit - atomic_load(&team->budget.used);
    if (spr_layer_plan_bytes(&next->plan) / team->ranks > (double)room) {
        spr_table_clear(self->workers->tables[0]);
        self->lost_values = true;
    }
    const spr_layers_job job = {next->plan, self->workers->files, next->seconds, self->lost_values, self,
                                report};
    spr_stop stop = SPR_RUNNING;
    double began = spr_now();
    if (!spr_layers_run(team, &job, &stop, error)) return false;
    if (!team->rank) spr_plan_note_layers(self, &next->plan, stop, spr_now() - began);
    return true;
}

static void release_evaluators(spr_row_run *self) {
    for (unsigned worker = 0; worker < self->workers->team->threads; worker++) {
        if (self->evaluators[worker]) self->job->evaluators->destroy(self->evaluators[worker]);
        self->evaluators[worker] = NULL;
    }
}

/* Gives back all the memory that the workers and the tables hold. */
static void clear_away(spr_row_run *self) {
    spr_team *team = self->workers->team;
    const spr_rules *rules = self->workers->each->solver.search.rules;
    release_evaluators(self);
    spr_workers_free(self->workers);
    spr_workers_init(self->workers, team, rules, self->job->sharing);
    self->lost_values = true;
}

static bool run_tree(spr_row_run *self, const spr_step *next, spr_error *error) {
    const spr_tree_job tree = {self,          lead_tree,     spr_plan_enter_result,
                               show_progress, next->subject, next->members};
    if (next->alone) clear_away(self);
    bool ok = spr_tree_run(self->workers, &tree, error);
    if (ok && next->alone && self->workers->each->graph_bytes) clear_away(self);
    return ok;
}

static bool take_steps(spr_row_run *self, spr_error *error) {
    spr_team *team = self->workers->team;
    const spr_work row_tasks = {.context = self,
                                .most_threads = team->ranks == 1 ? self->job->total(self->job->context) : 0,
                                .produce = spr_plan_row_task,
                                .run = run_task,
                                .serve = serve,
                                .commit = commit,
                                .tick = tick,
                                .upkeep = upkeep};
    for (spr_step next = {.kind = SPR_STEP_ROW_TASKS}; next.kind != SPR_STEP_NONE;) {
        bool ok = next.kind == SPR_STEP_ROW_TASKS ? spr_coordinate(team, &row_tasks, error)
                  : next.kind == SPR_STEP_TREE    ? run_tree(self, &next, error)
                                                  : run_layers(self, &next, error);
        if (!ok ||
            !spr_world_agree(team->world, team->rank || spr_pending_release(&self->pending, self->job, error),
                             error))
            return false;
        if (!team->rank) next = spr_plan_next_step(self, next.kind);
        spr_world_broadcast(team->world, &next, sizeof next);
    }
    return true;
}

static bool resume(spr_row_run *self, spr_error *error) {
    spr_team *team = self->workers->team;
    self->pending.rows_done = self->pending.rows_released = self->job->rows_before;
    if (!spr_workers_load(self->workers, error)) return false;
    self->lost_values = !self->workers->files->loaded || atomic_load(&team->checkpoint.lost);
    bool ok = (team->rank || spr_pending_load(&self->pending, &team->checkpoint, self->searched,
                                              sizeof self->searched, error));
    return spr_world_agree(team->world, ok, error);
}

static bool save_and_halt(spr_row_run *self, spr_error *error) {
    spr_team *team = self->workers->team;
    bool ok = team->rank || !spr_checkpoint_saves(&team->checkpoint) || save(self, error);
    return spr_world_agree(team->world, ok && spr_workers_save(self->workers, true, error), error) &&
           spr_halted(error);
}

bool spr_row_job_run(spr_team *team, const spr_row_job *job, uint64_t *rows, spr_error *error) {
    spr_workers own;
    spr_row_run self = {.job = job,
                        .workers = job->workers ? job->workers : &own,
                        .row_task_seconds = first_row_task,
                        .evaluators = (void **)spr_alloc(team->threads, sizeof(void *))};
    if (!job->workers) spr_workers_init(&own, team, job->rules, job->sharing);
    bool ok = resume(&self, error) && take_steps(&self, error);
    if (spr_was_halted(ok, error)) save_and_halt(&self, error);
    *rows = self.pending.rows_released;
    release_evaluators(&self);
    free((void *)self.evaluators);
    if (!job->workers) spr_workers_free(&own);
    spr_pending_free(&self.pending);
    spr_key_set_free(&self.tried);
    spr_shaper_free(&self.shaper);
    spr_graph_free(&self.graph);
    spr_bytes_free(&self.lead.input);
    return ok;
}
