/* Cores go in a wavefront: a task proves a few, and every rank learns them. Brooms go in a pipeline: a
 * task proves a block of leaf counts, and streams the union of their values to the next. */
#include "partition/sequences.h"

#include "partition/coordinator.h"
#include "solver/sequence/brooms.h"

enum { CORES_PER_TASK = 8, CORE_LEAD = 1024 };

typedef struct held {
    spr_sequence sequence;
    atomic_bool ready;
    uint32_t wanted; /* by so many families that have yet to be handed back */
} held;

typedef struct state {
    spr_team *team;
    const spr_sequence_job *job;
    size_t handed_back;
    held cycle, *cores, *brooms;
    size_t core_count, broom_count;
    bool *asked; /* which brooms are in the question */
    uint32_t *order;
    spr_horizon core_horizon, broom_horizon;
} state;

typedef struct core_task {
    state *run;
    spr_task *task;
    size_t first, count;                 /* the places in `order` proved so far, */
    spr_sequence proved[CORES_PER_TASK]; /* which nobody has learnt yet */
} core_task;

static held *held_for(state *run, const spr_family *family) {
    if (family->method == SPR_BY_CYCLE) return &run->cycle;
    return family->method == SPR_BY_CORE ? &run->cores[family->number] : &run->brooms[family->number];
}

static bool hand_back(state *run, spr_error *error) {
    const spr_sequence_job *job = run->job;
    for (; run->handed_back < job->count; run->handed_back++) {
        const spr_family *family = &job->families[run->handed_back];
        held *found = held_for(run, family);
        if (!atomic_load(&found->ready)) break;
        if (!job->receive(job->context, run->handed_back, &found->sequence, error)) return false;
        if (family->method == SPR_BY_BROOM && !--found->wanted)
            spr_sequence_free(&found->sequence, &run->team->budget);
    }
    return true;
}

static void hold(state *run, held *place, spr_reader *result) {
    place->sequence = spr_sequence_read(result, &run->team->budget);
    atomic_store(&place->ready, true);
}

static const spr_sequence *sequence_of(void *context, spr_core core) {
    core_task *self = context;
    size_t number = spr_core_plan_find(self->run->job->plan, core);
    held *found = &self->run->cores[number];
    if (atomic_load_explicit(&found->ready, memory_order_acquire)) return &found->sequence;
    for (size_t i = 0; i < self->count; i++)
        if (self->run->order[self->first + i] == number) return &self->proved[i];
    return spr_task_await(self->task, &found->ready) ? &found->sequence : NULL;
}

static bool core_task_stopped(void *context) { return spr_task_stopped(((core_task *)context)->task); }

static bool prove_cores(void *context, spr_task *task, spr_bytes *result, spr_error *error) {
    (void)error;
    state *run = context;
    const spr_sequence_job *job = run->job;
    core_task self = {.run = run, .task = task, .first = spr_task_id(task) * CORES_PER_TASK};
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
    state *run = context;
    for (size_t place = id * CORES_PER_TASK; result.left; place++)
        hold(run, &run->cores[run->order[place]], &result);
}

static bool commit_cores(void *context, uint64_t id, spr_reader result, spr_error *error) {
    (void)id, (void)result;
    return hand_back(context, error);
}

static void stream_brooms(spr_brooms *brooms, spr_task *task) {
    spr_bytes message = {0};
    for (bool more = true; more;) {
        while (spr_task_receive(task, spr_brooms_starved(brooms), &message))
            spr_brooms_receive(brooms, spr_reader_of(&message));
        if (spr_task_stopped(task)) break;
        more = spr_brooms_advance(brooms, &message);
        if (message.size) spr_task_send(task, spr_task_id(task) + 1, &message);
    }
    spr_bytes_free(&message);
}

static bool prove_brooms(void *context, spr_task *task, spr_bytes *result, spr_error *error) {
    (void)error;
    state *run = context;
    uint32_t block = (uint32_t)spr_task_id(task), first = block * SPR_BLOCK;
    unsigned count = (unsigned)spr_min(SPR_BLOCK, run->broom_count - first);
    spr_brooms *brooms = spr_brooms_create(&run->job->engine, block, count, run->broom_horizon,
                                           first + count < run->broom_count);
    stream_brooms(brooms, task);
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

static bool commit_brooms(void *context, uint64_t id, spr_reader result, spr_error *error) {
    (void)id;
    state *run = context;
    while (result.left) {
        hold(run, &run->brooms[spr_reader_number(&result)], &result);
        if (!hand_back(run, error)) return false;
    }
    return true;
}

static bool report(const state *run, const char *noun, uint64_t done, uint64_t total, spr_error *error) {
    return !run->job->progress ||
           run->job->progress(run->job->context, noun, spr_min(done, total), total, error);
}

static bool tick_cores(void *context, uint64_t committed, spr_error *error) {
    const state *run = context;
    return report(run, "cores", committed * CORES_PER_TASK, run->core_count, error);
}

static bool tick_brooms(void *context, uint64_t committed, spr_error *error) {
    const state *run = context;
    return report(run, "brooms", committed * SPR_BLOCK, run->broom_count, error);
}

static spr_horizon horizon_of(const spr_sequence_job *job, spr_family_method method) {
    if (!job->last_n) return (spr_horizon){.terms = job->most_terms, .proof_only = true};
    uint64_t needed = 0;
    for (const spr_family *family = job->families; family < job->families + job->count; family++)
        if (family->method == method) needed = spr_max(needed, spr_family_index(family, job->last_n) + 1);
    return (spr_horizon){.terms = spr_min(needed, job->most_terms)};
}

static void prepare(state *run) {
    const spr_sequence_job *job = run->job;
    const spr_family *end = job->families + job->count;
    run->core_horizon = horizon_of(job, SPR_BY_CORE);
    run->broom_horizon = horizon_of(job, SPR_BY_BROOM);
    run->core_count = spr_core_plan_count(job->plan);
    run->cores = spr_alloc(run->core_count, sizeof *run->cores);
    run->order = spr_core_plan_order(job->plan);
    for (const spr_family *family = job->families; family < end; family++)
        if (family->method == SPR_BY_BROOM) run->broom_count = spr_max(run->broom_count, family->number + 1);
    run->brooms = spr_alloc(run->broom_count, sizeof *run->brooms);
    run->asked = spr_alloc(run->broom_count, sizeof *run->asked);
    for (const spr_family *family = job->families; family < end; family++) {
        held_for(run, family)->wanted++;
        if (family->method == SPR_BY_BROOM) run->asked[family->number] = true;
    }
    run->cycle.sequence = spr_cycle_sequence(&job->engine);
    atomic_store(&run->cycle.ready, true);
}

static void release(state *run) {
    spr_budget *budget = &run->team->budget;
    for (size_t i = 0; i < run->core_count; i++) spr_sequence_free(&run->cores[i].sequence, budget);
    for (size_t i = 0; i < run->broom_count; i++) spr_sequence_free(&run->brooms[i].sequence, budget);
    spr_sequence_free(&run->cycle.sequence, budget);
    free(run->cores);
    free(run->brooms);
    free(run->asked);
    free(run->order);
}

/* Leaves the brooms the memory of every core that was only a step on the way. */
static void drop_unwanted_cores(state *run) {
    for (size_t i = 0; i < run->core_count; i++)
        if (!run->cores[i].wanted || run->team->rank)
            spr_sequence_free(&run->cores[i].sequence, &run->team->budget);
}

bool spr_sequences_run(spr_team *team, const spr_sequence_job *job, spr_error *error) {
    state run = {.team = team, .job = job};
    prepare(&run);
    const spr_work cores = {.context = &run,
                            .tasks = spr_divide_up(run.core_count, CORES_PER_TASK),
                            .lead = CORE_LEAD + 2 * team->workers,
                            .run = prove_cores,
                            .learn = learn_cores,
                            .commit = commit_cores,
                            .tick = tick_cores};
    const spr_work brooms = {.context = &run,
                             .tasks = spr_divide_up(run.broom_count, SPR_BLOCK),
                             .lead = 2 * team->workers + 2,
                             .run = prove_brooms,
                             .commit = commit_brooms,
                             .tick = tick_brooms};
    bool ok = spr_coordinate(team, &cores, error);
    drop_unwanted_cores(&run);
    ok = ok && spr_coordinate(team, &brooms, error) &&
         spr_world_agree(team->world, team->rank || hand_back(&run, error), error);
    release(&run);
    return ok;
}
