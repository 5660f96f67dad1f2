/* Runs the suite that the command line names, or all of them. */
#include "tests/support/test.h"

#include <CUnit/Basic.h>
#include <ftw.h>
#include <inttypes.h>
#include <limits.h>

#include "base/hash.h"
#include "base/memory.h"
#include "io/hdf5/reader.h"

enum { MOST_REPORTS = 20 };

typedef struct entry {
    const char *file, *name;
    void (*body)(void);
} entry;

typedef struct deferred {
    void (*release)(void *thing), *thing;
} deferred;

static SPR_VECTOR(entry) entries;
static SPR_VECTOR(deferred) pending;
static spr_world *world;
static uint64_t draws;
static unsigned failures; /* in the present test */
static char folder[PATH_MAX / 2];

void test_register(const char *file, const char *name, void (*body)(void)) {
    *SPR_PUSH(&entries) = (entry){file, name, body};
}

bool test_check(bool ok, const char *file, int line, const char *format, ...) {
    if (!ok && ++failures > MOST_REPORTS) return false;
    char text[512] = "";
    va_list arguments;
    va_start(arguments, format);
    if (!ok) vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return CU_assertImplementation(ok, (unsigned)line, text, file, "", CU_FALSE);
}

bool test_equal(uint64_t got, uint64_t wanted, const char *file, int line, const char *text) {
    return test_check(got == wanted, file, line, "%s is %" PRId64 ", not %" PRId64, text, (int64_t)got,
                      (int64_t)wanted);
}

bool test_contains(const char *text, const char *part, const char *file, int line) {
    return test_check(strstr(text, part) != NULL, file, line, "'%s' lacks '%s'", text, part);
}

void test_abandon(const char *file, int line, const char *text) {
    CU_assertImplementation(CU_FALSE, (unsigned)line, text, file, "", CU_TRUE);
    abort();
}

spr_world *test_world(void) { return world; }

uint64_t test_random(uint64_t bound) {
    draws++;
    return XXH3_64bits(&draws, sizeof draws) % bound;
}

static void reseed(void) { draws = failures = 0; }

void *test_defer(void (*release)(void *thing), void *thing) {
    *SPR_PUSH(&pending) = (deferred){release, thing};
    return thing;
}

/* The latest go first, since they may rest on earlier ones. */
static void release_pending(void) {
    for (size_t i = pending.count; i--;) pending.items[i].release(pending.items[i].thing);
    pending.count = 0;
}

unsigned test_samples(unsigned usual) {
    const char *effort = getenv("SPRAGUE_EFFORT");
    return effort ? usual * (unsigned)strtoul(effort, NULL, 10) : usual;
}

const char *test_path(const char *name) {
    static char path[PATH_MAX];
    if (!*folder) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/sprague-test-XXXXXX", parent ? parent : P_tmpdir);
        if (!mkdtemp(folder)) spr_fatal("cannot make %s", folder);
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static int remove_one(const char *path, const struct stat *status SPR_UNUSED, int kind SPR_UNUSED,
                      struct FTW *walk SPR_UNUSED) {
    return remove(path);
}

/* A second argument picks one test of the suite. */
int main(int argc, char **argv) {
    spr_result_files_prepare();
    spr_error error;
    world = spr_world_start(spr_launch_find(), &error);
    if (!world || CU_initialize_registry() != CUE_SUCCESS) return 1;
    for (const entry *test = entries.items; test < entries.items + entries.count; test++) {
        if ((argc > 1 && !strstr(test->file, argv[1])) || (argc > 2 && !strstr(test->name, argv[2])))
            continue;
        CU_pSuite suite = CU_get_suite(test->file);
        if (!suite)
            suite = CU_add_suite_with_setup_and_teardown(test->file, NULL, NULL, reseed, release_pending);
        CU_add_test(suite, test->name, test->body);
    }
    CU_basic_set_mode(spr_world_rank(world) ? CU_BRM_NORMAL : CU_BRM_VERBOSE);
    CU_basic_run_tests();
    bool passed = CU_get_number_of_failures() == 0 && CU_get_number_of_asserts() > 0;
    CU_cleanup_registry();
    if (*folder) nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
    spr_world_finish(world);
    return !passed;
}
