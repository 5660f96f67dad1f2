#include "tests/reference/plain_smoothing.h"

#include <stdlib.h>

enum { OPEN, DELETED, CONTRACTED };
enum { UNKNOWN, LINK_WINS, KNOT_WINS };

typedef struct smoothing {
    const plain_shadow *shadow;
    unsigned circles;
    unsigned char fate[PLAIN_MOST_CROSSINGS];
    size_t place[PLAIN_MOST_CROSSINGS + 1]; /* the fates are the digits of a number in base 3 */
    unsigned char *known;
} smoothing;

/* A circle runs round each piece of the contracted edges, and one more inside each independent cycle. */
static unsigned count_circles(const smoothing *game) {
    unsigned parent[PLAIN_MOST_REGIONS], pieces = game->shadow->order, cycles = 0;
    for (unsigned v = 0; v < PLAIN_MOST_REGIONS; v++) parent[v] = v;
    for (unsigned e = 0; e < game->shadow->size; e++) {
        if (game->fate[e] != CONTRACTED) continue;
        unsigned a = game->shadow->ends[e][0], b = game->shadow->ends[e][1];
        while (parent[a] != a) a = parent[a];
        while (parent[b] != b) b = parent[b];
        parent[a] = b;
        cycles += a == b;
        pieces -= a != b;
    }
    return pieces + cycles;
}

static bool knot_wins(smoothing *game, size_t position, unsigned open, bool knot_moves) {
    if (game->known[position]) return game->known[position] == KNOT_WINS;
    bool wins = open ? !knot_moves : count_circles(game) <= game->circles;
    for (unsigned e = 0; e < game->shadow->size && wins != knot_moves; e++) {
        if (game->fate[e] != OPEN) continue;
        for (unsigned fate = DELETED; fate <= CONTRACTED && wins != knot_moves; fate++) {
            game->fate[e] = (unsigned char)fate;
            wins = knot_wins(game, position + fate * game->place[e], open - 1, !knot_moves);
        }
        game->fate[e] = OPEN;
    }
    game->known[position] = wins ? KNOT_WINS : LINK_WINS;
    return wins;
}

/* From the position in which one edge has a fate, which may be to stay open. */
static bool solve(const plain_shadow *shadow, unsigned circles, bool knot_moves, unsigned edge,
                  unsigned fate) {
    if (shadow->size > PLAIN_MOST_CROSSINGS || shadow->order > PLAIN_MOST_REGIONS) abort();
    smoothing game = {shadow, circles, .place = {1}};
    for (unsigned e = 0; e < shadow->size; e++) game.place[e + 1] = 3 * game.place[e];
    unsigned char *known = game.known = calloc(game.place[shadow->size], 1);
    if (!known) abort();
    game.fate[edge] = (unsigned char)fate;
    bool wins = knot_wins(&game, fate * game.place[edge], shadow->size - (fate != OPEN), knot_moves);
    free(known);
    return wins;
}

bool plain_knot_wins(const plain_shadow *shadow, unsigned circles, bool knot_starts) {
    return solve(shadow, circles, knot_starts, 0, OPEN);
}

bool plain_knot_wins_after(const plain_shadow *shadow, unsigned circles, bool knot_starts, unsigned edge,
                           bool contracts) {
    return solve(shadow, circles, !knot_starts, edge, contracts ? CONTRACTED : DELETED);
}

unsigned plain_least_circles(const plain_shadow *shadow, bool knot_starts) {
    unsigned circles = 0;
    while (!plain_knot_wins(shadow, circles, knot_starts)) circles++;
    return circles;
}
