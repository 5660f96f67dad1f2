#include "solver/graph/census.h"

#include "base/memory.h"
#include "base/numbers.h"

enum { TERMS = SPR_MOST_COUNTED_TREES + 1 };

__extension__ typedef unsigned __int128 wide;

/* The cycle lengths of a permutation, longest first, and how many permutations have them. */
typedef struct cycles {
    unsigned count, length[TERMS];
    wide permutations;
} cycles;

static wide factorial(unsigned n) { return n ? n * factorial(n - 1) : 1; }

static void count_permutations(cycles *type, unsigned n) {
    type->permutations = factorial(n);
    for (unsigned i = 0, alike = 0; i < type->count; i++) {
        alike = i && type->length[i] == type->length[i - 1] ? alike + 1 : 1;
        type->permutations /= (uint64_t)type->length[i] * alike;
    }
}

static cycles first_type(unsigned n) {
    cycles type = {.count = n > 0, .length = {n}};
    count_permutations(&type, n);
    return type;
}

/* Steps to the next cycle type. After the last, `permutations` is 0. */
static void next_type(cycles *type, unsigned n) {
    unsigned rest = 0;
    for (; type->count && type->length[type->count - 1] == 1; type->count--) rest++;
    type->permutations = 0;
    if (!type->count) return;
    unsigned longest = --type->length[type->count - 1];
    for (rest++; rest; rest -= type->length[type->count++])
        type->length[type->count] = (unsigned)spr_min(rest, longest);
    count_permutations(type, n);
}

#define EACH_TYPE(type, n) for (cycles type = first_type(n); (type).permutations; next_type(&(type), n))

typedef enum edge_kind { EDGES, SWAPPED_EDGES, ARCS } edge_kind;

/* By Burnside's lemma, counts the graphs on n vertices, the graphs on n black and n white vertices that
 * survive swapping the colours, or the digraphs. A cycle of length k has k / 2, (k + 1) / 2 or k - 1 orbits
 * of those within itself, and two cycles have their gcd between them, for arcs in each direction. */
static uint64_t count_orbits(unsigned n, edge_kind kind) {
    wide fixed = 0;
    EACH_TYPE(type, n) {
        uint64_t orbits = 0;
        for (unsigned i = 0; i < type.count; i++) {
            orbits += kind == ARCS ? type.length[i] - 1 : (type.length[i] + (kind == SWAPPED_EDGES)) / 2;
            for (unsigned j = 0; j < i; j++)
                orbits += (kind == ARCS ? 2 : 1) * spr_gcd(type.length[i], type.length[j]);
        }
        fixed += type.permutations << orbits;
    }
    return (uint64_t)(fixed / factorial(n));
}

static uint64_t count_bicoloured(unsigned blacks, unsigned whites) {
    wide fixed = 0;
    EACH_TYPE(black, blacks) {
        EACH_TYPE(white, whites) {
            uint64_t orbits = 0;
            for (unsigned i = 0; i < black.count; i++)
                for (unsigned j = 0; j < white.count; j++)
                    orbits += spr_gcd(black.length[i], white.length[j]);
            fixed += black.permutations * white.permutations << orbits;
        }
    }
    return (uint64_t)(fixed / factorial(blacks) / factorial(whites));
}

/* Euler's transform: the multisets of total size n, given the parts up to n and the multisets below n. */
static uint64_t count_multisets(const uint64_t *parts, const uint64_t *multisets, unsigned n) {
    uint64_t sum = 0;
    for (unsigned size = 1; size <= n; size++)
        for (unsigned taken = size; taken <= n; taken += size)
            sum += size * parts[size] * multisets[n - taken];
    return n ? sum / n : 1;
}

/* The inverse of Euler's transform. `parts` must be zero from index 1 on. */
static void find_parts(const uint64_t *multisets, unsigned most, uint64_t *parts) {
    for (unsigned n = 1; n <= most; n++) parts[n] = multisets[n] - count_multisets(parts, multisets, n);
}

uint64_t spr_count_graphs(unsigned order) { return count_orbits(order, EDGES); }
uint64_t spr_count_digraphs(unsigned order) { return count_orbits(order, ARCS); }

uint64_t spr_count_connected(unsigned order) {
    uint64_t all[TERMS] = {0}, connected[TERMS] = {1};
    for (unsigned n = 0; n <= order; n++) all[n] = spr_count_graphs(n);
    find_parts(all, order, connected);
    return connected[order];
}

/* A connected bipartite graph has two colourings, unless swapping the colours is a symmetry. A coloured graph
 * with that symmetry is a multiset of symmetric components and of mirrored pairs of the other components. */
uint64_t spr_count_bipartite(unsigned order) {
    uint64_t coloured[TERMS] = {0}, symmetric[TERMS] = {0}, components[TERMS] = {0}, mirrored[TERMS] = {0};
    for (unsigned n = 0; n <= order; n++) {
        for (unsigned blacks = 0; blacks <= n; blacks++) coloured[n] += count_bicoloured(blacks, n - blacks);
        symmetric[n] = n % 2 ? 0 : count_orbits(n / 2, SWAPPED_EDGES);
    }
    find_parts(coloured, order, components);
    find_parts(symmetric, order, mirrored);
    uint64_t connected[TERMS] = {0}, all[TERMS] = {1};
    for (unsigned n = 1; n <= order; n++) {
        if (n % 2 == 0) mirrored[n] -= (components[n / 2] - mirrored[n / 2]) / 2;
        connected[n] = (components[n] + mirrored[n]) / 2;
        all[n] = count_multisets(connected, all, n);
    }
    return all[order];
}

/* Otter's formula: rooted trees, less the unordered pairs of different rooted trees. */
uint64_t spr_count_trees(unsigned order) {
    uint64_t rooted[TERMS] = {0}, forests[TERMS] = {0}, pairs = 0;
    for (unsigned n = 0; n < order; n++) rooted[n + 1] = forests[n] = count_multisets(rooted, forests, n);
    for (unsigned n = 1; n < order; n++) pairs += rooted[n] * rooted[order - n];
    if (order % 2 == 0) pairs -= rooted[order / 2];
    return order ? rooted[order] - pairs / 2 : 1;
}

/* Multiplies a series by 1 / (1 - x^length), `count` times: an orbit of pairs takes any number of edges. */
static void add_orbits(wide *series, unsigned edges, uint64_t length, uint64_t count) {
    for (; length <= edges && count; count--)
        for (uint64_t i = length; i <= edges; i++) series[i] += series[i - length];
}

/* Counts the loopless multigraphs with each number of edges up to `edges`, ignoring isolated vertices. Twice
 * as many vertices as edges hold them all. */
static void count_all_multigraphs(unsigned edges, uint64_t *counts) {
    wide fixed[TERMS] = {0};
    EACH_TYPE(type, 2 * edges) {
        wide series[TERMS] = {1};
        for (unsigned i = 0; i < type.count; i++) {
            uint64_t length = type.length[i];
            add_orbits(series, edges, length, (length - 1) / 2);
            add_orbits(series, edges, length / 2, length % 2 == 0);
            for (unsigned j = 0; j < i; j++)
                add_orbits(series, edges, length * type.length[j] / spr_gcd(length, type.length[j]),
                           spr_gcd(length, type.length[j]));
        }
        for (unsigned e = 0; e <= edges; e++) fixed[e] += type.permutations * series[e];
    }
    for (unsigned e = 0; e <= edges; e++) counts[e] = (uint64_t)(fixed[e] / factorial(2 * edges));
}

uint64_t spr_count_multigraphs(unsigned edges) {
    uint64_t all[TERMS] = {0}, connected[TERMS] = {1};
    count_all_multigraphs(edges, all);
    find_parts(all, edges, connected);
    return connected[edges];
}

/* ---- By numbers of edges. The sums outgrow any word, so they are taken modulo a prime that is larger than
 * every count that is wanted. ---- */

enum { MOST_EDGES = SPR_MOST_COUNTED_BY_SIZE * (SPR_MOST_COUNTED_BY_SIZE - 1) / 2 };
_Static_assert((int)SPR_MOST_COUNTED_BY_SIZE < (int)TERMS, "a permutation's cycles must fit");
#define PRIME ((UINT64_C(1) << 61) - 1)

/* A polynomial, by powers of the number of edges. */
typedef struct by_size {
    uint64_t of[MOST_EDGES + 1];
} by_size;

static uint64_t plus(uint64_t a, uint64_t b) { return a + b < PRIME ? a + b : a + b - PRIME; }
static uint64_t minus(uint64_t a, uint64_t b) { return plus(a, PRIME - b); }

/* 2^61 is 1 modulo the prime. */
static uint64_t times(uint64_t a, uint64_t b) {
    wide product = (wide)a * b;
    return plus((uint64_t)product & PRIME, (uint64_t)(product >> 61));
}

/* By Fermat's little theorem. */
static uint64_t inverse(uint64_t a) {
    uint64_t result = 1;
    for (uint64_t exponent = PRIME - 2; exponent; exponent /= 2, a = times(a, a))
        if (exponent % 2) result = times(result, a);
    return result;
}

static unsigned pairs_of(unsigned order) { return order * (order - 1) / 2; }

/* Lists the lengths of a permutation's orbits on the pairs of vertices, and returns their number. */
static unsigned list_pair_orbits(const cycles *type, unsigned *lengths) {
    unsigned count = 0;
    for (unsigned i = 0; i < type->count; i++) {
        unsigned length = type->length[i];
        for (unsigned copies = (length - 1) / 2; copies; copies--) lengths[count++] = length;
        if (length % 2 == 0) lengths[count++] = length / 2;
        for (unsigned j = 0; j < i; j++) {
            unsigned common = (unsigned)spr_gcd(length, type->length[j]);
            for (unsigned copies = common; copies; copies--)
                lengths[count++] = length / common * type->length[j];
        }
    }
    return count;
}

/* Counts the graphs with up to `size` edges. A graph that a permutation fixes has all of an orbit or none,
 * and complements give the second half of the counts. */
static void count_all_by_size(unsigned order, unsigned size, by_size *counts) {
    unsigned pairs = pairs_of(order), half = (unsigned)spr_min(size, pairs / 2), lengths[MOST_EDGES];
    uint64_t share = inverse((uint64_t)(factorial(order) % PRIME));
    *counts = (by_size){0};
    EACH_TYPE(type, order) {
        by_size fixed = {{times((uint64_t)(type.permutations % PRIME), share)}};
        for (unsigned i = list_pair_orbits(&type, lengths); i--;)
            for (unsigned e = half; e >= lengths[i]; e--)
                fixed.of[e] = plus(fixed.of[e], fixed.of[e - lengths[i]]);
        for (unsigned e = 0; e <= half; e++) counts->of[e] = plus(counts->of[e], fixed.of[e]);
    }
    for (unsigned e = half + 1; e <= spr_min(size, pairs); e++) counts->of[e] = counts->of[pairs - e];
}

/* The same sum in floating point, for one size. It has no negative term, so it is nearly exact. */
static double estimate_by_size(unsigned order, unsigned size) {
    unsigned lengths[MOST_EDGES];
    double count = 0;
    EACH_TYPE(type, order) {
        double fixed[MOST_EDGES + 1] = {(double)type.permutations};
        for (unsigned i = list_pair_orbits(&type, lengths); i--;)
            for (unsigned e = size; e >= lengths[i]; e--) fixed[e] += fixed[e - lengths[i]];
        count += fixed[size];
    }
    return count / (double)factorial(order);
}

uint64_t spr_count_graphs_by_size(unsigned order, unsigned size) {
    if (size > pairs_of(order)) return 0;
    size = (unsigned)spr_min(size, pairs_of(order) - size);
    order = (unsigned)spr_min(order, 2 * (uint64_t)size); /* any further vertices are isolated */
    if (estimate_by_size(order, size) > 2 * (double)SPR_MOST_COUNTED) return SPR_UNCOUNTED;
    by_size counts;
    count_all_by_size(order, size, &counts);
    return counts.of[size] <= SPR_MOST_COUNTED ? counts.of[size] : SPR_UNCOUNTED;
}

/* The inverse of Euler's transform, with polynomials for numbers. With marked[n] the sum of d * connected[d]
 * over the divisors d of n, each taken with n / d times its edges, n * all[n] is the sum of
 * marked[k] * all[n - k] for k from 1 to n. */
static uint64_t count_components(unsigned order, unsigned size) {
    SPR_AUTO_FREE by_size *all = spr_alloc(order + 1, sizeof *all),
                          *marked = spr_alloc(order + 1, sizeof *marked),
                          *connected = spr_alloc(order + 1, sizeof *connected);
    for (unsigned n = 1; n <= order; n++) {
        count_all_by_size(n, size, &all[n]);
        uint64_t share = inverse(n);
        for (unsigned e = 0; e <= spr_min(size, pairs_of(n)); e++) {
            uint64_t sum = times(n, all[n].of[e]);
            for (unsigned k = 1; k < n; k++)
                for (unsigned part = 0; part <= spr_min(e, pairs_of(k)); part++)
                    sum = minus(sum, times(marked[k].of[part], all[n - k].of[e - part]));
            marked[n].of[e] = sum;
            for (unsigned copies = 2; copies <= n; copies++)
                if (n % copies == 0 && e % copies == 0)
                    sum = minus(sum, times(n / copies, connected[n / copies].of[e / copies]));
            connected[n].of[e] = times(sum, share);
        }
    }
    return connected[order].of[size];
}

uint64_t spr_count_connected_by_size(unsigned order, unsigned size) {
    if (size + 1 < order) return 0;
    uint64_t all = spr_count_graphs_by_size(order, size);
    bool all_connected = order < 2 || size > pairs_of(order - 1);
    return all == SPR_UNCOUNTED || all_connected ? all : count_components(order, size);
}
