#include "jobs/finders.h"

#include "io/graphs/graph6.h"
#include "jobs/value_finders.h"
#include "solver/theory/mirror_count.h"
#include "solver/theory/product_theorems.h"

/* Few finders need all three of their parameters. */
#define FINDER(name)                                                                                         \
    spr_cell name(__attribute__((unused)) const spr_property *property, spr_subject *row,                    \
                  __attribute__((unused)) spr_bytes *text)

static spr_watch *watch_of(const spr_subject *row) { return &row->solver->search.watch; }

FINDER(spr_find_label) {
    const spr_input *input = &row->inputs[property->role];
    return (spr_cell){.known = true, .text = input->label, .length = input->label_length};
}

FINDER(spr_find_vertices) { return spr_cell_integer(row->inputs[property->role].graph->order); }
FINDER(spr_find_edges) { return spr_cell_integer(row->inputs[property->role].graph->size); }

FINDER(spr_find_graph6) {
    spr_graph6_write(row->inputs[property->role].graph, text);
    return spr_cell_bytes(text);
}

FINDER(spr_find_verdict) {
    return spr_cell_integer(
        spr_opposability_find(row->opposability[property->role], property->kind, watch_of(row)) != NULL);
}

FINDER(spr_find_witness) {
    const spr_witness *witness =
        spr_opposability_find(row->opposability[property->role], property->kind, watch_of(row));
    if (!witness) return spr_cell_text("none");
    if (property->kind != SPR_OPPOSABLE) spr_bytes_printf(text, "%u:", witness->centre);
    for (uint32_t v = 0, pairs = 0; v < witness->image.count; v++) {
        uint32_t image = witness->image.items[v];
        if (v < image && image != SPR_NO_VERTEX)
            spr_bytes_printf(text, "%s%u-%u", pairs++ ? "," : "", v, image);
    }
    return spr_cell_bytes(text);
}

FINDER(spr_find_mirror_count) {
    spr_natural count = {0};
    if (spr_opposability_find(row->opposability[property->role], property->kind, watch_of(row)))
        (property->kind == SPR_OPPOSABLE ? spr_count_oppositions : spr_count_almost_oppositions)(
            row->inputs[property->role].graph, watch_of(row), &count);
    spr_natural_print(&count, text);
    free(count.items);
    return spr_cell_digits(spr_bytes_text(text));
}

FINDER(spr_find_product) { return spr_cell_text(row->product->name); }

/* The promise is never taken on trust. */
FINDER(spr_find_theorem) {
    spr_factor g = spr_factor_of(row->opposability[SPR_FIRST_FACTOR], watch_of(row)),
               h = spr_factor_of(row->opposability[SPR_SECOND_FACTOR], watch_of(row));
    spr_promise promise = spr_product_promise(&g, &h, row->product->table);
    if (!promise.theorem) return spr_cell_text("none");
    row->contradicts = !spr_opposability_find(row->opposability[SPR_WHOLE], promise.kind, watch_of(row)) &&
                       watch_of(row)->stop == SPR_RUNNING;
    spr_bytes_printf(text, "%s%s", promise.theorem, row->contradicts ? " FAILS" : "");
    return spr_cell_bytes(text);
}

FINDER(spr_find_position) { return spr_cell_text(row->inputs->position); }
FINDER(spr_find_grundy) { return spr_cell_integer(spr_solver_value(row->solver)); }
FINDER(spr_find_discrepancy) {
    return spr_cell_integer((int64_t)row->inputs->graph->size - spr_solver_value(row->solver));
}

FINDER(spr_find_outcome) {
    if (row->expression) return spr_find_in_store(&(spr_property){.read = spr_read_outcome}, row, text);
    bool left = spr_solver_wins(row->solver, 0);
    return spr_outcome_cell(left, watch_of(row)->stop == SPR_RUNNING && spr_solver_wins(row->solver, 1));
}

FINDER(spr_find_winning_move) {
    bool partizan = spr_solver_is_partizan(row->solver);
    for (unsigned side = 0; side <= partizan && watch_of(row)->stop == SPR_RUNNING; side++) {
        size_t before = text->size;
        if (partizan) spr_bytes_printf(text, "%s%c:", before ? " " : "", "LR"[side]);
        if (!spr_solver_winning_move(row->solver, side, text)) text->size = before;
    }
    return text->size ? spr_cell_bytes(text) : spr_cell_text("none");
}

FINDER(spr_find_response_pairs) {
    spr_edges pairs = {0};
    if (*spr_find_outcome(property, row, text).text == 'P' && watch_of(row)->stop == SPR_RUNNING)
        spr_solver_response_pairs(row->solver, &pairs);
    for (size_t i = 0; i < pairs.count; i++)
        spr_bytes_printf(text, "%s%u-%u", i ? "," : "", pairs.items[i].a, pairs.items[i].b);
    free(pairs.items);
    return text->size ? spr_cell_bytes(text) : spr_cell_text("none");
}
