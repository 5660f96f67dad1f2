/* Cores go in a wavefront: a task proves a few, and every rank learns them. Brooms go in a pipeline: a
 * task proves a block of leaf counts, and streams the union of their values to the next. */
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "partition/coordinator.h"
#include "partition/sequence_run.h"
#include "solver/sequence/brooms.h"

enum { CORES_PER_TASK = 8, CORE_LEAD = 1024 };

/* Copying an outflow costs a few percent of a block's time, so it is done only now and then. */
static const double longest_uncopied = 2, uncopied_share = 1.0 / 8;

typedef struct core_task {
    spr_sequence_run *run;
    spr_task *task;
    size_t first, count;                 /* the places in `order` proved so far, */
    spr_sequence proved[CORES_PER_TASK]; /* which nobody has learnt yet */
} core_task;

static spr_held_sequence *held_for(spr_sequence_run *run, const spr_family *family) {
    if (family->method == SPR_BY_CYCLE) return &run->cycle;
    return family->method == SPR_BY_CORE ? &run->cores[family->number] : &run->brooms[family->number];
}

static bool hand_back(spr_sequence_run *run, spr_error *error) {
    const spr_sequence_job *job = run->job;
    for (; run->handed_back < job->count; run->handed_back++) {
        const spr_family *family = &job->families[run->handed_back];
        spr_held_sequence *found = held_for(run, family);
        if (!atomic_load(&found->ready)) break;
        if (!job->receive(job->context, run->handed_back, &found->sequence, error)) return false;
        if (family->method == SPR_BY_BROOM && !--found->wanted)
            spr_sequence_free(&found->sequence, &run->team->budget);
    }
    return true;
}

void spr_sequence_hold(spr_sequence_run *run, spr_held_sequence *place, spr_reader *bytes) {
    spr_sequence_free(&place->sequence, &run->team->budget);
    place->sequence = spr_sequence_read(bytes, &run->team->budget);
    atomic_store(&place->ready, true);
}

void spr_outflow_free(spr_outflow *outflow, spr_budget *budget) {
    spr_budget_give(budget, outflow->messages.size);
    spr_bytes_free(&outflow->messages);
    outflow->next_block = 0;
}

static const spr_sequence *sequence_of(void *context, spr_core core) {
    core_task *self = context;
    size_t number = spr_core_plan_find(self->run->job->plan, core);
    spr_held_sequence *found = &self->run->cores[number];
    if (atomic_load_explicit(&found->ready, memory_order_acquire)) return &found->sequence;
    for (size_t i = 0; i < self->count; i++)
        if (self->run->order[self->first + i] == number) return &self->proved[i];
    return spr_task_await(self->task, &found->ready) ? &found->sequence : NULL;
}

static bool core_task_stopped(void *context) { return spr_task_stopped(((core_task *)context)->task); }

static bool prove_cores(void *context, spr_task *task, spr_bytes *result, spr_error *error) {
    (void)error;
    spr_sequence_run *run = context;
    const spr_sequence_job *job = run->job;
    core_task self = {
        .run = run, .task = task, .first = run->first_core + spr_task_id(task) * CORES_PER_TASK};
    const spr_core_access access = {&self, sequence_of, core_task_stopped};
    uint64_t terms = 0;
    for (; self.count < CORES_PER_TASK && self.first + self.count < run->core_count; self.count++) {
        spr_core core = spr_core_plan_at(job->plan, run->order[self.first + self.count]);
        self.proved[self.count] =
            spr_core_prove(&job->engine, job->plan->rules, core, run->core_horizon, &access, &terms);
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
    return hand_back(context, error);
}

/* NULL unless this task is to copy its outflow. */
static spr_outflow *claim_copy(spr_sequence_run *run, uint64_t block) {
    if (run->team->rank || !spr_checkpoint_saves(&run->team->checkpoint) ||
        atomic_exchange(&run->claimed, true))
        return NULL;
    bool due = spr_now() >= run->next_copy;
    atomic_store(&run->claimed, due);
    if (!due) return NULL;
    atomic_store(&run->claimant, run->copied.next_block = block + 1);
    return &run->copied;
}

static void copy_message(spr_outflow *copy, const spr_bytes *message, spr_budget *budget) {
    if (!copy || !copy->next_block) return;
    if (!spr_budget_take(budget, sizeof message->size + message->size)) {
        spr_outflow_free(copy, budget);
        return;
    }
    spr_bytes_put(&copy->messages, &message->size, sizeof message->size);
    spr_bytes_put(&copy->messages, message->data, message->size);
}

static void take_inflow(spr_sequence_run *run, spr_brooms *brooms) {
    spr_bytes messages = run->inflow.messages;
    spr_budget_give(&run->team->budget, messages.size); /* the brooms charge for them */
    run->inflow = (spr_outflow){0};
    for (spr_reader rest = spr_reader_of(&messages); rest.left;) {
        spr_reader message = {0};
        memcpy(&message.left, spr_reader_take(&rest, sizeof message.left), sizeof message.left);
        message.at = spr_reader_take(&rest, message.left);
        spr_brooms_receive(brooms, message);
    }
    spr_bytes_free(&messages);
}

static void stream_brooms(spr_sequence_run *run, spr_brooms *brooms, spr_task *task, spr_outflow *copy) {
    spr_bytes message = {0};
    if (!spr_task_id(task)) take_inflow(run, brooms);
    for (bool more = true; more;) {
        while (spr_task_receive(task, spr_brooms_starved(brooms), &message))
            spr_brooms_receive(brooms, spr_reader_of(&message));
        if (spr_task_stopped(task)) break;
        more = spr_brooms_advance(brooms, &message);
        copy_message(copy, &message, &run->team->budget);
        if (message.size) spr_task_send(task, spr_task_id(task) + 1, &message);
    }
    if (copy) copy->shortfall = spr_brooms_shortfall(brooms);
    spr_bytes_free(&message);
}

static bool prove_brooms(void *context, spr_task *task, spr_bytes *result, spr_error *error) {
    (void)error;
    spr_sequence_run *run = context;
    uint32_t block = (uint32_t)(run->first_block + spr_task_id(task)), first = block * SPR_BLOCK;
    unsigned count = (unsigned)spr_min(SPR_BLOCK, run->broom_count - first);
    bool pass_on = first + count < run->broom_count;
    spr_brooms *brooms = spr_brooms_create(&run->job->engine, block, count, run->broom_horizon, pass_on);
    stream_brooms(run, brooms, task, pass_on ? claim_copy(run, block) : NULL);
    for (unsigned k = 0; k < count; k++) {
        if (!run->asked[first + k]) continue;
        spr_sequence sequence = spr_brooms_result(brooms, k, run->job->with_terms);
        spr_bytes_put_number(result, first + k);
        spr_sequence_write(&sequence, result);
        spr_sequence_free(&sequence, &run->team->budget);
    }
    spr_stats_add(&run->team->stats, SPR_NODES, spr_brooms_terms_computed(brooms));
    spr_brooms_destroy(brooms);
    return true;
}

static void keep_copy(spr_sequence_run *run) {
    const spr_checkpoint *checkpoint = &run->team->checkpoint;
    if (run->copied.next_block) {
        spr_outflow_free(&run->outflow, &run->team->budget);
        run->outflow = run->copied;
        run->copied = (spr_outflow){0};
    }
    double now = spr_now();
    run->next_copy = now + fmin(longest_uncopied,
                                uncopied_share * fmin(checkpoint->saving.interval, now - checkpoint->began));
    atomic_store(&run->claimed, false);
}

static bool commit_brooms(void *context, uint64_t id, spr_reader result, spr_error *error) {
    spr_sequence_run *run = context;
    while (result.left) {
        spr_sequence_hold(run, &run->brooms[spr_reader_number(&result)], &result);
        if (!hand_back(run, error)) return false;
    }
    if (atomic_load(&run->claimant) == run->first_block + id + 1) keep_copy(run);
    return true;
}

static bool save(spr_sequence_run *run, spr_error *error) {
    spr_checkpoint *checkpoint = &run->team->checkpoint;
    double began = spr_now();
    if (!run->job->save(run->job->context, run->handed_back, error) || !spr_cores_save(run, error) ||
        !spr_brooms_save(run, error))
        return false;
    if (run->handed_back > run->job->first) atomic_store(&checkpoint->advanced, true);
    run->pace = spr_pace_after(began, checkpoint);
    return true;
}

static bool report(spr_sequence_run *run, const char *noun, uint64_t done, uint64_t total, spr_error *error) {
    const spr_sequence_job *job = run->job;
    return (!job->progress || job->progress(job->context, noun, spr_min(done, total), total, error)) &&
           (!spr_pace_is_due(run->pace, &run->team->checkpoint) || save(run, error));
}

static bool tick_cores(void *context, uint64_t committed, spr_error *error) {
    spr_sequence_run *run = context;
    return report(run, "cores", run->first_core + committed * CORES_PER_TASK, run->core_count, error);
}

static bool tick_brooms(void *context, uint64_t committed, spr_error *error) {
    spr_sequence_run *run = context;
    return report(run, "brooms", (run->first_block + committed) * SPR_BLOCK, run->broom_count, error);
}

static spr_horizon horizon_of(const spr_sequence_job *job, spr_family_method method) {
    if (!job->last_n) return (spr_horizon){.terms = job->most_terms, .proof_only = true};
    uint64_t needed = 0;
    for (const spr_family *family = job->families; family < job->families + job->count; family++)
        if (family->method == method) needed = spr_max(needed, spr_family_index(family, job->last_n) + 1);
    return (spr_horizon){.terms = spr_min(needed, job->most_terms)};
}

static void prepare(spr_sequence_run *run) {
    const spr_sequence_job *job = run->job;
    const spr_family *first = job->families + job->first, *end = job->families + job->count;
    run->handed_back = job->first;
    run->core_horizon = horizon_of(job, SPR_BY_CORE);
    run->broom_horizon = horizon_of(job, SPR_BY_BROOM);
    for (const spr_family *family = first; family < end; family++) {
        if (family->method == SPR_BY_CORE) run->core_count = spr_core_plan_count(job->plan);
        if (family->method == SPR_BY_BROOM) run->broom_count = spr_max(run->broom_count, family->number + 1);
    }
    run->cores = spr_alloc(run->core_count, sizeof *run->cores);
    run->order = spr_core_plan_order(job->plan);
    run->brooms = spr_alloc(run->broom_count, sizeof *run->brooms);
    run->asked = spr_alloc(run->broom_count, sizeof *run->asked);
    for (const spr_family *family = first; family < end; family++) {
        held_for(run, family)->wanted++;
        if (family->method == SPR_BY_BROOM) run->asked[family->number] = true;
    }
    run->cycle.sequence = spr_cycle_sequence(&job->engine);
    atomic_store(&run->cycle.ready, true);
}

static void release(spr_sequence_run *run) {
    spr_budget *budget = &run->team->budget;
    for (size_t i = 0; i < run->core_count; i++) spr_sequence_free(&run->cores[i].sequence, budget);
    for (size_t i = 0; i < run->broom_count; i++) spr_sequence_free(&run->brooms[i].sequence, budget);
    spr_sequence_free(&run->cycle.sequence, budget);
    spr_outflow_free(&run->inflow, budget);
    spr_outflow_free(&run->copied, budget);
    spr_outflow_free(&run->outflow, budget);
    free(run->cores);
    free(run->brooms);
    free(run->asked);
    free(run->order);
}

static bool run_cores(spr_sequence_run *run, spr_error *error) {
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

/* Leaves the brooms the memory of every core that was only a step on the way. If some are saved, all are. */
static bool leave_cores(spr_sequence_run *run, spr_error *error) {
    bool ok = run->team->rank || (hand_back(run, error) &&
                                  (!run->cores_saved || !run->broom_count || spr_cores_save(run, error)));
    run->cores_saved = run->core_count;
    for (size_t i = 0; i < run->core_count; i++)
        if (!run->cores[i].wanted || run->team->rank)
            spr_sequence_free(&run->cores[i].sequence, &run->team->budget);
    return spr_world_agree(run->team->world, ok, error);
}

static bool run_brooms(spr_sequence_run *run, spr_error *error) {
    if (!spr_brooms_load(run, error)) return false;
    uint64_t blocks = spr_divide_up(run->broom_count, SPR_BLOCK);
    const spr_work brooms = {.context = run,
                             .tasks = blocks - spr_min(blocks, run->first_block),
                             .lead = 2 * run->team->workers + 2,
                             .run = prove_brooms,
                             .commit = commit_brooms,
                             .tick = tick_brooms};
    return spr_coordinate(run->team, &brooms, error) &&
           spr_world_agree(run->team->world, run->team->rank || hand_back(run, error), error);
}

bool spr_sequences_run(spr_team *team, const spr_sequence_job *job, spr_error *error) {
    spr_sequence_run run = {.team = team, .job = job};
    prepare(&run);
    bool ok = run_cores(&run, error) && leave_cores(&run, error) && run_brooms(&run, error);
    if (spr_was_halted(ok, error) && spr_checkpoint_saves(&team->checkpoint) &&
        spr_world_agree(team->world, team->rank || save(&run, error), error))
        spr_halted(error);
    release(&run);
    return ok;
}
