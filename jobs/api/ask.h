/* Asks sprague a question from inside a program: words in, batches of rows out. The command line is one
 * caller, and adds MPI, signals and printing; none of those is needed here. */
#pragma once

#include "jobs/query/command.h"

/* What outlasts a question: the description of the machine, and the tables of the games that have been
 * played. */
typedef struct spr_host spr_host;
spr_host *spr_host_create(void);
void spr_host_destroy(spr_host *host);

/* The words are those of a command line without the program's name, such as {"solve", "snort", "path(1..9)"}.
 * The command is solve, moves, graphs, products, sequence or value, without the options about printing. With
 * -o, the rows go to that file and not to the sink. The work is done on this process's threads, one question
 * at a time; spr_halt_now ends it. Rows that are unanswered reach the sink too, and the call then fails with
 * SPR_UNANSWERED. Remarks go where spr_notes_to says. */
bool spr_ask(spr_host *host, const char *const *words, size_t count, const spr_row_sink *sink,
             spr_error *error);

/* Checks the options and the operands against the command, and runs it. Collective, if the command is. */
bool spr_command_run(const spr_command *command, spr_invocation call, spr_error *error);
