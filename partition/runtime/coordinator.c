#include "partition/runtime/coordinator.h"

#include <math.h>

#include "base/clock.h"
#include "base/numbers.h"
#include "partition/runtime/messenger.h"
#include "partition/runtime/scheduler.h"
#include "solver/search/search.h"

struct spr_task {
    spr_run *run;
    uint64_t id;
    unsigned worker;
    spr_bytes input;
    spr_attachment *attachment;
};

typedef struct worker {
    spr_run *run;
    unsigned index;
    pthread_t thread;
} worker;

static void stop_with(spr_run *run, const spr_error *error) {
    SPR_LOCK(&run->lock);
    spr_run_stop(run, error);
}

/* With the lock held: sleeps until something changes. False if the work has stopped. */
static bool await_change(spr_run *run) {
    if (atomic_load(&run->stopped)) return false;
    atomic_fetch_add(&run->waiting, 1);
    pthread_cond_signal(&run->for_committer);
    spr_run_wake_messenger(run);
    pthread_cond_wait(&run->for_workers, &run->lock);
    atomic_fetch_sub(&run->waiting, 1);
    return true;
}

/* Results that wait on rank 0 may take this share of its memory, beyond the one that is next. */
enum { WAITING_SHARE = 16 };

/* Keeps a worker, and so its next task, waiting until rank 0 has room for its result. */
static void await_room(spr_run *run, uint64_t task, size_t bytes) {
    spr_budget *budget = &run->team->budget;
    size_t charged = spr_budget_take_up_to(budget, bytes);
    SPR_LOCK(&run->lock);
    while ((task - run->committed) * bytes > budget->limit / WAITING_SHARE && await_change(run)) {
    }
    spr_budget_give(budget, charged);
}

/* A produced task's worker has another in reserve, so its result can wait for those of the other threads. */
static double result_hold(const spr_run *run, double seconds_taken) {
    return run->work->produce && run->team->threads > 1 ? fmin(seconds_taken / 8, SPR_TICK_SECONDS) : 0;
}

static void publish(spr_run *run, uint64_t task, spr_bytes result, double hold) {
    bool everywhere = run->work->learn != NULL, needed_here = everywhere || run->team->rank == 0;
    spr_bytes copy = {0};
    if (everywhere && run->team->ranks > 1) spr_bytes_put(&copy, result.data, result.size);
    if (everywhere || !needed_here) {
        spr_run_hold(run, everywhere ? SPR_ALL_RANKS : 0, SPR_TAG_RESULT, everywhere ? copy : result, task,
                     hold);
        spr_run_wake_messenger(run);
    }
    if (needed_here) spr_run_accept(run, task, result);
}

static uint64_t lead_of(const spr_work *work, uint64_t task) {
    return work->leads ? work->leads[task] : work->lead;
}

static bool next_numbered(spr_run *run, uint64_t *id) {
    const spr_work *work = run->work;
    while (run->next < work->tasks && spr_run_owner(run, run->next) != run->team->rank) run->next++;
    if (run->next >= work->tasks || run->next >= run->committed + lead_of(work, run->next)) return false;
    *id = run->next++;
    return true;
}

static bool next_produced(spr_run *run, spr_task *task) {
    if (!run->inputs.count) return false;
    spr_input_slot oldest = *run->inputs.items;
    memmove(run->inputs.items, run->inputs.items + 1, --run->inputs.count * sizeof oldest);
    *task = (spr_task){run, oldest.task, task->worker, oldest.input, oldest.attachment};
    return true;
}

/* Releases the last task's input too. */
static bool take_task(spr_run *run, spr_task *task) {
    spr_bytes_free(&task->input);
    SPR_LOCK(&run->lock);
    spr_attachment_drop(task->attachment);
    bool found = false;
    do
        found = !atomic_load(&run->stopped) &&
                (run->work->produce ? next_produced(run, task) : next_numbered(run, &task->id));
    while (!found && await_change(run));
    if (found && !run->work->produce) spr_inbox_discard(spr_run_inbox(run, task->id), run->committed);
    return found;
}

static unsigned threads_for(const spr_run *run) {
    return (unsigned)spr_min(run->team->threads,
                             run->work->most_threads ? run->work->most_threads : UINT64_MAX);
}

static void *work_on_tasks(void *argument) {
    const worker *self = argument;
    spr_run *run = self->run;
    if (threads_for(run) == run->team->threads) spr_placement_pin(run->team->placement, self->index);
    spr_halt_follow(&run->stopped);
    for (spr_task task = {.run = run, .worker = self->index}; take_task(run, &task);) {
        double began = spr_now();
        spr_bytes result = {0};
        spr_error error = {0};
        if (!run->work->run(run->work->context, &task, &result, &error)) stop_with(run, &error);
        spr_stats_add(&run->team->stats, SPR_TASKS, 1);
        if (run->work->bulky) await_room(run, task.id, result.size);
        if (atomic_load(&run->stopped))
            spr_bytes_free(&result);
        else
            publish(run, task.id, result, result_hold(run, spr_now() - began));
    }
    return NULL;
}

static void empty_slot(spr_run *run, spr_result_slot *slot) {
    spr_bytes_free(&slot->result);
    spr_budget_give(&run->team->budget, slot->charged);
}

/* With the lock held, which it gives up meanwhile: commits the next result if it is there. */
static bool commit_next(spr_run *run) {
    const spr_work *work = run->work;
    uint64_t id = run->committed;
    spr_result_slot slot = run->results[id % work->lead];
    if (!slot.full) return false;
    run->results[id % work->lead] = (spr_result_slot){0};
    pthread_mutex_unlock(&run->lock);
    spr_error error = {0};
    bool ok = !work->commit || work->commit(work->context, id, spr_reader_of(&slot.result), &error);
    empty_slot(run, &slot);
    pthread_mutex_lock(&run->lock);
    if (!ok) spr_run_stop(run, &error);
    if (++run->committed % spr_divide_up(work->leads || work->bulky ? 1 : work->lead, 4) == 0)
        spr_run_post(run, SPR_ALL_RANKS, SPR_TAG_COMMITTED, (spr_bytes){0}, run->committed);
    pthread_cond_broadcast(&run->for_workers);
    return true;
}

/* ---- The threads of a rank ---- */

static void *commit_results(void *argument) {
    spr_run *run = argument;
    double began = spr_thread_seconds();
    pthread_mutex_lock(&run->lock);
    if (run->work->produce) spr_run_schedule(run);
    while (run->committed < run->work->tasks && !atomic_load(&run->stopped)) {
        if (!commit_next(run)) spr_condition_wait_for(&run->for_committer, &run->lock, SPR_TICK_SECONDS);
        spr_run_tick(run, run->committed);
    }
    spr_run_stop(run, NULL);
    pthread_mutex_unlock(&run->lock);
    spr_run_count_time(run, began);
    return NULL;
}

static void *keep_up(void *argument) {
    spr_run *run = argument;
    pthread_mutex_lock(&run->lock);
    while (!atomic_load(&run->stopped)) {
        pthread_mutex_unlock(&run->lock);
        spr_error error = {0};
        bool ok = run->work->upkeep(run->work->context, &error);
        pthread_mutex_lock(&run->lock);
        if (!ok) spr_run_stop(run, &error);
        if (!atomic_load(&run->stopped))
            spr_condition_wait_for(&run->for_upkeep, &run->lock, SPR_TICK_SECONDS);
    }
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

static bool start_thread(spr_run *run, pthread_t *thread, void *(*body)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SPR_SEARCH_STACK);
    int problem = pthread_create(thread, &attributes, body, argument);
    pthread_attr_destroy(&attributes);
    if (!problem) return true;
    spr_error error;
    spr_error_set(&error, SPR_FAILED, "cannot start a thread: %s; try fewer --threads", strerror(problem));
    stop_with(run, &error);
    return false;
}

static void run_threads(spr_run *run) {
    spr_team *team = run->team;
    SPR_AUTO_FREE worker *workers = spr_alloc(team->threads, sizeof *workers);
    unsigned started = 0;
    for (; started < threads_for(run); started++) {
        workers[started] = (worker){.run = run, .index = started};
        if (!start_thread(run, &workers[started].thread, work_on_tasks, &workers[started])) break;
    }
    pthread_t keeper = {0};
    bool keeps = run->work->upkeep && spr_checkpoint_saves(&team->checkpoint) &&
                 start_thread(run, &keeper, keep_up, run);
    if (team->ranks == 1) {
        commit_results(run);
    } else {
        pthread_t committer = {0};
        bool commits = team->rank == 0 && start_thread(run, &committer, commit_results, run);
        spr_run_messenger(run);
        spr_world_drain(team->world);
        if (commits) pthread_join(committer, NULL);
    }
    if (keeps) pthread_join(keeper, NULL);
    while (started) pthread_join(workers[--started].thread, NULL);
}

static void release(spr_run *run) {
    for (size_t i = 0; run->results && i < run->work->lead; i++) empty_slot(run, &run->results[i]);
    for (spr_letter *letter = spr_outbox_take(&run->outbox), *next = NULL; letter; letter = next) {
        next = letter->next;
        spr_free_all(letter->message.body.data, letter);
    }
    for (unsigned i = 0; i < run->team->threads; i++) spr_inbox_free(&run->inboxes[i]);
    for (size_t i = 0; i < run->inputs.count; i++) {
        spr_bytes_free(&run->inputs.items[i].input);
        spr_attachment_drop(run->inputs.items[i].attachment);
    }
    spr_attachment_drop(run->attachment);
    spr_free_all(run->results, run->inboxes, run->inputs.items);
    spr_parcels_free(&run->parcels);
    spr_mail_free(&run->arrivals);
    pthread_cond_destroy(&run->for_workers);
    pthread_cond_destroy(&run->for_committer);
    pthread_cond_destroy(&run->for_messenger);
    pthread_cond_destroy(&run->for_upkeep);
    pthread_mutex_destroy(&run->lock);
    pthread_mutex_destroy(&run->nap_lock);
    pthread_mutex_destroy(&run->carrying);
}

bool spr_coordinate(spr_team *team, const spr_work *work, spr_error *error) {
    if (!work->tasks && !work->produce) return true;
    spr_run run = {.team = team, .work = work, .inboxes = spr_alloc(team->threads, sizeof(spr_inbox))};
    for (unsigned i = 0; i < team->threads; i++) spr_inbox_init(&run.inboxes[i]);
    spr_parcels_init(&run.parcels, team);
    pthread_mutex_init(&run.lock, NULL);
    pthread_mutex_init(&run.nap_lock, NULL);
    pthread_mutex_init(&run.carrying, NULL);
    spr_condition_init(&run.for_workers);
    spr_condition_init(&run.for_committer);
    spr_condition_init(&run.for_messenger);
    spr_condition_init(&run.for_upkeep);
    if (team->rank == 0 && !work->produce) run.results = spr_alloc(work->lead, sizeof *run.results);
    run_threads(&run);
    if (run.failed) *error = run.error;
    release(&run);
    return spr_world_agree(team->world, !run.failed, error);
}

/* ---- What a running task can ask for ---- */

uint64_t spr_task_id(const spr_task *task) { return task->id; }

spr_reader spr_task_input(const spr_task *task) { return spr_reader_of(&task->input); }
spr_reader spr_task_attachment(const spr_task *task) { return spr_reader_of(&task->attachment->bytes); }
unsigned spr_task_worker(const spr_task *task) { return task->worker; }

bool spr_task_stopped(const spr_task *task) {
    return atomic_load_explicit(&task->run->stopped, memory_order_relaxed);
}

void spr_task_queue(spr_task *task, uint64_t to, spr_bytes *body) {
    spr_run *run = task->run;
    if (spr_run_owner(run, to) == run->team->rank)
        spr_inbox_put(spr_run_inbox(run, to), to, *body);
    else
        spr_run_hold(run, spr_run_owner(run, to), SPR_TAG_MESSAGE, *body, to, 0);
    *body = (spr_bytes){0};
}

void spr_task_send(spr_task *task, uint64_t to, spr_bytes *body) {
    spr_task_queue(task, to, body);
    if (spr_run_owner(task->run, to) != task->run->team->rank) spr_run_wake_messenger(task->run);
}

void spr_task_note(spr_task *task, int rank, spr_bytes *body) {
    spr_run_hold(task->run, rank, SPR_TAG_NOTE, *body, 0, 0);
    *body = (spr_bytes){0};
}

void spr_task_errand(spr_task *task, int rank, spr_bytes *body, double hold) {
    spr_run_hold(task->run, rank, SPR_TAG_ERRAND, *body, 0, hold);
    *body = (spr_bytes){0};
}

bool spr_task_carry(spr_task *task) { return spr_run_carry(task->run); }

bool spr_task_receive(spr_task *task, double seconds, spr_bytes *body) {
    spr_run *run = task->run;
    spr_inbox *inbox = spr_run_inbox(run, task->id);
    spr_bytes_free(body);
    if (spr_inbox_take(inbox, task->id, 0, body)) return true;
    if (seconds <= 0) return false;
    atomic_fetch_add(&run->waiting, 1);
    spr_run_wake_messenger(run);
    bool received = spr_inbox_take(inbox, task->id, seconds, body);
    atomic_fetch_sub(&run->waiting, 1);
    return received;
}

bool spr_task_await(spr_task *task, const atomic_bool *flag) {
    if (atomic_load(flag)) return true;
    pthread_mutex_lock(&task->run->lock);
    while (!atomic_load(flag) && await_change(task->run)) {
    }
    pthread_mutex_unlock(&task->run->lock);
    return atomic_load(flag);
}
