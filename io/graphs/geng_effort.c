/* A class is estimated as its labelled graphs divided by n!, with each condition taken as independent of the
 * others. Only the speed of a run rests on that, but checkpoints and shards rest on the number of pieces, so
 * a change here makes them refuse earlier work.
 *
 * For the same bits on every machine, this file uses only the four operations, which IEEE 754 rounds exactly.
 * No expression adds to a product, since a compiler may fuse those two steps. */
#include "io/graphs/geng_effort.h"

#include "base/memory.h"

enum { MOST_ENDS = SPR_GENG_VERTICES * (SPR_GENG_VERTICES - 1) };

static double greater(double a, double b) { return a > b ? a : b; }
static int pairs(int n) { return n * (n - 1) / 2; }

static double falling(int n, int k) {
    double product = 1;
    for (int i = 0; i < k; i++) product *= n - i;
    return product;
}

static double factorial(int n) { return falling(n, n); }

static double choose(int n, int k) {
    double ways = k >= 0 && k <= n;
    for (int i = 0; i < k && i < n - k; i++) ways = ways * (n - i) / (i + 1);
    return ways;
}

static double raised(double base, uint64_t exponent) {
    double result = 1;
    for (; exponent; exponent /= 2, base *= base)
        if (exponent % 2) result *= base;
    return result;
}

/* The graphs on n vertices with each pair an edge at the chance `density`. */
typedef struct model {
    int n;
    double density;
} model;

/* The chance of having no copy of a graph with so many vertices, edges, other pairs and symmetries. */
static double avoids(model random, int order, int edges, int gaps, int symmetries) {
    double places = falling(random.n, order) / symmetries,
           chance = raised(random.density, (uint64_t)edges) * raised(1 - random.density, (uint64_t)gaps);
    return raised(1 - chance, places > 0 ? (uint64_t)places : 0);
}

static double avoids_all(model random, spr_geng_class class) {
    enum { LONGEST_CYCLE = 9 };
    double chance = 1;
    if (spr_geng_class_has(class, "tb"))
        chance *= avoids(random, 3, 3, 0, 6);
    else if (spr_geng_class_has(class, "k"))
        chance *= avoids(random, 4, 6, 0, 24);
    if (spr_geng_class_has(class, "f")) chance *= avoids(random, 4, 4, 0, 8);
    if (spr_geng_class_has(class, "F")) chance *= avoids(random, 4, 3, 3, 6);
    if (spr_geng_class_has(class, "S")) chance *= avoids(random, 4, 2, 4, 8);
    for (int k = 4; k <= LONGEST_CYCLE; k++)
        if (spr_geng_class_has(class, k % 2 ? "TSPb" : "TS"))
            chance *= avoids(random, k, k, pairs(k) - k, 2 * k);
    return chance;
}

/* Such chances are far too low for dense graphs, since most of those that meet the conditions have two sides,
 * each a clique or without edges. This counts them, for so many sides that are cliques. */
static double count_two_sided(int n, int edges, int cliques) {
    double count = 0;
    for (int a = n / 2 - 1; a <= n / 2 + 1; a++) {
        int b = n - a, within = (cliques > 0 ? pairs(a) : 0) + (cliques > 1 ? pairs(b) : 0);
        count += choose(a * b, edges - within) / factorial(a) / factorial(b);
    }
    return cliques == 1 ? count : count / 2; /* sides of one kind can be swapped */
}

static double count_with_edges(int n, int edges, spr_geng_class class) {
    double count =
        choose(pairs(n), edges) / factorial(n) * avoids_all((model){n, (double)edges / pairs(n)}, class);
    static const char *const excluded_by[] = {"fTSF", "tfkbF", "tfkbTS"};
    for (int cliques = 0; cliques < 3; cliques++)
        if (!spr_geng_class_has(class, excluded_by[cliques]))
            count = greater(count, count_two_sided(n, edges, cliques));
    return count;
}

/* For each sum of degrees, the ways for n vertices to choose that many neighbours, each on its own. */
static void count_choices(int n, int least, int most, double *ways) {
    double of_one[SPR_GENG_VERTICES];
    for (int degree = 0; degree < n; degree++) of_one[degree] = choose(n - 1, degree);
    ways[0] = 1;
    for (int v = 1; v <= n; v++)
        for (int ends = v * most; ends >= 0; ends--) {
            double sum = 0;
            for (int degree = least; degree <= most && degree <= ends; degree++) {
                double more = ways[ends - degree] * of_one[degree];
                sum += more;
            }
            ways[ends] = sum;
        }
}

/* The graphs on n vertices with degrees and edges in these ranges. */
static double count_level(int n, int least, int most, int fewest_edges, int most_edges,
                          spr_geng_class class) {
    double ways[MOST_ENDS + 1] = {0}, count = 0;
    most = most < n ? most : n - 1;
    count_choices(n, least > 0 ? least : 0, most, ways);
    for (int edges = fewest_edges > 0 ? fewest_edges : 0; edges <= most_edges; edges++) {
        int ends = 2 * edges;
        double more = ways[ends] / choose(2 * pairs(n), ends) * count_with_edges(n, edges, class);
        count += more;
    }
    return count;
}

/* geng adds one vertex at a time, each of the greatest degree so far. So the smaller graphs on its way are no
 * denser than the class, and lack no more than the missing vertices can bring. */
double spr_geng_effort(unsigned order, spr_geng_class class) {
    enum { SMALLEST = 6 };
    const spr_geng_bounds bounds = spr_geng_bounds_of(order, class);
    int n = (int)order, least = (int)bounds.least_degree, most = (int)bounds.most_degree,
        fewest_edges = (int)bounds.fewest_edges, most_edges = (int)bounds.most_edges;
    double effort = 0;
    for (; n >= SMALLEST; n--, least--) {
        effort += count_level(n, least, most, fewest_edges, most_edges, class);
        fewest_edges -= most < n ? most : n - 1;
        most_edges = most_edges * (n - 2) / n;
    }
    /* geng tests these conditions only on graphs that it has made, and so throws most of its work away. */
    return spr_geng_class_has(class, "TSPF") ? 4 * effort : effort;
}
