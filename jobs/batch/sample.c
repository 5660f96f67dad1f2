/* Chunks are drawn at random. Where rows are slow, a chunk is cut into runs of rows, and one row at random
 * stands for each run. Passing over the others also measures what a generator costs. */
#include "jobs/batch/sample.h"

#include <math.h>

#include "base/clock.h"
#include "jobs/batch/choice.h"
#include "partition/search/workers.h"
#include "solver/games/graph_nim/layer.h"

enum { MOST_CHUNKS = 64, ENOUGH_CHUNKS = 8, ENOUGH_ROWS = 30, HELD_BYTES = 1 << 20, SMALL_TABLES = 1 << 20 };
enum { FEWEST_LAYERED = 8 };
enum {
    COPIES = 30,
    MOST_HELD_BYTES = 10 << 20
}; /* a thread's rows on their way, against their size in a file */

/* These are shares of the trial's patience. */
static const double reading_share = 0.3, chunk_share = 0.1, least_share = 0.1, usual_share = 0.5;

typedef struct sums {
    double rows, seconds;
} sums;

typedef struct sample {
    const spr_sample_job *job;
    spr_trial *trial;
    spr_workers workers;
    void *evaluator;
    uint64_t draws;
    SPR_VECTOR(spr_bytes) chunks; /* in random order */
    uint64_t chunk_count;         /* of the whole feed */

    /* Of all the rows that have been answered. */
    uint64_t answered;
    double answering, stored, dearest; /* `dearest` is the most seconds that one row has stood for */
    bool is_thinned, is_doubtful, has_many_counts;

    /* Summed over the finished chunks, after each. */
    SPR_VECTOR(sums) sums;
    uint64_t rows_answered;
    double bytes_stored;
} sample;

static uint64_t draw(sample *self, uint64_t count) { return spr_mix(++self->draws) % count; }

/* Keeps a fair sample as the chunks go by. Fails as if halted if there are too many to read. */
static bool draw_chunks(sample *self, spr_error *error) {
    double end = spr_now() + reading_share * self->trial->patience;
    for (SPR_AUTO(spr_bytes) chunk = {0}; spr_now() < end; chunk.size = 0) {
        spr_choice_write(&(spr_choice){.stride = 1}, &chunk);
        spr_feed_state state = spr_feed_next(self->job->feed, &chunk, error);
        if (state == SPR_FEED_ENDED || state == SPR_FEED_FAILED) return state == SPR_FEED_ENDED;
        if (state == SPR_FEED_STALLED) continue;
        uint64_t place = draw(self, ++self->chunk_count);
        if (self->chunk_count <= MOST_CHUNKS) {
            *SPR_PUSH(&self->chunks) = (spr_bytes){0};
            self->chunks.items[self->chunks.count - 1] = self->chunks.items[place];
            self->chunks.items[place] = (spr_bytes){0};
        }
        if (place >= MOST_CHUNKS) continue;
        spr_bytes replaced = self->chunks.items[place];
        self->chunks.items[place] = chunk;
        chunk = replaced;
    }
    return spr_halted(error);
}

/* How many rows the next one is to stand for. */
static uint64_t run_length(const sample *self) {
    double rows =
               (double)(self->job->total(self->job->context) * self->job->shards) / (double)self->chunk_count,
           seconds = rows * self->answering / (double)(self->answered + 1);
    double share = fmax(chunk_share, usual_share / (double)self->chunk_count);
    return 1 + (uint64_t)fmin(seconds / (share * self->trial->patience), rows / ENOUGH_ROWS);
}

/* Returns the seconds that it took. */
static double answer_row(sample *self, spr_worker *worker, spr_start start) {
    const spr_rules *rules = worker->solver.search.rules;
    double began = spr_now(), allowed = self->job->time_each;
    spr_worker_begin(worker, start.graph, start.tints, allowed != 0 ? began + allowed : 0, 0);
    spr_evaluators.answer(self->evaluator, &worker->solver);
    self->answered++;
    /* The run would solve such graphs all at once, by another method. */
    self->is_doubtful |= rules && rules->layered && start.graph->order >= FEWEST_LAYERED &&
                         start.graph->order <= SPR_LAYER_VERTICES &&
                         start.graph->size > 2 * start.graph->order;
    return spr_now() - began;
}

static void collect(sample *self) {
    SPR_AUTO(spr_bytes) answers = {0};
    spr_evaluators.collect(self->evaluator, &answers);
    self->stored += (double)answers.size;
}

static bool sample_chunk(sample *self, spr_task *task, spr_worker *worker, spr_reader chunk,
                         spr_error *error) {
    sums so_far = self->sums.count ? self->sums.items[self->sums.count - 1] : (sums){0};
    double began = spr_processor_seconds(), since = spr_now(), unsampled = 0;
    if (!spr_evaluators.open(self->evaluator, chunk, error)) return false;
    for (spr_start start = {0}; !spr_task_stopped(task);) {
        uint64_t length = run_length(self), before = draw(self, length), skipped = 0, after = 0;
        if (!spr_evaluators.skip(self->evaluator, before, &skipped, error) ||
            !spr_evaluators.read(self->evaluator, &start, error))
            return false;
        so_far.rows += (double)skipped;
        if (!start.graph) break;
        double seconds = answer_row(self, worker, start);
        if (!spr_evaluators.skip(self->evaluator, length - before - 1, &after, error)) return false;
        so_far.rows += (double)(1 + after);
        self->answering += seconds;
        unsampled += (double)(length - 1) * seconds;
        self->dearest = fmax(self->dearest, (double)length * seconds);
        self->is_thinned |= length > 1;
        if (spr_evaluators.held(self->evaluator) < HELD_BYTES) continue;
        self->has_many_counts = self->job->plan.query->counts;
        collect(self);
    }
    if (spr_task_stopped(task)) return true;
    /* Rows are timed by the clock, which is quicker to read but counts any wait for a processor. */
    double used = spr_processor_seconds() - began;
    so_far.seconds += used + unsampled * fmin(used / (spr_now() - since), 1);
    *SPR_PUSH(&self->sums) = so_far;
    self->rows_answered = self->answered;
    if (!self->job->plan.query->counts) collect(self);
    self->bytes_stored = self->stored;
    return true;
}

/* How many times dearer a row was in one half of the sample than in the other. */
static double drift(const sample *self) {
    if (self->sums.count < 2) return INFINITY;
    sums half = self->sums.items[self->sums.count / 2 - 1], all = self->sums.items[self->sums.count - 1];
    double ratio = half.seconds / half.rows * (all.rows - half.rows) / (all.seconds - half.seconds);
    return ratio > 1 ? ratio : 1 / ratio;
}

static bool run(void *context, spr_task *task, spr_bytes *result SPR_UNUSED, spr_error *error) {
    sample *self = context;
    spr_worker *worker = spr_worker_take(&self->workers, task, false);
    double began = spr_now(), patience = self->trial->patience;
    bool ok = true;
    for (size_t i = 0; ok && i < self->chunks.count && !spr_task_stopped(task); i++) {
        double spent = spr_now() - began;
        if (spent > usual_share * patience ||
            (spent > least_share * patience && i >= ENOUGH_CHUNKS && drift(self) < 1.1))
            break;
        ok = sample_chunk(self, task, worker, spr_reader_of(&self->chunks.items[i]), error);
    }
    spr_worker_leave(&self->workers, worker);
    return ok;
}

/* Rows that share a table get cheaper as it fills, so for them a sample tells only if its cost has settled.
 */
static void conclude(sample *self) {
    const spr_sample_job *job = self->job;
    spr_estimate *found = &self->trial->found;
    const sums all = self->sums.items[self->sums.count - 1];
    double tables = (double)atomic_load(&self->trial->team.budget.peak),
           scale = found->rows ? (double)found->rows / all.rows
                               : (double)self->chunk_count / (double)(self->sums.count * job->shards);
    bool is_whole = self->sums.count == self->chunk_count && !self->is_thinned,
         is_fair = self->rows_answered >= ENOUGH_ROWS && self->dearest < all.seconds / 4 &&
                   (tables < SMALL_TABLES || scale < 2 || drift(self) < 1.25);
    if (!found->rows) found->rows = (uint64_t)(scale * all.rows);
    if (!is_whole && !is_fair) return;
    if (!self->is_doubtful) found->seconds = scale * all.seconds;
    if (!self->is_doubtful && !self->has_many_counts && (is_whole || tables < SMALL_TABLES)) {
        found->shared_bytes = is_whole ? tables : 0;
        found->thread_bytes =
            fmin(scale * self->bytes_stored * COPIES, MOST_HELD_BYTES) + (is_whole ? 0 : tables);
    }
    /* Rows that are not neighbours compress worse. */
    if (job->plan.query->counts && !self->has_many_counts)
        found->stored_bytes = (double)spr_evaluators.held(self->evaluator);
    else if (!job->plan.query->counts && !self->is_thinned)
        found->stored_bytes = scale * self->bytes_stored;
}

bool spr_sample_rows(const spr_sample_job *job, spr_trial *trial, spr_error *error) {
    const spr_query *query = job->plan.query;
    spr_evaluator_plan plan = job->plan;
    plan.guest_tables = spr_guest_tables_create(query, &trial->team.budget, 1);
    sample self = {job, trial, .evaluator = spr_evaluators.create(&plan)};
    spr_workers_init(&self.workers, &trial->team, spr_query_rules(query), false);
    bool ok = draw_chunks(&self, error) &&
              spr_coordinate(&trial->team, &(spr_work){&self, 1, 1, .run = run}, error);
    trial->found.rows = job->total(job->context);
    if (self.sums.count && self.sums.items[self.sums.count - 1].rows > 0) conclude(&self);
    if (query->question.top) trial->found.stored_bytes = NAN;
    spr_evaluators.destroy(self.evaluator);
    spr_guest_tables_destroy(plan.guest_tables);
    spr_workers_free(&self.workers);
    for (size_t i = 0; i < self.chunks.count; i++) spr_bytes_free(&self.chunks.items[i]);
    spr_free_all(self.chunks.items, self.sums.items);
    return ok;
}
