#include "io/graphs/evaluate.h"

#include <strings.h>

#include "io/graphs/classes.h"
#include "io/graphs/flaw.h"
#include "io/graphs/graph6.h"
#include "io/graphs/link_codes.h"
#include "solver/graph/bundles.h"
#include "solver/graph/constructions.h"

typedef struct evaluation {
    spr_bytes *flaw;
    spr_error *error;
    bool arcs; /* a list of edges is directed */
} evaluation;

/* The operands of a call, with repeats written out, and a place for the graph of each part. */
typedef struct operand_list {
    SPR_VECTOR(spr_operand) list;
    spr_graph *graphs;
    size_t parts;
} operand_list;

static const spr_construction *construction_named(const char *name) {
    const spr_construction *kinds = spr_constructions().items;
    for (size_t i = 0; i < spr_constructions().count; i++)
        if (strcasecmp(name, kinds[i].name) == 0) return &kinds[i];
    return NULL;
}

const char *spr_usage_of(const char *name) {
    const spr_generator *generators = spr_generators().items;
    for (size_t i = 0; i < spr_generators().count; i++)
        if (strcasecmp(name, generators[i].name) == 0) return generators[i].usage;
    const spr_construction *kind = construction_named(name);
    return kind ? kind->usage : NULL;
}

static bool refuse_name(const char *name, spr_error *error) {
    spr_names kinds = spr_constructions(), generators = spr_generators();
    size_t count = kinds.count + generators.count;
    SPR_AUTO_FREE const char **names = spr_alloc(count, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = i < kinds.count ? spr_names_at(kinds, i) : spr_names_at(generators, i - kinds.count);
    spr_names_find((spr_names){kinds.noun, names, count, sizeof *names}, name, error);
    return false;
}

bool spr_expression_check_names(const spr_expression *expression, spr_error *error) {
    if (expression->kind == SPR_EXPRESSION_CALL && !spr_usage_of(expression->name))
        return refuse_name(expression->name, error);
    for (size_t i = 0; i < expression->parts.count; i++)
        if (!spr_expression_check_names(&expression->parts.items[i], error)) return false;
    return true;
}

/* The parser has left the text as "0-1,1-2=5". Two copies of an edge are enough to name a flaw. */
static bool read_edges(const char *text, spr_graph *graph, spr_edges *edges, evaluation *context) {
    SPR_AUTO_FREE spr_bundles bundles = {0};
    uint64_t order = 0, size = 0;
    for (char *end = NULL, next = ','; next; next = *end, text = end + 1) {
        uint64_t a = strtoull(text, &end, 10), b = strtoull(end + 1, &end, 10),
                 weight = *end == '=' ? strtoull(end + 1, &end, 10) : 1;
        order = spr_max(order, spr_max(a, b) + 1);
        if (!spr_graph_fits(order, size += weight, context->error)) return false;
        *SPR_PUSH(&bundles) = spr_bundle_of((uint32_t)a, (uint32_t)b, (uint32_t)weight);
        for (uint64_t i = 0; i < spr_min(weight, 2); i++)
            *SPR_PUSH(edges) = (spr_edge){(uint32_t)a, (uint32_t)b};
    }
    spr_flaw_note(graph, (uint32_t)order, edges, context->arcs, context->flaw);
    if (size == edges->count || context->arcs) return true;
    spr_bundles_tidy(&bundles);
    spr_graph_set_bundles(graph, (uint32_t)order, &bundles);
    return true;
}

static bool read_code(const char *text, spr_graph *graph, spr_edges *edges, evaluation *context) {
    uint32_t order = 0;
    if (!spr_code_read(text, &order, edges, context->error)) return false;
    spr_flaw_note(graph, order, edges, false, context->flaw);
    return true;
}

static bool read_literal(const spr_expression *literal, spr_graph *graph, spr_operand *result,
                         evaluation *context) {
    spr_graph measured = {0}, *read = graph ? graph : &measured;
    SPR_AUTO_FREE spr_edges edges = {0};
    const char *text = literal->literal;
    bool ok = strcmp(literal->name, "edges") == 0 ? read_edges(text, read, &edges, context)
              : strcmp(literal->name, "pd") == 0
                  ? read_code(text, read, &edges, context)
                  : spr_graph6_read(text, strlen(text), read, &edges, context->flaw, context->error);
    *result = spr_operand_of(read);
    result->graph = graph;
    spr_graph_free(&measured);
    return ok;
}

static bool evaluate(const spr_expression *expression, spr_graph *graph, spr_operand *result,
                     evaluation *context);

static bool gather(const spr_expression *call, bool building, operand_list *operands, evaluation *context) {
    operands->list.count = 0;
    if (building) operands->graphs = spr_alloc(operands->parts = call->parts.count, sizeof(spr_graph));
    for (size_t i = 0; i < call->parts.count; i++) {
        const spr_expression *part = &call->parts.items[i];
        spr_operand operand = {.number = 1};
        if (part->kind == SPR_EXPRESSION_REPEAT && !evaluate(&part->parts.items[1], NULL, &operand, context))
            return false;
        if (part->kind == SPR_EXPRESSION_REPEAT) part = &part->parts.items[0];
        uint64_t copies = operand.number;
        if (copies > SPR_MOST_OPERANDS - operands->list.count)
            return spr_fail(context->error, SPR_BAD_INPUT, "too large: the limit is %d arguments",
                            SPR_MOST_OPERANDS);
        if (building && !copies) continue;
        if (!evaluate(part, building ? &operands->graphs[i] : NULL, &operand, context)) return false;
        while (copies--) *SPR_PUSH(&operands->list) = operand;
    }
    return true;
}

static bool measure_call(const spr_expression *call, const spr_construction *kind, operand_list *operands,
                         spr_operand *result, evaluation *context) {
    /* An operand whose edges matter is built only once the result is known to have few enough vertices. */
    for (int building = 0; building <= kind->reads_graphs && !result->unknown; building++)
        if (!gather(call, building, operands, context) ||
            !spr_construction_measure(kind, operands->list.items, operands->list.count, result,
                                      context->error))
            return false;
    return true;
}

static bool evaluate_call(const spr_expression *call, spr_graph *graph, spr_operand *result,
                          evaluation *context) {
    const spr_construction *kind = construction_named(call->name);
    if (!kind && !graph && call->pending)
        return *result = (spr_operand){.is_graph = true, .unknown = true}, true;
    if (!kind) return refuse_name(call->name, context->error);
    if (!call->parts.count)
        return spr_fail(context->error, SPR_BAD_INPUT, "too few arguments; write %s", kind->usage);
    operand_list operands = {0};
    bool was_flawless = context->flaw && !context->flaw->size;
    bool ok = graph ? gather(call, true, &operands, context) &&
                          spr_construction_build(kind, operands.list.items, operands.list.count, graph,
                                                 context->error)
                    : measure_call(call, kind, &operands, result, context);
    if (graph) *result = spr_operand_of(graph);
    /* Subdividing or deleting may have mended an operand's flaw, or renumbered it. */
    if (ok && graph && was_flawless && kind->reads_graphs && !graph->lost_surplus) context->flaw->size = 0;
    if (ok && graph && graph->surplus.count) spr_flaw_note_edge(*graph->surplus.items, false, context->flaw);
    for (size_t i = 0; i < operands.parts; i++) spr_graph_free(&operands.graphs[i]);
    spr_free_all(operands.graphs, operands.list.items);
    return ok;
}

/* Only measures if `graph` is NULL. */
static bool evaluate(const spr_expression *expression, spr_graph *graph, spr_operand *result,
                     evaluation *context) {
    *result = (spr_operand){.number = expression->value};
    if (expression->kind == SPR_EXPRESSION_NUMBER || expression->value) return true;
    if (expression->kind == SPR_EXPRESSION_GROWING)
        return spr_fail(context->error, SPR_BAD_INPUT,
                        "the letter n grows only in the command 'sequence'; here write a number, or a range "
                        "such as 3..9");
    return expression->literal ? read_literal(expression, graph, result, context)
                               : evaluate_call(expression, graph, result, context);
}

bool spr_expression_measure(const spr_expression *expression, spr_operand *size, spr_error *error) {
    return evaluate(expression, NULL, size, &(evaluation){.error = error});
}

bool spr_expression_build(const spr_expression *expression, spr_graph *graph, spr_bytes *flaw,
                          spr_error *error) {
    spr_operand size;
    return spr_expression_measure(expression, &size, error) &&
           evaluate(expression, graph, &size, &(evaluation){.flaw = flaw, .error = error});
}

bool spr_expression_build_directed(const spr_expression *expression, spr_graph *graph, spr_bytes *flaw,
                                   spr_error *error) {
    if (!expression->literal) return spr_expression_build(expression, graph, flaw, error);
    return read_literal(expression, graph, &(spr_operand){0},
                        &(evaluation){.flaw = flaw, .error = error, .arcs = true});
}

bool spr_expression_locate(const spr_expression *expression, spr_error *error) {
    SPR_AUTO(spr_bytes) text = {0};
    spr_expression_print(expression, false, &text);
    spr_error_locate(error, "at %s", spr_bytes_text(&text));
    return false;
}
