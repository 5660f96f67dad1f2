#include "jobs/api/ask.h"

#include "base/halt.h"
#include "io/print/shell.h"
#include "io/store/output_file.h"
#include "jobs/output/estimate.h"

/* Not even --force lets -o replace a file that the command reads. */
static bool spares_inputs(const spr_invocation *call, const spr_command *command, spr_error *error) {
    const char *output = call->options->output;
    bool takes_game = command->bit & (SPR_FOR_SOLVE | SPR_FOR_SEQUENCE);
    if (command->bit == SPR_FOR_PLOT && output && strcmp(output, "-") == 0) return true;
    for (size_t i = takes_game; output && i < call->operand_count; i++)
        if (!spr_output_spares(output, call->operands[i], error)) return false;
    return true;
}

/* The limits on time and memory hold from here on, since reading a question may itself take long. */
static void set_limits(const spr_invocation *call) {
    spr_memory_set_limit(call->options->memory ? call->options->memory : SIZE_MAX);
    double limit = call->options->time_limit;
    if (call->options->estimate && (limit == 0 || limit > SPR_SECONDS_BEFORE_TRIAL))
        limit = SPR_SECONDS_BEFORE_TRIAL;
    if (!call->checking) spr_halt_after(limit);
}

bool spr_command_run(const spr_command *command, spr_invocation call, spr_error *error) {
    const spr_options *options = call.options;
    bool speaks = spr_world_rank(call.world) == 0;
    call.operands = options->words.items + 1;
    call.operand_count = options->words.count - 1;
    if (!spr_options_check(options, command->name, command->bit, error) ||
        !spr_options_suit_by_period(options, error))
        return false;
    if (call.operand_count < command->fewest)
        return spr_fail(error, SPR_BAD_INPUT, "too few arguments; write sprague %s %s", command->name,
                        command->usage);
    if (call.operand_count > command->most)
        return spr_fail(error, SPR_BAD_INPUT, "'%.200s' is one argument too many; write sprague %s %s",
                        call.operands[command->most], command->name, command->usage);
    if (command->collective && command->bit != SPR_FOR_VERIFY) set_limits(&call);
    bool spared = !speaks || spares_inputs(&call, command, error);
    if (command->collective) return spr_world_agree(call.world, spared, error) && command->run(&call, error);
    return spared && (!speaks || call.checking || command->run(&call, error));
}

struct spr_host {
    spr_world *world;
    spr_resident resident;
};

spr_host *spr_host_create(void) {
    return SPR_NEW(spr_host, .world = spr_world_start((spr_launch){.tasks = 1}, &(spr_error){0}));
}

void spr_host_destroy(spr_host *host) {
    spr_resident_free(&host->resident);
    spr_world_finish(host->world);
    free(host);
}

static bool ask(spr_invocation call, spr_error *error) {
    const spr_options *options = call.options;
    static const spr_command *const commands[] = {&spr_solve_command,    &spr_moves_command,
                                                  &spr_graphs_command,   &spr_products_command,
                                                  &spr_sequence_command, &spr_value_command};
    static const char *const printing[] = {"by-period", "format", "progress", "stats",
                                           "estimate",  "help",   "version"};
    for (size_t i = 0; i < options->given.count; i++)
        if (spr_names_match(SPR_NAMES("option", printing), options->given.items[i]))
            return spr_fail(error, SPR_BAD_INPUT, "--%s is only for the command line",
                            options->given.items[i]);
    for (size_t i = 0; i < SPR_COUNT(commands); i++)
        if (commands[i]->bit == options->question.command) return spr_command_run(commands[i], call, error);
    return spr_fail(error, SPR_BAD_INPUT,
                    "a question begins with solve, moves, graphs, products, sequence or value");
}

bool spr_ask(spr_host *host, const char *const *words, size_t count, const spr_row_sink *sink,
             spr_error *error) {
    const char **line = (const char **)spr_alloc(count + 2, sizeof *line);
    for (size_t i = 0; i <= count; i++) line[i] = i ? words[i - 1] : "sprague";
    SPR_AUTO(spr_bytes) quoted = {0};
    spr_quote_command(line + 1, count, &quoted);
    SPR_AUTO(spr_options) options = {0};
    bool ok = spr_options_parse(&options, (int)count + 1, (char **)line, false, error) &&
              ask((spr_invocation){host->world, &options, .command_line = spr_bytes_text(&quoted),
                                   .sink = sink, .resident = &host->resident},
                  error);
    spr_halt_never();
    spr_memory_set_limit(SIZE_MAX);
    free((void *)line);
    return ok;
}
