/* The program: reads the command line, runs the command, and reports its error once. */
#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "jobs/commands.h"

static void quote_for_shell(const char *word, spr_bytes *line) {
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=.,:/";
    bool quoted = !*word || word[strspn(word, plain)];
    if (quoted) spr_bytes_put_char(line, '\'');
    for (; *word; word++) {
        if (*word == '\'') spr_bytes_put_text(line, "'\\'");
        spr_bytes_put_char(line, *word);
    }
    if (quoted) spr_bytes_put_char(line, '\'');
}

static bool dispatch(spr_invocation call, spr_error *error) {
    const spr_options *options = call.options;
    bool speaks = spr_world_rank(call.world) == 0;
    if (options->version) {
        if (speaks) puts("sprague " SPR_VERSION);
        return true;
    }
    const spr_command *command =
        options->words.count ? spr_command_find(options->words.items[0], error) : NULL;
    if (options->words.count && !command) return false;
    if (options->help) {
        if (speaks) spr_command_describe(command);
        return true;
    }
    if (!command) return spr_fail(error, SPR_BAD_INPUT, "no command given; 'sprague help' lists them");
    call.operands = options->words.items + 1;
    call.operand_count = options->words.count - 1;
    if (!spr_options_check(options, command->name, command->bit, error)) return false;
    if (call.operand_count < command->fewest)
        return spr_fail(error, SPR_BAD_INPUT, "too few arguments; write sprague %s %s", command->name,
                        command->usage);
    if (call.operand_count > command->most)
        return spr_fail(error, SPR_BAD_INPUT, "'%.200s' is one argument too many; write sprague %s %s",
                        call.operands[command->most], command->name, command->usage);
    return (!speaks && !command->collective) || command->run(&call, error);
}

static bool run(spr_world *world, int argc, char **argv, spr_error *error) {
    spr_bytes line = {0};
    spr_bytes_put_text(&line, "sprague");
    for (int i = 1; i < argc; i++) {
        spr_bytes_put_char(&line, ' ');
        quote_for_shell(argv[i], &line);
    }
    /* mpirun gives each rank a terminal of its own, wherever the output really goes. */
    bool on_terminal = !spr_world_is_launched(world) && isatty(STDOUT_FILENO);
    spr_options options;
    bool ok =
        spr_world_agree(world, spr_options_parse(&options, argc, argv, on_terminal, error), error) &&
        dispatch((spr_invocation){.world = world, .options = &options, .command_line = spr_bytes_text(&line)},
                 error);
    if (fflush(stdout) != 0 && ok)
        ok = spr_fail(error, SPR_FAILED, "cannot write the results: %s", strerror(errno));
    spr_options_free(&options);
    spr_bytes_free(&line);
    return spr_world_agree(world, ok, error);
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is reported like a full disk */
#ifdef __GLIBC__
    /* Each task frees megabytes that the next one needs again; returning them would mean faulting them in. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
    spr_error error = {0};
    spr_world *world = spr_world_start(&error);
    bool ok = world && run(world, argc, argv, &error);
    if (!ok && (!world || spr_world_rank(world) == 0)) fprintf(stderr, "sprague: %s\n", error.message);
    if (world) spr_world_finish(world);
    return ok ? SPR_OK : (int)error.status;
}
