#include "jobs/columns.h"

#include "io/graphs/graph6.h"

static spr_cell text_cell(spr_bytes *text) {
    return (spr_cell){.known = true, .text = spr_bytes_text(text), .length = text->size};
}

static spr_cell label(const spr_subject *row) {
    return (spr_cell){.known = true, .text = row->input->label, .length = row->input->label_length};
}

static spr_cell vertices(const spr_subject *row) { return spr_cell_integer(row->input->graph->order); }
static spr_cell edges(const spr_subject *row) { return spr_cell_integer(row->input->graph->size); }

static spr_cell graph6(const spr_subject *row) {
    spr_graph6_write(row->input->graph, row->text);
    return text_cell(row->text);
}

static spr_cell opposable(const spr_subject *row) {
    return spr_cell_integer(spr_solver_opposition(row->solver) != NULL);
}

static spr_cell opposition(const spr_subject *row) {
    const uint32_t *image = spr_solver_opposition(row->solver);
    if (!image) return spr_cell_text("none");
    for (uint32_t v = 0; v < row->input->graph->order; v++)
        if (v < image[v]) spr_bytes_printf(row->text, "%s%u-%u", v ? "," : "", v, image[v]);
    return text_cell(row->text);
}

static spr_cell grundy(const spr_subject *row) { return spr_cell_integer(spr_solver_value(row->solver)); }
static spr_cell outcome(const spr_subject *row) {
    return spr_cell_text(spr_solver_first_wins(row->solver) ? "N" : "P");
}

static spr_cell winning_move(const spr_subject *row) {
    return spr_solver_winning_move(row->solver, row->text) ? text_cell(row->text) : spr_cell_text("none");
}

static spr_cell discrepancy(const spr_subject *row) {
    return spr_cell_integer((int64_t)row->input->graph->size - spr_solver_value(row->solver));
}

static const spr_property properties[] = {
    {{"graph", SPR_LABEL, "the expression with its ranges filled in, the line as given, or graph6"},
     .find = label},
    {{"vertices", SPR_INTEGER, "the number of vertices"}, .find = vertices, .usual = true},
    {{"edges", SPR_INTEGER, "the number of edges"}, .find = edges, .usual = true},
    {{"graph6", SPR_LABEL, "the graph in nauty's format"}, .find = graph6},
    {{"opposable", SPR_BOOLEAN, "whether a symmetry swaps every vertex with a non-neighbour"},
     .cost = SPR_COST_SYMMETRY,
     .find = opposable},
    {{"opposition", SPR_TEXT, "the pairs that such a symmetry swaps, or none"},
     .cost = SPR_COST_SYMMETRY,
     .find = opposition},
    {{"grundy", SPR_INTEGER, "the Grundy value"}, SPR_ANY_GAME, SPR_COST_VALUE, grundy, .usual = true},
    {{"outcome", SPR_TEXT, "N if the first player wins, P if the second"},
     SPR_ANY_GAME,
     SPR_COST_OUTCOME,
     outcome,
     .usual = true,
     .letters = "NP"},
    {{"winning_move", SPR_TEXT, "a move that wins, or none"},
     SPR_ANY_GAME,
     SPR_COST_MOVE,
     .find = winning_move},
    {{"discrepancy", SPR_INTEGER, "the number of edges less the Grundy value"},
     SPR_EDGE_TAKING_GAMES,
     SPR_COST_VALUE,
     .find = discrepancy},
};

spr_names spr_properties(void) { return SPR_NAMES("column", properties); }

bool spr_property_applies(const spr_property *property, const spr_game *game) {
    return property->scope == SPR_ANY_GRAPH ||
           (game && (property->scope == SPR_ANY_GAME || game->takes_edges));
}

const char *spr_property_users(const spr_property *property) {
    static const char *const users[] = {"graphs, solve", "solve", "solve graph-nim"};
    return users[property->scope];
}

const spr_property *spr_property_find(const char *name, const spr_game *game, spr_error *error) {
    const spr_property *property = spr_names_find(spr_properties(), name, error);
    if (!property || spr_property_applies(property, game)) return property;
    spr_error_set(error, SPR_BAD_INPUT, "'%s' is a column of '%s' only", property->column.name,
                  spr_property_users(property));
    return NULL;
}
