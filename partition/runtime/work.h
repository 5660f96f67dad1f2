/* The description of some work for coordinator.h: how many tasks it has, and the callbacks that run them and
 * take their results. */
#pragma once

#include "partition/runtime/team.h"

typedef struct spr_task spr_task;

typedef enum spr_supply {
    SPR_SUPPLY_GIVEN,
    SPR_SUPPLY_LATER,
    SPR_SUPPLY_ENDED,
    SPR_SUPPLY_FAILED
} spr_supply;

/* A produced task. Tasks in a row often have much of their input in common. That part is the attachment, and
 * a rank gets it only once. Its name is not 0, and differs from that of any other attachment. */
typedef struct spr_product {
    spr_bytes input;
    spr_reader attachment; /* valid until the next callback */
    uint64_t attachment_name;
} spr_product;

typedef struct spr_work {
    void *context;
    uint64_t tasks;
    uint64_t lead; /* no task starts this far beyond the first uncommitted one, which bounds memory */

    /* Optional. A lead for each task, at most `lead` and never rising. A task with a lead of 1 runs alone. */
    const uint32_t *leads;

    uint64_t most_threads; /* optional, with `produce` on one rank: more would find no task */

    bool bulky;        /* results may be a good part of the memory, so few of them may wait for their turn */
    bool halts_itself; /* the tasks heed a halt; otherwise a halt fails the work at once */

    /* Instead of `tasks` and `lead`: gives the next task, on the thread that commits. With `ahead`,
     * the task would have to wait for a worker. */
    spr_supply (*produce)(void *context, bool ahead, spr_product *product, spr_error *error);

    /* Required. Runs on a worker. The result of a task that was stopped is ignored. */
    bool (*run)(void *context, spr_task *task, spr_bytes *result, spr_error *error);

    /* Optional. Gives every rank every result as soon as possible, in any order and on any thread. */
    void (*learn)(void *context, uint64_t id, spr_reader result);

    /* Optional. These deal with a note and an errand, on any thread that carries messages. A reply is a note
     * or an errand in turn. Notes are heard one by one, in order. Errands are served by several threads at
     * once. */
    void (*hear)(void *context, spr_reader note, spr_bytes *reply);
    void (*serve)(void *context, spr_reader errand, spr_bytes *reply);

    /* Optional for numbered tasks. Runs on one thread of rank 0, after `learn`. */
    bool (*commit)(void *context, uint64_t id, spr_reader result, spr_error *error);

    /* Optional. Runs on the thread that commits, several times a second. */
    bool (*tick)(void *context, uint64_t committed, spr_error *error);

    /* Optional. If the run saves, this runs several times a second on every rank, on a thread of its own. */
    bool (*upkeep)(void *context, spr_error *error);
} spr_work;
