/* A position is made of cells: edges in Graph Nim, vertices in the Kayles games. A chain is the path between
 * two roots, and as vertices the roots are its end cells. A tail is a chain to a graph of one vertex.
 *
 * Every move takes a cell, so no value exceeds the number of cells. That sizes the sets of values. */
#include "tests/reference/plain_growth.h"

#include <search.h>
#include <stdbool.h>
#include <stdlib.h>

/* A given graph. Its subgraphs are masks of cells. */
typedef struct side {
    plain_growth_game game;
    unsigned order, root;
    uint32_t at[PLAIN_GROWTH_MOST]; /* a vertex's edges in Graph Nim, else the vertex and its neighbours */
    uint32_t all;
    size_t most_moves;
    unsigned char *known; /* the value of each subgraph on its own, plus one */
} side;

typedef struct piece {
    side *side;
    uint32_t cells;
} piece;

/* What is left of a piece, and how many cells go from the near end of the chain. */
typedef struct move {
    uint32_t cells;
    unsigned bite;
} move;

/* With c cells in the chain, the option's value is row[c - bite] ^ loose. */
typedef struct option {
    const unsigned *row;
    unsigned bite, loose;
} option;

/* The values of two pieces, by the number of cells that grow between them. */
typedef struct row {
    piece ends[2];
    unsigned values[];
} row;

typedef struct growth {
    side sides[3]; /* the two given graphs, and one vertex */
    unsigned longest;
    void *rows;
} growth;

static void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) abort();
    return memory;
}

/* The cells in a chain of no edges. */
static unsigned shared_cells(plain_growth_game game) { return game == PLAIN_GRAPH_NIM ? 0 : 1; }

static side side_of(plain_growth_game game, plain_rooted graph) {
    if (graph.order > PLAIN_GROWTH_MOST || graph.root >= graph.order) abort();
    side self = {.game = game, .order = graph.order, .root = graph.root};
    unsigned cells = game == PLAIN_GRAPH_NIM ? 0 : graph.order;
    for (unsigned v = 0; v < graph.order; v++) {
        if (game != PLAIN_GRAPH_NIM) self.at[v] = (uint32_t)graph.rows[v] | 1U << v;
        for (unsigned w = 0; game == PLAIN_GRAPH_NIM && w < v; w++) {
            if (!(graph.rows[v] >> w & 1)) continue;
            if (cells == PLAIN_GROWTH_MOST) abort();
            self.at[v] |= 1U << cells;
            self.at[w] |= 1U << cells++;
        }
    }
    for (unsigned v = 0; v < graph.order; v++) self.most_moves += (size_t)2 << __builtin_popcount(self.at[v]);
    self.all = (1U << cells) - 1;
    self.known = zeroed((size_t)1 << cells, 1);
    return self;
}

/* Adds the moves at vertex `v`. In Graph Nim one of them takes the chain's first edge and nothing else. */
static move *add_moves(move *next, piece from, unsigned v) {
    const side *graph = from.side;
    uint32_t here = from.cells & graph->at[v], root = 1U << graph->root;
    if (graph->game == PLAIN_GRAPH_NIM) {
        if (v == graph->root) *next++ = (move){from.cells, 1};
        for (uint32_t taken = here; taken; taken = (taken - 1) & here) {
            *next++ = (move){from.cells & ~taken, 0};
            if (v == graph->root) *next++ = (move){from.cells & ~taken, 1};
        }
        return next;
    }
    if (!(from.cells >> v & 1)) return next;
    if (graph->game == PLAIN_NODE_KAYLES) {
        *next++ = (move){from.cells & ~here, v == graph->root ? 2 : (here & root) != 0};
        return next;
    }
    for (unsigned w = 0; w < v; w++) {
        uint32_t taken = 1U << v | 1U << w;
        if (here >> w & 1) *next++ = (move){from.cells & ~taken, (taken & root) != 0};
    }
    return next;
}

/* The caller frees them. */
static move *moves_of(piece from, size_t *count) {
    move *moves = zeroed(from.side->most_moves + 1, sizeof *moves), *next = moves;
    for (unsigned v = 0; v < from.side->order; v++) next = add_moves(next, from, v);
    *count = (size_t)(next - moves);
    return moves;
}

static unsigned alone(side *graph, uint32_t cells) {
    if (graph->known[cells]) return graph->known[cells] - 1U;
    size_t count;
    move *moves = moves_of((piece){graph, cells}, &count);
    uint64_t seen = 0;
    for (size_t i = 0; i < count; i++)
        if (moves[i].cells != cells) seen |= UINT64_C(1) << alone(graph, moves[i].cells);
    free(moves);
    unsigned value = 0;
    while (seen >> value & 1) value++;
    graph->known[cells] = (unsigned char)(value + 1);
    return value;
}

/* Keeps the root's component of the piece, and returns the value of the rest. */
static unsigned shed(piece *self) {
    const side *graph = self->side;
    uint32_t reached = graph->at[graph->root] & self->cells;
    for (uint32_t before = 0; reached != before;) {
        before = reached;
        for (unsigned v = 0; v < graph->order; v++)
            if (reached & (graph->game == PLAIN_GRAPH_NIM ? graph->at[v] : 1U << v))
                reached |= graph->at[v] & self->cells;
    }
    uint32_t rest = self->cells & ~reached;
    self->cells = reached;
    return alone(self->side, rest);
}

static const plain_rooted one_vertex = {(const uint64_t[]){0}, 1, 0};

static growth growth_of(plain_growth_game game, plain_rooted left, plain_rooted right, unsigned terms) {
    return (growth){.sides = {side_of(game, left), side_of(game, right), side_of(game, one_vertex)},
                    .longest = terms + shared_cells(game)};
}

static void growth_free(growth *self) {
    tdestroy(self->rows, free);
    for (int i = 0; i < 3; i++) free(self->sides[i].known);
}

static piece whole(side *graph) { return (piece){graph, graph->all}; }
static piece point(growth *self) { return whole(&self->sides[2]); }
static size_t most_values(const growth *self) { return (size_t)self->longest + 2 * PLAIN_GROWTH_MOST + 1; }

static int compare_rows(const void *a, const void *b) {
    const piece *p = ((const row *)a)->ends, *q = ((const row *)b)->ends;
    for (int i = 0; i < 2; i++) {
        if (p[i].side != q[i].side) return p[i].side < q[i].side ? -1 : 1;
        if (p[i].cells != q[i].cells) return p[i].cells < q[i].cells ? -1 : 1;
    }
    return 0;
}

/* A row can be found while it is being filled, since its terms depend on its own earlier ones. */
static unsigned *find_row(growth *self, piece left, piece right, bool *is_new) {
    row **known = tfind(&(row){.ends = {left, right}}, &self->rows, compare_rows);
    *is_new = !known;
    if (known) return (*known)->values;
    row *added = zeroed(1, sizeof *added + ((size_t)self->longest + 1) * sizeof(unsigned));
    added->ends[0] = left;
    added->ends[1] = right;
    if (!tsearch(added, &self->rows, compare_rows)) abort();
    return added->values;
}

static const unsigned *chain_row(growth *self, piece left, piece right);

/* By the number of the chain's cells that stay with the piece. */
static const unsigned *tail_row(growth *self, piece from) { return chain_row(self, from, point(self)); }

/* Adds the moves made in one of the two pieces. */
static option *add_options(growth *self, option *next, piece left, piece right, int end) {
    piece mine = end ? right : left, other = end ? left : right;
    size_t count;
    move *moves = moves_of(mine, &count);
    for (size_t i = 0; i < count; i++) {
        piece after = {mine.side, moves[i].cells};
        if (moves[i].bite) {
            *next++ = (option){tail_row(self, other), moves[i].bite, alone(after.side, after.cells)};
        } else {
            unsigned loose = shed(&after);
            *next++ = (option){chain_row(self, end ? left : after, end ? after : right), 0, loose};
        }
    }
    free(moves);
    return next;
}

/* Any other move cuts a run of cells out of the chain and leaves two tails. Graph Nim's runs have one edge or
 * two, and a cut of one from c cells leaves the same tails as a cut of two from c + 1. */
static void fill_chain(growth *self, unsigned *values, piece left, piece right) {
    plain_growth_game game = left.side->game;
    unsigned run = game == PLAIN_GRAPH_NIM ? 1 : game == PLAIN_ARC_KAYLES ? 2 : 3;
    option *options = zeroed(left.side->most_moves + right.side->most_moves, sizeof *options);
    option *last = add_options(self, add_options(self, options, left, right, 0), left, right, 1);
    const unsigned *left_tail = tail_row(self, left), *right_tail = tail_row(self, right);
    unsigned *until = zeroed(most_values(self), sizeof *until); /* the last c known to have this option */
    for (unsigned c = shared_cells(game) + 1; c <= self->longest; c++) {
        for (const option *o = options; o < last; o++) until[o->row[c - o->bite] ^ o->loose] = c;
        unsigned lasts = game == PLAIN_GRAPH_NIM ? c + 1 : c;
        for (size_t kept = 0; kept + run <= c; kept++)
            until[left_tail[kept] ^ right_tail[c - run - kept]] = lasts;
        while (until[values[c]] >= c) values[c]++;
    }
    free(until);
    free(options);
}

static const unsigned *chain_row(growth *self, piece left, piece right) {
    bool is_new;
    unsigned *values = find_row(self, left, right, &is_new);
    if (!is_new) return values;
    /* Only a tail gets so short that it has no edge, or has lost its root. */
    unsigned shared = shared_cells(left.side->game);
    if (shared) values[0] = alone(left.side, left.cells & ~(1U << left.side->root));
    values[shared] = alone(left.side, left.cells);
    fill_chain(self, values, left, right);
    return values;
}

void plain_bridge(plain_growth_game game, plain_rooted left, plain_rooted right, unsigned terms,
                  unsigned *values) {
    growth self = growth_of(game, left, right, terms);
    /* With the point itself at the far end, the rows are the tails' and are not computed twice. */
    piece near = whole(&self.sides[0]), far = right.order == 1 ? point(&self) : whole(&self.sides[1]);
    unsigned loose = shed(&near) ^ shed(&far);
    const unsigned *by_cells = chain_row(&self, near, far);
    for (unsigned n = 1; n <= terms; n++) values[n - 1] = by_cells[n + shared_cells(game)] ^ loose;
    growth_free(&self);
}

void plain_tail(plain_growth_game game, plain_rooted graph, unsigned terms, unsigned *values) {
    plain_bridge(game, graph, one_vertex, terms, values);
}

/* The values of the moves that take leaves. Such a move is still there when a leaf is added, by taking that
 * leaf too, so the set only grows. */
typedef struct growing_set {
    bool *has;
    unsigned least_missing;
} growing_set;

/* The mex of the set together with the values whose `until` has not passed. */
static unsigned mex_with(growing_set *set, const uint64_t *until, uint64_t now) {
    while (set->has[set->least_missing]) set->least_missing++;
    unsigned value = set->least_missing;
    while (set->has[value] || until[value] >= now) value++;
    return value;
}

static void fill_leaves(const growth *self, unsigned *values, const option *options, size_t count) {
    growing_set fewer = {zeroed(most_values(self), sizeof(bool)), 0};
    uint64_t *until = zeroed(most_values(self), sizeof *until);
    for (unsigned n = 1; n <= self->longest; n++) {
        for (const option *o = options; o < options + count; o++) {
            unsigned value = o->row[n - o->bite] ^ o->loose;
            if (o->bite)
                fewer.has[value] = true;
            else
                until[value] = n;
        }
        values[n] = mex_with(&fewer, until, n);
    }
    free(until);
    free(fewer.has);
}

/* By the number of leaves. A move that would bite a chain takes leaves instead. */
static const unsigned *leaves_row(growth *self, piece from) {
    bool is_new;
    unsigned *values = find_row(self, from, point(self), &is_new);
    if (!is_new) return values;
    size_t count;
    move *moves = moves_of(from, &count);
    option *options = zeroed(count + 1, sizeof *options);
    for (size_t i = 0; i < count; i++) {
        piece after = {from.side, moves[i].cells};
        unsigned loose = shed(&after);
        options[i] = (option){leaves_row(self, after), moves[i].bite, loose};
    }
    values[0] = alone(from.side, from.cells);
    fill_leaves(self, values, options, count);
    free(options);
    free(moves);
    return values;
}

void plain_leaves(plain_rooted graph, unsigned terms, unsigned *values) {
    growth self = growth_of(PLAIN_GRAPH_NIM, graph, one_vertex, terms);
    piece core = whole(&self.sides[0]);
    unsigned loose = shed(&core);
    const unsigned *by_leaves = leaves_row(&self, core);
    for (unsigned n = 1; n <= terms; n++) values[n - 1] = by_leaves[n] ^ loose;
    growth_free(&self);
}

/* Sets brooms[e] for each handle of e edges, all with the same leaves, and returns the time after that. A cut
 * of one edge from a handle leaves the same as a cut of two from the next, so its mark lasts a step more. */
static uint64_t fill_brooms(unsigned *brooms, const unsigned *paths, unsigned longest, growing_set *fewer,
                            uint64_t *until, uint64_t now) {
    for (size_t e = 0; e < longest; e++, now++) {
        if (e) fewer[e].has[brooms[0] ^ paths[e - 1]] = true; /* the handle comes off a star */
        for (size_t kept = 0; kept < e; kept++) until[brooms[kept] ^ paths[e - 1 - kept]] = now + 1;
        brooms[e] = mex_with(&fewer[e], until, now);
        fewer[e].has[brooms[e]] = true;
    }
    return now + 1; /* past the last marks */
}

void plain_brooms(unsigned longest, unsigned terms, unsigned *values) {
    if (!longest) return;
    size_t most = (size_t)longest + terms;
    unsigned *paths = zeroed(longest, sizeof *paths), *brooms = zeroed(longest, sizeof *brooms);
    uint64_t *until = zeroed(most, sizeof *until);
    growing_set *fewer = zeroed(longest, sizeof *fewer);
    for (size_t e = 0; e < longest; e++) fewer[e].has = zeroed(most, sizeof(bool));
    uint64_t now = fill_brooms(paths, paths, longest, fewer, until, 1); /* with no leaves they are paths */
    for (size_t n = 1; n <= terms; n++) {
        now = fill_brooms(brooms, paths, longest, fewer, until, now);
        for (size_t e = 0; e < longest; e++) values[e * terms + n - 1] = brooms[e];
    }
    for (size_t e = 0; e < longest; e++) free(fewer[e].has);
    free(fewer);
    free(until);
    free(brooms);
    free(paths);
}
