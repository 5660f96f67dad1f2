#include "io/feed/feed.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "io/feed/expansion.h"
#include "io/feed/layout.h"
#include "io/graphs/evaluate.h"
#include "io/graphs/graph6.h"
#include "io/store/output_file.h"

enum { LONGEST_PLACE = 200 };

/* ---- The graphs of growing families, at chosen values of n ---- */

/* A place in an spr_term_list. A zeroed struct is at the beginning. */
typedef struct term_cursor {
    size_t family, label, range;
    uint64_t steps, done;
} term_cursor;

static uint64_t steps_of(spr_range range) { return (range.last - range.first) / range.step + 1; }

static uint64_t steps_skipped(spr_range range, uint32_t first) {
    return spr_min(spr_divide_up(spr_max(first, range.first) - range.first, range.step), steps_of(range));
}

static uint64_t terms_total(const spr_term_list *list) {
    uint64_t total = 0;
    for (size_t i = 0; i < list->count; i++)
        for (const spr_range *range = list->ranges; range < list->ranges + list->range_count; range++)
            total += steps_of(*range) - steps_skipped(*range, list->firsts[i]);
    return total;
}

/* Appends the next chunk. False after the last. */
static bool terms_next(const spr_term_list *list, term_cursor *at, spr_bytes *chunk) {
    if (at->family == list->count) return false;
    const char *label = list->labels + at->label;
    const spr_range range = list->ranges[at->range];
    at->steps = spr_max(at->steps, steps_skipped(range, list->firsts[at->family]));
    uint64_t count = spr_min(spr_chunk_quota(at->done, SPR_RANGE_GRAPHS), steps_of(range) - at->steps);
    spr_heading_write(SPR_CHUNK_TERMS, &(spr_heading){.place = label}, chunk);
    spr_bytes_put_string(chunk, label);
    const uint64_t numbers[] = {at->steps, count, range.first, range.step};
    for (size_t i = 0; i < SPR_COUNT(numbers); i++) spr_bytes_put_number(chunk, numbers[i]);
    at->done += count;
    if ((at->steps += count) < steps_of(range)) return true;
    at->steps = 0;
    if (++at->range < list->range_count) return true;
    *at = (term_cursor){.family = at->family + 1, .label = at->label + strlen(label) + 1, .done = at->done};
    return true;
}

/* ---- Expressions and files ---- */

typedef struct argument {
    const char *text;
    char *place;
    spr_expansion *expansion; /* NULL for a file */
    int set_aside;            /* the copy of a pipe, or -1 */
    off_t start;              /* where a file that was digested ahead begins, or -1 */
    bool digested;
    spr_digest digest;
} argument;

struct spr_feed {
    SPR_VECTOR(argument) arguments;
    size_t current, unread_files;
    spr_graph_file *file; /* the current argument's */
    uint64_t total;       /* without the unread files */
    bool uncounted;       /* some generator's graphs are missing from the total */
    spr_read_options options;
    bool steady;
    spr_term_list terms; /* instead of arguments */
    term_cursor term;
};

static bool is_standard_input(const argument *given) { return strcmp(given->text, "-") == 0; }

/* How messages name the argument. It is cut short to leave room for a line number. */
static char *place_of(const argument *given) {
    spr_bytes place = {0};
    if (is_standard_input(given))
        spr_bytes_put_text(&place, "standard input");
    else
        spr_bytes_printf(&place, "'%.*s%s'", LONGEST_PLACE, given->text,
                         strlen(given->text) > LONGEST_PLACE ? "..." : "");
    spr_bytes_text(&place);
    return (char *)place.data;
}

static void add_total(spr_feed *feed, uint64_t count) {
    if (__builtin_add_overflow(feed->total, count, &feed->total)) feed->total = UINT64_MAX;
}

/* "graphs(7).g6" and "data(1)/edges" open like expressions. */
static bool looks_like_file(const char *text) {
    if (!spr_expression_begins(text)) return true;
    const char *close = strrchr(text, ')');
    return strchr(text, '/') || (close && close[1] == '.' && isalpha((unsigned char)close[2]));
}

static bool refuse_missing(const char *text, int cause, spr_error *error) {
    const char *usage = spr_usage_of(text);
    if (usage)
        return spr_fail(error, SPR_BAD_INPUT, "%s; for the family, write %s in quotes", strerror(cause),
                        usage);
    spr_graph graph = {0};
    bool graph6 =
        spr_graph6_read_small(text, strlen(text), &graph) || ((*text == ':' || *text == '&') && text[1]);
    spr_graph_free(&graph);
    if (graph6)
        return spr_fail(error, SPR_BAD_INPUT, "%s; for the graph, write 'g6:%.200s'", strerror(cause), text);
    return spr_fail(error, SPR_BAD_INPUT, "%s", strerror(cause));
}

/* A file is opened only in its turn, since there may be more of them than descriptors. */
static bool check_argument(argument *given, spr_error *error) {
    if (is_standard_input(given)) return true;
    spr_expression expression;
    if (spr_expression_parse(given->text, &expression, error))
        given->expansion = spr_expansion_create(&expression, error);
    if (given->expansion) return true;
    struct stat status;
    if (stat(given->text, &status) != 0) {
        int cause = errno;
        return looks_like_file(given->text) && refuse_missing(given->text, cause, error);
    }
    if (S_ISDIR(status.st_mode))
        return spr_fail(error, SPR_BAD_INPUT, "it is a folder; name the files in it");
    return access(given->text, R_OK) == 0 || spr_fail(error, SPR_BAD_INPUT, "%s", strerror(errno));
}

static bool enlist(spr_feed *feed, argument *given, spr_error *error) {
    if (!check_argument(given, error)) return false;
    feed->unread_files += !given->expansion;
    feed->uncounted |= given->expansion && !spr_expansion_is_counted(given->expansion);
    add_total(feed, given->expansion ? spr_expansion_total(given->expansion) : 0);
    return true;
}

spr_feed *spr_feed_open(const char *const *arguments, size_t count, spr_read_options options,
                        spr_error *error) {
    spr_feed *feed = SPR_NEW(spr_feed, .options = options);
    for (size_t i = 0, pipes = 0; i < count; i++) {
        argument *given = SPR_PUSH(&feed->arguments);
        *given = (argument){.text = arguments[i], .set_aside = -1, .start = -1};
        given->place = place_of(given);
        pipes += is_standard_input(given);
        if (pipes > 1 ? spr_fail(error, SPR_BAD_INPUT, "it can be read once, and - is given twice")
                      : enlist(feed, given, error))
            continue;
        spr_place_locate(given->place, 0, error);
        spr_feed_close(feed);
        return NULL;
    }
    return feed;
}

spr_feed *spr_feed_open_terms(spr_term_list terms) {
    return SPR_NEW(spr_feed, .terms = terms, .total = terms_total(&terms));
}

void spr_feed_steady(spr_feed *feed) { feed->steady = true; }

bool spr_feed_rewind(spr_feed *feed, spr_error *error) {
    spr_graph_file_destroy(feed->file);
    feed->file = NULL;
    feed->current = feed->unread_files = 0;
    feed->total = terms_total(&feed->terms);
    feed->term = (term_cursor){0};
    for (argument *given = feed->arguments.items; given < feed->arguments.items + feed->arguments.count;
         given++) {
        spr_expansion_destroy(given->expansion);
        given->expansion = NULL;
        if (!enlist(feed, given, error)) return spr_place_locate(given->place, 0, error);
    }
    return true;
}

void spr_feed_close(spr_feed *feed) {
    if (!feed) return;
    spr_graph_file_destroy(feed->file);
    for (size_t i = 0; i < feed->arguments.count; i++) {
        argument *given = &feed->arguments.items[i];
        spr_expansion_destroy(given->expansion);
        if (given->set_aside >= 0) close(given->set_aside);
        free(given->place);
    }
    spr_free_all(feed->arguments.items, feed);
}

/* Opens without blocking, since a named pipe would block until it has a writer. */
static int open_file(const argument *given, spr_error *error) {
    int source = given->set_aside >= 0 ? given->set_aside : is_standard_input(given) ? STDIN_FILENO : -1;
    int descriptor = source >= 0 ? fcntl(source, F_DUPFD_CLOEXEC, 0)
                                 : open(given->text, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor >= 0 && (given->start < 0 || lseek(descriptor, given->start, SEEK_SET) >= 0))
        return descriptor;
    spr_error_set(error, SPR_BAD_INPUT, "%s: %s", given->place, strerror(errno));
    if (descriptor >= 0) close(descriptor);
    return -1;
}

static bool finish_file(spr_feed *feed, argument *given, spr_error *error) {
    spr_digest digest = spr_graph_file_digest(feed->file);
    if (given->digested && (digest.low != given->digest.low || digest.high != given->digest.high))
        return spr_fail(error, SPR_FAILED, "%s changed while it was being read", given->place);
    given->digest = digest;
    given->digested = true;
    add_total(feed, spr_graph_file_total(feed->file));
    feed->uncounted |= !spr_graph_file_is_counted(feed->file);
    spr_graph_file_destroy(feed->file);
    feed->file = NULL;
    feed->unread_files--;
    return true;
}

static spr_feed_state next_of_file(spr_feed *feed, argument *given, spr_bytes *chunk, spr_error *error) {
    if (!feed->file) {
        int descriptor = open_file(given, error);
        if (descriptor < 0) return SPR_FEED_FAILED;
        feed->file = spr_graph_file_create(descriptor, given->place, &feed->options,
                                           spr_input_format_of_path(given->text), feed->steady);
    }
    spr_feed_state state = spr_graph_file_next(feed->file, chunk, error);
    return state != SPR_FEED_ENDED || finish_file(feed, given, error) ? state : SPR_FEED_FAILED;
}

static spr_feed_state next_of_expression(const spr_feed *feed, argument *given, spr_bytes *chunk,
                                         spr_error *error) {
    if (spr_expansion_ended(given->expansion)) return SPR_FEED_ENDED;
    size_t start = chunk->size;
    spr_heading heading = {.place = given->place, .options = feed->options};
    if (spr_expansion_next(given->expansion, &heading, chunk, error)) return SPR_FEED_CHUNK;
    chunk->size = start;
    spr_place_locate(given->place, 0, error);
    return SPR_FEED_FAILED;
}

spr_feed_state spr_feed_next(spr_feed *feed, spr_bytes *chunk, spr_error *error) {
    for (; feed->current < feed->arguments.count; feed->current++) {
        argument *given = &feed->arguments.items[feed->current];
        spr_feed_state state = given->expansion ? next_of_expression(feed, given, chunk, error)
                                                : next_of_file(feed, given, chunk, error);
        if (state != SPR_FEED_ENDED) return state;
    }
    return terms_next(&feed->terms, &feed->term, chunk) ? SPR_FEED_CHUNK : SPR_FEED_ENDED;
}

bool spr_feed_has_file(const spr_feed *feed) {
    for (size_t i = 0; i < feed->arguments.count; i++)
        if (!feed->arguments.items[i].expansion) return true;
    return false;
}

bool spr_feed_has_pipe(const spr_feed *feed) {
    for (const argument *given = feed->arguments.items; given < feed->arguments.items + feed->arguments.count;
         given++) {
        struct stat status;
        if (!given->expansion &&
            (is_standard_input(given) || stat(given->text, &status) != 0 || !S_ISREG(status.st_mode)))
            return true;
    }
    return false;
}

uint64_t spr_feed_total(const spr_feed *feed) {
    return feed->unread_files || feed->uncounted ? 0 : feed->total;
}

void spr_feed_describe(const spr_feed *feed, spr_bytes *text) {
    for (size_t i = 0; i < feed->arguments.count; i++) {
        const spr_expansion *expansion = feed->arguments.items[i].expansion;
        spr_bytes_put_char(text, ' ');
        spr_bytes_put_text(text, expansion ? spr_expansion_text(expansion) : "-");
    }
}

static bool digest_ahead(argument *given, const char *near, spr_error *error) {
    int descriptor = open_file(given, error);
    if (descriptor < 0) return false;
    struct stat status;
    off_t start =
        fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? lseek(descriptor, 0, SEEK_CUR) : -1;
    if (start < 0) given->set_aside = spr_output_scratch(near, error);
    bool ok = (start >= 0 || given->set_aside >= 0) &&
              spr_digest_file(descriptor, given->set_aside, near, &given->digest, error);
    given->start = start < 0 ? 0 : start;
    close(descriptor);
    given->digested = ok;
    return ok || spr_place_locate(given->place, 0, error);
}

bool spr_feed_digest(spr_feed *feed, const char *near, spr_bytes *digest, spr_error *error) {
    SPR_AUTO(spr_bytes) parts = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < feed->arguments.count; i++) {
        argument *given = &feed->arguments.items[i];
        if (given->expansion) continue;
        ok = given->digested || digest_ahead(given, near, error);
        spr_bytes_put(&parts, &given->digest, sizeof given->digest);
    }
    if (ok && parts.size) spr_digest_print(XXH3_128bits(parts.data, parts.size), digest);
    return ok;
}
