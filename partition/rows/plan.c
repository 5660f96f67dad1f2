/* Decides, on rank 0, who works on which rows and for how long. */
#include "partition/rows/plan.h"

#include <math.h>

#include "base/clock.h"

static const double first_effort = 0.05, lone_effort = 0.002, effort_growth = 3, least_team_seconds = 0.25,
                    least_time_left = 1e-3;
static const double usual_row_task = 0.5, row_task_growth = 1.25, row_task_per_overhead = 20;
enum {
    BACKLOG_SPANS = 1024,
    BACKLOG_BYTES = 64 << 20,
    BACKLOG_SPANS_EACH = 16, /* more for each worker */
    BACKLOG_BYTES_EACH = 2 << 20,
    ROW_TASK_BYTES = 16 << 20,
    LEAST_SHARE_BYTES = 2 << 20,
    LEAST_SEARCH_BYTES_PER_GRAPH = 4
};

/* ---- Layers or search, for dense Graph Nim. A search that is stuck on one dense graph gives way to the
 * layers of that graph. Many graphs of one order get the values of all graphs of that order, once searching
 * them has cost a fair part of what those layers would. ---- */

enum { FEWEST_VERTICES = 8, FEWEST_EDGES = 20, TABLE_BYTES_PER_GRAPH = 64, COST_PER_SEARCH = 16 };

/* True, with a plan, if it is time to solve all graphs of some order by layers. */
static bool wants_all_layers(const spr_row_run *self, spr_layer_plan *plan) {
    uint64_t total = self->job->total(self->job->context);
    double share = total ? (double)(self->pending.rows_done + 1) / (double)total : 0; /* of the rows done */
    for (uint32_t order = SPR_LAYER_VERTICES;
         self->job->rules && self->job->rules->layered && order >= FEWEST_VERTICES; order--) {
        if (self->layered[order]) return false;
        *plan = (spr_layer_plan){.order = order, .size = order * (order - 1) / 2};
        for (uint32_t degree = 0; degree < order; degree++) plan->at_least[degree] = order;
        double cost = spr_layer_plan_seconds(plan), spent = self->searched[order];
        bool pays = share > 0 ? spent * (1 - share) >= cost * share : 2 * spent >= cost;
        if (pays && spent * COST_PER_SEARCH >= cost &&
            spr_layer_plan_graphs(plan) * TABLE_BYTES_PER_GRAPH <= (double)self->workers->team->budget.limit)
            return true;
    }
    return false;
}

/* How many more seconds a hard row should be searched before its layers are solved instead: negative if they
 * are due, and infinite if the row has no such plan. A search for a value must visit every subgraph, which is
 * quick only if they have many symmetries. One for an outcome may also be lucky. */
static double seconds_until_layers(spr_row_run *self, const spr_segment *row, spr_layer_plan *plan) {
    if (!row->key || !self->job->rules->layered ||
        spr_key_set_find(&self->tried, &row->key, sizeof row->key) != SPR_NO_KEY)
        return INFINITY;
    spr_shape_decode(&self->shaper, (spr_key){&row->key, 1}, &self->graph);
    if (self->graph.order > SPR_LAYER_VERTICES || self->graph.size < FEWEST_EDGES) return INFINITY;
    *plan = spr_layer_plan_for(&self->graph);
    if (self->job->wants_moves) plan->wanted_from -= spr_largest_degree(&self->graph);
    if (self->job->wants_proofs) plan->wanted_from = 0;

    double share = self->job->wants_values ? 1.0 / COST_PER_SEARCH / COST_PER_SEARCH : 1.0 / COST_PER_SEARCH;
    return fmin(share * spr_layer_plan_seconds(plan) / (double)self->workers->team->workers,
                self->job->wants_values ? 2 : INFINITY) -
           row->spent;
}

/* ---- Row tasks and trees ---- */

/* A summary of the pending rows before the first fault. */
typedef struct backlog {
    spr_span *untried, *hard, *dense; /* the first of each that no task has; `hard` must precede `untried` */
    size_t hard_count;                /* running or not, and wherever they stand */
} backlog;

static backlog scan_backlog(spr_row_run *self, spr_layer_plan *plan) {
    backlog found = {.hard_count = self->pending.hard};
    for (size_t i = 0; i < self->pending.open.count; i++) {
        spr_span *span = self->pending.open.items[i];
        if (span->segment.kind == SPR_SEGMENT_FAULTY) break;
        spr_span **first = span->segment.kind == SPR_SEGMENT_HARD ? &found.hard : &found.untried;
        if (!*first && !found.untried) *first = span;
        if (!found.dense && seconds_until_layers(self, &span->segment, plan) < 0) found.dense = span;
    }
    return found;
}

static double time_left(const spr_row_run *self, const spr_span *span) {
    return self->job->time_each != 0 ? fmax(self->job->time_each - span->segment.spent, least_time_left) : 0;
}

/* A lone row keeps nobody else waiting, so the team may as well have it at once. */
static double next_effort(const spr_row_run *self, const spr_span *span) {
    return fmax(effort_growth * span->segment.spent,
                self->job->total(self->job->context) == 1 ? lone_effort : first_effort);
}

/* Only the work on a tree is saved, so a row is not tried alone for longer than a checkpoint may be away. */
static double longest_effort(const spr_row_run *self) {
    const spr_checkpoint *checkpoint = &self->workers->team->checkpoint;
    if (!spr_checkpoint_saves(checkpoint)) return INFINITY;
    double left = spr_halt_time_limit() != 0 ? spr_halt_time_limit() : INFINITY;
    return fmin(checkpoint->saving.interval, left / effort_growth);
}

static bool needs_team(const spr_row_run *self, const spr_span *hard) {
    return self->workers->team->workers == 1 || hard->splits || hard->segment.workers ||
           next_effort(self, hard) > longest_effort(self);
}

/* Hard rows go side by side if they fill the team, or while that beats the team taking each in turn. */
static bool worth_retrying(const spr_row_run *self, backlog found) {
    size_t workers = self->workers->team->workers;
    return found.hard && !needs_team(self, found.hard) &&
           (found.hard_count >= workers ||
            next_effort(self, found.hard) <= least_team_seconds * (double)(found.hard_count - 1));
}

/* Answers on their way are outside the budget, so they are kept to a small part of it. */
static size_t share_of_memory(const spr_row_run *self, size_t parts, size_t most) {
    return spr_min(spr_max(self->workers->team->budget.limit / parts, LEAST_SHARE_BYTES), most);
}

static bool is_backed_up(const spr_row_run *self) {
    size_t workers = self->workers->team->workers;
    return self->pending.bytes >= share_of_memory(self, 8, BACKLOG_BYTES + workers * BACKLOG_BYTES_EACH) ||
           self->pending.spans >= BACKLOG_SPANS + workers * BACKLOG_SPANS_EACH;
}

static bool may_read(const spr_row_run *self) {
    return !self->input_ended && !self->pending.has_fault && !is_backed_up(self);
}

/* Sets `again` if the chunk brought remembered spans, so that the backlog must be scanned afresh. */
static spr_span *read_chunk(spr_row_run *self, bool *again) {
    spr_bytes chunk = {0};
    spr_row_place place = {0};
    spr_error error = {0};
    spr_supply supply = self->job->next_chunk(self->job->context, &chunk, &place, &error);
    if (supply == SPR_SUPPLY_GIVEN) {
        spr_span *span = spr_pending_add_chunk(&self->pending, chunk, place);
        *again = !span;
        return span;
    }
    spr_bytes_free(&chunk);
    if (supply == SPR_SUPPLY_FAILED) spr_pending_add_fault(&self->pending, &error);
    self->input_ended = supply != SPR_SUPPLY_LATER;
    return NULL;
}

static spr_supply choose_row_task(spr_row_run *self, bool ahead, spr_product *product, bool *again) {
    spr_layer_plan plan;
    backlog found = scan_backlog(self, &plan);
    if (found.dense || wants_all_layers(self, &plan) || (found.hard && needs_team(self, found.hard)))
        return SPR_SUPPLY_ENDED;
    bool retry = worth_retrying(self, found);
    if (retry && ahead) return SPR_SUPPLY_LATER;
    if (is_backed_up(self) && found.untried != self->pending.head) found.untried = NULL;
    spr_span *span = retry ? found.hard : found.untried;
    uint64_t count = span ? (uint64_t)self->rows_per_row_task + 1 : UINT64_MAX;
    if (!span && may_read(self)) span = read_chunk(self, again);
    if (!span)
        return self->pending.running || (may_read(self) && !found.hard) ? SPR_SUPPLY_LATER : SPR_SUPPLY_ENDED;
    spr_pending_assign(&self->pending, span,
                       (spr_row_task){.count = count,
                                      .seconds = self->row_task_seconds,
                                      .is_urgent = self->job->is_urgent,
                                      .effort = next_effort(self, span),
                                      .time_left = time_left(self, span),
                                      .bytes = share_of_memory(
                                          self, 32 * (size_t)self->workers->team->threads, ROW_TASK_BYTES),
                                      .fewer_workers = 1},
                       product);
    return SPR_SUPPLY_GIVEN;
}

spr_supply spr_plan_row_task(void *context, bool ahead, spr_product *product, spr_error *error) {
    spr_row_run *self = context;
    for (;;) {
        bool again = false;
        spr_supply supply = choose_row_task(self, ahead, product, &again);
        if (!again) return supply;
        if (!spr_pending_release(&self->pending, self->job, error)) return SPR_SUPPLY_FAILED;
    }
}

bool spr_plan_enter_result(void *context, spr_reader result, spr_error *error) {
    spr_row_run *self = context;
    spr_row_task_summary summary = spr_pending_enter(&self->pending, result);
    for (size_t order = 0; order <= SPR_LAYER_VERTICES; order++)
        self->searched[order] += summary.seconds_by_order[order];
    self->row_task_seconds = fmax(fmin(usual_row_task, row_task_growth * self->row_task_seconds),
                                  (self->row_task_seconds + row_task_per_overhead * summary.overhead) / 2);
    if (summary.seconds > 0)
        self->rows_per_row_task = (double)summary.rows * self->row_task_seconds / 2 / summary.seconds;
    return spr_pending_release(&self->pending, self->job, error);
}

spr_step spr_plan_next_step(spr_row_run *self, spr_step_kind last) {
    spr_step next = {.kind = SPR_STEP_LAYERS};
    self->chosen = NULL;
    if (!self->pending.head && self->input_ended) return (spr_step){.kind = SPR_STEP_NONE};
    if (wants_all_layers(self, &next.plan)) return next;
    backlog found = scan_backlog(self, &next.plan);
    self->chosen = found.dense ? found.dense : found.hard;
    if (found.dense) {
        next.seconds = time_left(self, found.dense);
        found.dense->since = spr_now();
        return next;
    }
    if (!found.hard || (last == SPR_STEP_LAYERS && found.untried) || worth_retrying(self, found))
        return (spr_step){.kind = SPR_STEP_ROW_TASKS};
    double effort = seconds_until_layers(self, &found.hard->segment, &next.plan);
    size_t crowd = found.hard->segment.workers, workers = self->workers->team->workers;
    size_t members = crowd ? spr_min(crowd, workers) : workers;
    const spr_row_task row_task = {.count = 1,
                                   .fewer_workers =
                                       crowd == 1 ? 0 : (uint32_t)spr_divide_up(members, SPR_THINNING),
                                   .seconds = self->row_task_seconds,
                                   .effort = isinf(effort) ? 0 : effort + lone_effort,
                                   .time_left = time_left(self, found.hard)};
    self->lead.input.size = 0;
    spr_pending_assign(&self->pending, found.hard, row_task, &self->lead);
    found.hard->splits = true;
    return (spr_step){.kind = SPR_STEP_TREE,
                      .subject = spr_mix(found.hard->place.stamp) + found.hard->place.row,
                      .members = members,
                      .alone = crowd == 1};
}

void spr_plan_note_layers(spr_row_run *self, const spr_layer_plan *plan, spr_stop stop, double seconds) {
    spr_span *row = self->chosen;
    self->searched[plan->order] += seconds * (double)self->workers->team->workers;
    if (row)
        spr_key_set_add(&self->tried, &row->segment.key, sizeof row->segment.key);
    else
        self->layered[plan->order] = true;
    if (row) row->since = 0;
    if (row && stop == SPR_STOP_TIME) row->segment.spent += seconds;
    if (row && stop == SPR_STOP_MEMORY && self->job->wants_values)
        row->lacks_memory = spr_layer_plan_graphs(plan) * LEAST_SEARCH_BYTES_PER_GRAPH >
                            (double)self->workers->team->budget.limit;
    for (spr_span *span = self->pending.head; span; span = span->next) {
        if (span->segment.kind != SPR_SEGMENT_HARD || (row && span != row)) continue;
        span->segment.kind = SPR_SEGMENT_UNTRIED;
        self->pending.hard--;
        span->segment.key = 0;
        span->splits = false;
    }
}
