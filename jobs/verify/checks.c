#include "jobs/verify/checks.h"

#include <string.h>

#include "io/graphs/graph6.h"

enum {
    ANY = 1 << 0,
    FACTOR = 1 << 1, /* with g_ or h_ before it */
    SINGLE = 1 << 2,
    PRODUCTS = 1 << 3,
    GAME = 1 << 4,
    IMPARTIAL = 1 << 5,
    TINTED = 1 << 6,
    PARTIZAN = 1 << 7,
    EDGE_TAKING = 1 << 8,
    GRAPH = ANY | FACTOR,
};

static spr_cell find_label(spr_case *row, const spr_field *field) {
    return spr_cell_text(spr_bytes_text(&row->labels[field->check->which]));
}

static spr_cell find_vertices(spr_case *row, const spr_field *field) {
    return spr_cell_integer(row->graphs[field->part].order);
}

static spr_cell find_edges(spr_case *row, const spr_field *field) {
    return spr_cell_integer(row->graphs[field->part].size);
}

static const char *examine_edges(spr_case *row, const spr_field *field, const spr_cell *cell) {
    if (field->part == SPR_OWN_GRAPH) spr_case_state(row, field->column.name, SPR_EDGES_FACT, cell->number);
    return NULL;
}

static spr_cell find_graph6(spr_case *row, const spr_field *field) {
    row->right.size = 0;
    spr_graph6_write(&row->graphs[field->part], &row->right);
    return spr_cell_text(spr_bytes_text(&row->right));
}

/* clang-format off */
#define LABEL(name, settings, label) {name, SPR_LABEL, settings, find_label, .which = (label), .cheap = true, .identifies = true}
#define VERDICT(name, kind) {name, SPR_BOOLEAN, GRAPH, spr_plain_find_verdict, spr_examine_verdict, .which = (kind)}
#define COUNT(name, kind) {name, SPR_INTEGER, GRAPH, spr_plain_find_count, spr_examine_verdict, .which = (kind)}
#define WITNESS(name, kind) {name, SPR_TEXT, GRAPH, NULL, spr_examine_witness, spr_confirm_witness, .which = (kind)}
/* clang-format on */

static const spr_check checks[] = {
    LABEL("graph", SINGLE, SPR_OWN_GRAPH),
    LABEL("position", TINTED, SPR_POSITION_LABEL),
    LABEL("g", PRODUCTS, SPR_G),
    LABEL("h", PRODUCTS, SPR_H),
    LABEL("product", PRODUCTS, SPR_PRODUCT_LABEL),
    {"vertices", SPR_INTEGER, GRAPH, find_vertices, .cheap = true},
    {"edges", SPR_INTEGER, GRAPH, find_edges, examine_edges, .cheap = true},
    {"graph6", SPR_LABEL, GRAPH, find_graph6, .cheap = true},
    VERDICT("opposable", SPR_PLAIN_OPPOSITION),
    VERDICT("almost_opposable", SPR_PLAIN_ALMOST),
    VERDICT("compatibly_almost_opposable", SPR_PLAIN_COMPATIBLE),
    COUNT("oppositions", SPR_PLAIN_OPPOSITION),
    COUNT("almost_oppositions", SPR_PLAIN_ALMOST),
    WITNESS("opposition", SPR_PLAIN_OPPOSITION),
    WITNESS("almost_opposition", SPR_PLAIN_ALMOST),
    WITNESS("compatible_opposition", SPR_PLAIN_COMPATIBLE),
    {"theorem", SPR_TEXT, PRODUCTS, spr_plain_find_theorem, .examine = spr_examine_theorem},
    {"grundy", SPR_INTEGER, IMPARTIAL, spr_plain_find_grundy, .examine = spr_examine_grundy},
    {"discrepancy", SPR_INTEGER, EDGE_TAKING, spr_plain_find_discrepancy, .examine = spr_examine_discrepancy},
    {"outcome", SPR_TEXT, GAME, spr_plain_find_outcome, .examine = spr_examine_outcome},
    {"winning_move", SPR_TEXT, GAME, .examine = spr_examine_move, .confirm = spr_confirm_move},
    {"response_pairs", SPR_TEXT, PARTIZAN, spr_plain_find_responses, .examine = spr_examine_responses},
};

spr_field spr_field_named(const char *name, const spr_plain_game *game, bool of_products) {
    spr_field field = {.column.name = name};
    unsigned setting = ANY | (of_products ? PRODUCTS : SINGLE);
    if (game)
        setting |= GAME | (game->partizan ? PARTIZAN : IMPARTIAL) | (game->tints ? TINTED : 0U) |
                   (game->items_are_edges ? EDGE_TAKING : 0U);
    if (of_products && (strncmp(name, "g_", 2) == 0 || strncmp(name, "h_", 2) == 0)) {
        field.part = *name == 'g' ? SPR_G : SPR_H;
        setting = FACTOR;
        name += 2;
    }
    for (const spr_check *check = checks; check < checks + SPR_COUNT(checks); check++) {
        if (!(check->settings & setting) || strcmp(check->name, name) != 0) continue;
        field.check = check;
        field.column.type = check->type;
    }
    return field;
}
