/* Private to partition/sequences.h: what a rank holds of the sequences, and the saving of it. */
#pragma once

#include "partition/sequences.h"

typedef struct spr_held_sequence {
    spr_sequence sequence;
    atomic_bool ready;
    uint32_t wanted; /* by so many families that have yet to be handed back */
} spr_held_sequence;

/* All that one block of brooms passes to the next, from which the pipeline can start again. */
typedef struct spr_outflow {
    uint64_t next_block;
    spr_shortfall shortfall;
    spr_bytes messages; /* each after its size, and charged to the budget */
} spr_outflow;

typedef struct spr_sequence_run {
    spr_team *team;
    const spr_sequence_job *job;
    size_t handed_back;
    spr_held_sequence cycle, *cores, *brooms;
    size_t core_count, broom_count;
    bool *asked; /* which brooms are in the question */
    uint32_t *order;
    spr_horizon core_horizon, broom_horizon;
    uint64_t first_core, first_block; /* earlier runs did those before */

    /* On rank 0. One task at a time may claim `copied`, which becomes `outflow` when it is committed. */
    spr_pace pace;
    size_t cores_saved;
    spr_outflow inflow, copied, outflow;
    atomic_bool claimed;
    _Atomic uint64_t claimant;
    double next_copy;
} spr_sequence_run;

void spr_sequence_hold(spr_sequence_run *run, spr_held_sequence *place, spr_reader *bytes);
void spr_outflow_free(spr_outflow *outflow, spr_budget *budget);

/* On rank 0. The first saves the cores proved since it was last called. */
bool spr_cores_save(spr_sequence_run *run, spr_error *error);
bool spr_brooms_save(spr_sequence_run *run, spr_error *error);

/* Collective. They set `first_core` and `first_block`. */
bool spr_cores_load(spr_sequence_run *run, spr_error *error);
bool spr_brooms_load(spr_sequence_run *run, spr_error *error);

/* On rank 0. The second shows progress, and saves if it is time to. */
bool spr_sequences_hand_back(spr_sequence_run *run, spr_error *error);
bool spr_sequences_report(spr_sequence_run *run, const char *noun, uint64_t done, uint64_t total,
                          spr_error *error);

/* Collective. */
bool spr_cores_run(spr_sequence_run *run, spr_error *error);
bool spr_brooms_run(spr_sequence_run *run, spr_error *error);
