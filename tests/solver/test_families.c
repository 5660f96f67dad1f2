/* Every family, operator and product against a definition of when two vertices are adjacent. */

#include "solver/graph/constructions.h"
#include "solver/graph/products.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"

enum { MOST = 4 };

/* The case under test: its numbers, and its graphs. A rule is asked only about v < w. */
static int x[MOST], count;
static spr_graph g, h, built;
static unsigned table;
typedef bool rule(int v, int w);

static bool in_g(int v, int w) { return spr_adjacent(&g, (uint32_t)v, (uint32_t)w); }
static bool in_h(int v, int w) { return spr_adjacent(&h, (uint32_t)v, (uint32_t)w); }

static void compare(const char *name, int order, rule *adjacent) {
    int wrong = 0;
    for (int w = 0; w < order && order == (int)built.order; w++)
        for (int v = 0; v < w; v++) wrong += adjacent(v, w) != spr_adjacent(&built, (uint32_t)v, (uint32_t)w);
    CHECK_THAT(order == (int)built.order && !wrong, "%s(%d,%d,%d): %u vertices of %d, %d pairs wrong", name,
               x[0], x[1], x[2], built.order, order, wrong);
}

/* Builds from so many of g and h, and then `count` numbers. */
static void check(const char *name, int graphs, int order, rule *adjacent) {
    spr_error error;
    const spr_construction *kind = spr_names_find(spr_constructions(), name, &error);
    spr_operand size,
        operands[2 + MOST] = {{.is_graph = true, .order = g.order, .size = g.size, .graph = &g},
                              {.is_graph = true, .order = h.order, .size = h.size, .graph = &h}};
    for (int i = 0; i < count; i++) operands[graphs + i] = (spr_operand){.number = (uint64_t)x[i]};
    size_t total = (size_t)graphs + (size_t)count;
    REQUIRE(kind && spr_construction_build(kind, operands, total, &built, &error));
    compare(name, order, adjacent);
    if (!kind->reads_graphs)
        for (int i = 0; i < graphs; i++) operands[i].graph = NULL;
    REQUIRE(spr_construction_measure(kind, operands, total, &size, &error));
    CHECK(size.order == built.order && size.size == built.size);
}

/* Steps through every list of `count` numbers below the bound, and leaves zeros after the last. */
static bool next_numbers(int bound) {
    for (int i = 0; i < count; i++)
        if ((x[i] = (x[i] + 1) % bound)) return true;
    return false;
}

static bool never(int v, int w) { return v == w; }
static bool always(int v, int w) { return v != w; }
static bool path(int v, int w) { return w == v + 1; }
static bool cycle(int v, int w) { return w - v == 1 || w - v == x[0] - 1; }
static bool star(int v, int w) { return !v && w; }
static bool wheel(int v, int w) { return !v || cycle(v, w); }
static bool fan(int v, int w) { return !v || path(v, w); }
static bool friendship(int v, int w) { return !v || (v + 1) / 2 == (w + 1) / 2; }
static bool hypercube(int v, int w) { return __builtin_popcount((unsigned)(v ^ w)) == 1; }
static bool triangle_tadpole(int v, int w) { return w == 3 ? !v : w == 2 || path(v, w); }

TEST(families_of_one_number) {
    count = 1;
    do {
        int n = x[0];
        check("path", 0, n, path);
        check("complete", 0, n, always);
        check("empty", 0, n, never);
        check("star", 0, n + 1, star);
        check("fan", 0, n + 1, fan);
        check("friendship", 0, 2 * n + 1, friendship);
        if (n >= 1) check("tadpole", 0, n + 2, triangle_tadpole);
        if (n >= 3) check("cycle", 0, n, cycle), check("wheel", 0, n + 1, wheel);
        if (n <= 8) check("hypercube", 0, 1 << n, hypercube);
    } while (next_numbers(70));
}

static int down(int v, int w) { return abs(v / x[1] - w / x[1]); }
static int across(int v, int w) { return abs(v % x[1] - w % x[1]); }
static bool king(int v, int w) { return down(v, w) <= 1 && across(v, w) <= 1; }
static bool rook(int v, int w) { return !down(v, w) || !across(v, w); }
static bool bishop(int v, int w) { return down(v, w) == across(v, w); }
static bool queen(int v, int w) { return rook(v, w) || bishop(v, w); }
static bool knight(int v, int w) { return down(v, w) * across(v, w) == 2; }
static bool broom(int v, int w) { return w < x[0] ? path(v, w) : !v; }
static bool tadpole(int v, int w) { return w == x[1] ? !v : path(v, w) || (!v && w == x[1] - 1); }

static bool petersen(int v, int w) {
    if (w < x[0]) return cycle(v, w);
    return v < x[0] ? w == v + x[0] : w - v == x[1] || w - v == x[0] - x[1];
}

TEST(families_of_two_numbers) {
    count = 2;
    do {
        check("king", 0, x[0] * x[1], king);
        check("queen", 0, x[0] * x[1], queen);
        check("rook", 0, x[0] * x[1], rook);
        check("bishop", 0, x[0] * x[1], bishop);
        check("knight", 0, x[0] * x[1], knight);
        if (x[0]) check("broom", 0, x[0] + x[1], broom);
        if (x[0] && x[1] >= 3) check("tadpole", 0, x[0] + x[1] - 1, tadpole);
        if (x[0] >= 3 && x[1] && x[1] < x[0] && 2 * x[1] != x[0]) check("petersen", 0, 2 * x[0], petersen);
    } while (next_numbers(11));
}

/* Which of the runs of x[0], x[1], ... vertices holds the vertex; -1 before them. */
static int run_of(int v) {
    int run = -1;
    while (v >= 0) v -= x[++run];
    return run;
}

static bool multipartite(int v, int w) { return run_of(v) != run_of(w); }
static bool spider(int v, int w) { return run_of(w - 1) == run_of(w - 2) ? path(v, w) : !v; }
static bool caterpillar(int v, int w) { return w < count ? path(v, w) : v == run_of(w - count); }
static bool double_broom(int v, int w) {
    return w < x[1] ? path(v, w) : v == (w < x[1] + x[0] ? 0 : x[1] - 1);
}

static bool grid(int v, int w) {
    int distance = 0;
    for (int i = count; i--; v /= x[i], w /= x[i]) distance += abs(v % x[i] - w % x[i]);
    return distance == 1;
}

TEST(families_of_many_numbers) {
    for (count = 0; count <= MOST; count++) do {
            int sum = 0, product = 1;
            for (int i = 0; i < count; i++) sum += x[i], product *= x[i];
            check("multipartite", 0, sum, multipartite);
            check("spider", 0, sum + 1, spider);
            check("caterpillar", 0, sum + count, caterpillar);
            check("grid", 0, product, grid);
            if (count == 3 && x[1]) check("double_broom", 0, sum, double_broom);
        } while (next_numbers(5));
}

static int n_g(void) { return (int)g.order; }
static int n_h(void) { return (int)h.order; }
static bool disjoint(int v, int w) {
    return w < n_g() ? in_g(v, w) : v >= n_g() && in_h(v - n_g(), w - n_g());
}
static bool join(int v, int w) { return disjoint(v, w) || (v < n_g() && w >= n_g()); }
static bool complement(int v, int w) { return !in_g(v, w); }
static bool tail(int v, int w) { return w < n_g() ? in_g(v, w) : v == (w == n_g() ? x[0] : w - 1); }
static bool leaves(int v, int w) { return w < n_g() ? in_g(v, w) : v == x[0]; }
static bool firework(int v, int w) { return w < n_g() ? in_g(v, w) : v == x[w >= n_g() + x[2]]; }

static uint64_t ends_of(int edge) {
    for (int v = 0; v < n_g(); v++)
        for (int w = v + 1; w < n_g(); w++)
            if (in_g(v, w) && !edge--) return spr_bit((unsigned)v) | spr_bit((unsigned)w);
    return 0;
}

static bool line(int v, int w) { return ends_of(v) & ends_of(w); }

static void draw_factors(unsigned bound) {
    test_random_graph(&g, (uint32_t)test_random(bound), (unsigned)test_random(101));
    test_random_graph(&h, (uint32_t)test_random(bound), (unsigned)test_random(101));
    count = 0;
}

TEST(operators) {
    for (int trial = 0; trial < 200; trial++) {
        draw_factors(trial % 4 ? 15 : 80);
        check("union", 2, n_g() + n_h(), disjoint);
        check("join", 2, n_g() + n_h(), join);
        check("complement", 1, n_g(), complement);
        if (n_g() < 15) check("line", 1, (int)g.size, line);
        if (!n_g()) continue;
        for (int i = 0; i < 3; i++) x[i] = (int)test_random(g.order);
        count = 2;
        check("tail", 1, n_g() + x[1], tail);
        check("leaves", 1, n_g() + x[1], leaves);
        count = 3;
        check("firework", 1, n_g() + 2 * x[2], firework);
    }
    memset(x, 0, sizeof x);
}

static bool same_g(int v, int w) { return v / n_h() == w / n_h(); }
static bool same_h(int v, int w) { return v % n_h() == w % n_h(); }
static bool edge_g(int v, int w) { return in_g(v / n_h(), w / n_h()); }
static bool edge_h(int v, int w) { return in_h(v % n_h(), w % n_h()); }
static bool cartesian(int v, int w) {
    return (same_g(v, w) && edge_h(v, w)) || (edge_g(v, w) && same_h(v, w));
}
static bool tensor(int v, int w) { return edge_g(v, w) && edge_h(v, w); }
static bool strong(int v, int w) { return cartesian(v, w) || tensor(v, w); }
static bool lexicographic(int v, int w) { return edge_g(v, w) || (same_g(v, w) && edge_h(v, w)); }
static bool conormal(int v, int w) { return edge_g(v, w) || edge_h(v, w); }
static bool homomorphic(int v, int w) { return same_g(v, w) || (edge_g(v, w) && !edge_h(v, w)); }
static bool cihpromomoh(int v, int w) { return same_h(v, w) || (edge_h(v, w) && !edge_g(v, w)); }

static bool by_table(int v, int w) {
    int of_g = same_g(v, w) ? 0 : edge_g(v, w) ? 1 : 2, of_h = same_h(v, w) ? 0 : edge_h(v, w) ? 1 : 2;
    return table >> (3 * of_g + of_h - 1) & 1;
}

TEST(named_products) {
    for (int trial = 0; trial < 100; trial++) {
        draw_factors(12);
        int order = n_g() * n_h();
        check("cartesian", 2, order, cartesian);
        check("tensor", 2, order, tensor);
        check("strong", 2, order, strong);
        check("lexicographic", 2, order, lexicographic);
        check("conormal", 2, order, conormal);
        check("homomorphic", 2, order, homomorphic);
        check("cihpromomoh", 2, order, cihpromomoh);
    }
}

TEST(all_256_products) {
    spr_error error;
    for (table = 0; table < SPR_PRODUCT_TABLES; table++)
        for (int trial = 0; trial < 6; trial++) {
            draw_factors(10);
            REQUIRE(spr_product(&g, &h, table, &built, &error));
            compare("product", n_g() * n_h(), by_table);
        }
}
