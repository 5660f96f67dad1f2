#include "io/graphs/generators.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/halt.h"
#include "io/graphs/geng_effort.h"
#include "io/graphs/graph6.h"

enum { PIECE_GRAPHS = 40000, BLOCK = 1 << 16, MILLISECONDS_PER_POLL = 50 };

/* directg splits the 3^(e/2) orientations of half of a graph's e edges into shares, and those are too few for
 * many more shares than this prime. A family with more pieces also splits its input graphs into groups. */
enum { MOST_SHARES = 241 };

static bool reads_graphs(const spr_generator *generator) {
    return generator->directed || generator->by_edges;
}

/* Every piece of a restricted class repeats some search, the more the more pieces there are. So that this
 * stays the smaller part of the work, their number grows only as the square root of a great effort. */
static uint64_t restricted_pieces(spr_class class) {
    enum { EFFORT_PER_PIECE = 20000, EFFORT_PER_SQUARE = 200, MOST_PIECES = 1 << 15 };
    double effort = spr_geng_effort(class.order, class.only);
    /* The guess is far too low for graphs with many symmetries, which very sparse ones have. */
    uint64_t known = spr_class_count(class), count = 1;
    if (known != SPR_UNCOUNTED && (double)known > effort) effort = (double)known;
    for (uint64_t next = 2; next <= MOST_PIECES; next *= 2)
        if (effort >= (double)spr_max(next * EFFORT_PER_PIECE, next * next * EFFORT_PER_SQUARE)) count = next;
    return count;
}

/* Pieces grow with the search that each of them repeats, which then stays the smaller part of the work. */
static uint64_t counted_pieces(const spr_generator *generator, unsigned order) {
    uint64_t repeated = order > generator->depth ? generator->count(order - generator->depth) : 0;
    uint64_t count = generator->count(order) / spr_max(PIECE_GRAPHS, repeated * generator->percent / 100);
    return generator->directed && count > MOST_SHARES ? (count / MOST_SHARES | 1) * MOST_SHARES : count;
}

/* An odd number of pieces keeps clear of the patterns in the order of a program's search. */
spr_piece spr_first_piece(spr_class class) {
    uint64_t count = spr_is_restricted(class.generator) ? restricted_pieces(class)
                                                        : counted_pieces(class.generator, class.order);
    return (spr_piece){class, .count = count | 1};
}

static spr_piece whole_of(const char *name, unsigned order, unsigned most_edges) {
    return (spr_piece){{spr_generator_named(name), .order = order}, .count = 1, .most_edges = most_edges};
}

static uint64_t shares_of(spr_piece piece) {
    return piece.of.generator->by_edges   ? 1
           : piece.of.generator->directed ? spr_min(piece.count, MOST_SHARES)
                                          : piece.count;
}

/* Returns an errno. The signals that ask a run to stop cleanly also reach the child, so it blocks them; it
 * ends by SIGPIPE if this process dies. */
static int spawn(pid_t *child, char *const *arguments, int input, int output, int messages) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    if (posix_spawn_file_actions_init(&files) || posix_spawnattr_init(&attributes))
        spr_fatal("out of memory for starting %s", arguments[0]);
    static const int stops[] = {SIGINT, SIGTERM, SIGUSR1, SIGUSR2};
    sigset_t blocked, defaults;
    sigemptyset(&blocked);
    for (size_t i = 0; i < SPR_COUNT(stops); i++) sigaddset(&blocked, stops[i]);
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGPIPE);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    int cause = input < 0 ? 0 : posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    if (!cause) cause = posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    if (!cause) cause = posix_spawn_file_actions_adddup2(&files, messages, STDERR_FILENO);
    if (!cause) cause = posix_spawnp(child, arguments[0], &files, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return cause;
}

/* Debian's name for the program or nauty's own, whichever comes first on the PATH. So a loaded module or
 * environment wins on every node, whether or not that node has Debian's nauty too. */
static const char *prefix_of(const char *program) {
    static const char *const prefixes[] = {"nauty-", ""};
    char path[PATH_MAX];
    for (const char *folder = getenv("PATH"); folder && *folder; folder += strspn(folder, ":")) {
        int length = (int)strcspn(folder, ":");
        for (size_t i = 0; length && i < SPR_COUNT(prefixes); i++)
            if (snprintf(path, sizeof path, "%.*s/%s%s", length, folder, prefixes[i], program) < PATH_MAX &&
                access(path, X_OK) == 0)
                return prefixes[i];
        folder += length;
    }
    return prefixes[0];
}

/* The arguments of a program, each followed by a zero. */
#define add_argument(words, ...) (spr_bytes_printf(words, __VA_ARGS__), spr_bytes_put_char(words, '\0'))

/* geng deals out the nodes of one level of its search, which every piece finds alike. It starts 3 or 4
 * vertices short of the order, or so many levels deeper as -X says. Whenever it has met as many nodes on the
 * level above as -x says, it moves up to that level. */
static void put_split_level(spr_piece piece, unsigned depth, spr_bytes *words) {
    if (piece.count > 1) add_argument(words, "-X%d", (piece.of.order < 14 ? 3 : 4) - (int)depth);
}

static void put_restricted(spr_piece piece, spr_bytes *words) {
    /* Without -m, geng first sorts all sets of neighbours that a vertex may have. Beyond these bounds that
     * takes seconds, and soon gigabytes. */
    enum { MOST_SORTED_ORDER = 22, MOST_SORTED_DEGREE = 6 };
    spr_class class = piece.of;
    spr_geng_flags flags = spr_geng_flags_of(class.only);
    if (*flags.text) add_argument(words, "%s", flags.text);
    if (class.order > MOST_SORTED_ORDER &&
        spr_geng_bounds_of(class.order, class.only).most_degree > MOST_SORTED_DEGREE)
        add_argument(words, "-m");
    put_split_level(piece, 2, words);
    add_argument(words, "%u", class.order);
    if (class.only.edges != SPR_ANY_NUMBER) add_argument(words, "%u", class.only.edges);
}

static void put_counted(spr_piece piece, spr_bytes *words) {
    const spr_generator *generator = piece.of.generator;
    if (generator->option) add_argument(words, "%s", generator->option);
    /* The descendants of graphs that are 3 or 4 vertices short vary wildly in number. */
    if (strcmp(generator->program, "geng") == 0) put_split_level(piece, generator->depth, words);
    if (!generator->directed) add_argument(words, "%s%u", generator->by_edges ? "-e" : "", piece.of.order);
    if (piece.most_edges) add_argument(words, "0:%u", piece.most_edges);
}

static int spawn_piece(spr_generation *run, int input, int output, int messages) {
    enum { MOST_ARGUMENTS = 8 };
    const spr_generator *generator = run->piece.of.generator;
    SPR_AUTO(spr_bytes) words = {0};
    add_argument(&words, "%s%s", prefix_of(generator->program), generator->program);
    (spr_is_restricted(generator) ? put_restricted : put_counted)(run->piece, &words);
    uint64_t shares = shares_of(run->piece);
    if (shares > 1)
        add_argument(&words, "%s%" PRIu64 "/%" PRIu64, generator->directed ? "-s" : "",
                     run->piece.index % shares, shares);
    char *arguments[MOST_ARGUMENTS + 1] = {(char *)words.data}, **next = arguments;
    for (spr_reader rest = spr_reader_of(&words); rest.left;)
        *next++ = (char *)spr_reader_string(&rest, NULL);
    int cause = spawn(&run->child, arguments, input, output, messages);
    arguments[0] = (char *)generator->program;
    return cause == ENOENT ? spawn(&run->child, arguments, input, output, messages) : cause;
}

static bool cannot_start(const spr_generation *run, int cause, spr_error *error) {
    const char *program = run->piece.of.generator->program;
    if (cause != ENOENT) return spr_fail(error, SPR_FAILED, "cannot start %s: %s", program, strerror(cause));
    return spr_fail(error, SPR_FAILED, "neither nauty-%s nor %s is on the PATH; install nauty", program,
                    program);
}

static bool take_sources_from(spr_generation *run, spr_piece whole, uint64_t *seen, spr_bytes *sources,
                              spr_error *error) {
    uint64_t shares = shares_of(run->piece), groups = run->piece.count / shares;
    /* multig would go through the whole group of a tree, only to find that it has no edge to repeat. */
    bool direct = run->piece.of.generator->by_edges && whole.of.order > run->piece.of.order;
    spr_generation source = {0};
    const char *line = NULL;
    size_t length = 0;
    bool ok = spr_generation_start(&source, whole, error);
    while (ok && (ok = spr_generation_next(&source, &line, &length, error)) && line) {
        if (++*seen % groups != run->piece.index / shares) continue;
        spr_bytes_put(direct ? &run->buffer : sources, line, length);
        spr_bytes_put_char(direct ? &run->buffer : sources, '\n');
        ++*(direct ? &run->direct : &run->given);
    }
    spr_generation_stop(&source);
    return ok;
}

/* Appends the simple graphs that the piece is made from. Running geng to its end first has them checked, and
 * leaves one child to look after at a time. */
static bool list_sources(spr_generation *run, spr_bytes *sources, spr_error *error) {
    unsigned order = run->piece.of.order;
    uint64_t seen = 0;
    if (!run->piece.of.generator->by_edges)
        return take_sources_from(run, whole_of("graphs", order, 0), &seen, sources, error);
    for (unsigned vertices = 2; vertices <= order + 1; vertices++)
        if (!take_sources_from(run, whole_of("connected", vertices, order), &seen, sources, error))
            return false;
    return true;
}

/* The program's input is a file in memory, since writing to a pipe could wait for its reader. */
static bool open_sources(spr_generation *run, int *input, spr_error *error) {
    SPR_AUTO(spr_bytes) sources = {0};
    bool ok = list_sources(run, &sources, error);
    if (ok) *input = memfd_create("graphs", MFD_CLOEXEC);
    if (ok && (*input < 0 || pwrite(*input, sources.data, sources.size, 0) < 0))
        ok = cannot_start(run, errno, error);
    return ok;
}

static bool start_program(spr_generation *run, int input, spr_error *error) {
    /* The program's messages are read last, so one with too many must lose some rather than block. */
    int output[2] = {-1, -1}, messages[2] = {-1, -1};
    bool piped = pipe2(output, O_CLOEXEC) == 0 && pipe2(messages, O_CLOEXEC | O_NONBLOCK) == 0;
    int cause = piped ? spawn_piece(run, input, output[1], messages[1]) : errno;
    for (int end = cause ? 0 : 1; end < 2; end++) {
        if (output[end] >= 0) close(output[end]);
        if (messages[end] >= 0) close(messages[end]);
    }
    run->output = output[0];
    run->messages = messages[0];
    if (cause) run->child = 0;
    return !cause || cannot_start(run, cause, error);
}

bool spr_generation_start(spr_generation *run, spr_piece piece, spr_error *error) {
    spr_generation_stop(run);
    run->piece = piece;
    if (piece.of.generator->by_edges && !piece.of.order) return spr_bytes_put_text(&run->buffer, "@\n"), true;
    if (!piece.of.generator->by_edges && piece.of.order <= 1) {
        static const char *const only[2][2] = {{"?\n", "@\n"}, {"&?\n", "&@?\n"}};
        spr_bytes_put_text(&run->buffer, only[piece.of.generator->directed][piece.of.order]);
        return true;
    }
    int input = -1;
    bool ok = (!reads_graphs(piece.of.generator) || open_sources(run, &input, error)) &&
              start_program(run, input, error);
    if (input >= 0) close(input);
    return ok;
}

/* Returns the child's status, which is 0 if the launcher left SIGCHLD ignored. */
static int reap(spr_generation *run, char *messages, size_t room) {
    int status = 0;
    close(run->output);
    while (waitpid(run->child, &status, 0) < 0 && errno == EINTR) {
    }
    ssize_t length = read(run->messages, messages, room - 1);
    messages[length > 0 ? length : 0] = '\0';
    close(run->messages);
    run->child = 0;
    return status;
}

/* nauty's programs end with ">Z 11 graphs generated", or ">Z 11 graphs read from stdin; 218 digraphs". */
static bool summary_agrees(const spr_generation *run, const char *summary) {
    uint64_t first = strtoull(summary + 3, NULL, 10);
    if (!reads_graphs(run->piece.of.generator)) return first == run->graphs;
    const char *second = strchr(summary, ';');
    return first == run->given && second && strtoull(second + 1, NULL, 10) + run->direct == run->graphs;
}

/* A program may close its output and still hang. It is left for `reap`. */
static bool await_exit(const spr_generation *run, spr_error *error) {
    for (double nap = 2e-5; spr_may_go_on(error); nap += nap < 0.01 ? nap / 2 : 0) {
        siginfo_t ending = {0};
        if (waitid(P_PID, (id_t)run->child, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid)
            return true;
        spr_sleep(nap);
    }
    return false;
}

static bool finish(spr_generation *run, spr_error *error) {
    if (!await_exit(run, error)) return false;
    char messages[1024];
    int status = reap(run, messages, sizeof messages);
    const char *program = run->piece.of.generator->program, *summary = strstr(messages, ">Z ");
    if (WIFSIGNALED(status))
        return spr_fail(error, SPR_FAILED, "%s was ended by signal %d", program, WTERMSIG(status));
    /* geng calls it an error when its own bounds show that a class is empty. */
    bool impossible = spr_is_restricted(run->piece.of.generator) && WEXITSTATUS(status) == 1 &&
                      !run->graphs && strstr(messages, "geng: impossible mine,maxe");
    if (WEXITSTATUS(status) && !impossible) {
        const char *said = strstr(messages, ">E ");
        said = said ? said + 3 : messages;
        return spr_fail(error, SPR_FAILED, "%s failed with status %d%s%.*s", program, WEXITSTATUS(status),
                        *said ? ": " : "", (int)spr_min(strcspn(said, "\n"), 200), said);
    }
    uint64_t known =
        run->piece.count > 1 || run->piece.most_edges ? SPR_UNCOUNTED : spr_class_count(run->piece.of);
    bool whole = (impossible || (summary && summary_agrees(run, summary))) &&
                 run->taken == run->buffer.size && (known == SPR_UNCOUNTED || run->graphs == known);
    return whole ||
           spr_fail(error, SPR_FAILED, "the output of %s is incomplete: it ended after %" PRIu64 " graphs",
                    program, run->graphs);
}

static bool refill(spr_generation *run, spr_error *error) {
    if (!spr_may_go_on(error)) return false;
    if (poll(&(struct pollfd){.fd = run->output, .events = POLLIN}, 1, MILLISECONDS_PER_POLL) <= 0)
        return true;
    size_t kept = run->buffer.size - run->taken;
    if (kept) memmove(run->buffer.data, run->buffer.data + run->taken, kept);
    run->taken = 0;
    run->buffer.size = kept;
    ssize_t length = read(run->output, spr_bytes_extend(&run->buffer, BLOCK - kept), BLOCK - kept);
    run->buffer.size = kept + (length > 0 ? (size_t)length : 0);
    if (length > 0 || (length < 0 && errno == EINTR)) return true;
    return finish(run, error);
}

bool spr_generation_next(spr_generation *run, const char **line, size_t *length, spr_error *error) {
    for (*line = NULL;;) {
        size_t left = run->buffer.size - run->taken;
        char *end = left ? memchr(run->buffer.data + run->taken, '\n', left) : NULL;
        if (end) {
            *end = '\0';
            *line = (const char *)run->buffer.data + run->taken;
            *length = (size_t)(end - *line);
            run->taken += *length + 1;
            run->graphs++;
            return true;
        }
        if (!run->child) return run->ended = true;
        if (!refill(run, error)) return false;
    }
}

/* multig writes the numbers of vertices and of adjacent pairs, and then each pair and its number of edges. */
static bool read_multigraph(const char *line, unsigned size, spr_graph *graph, spr_edges *edges) {
    char *at = NULL;
    unsigned long order = strtoul(line, &at, 10), pairs = strtoul(at, &at, 10);
    bool ok = order && order <= size + 1 && pairs <= size;
    for (edges->count = 0; ok && pairs--;) {
        unsigned long a = strtoul(at, &at, 10), b = strtoul(at, &at, 10), copies = strtoul(at, &at, 10);
        ok = a < b && b < order && copies <= size;
        while (ok && copies--) *SPR_PUSH(edges) = (spr_edge){(uint32_t)a, (uint32_t)b};
    }
    if (ok) spr_graph_set_edges(graph, (uint32_t)order, edges->items, edges->count);
    return ok && edges->count == size;
}

bool spr_generation_read(const spr_generation *run, const char *line, size_t length, spr_graph *graph,
                         spr_edges *edges, spr_error *error) {
    if (run->piece.of.generator->by_edges)
        return (spr_graph6_read_small(line, length, graph)
                    ? graph->size == run->piece.of.order
                    : read_multigraph(line, run->piece.of.order, graph, edges)) ||
               spr_fail(error, SPR_FAILED, "%s wrote '%.60s', which is not a multigraph with %u edges",
                        run->piece.of.generator->program, line, run->piece.of.order);
    spr_bytes flaw = {0};
    bool ok = spr_graph6_read(line, length, graph, edges, &flaw, error) && !flaw.size &&
              graph->order == run->piece.of.order && graph->directed == run->piece.of.generator->directed;
    if (flaw.data) spr_bytes_free(&flaw);
    return ok || spr_fail(error, SPR_FAILED, "%s wrote '%.60s', which is not a %s on %u vertices",
                          run->piece.of.generator->program, line,
                          run->piece.of.generator->directed ? "digraph" : "graph", run->piece.of.order);
}

void spr_generation_stop(spr_generation *run) {
    if (run->child) {
        char messages[1];
        kill(run->child, SIGKILL);
        reap(run, messages, sizeof messages);
    }
    spr_bytes_free(&run->buffer);
    *run = (spr_generation){0};
}
