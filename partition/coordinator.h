/* Runs numbered tasks on all the team's workers, and commits their results on rank 0 in order.
 *
 * Tasks are dealt round the workers, so a task knows where the next one runs and can stream to it. Each
 * rank starts its tasks in order, and a task may wait only for earlier ones, so none waits for ever. */
#pragma once

#include "partition/team.h"

typedef struct spr_task spr_task;

typedef struct spr_work {
    void *context;
    uint64_t tasks;
    uint64_t lead; /* no task starts this far beyond the first uncommitted one, which bounds memory */

    /* Required. Runs on a worker. The result of a task that was stopped is ignored. */
    bool (*run)(void *context, spr_task *task, spr_bytes *result, spr_error *error);

    /* Optional. Gives every rank every result as soon as possible, in any order and on any thread. */
    void (*learn)(void *context, uint64_t id, spr_reader result);

    /* Required. Runs on one thread of rank 0, in order of id, after `learn`. */
    bool (*commit)(void *context, uint64_t id, spr_reader result, spr_error *error);

    /* Optional. Runs on the thread that commits, several times a second. */
    bool (*tick)(void *context, uint64_t committed, spr_error *error);
} spr_work;

/* Collective. If a callback fails on any rank, all stop and return its error. */
bool spr_coordinate(spr_team *team, const spr_work *work, spr_error *error);

uint64_t spr_task_id(const spr_task *task);

/* True once the work is being abandoned. A task polls this and returns soon after. */
bool spr_task_stopped(const spr_task *task);

/* Sends a message to a later task, and leaves `body` empty. */
void spr_task_send(spr_task *task, uint64_t to, spr_bytes *body);

/* Replaces `body` by the task's next message. False if there is none, or with `wait`, if stopped. */
bool spr_task_receive(spr_task *task, bool wait, spr_bytes *body);

/* Waits for `learn` to raise the flag. False if stopped. */
bool spr_task_await(spr_task *task, const atomic_bool *flag);
