#include "solver/graph/constructions.h"

#include <string.h>

#include "solver/graph/operators.h"

static bool check_operands(const spr_construction *kind, const spr_operand *operands, size_t count,
                           spr_error *error) {
    size_t named = strspn(kind->takes, "Gn");
    char mark = kind->takes[named];
    bool few = count < named - (mark != '\0');
    if (few || (count > named && mark != '*'))
        return spr_fail(error, SPR_BAD_INPUT, "too %s arguments; write %s", few ? "few" : "many",
                        kind->usage);
    for (size_t i = 0; i < count; i++) {
        bool graph = kind->takes[spr_min(i, named - 1)] == 'G';
        if (graph != operands[i].is_graph)
            return spr_fail(error, SPR_BAD_INPUT, "argument %zu must be a %s; write %s", i + 1,
                            graph ? "graph" : "number", kind->usage);
        if (operands[i].directed)
            return spr_fail(error, SPR_BAD_INPUT, "argument %zu is directed, and %s takes undirected graphs",
                            i + 1, kind->name);
        if (!spr_graph_fits(operands[i].number, 0, error)) return false;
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
    spr_draft draft = {.operands = operands, .count = count, .error = error};
    bool ok = run(kind, &draft, NULL);
    *result = (spr_operand){.is_graph = true, .order = draft.order, .size = draft.size};
    return ok;
}

bool spr_construction_reads_degrees(const spr_construction *kind) { return kind->make == spr_operator_line; }

bool spr_construction_build(const spr_construction *kind, const spr_operand *operands, size_t count,
                            spr_graph *graph, spr_error *error) {
    spr_draft draft = {.operands = operands, .count = count, .error = error};
    return run(kind, &draft, graph);
}
