/* Letters are acknowledged when they have been dealt with, and only a few may be under way, which bounds
 * memory. */
#include <string.h>

#include "partition/layer_owner.h"
#include "solver/search/search.h"

enum { CREDIT = 4, LETTERS_PER_RECEIPT = 2 };

/* The whole protocol. A letter is a heading, and then its items. */
typedef enum letter_kind {
    UPDATES,
    VALUES,   /* keys and entries, to one worker of each rank */
    FINISHED, /* the sender has sent everything for this round */
    RECEIPT,
    GIVING_UP,
} letter_kind;

typedef struct heading {
    uint8_t kind, flags;
    uint16_t round; /* no owner is more than one ahead */
    uint32_t from;
} heading;

static void begin_letter(const spr_owner *self, letter_kind kind, spr_bytes *letter) {
    const heading head = {(uint8_t)kind, (uint8_t)self->flags, self->round, self->self};
    spr_bytes_put(letter, &head, sizeof head);
}

static void signal_to(const spr_owner *self, uint32_t to, letter_kind kind) {
    spr_bytes letter = {0};
    begin_letter(self, kind, &letter);
    spr_task_send(self->task, to, &letter);
}

static void signal_others(const spr_owner *self, letter_kind kind) {
    for (uint32_t to = 0; to < self->owners; to++)
        if (to != self->self) signal_to(self, to, kind);
}

void spr_owner_give_up(spr_owner *self, spr_stop reason) {
    if (!self->given_up) signal_others(self, GIVING_UP);
    self->given_up = true;
    atomic_store(&self->run->stop, reason);
}

static void take_items(spr_owner *self, const spr_bytes *letter) {
    const void *items = letter->data + sizeof(heading);
    size_t bytes = letter->size - sizeof(heading);
    if (((const heading *)letter->data)->kind == UPDATES) {
        if (!spr_layer_absorb(&self->next, items, bytes / sizeof(spr_layer_update)))
            spr_owner_give_up(self, SPR_STOP_MEMORY);
        return;
    }
    spr_table *table = self->run->job->values->table;
    const uint64_t *end = (const uint64_t *)items + bytes / sizeof *end;
    for (const uint64_t *pair = items; pair < end; pair += 2) {
        spr_key key = {pair, 1}, ahead = {pair + 32 < end ? pair + 32 : pair, 1};
        spr_table_prefetch(table, ahead, spr_key_hash(ahead));
        spr_table_store(table, key, spr_key_hash(key), pair[1]);
    }
}

/* Takes over the letter. */
static void read_letter(spr_owner *self, spr_bytes letter) {
    const heading head = *(const heading *)letter.data;
    if (head.kind == GIVING_UP || self->given_up) {
        self->given_up = true;
    } else if (head.kind == RECEIPT) {
        self->unanswered[head.from] -= LETTERS_PER_RECEIPT;
    } else if (head.round != self->round) {
        *SPR_PUSH(&self->early) = letter;
        return;
    } else if (head.kind == FINISHED) {
        self->finished++;
        self->flags |= head.flags;
    } else {
        take_items(self, &letter);
        if (++self->taken[head.from] % LETTERS_PER_RECEIPT == 0) signal_to(self, head.from, RECEIPT);
    }
    spr_bytes_free(&letter);
}

void spr_owner_read_letters(spr_owner *self, bool wait) {
    for (spr_bytes letter = {0}; spr_task_receive(self->task, wait, &letter);
         letter = (spr_bytes){0}, wait = false)
        read_letter(self, letter);
    self->given_up |= spr_task_stopped(self->task);
}

/* Leaves the letter empty. */
static void send_items(spr_owner *self, uint32_t to, spr_bytes *letter) {
    while (self->unanswered[to] >= CREDIT && !self->given_up) spr_owner_read_letters(self, true);
    if (letter->size && !self->given_up && to == self->self) {
        take_items(self, letter);
    } else if (letter->size && !self->given_up) {
        self->unanswered[to]++;
        spr_task_send(self->task, to, letter);
    }
    letter->size = 0;
}

static void send_values(spr_owner *self) {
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

void spr_owner_pass_on(spr_owner *self, const spr_layer_result *result) {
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

void spr_owner_begin_round(spr_owner *self) {
    self->round++;
    self->finished = 1;
    self->flags = 0;
    for (size_t i = 0; i < self->early.count; i++) read_letter(self, self->early.items[i]);
    self->early.count = 0;
}

void spr_owner_finish_round(spr_owner *self) {
    for (uint32_t to = 0; to < self->owners; to++) send_items(self, to, &self->updates[to]);
    send_values(self);
    signal_others(self, FINISHED);
    while (self->finished < self->owners && !self->given_up) spr_owner_read_letters(self, true);
}
