#include "partition/rows/row_task.h"

#include "base/clock.h"
#include "solver/graph/draft.h"

typedef struct progress {
    const spr_evaluator_kind *kind;
    void *evaluator;
    spr_worker *worker;
    spr_row_task row_task;
    spr_row_task_summary summary;
    uint64_t answered; /* since the last segment */
    spr_bytes *result;
    spr_graph_room room;
} progress;

static void close_answers(progress *self) {
    if (!self->answered && !self->kind->held(self->evaluator)) return;
    size_t at = self->result->size;
    spr_segment segment = {.kind = SPR_SEGMENT_ANSWERED, .rows = self->answered};
    spr_bytes_extend(self->result, sizeof segment);
    self->kind->collect(self->evaluator, self->result);
    segment.bytes = self->result->size - at - sizeof segment;
    memcpy(self->result->data + at, &segment, sizeof segment);
    self->answered = 0;
}

static void add_segment(progress *self, spr_segment segment, const void *bytes) {
    close_answers(self);
    spr_bytes_put(self->result, &segment, sizeof segment);
    spr_bytes_put(self->result, bytes, segment.bytes);
}

/* Returns the time at which it finished. */
static double try_row(progress *self, spr_start start, double began) {
    const spr_graph *graph = start.graph;
    const spr_row_task *row_task = &self->row_task;
    spr_solver *solver = &self->worker->solver;
    if (!spr_graph_is_small(graph)) began = spr_now(); /* building it is not part of the effort */
    spr_worker_begin(self->worker, graph, start.tints,
                     row_task->time_left != 0 ? began + row_task->time_left : 0,
                     row_task->effort != 0 ? began + row_task->effort : 0);
    solver->lacks_memory = row_task->lacks_memory;
    solver->is_crowded = row_task->fewer_workers && !row_task->lacks_memory;
    self->kind->answer(self->evaluator, solver);
    double now = spr_now();
    self->summary.rows++;
    if (graph->order <= SPR_LAYER_VERTICES && !graph->surplus.count)
        self->summary.seconds_by_order[graph->order] += now - began;
    if (spr_solver_is_crowded_out(solver)) {
        add_segment(
            self,
            (spr_segment){SPR_SEGMENT_HARD, 1, .spent = now - began, .workers = row_task->fewer_workers},
            NULL);
        return now;
    }
    if (solver->search.stop_check.stop != SPR_STOP_CANCELLED) {
        self->answered++;
        return now;
    }
    spr_key key = spr_solver_stuck_on(solver);
    bool may_be_layered = key.count == 1 && spr_key_is_shape(key);
    add_segment(
        self,
        (spr_segment){SPR_SEGMENT_HARD, 1, .spent = now - began, .key = may_be_layered ? *key.words : 0},
        NULL);
    return now;
}

/* A worker keeps the memory of its largest graph, so the budget is charged only for growth beyond that. */
static bool charge_graph(progress *self, spr_error *error) {
    spr_worker *worker = self->worker;
    size_t needed = self->room.needed;
    if (needed <= worker->graph_bytes) return true;
    if (spr_budget_take(worker->solver.search.budget, needed - worker->graph_bytes)) {
        worker->graph_bytes = needed;
        return true;
    }
    self->room.allowed = 0;
    return spr_fail(error, SPR_BAD_INPUT, "a graph is too large for --memory");
}

static bool lacks_room(const progress *self) {
    return self->row_task.fewer_workers && self->room.needed > self->room.allowed;
}

static bool is_over(const progress *self, double seconds) {
    return seconds > self->row_task.seconds || spr_task_stopped(self->worker->table_client->task) ||
           self->result->size + self->kind->held(self->evaluator) > self->row_task.bytes;
}

/* After a graph has found no room: puts the row aside, and hands back the rest without counting them. */
static void put_aside(progress *self) {
    uint64_t rest = self->row_task.count - self->summary.rows;
    add_segment(self, (spr_segment){SPR_SEGMENT_HARD, 1, .workers = self->row_task.fewer_workers}, NULL);
    if (rest > 1) add_segment(self, (spr_segment){.kind = SPR_SEGMENT_UNTRIED, .rows = rest - 1}, NULL);
}

/* Counts the rows that are left, so that they can be shared out. A generator's piece may take minutes to
 * count, which a job that may end early cannot wait for. */
static bool hand_back(progress *self, spr_error *error) {
    enum { COUNTED_IF_URGENT = 1 << 16 };
    uint64_t left = self->row_task.count - self->summary.rows,
             most = self->row_task.is_urgent ? spr_min(left, COUNTED_IF_URGENT) : left;
    spr_segment rest = {.kind = SPR_SEGMENT_UNTRIED};
    bool ok = self->kind->skip(self->evaluator, most, &rest.rows, error);
    if (rest.rows && (ok || !lacks_room(self))) add_segment(self, rest, NULL);
    if (ok && rest.rows == most && most < left)
        add_segment(self, (spr_segment){.kind = SPR_SEGMENT_UNTRIED, .rows = left - most}, NULL);
    return ok;
}

static bool try_rows(progress *self, spr_error *error) {
    double began = spr_now();
    for (double now = began; self->summary.rows < self->row_task.count; self->summary.seconds = now - began) {
        if (self->summary.rows && is_over(self, now - began)) return hand_back(self, error);
        spr_start start = {0};
        self->room.needed = 0;
        if (!self->kind->read(self->evaluator, &start, error) || !charge_graph(self, error)) return false;
        if (!start.graph || spr_task_stopped(self->worker->table_client->task))
            break; /* the result is ignored then */
        now = try_row(self, start, now);
    }
    return true;
}

void spr_row_task_run(const spr_evaluator_kind *kind, void *evaluator, spr_worker *worker, spr_reader input,
                      spr_reader chunk, spr_bytes *result) {
    progress self = {.kind = kind, .evaluator = evaluator, .worker = worker, .result = result};
    memcpy(&self.row_task, spr_reader_take(&input, sizeof self.row_task), sizeof self.row_task);
    spr_bytes_extend(result, sizeof self.summary);
    spr_error error = {0};
    uint64_t skipped = 0;
    double began = spr_now();
    /* Between them, the threads' graphs may take half of the memory. */
    const spr_team *team = worker->table_client->shared->team;
    self.room.allowed = team->budget.limit / (self.row_task.fewer_workers ? 2 * team->threads : 1);
    spr_graph_room_use(&self.room);
    bool ok = kind->open(evaluator, chunk, &error) &&
              kind->skip(evaluator, self.row_task.first, &skipped, &error) && try_rows(&self, &error);
    spr_graph_room_use(NULL);
    if (!ok && lacks_room(&self))
        put_aside(&self);
    else if (!ok)
        add_segment(&self, (spr_segment){.kind = SPR_SEGMENT_FAULTY, .bytes = sizeof error}, &error);
    close_answers(&self);
    self.summary.span = self.row_task.span;
    self.summary.overhead = spr_now() - began - self.summary.seconds;
    memcpy(result->data, &self.summary, sizeof self.summary);
}
