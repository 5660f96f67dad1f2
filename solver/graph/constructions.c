#include "solver/graph/constructions.h"

#include <pthread.h>

#include "solver/graph/named_families.h"
#include "solver/graph/operators.h"

/* Both tables as one list, which is what messages and `list` go through. */
static SPR_VECTOR(spr_construction) registry;

static void fill_registry(void) {
    const spr_names tables[] = {spr_named_families(), spr_operators()};
    for (size_t i = 0; i < SPR_COUNT(tables); i++)
        for (size_t j = 0; j < tables[i].count; j++)
            *SPR_PUSH(&registry) = ((const spr_construction *)tables[i].items)[j];
}

spr_names spr_constructions(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_registry);
    return (spr_names){"family", registry.items, registry.count, sizeof *registry.items};
}

static bool check_operands(const spr_construction *kind, const spr_operand *operands, size_t count,
                           spr_error *error) {
    size_t named = strspn(kind->takes, "GnN");
    char mark = kind->takes[named];
    bool few = count < named - (mark != '\0');
    if (few || (count > named && mark != '*'))
        return spr_fail(error, SPR_BAD_INPUT, "too %s arguments; write %s", few ? "few" : "many",
                        kind->usage);
    for (size_t i = 0; i < count; i++) {
        char letter = kind->takes[spr_min(i, named - 1)];
        bool graph = letter == 'G';
        if (graph != operands[i].is_graph)
            return spr_fail(error, SPR_BAD_INPUT, "argument %zu must be a %s; write %s", i + 1,
                            graph ? "graph" : "number", kind->usage);
        if (operands[i].directed)
            return spr_fail(error, SPR_BAD_INPUT, "argument %zu is directed, and %s takes undirected graphs",
                            i + 1, kind->name);
        if (letter == 'n' && !spr_graph_fits(operands[i].number, 0, error)) return false;
    }
    return true;
}

static bool run(const spr_construction *kind, spr_draft *draft, spr_graph *graph) {
    if (!check_operands(kind, draft->operands, draft->count, draft->error)) return false;
    draft->variant = kind->variant;
    draft->building = graph != NULL;
    kind->make(draft);
    return spr_draft_finish(draft, graph);
}

bool spr_construction_measure(const spr_construction *kind, const spr_operand *operands, size_t count,
                              spr_operand *result, spr_error *error) {
    *result = (spr_operand){.is_graph = true};
    for (size_t i = 0; i < count; i++) result->unknown |= operands[i].unknown;
    if (result->unknown) return check_operands(kind, operands, count, error);
    spr_draft draft = {.operands = operands, .count = count, .error = error};
    bool ok = run(kind, &draft, NULL);
    *result = (spr_operand){.is_graph = true, .order = draft.order, .size = draft.size};
    return ok;
}

bool spr_construction_build(const spr_construction *kind, const spr_operand *operands, size_t count,
                            spr_graph *graph, spr_error *error) {
    spr_draft draft = {.operands = operands, .count = count, .error = error};
    return run(kind, &draft, graph);
}
