/* The state of a job of rows. The ranks take steps together, which rank 0 plans from its pending rows. */
#pragma once

#include "base/key_set.h"
#include "partition/rows/pending.h"

typedef enum spr_step_kind {
    SPR_STEP_NONE,
    SPR_STEP_ROW_TASKS,
    SPR_STEP_TREE,
    SPR_STEP_LAYERS
} spr_step_kind;

typedef struct spr_step {
    spr_step_kind kind;
    spr_layer_plan plan;
    double seconds;   /* the limit for the layers; 0 is none */
    uint64_t subject; /* names the graph of the tree */
    size_t members;   /* the workers that search it */
    bool alone;       /* its one worker is to have all the memory */
} spr_step;

typedef struct spr_row_run {
    const spr_row_job *job;
    spr_workers *workers;
    void **evaluators;
    bool lost_values;

    /* On rank 0. */
    spr_pending_rows pending;
    double searched[SPR_LAYER_VERTICES + 1]; /* worker-seconds spent on the graphs of each order */
    bool layered[SPR_LAYER_VERTICES + 1];    /* all graphs of that order have been tried by layers */
    spr_key_set tried;                       /* keys of the single graphs that have been tried by layers */
    spr_shaper shaper;                       /* scratch, like `graph` */
    spr_graph graph;
    bool input_ended;
    double row_task_seconds, rows_per_row_task;
    spr_span *chosen; /* the row that the step is for */
    spr_product lead; /* the task that leads the tree */
    spr_pace pace;
} spr_row_run;

/* The functions below run on rank 0. The first two serve as `produce` and `commit` in spr_work. */
spr_supply spr_plan_row_task(void *context, bool ahead, spr_product *product, spr_error *error);
bool spr_plan_enter_result(void *context, spr_reader result, spr_error *error);
spr_step spr_plan_next_step(spr_row_run *self, spr_step_kind last);

/* Records a step of layers. Whatever its outcome, the hard rows may now be easy or stuck elsewhere, so they
 * become untried again. */
void spr_plan_note_layers(spr_row_run *self, const spr_layer_plan *plan, spr_stop stop, double seconds);
