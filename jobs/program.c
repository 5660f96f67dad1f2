/* What a program on the library does: reads the command line, runs the command, and reports its error once.
 */
#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/halt.h"
#include "include/sprague.h"
#include "io/shell.h"
#include "jobs/dispatch.h"
#include "solver/games/registry.h"

static bool run(spr_world *world, int argc, char **argv, spr_error *error) {
    spr_bytes line = {0};
    spr_bytes_put_text(&line, "sprague");
    for (int i = 1; i < argc; i++) {
        spr_bytes_put_char(&line, ' ');
        spr_quote_for_shell(argv[i], strlen(argv[i]), &line);
    }
    /* mpirun gives each rank a terminal of its own, wherever the output really goes. */
    bool on_terminal = !spr_world_is_launched(world) && isatty(STDOUT_FILENO);
    spr_options options;
    bool ok =
        spr_world_agree(world, spr_options_parse(&options, argc, argv, on_terminal, error), error) &&
        spr_dispatch(
            (spr_invocation){.world = world, .options = &options, .command_line = spr_bytes_text(&line)},
            error);
    if (fflush(stdout) != 0 && ok)
        ok = spr_fail(error, SPR_FAILED, "cannot write the results: %s", strerror(errno));
    spr_options_free(&options);
    spr_bytes_free(&line);
    return spr_world_agree(world, ok, error);
}

const char *spr_version(void) { return SPR_VERSION; }

int spr_main(int argc, char **argv, const spr_ruleset *games, size_t count) {
    spr_halt_on_warning();
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is reported like a full disk */
#ifdef __GLIBC__
    /* Each task frees megabytes that the next one needs again; returning them would mean faulting them in. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
    spr_error error = {0};
    spr_world *world = spr_world_start(&error);
    bool ok = world && spr_games_add(games, count, &error) && run(world, argc, argv, &error);
    if (!ok && (!world || spr_world_rank(world) == 0)) fprintf(stderr, "sprague: %s\n", error.message);
    if (world) spr_world_finish(world);
    return ok ? SPR_OK : (int)error.status;
}
