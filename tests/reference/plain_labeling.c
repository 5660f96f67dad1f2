#include "tests/reference/plain_labeling.h"

#include <stdlib.h>

#include "tests/reference/plain_index.h"

enum { FAR = 1000, BLANK = -1 };

typedef struct position {
    uint8_t label[PLAIN_MOST_ITEMS]; /* one more than its place in the list, or 0 */
    uint8_t mover, placed;           /* in this turn so far */
    uint8_t last;                    /* who placed the last label */
    bool after_pass;
} position;

typedef struct item {
    unsigned a, b;
} item;

typedef struct table {
    const plain_labeling *game;
    const plain_graph *graph;
    item items[PLAIN_MOST_ITEMS]; /* any vertices come first, in order */
    item edges[PLAIN_MOST_VERTICES * PLAIN_MOST_VERTICES / 2];
    unsigned item_count, edge_count, diameter;
    unsigned distance[PLAIN_MOST_VERTICES][PLAIN_MOST_VERTICES];
    plain_index winners;
} table;

unsigned plain_item_count(plain_label_rule rule, const plain_graph *graph) {
    unsigned count = rule == PLAIN_MAGIC_EDGE ? 0 : graph->order;
    if (rule != PLAIN_MAGIC_EDGE && rule != PLAIN_MAGIC_TOTAL) return count;
    for (unsigned a = 0; a < graph->order; a++)
        for (unsigned b = 0; b < a; b++) count += graph->edge[a][b];
    return count;
}

static void measure_distances(table *t) {
    unsigned order = t->graph->order;
    for (unsigned a = 0; a < order; a++)
        for (unsigned b = 0; b < order; b++) t->distance[a][b] = a == b ? 0 : t->graph->edge[a][b] ? 1 : FAR;
    for (unsigned via = 0; via < order; via++)
        for (unsigned a = 0; a < order; a++)
            for (unsigned b = 0; b < order; b++)
                if (t->distance[a][via] + t->distance[via][b] < t->distance[a][b])
                    t->distance[a][b] = t->distance[a][via] + t->distance[via][b];
    for (unsigned a = 0; a < order; a++)
        for (unsigned b = 0; b < a; b++)
            if (t->distance[a][b] > t->diameter) t->diameter = t->distance[a][b];
}

static position set_up(table *t, const plain_labeling *game, const plain_graph *graph) {
    *t = (table){game, graph, .item_count = plain_item_count(game->rule, graph)};
    if (t->item_count > PLAIN_MOST_ITEMS) abort();
    for (unsigned a = 0; a < graph->order; a++)
        for (unsigned b = a + 1; b < graph->order; b++)
            if (graph->edge[a][b]) t->edges[t->edge_count++] = (item){a, b};
    unsigned vertices = game->rule == PLAIN_MAGIC_EDGE ? 0 : graph->order;
    for (unsigned i = 0; i < t->item_count; i++)
        t->items[i] = i < vertices ? (item){i, i} : t->edges[i - vertices];
    measure_distances(t);
    return (position){.mover = (uint8_t)game->first, .last = !game->first};
}

static int64_t label_of(const table *t, const position *p, unsigned i) {
    return p->label[i] ? (int64_t)t->game->labels[p->label[i] - 1] : BLANK;
}

static int64_t reduced(const table *t, int64_t number) {
    return t->game->modulus ? number % t->game->modulus : number;
}

static bool is_magic(const table *t, const position *p) {
    int64_t constant = BLANK;
    for (unsigned v = 0; v < t->graph->order; v++) {
        int64_t sum = 0;
        bool full = true, ignored = true;
        for (unsigned i = 0; i < t->item_count; i++) {
            if (t->items[i].a != v && t->items[i].b != v) continue;
            ignored = false;
            full = full && p->label[i];
            sum += label_of(t, p, i);
        }
        if (ignored || !full) continue;
        if (constant != BLANK && constant != reduced(t, sum)) return false;
        constant = reduced(t, sum);
    }
    return true;
}

static bool keeps_gaps(const table *t, const position *p) {
    for (unsigned a = 0; a < t->graph->order; a++)
        for (unsigned b = 0; b < a; b++) {
            unsigned distance = t->distance[a][b];
            if (!p->label[a] || !p->label[b] || distance == FAR) continue;
            int64_t apart = reduced(t, llabs(label_of(t, p, a) - label_of(t, p, b)));
            if (t->game->modulus && t->game->modulus - apart < apart) apart = t->game->modulus - apart;
            if (apart < (t->game->rule == PLAIN_RADIO ? t->diameter + 1 - distance : t->game->gaps[distance]))
                return false;
        }
    return true;
}

static int64_t weight_of(const table *t, const position *p, item edge) {
    int64_t x = label_of(t, p, edge.a), y = label_of(t, p, edge.b);
    if (x == BLANK || y == BLANK) return BLANK;
    return reduced(t, t->game->rule == PLAIN_SUM ? x + y : llabs(x - y));
}

static bool weights_differ(const table *t, const position *p) {
    for (const item *e = t->edges; e < t->edges + t->edge_count; e++) {
        int64_t weight = weight_of(t, p, *e);
        for (const item *f = t->edges; weight != BLANK && f < e; f++) {
            bool meet = e->a == f->a || e->a == f->b || e->b == f->a || e->b == f->b;
            if ((meet || !t->game->local) && weight == weight_of(t, p, *f)) return false;
        }
    }
    return true;
}

static bool is_legal(const table *t, const position *p) {
    for (unsigned i = 0; i < t->item_count; i++)
        for (unsigned j = 0; p->label[i] && j < i; j++)
            if (p->label[i] == p->label[j] &&
                (!t->game->repeats || (t->game->spaced && t->distance[i][j] < 3)))
                return false;
    if (t->game->rule == PLAIN_MAGIC_EDGE || t->game->rule == PLAIN_MAGIC_TOTAL) return is_magic(t, p);
    if (t->game->rule == PLAIN_DISTANCE || t->game->rule == PLAIN_RADIO) return keeps_gaps(t, p);
    return weights_differ(t, p);
}

/* These two are false if the move is not allowed. */
static bool place(const table *t, position p, unsigned i, unsigned label, position *next) {
    if (p.label[i]) return false;
    p.label[i] = (uint8_t)(label + 1);
    p.last = p.mover;
    p.after_pass = false;
    if (++p.placed == t->game->bias[p.mover]) p.placed = 0, p.mover = !p.mover;
    *next = p;
    return is_legal(t, next);
}

static bool pass(const table *t, position p, position *next) {
    *next = p;
    next->mover = !p.mover;
    next->after_pass = true;
    return t->game->passes[p.mover] && !p.placed && !p.after_pass;
}

static bool is_over(const table *t, position p) {
    position next;
    for (unsigned i = 0; i < t->item_count; i++)
        for (unsigned label = 0; label < t->game->label_count; label++)
            if (place(t, p, i, label, &next)) return false;
    return true;
}

static unsigned final_winner(const table *t, position p) {
    if (t->game->goal != PLAIN_MAKER_BREAKER) return t->game->goal == PLAIN_ACHIEVEMENT ? p.last : !p.last;
    for (unsigned i = 0; i < t->item_count; i++)
        if (!p.label[i]) return PLAIN_BOB;
    return PLAIN_ALICE;
}

static unsigned winner(table *t, position p);

static bool mover_wins(table *t, position p) {
    position next;
    for (unsigned i = 0; i < t->item_count; i++)
        for (unsigned label = 0; label < t->game->label_count; label++)
            if (place(t, p, i, label, &next) && winner(t, next) == p.mover) return true;
    return pass(t, p, &next) && winner(t, next) == p.mover;
}

static unsigned winner(table *t, position p) {
    unsigned *known = plain_record(&t->winners, &p, sizeof p, sizeof *known);
    if (!*known) *known = 1 + (is_over(t, p) ? final_winner(t, p) : mover_wins(t, p) ? p.mover : !p.mover);
    return *known - 1;
}

unsigned plain_labeling_winner(const plain_labeling *game, const plain_graph *graph) {
    table t;
    unsigned result = winner(&t, set_up(&t, game, graph));
    plain_index_clear(&t.winners);
    return result;
}

bool plain_labeling_is_over(const plain_labeling *game, const plain_graph *graph) {
    table t;
    position start = set_up(&t, game, graph);
    return is_over(&t, start);
}

bool plain_placing_wins(const plain_labeling *game, const plain_graph *graph, plain_placing move) {
    table t;
    position start = set_up(&t, game, graph), next;
    bool legal = move.passes && !is_over(&t, start) && pass(&t, start, &next);
    for (unsigned i = 0; !move.passes && i < t.item_count; i++)
        for (unsigned label = 0; label < game->label_count; label++)
            if (t.items[i].a == move.a && t.items[i].b == move.b && game->labels[label] == move.label)
                legal = place(&t, start, i, label, &next);
    bool wins = legal && winner(&t, next) == game->first;
    plain_index_clear(&t.winners);
    return wins;
}
