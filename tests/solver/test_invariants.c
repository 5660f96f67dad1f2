/* The invariants against brute force, against formulas, and on large graphs that are built from small ones.
 */
#include <inttypes.h>

#include "base/clock.h"
#include "solver/graph/keys/automorphisms.h"
#include "solver/invariants/invariants.h"
#include "solver/theory/natural.h"
#include "tests/support/graphs.h"

enum {
    MIN_DEGREE,
    MAX_DEGREE,
    REGULAR,
    COMPONENTS,
    CONNECTED,
    BIPARTITE,
    DIAMETER,
    GIRTH,
    TRIANGLES,
    MATCHING,
    CLIQUE,
    INDEPENDENCE,
    CHROMATIC,
    DOMINATION,
    ORBITS,
    KINDS
};
enum { MOST = 200, FAR = 1000 };
#define NONE SPR_INFINITE
#define SKIP (SPR_INFINITE - 1)

static spr_invariant *const finders[KINDS] = {spr_find_min_degree,
                                              spr_find_max_degree,
                                              spr_find_regular,
                                              spr_find_components,
                                              spr_find_connected,
                                              spr_find_bipartite,
                                              spr_find_diameter,
                                              spr_find_girth,
                                              spr_find_triangles,
                                              spr_find_matching_number,
                                              spr_find_clique_number,
                                              spr_find_independence_number,
                                              spr_find_chromatic_number,
                                              spr_find_domination_number,
                                              spr_find_orbits};

static spr_budget budget;
static spr_stop_check stop_check;
static spr_invariants *space;

static void end(void *unused SPR_UNUSED) { spr_invariants_destroy(space); }

static void begin(void) {
    space = test_defer(end, spr_invariants_create());
    stop_check = (spr_stop_check){0};
    budget.limit = SIZE_MAX;
}

#define JOB(graph) (&(spr_measuring){graph, space, &budget, &stop_check})

static void expect(const spr_graph *graph, unsigned kind, uint64_t wanted) {
    uint64_t got = wanted == SKIP ? SKIP : finders[kind](JOB(graph));
    if (got != wanted || stop_check.stop || budget.used)
        REQUIRE(CHECK_THAT(false, "invariant %u is %" PRIu64 ", not %" PRIu64 ", on %u vertices: %s", kind,
                           got, wanted, graph->order,
                           graph->order < MOST && !graph->directed ? name_of(graph) : ""));
}

static void expect_group(const spr_graph *graph, const spr_natural *wanted) {
    SPR_AUTO(spr_bytes) got = {0};
    SPR_AUTO(spr_bytes) digits = {0};
    spr_print_automorphisms(JOB(graph), &got);
    spr_natural_print(wanted, &digits);
    REQUIRE(CHECK_THAT(!strcmp(spr_bytes_text(&got), spr_bytes_text(&digits)),
                       "%.40s automorphisms, not %.40s", spr_bytes_text(&got), spr_bytes_text(&digits)));
}

/* Zero counts as one, so that a product may begin from nothing. */
static void multiply(spr_natural *number, uint32_t factor) {
    spr_natural product = {0};
    if (!number->count) *SPR_PUSH(number) = 1;
    spr_natural_add_times(&product, number, factor);
    free(number->items);
    *number = product;
}

/* Degrees, distances, cycles and triangles, from the matrix of distances and from walks. */
static void measure_plainly(const spr_graph *graph, uint64_t *values) {
    static uint32_t distance[MOST][MOST], queue[MOST], parent[MOST];
    const uint32_t n = graph->order;
    memset(values, 0, KINDS * sizeof *values);
    values[MIN_DEGREE] = n, values[BIPARTITE] = true, values[GIRTH] = NONE;
    for (uint32_t v = 0; v < n; v++) {
        uint32_t *from = distance[v], count = 1, least = v;
        for (uint32_t w = 0; w < n; w++) from[w] = FAR;
        from[queue[0] = parent[v] = v] = 0;
        for (uint32_t i = 0; i < count; i++)
            SPR_EACH_NEIGHBOUR(w, graph, queue[i]) {
                if (from[*w] == FAR)
                    from[queue[count++] = *w] = from[parent[*w] = queue[i]] + 1;
                else if (*w != parent[queue[i]])
                    values[GIRTH] = spr_min(values[GIRTH], from[*w] + from[queue[i]] + 1);
                values[BIPARTITE] &= from[*w] != from[queue[i]];
                values[TRIANGLES] += from[*w] == 1 && from[queue[i]] == 1;
                least = (uint32_t)spr_min(least, *w);
            }
        values[COMPONENTS] += least == v;
        values[DIAMETER] = spr_max(values[DIAMETER], count < n ? NONE : from[queue[n - 1]]);
        values[MIN_DEGREE] = spr_min(values[MIN_DEGREE], spr_degree(graph, v));
        values[MAX_DEGREE] = spr_max(values[MAX_DEGREE], spr_degree(graph, v));
    }
    values[TRIANGLES] /= 6;
    values[REGULAR] = values[MIN_DEGREE] == values[MAX_DEGREE];
    values[CONNECTED] = values[COMPONENTS] <= 1;
}

static bool can_colour(const spr_graph *graph, uint32_t v, uint32_t *colour, uint32_t used,
                       uint64_t colours) {
    if (v == graph->order) return true;
    for (colour[v] = 0; colour[v] <= used && colour[v] < colours; colour[v]++) {
        bool fits = true;
        SPR_EACH_NEIGHBOUR(w, graph, v) fits &= *w > v || colour[*w] != colour[v];
        if (fits && can_colour(graph, v + 1, colour, used + (colour[v] == used), colours)) return true;
    }
    return false;
}

/* Adds what takes a look at every set of vertices. */
static void measure_by_subsets(const spr_graph *graph, uint64_t *values) {
    const uint64_t all = spr_low_bits(graph->order);
    SPR_AUTO_FREE struct { uint32_t near, edges, matched; } *sets = spr_alloc(all + 1, sizeof *sets);
    measure_plainly(graph, values);
    values[DOMINATION] = graph->order;
    for (uint64_t set = 1; set <= all; set++) {
        const uint64_t rest = set & (set - 1), row = graph->rows[spr_lowest_bit(set)],
                       size = spr_count_bits(set);
        sets[set] = sets[rest];
        sets[set].near |= (uint32_t)(set | row);
        sets[set].edges += spr_count_bits(row & rest);
        SPR_EACH_BIT(w, row & rest)
            sets[set].matched = (uint32_t)spr_max(sets[set].matched, 1 + sets[rest ^ spr_bit(w)].matched);
        if (sets[set].near == all) values[DOMINATION] = spr_min(values[DOMINATION], size);
        if (!sets[set].edges) values[INDEPENDENCE] = spr_max(values[INDEPENDENCE], size);
        if (sets[set].edges == size * (size - 1) / 2) values[CLIQUE] = spr_max(values[CLIQUE], size);
    }
    values[MATCHING] = sets[all].matched;
    for (uint32_t colour[MOST]; !can_colour(graph, 0, colour, 0, values[CHROMATIC]);) values[CHROMATIC]++;
    values[ORBITS] = SKIP;
}

/* Counts the automorphisms that agree with `image` before v, and notes the least image of each vertex. */
static uint32_t count_maps(const spr_graph *graph, uint32_t v, uint32_t *image, uint32_t *least) {
    uint32_t count = v == graph->order;
    for (image[v] = 0; v < graph->order && image[v] < graph->order; image[v]++) {
        bool fits = true;
        for (uint32_t w = 0; w < v && fits; w++)
            fits = image[w] != image[v] &&
                   spr_adjacent(graph, v, w) == spr_adjacent(graph, image[v], image[w]) &&
                   spr_adjacent(graph, w, v) == spr_adjacent(graph, image[w], image[v]);
        uint32_t found = fits ? count_maps(graph, v + 1, image, least) : 0;
        if (found && image[v] < v) least[v] = image[v];
        count += found;
    }
    return count;
}

static uint32_t count_automorphisms(const spr_graph *graph, uint64_t *orbits) {
    uint32_t image[MOST], least[MOST];
    for (uint32_t v = 0; v < graph->order; v++) least[v] = v;
    uint32_t count = count_maps(graph, 0, image, least);
    *orbits = 0;
    for (uint32_t v = 0; v < graph->order; v++) *orbits += least[v] == v;
    return count;
}

static void expect_all(const spr_graph *graph, const uint64_t *values) {
    for (unsigned kind = 0; kind < KINDS; kind++) expect(graph, kind, values[kind]);
}

static spr_graph *copies_of(const spr_graph *graph, uint32_t copies) {
    SPR_AUTO_FREE spr_edges edges = {0};
    for (uint32_t i = 0; i < copies; i++) spr_graph_list_edges(graph, i * graph->order, &edges);
    spr_graph *all = new_graph();
    (graph->directed ? spr_graph_set_arcs : spr_graph_set_edges)(all, copies * graph->order, edges.items,
                                                                 edges.count);
    return all;
}

TEST(every_small_graph_agrees_with_brute_force) {
    begin();
    for (unsigned order = 1; order <= 7; order++)
        EACH_GRAPH(graph, graphs_of("graphs(%u)", order)) {
            uint64_t values[KINDS];
            measure_by_subsets(graph, values);
            uint32_t group = count_automorphisms(graph, &values[ORBITS]);
            expect_all(graph, values);
            expect_all(shuffled(graph), values);
            expect_group(graph, &(spr_natural){&group, 1, 1});
        }
    expect_all(new_graph(),
               (uint64_t[KINDS]){[REGULAR] = true, [GIRTH] = NONE, [CONNECTED] = true, [BIPARTITE] = true});
    expect_group(new_graph(), &(spr_natural){&(uint32_t){1}, 1, 1});
}

/* Each vertex gets `copies` twins, itself included, which are adjacent or not. */
static spr_graph *blown_up(const spr_graph *graph, uint32_t copies, bool adjacent) {
    spr_edges edges = {0};
    for (uint32_t v = 0; v < copies * graph->order; v++)
        for (uint32_t w = 0; w < v; w++)
            if (v / copies == w / copies ? adjacent : spr_adjacent(graph, v / copies, w / copies))
                *SPR_PUSH(&edges) = (spr_edge){v, w};
    return graph_with(copies * graph->order, &edges);
}

TEST(random_graphs_with_their_unions_and_twins_agree_with_brute_force) {
    begin();
    for (unsigned i = 0; i < test_samples(400); i++) {
        const uint32_t n = 8 + i % 11, copies = 64 / n + 1;
        const spr_graph *graph = i % 3 ? random_connected(n, (uint32_t)test_random(i % 2 ? n : n * n / 2))
                                       : random_graph(n, n * n / 2);
        uint64_t values[KINDS];
        measure_by_subsets(graph, values);
        expect_all(graph, values);
        for (uint32_t k = copies - 1; k <= copies; k++) {
            const spr_graph *all = shuffled(copies_of(graph, k));
            for (unsigned kind = MIN_DEGREE; kind < ORBITS; kind++) {
                bool adds = kind == COMPONENTS || kind == TRIANGLES || kind == MATCHING ||
                            kind == INDEPENDENCE || kind == DOMINATION;
                expect(all, kind,
                       kind == DIAMETER    ? NONE
                       : kind == CONNECTED ? 0
                                           : values[kind] * (adds ? k : 1));
            }
        }
        const spr_graph *twins = shuffled(blown_up(graph, copies, true));
        expect(twins, CLIQUE, copies * values[CLIQUE]);
        expect(twins, INDEPENDENCE, values[INDEPENDENCE]);
        expect(twins, DOMINATION, values[DOMINATION]);
        twins = shuffled(blown_up(graph, copies, false));
        expect(twins, CLIQUE, values[CLIQUE]);
        expect(twins, INDEPENDENCE, copies * values[INDEPENDENCE]);
        expect(twins, CHROMATIC, values[CHROMATIC]);
    }
}

/* Half the rank of the Tutte matrix, with random entries modulo a prime. */
static uint64_t match_by_rank(const spr_graph *graph) {
    static uint64_t matrix[MOST][MOST];
    const uint64_t prime = INT32_MAX, n = graph->order;
    uint64_t rank = 0;
    memset(matrix, 0, sizeof matrix);
    for (uint32_t v = 0; v < n; v++)
        SPR_EACH_NEIGHBOUR(w, graph, v) matrix[*w][v] = prime - (matrix[v][*w] = 1 + test_random(prime - 1));
    for (uint32_t v = 0, pivot; v < n; v++) {
        for (pivot = 0; pivot < n && !matrix[v][pivot];) pivot++;
        rank += pivot < n;
        for (uint32_t w = v + 1; pivot < n && w < n; w++)
            for (uint64_t i = 0, times = matrix[w][pivot]; times && i < n; i++)
                matrix[w][i] = (matrix[w][i] * matrix[v][pivot] + (prime - times) * matrix[v][i]) % prime;
    }
    return rank / 2;
}

/* Compares with nauty on the graph as it is. */
static void expect_symmetry_of_whole(const spr_graph *graph) {
    SPR_AUTO_FREE spr_numbers indices = {0};
    SPR_AUTO_FREE spr_natural order = {0};
    uint32_t orbit[MOST], orbits = 0;
    *SPR_PUSH(&indices) = 1;
    spr_automorphisms_exactly(graph, NULL, (spr_symmetry){.orbit = orbit}, &indices);
    for (size_t k = 0; k < indices.count; k++) multiply(&order, indices.items[k]);
    for (uint32_t v = 0; v < graph->order; v++) orbits += orbit[v] == v;
    expect(graph, ORBITS, orbits);
    expect_group(graph->directed ? graph : shuffled(graph), &order);
}

TEST(larger_random_graphs_agree_with_plain_methods) {
    begin();
    for (unsigned i = 0; i < test_samples(600); i++) {
        const uint32_t n = 20 + (uint32_t)test_random(100), extra = (uint32_t)test_random(1 << i % 10);
        const spr_graph *graph = i % 4 ? random_connected(n, extra) : random_graph(n, n + extra);
        uint64_t values[KINDS];
        measure_plainly(graph, values);
        values[MATCHING] = match_by_rank(graph);
        for (unsigned kind = 0; kind <= MATCHING; kind++) expect(graph, kind, values[kind]);
        expect_symmetry_of_whole(graph);
    }
}

/* A path of six new vertices at an old one adds 3 to the independence number and 2 to the domination number.
 * So the methods for large graphs meet those for small ones, which brute force has checked. */
TEST(a_tail_takes_a_graph_across_the_size_of_a_word) {
    begin();
    for (unsigned i = 0; i < test_samples(200); i++) {
        const uint32_t n = 59 + i % 6, extra = (uint32_t)test_random(i % 2 ? 30 : 300);
        const spr_graph *graph = random_connected(n, extra);
        spr_edges edges = {0};
        spr_graph_list_edges(graph, 0, &edges);
        for (uint32_t v = n; v < n + 6; v++) *SPR_PUSH(&edges) = (spr_edge){v - 1, v};
        const spr_graph *longer = shuffled(graph_with(n + 6, &edges));
        for (unsigned kind = CLIQUE; kind <= DOMINATION; kind++)
            expect(longer, kind,
                   finders[kind](JOB(graph)) + (kind == INDEPENDENCE ? 3
                                                : kind == DOMINATION ? 2
                                                                     : 0));
    }
}

TEST(equal_components_of_graphs_and_digraphs_are_permuted) {
    begin();
    EACH_GRAPH(graph, graphs_of("connected(2..6) digraphs(2..4)")) {
        spr_edges edges = {0};
        spr_graph_list_edges(graph, 0, &edges);
        uint64_t values[KINDS], copies = 64 / graph->order + 1;
        measure_plainly(graph_with(graph->order, &edges), values);
        uint32_t group = count_automorphisms(graph, &values[ORBITS]);
        const spr_graph *all = copies_of(graph, (uint32_t)copies);
        for (unsigned kind = COMPONENTS; kind <= BIPARTITE; kind++) expect(graph, kind, values[kind]);
        expect(all, COMPONENTS, copies * values[COMPONENTS]);
        expect(all, BIPARTITE, values[BIPARTITE]);
        expect(graph, ORBITS, values[ORBITS]);
        expect(all, ORBITS, values[ORBITS]);
        expect_group(graph, &(spr_natural){&group, 1, 1});
        SPR_AUTO_FREE spr_natural order = {0};
        for (uint32_t k = 1; k <= copies; k++) multiply(&order, k * group);
        if (values[CONNECTED]) expect_group(all, &order);
    }
}

/* Graphs that are rich in twins, trees and equal components, nested in each other. */
TEST(folding_agrees_with_nauty_on_the_whole_graph) {
    begin();
    for (unsigned i = 0; i < test_samples(300); i++) {
        spr_graph *graph = random_graph(1 + (uint32_t)test_random(5), 6);
        while (graph->order <= 64) {
            uint32_t n = graph->order, step = (uint32_t)test_random(5);
            spr_edges edges = {0};
            if (step > 2) spr_graph_list_edges(graph, 0, &edges);
            for (uint32_t v = 0; step > 2 && v < n; v++)
                if (step == 3 || !test_random(n / 2 + 1)) *SPR_PUSH(&edges) = (spr_edge){v, n};
            graph = step > 2    ? graph_with(n + 1, &edges)
                    : step == 2 ? copies_of(graph, 2)
                                : blown_up(graph, 2, step);
        }
        if (i % 8 == 0 && graph->size < 200) orient_at_random(graph);
        expect_symmetry_of_whole(graph);
    }
}

TEST(named_graphs_have_their_known_values) {
    static const struct {
        const char *name;
        uint64_t values[KINDS - DIAMETER]; /* from the diameter on */
        uint32_t factorials[3];            /* whose product, with `times`, counts the automorphisms */
        uint32_t times;
    } known[] = {
        {"path(10000)", {9999, NONE, 0, 5000, 2, 5000, 2, 3334, 5000}, {0}, 2},
        {"cycle(10001)", {5000, 10001, 0, 5000, 2, 5000, 3, 3334, 1}, {0}, 20002},
        {"star(3000)", {2, NONE, 0, 1, 2, 3000, 2, 1, 2}, {3000}, 1},
        {"wheel(5001)", {2, 3, 5001, 2501, 3, 2500, 4, 1, 2}, {0}, 10002},
        {"fan(5000)", {2, 3, 4999, 2500, 3, 2500, 3, 1, 2501}, {0}, 2},
        {"empty(100)", {NONE, NONE, 0, 0, 1, 100, 1, 100, 1}, {100}, 1},
        {"complete(300)", {1, 3, 4455100, 150, 300, 1, 300, 1, 1}, {300}, 1},
        {"multipartite(70,200)", {2, 4, 0, 70, 2, 200, 2, 2, 2}, {70, 200}, 1},
        {"multipartite(40,40,40)", {2, 3, 64000, 60, 3, 40, 3, 2, 1}, {40, 40, 40}, 6},
        {"grid(60,50)", {108, 4, 0, 1500, 2, 1500, 2, SKIP, 750}, {0}, 4},
        {"king(30,30)", {29, 3, 3364, 450, 4, 225, 4, 100, 120}, {0}, 8},
        {"grid(7,7)", {12, 4, 0, 24, 2, 25, 2, 12, 10}, {0}, 8},
        {"queen(6,6)", {2, 3, SKIP, 18, 6, 6, 7, 3, 6}, {0}, 8},
        {"queen(9,9)", {2, 3, SKIP, 40, 9, 9, SKIP, 5, 15}, {0}, 8},
        {"hypercube(7)", {7, 4, 0, 64, 2, 64, 2, 16, 1}, {7}, 128},
        {"petersen(20,2)", {7, 5, 0, 20, 2, 16, 3, 12, 2}, {0}, 40},
        {"complement(cycle(71))", {2, 3, 52327, 35, 35, 2, 36, 2, 1}, {0}, 142},
        {"wedge(wheel(99),0,wheel(80),1)", {3, 3, 179, 90, 3, 89, 4, 2, 43}, {0}, 396},
    };
    begin();
    for (size_t i = 0; i < SPR_COUNT(known); i++) {
        const spr_graph *graph = GRAPH_OF("%s", known[i].name);
        for (unsigned kind = DIAMETER; kind < KINDS; kind++)
            expect(graph, kind, known[i].values[kind - DIAMETER]);
        SPR_AUTO_FREE spr_natural order = {0};
        multiply(&order, known[i].times);
        for (size_t j = 0; j < SPR_COUNT(known[i].factorials); j++)
            for (uint32_t k = 2; k <= known[i].factorials[j]; k++) multiply(&order, k);
        expect_group(graph, &order);
    }
}

TEST(a_stop_at_any_poll_frees_all_and_spoils_no_later_answer) {
    begin();
    EACH_GRAPH(
        graph,
        graphs_of("king(12,12) complement(cycle(71)) union(wheel(201),star(500),queen(6,6),queen(6,6))"))
        for (unsigned kind = DIAMETER; kind < KINDS; kind++) {
            const uint64_t wanted = finders[kind](JOB(graph));
            for (int64_t steps = 0; stop_check.stop || !steps; steps += 1 + steps / 4) {
                stop_check = (spr_stop_check){.poll_budget = steps, .last_poll = 1};
                uint64_t got = finders[kind](JOB(graph));
                REQUIRE((stop_check.stop || got == wanted) && !budget.used);
            }
            stop_check = (spr_stop_check){0};
        }
}

TEST(hard_searches_stop_for_time_and_for_memory) {
    begin();
    const spr_graph *graph = random_connected(600, 300000), *sparse = random_connected(600, 3000);
    for (unsigned kind = CLIQUE; kind <= DOMINATION; kind++) {
        const spr_graph *hard = kind == CLIQUE ? graph : sparse;
        stop_check = (spr_stop_check){.deadline = spr_now() + 0.02};
        budget.limit = SIZE_MAX;
        finders[kind](JOB(hard));
        CHECK(stop_check.stop == SPR_STOP_TIME && spr_now() < stop_check.deadline + 2 && !budget.used);
        stop_check = (spr_stop_check){0};
        budget.limit = 1000;
        finders[kind](JOB(hard));
        CHECK(stop_check.stop == SPR_STOP_MEMORY && !budget.used);
    }
}
