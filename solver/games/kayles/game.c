/* Node Kayles takes a vertex with its neighbours, and Arc Kayles an edge with both its ends. */
#include "solver/games/game.h"
#include "base/processor.h"
#include "solver/games/kayles/kayles.h"
#include "solver/graph/keys/outline.h"
#include "solver/search/questions.h"

extern const spr_core_rules spr_node_kayles_cores, spr_arc_kayles_cores;        /* cores.c */
extern const struct spr_plain_game spr_plain_node_kayles, spr_plain_arc_kayles; /* plain.c */

enum { EASY_VERTICES = 20, SMALLEST_BOARD = 17, SMALLEST_LATTICE = 24 };

static void *create(spr_stop_check *stop_check, spr_budget *budget, bool arcs) {
    spr_kayles *self = SPR_NEW(spr_kayles, .arcs = arcs, .splitter.stop_check = stop_check, .budget = budget);
#ifdef __x86_64__
    if (spr_has_avx2()) self->give_lanes = spr_kayles_lanes_avx2;
#endif
    return self;
}

static void *create_node(spr_stop_check *stop_check, spr_budget *budget) {
    return create(stop_check, budget, false);
}
static void *create_arc(spr_stop_check *stop_check, spr_budget *budget) {
    return create(stop_check, budget, true);
}

static void *as_misere(spr_kayles *self) { return self->misere = true, self; }
static void *create_misere_node(spr_stop_check *stop_check, spr_budget *budget) {
    return as_misere(create(stop_check, budget, false));
}
static void *create_misere_arc(spr_stop_check *stop_check, spr_budget *budget) {
    return as_misere(create(stop_check, budget, true));
}

static void to_misere(spr_rules *rules) {
    spr_misere_by_parts(rules);
    rules->create = rules->create == create_arc ? create_misere_arc : create_misere_node;
}

static void destroy(void *player) {
    SPR_AUTO_FREE spr_kayles *self = player;
    spr_splitter_free(&self->splitter);
    if (self->term_cache) spr_term_cache_destroy(self->term_cache);
    spr_free_all(self->deleted.items, self->given.items, self->lattice, self->board);
}

/* Of two adjacent twins, whatever takes one takes both, and either is the same move. */
static uint64_t without_adjacent_twins(const uint64_t *rows, uint64_t vertices) {
    for (uint64_t rest = vertices; rest;) {
        unsigned v = spr_pop_bit(&rest);
        SPR_EACH_BIT(w, rows[v] & rest)
            if (((rows[v] ^ rows[w]) & vertices) == (spr_bit(v) | spr_bit(w))) vertices &= ~spr_bit(w);
        rest &= vertices;
    }
    return vertices;
}

/* Only one leaf at a vertex can ever be taken. */
static uint64_t without_spare_leaves(const uint64_t *rows, uint64_t vertices) {
    for (uint64_t rest = vertices, stems = 0; rest;) {
        unsigned v = spr_pop_bit(&rest);
        uint64_t row = rows[v] & vertices;
        if (row & (row - 1)) continue;
        if (row & stems) vertices &= ~spr_bit(v);
        stems |= row;
    }
    return vertices;
}

spr_key spr_kayles_small(spr_kayles *self, const uint64_t *rows, uint64_t vertices, uint32_t *nimber) {
    vertices = self->arcs ? without_spare_leaves(rows, vertices) : without_adjacent_twins(rows, vertices);
    uint32_t order = spr_count_bits(vertices), ends = 0;
    *nimber = !self->arcs || order > 1;
    if (order <= (self->arcs ? 3 : 1)) return (spr_key){0}; /* no move, or one that ends the game */
    for (uint64_t rest = vertices; rest;) ends += spr_count_bits(rows[spr_pop_bit(&rest)] & vertices);
    return spr_shape_of_rows(&self->splitter.shaper, rows, vertices, ends / 2);
}

static void small_piece(void *player, const uint64_t *rows, uint64_t vertices, spr_sink *sink) {
    uint32_t nimber = 0;
    spr_key key = spr_kayles_small(player, rows, vertices, &nimber);
    if (key.count)
        spr_sink_part(sink, key, spr_count_bits(vertices));
    else
        spr_sink_nimber(sink, nimber);
}

static void large_piece(void *player, const spr_graph *piece, spr_sink *sink) {
    spr_kayles *self = player;
    if (self->misere) {
        spr_sink_part(sink, spr_shape_of(&self->splitter.shaper, piece), piece->order);
        return;
    }
    const spr_core_rules *cores = self->arcs ? &spr_arc_kayles_cores : &spr_node_kayles_cores;
    if (!self->term_cache)
        self->term_cache = spr_term_cache_create(cores, self->splitter.stop_check, self->budget);
    uint32_t value = 0;
    if (spr_term_cache_graph(self->term_cache, piece, &value))
        spr_sink_nimber(sink, value);
    else
        spr_sink_part(sink, spr_shape_of(&self->splitter.shaper, piece), piece->order);
}

static void split(spr_kayles *self, const spr_graph *graph, const spr_edit *edit, spr_sink *sink) {
    spr_split(&self->splitter, graph, edit, small_piece, large_piece, self, sink);
}

/* On a knight's board, which has a margin of two squares, the pieces of Node Kayles seldom recur elsewhere.
 * So there a mask is quicker if it fits in a word. */
static bool suits_lattice(spr_kayles *self, const spr_graph *graph) {
    return graph->order >= SMALLEST_LATTICE && spr_lattice_find(self->lattice, graph) &&
           (self->arcs || graph->order >= 64 || self->lattice->stride - self->lattice->width < 2);
}

/* A piece needs whole rows, for its mirror image. */
static uint64_t word_of(const spr_lattice *lattice, const spr_graph *graph) {
    uint64_t squares = 0;
    for (uint32_t v = 0; v < graph->order; v++) {
        if (lattice->component[v] || (lattice->row[lattice->square[v]] + 1U) * lattice->stride > 64) return 0;
        squares |= spr_bit(lattice->square[v]);
    }
    return squares;
}

/* Sparse graphs fall into trees, whose canonical keys are cheap and shared by many masks. */
static void begin(void *player, const spr_graph *graph) {
    spr_kayles *self = player;
    self->keys = SPR_BY_SHAPE;
    if (graph->order < SMALLEST_BOARD || 5 * (uint64_t)graph->size < 6 * (uint64_t)graph->order) return;
    if (!self->lattice) self->lattice = spr_alloc(1, sizeof *self->lattice);
    if (suits_lattice(self, graph))
        self->keys = SPR_ON_LATTICE, self->word_board = word_of(self->lattice, graph);
    else if (spr_kayles_board_begin(self, graph))
        self->keys = SPR_ON_BOARD;
}

static void position(void *player, const spr_graph *graph, const spr_edit *edit, spr_sink *sink) {
    spr_kayles *self = player;
    if (self->keys == SPR_ON_LATTICE)
        spr_kayles_lattice_position(self, graph, edit, sink);
    else if (self->keys == SPR_ON_BOARD)
        spr_kayles_board_position(self, edit, sink);
    else
        split(self, graph, edit, sink);
}

static uint64_t endgame(void *player, spr_key key, uint32_t order, spr_aspiration wanted, uint64_t *work) {
    spr_kayles *self = player;
    return self->keys == SPR_ON_BOARD && key.words[0] & 1
               ? spr_kayles_board_endgame(self, key, order, wanted, work)
               : 0;
}

static bool visit_node(const spr_move_query *query, spr_numbers *deleted) {
    deleted->count = 0;
    *SPR_PUSH(deleted) = query->vertex;
    SPR_EACH_NEIGHBOUR(w, query->graph, query->vertex) *SPR_PUSH(deleted) = *w;
    return query->visit(query->context,
                        &(spr_edit){.deleted = deleted->items, .deleted_count = (uint32_t)deleted->count});
}

static bool node_moves(const spr_move_query *query) {
    SPR_AUTO_FREE spr_numbers deleted = {0};
    return visit_node(query, &deleted);
}

/* A neighbour is passed over if the least of its twins is another neighbour. */
static bool arc_moves(const spr_move_query *query) {
    SPR_EACH_NEIGHBOUR(w, query->graph, query->vertex) {
        if (query->twin[*w] != *w && spr_adjacent(query->graph, query->vertex, query->twin[*w])) continue;
        const uint32_t ends[] = {query->vertex, *w};
        if (!query->visit(query->context, &(spr_edit){.deleted = ends, .deleted_count = 2})) return false;
    }
    return true;
}

typedef struct offer {
    spr_kayles *self;
    spr_sink *sink;
    uint32_t paired; /* the last vertex to have been taken with one of its own twins */
} offer;

static bool give_option(void *context, const spr_edit *move) {
    offer *to = context;
    const spr_shape *shape = &to->self->splitter.shape;
    bool from_other_end =
        to->self->arcs && move->deleted[1] < move->deleted[0] && !shape->redundant.items[move->deleted[1]];
    bool takes_twins = to->self->arcs && shape->twin.items[move->deleted[1]] == move->deleted[0];
    if (from_other_end || (takes_twins && to->paired == move->deleted[0])) return true;
    if (takes_twins) to->paired = move->deleted[0];
    split(to->self, &shape->graph, move, to->sink);
    return spr_sink_end(to->sink, 0);
}

static void lattice_options(spr_kayles *self, spr_key key, spr_sink *sink) {
    spr_mask piece;
    unsigned squares = spr_lattice_place(self->lattice, key.words, key.count, &piece);
    (squares <= 64    ? spr_kayles_lattice_options_64
     : squares <= 128 ? spr_kayles_lattice_options_128
                      : spr_kayles_lattice_options_256)(self, &piece, sink);
}

static void options(void *player, spr_key key, spr_sink *sink) {
    spr_kayles *self = player;
    if (key.words[0] & 1) {
        (self->keys == SPR_ON_LATTICE ? lattice_options : spr_kayles_board_options)(self, key, sink);
        return;
    }
    const spr_shape *shape = spr_splitter_open(&self->splitter, key);
    spr_move_query query = {.graph = &shape->graph,
                            .twin = shape->twin.items,
                            .visit = give_option,
                            .context = &(offer){self, sink, SPR_NO_VERTEX}};
    for (; query.vertex < shape->graph.order; query.vertex++)
        if (!shape->redundant.items[query.vertex] &&
            !(self->arcs ? arc_moves(&query) : visit_node(&query, &self->deleted)))
            return;
}

static void name_node(const spr_edit *move, spr_bytes *text) {
    spr_bytes_put_decimal(text, move->deleted[0]);
}

static void name_arc(const spr_edit *move, spr_bytes *text) {
    spr_bytes_printf(text, "%u-%u", (unsigned)spr_min(move->deleted[0], move->deleted[1]),
                     (unsigned)spr_max(move->deleted[0], move->deleted[1]));
}

static bool is_easy(const spr_graph *connected) {
    if (connected->order <= EASY_VERTICES || spr_largest_degree(connected) <= 2) return true;
    uint32_t ray = spr_longest_ray(connected);
    return 2 * ray >= connected->size && connected->order - ray <= SPR_TINY_VERTICES;
}

#define KAYLES_RULES(...)                                                                                    \
    {                                                                                                        \
        .mirrors = true, .keeps_board = true, .solve = spr_graph_solve,                                      \
        .winning_move = spr_graph_winning_move, .destroy = destroy, .begin = begin, .position = position,    \
        .options = options, .is_easy = is_easy, __VA_ARGS__                                                  \
    }

static const spr_rules node_kayles_rules =
    KAYLES_RULES(.create = create_node, .least_move = 1, .endgame = endgame, .moves = node_moves,
                 .name_move = name_node);
static const spr_rules arc_kayles_rules =
    KAYLES_RULES(.create = create_arc, .least_move = 2, .moves = arc_moves, .name_move = name_arc);

const spr_game spr_node_kayles_game = {"node-kayles",
                                       "remove a vertex with its neighbours; the last move wins",
                                       SPR_WITH_GRUNDY_VALUES,
                                       &node_kayles_rules,
                                       &spr_plain_node_kayles,
                                       &spr_node_kayles_moves,
                                       .proofs = &(const spr_proof_rules){SPR_PLACING, .own = true},
                                       .cores = &spr_node_kayles_cores,
                                       .to_misere = to_misere};

const spr_game spr_arc_kayles_game = {"arc-kayles",
                                      "remove an edge with both its ends; the last move wins",
                                      SPR_WITH_GRUNDY_VALUES,
                                      &arc_kayles_rules,
                                      &spr_plain_arc_kayles,
                                      &spr_arc_kayles_moves,
                                      SPR_MULTIGRAPHS_REFUSED,
                                      .proofs = &(const spr_proof_rules){SPR_MATCHING, .own = true},
                                      .cores = &spr_arc_kayles_cores,
                                      .to_misere = to_misere};
