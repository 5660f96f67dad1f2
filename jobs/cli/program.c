/* The body of a program: reads the command line, runs the command, and reports its error once. */
#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "base/halt.h"
#include "include/sprague.h"
#include "io/hdf5/reader.h"
#include "io/print/shell.h"
#include "jobs/cli/commands.h"
#include "solver/games/registry.h"

static bool run(spr_world *world, const spr_options *options, int argc, char **argv, spr_error *error) {
    SPR_AUTO(spr_bytes) line = {0};
    spr_quote_command((const char *const *)argv + 1, (size_t)argc - 1, &line);
    bool ok = spr_dispatch(
        (spr_invocation){.world = world, .options = options, .command_line = spr_bytes_text(&line)}, error);
    if (fflush(stdout) != 0 && ok)
        ok = spr_fail(error, SPR_FAILED, "cannot write the results: %s", strerror(errno));
    return spr_world_agree(world, ok, error);
}

/* Only a command that computes starts MPI. Any other runs in the first of a launcher's copies, and so does
 * the complaint about a faulty command line. */
static int start_and_run(const spr_options *options, bool ok, spr_launch launch, int argc, char **argv,
                         spr_error *error) {
    bool collective = ok && spr_dispatch_is_collective(options), speaks = !launch.task || !launch.is_copy;
    if (!collective && !speaks) return SPR_OK;
    spr_world *world = ok ? spr_world_start(collective ? launch : (spr_launch){.tasks = 1}, error) : NULL;
    ok = world && run(world, options, argc, argv, error);
    if (!ok && (!world || spr_world_rank(world) == 0)) fprintf(stderr, "sprague: %s\n", error->message);
    if (world) spr_world_finish(world);
    return ok ? SPR_OK : (int)error->status;
}

/* The command line gives a parameter to its game only if no option of sprague's own has the name. */
static bool reaches_game(const char *parameter) {
    SPR_AUTO(spr_options) options = {0};
    SPR_AUTO(spr_bytes) word = spr_bytes_format("--%s=1", parameter);
    char *words[] = {"sprague", (char *)spr_bytes_text(&word), NULL};
    return spr_options_parse(&options, 2, words, false, &(spr_error){0}) &&
           options.question.game_options.count &&
           strcmp(parameter, "build") != 0; /* which only a stored question has */
}

static bool check_parameters(spr_error *error) {
    const spr_game *games = spr_games().items;
    for (const spr_game *game = games; game < games + spr_games().count; game++)
        for (const spr_game_option *own = game->ruleset && game->options ? game->options->table : NULL;
             own && own->name; own++)
            if (!reaches_game(own->name))
                return spr_fail(error, SPR_FAILED,
                                "the game %s: --%s is already an option; rename the parameter", game->name,
                                own->name);
    return true;
}

const char *spr_version(void) { return SPR_VERSION; }

int spr_main(int argc, char **argv, const spr_ruleset *games, size_t count) {
    spr_halt_on_warning();
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is reported like a full disk */
    spr_memory_tune_allocator();
    spr_result_files_prepare();
    spr_error error = {0};
    SPR_AUTO(spr_options) options = {0};
    const spr_launch launch = spr_launch_find();
    /* mpirun gives each rank a terminal of its own, wherever the output really goes. */
    bool ok = spr_games_add(games, count, &error) && check_parameters(&error) &&
              spr_options_parse(&options, argc, argv, !launch.launched && isatty(STDOUT_FILENO), &error);
    return start_and_run(&options, ok, launch, argc, argv, &error);
}
