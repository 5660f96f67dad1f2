#include "jobs/finders.h"

/* clang-format off */
#define SYMMETRY(name, type, summary, finder, which, ...) \
    {{name, type, summary}, .cost = SPR_COST_SYMMETRY, .find = (finder), .kind = (which), __VA_ARGS__}

/* The columns of any graph. `own` are the settings in which they describe the row itself. */
#define OF_GRAPH(prefix, of, own, ...) \
    {{prefix "vertices", SPR_INTEGER, "the number of vertices" of}, .find = spr_find_vertices, .usual = (own) & SPR_IN_GRAPHS, __VA_ARGS__}, \
    {{prefix "edges", SPR_INTEGER, "the number of edges" of}, .find = spr_find_edges, .usual = (own) & SPR_IN_GRAPHS, __VA_ARGS__}, \
    {{prefix "graph6", SPR_LABEL, "nauty's code" of}, .find = spr_find_graph6, __VA_ARGS__}, \
    SYMMETRY(prefix "opposable", SPR_BOOLEAN, "whether a symmetry" of " swaps every vertex with a non-neighbour", \
             spr_find_verdict, SPR_OPPOSABLE, .usual = (own) & SPR_IN_PRODUCTS, __VA_ARGS__), \
    SYMMETRY(prefix "opposition", SPR_TEXT, "the pairs that such a symmetry swaps, or none", \
             spr_find_witness, SPR_OPPOSABLE, __VA_ARGS__), \
    SYMMETRY(prefix "oppositions", SPR_INTEGER, "how many such symmetries there are", \
             spr_find_mirror_count, SPR_OPPOSABLE, __VA_ARGS__), \
    SYMMETRY(prefix "almost_opposable", SPR_BOOLEAN, "whether there is one without some vertex" of " and some of its neighbours", \
             spr_find_verdict, SPR_ALMOST_OPPOSABLE, .usual = (own) & SPR_IN_PRODUCTS, __VA_ARGS__), \
    SYMMETRY(prefix "almost_opposition", SPR_TEXT, "that vertex and the pairs, or none", \
             spr_find_witness, SPR_ALMOST_OPPOSABLE, __VA_ARGS__), \
    SYMMETRY(prefix "almost_oppositions", SPR_INTEGER, "how many such sets of pairs there are", \
             spr_find_mirror_count, SPR_ALMOST_OPPOSABLE, __VA_ARGS__), \
    SYMMETRY(prefix "compatibly_almost_opposable", SPR_BOOLEAN, "whether one of those extends to a symmetry" of " that is its own inverse", \
             spr_find_verdict, SPR_COMPATIBLY_ALMOST_OPPOSABLE, __VA_ARGS__), \
    SYMMETRY(prefix "compatible_opposition", SPR_TEXT, "the vertex and the pairs of that symmetry, or none", \
             spr_find_witness, SPR_COMPATIBLY_ALMOST_OPPOSABLE, __VA_ARGS__)
/* clang-format on */

static const spr_property properties[] = {
    {{"graph", SPR_LABEL, "the expression with its ranges filled in, the line as given, or graph6"},
     SPR_IN_SINGLE,
     .find = spr_find_label,
     .identifies = true},
    {{"position", SPR_LABEL, "to whom each vertex is open: . both, L, R, or x neither"},
     SPR_IN_TINTED,
     .find = spr_find_position,
     .identifies = true},
    {{"g", SPR_LABEL, "the first factor"},
     SPR_IN_PRODUCTS,
     .find = spr_find_label,
     .role = SPR_FIRST_FACTOR,
     .identifies = true},
    {{"h", SPR_LABEL, "the second factor"},
     SPR_IN_PRODUCTS,
     .find = spr_find_label,
     .role = SPR_SECOND_FACTOR,
     .identifies = true},
    {{"product", SPR_LABEL, "its name or formula"},
     SPR_IN_PRODUCTS,
     .find = spr_find_product,
     .identifies = true},
    OF_GRAPH("", "", SPR_IN_ANY, .settings = SPR_IN_ANY),
    {{"grundy", SPR_INTEGER, "the Grundy value"},
     SPR_IN_IMPARTIAL,
     SPR_COST_VALUE,
     spr_find_grundy,
     .usual = SPR_IN_GAME},
    {{"outcome", SPR_TEXT, "N if the first player wins, P if the second, L or R if that one always does"},
     SPR_IN_GAME,
     SPR_COST_OUTCOME,
     spr_find_outcome,
     .usual = SPR_IN_GAME,
     .letters = "NPLR"},
    {{"winning_move", SPR_TEXT, "a move that wins, or none"},
     SPR_IN_GAME,
     SPR_COST_MOVE,
     .find = spr_find_winning_move},
    {{"discrepancy", SPR_INTEGER, "the number of edges less the Grundy value"},
     SPR_IN_EDGE_TAKING,
     SPR_COST_VALUE,
     .find = spr_find_discrepancy},
    {{"response_pairs", SPR_TEXT,
      "in a second-player win, the moves and replies that leave another, or none"},
     SPR_IN_SNORT,
     SPR_COST_MOVE,
     .find = spr_find_response_pairs},
    {{"theorem", SPR_TEXT, "the theorem that promises an answer from the factors, or none"},
     SPR_IN_PRODUCTS,
     SPR_COST_SYMMETRY,
     spr_find_theorem,
     .usual = SPR_IN_PRODUCTS},
    OF_GRAPH("g_", " of g", 0, .settings = SPR_IN_PRODUCTS, .role = SPR_FIRST_FACTOR),
    OF_GRAPH("h_", " of h", 0, .settings = SPR_IN_PRODUCTS, .role = SPR_SECOND_FACTOR),
};

spr_names spr_properties(void) { return SPR_NAMES("column", properties); }

unsigned spr_setting_of(const spr_game *game) {
    if (!game) return SPR_IN_GRAPHS;
    const spr_tinting *tinting = game->rules->tinting;
    return SPR_IN_GAME | (tinting ? SPR_IN_TINTED : 0U) |
           (!tinting || !tinting->partizan ? SPR_IN_IMPARTIAL : 0U) |
           (game->takes_edges ? SPR_IN_EDGE_TAKING : 0U) |
           (tinting && tinting->wins_if_almost_opposable ? SPR_IN_SNORT : 0U);
}

void spr_property_users(const spr_property *property, spr_bytes *text) {
    const spr_game *games = spr_games().items;
    if (property->settings & SPR_IN_GRAPHS) spr_bytes_put_text(text, "graphs, ");
    if (property->settings & SPR_IN_PRODUCTS) spr_bytes_put_text(text, "products, ");
    if (property->settings & SPR_IN_GAME) spr_bytes_put_text(text, "solve, ");
    for (size_t i = 0, named = 0; !(property->settings & SPR_IN_GAME) && i < spr_games().count; i++)
        if (property->settings & spr_setting_of(&games[i]))
            spr_bytes_printf(text, "%s%s, ", named++ ? "" : "solve ", games[i].name);
    text->size -= 2;
}

const spr_property *spr_property_find(const char *name, unsigned setting, spr_error *error) {
    const spr_property *property = spr_names_find(spr_properties(), name, error);
    if (!property || property->settings & setting) return property;
    spr_bytes users = {0};
    spr_property_users(property, &users);
    spr_error_set(error, SPR_BAD_INPUT, "the column %s is only for %s", property->column.name,
                  spr_bytes_text(&users));
    spr_bytes_free(&users);
    return NULL;
}
