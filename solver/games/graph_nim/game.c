/* Graph Nim, after Low and Chan: a move removes one or more edges at one vertex. */
#include "solver/games/game.h"
#include "base/key_set.h"
#include "solver/games/graph_nim/moves.h"
#include "solver/games/graph_nim/multi.h"
#include "solver/games/graph_nim/windmills.h"
#include "solver/games/splitter.h"
#include "solver/graph/keys/outline.h"
#include "solver/search/questions.h"
#include "solver/sequence/legs.h"
#include "solver/sequence/short_spiders.h"
#include "solver/sequence/term_cache.h"

extern const spr_core_rules spr_graph_nim_cores;        /* cores.c */
extern const struct spr_plain_game spr_plain_graph_nim; /* plain.c */

enum {
    EASY_EDGES = 18,
    EASY_ROOTED_EDGES = 21,
    EASY_CORE_EDGES = 64,
    FEW_CUTS = 1024,
    WINDMILL_LINKS = 12,
    SYMMETRIES_PER_EDGE = 64,
    LEAVES_PER_EDGE = 16
};

typedef struct player {
    spr_splitter splitter;
    spr_cuts cuts;
    spr_budget *budget;
    spr_term_cache *term_cache; /* made when the first large piece needs it */
    spr_multi_player multi;
} player;

static void *create(spr_stop_check *stop_check, spr_budget *budget) {
    return SPR_NEW(player, .splitter.stop_check = stop_check, .budget = budget,
                   .multi.boxes = {stop_check, budget, {0}});
}

static void destroy(void *context) {
    SPR_AUTO_FREE player *self = context;
    spr_splitter_free(&self->splitter);
    spr_cuts_free(&self->cuts);
    spr_multi_player_free(&self->multi);
    if (self->term_cache) spr_term_cache_destroy(self->term_cache);
}

/* A star is a heap of Nim. */
static inline void small_piece(void *context, const uint64_t *rows, uint64_t vertices, spr_sink *sink) {
    player *self = context;
    uint32_t ends = 0, largest = 0;
    for (uint64_t rest = vertices; rest;) {
        uint32_t degree = spr_count_bits(rows[spr_pop_bit(&rest)] & vertices);
        ends += degree;
        largest = degree > largest ? degree : largest;
    }
    if (ends == 2 * largest)
        spr_sink_nimber(sink, largest);
    else
        spr_sink_part(sink, spr_shape_of_rows(&self->splitter.shaper, rows, vertices, ends / 2), ends / 2);
}

static uint32_t legs_term(player *self, spr_growth_kind kind, const spr_legs *legs, uint32_t index) {
    return spr_term_cache_term(self->term_cache, kind, spr_legs_core(legs), (spr_core){0}, index);
}

/* The longest leg is the ray, unless it is the leaves of a broom that have grown far. */
static uint32_t spider_value(player *self, const spr_numbers *legs) {
    uint32_t others = (uint32_t)legs->count - 1, longest = legs->items[others];
    if (longest == 1) return others + 1;
    if (legs->items[others - 1] == 1 && others < LEAVES_PER_EDGE * longest)
        return spr_term_cache_broom(self->term_cache, others, longest);
    if (legs->items[others - 1] == 1)
        return legs_term(self, SPR_LEAVES, &(spr_legs){longest, 0, {{longest, 1}}}, others);
    if (longest <= SPR_SHORT_LEG && others >= 2 * longest)
        return spr_short_spider_value(legs, spr_term_cache_rule(self->term_cache), self->splitter.stop_check,
                                      self->budget);
    spr_legs core = {0};
    for (uint32_t i = 0; i < others; i++) spr_legs_add(&core, legs->items[i], 1);
    return legs_term(self, SPR_TAIL, &core, longest);
}

static void large_piece(void *context, const spr_graph *piece, spr_sink *sink) {
    player *self = context;
    if (spr_sink_search(sink)->rules->misere) {
        if (spr_largest_degree(piece) == piece->size)
            spr_sink_nimber(sink, piece->size);
        else
            spr_sink_part(sink, spr_shape_of(&self->splitter.shaper, piece), piece->size);
        return;
    }
    if (!self->term_cache)
        self->term_cache =
            spr_term_cache_create(&spr_graph_nim_cores, self->splitter.stop_check, self->budget);
    spr_numbers *legs = &self->splitter.legs;
    bool spider = spr_outline_of(piece, legs) == SPR_OUTLINE_SPIDER && spr_legs_fit(legs);
    uint32_t value = spider ? spider_value(self, legs) : 0;
    spr_windmill windmill;
    if (spider ||
        (spr_windmill_of(piece, &windmill) &&
         spr_windmill_value(windmill, self->splitter.stop_check, self->budget, &value)) ||
        spr_term_cache_graph(self->term_cache, piece, &value))
        spr_sink_nimber(sink, value);
    else
        spr_sink_part(sink, spr_shape_of(&self->splitter.shaper, piece), piece->size);
}

static void split(void *context, const spr_graph *graph, const spr_edit *edit, spr_sink *sink) {
    player *self = context;
    spr_split(&self->splitter, graph, edit, small_piece, large_piece, self, sink);
}

static bool give_option(player *self, const spr_graph *graph, const spr_edit *move, spr_sink *sink) {
    split(self, graph, move, sink);
    return spr_sink_end(sink, 0);
}

/* A small graph is offered to the sequence engine only here, as a whole position: testing every piece during
 * the search would cost too much. */
static void position(void *context, const spr_graph *graph, const spr_edit *edit, spr_sink *sink) {
    player *self = context;
    if (edit && edit->state) {
        spr_multi_position(&self->multi, edit->state, (spr_simple_engine){position, self}, sink);
        return;
    }
    uint32_t links = 1;
    for (uint32_t v = 0; v < graph->order; v++) links += spr_degree(graph, v) == 2;
    bool may_be_windmill = links > WINDMILL_LINKS && spr_largest_degree(graph) >= WINDMILL_LINKS;
    if (graph->order > SPR_WORD_TREE_VERTICES ||
        !(may_be_windmill || spr_is_dense_with_chain(graph, links))) {
        split(self, graph, edit, sink);
        return;
    }
    spr_splitter *splitter = &self->splitter;
    spr_pieces_find(&splitter->pieces, graph, edit);
    for (size_t i = 0; i < spr_pieces_count(&splitter->pieces); i++) {
        spr_piece_extract(&splitter->pieces, i, &splitter->piece);
        if (splitter->piece.size > splitter->piece.order)
            large_piece(self, &splitter->piece, sink);
        else
            small_piece(self, splitter->piece.rows, spr_low_bits(splitter->piece.order), sink);
    }
}

/* Adds to `found` the graphs that lack one edge at the root, vertex 0: one for each orbit of those edges. */
static void add_smaller(spr_shaper *shaper, const spr_graph *graph, spr_key_set *found) {
    SPR_AUTO_FREE spr_numbers ends = {0};
    SPR_AUTO_FREE spr_edges edges = {0};
    SPR_AUTO(spr_graph) smaller = {0};
    spr_shape_labelled(shaper, graph, 0);
    for (uint32_t i = 0; i < spr_degree(graph, 0); i++)
        if (!shaper->canon.redundant[spr_neighbours(graph, 0)[i]]) *SPR_PUSH(&ends) = i;
    for (size_t i = 0; i < ends.count; i++) {
        edges.count = 0;
        spr_graph_list_edges(graph, 0, &edges); /* those at the root come first */
        edges.items[ends.items[i]] = edges.items[--edges.count];
        spr_graph_set_edges(&smaller, graph->order, edges.items, edges.count);
        spr_key key = spr_shape_labelled(shaper, &smaller, 0);
        spr_key_set_add(found, key.words, key.count * sizeof *key.words);
    }
}

/* For a hub whose lobes are alike but not twins: cuts one edge at a time, and merges isomorphic results. */
static bool cut_lobes(player *self, const spr_graph *graph, uint32_t hub, spr_sink *sink) {
    spr_shaper *shaper = &self->splitter.shaper;
    SPR_AUTO(spr_key_set) found = {0};
    SPR_AUTO(spr_graph) rooted = {0};
    spr_key key = spr_shape_labelled(shaper, graph, hub);
    spr_key_set_add(&found, key.words, key.count * sizeof *key.words);
    bool more = true;
    for (size_t i = 0, bytes = 0; more && i < spr_key_set_count(&found); i++) {
        key.words = spr_key_set_at(&found, i, &bytes);
        key.count = bytes / sizeof *key.words;
        spr_shape_decode(shaper, key, &rooted);
        add_smaller(shaper, &rooted, &found);
        more = spr_keep_going(self->splitter.stop_check, 100 * (uint64_t)graph->order) &&
               (!i || give_option(self, &rooted, NULL, sink));
        if (found.keys.size > self->budget->limit / 16)
            more = spr_request_stop(self->splitter.stop_check, SPR_STOP_MEMORY);
    }
    return more;
}

static bool cut_at(player *self, const spr_shape *shape, uint32_t hub, spr_sink *sink) {
    const spr_graph *graph = &shape->graph;
    const spr_edit *move = &self->cuts.move;
    if (spr_cuts_begin(&self->cuts, graph, shape->twin.items, hub) > FEW_CUTS &&
        shape->symmetries >= (double)SYMMETRIES_PER_EDGE * spr_degree(graph, hub))
        return cut_lobes(self, graph, hub, sink);
    while (spr_cuts_next(&self->cuts))
        if (!spr_cut_is_repeated(shape, move) && !give_option(self, graph, move, sink)) return false;
    return true;
}

static void options(void *context, spr_key key, spr_sink *sink) {
    player *self = context;
    if (!spr_key_is_shape(key)) {
        spr_multi_options(&self->multi, key, (spr_simple_engine){split, self}, sink);
        return;
    }
    const spr_shape *shape = spr_splitter_open(&self->splitter, key);
    for (uint32_t v = 0; v < shape->graph.order; v++)
        if (!shape->redundant.items[v] && !cut_at(self, shape, v, sink)) return;
}

static bool is_easy(const spr_graph *connected) {
    if (connected->size <= EASY_EDGES) return true;
    uint32_t ray = connected->order > SPR_WORD_TREE_VERTICES ? spr_longest_ray(connected) : 0;
    if (2 * ray >= connected->size && connected->size - ray <= EASY_ROOTED_EDGES) return true;
    SPR_AUTO_FREE spr_numbers legs = {0};
    spr_outline_kind kind = spr_outline_of(connected, &legs);
    bool easy = kind != SPR_OUTLINE_OTHER;
    if (legs.count) {
        uint32_t core = connected->size - legs.items[legs.count - 1];
        easy = core + 1 == legs.count || (core <= EASY_CORE_EDGES && legs.count <= 4);
    }
    return easy;
}

/* Only under --multi does a graph still have its surplus here. */
static uint32_t solve(spr_solver *solver, unsigned side, uint32_t target) {
    spr_multi_player *multi = &((player *)solver->search.player)->multi;
    if (!solver->begun && multi->boxes.kept.count) spr_boxes_forget(&multi->boxes);
    return solver->graph->surplus.count ? spr_multi_solve(multi, solver, target)
                                        : spr_graph_solve(solver, side, target);
}

static bool winning_move(spr_solver *solver, unsigned side, spr_bytes *name) {
    return solver->graph->surplus.count
               ? spr_multi_winning_move(&((player *)solver->search.player)->multi, solver, name)
               : spr_graph_winning_move(solver, side, name);
}

static const spr_rules rules = {
    .mirrors = true,
    .settings = "", /* the options only say how the input is read */
    .admits = spr_multi_admits,
    .solve = solve,
    .winning_move = winning_move,
    .by_mex = true,
    .least_move = 1,
    .layered = true,
    .create = create,
    .destroy = destroy,
    .position = position,
    .options = options,
    .moves = spr_graph_nim_moves,
    .name_move = spr_graph_nim_name_move,
    .is_easy = is_easy,
};

/* Every move removes an edge, so no value exceeds their number. */
static spr_cell find_discrepancy(spr_solver *solver, spr_bytes *text) {
    int64_t edges = solver->graph->size + (int64_t)solver->graph->surplus.count;
    return (void)text, spr_cell_integer(edges - spr_solver_value(solver));
}

static const spr_game_column columns[] = {
    {{"discrepancy", SPR_INTEGER, "the number of edges less the Grundy value"},
     SPR_COST_VALUE,
     .find = find_discrepancy},
    {.find = NULL}};

static bool read_options(const spr_game *game SPR_UNUSED, const spr_named_texts *given,
                         unsigned costs SPR_UNUSED, void *settings SPR_UNUSED, spr_bytes *normal_form,
                         spr_error *error) {
    const char *multi = spr_named_text_find(given, "multi"), *ways = spr_named_text_find(given, "both-ways");
    if (multi) spr_bytes_put_text(normal_form, " --multi");
    if (!ways) return true;
    spr_bytes_printf(normal_form, " --both-ways %s", ways);
    if (!multi) return spr_fail(error, SPR_BAD_INPUT, "--both-ways needs --multi");
    return strcmp(ways, "once") == 0 || strcmp(ways, "twice") == 0 ||
           spr_fail(error, SPR_BAD_INPUT, "--both-ways '%.60s': expected once or twice", ways);
}

static const spr_game_option option_table[] = {
    {"multi", NULL, "Graph Nim: repeated edges and whole weights count as parallel edges"},
    {"both-ways", "HOW", "with --multi: an edge that a file lists from both ends counts once or twice"},
    {0}};
static const spr_game_options game_options = {"graph-nim", option_table, .read = read_options};

const spr_game spr_graph_nim_game = {"graph-nim",
                                     "remove one or more edges at one vertex; the last move wins",
                                     SPR_WITH_GRUNDY_VALUES,
                                     &rules,
                                     &spr_plain_graph_nim,
                                     &spr_graph_nim_move_rules,
                                     SPR_MULTIGRAPHS_REFUSED,
                                     .options = &game_options,
                                     .columns = columns,
                                     .proofs = &(const spr_proof_rules){SPR_CUTTING, .own = true},
                                     .cores = &spr_graph_nim_cores,
                                     .to_misere = spr_misere_by_parts};
