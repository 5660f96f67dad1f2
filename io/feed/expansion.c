#include "io/feed/expansion.h"

#include "io/graphs/evaluate.h"
#include "io/graphs/generators.h"
#include "io/graphs/graph6.h"
#include "solver/graph/constructions.h"

enum { MOST_KEPT = 1 << 17 };

/* The combinations are counted off like an odometer. Each wheel is a range, or the graphs of all the classes
 * of a generator. */
typedef struct wheel {
    spr_expression *node;
    const spr_generator *generator;
    spr_generation run;
    spr_bytes kept;   /* the graphs, if they are few, since they may come round again and again */
    uint64_t taken;   /* from the programs, on this round */
    bool replays;     /* `kept` has them all */
    spr_reader ahead; /* the rest of the kept graphs */
} wheel;

struct spr_expansion {
    spr_expression expression;
    SPR_VECTOR(wheel) wheels;
    char *text;
    bool generates, counted, ended;
    uint64_t total, done; /* a generator whose graphs are not counted adds no factor to `total` */
    spr_piece piece;      /* the next one, if the whole expression is a generator */
    spr_graph graph;
    spr_edges edges;
};

bool spr_expression_varies(const spr_expression *expression) {
    if (expression->kind == SPR_EXPRESSION_NUMBER) return expression->first != expression->last;
    for (size_t i = 0; i < expression->parts.count; i++)
        if (spr_expression_varies(&expression->parts.items[i])) return true;
    return spr_generator_of(expression) != NULL;
}

static bool add_wheels(spr_expansion *self, spr_expression *node, spr_error *error) {
    const spr_generator *generator = spr_generator_of(node);
    uint64_t count = 1;
    if (generator) {
        if (!spr_generator_check(node, error)) return false;
        count = spr_generator_count(node);
        if (count == SPR_UNCOUNTED) self->counted = false, count = 1;
        *SPR_PUSH(&self->wheels) = (wheel){.node = node, .generator = generator};
        self->generates = true;
    } else if (node->kind == SPR_EXPRESSION_NUMBER && node->first != node->last) {
        count = spr_expression_count(node);
        *SPR_PUSH(&self->wheels) = (wheel){.node = node};
    }
    for (size_t i = 0; !generator && i < node->parts.count; i++)
        if (!add_wheels(self, &node->parts.items[i], error)) return false;
    return (!__builtin_mul_overflow(self->total, count, &self->total) && self->total <= SPR_MOST_COUNTED) ||
           spr_fail(error, SPR_BAD_INPUT, "too large: the limit is 10^18 graphs in one expression");
}

static void stand_at(spr_expression *generator, const char *graph6) {
    free(generator->literal);
    generator->literal = spr_copy_text(graph6, strlen(graph6));
}

/* Every class that is not restricted has a path, so a fault found with that is real, and finding it starts no
 * program. */
static bool stand_at_path(spr_expansion *self, const wheel *each, uint64_t order, spr_error *error) {
    const spr_construction *path = spr_names_find(spr_constructions(), "path", error);
    if (!spr_construction_build(path, &(spr_operand){.number = order + each->generator->by_edges}, 1,
                                &self->graph, error))
        return false;
    if (each->generator->directed) {
        self->edges.count = 0;
        spr_graph_list_edges(&self->graph, 0, &self->edges);
        spr_graph_set_arcs(&self->graph, self->graph.order, self->edges.items, self->edges.count);
    }
    SPR_AUTO(spr_bytes) text = {0};
    spr_graph6_write(&self->graph, &text);
    stand_at(each->node, spr_bytes_text(&text));
    return true;
}

/* No graph is sure to be in a restricted class, so the sizes that depend on one are checked as they come. */
static bool check_end(spr_expansion *self, bool last, spr_error *error) {
    for (const wheel *each = self->wheels.items; each < self->wheels.items + self->wheels.count; each++) {
        each->node->pending = each->generator && spr_is_restricted(each->generator);
        if (each->node->pending) continue;
        spr_expression *range = each->generator ? each->node->parts.items : each->node;
        range->value = last ? spr_range_last(range) : range->first;
        if (each->generator && !stand_at_path(self, each, range->value, error)) return false;
    }
    if (spr_expression_measure(&self->expression, &(spr_operand){0}, error)) return true;
    return self->total > 1 && spr_expression_locate(&self->expression, error);
}

static spr_expansion *create(spr_expression *expression, bool grows, spr_error *error) {
    spr_expansion *self = SPR_NEW(spr_expansion, .expression = *expression, .counted = true, .total = 1);
    *expression = (spr_expression){0};
    bool ok = add_wheels(self, &self->expression, error);
    spr_expression_seek(&self->expression, 0);
    if (!ok ||
        (!grows && (!check_end(self, false, error) || (self->total > 1 && !check_end(self, true, error))))) {
        spr_expansion_destroy(self);
        return NULL;
    }
    self->counted |= !self->total;
    spr_expression_seek(&self->expression, 0);
    SPR_AUTO(spr_bytes) text = {0};
    spr_expression_print(&self->expression, true, &text);
    self->text = spr_copy_text((const char *)text.data, text.size);
    return self;
}

spr_expansion *spr_expansion_create(spr_expression *expression, spr_error *error) {
    return create(expression, false, error);
}
spr_expansion *spr_expansion_create_growing(spr_expression *expression, spr_error *error) {
    return create(expression, true, error);
}

void spr_expansion_destroy(spr_expansion *self) {
    if (!self) return;
    for (size_t i = 0; i < self->wheels.count; i++) {
        wheel *each = &self->wheels.items[i];
        spr_generation_stop(&each->run);
        spr_bytes_free(&each->kept);
    }
    free(self->wheels.items);
    spr_expression_free(&self->expression);
    spr_graph_free(&self->graph);
    spr_free_all(self->edges.items, self->text, self);
}

bool spr_expansion_is_counted(const spr_expansion *self) { return self->counted; }
uint64_t spr_expansion_total(const spr_expansion *self) { return self->counted ? self->total : 0; }
const char *spr_expansion_text(const spr_expansion *self) { return self->text; }
bool spr_expansion_generates(const spr_expansion *self) { return self->generates; }
bool spr_expansion_ended(const spr_expansion *self) { return self->ended; }

static bool start_class(wheel *each, spr_class class, spr_error *error) {
    return spr_generation_start(&each->run, (spr_piece){class, .count = 1}, error);
}

/* Gives the next line of the wheel's programs, one class after another, or NULL after the last. */
static bool next_line(wheel *each, const char **line, size_t *length, spr_error *error) {
    for (spr_class class; spr_generation_next(&each->run, line, length, error);) {
        if (*line || !spr_class_next(each->node, &class)) return true;
        if (!start_class(each, class, error)) break;
    }
    return false;
}

static bool take_graph(spr_expansion *self, wheel *each, bool *turned, spr_error *error) {
    const char *line = NULL;
    size_t length = 0;
    if (!next_line(each, &line, &length, error)) return false;
    *turned = line != NULL;
    each->replays = !line && each->taken <= MOST_KEPT;
    if (!line) return true;
    if (!spr_generation_read(&each->run, line, length, &self->graph, &self->edges, error)) return false;
    SPR_AUTO(spr_bytes) graph6 = {0};
    spr_multigraph_write(&self->graph, &graph6);
    stand_at(each->node, spr_bytes_text(&graph6));
    if (++each->taken <= MOST_KEPT) spr_bytes_put_string(&each->kept, each->node->literal);
    return true;
}

/* Advances a wheel. `turned` is false if the wheel stood at its last value. */
static bool turn(spr_expansion *self, wheel *each, bool *turned, spr_error *error) {
    if (each->generator && !each->replays) return take_graph(self, each, turned, error);
    *turned = each->generator ? each->ahead.left > 0 : spr_expression_advance(each->node);
    if (each->generator && *turned) stand_at(each->node, spr_reader_string(&each->ahead, NULL));
    return true;
}

/* Sets a wheel to its first value. `found` is false if it has none. */
static bool restart(spr_expansion *self, wheel *each, bool *found, spr_error *error) {
    spr_class class;
    *found = !each->generator || spr_class_first(each->node, &class);
    if (!each->generator || !*found) return true;
    if (!each->replays) each->kept.size = each->taken = 0;
    each->ahead = spr_reader_of(&each->kept);
    return (each->replays || start_class(each, class, error)) && turn(self, each, found, error);
}

/* Moves to the next combination, or to the first while none is done. No wheel depends on another, so one that
 * has no value leaves the whole expression without any. */
static bool step(spr_expansion *self, bool *found, spr_error *error) {
    size_t moved = self->done ? self->wheels.count : 0;
    for (*found = !self->done && self->total; moved; moved--) {
        if (!turn(self, &self->wheels.items[moved - 1], found, error)) return false;
        if (*found) break;
    }
    for (size_t i = moved; *found && i < self->wheels.count; i++)
        if (!restart(self, &self->wheels.items[i], found, error)) return false;
    return true;
}

/* A known total ends the expansion with its last graph, once the programs have ended there too. */
static bool end_at_total(spr_expansion *self, spr_error *error) {
    for (wheel *each = self->wheels.items; each < self->wheels.items + self->wheels.count; each++) {
        bool more = false;
        if (each->generator && !turn(self, each, &more, error)) return false;
        if (more)
            return spr_fail(error, SPR_FAILED, "%s wrote more graphs than there are",
                            each->generator->program);
    }
    return self->ended = true;
}

bool spr_expansion_step(spr_expansion *self, spr_expression **combination, spr_error *error) {
    bool found = false;
    if (!step(self, &found, error)) return false;
    *combination = found ? &self->expression : NULL;
    self->ended = !found;
    self->done += found;
    return !found || !self->counted || self->done < self->total || end_at_total(self, error);
}

static bool next_list(spr_expansion *self, spr_bytes *chunk, spr_error *error) {
    size_t limit = chunk->size + SPR_CHUNK_BYTES;
    uint64_t end = self->done + spr_chunk_quota(self->done, SPR_CHUNK_GRAPHS);
    while (!self->ended && self->done < end && chunk->size < limit) {
        spr_expression *combination = NULL;
        if (!spr_expansion_step(self, &combination, error)) return false;
        if (!combination) break;
        spr_expression_print(combination, false, chunk);
        spr_bytes_put_char(chunk, '\0');
    }
    return true;
}

static void next_range(spr_expansion *self, spr_bytes *chunk) {
    uint64_t count = spr_min(spr_chunk_quota(self->done, SPR_RANGE_GRAPHS), self->total - self->done);
    spr_bytes_put_string(chunk, self->text);
    spr_bytes_put_numbers(chunk, self->done, count);
    self->done += count;
    self->ended = self->done == self->total;
}

static void next_piece(spr_expansion *self, spr_bytes *chunk) {
    spr_piece *piece = &self->piece;
    spr_class class;
    if (!piece->count && spr_class_first(&self->expression, &class)) *piece = spr_first_piece(class);
    spr_piece_write(*piece, chunk);
    if (++piece->index < piece->count) return;
    self->ended = !spr_class_next(&self->expression, &class);
    if (!self->ended) *piece = spr_first_piece(class);
}

/* A generator without a class has no piece, and gives an empty list instead. */
bool spr_expansion_next(spr_expansion *self, const spr_heading *heading, spr_bytes *chunk, spr_error *error) {
    bool in_pieces = spr_generator_of(&self->expression) && self->total;
    spr_chunk_kind kind = in_pieces ? SPR_CHUNK_PIECE : self->generates ? SPR_CHUNK_LISTED : SPR_CHUNK_RANGE;
    spr_heading_write(kind, heading, chunk);
    if (kind == SPR_CHUNK_LISTED) return next_list(self, chunk, error);
    (in_pieces ? next_piece : next_range)(self, chunk);
    return true;
}
