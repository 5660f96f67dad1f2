/* A worker solves its share of one layer while it absorbs the updates for the next. Letters are
 * acknowledged when they have been dealt with, and only a few may be under way, which bounds memory. */
#include "partition/layers.h"

#include <string.h>

#include "base/clock.h"
#include "partition/coordinator.h"
#include "solver/search/search.h"

/* The whole protocol. A letter is a heading, and then its items. */
typedef enum letter_kind {
    UPDATES,
    VALUES,   /* keys and entries, to one worker of each rank */
    FINISHED, /* the sender has sent everything for this layer */
    RECEIPT,
    GIVING_UP,
} letter_kind;

typedef struct heading {
    uint16_t kind, size; /* of the layer that it is meant for */
    uint32_t from;
} heading;

enum { ALL_BUFFERS = 1 << 19, SMALLEST_LETTER = 1 << 13, LARGEST_LETTER = 1 << 17 };
enum { CREDIT = 4, LETTERS_PER_RECEIPT = 2, GRAPHS_PER_LOOK = 128 };

typedef struct layers {
    spr_team *team;
    const spr_layers_job *job;
    double deadline;
    atomic_uint solved;
    _Atomic spr_stop stop;
} layers;

typedef struct owner {
    layers *run;
    spr_task *task;
    uint32_t self, owners, finished;
    size_t letter_bytes;
    spr_layer now, next;
    spr_bytes *updates, values;   /* being written */
    uint32_t *unanswered, *taken; /* letters to and from each owner */
    SPR_VECTOR(spr_bytes) early;
    bool given_up;
} owner;

static void begin_letter(const owner *self, letter_kind kind, spr_bytes *letter) {
    const heading head = {(uint16_t)kind, (uint16_t)self->next.size, self->self};
    spr_bytes_put(letter, &head, sizeof head);
}

static void signal_to(const owner *self, uint32_t to, letter_kind kind) {
    spr_bytes letter = {0};
    begin_letter(self, kind, &letter);
    spr_task_send(self->task, to, &letter);
}

static void signal_others(const owner *self, letter_kind kind) {
    for (uint32_t to = 0; to < self->owners; to++)
        if (to != self->self) signal_to(self, to, kind);
}

static void give_up(owner *self, spr_stop reason) {
    if (!self->given_up) signal_others(self, GIVING_UP);
    self->given_up = true;
    atomic_store(&self->run->stop, reason);
}

static void take_items(owner *self, const spr_bytes *letter) {
    const void *items = letter->data + sizeof(heading);
    size_t bytes = letter->size - sizeof(heading);
    if (((const heading *)letter->data)->kind == UPDATES) {
        if (!spr_layer_absorb(&self->next, items, bytes / sizeof(spr_layer_update)))
            give_up(self, SPR_STOP_MEMORY);
        return;
    }
    const uint64_t *end = (const uint64_t *)items + bytes / sizeof *end;
    for (const uint64_t *pair = items; pair < end; pair += 2) {
        spr_key key = {pair, 1}, ahead = {pair + 32 < end ? pair + 32 : pair, 1};
        spr_table_prefetch(self->run->job->table, ahead, spr_key_hash(ahead));
        spr_table_store(self->run->job->table, key, spr_key_hash(key), pair[1]);
    }
}

/* Takes over the letter. */
static void read_letter(owner *self, spr_bytes letter) {
    const heading head = *(const heading *)letter.data;
    if (head.kind == GIVING_UP || self->given_up) {
        self->given_up = true;
    } else if (head.kind == RECEIPT) {
        self->unanswered[head.from] -= LETTERS_PER_RECEIPT;
    } else if (head.size > self->next.size) {
        *SPR_PUSH(&self->early) = letter;
        return;
    } else if (head.kind == FINISHED) {
        self->finished++;
    } else {
        take_items(self, &letter);
        if (++self->taken[head.from] % LETTERS_PER_RECEIPT == 0) signal_to(self, head.from, RECEIPT);
    }
    spr_bytes_free(&letter);
}

static void read_letters(owner *self, bool wait) {
    for (spr_bytes letter = {0}; spr_task_receive(self->task, wait, &letter);
         letter = (spr_bytes){0}, wait = false)
        read_letter(self, letter);
    self->given_up |= spr_task_stopped(self->task);
}

/* Leaves the letter empty. */
static void send_items(owner *self, uint32_t to, spr_bytes *letter) {
    while (self->unanswered[to] >= CREDIT && !self->given_up) read_letters(self, true);
    if (letter->size && !self->given_up && to == self->self) {
        take_items(self, letter);
    } else if (letter->size && !self->given_up) {
        self->unanswered[to]++;
        spr_task_send(self->task, to, letter);
    }
    letter->size = 0;
}

static void send_values(owner *self) {
    const spr_team *team = self->run->team;
    spr_bytes copy = {0};
    for (uint32_t to = 0; self->values.size && to < self->owners; to++) {
        if (to && team->rank_of[to] == team->rank_of[to - 1]) continue;
        spr_bytes_put(&copy, self->values.data, self->values.size);
        send_items(self, team->rank_of[to] == team->rank ? self->self : to, &copy);
    }
    self->values.size = 0;
    spr_bytes_free(&copy);
}

static void pass_on(owner *self, const spr_layer_result *result) {
    for (const spr_layer_update *update = result->updates; update < result->updates + result->count;
         update++) {
        uint32_t to = spr_layer_owner(update->graph, self->owners);
        spr_bytes *letter = &self->updates[to];

        if (!letter->size) {
            spr_bytes_extend(letter, self->letter_bytes + sizeof *update);
            letter->size = 0;
            begin_letter(self, UPDATES, letter);
        }
        memcpy(letter->data + letter->size, update, sizeof *update);
        if ((letter->size += sizeof *update) >= self->letter_bytes) send_items(self, to, letter);
    }
    if (!result->key) return;
    uint64_t work = spr_max(spr_bit(self->now.size), SPR_WORTH_WAITING);
    const uint64_t pair[] = {result->key, spr_entry_of(spr_fact_value(result->value), work)};
    if (!self->values.size) begin_letter(self, VALUES, &self->values);
    spr_bytes_put(&self->values, pair, sizeof pair);
    if (self->values.size >= self->letter_bytes) send_values(self);
}

static void solve_layer(owner *self, spr_shaper *shaper) {
    spr_layer_result result;
    for (size_t slot = 0, solved = 0; slot < self->now.slots && !self->given_up; slot++) {
        if (!self->now.graphs[slot]) continue;
        spr_layer_solve(&self->now, slot, &self->run->job->plan, shaper, &result);
        pass_on(self, &result);
        if (++solved % GRAPHS_PER_LOOK) continue;
        read_letters(self, false);
        if (self->run->deadline != 0 && spr_now() > self->run->deadline) give_up(self, SPR_STOP_TIME);
    }
    for (uint32_t to = 0; to < self->owners; to++) send_items(self, to, &self->updates[to]);
    send_values(self);
    spr_stats_add(&self->run->team->stats, SPR_NODES, self->now.count);
}

/* The layers grow by an ever smaller factor, so the last one gives a safe forecast. */
static void open_next_layer(owner *self, size_t earlier_count) {
    self->now = self->next;
    double growth = (double)self->now.count / (double)(earlier_count + 1);
    size_t expected = self->now.size < self->run->job->plan.size
                          ? (size_t)((double)self->now.count * (growth < 3 ? growth : 3))
                          : 0;
    if (!spr_layer_init(&self->next, self->now.budget, self->now.order, self->now.size + 1, expected))
        give_up(self, SPR_STOP_MEMORY);
    self->finished = 1;
    for (size_t i = 0; i < self->early.count; i++) read_letter(self, self->early.items[i]);
    self->early.count = 0;
}

static void own_layers(owner *self) {
    const spr_layer_plan *plan = &self->run->job->plan;
    const spr_layer_update seed = spr_layer_seed();
    spr_shaper shaper = {0};
    if (!spr_layer_init(&self->next, &self->run->team->budget, plan->order, 0, 1) ||
        !spr_layer_absorb(&self->next, &seed, self->self == 0))
        give_up(self, SPR_STOP_MEMORY);
    for (size_t earlier_count = 0; self->next.size <= plan->size && !self->given_up;) {
        open_next_layer(self, earlier_count);
        solve_layer(self, &shaper);
        earlier_count = self->now.count;
        spr_layer_free(&self->now);
        signal_others(self, FINISHED);
        while (self->finished < self->owners && !self->given_up) read_letters(self, true);
        if (!self->self) atomic_store(&self->run->solved, self->next.size - 1);
    }
    spr_layer_free(&self->next);
    spr_shaper_free(&shaper);
}

static bool run_owner(void *context, spr_task *task, spr_bytes *result, spr_error *error) {
    (void)result, (void)error;
    layers *run = context;
    owner self = {.run = run,
                  .task = task,
                  .self = (uint32_t)spr_task_id(task),
                  .owners = (uint32_t)run->team->workers};
    size_t pairs = (size_t)self.owners * self.owners;
    self.letter_bytes = spr_min(spr_max(ALL_BUFFERS / pairs, SMALLEST_LETTER), LARGEST_LETTER);

    self.updates = spr_alloc(self.owners, sizeof *self.updates);
    self.unanswered = spr_alloc(2 * (size_t)self.owners, sizeof *self.unanswered);
    self.taken = self.unanswered + self.owners;
    own_layers(&self);
    for (uint32_t to = 0; to < self.owners; to++) spr_bytes_free(&self.updates[to]);
    for (size_t i = 0; i < self.early.count; i++) spr_bytes_free(&self.early.items[i]);
    spr_bytes_free(&self.values);
    free(self.updates);
    free(self.unanswered);
    free(self.early.items);
    return true;
}

static bool tick(void *context, uint64_t committed, spr_error *error) {
    (void)committed;
    layers *run = context;
    const spr_layers_job *job = run->job;
    return !job->progress ||
           job->progress(job->context, "layers", atomic_load(&run->solved), job->plan.size, error);
}

bool spr_layers_run(spr_team *team, const spr_layers_job *job, spr_stop *stop, spr_error *error) {
    layers run = {.team = team, .job = job, .deadline = job->seconds != 0 ? spr_now() + job->seconds : 0};
    const spr_work work = {.context = &run,
                           .tasks = team->workers,
                           .lead = team->workers,
                           .urgent = true,
                           .run = run_owner,
                           .tick = tick};
    if (!spr_coordinate(team, &work, error)) return false;
    uint64_t reasons[] = {atomic_load(&run.stop) == SPR_STOP_MEMORY, atomic_load(&run.stop) == SPR_STOP_TIME};
    spr_world_sum(team->world, reasons, SPR_COUNT(reasons));
    *stop = reasons[0] ? SPR_STOP_MEMORY : reasons[1] ? SPR_STOP_TIME : SPR_RUNNING;
    return true;
}
