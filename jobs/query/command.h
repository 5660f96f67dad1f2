/* What a command is, and what it is called with. Each is defined in the folder that does its work. */
#pragma once

#include "jobs/query/options.h"
#include "jobs/query/row_sink.h"
#include "mpi/world.h"
#include "partition/search/resident.h"

typedef struct spr_invocation {
    spr_world *world;
    const spr_options *options;
    const char *const *operands; /* the words after the command */
    size_t operand_count;
    const char *command_line; /* quoted for a shell */
    const spr_row_sink *sink; /* takes the rows instead of standard output, or NULL */
    spr_resident *resident;   /* keeps the tables for later questions, or NULL */
    bool checking;            /* the command is to find what faults it can, and do no work */
} spr_invocation;

typedef struct spr_command {
    const char *name, *usage, *summary, *details;
    size_t fewest, most; /* operands */
    unsigned bit;        /* SPR_FOR_... */
    bool collective;     /* otherwise only rank 0 runs it */
    bool (*run)(const spr_invocation *call, spr_error *error);
} spr_command;

extern const spr_command spr_sequence_command, spr_solve_command, spr_graphs_command, spr_products_command,
    spr_value_command, spr_submit_command, spr_merge_command, spr_show_command, spr_verify_command,
    spr_conform_command, spr_list_command, spr_help_command;
extern const spr_command spr_plot_command, spr_moves_command, spr_play_command;

/* The options that `plot` shares with other commands, in its own words. */
void spr_plot_options_describe(FILE *stream);
