#include "solver/graph/keys/automorphisms.h"

#include <math.h>
#include <nausparse.h>
#include <pthread.h>
#include <setjmp.h>

#include "base/clock.h"
#include "base/halt.h"
#include "base/sort.h"

/* Up to this many vertices a row of nauty's is one word, and so is one of ours. */
enum { DENSE_VERTICES = WORDSIZE < SPR_WORD_VERTICES ? WORDSIZE : SPR_WORD_VERTICES };

typedef struct workspace {
    SPR_VECTOR(int) numbers, neighbours;
    SPR_VECTOR(size_t) starts;
    SPR_VECTOR(spr_ranked) ranked;
    sparsegraph canonical;
    spr_numbers *generators, *indices;
    int *order, *cells, *orbits, *degrees;
    bool registered, in_nauty;
} workspace;

static _Thread_local workspace space;
static _Thread_local spr_stop_check *thread_check;
static _Thread_local jmp_buf way_out;
static pthread_key_t cleaner;
static pthread_once_t cleaner_once = PTHREAD_ONCE_INIT;

/* A nauty that was built without thread-local storage has one set of scratch arrays for all. */
static pthread_mutex_t nauty_lock = PTHREAD_MUTEX_INITIALIZER;

static void release(void *unused SPR_UNUSED) {
    spr_free_all(space.numbers.items, space.neighbours.items, space.starts.items, space.ranked.items);
    SG_FREE(space.canonical);
    space = (workspace){0};
    if (!HAVE_TLS) return;
    nauty_freedyn();
    nautil_freedyn();
    naugraph_freedyn();
    nausparse_freedyn();
}

/* Short of memory, nauty says so and exits with 2, which here would mean bad input. */
static void notice_exit(void) {
    if (space.in_nauty) spr_fatal("nauty could not go on");
}

static void start_once(void) {
    nauty_check(WORDSIZE, 1, DENSE_VERTICES, NAUTYVERSIONID);
    pthread_key_create(&cleaner, release);
    atexit(notice_exit);
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
static void note_generator(int count SPR_UNUSED, int *images, int *orbits SPR_UNUSED,
                           int orbit_count SPR_UNUSED, int fixed SPR_UNUSED, int order) {
    for (int v = 0; v < order; v++) *SPR_PUSH(space.generators) = (uint32_t)images[v];
}

/* NOLINTBEGIN(readability-non-const-parameter) */
static void note_index(int *lab SPR_UNUSED, int *ptn SPR_UNUSED, int level SPR_UNUSED, int *orbits SPR_UNUSED,
                       statsblk *stats SPR_UNUSED, int fixed SPR_UNUSED, int index, int cell_size SPR_UNUSED,
                       int cells SPR_UNUSED, int children SPR_UNUSED, int n SPR_UNUSED) {
    if (index > 1) *SPR_PUSH(space.indices) = (uint32_t)index;
}
/* NOLINTEND(readability-non-const-parameter) */

static void prepare(uint32_t order, const uint64_t *colours, spr_symmetry out, optionblk *options) {
    if (!space.registered) {
        pthread_once(&cleaner_once, start_once);
        space.registered = pthread_setspecific(cleaner, &space) == 0;
    }
    space.order = SPR_RESIZE(&space.numbers, 4 * (size_t)order);
    space.cells = space.order + order;
    space.orbits = space.cells + order;
    space.degrees = space.orbits + order;
    spr_ranked *ranked = SPR_RESIZE(&space.ranked, order);
    for (uint32_t v = 0; v < order; v++) ranked[v] = (spr_ranked){colours ? colours[v] : 0, v};
    spr_sort_ranked(ranked, order);
    for (uint32_t i = 0; i < order; i++) {
        space.order[i] = (int)ranked[i].item;
        space.cells[i] = i + 1 < order && ranked[i + 1].rank == ranked[i].rank;
    }
    space.generators = out.generators;
    options->defaultptn = FALSE;
    options->getcanon = out.order != NULL;
    options->userautomproc = out.generators ? note_generator : NULL;
    options->userlevelproc = space.indices ? note_index : NULL;
    if (!HAVE_TLS) pthread_mutex_lock(&nauty_lock);
    space.in_nauty = true;
}

static double finish(uint32_t order, spr_symmetry out, const statsblk *stats) {
    space.in_nauty = false;
    if (!HAVE_TLS) pthread_mutex_unlock(&nauty_lock);
    for (uint32_t v = 0; out.order && v < order; v++) out.order[v] = (uint32_t)space.order[v];
    for (uint32_t v = 0; out.orbit && v < order; v++) out.orbit[v] = (uint32_t)space.orbits[v];
    return stats->grpsize2 ? stats->grpsize1 * pow(10, stats->grpsize2) : stats->grpsize1;
}

void spr_automorphisms_heed(spr_stop_check *stop_check) { thread_check = stop_check; }

/* nauty calls this at each node of its search. Its own way to stop, nauty_kill_request, would stop every
 * thread's search. Jumping out loses nothing, since nauty keeps its scratch arrays between calls. */
/* NOLINTBEGIN(readability-non-const-parameter) */
static void poll_at_node(graph *g SPR_UNUSED, int *lab SPR_UNUSED, int *ptn SPR_UNUSED, int level SPR_UNUSED,
                         int cells SPR_UNUSED, int target SPR_UNUSED, int code SPR_UNUSED, int m SPR_UNUSED,
                         int n SPR_UNUSED) {
    bool is_late = thread_check->deadline != 0 && spr_now() >= thread_check->deadline;
    if (!is_late && !spr_must_stop()) return;
    spr_request_stop(thread_check, is_late ? SPR_STOP_TIME : SPR_STOP_CANCELLED);
    longjmp(way_out, 1);
}
/* NOLINTEND(readability-non-const-parameter) */

static void search_sparse(sparsegraph *sparse, optionblk *options, statsblk *stats) {
    options->usernodeproc = thread_check ? poll_at_node : NULL;
    const size_t earlier = space.generators ? space.generators->count : 0;
    if (!setjmp(way_out)) {
        sparsenauty(sparse, space.order, space.cells, space.orbits, options, stats, &space.canonical);
        return;
    }
    *stats = (statsblk){.grpsize1 = 1};
    if (space.generators) space.generators->count = earlier;
    for (int v = 0; v < sparse->nv; v++) {
        space.order[v] = (int)space.ranked.items[v].item;
        space.orbits[v] = v;
    }
}

static double sparse_automorphisms(const spr_graph *simple, const uint64_t *colours, spr_symmetry out) {
    DEFAULTOPTIONS_SPARSEGRAPH(options);
    statsblk stats;
    prepare(simple->order, colours, out, &options);
    options.digraph = simple->directed;
    size_t ends = simple->first.items[simple->order];
    sparsegraph sparse = {.nv = (int)simple->order, .nde = ends, .d = space.degrees};
    sparse.v = SPR_RESIZE(&space.starts, simple->order);
    sparse.e = SPR_RESIZE(&space.neighbours, ends);
    for (uint32_t v = 0; v < simple->order; v++) {
        sparse.v[v] = simple->first.items[v];
        sparse.d[v] = (int)spr_degree(simple, v);
    }
    for (size_t i = 0; i < ends; i++) sparse.e[i] = (int)simple->adjacent.items[i];
    search_sparse(&sparse, &options, &stats);
    return finish(simple->order, out, &stats);
}

double spr_rows_automorphisms(const uint64_t *rows, uint32_t order, const uint64_t *colours,
                              spr_symmetry out) {
    if (!order) return 1;
    DEFAULTOPTIONS_GRAPH(options);
    statsblk stats;
    setword dense[DENSE_VERTICES], canonical[DENSE_VERTICES];
    for (uint32_t v = 0; v < order; v++) {
        dense[v] = 0;
        for (uint64_t rest = rows[v]; rest;) dense[v] |= (setword)1 << (WORDSIZE - 1 - spr_pop_bit(&rest));
    }
    prepare(order, colours, out, &options);
    densenauty(dense, space.order, space.cells, space.orbits, &options, &stats, 1, (int)order, canonical);
    return finish(order, out, &stats);
}

double spr_automorphisms(const spr_graph *simple, const uint64_t *colours, spr_symmetry out) {
    return simple->order <= DENSE_VERTICES && !simple->directed
               ? spr_rows_automorphisms(simple->rows, simple->order, colours, out)
               : sparse_automorphisms(simple, colours, out);
}

void spr_automorphisms_exactly(const spr_graph *simple, const uint64_t *colours, spr_symmetry out,
                               spr_numbers *indices) {
    space.indices = indices;
    spr_automorphisms(simple, colours, out);
    space.indices = NULL;
}

const char *spr_nauty_version(void) { return NAUTYVERSION; }
