#include "jobs/query/columns.h"

#include <pthread.h>
#include <strings.h>

#include "io/graphs/evaluate.h"
#include "io/graphs/formula.h"
#include "io/graphs/graph6.h"
#include "jobs/query/invariant_columns.h"
#include "jobs/query/move_columns.h"
#include "jobs/query/question.h"
#include "jobs/query/value_columns.h"
#include "solver/games/letters.h"
#include "solver/games/registry.h"
#include "solver/theory/mirror_count.h"
#include "solver/theory/product_theorems.h"

/* Defines the `find` of a column. Few need all three of its parameters. */
#define FINDER(name)                                                                                         \
    static spr_cell name(__attribute__((unused)) const spr_column_def *column, spr_query_row *row,           \
                         __attribute__((unused)) spr_bytes *text)

static spr_stop_check *stop_check_of(const spr_query_row *row) { return &row->solver->search.stop_check; }

FINDER(find_label) {
    const spr_input *input = &row->inputs[column->role];
    return (spr_cell){.known = true, .text = input->label, .length = input->label_length};
}

FINDER(find_vertices) { return spr_cell_integer(row->inputs[column->role].graph->order); }
FINDER(find_edges) {
    const spr_graph *graph = row->inputs[column->role].graph;
    return spr_cell_integer((int64_t)(graph->size + (row->is_multigraph ? graph->surplus.count : 0)));
}

FINDER(find_graph6) {
    const spr_graph *graph = row->inputs[column->role].graph;
    if (row->is_multigraph && graph->surplus.count)
        spr_multigraph_write(graph, text);
    else if (row->only_drawn && column->role == SPR_WHOLE && spr_sparse6_is_shorter(graph))
        spr_sparse6_write(graph, text);
    else
        spr_graph6_write(graph, text);
    return spr_cell_bytes(text);
}

FINDER(find_verdict) {
    return spr_cell_integer(
        spr_opposability_find(row->opposability[column->role], column->kind, stop_check_of(row)) != NULL);
}

FINDER(find_witness) {
    if (row->inputs[column->role].graph->directed) return spr_cell_text("undefined");
    const spr_witness *witness =
        spr_opposability_find(row->opposability[column->role], column->kind, stop_check_of(row));
    if (!witness) return spr_cell_text("none");
    if (column->kind != SPR_OPPOSABLE) spr_bytes_printf(text, "%u:", witness->centre);
    for (uint32_t v = 0, pairs = 0; v < witness->image.count; v++) {
        uint32_t image = witness->image.items[v];
        if (v < image && image != SPR_NO_VERTEX)
            spr_bytes_printf(text, "%s%u-%u", pairs++ ? "," : "", v, image);
    }
    return spr_cell_bytes(text);
}

FINDER(find_mirror_count) {
    SPR_AUTO_FREE spr_natural count = {0};
    if (spr_opposability_find(row->opposability[column->role], column->kind, stop_check_of(row)))
        spr_count_oppositions(row->inputs[column->role].graph, column->kind != SPR_OPPOSABLE,
                              row->solver->search.budget, stop_check_of(row), &count);
    spr_natural_print(&count, text);
    return spr_cell_digits(spr_bytes_text(text));
}

FINDER(find_product) { return spr_cell_text(row->product->name); }

/* What the theorem promises is always checked by a search. */
FINDER(find_theorem) {
    spr_factor g = spr_factor_of(row->opposability[SPR_FIRST_FACTOR], stop_check_of(row)),
               h = spr_factor_of(row->opposability[SPR_SECOND_FACTOR], stop_check_of(row));
    spr_promise promise = spr_product_promise(&g, &h, row->product->table);
    if (!promise.theorem) return spr_cell_text("none");
    row->contradicts =
        !spr_opposability_find(row->opposability[SPR_WHOLE], promise.kind, stop_check_of(row)) &&
        stop_check_of(row)->stop == SPR_RUNNING;
    spr_bytes_printf(text, "%s%s", promise.theorem, row->contradicts ? " FAILS" : "");
    return spr_cell_bytes(text);
}

FINDER(find_position) { return spr_cell_text(row->inputs->position); }
FINDER(find_n) { return spr_cell_integer((int64_t)row->inputs->n); }
FINDER(find_grundy) { return spr_cell_integer(spr_solver_value(row->solver)); }

static const char *sides_of(const spr_query_row *row) {
    const char *sides = row->solver->search.rules->sides;
    return sides ? sides : "LR";
}

FINDER(find_outcome) {
    if (row->expression) return spr_find_value_outcome(row, text);
    bool left = spr_solver_wins(row->solver, 0);
    bool right = stop_check_of(row)->stop == SPR_RUNNING && spr_solver_wins(row->solver, 1);
    return left != right ? (spr_cell){.known = true, .text = sides_of(row) + right, .length = 1}
                         : spr_outcome_cell(left, right);
}

FINDER(find_winning_move) {
    bool partizan = spr_solver_is_partizan(row->solver);
    for (unsigned side = 0; side <= partizan && stop_check_of(row)->stop == SPR_RUNNING; side++) {
        size_t before = text->size;
        if (partizan) spr_bytes_printf(text, "%s%c:", before ? " " : "", sides_of(row)[side]);
        if (!spr_solver_winning_move(row->solver, side, text)) text->size = before;
    }
    return text->size ? spr_cell_bytes(text) : spr_cell_text("none");
}

/* What is no graph expression, such as graph6 or the name of a link, stays as it is. */
static bool spell_graph(const char *given, spr_bytes *spelt, spr_error *error) {
    spr_expression expression;
    if (!spr_expression_parse(given, &expression, &(spr_error){0}))
        return spr_bytes_put_text(spelt, given), true;
    bool known = expression.kind == SPR_EXPRESSION_LITERAL || spr_usage_of(expression.name);
    bool single = !known || spr_expression_count(&expression) == 1;
    if (known)
        spr_expression_print(&expression, false, spelt);
    else
        spr_bytes_put_text(spelt, given);
    spr_expression_free(&expression);
    return single ||
           spr_fail(error, SPR_BAD_INPUT, "a test takes one graph, and '%.200s' has a range", given);
}

static bool spell_position(const char *given, spr_bytes *spelt, spr_error *error) {
    size_t digits = strspn(given, "0123456789");
    if (digits) {
        const char *second = given + digits + strspn(given + digits, " ,;");
        spr_bytes_printf(spelt, "%.*s,%s", (int)digits, given, second);
        if (*second && !second[strspn(second, "0123456789")]) return true;
    } else if (!given[strspn(given, ".LRXlrx")]) {
        for (const char *at = given; *at; at++) spr_bytes_put_char(spelt, spr_position_letter(*at));
        return true;
    }
    return spr_fail(
        error, SPR_BAD_INPUT,
        "a position is a letter of .LRx for each vertex or edge, or two vertices such as 0,3; it is never "
        "'%.200s'",
        given);
}

static bool spell_product(const char *given, spr_bytes *spelt, spr_error *error) {
    SPR_AUTO(spr_product_list) products = {0};
    bool ok = spr_products_parse(given, &products, error) &&
              (products.count == 1 ||
               spr_fail(error, SPR_BAD_INPUT, "a test takes one product; choose several with --product"));
    if (ok) spr_bytes_put_text(spelt, products.items->name);
    return ok;
}

/* clang-format off */
#define SYMMETRY(name, type, summary, finder, which, ...) \
    {{name, type, summary}, .cost = SPR_COST_SYMMETRY, .find = (finder), .kind = (which), .needs_undirected = true, __VA_ARGS__}

/* The columns of any graph. `own` are the settings in which they describe the row itself. */
#define OF_GRAPH(prefix, of, own, ...) \
    {{prefix "vertices", SPR_INTEGER, "the number of vertices" of}, .find = find_vertices, .usual = (own) & SPR_IN_GRAPHS, __VA_ARGS__}, \
    {{prefix "edges", SPR_INTEGER, "the number of edges" of}, .find = find_edges, .usual = (own) & SPR_IN_GRAPHS, __VA_ARGS__}, \
    {{prefix "graph6", SPR_LABEL, "nauty's code" of}, .find = find_graph6, .is_code = true, __VA_ARGS__}, \
    SYMMETRY(prefix "opposable", SPR_BOOLEAN, "whether a symmetry" of " swaps every vertex with a non-neighbour", \
             find_verdict, SPR_OPPOSABLE, .usual = (own) & SPR_IN_PRODUCTS, __VA_ARGS__), \
    SYMMETRY(prefix "opposition", SPR_TEXT, "the pairs that such a symmetry swaps, or none", \
             find_witness, SPR_OPPOSABLE, .names_vertices = true, __VA_ARGS__), \
    SYMMETRY(prefix "oppositions", SPR_INTEGER, "how many such symmetries there are", \
             find_mirror_count, SPR_OPPOSABLE, __VA_ARGS__), \
    SYMMETRY(prefix "almost_opposable", SPR_BOOLEAN, "whether there is one without some vertex" of " and some of its neighbours", \
             find_verdict, SPR_ALMOST_OPPOSABLE, .usual = (own) & SPR_IN_PRODUCTS, __VA_ARGS__), \
    SYMMETRY(prefix "almost_opposition", SPR_TEXT, "that vertex and the pairs, or none", \
             find_witness, SPR_ALMOST_OPPOSABLE, .names_vertices = true, __VA_ARGS__), \
    SYMMETRY(prefix "almost_oppositions", SPR_INTEGER, "how many such sets of pairs there are", \
             find_mirror_count, SPR_ALMOST_OPPOSABLE, __VA_ARGS__), \
    SYMMETRY(prefix "compatibly_almost_opposable", SPR_BOOLEAN, "whether one of those extends to a symmetry" of " that is its own inverse", \
             find_verdict, SPR_COMPATIBLY_ALMOST_OPPOSABLE, __VA_ARGS__), \
    SYMMETRY(prefix "compatible_opposition", SPR_TEXT, "the vertex and the pairs of that symmetry, or none", \
             find_witness, SPR_COMPATIBLY_ALMOST_OPPOSABLE, .names_vertices = true, __VA_ARGS__)
/* clang-format on */

static const spr_column_def shared[] = {
    {{"graph", SPR_LABEL, "the expression with its ranges filled in, the line as given, or graph6"},
     SPR_IN_SINGLE,
     .find = find_label,
     .identifies = true,
     .spell = spell_graph},
    {{"position", SPR_LABEL,
      "a letter for each vertex or edge (its tint, stone or owner), or the two tokens' vertices"},
     SPR_IN_POSITIONED,
     .find = find_position,
     .identifies = true,
     .spell = spell_position},
    {{"g", SPR_LABEL, "the first factor"},
     SPR_IN_PRODUCTS,
     .find = find_label,
     .role = SPR_FIRST_FACTOR,
     .identifies = true,
     .spell = spell_graph},
    {{"h", SPR_LABEL, "the second factor"},
     SPR_IN_PRODUCTS,
     .find = find_label,
     .role = SPR_SECOND_FACTOR,
     .identifies = true,
     .spell = spell_graph},
    {{"product", SPR_LABEL, "its name or formula"},
     SPR_IN_PRODUCTS,
     .find = find_product,
     .identifies = true,
     .spell = spell_product},
    {{"expression", SPR_LABEL, "as it was given"}, SPR_IN_EXPRESSION, .find = find_label, .identifies = true},
    {{"family", SPR_LABEL, "the family, with its ranges filled in"},
     SPR_IN_TERMS,
     .find = find_label,
     .identifies = true,
     .spell = spell_graph},
    {{"n", SPR_INTEGER, "the growing parameter"}, SPR_IN_TERMS, .find = find_n, .identifies = true},
    OF_GRAPH("", "", SPR_IN_ANY, .settings = SPR_IN_ANY),
    {{"grundy", SPR_INTEGER, "the Grundy value"},
     SPR_IN_IMPARTIAL | SPR_IN_TERMS,
     SPR_COST_VALUE,
     find_grundy,
     .usual = SPR_IN_GAME | SPR_IN_TERMS},
    {{"outcome", SPR_TEXT,
      "N if the first player wins, P if the second, or the letter of one who always does"},
     SPR_WITH_OUTCOME,
     SPR_COST_OUTCOME,
     find_outcome,
     .usual = SPR_IN_GAME,
     .letters = "NPLRKDSMB"},
    {{"winning_move", SPR_TEXT, "a move that wins, or none"},
     SPR_WITH_WINNER,
     SPR_COST_MOVE,
     .find = find_winning_move,
     .names_vertices = true,
     .is_moves = true},
    {{"theorem", SPR_TEXT, "the theorem that promises an answer from the factors, or none"},
     SPR_IN_PRODUCTS,
     SPR_COST_SYMMETRY,
     find_theorem,
     .usual = SPR_IN_PRODUCTS},
    OF_GRAPH("g_", " of g", 0, .settings = SPR_IN_PRODUCTS, .role = SPR_FIRST_FACTOR),
    OF_GRAPH("h_", " of h", 0, .settings = SPR_IN_PRODUCTS, .role = SPR_SECOND_FACTOR),
};

static SPR_VECTOR(spr_column_def) all;

static spr_cell find_in_game(const spr_column_def *column, spr_query_row *row, spr_bytes *text) {
    return column->of_game->find(row->solver, text);
}

static bool is_listed(const spr_game_column *own) {
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].of_game == own) return true;
    return false;
}

static void list_columns(void) {
    for (size_t i = 0; i < SPR_COUNT(shared); i++) *SPR_PUSH(&all) = shared[i];
    for (const spr_column_def *column = spr_invariant_columns; column->find; column++)
        *SPR_PUSH(&all) = *column;
    for (const spr_column_def *column = spr_value_columns; column->find; column++) *SPR_PUSH(&all) = *column;
    const spr_game *games = spr_games().items;
    for (size_t i = 0; i < spr_games().count; i++)
        for (const spr_game_column *own = games[i].columns; own && own->find && !is_listed(own); own++)
            *SPR_PUSH(&all) =
                (spr_column_def){own->column,          .cost = own->cost,
                                 .find = find_in_game, .usual = own->is_default ? SPR_IN_GAME : 0,
                                 .words = own->words,  .names_vertices = own->names_vertices,
                                 .of_game = own};
    for (const spr_column_def *column = spr_move_columns; column->find; column++) *SPR_PUSH(&all) = *column;
}

spr_names spr_column_defs(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_columns);
    return (spr_names){"column", all.items, all.count, sizeof *all.items};
}

static unsigned setting_of_game(const spr_game *game, bool of_moves) {
    static const unsigned of_kind[] = {[SPR_WITH_GRUNDY_VALUES] = SPR_WITH_WINNER | SPR_IN_IMPARTIAL,
                                       [SPR_WITH_CANONICAL_FORMS] = SPR_WITH_WINNER | SPR_IN_PARTIZAN,
                                       [SPR_WITH_OUTCOMES] = SPR_WITH_WINNER | SPR_IN_OUTCOME_ONLY,
                                       [SPR_WITH_FIXED_STARTER] = SPR_WITH_WINNER,
                                       [SPR_WITH_SCORES] = SPR_IN_SCORED};
    unsigned moves =
        SPR_IN_MOVES | (game->kind == SPR_WITH_SCORES ? SPR_IN_SCORED_MOVES : SPR_IN_WINNING_MOVES);
    return SPR_IN_GAME | of_kind[game->kind] | (game->positions ? SPR_IN_POSITIONED : 0U) |
           (spr_game_has_turns(game) ? SPR_IN_TURNS : 0U) | (of_moves ? moves : 0U);
}

unsigned spr_setting_of(unsigned command, const spr_game *game) {
    if (command & SPR_FOR_SOLVE) return setting_of_game(game, command & SPR_FOR_MOVES);
    switch (command) {
    case SPR_FOR_SEQUENCE: return SPR_IN_TERMS;
    case SPR_FOR_PRODUCTS: return SPR_IN_PRODUCTS;
    case SPR_FOR_VALUE: return SPR_IN_EXPRESSION;
    default: return SPR_IN_GRAPHS;
    }
}

bool spr_column_applies(const spr_column_def *column, unsigned command, const spr_game *game) {
    for (const spr_game_column *own = command & SPR_FOR_SOLVE ? game->columns : NULL; own && own->find; own++)
        if (own == column->of_game) return true;
    return column->settings & spr_setting_of(command, game);
}

void spr_column_def_users(const spr_column_def *column, spr_bytes *text) {
    const spr_game *games = spr_games().items;
    if (column->settings & SPR_IN_GRAPHS) spr_bytes_put_text(text, "graphs, ");
    if (column->settings & SPR_IN_PRODUCTS) spr_bytes_put_text(text, "products, ");
    if (column->settings & SPR_IN_EXPRESSION) spr_bytes_put_text(text, "value, ");
    if (column->settings & SPR_IN_MOVES) spr_bytes_put_text(text, "moves, ");
    if (column->settings & SPR_IN_WINNING_MOVES) spr_bytes_put_text(text, "moves in a game with a winner, ");
    if (column->settings & SPR_IN_SCORED_MOVES) spr_bytes_put_text(text, "moves in a scored game, ");
    if (column->settings & SPR_IN_GAME) spr_bytes_put_text(text, "solve, ");
    if (column->settings & SPR_WITH_WINNER) spr_bytes_put_text(text, "solve in a game with a winner, ");
    for (size_t i = 0, named = 0;
         !(column->settings & (SPR_IN_GAME | SPR_WITH_WINNER)) && i < spr_games().count; i++)
        if (spr_column_applies(column, SPR_FOR_SOLVE, &games[i]))
            spr_bytes_printf(text, "%s%s, ", named++ ? "" : "solve ", games[i].name);
    if (column->settings & SPR_IN_TERMS) spr_bytes_put_text(text, "sequence --terms, ");
    text->size -= 2;
}

const spr_column_def *spr_column_def_find(const char *name, unsigned command, const spr_game *game,
                                          spr_error *error) {
    const spr_column_def *named = spr_names_find(spr_column_defs(), name, error);
    if (!named) return NULL;
    for (const spr_column_def *column = named; column < all.items + all.count; column++)
        if (!strcasecmp(column->column.name, named->column.name) && spr_column_applies(column, command, game))
            return column;
    if (game && game->rules->misere &&
        spr_column_applies(named, command, spr_names_find(spr_games(), game->name, error)))
        return spr_error_set(error, SPR_BAD_INPUT,
                             "the column %s is for normal play, and cannot go with --misere",
                             named->column.name),
               NULL;
    SPR_AUTO(spr_bytes) users = {0};
    for (const spr_column_def *column = named; column < all.items + all.count; column++) {
        if (strcasecmp(column->column.name, named->column.name) != 0) continue;
        if (users.size) spr_bytes_put_text(&users, "; ");
        spr_column_def_users(column, &users);
    }
    spr_error_set(error, SPR_BAD_INPUT, "the column %s is only for %s", named->column.name,
                  spr_bytes_text(&users));
    return NULL;
}
