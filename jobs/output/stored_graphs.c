#include "jobs/output/stored_graphs.h"

#include "io/graphs/evaluate.h"
#include "io/graphs/formula.h"
#include "io/graphs/graph6.h"
#include "jobs/query/games.h"
#include "jobs/query/options.h"
#include "jobs/query/stored_play.h"
#include "solver/graph/products.h"

enum { CODE, NAMES, POSITION, ADDED };

struct spr_stored_graphs {
    spr_question question;
    spr_schema stored;
    size_t graph, g, h, product; /* places of columns, or the width of the stored rows */
    bool replays;
    spr_stored_play play;
    spr_column *columns;
    spr_cell *cells;
    spr_graph whole, factors[2];
    spr_edges edges;
    spr_bytes text, flaw, added[ADDED];
};

void spr_stored_graphs_destroy(spr_stored_graphs *self) {
    spr_graph_free(&self->whole);
    spr_graph_free(&self->factors[0]);
    spr_graph_free(&self->factors[1]);
    spr_stored_play_free(&self->play);
    spr_question_free(&self->question);
    spr_bytes_free_all(&self->text, &self->flaw, &self->added[CODE], &self->added[NAMES],
                       &self->added[POSITION]);
    spr_free_all(self->edges.items, self->columns, self->cells, self);
}

static const spr_cell *cell_named(const spr_stored_graphs *self, const char *name) {
    size_t place = spr_schema_place(self->stored, name);
    return place < self->stored.count ? &self->cells[place] : NULL;
}

/* A column that is stored already is found first, so the one that is added does no harm. */
spr_stored_graphs *spr_stored_graphs_create(const char *question, bool draws, spr_schema *schema) {
    static const spr_column added[ADDED] = {
        {.name = "graph6"}, {.name = "names"}, {.name = "position_after"}};
    size_t width = schema->count;
    spr_stored_graphs *self = SPR_NEW(
        spr_stored_graphs, .stored = *schema, .graph = spr_schema_place(*schema, "graph"),
        .g = spr_schema_place(*schema, "g"), .h = spr_schema_place(*schema, "h"),
        .product = spr_schema_place(*schema, "product"), .cells = spr_alloc(width + ADDED, sizeof(spr_cell)));
    spr_question_read(&self->question, question);
    self->play = (spr_stored_play){&self->question, .has_moves = spr_question_plays(&self->question)};
    bool has_code = cell_named(self, "graph6"),
         named = self->graph < width || (self->g < width && self->h < width && self->product < width);
    self->replays =
        self->graph < width && (spr_question_plays(&self->question) || cell_named(self, "input_names"));
    if (!named || (has_code && !(draws && self->replays))) return spr_stored_graphs_destroy(self), NULL;
    self->columns = spr_alloc(width + ADDED, sizeof *self->columns);
    memcpy(self->columns, schema->columns, width * sizeof *self->columns);
    memcpy(self->columns + width, added, sizeof added);
    *schema = (spr_schema){self->columns, width + (self->replays ? ADDED : 1)};
    return self;
}

static const char *text_at(spr_stored_graphs *self, size_t place) {
    self->text.size = 0;
    spr_cell_print(&self->cells[place], self->columns[place].type, &self->text);
    return spr_bytes_text(&self->text);
}

static bool build_expression(spr_stored_graphs *self, const char *text, spr_graph *graph, spr_error *error) {
    const spr_game *game = self->question.game;
    spr_expression expression;
    if (!spr_expression_parse(text, &expression, error)) return false;
    bool ok = (game && game->takes_digraphs ? spr_expression_build_directed
                                            : spr_expression_build)(&expression, graph, &self->flaw, error);
    spr_expression_free(&expression);
    return ok;
}

static bool build_named(spr_stored_graphs *self, size_t place, spr_graph *graph, spr_error *error) {
    const char *label = text_at(self, place);
    bool ok = spr_expression_begins(label)
                  ? build_expression(self, label, graph, error)
                  : spr_graph6_read(label, self->text.size, graph, &self->edges, &self->flaw, error);
    return ok ||
           spr_fail(error, SPR_BAD_INPUT,
                    "'%.200s' does not say what its graph is; to draw it, the file needs the column graph6",
                    label);
}

static bool build_product(spr_stored_graphs *self, spr_error *error) {
    spr_graph *g = &self->factors[0], *h = &self->factors[1];
    SPR_AUTO(spr_product_list) products = {0};
    return build_named(self, self->g, g, error) && build_named(self, self->h, h, error) &&
           (!(g->directed || h->directed) || spr_fail(error, SPR_FAILED, "a stored factor is directed")) &&
           spr_products_parse(text_at(self, self->product), &products, error) &&
           spr_product(g, h, products.items->table, &self->whole, error);
}

/* The name of a link does not say what its graph is, but before any move the stored code does. */
static bool build_start(spr_stored_graphs *self, spr_error *error) {
    size_t width = self->stored.count, code = spr_schema_place(self->stored, "graph6");
    if (self->graph == width) return build_product(self, error);
    return build_named(self, code < width && !spr_question_plays(&self->question) ? code : self->graph,
                       &self->whole, error);
}

static bool replay(spr_stored_graphs *self, spr_error *error) {
    if (!spr_stored_play_row(&self->play, &self->whole, cell_named(self, "position"),
                             cell_named(self, "input_names"), cell_named(self, "move"), error))
        return false;
    const spr_game *game = self->question.game;
    const spr_position *now = self->play.replay.now;
    const spr_naming naming = spr_replay_naming(&self->play.replay, now);
    spr_naming_print(naming, &self->added[NAMES]);
    if (now->text && spr_game_has_turns(game))
        spr_put_named(naming, now->text, &self->added[POSITION]);
    else if (now->text && (game->positions || !game->ruleset))
        spr_bytes_put_text(&self->added[POSITION], now->text);
    return true;
}

const spr_cell *spr_stored_graphs_extend(spr_stored_graphs *self, const spr_cell *cells, spr_error *error) {
    memcpy(self->cells, cells, self->stored.count * sizeof *cells);
    if (!build_start(self, error)) return NULL;
    if (!spr_question_plays_multigraphs(&self->question, self->question.game))
        spr_graph_drop_surplus(&self->whole);
    for (size_t i = 0; i < ADDED; i++) self->added[i].size = 0;
    if (self->replays && !replay(self, error)) return NULL;
    const spr_graph *graph = self->replays ? self->play.replay.now->graph : &self->whole;
    (graph->directed ? spr_graph6_write : spr_multigraph_write)(graph, &self->added[CODE]);
    for (size_t i = 0; i < ADDED; i++) self->cells[self->stored.count + i] = spr_cell_bytes(&self->added[i]);
    return self->cells;
}
