#include "partition/tree.h"

#include "solver/search/crew.h"

typedef struct tree {
    spr_seats *seats;
    const spr_tree_job *job;
} tree;

static void send(void *task, uint32_t to, spr_bytes *letter) { spr_task_send(task, to, letter); }
static bool receive(void *task, double wait, spr_bytes *letter) {
    return spr_task_receive_within(task, wait, letter);
}

static bool run_member(void *context, spr_task *task, spr_bytes *result, spr_error *error) {
    (void)error;
    const tree *run = context;
    const spr_post post = {task, (uint32_t)spr_task_id(task), (uint32_t)run->seats->team->workers, send,
                           receive};
    spr_seat *seat = spr_seat_take(run->seats, task, true);
    spr_crew *crew =
        post.members > 1 && seat->solver.search.rules ? spr_crew_create(&seat->solver.search, post) : NULL;
    if (!post.self)
        run->job->lead(run->job->context, seat, result);
    else if (crew)
        spr_crew_serve(crew);
    if (crew) spr_crew_destroy(crew);
    spr_seat_leave(run->seats, seat);
    return true;
}

static void hear(void *context, spr_reader note, spr_bytes *reply) {
    spr_shared_table_hear(((tree *)context)->seats->tables, note, reply);
}

static bool commit(void *context, uint64_t id, spr_reader result, spr_error *error) {
    const spr_tree_job *job = ((tree *)context)->job;
    return id || job->commit(job->context, result, error);
}

static bool tick(void *context, uint64_t committed, spr_error *error) {
    (void)committed;
    const spr_tree_job *job = ((tree *)context)->job;
    return job->tick(job->context, error);
}

bool spr_tree_run(spr_seats *seats, const spr_tree_job *job, spr_error *error) {
    const spr_work work = {.context = &(tree){seats, job},
                           .tasks = seats->team->workers,
                           .lead = seats->team->workers,
                           .urgent = true,
                           .run = run_member,
                           .hear = hear,
                           .commit = commit,
                           .tick = tick};
    bool ok = spr_coordinate(seats->team, &work, error);
    spr_table_clear(seats->tables[1]);
    return ok;
}
