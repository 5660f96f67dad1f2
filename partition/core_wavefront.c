/* Cores go in a wavefront: a task proves a few, and every rank learns them. */
#include "partition/coordinator.h"
#include "partition/sequence_run.h"
#include "solver/sequence/prove.h"

enum { CORES_PER_TASK = 8, CORE_LEAD = 1024 };

typedef struct core_task {
    spr_sequence_run *run;
    spr_task *task;
    size_t first, count;                 /* the places in `order` proved so far, */
    spr_sequence proved[CORES_PER_TASK]; /* which nobody has learnt yet */
} core_task;

static const spr_sequence *sequence_of(void *context, spr_growth core) {
    core_task *self = context;
    size_t number = spr_core_plan_find(self->run->job->plan, core);
    spr_held_sequence *found = &self->run->cores[number];
    if (atomic_load_explicit(&found->ready, memory_order_acquire)) return &found->sequence;
    for (size_t i = 0; i < self->count; i++)
        if (self->run->order[self->first + i] == number) return &self->proved[i];
    return spr_task_await(self->task, &found->ready) ? &found->sequence : NULL;
}

static bool proceed(void *context, uint64_t effort) {
    return (void)effort, !spr_task_stopped(((core_task *)context)->task);
}

static bool prove_cores(void *context, spr_task *task, spr_bytes *result, spr_error *error) {
    (void)error;
    spr_sequence_run *run = context;
    const spr_sequence_job *job = run->job;
    core_task self = {
        .run = run, .task = task, .first = run->first_core + spr_task_id(task) * CORES_PER_TASK};
    const spr_growth_access access = {job->plan->rules, &self, sequence_of, proceed};
    uint64_t terms = 0;
    for (; self.count < CORES_PER_TASK && self.first + self.count < run->core_count; self.count++) {
        spr_growth core = spr_core_plan_at(job->plan, run->order[self.first + self.count]);
        self.proved[self.count] = spr_growth_prove(&job->engine, core, run->core_horizon, &access, &terms);
    }
    for (size_t i = 0; i < self.count; i++) {
        spr_sequence_write(&self.proved[i], result);
        spr_sequence_free(&self.proved[i], &run->team->budget);
    }
    spr_stats_add(&run->team->stats, SPR_NODES, terms);
    return true;
}

static void learn_cores(void *context, uint64_t id, spr_reader result) {
    spr_sequence_run *run = context;
    for (size_t place = run->first_core + id * CORES_PER_TASK; result.left; place++)
        spr_sequence_hold(run, &run->cores[run->order[place]], &result);
}

static bool commit_cores(void *context, uint64_t id, spr_reader result, spr_error *error) {
    (void)id, (void)result;
    return spr_sequences_hand_back(context, error);
}

static bool tick_cores(void *context, uint64_t committed, spr_error *error) {
    spr_sequence_run *run = context;
    return spr_sequences_report(run, "cores", run->first_core + committed * CORES_PER_TASK, run->core_count,
                                error);
}

bool spr_cores_run(spr_sequence_run *run, spr_error *error) {
    if (!spr_cores_load(run, error)) return false;
    const spr_work cores = {.context = run,
                            .tasks = spr_divide_up(run->core_count - run->first_core, CORES_PER_TASK),
                            .lead = CORE_LEAD + 2 * run->team->workers,
                            .run = prove_cores,
                            .learn = learn_cores,
                            .commit = commit_cores,
                            .tick = tick_cores};
    return spr_coordinate(run->team, &cores, error);
}
