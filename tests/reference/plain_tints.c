#include "tests/reference/plain_tints.h"

#include <stdlib.h>
#include <string.h>

enum { MEMO_SIZE = 1 << 18 };

/* Entries of other questions are told apart by their round. */
static struct memo {
    uint64_t position, round;
    unsigned answer;
} memos[2][MEMO_SIZE];
static uint64_t round_number;

static struct memo *memo_for(const char *tints, char player, bool *known) {
    uint64_t position = 0;
    for (; *tints; tints++) position = 4 * position + (*tints == '.' ? 3 : *tints == 'L' ? 2 : *tints == 'R');
    struct memo *memo = &memos[player == 'L'][position * 0x9e3779b97f4a7c15 >> 46];
    *known = memo->round == round_number && memo->position == position;
    if (!*known) *memo = (struct memo){.position = position};
    return memo;
}

static unsigned remember(const char *tints, char player, unsigned answer) {
    bool known = false;
    struct memo *memo = memo_for(tints, player, &known);
    memo->round = round_number;
    return memo->answer = answer;
}

static char other(char player) { return player == 'L' ? 'R' : 'L'; }

static void forbid(char *tint, char player) {
    if (*tint == player) *tint = 'x';
    if (*tint == '.') *tint = other(player);
}

bool plain_place(plain_tinted_game game, const plain_graph *graph, char *tints, char player, unsigned v) {
    if (tints[v] != '.' && tints[v] != player) return false;
    tints[v] = 'x';
    for (unsigned w = 0; w < graph->order; w++) {
        if (graph->edge[v][w] && game != PLAIN_COL) forbid(&tints[w], other(player));
        if (graph->edge[v][w] && game != PLAIN_SNORT) forbid(&tints[w], player);
    }
    return true;
}

static bool wins(plain_tinted_game game, const plain_graph *graph, const char *tints, char player) {
    bool known = false, won = false;
    unsigned answer = memo_for(tints, player, &known)->answer;
    if (known) return answer;
    for (unsigned v = 0; v < graph->order && !won; v++) {
        char next[PLAIN_MOST_VERTICES + 1];
        memcpy(next, tints, graph->order + 1);
        won = plain_place(game, graph, next, player, v) && !wins(game, graph, next, other(player));
    }
    return remember(tints, player, won);
}

static unsigned grundy(const plain_graph *graph, const char *tints) {
    bool known = false;
    unsigned value = memo_for(tints, 'L', &known)->answer;
    if (known) return value;
    uint64_t seen = 0;
    for (unsigned move = 0; move < 2 * graph->order; move++) {
        char next[PLAIN_MOST_VERTICES + 1];
        memcpy(next, tints, graph->order + 1);
        if (plain_place(PLAIN_SNORT, graph, next, "LR"[move % 2], move / 2))
            seen |= UINT64_C(1) << grundy(graph, next);
    }
    for (value = 0; seen >> value & 1;) value++;
    return remember(tints, 'L', value);
}

static const char *begin_round(const plain_graph *graph, const char *tints) {
    static const char dots[PLAIN_MOST_VERTICES + 1] = "................................";
    round_number++;
    return tints ? tints : dots + PLAIN_MOST_VERTICES - graph->order;
}

bool plain_wins(plain_tinted_game game, const plain_graph *graph, const char *tints, char player) {
    return wins(game, graph, begin_round(graph, tints), player);
}
unsigned plain_impartial_snort(const plain_graph *graph, const char *tints) {
    return grundy(graph, begin_round(graph, tints));
}

/* The ways to give the vertices of `left` images among themselves, keeping the edges among all that have one.
 * Only those of `free` may stay in place or go to a neighbour, and they go only to each other. */
static uint64_t involutions(const plain_graph *graph, int *image, uint32_t left, uint32_t free) {
    if (!left) return 1;
    unsigned v = (unsigned)__builtin_ctz(left);
    uint64_t count = 0;
    for (unsigned w = v; w < graph->order; w++) {
        if (!(left >> w & 1) || (free >> v & 1) != (free >> w & 1) ||
            (!(free >> v & 1) && (v == w || graph->edge[v][w])))
            continue;
        bool fits = true;
        for (unsigned u = 0; u < graph->order; u++)
            fits &= image[u] < 0 || graph->edge[v][u] == graph->edge[w][image[u]];
        image[v] = (int)w;
        image[w] = (int)v;
        if (fits) count += involutions(graph, image, left & ~(1U << v | 1U << w), free);
        image[v] = image[w] = -1;
    }
    return count;
}

plain_mirrors plain_count_mirrors(const plain_graph *graph) {
    int image[PLAIN_MOST_VERTICES];
    memset(image, -1, sizeof image);
    uint32_t all = (1U << graph->order) - 1, closed[PLAIN_MOST_VERTICES] = {0};
    for (unsigned v = 0; v < graph->order; v++)
        for (unsigned w = 0; w < graph->order; w++) closed[v] |= (uint32_t)(v == w || graph->edge[v][w]) << w;
    plain_mirrors found = {.oppositions = involutions(graph, image, all, 0)};
    for (uint32_t set = 1; set <= all; set++) {
        bool admissible = false;
        for (unsigned u = 0; u < graph->order; u++) admissible |= set >> u & 1 && !(set & ~closed[u]);
        uint64_t count = admissible ? involutions(graph, image, all & ~set, 0) : 0;
        found.almost_oppositions += count;
        if (!count || (found.compatible && set & (set - 1)) || !involutions(graph, image, all, set)) continue;
        found.compatible = true;
        found.compatible_at_one_vertex |= !(set & (set - 1));
    }
    return found;
}
