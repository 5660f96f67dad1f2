#include "solver/games/own/order.h"

#include "base/sort.h"

enum { MOST = SPR_BOARD_VERTICES, ITEMS_PER_STEP = 3 };

SPR_MASK_INLINE void set_graph(unsigned words, spr_marked_graph *graph, const spr_view *view,
                               const spr_mask *vertices, const spr_mask *inner) {
    uint8_t number[MOST];
    spr_mask seen = graph->directed ? *vertices : (spr_mask){0};
    graph->order = 0;
    graph->edges.count = 0;
    SPR_EACH_SQUARE(v, words, *vertices) {
        number[v] = (uint8_t)graph->order;
        graph->marks[graph->order++] = view->marks[v];
    }
    SPR_EACH_SQUARE(v, words, *vertices) {
        spr_mask row = spr_view_row(view, v);
        row = spr_mask_and(words, &row, &seen);
        if (!spr_mask_has(words, inner, v)) row = spr_mask_and(words, &row, inner);
        SPR_EACH_SQUARE(w, words, row)
            *SPR_PUSH(&graph->edges) =
                (spr_marked_edge){number[v], number[w], (uint8_t)spr_view_edge_mark(view, v, w)};
        if (!graph->directed) spr_mask_flip(words, &seen, v);
    }
}

void spr_marked_graph_set(spr_marked_graph *graph, const spr_view *view, bool directed,
                          const spr_mask *vertices, const spr_mask *inner) {
    graph->directed = directed;
    if (view->order <= 64)
        set_graph(1, graph, view, vertices, inner);
    else
        set_graph(SPR_MASK_WORDS, graph, view, vertices, inner);
}

typedef struct colouring {
    const spr_marked_graph *graph;
    uint64_t colour[MOST];
    uint8_t first[MOST]; /* the least vertex of each one's colour */
    unsigned colours;    /* how many there are */
    uint64_t rounds;
} colouring;

#define EACH_EDGE(edge, graph)                                                                               \
    for (const spr_marked_edge *(edge) = (graph)->edges.items,                                               \
                               *edge##_end = (graph)->edges.count ? (edge) + (graph)->edges.count : (edge);  \
         (edge) < edge##_end; (edge)++)

/* What an edge tells one of its ends about the other. It is not linear in the mark, or marks of 0 and 2 would
 * tell the same as 1 and 1. */
static inline uint64_t message(uint64_t colour, unsigned mark, bool is_backward) {
    uint64_t product = (colour + 2 * mark + is_backward) * 0x9e3779b97f4a7c15;
    return product ^ product >> 29;
}

static void refine(colouring *self) {
    const spr_marked_graph *graph = self->graph;
    uint64_t mixed[MOST];
    for (unsigned v = 0; v < graph->order; v++)
        self->colour[v] = mixed[v] = (self->colour[v] ^ self->colour[v] >> 32) * 0xd6e8feb86659fd93 + 1;
    EACH_EDGE(edge, graph) {
        self->colour[edge->from] += message(mixed[edge->to], edge->mark, false);
        self->colour[edge->to] += message(mixed[edge->from], edge->mark, graph->directed);
    }
    self->rounds++;
}

/* Fills in `first`, and returns the number of colours. */
static unsigned count_colours(colouring *self) {
    uint16_t slots[4 * MOST]; /* a vertex plus one */
    unsigned order = self->graph->order, bits = spr_bit_length(order) + 1, count = 0;
    memset(slots, 0, sizeof *slots << bits);
    for (unsigned v = 0; v < order; v++) {
        uint64_t at = self->colour[v] * 0x9e3779b97f4a7c15 >> (64 - bits);
        while (slots[at] && self->colour[slots[at] - 1] != self->colour[v])
            at = (at + 1) & spr_low_bits(bits);
        if (!slots[at]) slots[at] = (uint16_t)(v + 1), count++;
        self->first[v] = (uint8_t)(slots[at] - 1);
    }
    return count;
}

/* Refines until that tells no more vertices apart. True if some still share a colour. */
static bool stabilise(colouring *self) {
    unsigned before = 0;
    do {
        before = self->colours;
        refine(self);
        refine(self);
        self->colours = count_colours(self);
    } while (before < self->colours && self->colours < self->graph->order);
    return self->colours < self->graph->order;
}

/* Whether the vertices of a colour can be shuffled at will: they have the same edges to the rest, and among
 * themselves either none, or all with one mark. */
static bool are_twins(const colouring *self, unsigned first) {
    const spr_marked_graph *graph = self->graph;
    uint64_t outside[MOST], inside = 0, members = 0;
    unsigned mark = 0;
    memset(outside, 0, graph->order * sizeof *outside);
    EACH_EDGE(edge, graph) {
        bool from = self->first[edge->from] == first, to = self->first[edge->to] == first;
        if (from && to && inside++ && edge->mark != mark) return false;
        if (from && to)
            mark = edge->mark;
        else if (from || to)
            outside[from ? edge->from : edge->to] +=
                message(spr_mix(from ? edge->to : edge->from), edge->mark, to && graph->directed);
    }
    for (unsigned v = first; v < graph->order; v++) {
        if (self->first[v] == first && outside[v] != outside[first]) return false;
        members += self->first[v] == first;
    }
    return !inside || inside == members * (members - 1) / (graph->directed ? 1 : 2);
}

/* Of the least colour that is shared, one vertex gets a colour of its own; or each does, if they are twins.
 */
static void break_tie(colouring *self) {
    unsigned order = self->graph->order, first = order;
    for (unsigned v = 0; v < order; v++)
        if (self->first[v] != v && (first == order || self->colour[v] < self->colour[first]))
            first = self->first[v];
    bool is_twin = are_twins(self, first);
    for (unsigned v = first + is_twin, step = 0; v < (is_twin ? order : first + 1); v++)
        if (self->first[v] == first) self->colour[v] += spr_mix(++step), self->colours++;
}

static void colour_by_marks(colouring *self, const spr_marked_graph *graph) {
    self->graph = graph;
    self->rounds = self->colours = 0;
    for (unsigned v = 0; v < graph->order; v++) self->colour[v] = spr_mix(graph->marks[v]);
}

uint64_t spr_marked_graph_order(const spr_marked_graph *graph, uint8_t *place) {
    colouring self;
    colour_by_marks(&self, graph);
    for (unsigned ties = 0; stabilise(&self) && ties < graph->order; ties++) break_tie(&self);
    spr_ranked ranked[MOST];
    for (unsigned v = 0; v < graph->order; v++) ranked[v] = (spr_ranked){self.colour[v], v};
    spr_sort_ranked(ranked, graph->order);
    for (unsigned i = 0; i < graph->order; i++) place[ranked[i].item] = (uint8_t)i;
    return self.rounds * (graph->order + graph->edges.count) / ITEMS_PER_STEP;
}

uint64_t spr_marked_graph_digest(const spr_marked_graph *graph) {
    colouring self;
    colour_by_marks(&self, graph);
    stabilise(&self);
    uint64_t digest = 0;
    for (unsigned v = 0; v < graph->order; v++) digest += spr_mix(self.colour[v]);
    return digest;
}
