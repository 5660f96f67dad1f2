#include "tests/reference/plain_painted.h"

#include <stdint.h>

/* A number for each vertex of both graphs, which any isomorphism that is still possible must keep. */
typedef struct marks {
    uint64_t of[2][PLAIN_PAINTED_VERTICES];
} marks;

static uint64_t scramble(uint64_t x) {
    x = (x + 1) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9;
    return x ^ x >> 32;
}

static void mix_with_neighbours(const plain_painted *graph, uint64_t *mark) {
    uint64_t next[PLAIN_PAINTED_VERTICES] = {0};
    for (unsigned v = 0; v < graph->order; v++)
        for (unsigned w = 0; w < graph->order; w++) {
            if (!graph->arc[v][w]) continue;
            next[v] += scramble(mark[w]);
            next[w] += scramble(~mark[v]);
        }
    for (unsigned v = 0; v < graph->order; v++) mark[v] = scramble(3 * mark[v] + next[v]);
}

static unsigned count_of(const uint64_t *mark, unsigned order, uint64_t wanted) {
    unsigned count = 0;
    for (unsigned v = 0; v < order; v++) count += mark[v] == wanted;
    return count;
}

/* False if the graphs come to differ in how often they have some mark. */
static bool refine(const plain_painted *a, const plain_painted *b, marks *now) {
    for (unsigned before = 0, classes = 1; classes > before;) {
        mix_with_neighbours(a, now->of[0]);
        mix_with_neighbours(b, now->of[1]);
        before = classes;
        classes = 0;
        for (unsigned v = 0; v < a->order; v++) {
            uint64_t mark = now->of[0][v];
            if (count_of(now->of[0], v, mark)) continue;
            if (count_of(now->of[0], a->order, mark) != count_of(now->of[1], a->order, mark)) return false;
            classes++;
        }
    }
    return true;
}

/* Tries the map that takes the vertices of each mark to each other in order. */
static bool match_in_order(const plain_painted *a, const plain_painted *b, const marks *now) {
    unsigned image[PLAIN_PAINTED_VERTICES] = {0};
    bool taken[PLAIN_PAINTED_VERTICES] = {0};
    for (unsigned v = 0; v < a->order; v++) {
        unsigned w = 0;
        while (w < a->order && (taken[w] || now->of[1][w] != now->of[0][v])) w++;
        if (w == a->order || a->paint[v] != b->paint[w]) return false;
        taken[image[v] = w] = true;
        for (unsigned u = 0; u <= v; u++)
            if (a->arc[u][v] != b->arc[image[u]][w] || a->arc[v][u] != b->arc[w][image[u]]) return false;
    }
    return true;
}

static bool match(const plain_painted *a, const plain_painted *b, marks *now) {
    if (!refine(a, b, now)) return false;
    if (match_in_order(a, b, now)) return true;
    unsigned v = 0;
    while (v < a->order && count_of(now->of[0], a->order, now->of[0][v]) == 1) v++;
    for (unsigned w = 0; v < a->order && w < a->order; w++) {
        if (now->of[1][w] != now->of[0][v]) continue;
        marks next = *now;
        next.of[0][v] = next.of[1][w] = scramble(now->of[0][v]);
        if (match(a, b, &next)) return true;
    }
    return false;
}

bool plain_painted_isomorphic(const plain_painted *a, const plain_painted *b) {
    marks start = {0};
    for (unsigned v = 0; v < a->order; v++) {
        start.of[0][v] = (uint64_t)a->paint[v];
        start.of[1][v] = (uint64_t)b->paint[v];
    }
    return a->order == b->order && match(a, b, &start);
}
