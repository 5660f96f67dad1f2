#include "jobs/query/invariant_columns.h"

static spr_measuring measuring_of(const spr_column_def *column, const spr_query_row *row) {
    spr_search *search = &row->solver->search;
    return (spr_measuring){row->inputs[column->role].graph, row->scratch, search->budget,
                           &search->stop_check};
}

static spr_cell find_invariant(const spr_column_def *column, spr_query_row *row, spr_bytes *text SPR_UNUSED) {
    const spr_measuring job = measuring_of(column, row);
    uint64_t number = column->invariant(&job);
    return number == SPR_INFINITE ? spr_cell_infinite(1) : spr_cell_integer((int64_t)number);
}

static spr_cell find_automorphisms(const spr_column_def *column, spr_query_row *row, spr_bytes *text) {
    const spr_measuring job = measuring_of(column, row);
    spr_print_automorphisms(&job, text);
    return spr_cell_digits(spr_bytes_text(text));
}

/* clang-format off */
#define INVARIANT(prefix, name, type, summary, price, ...) \
    {{prefix #name, type, summary}, .cost = SPR_COST_##price, .find = find_invariant, .invariant = spr_find_##name, __VA_ARGS__}
#define UNDIRECTED(...) INVARIANT(__VA_ARGS__, .needs_undirected = true)

#define INVARIANTS(prefix, of, ...) \
    UNDIRECTED(prefix, min_degree, SPR_INTEGER, "the least degree" of, FREE, __VA_ARGS__), \
    UNDIRECTED(prefix, max_degree, SPR_INTEGER, "the greatest degree" of, FREE, __VA_ARGS__), \
    UNDIRECTED(prefix, regular, SPR_BOOLEAN, "whether all degrees" of " are equal", FREE, __VA_ARGS__), \
    INVARIANT(prefix, components, SPR_INTEGER, "the number of components" of, FREE, __VA_ARGS__), \
    INVARIANT(prefix, connected, SPR_BOOLEAN, "whether there is at most one component" of, FREE, __VA_ARGS__), \
    INVARIANT(prefix, bipartite, SPR_BOOLEAN, "whether every cycle" of " is even", FREE, __VA_ARGS__), \
    UNDIRECTED(prefix, diameter, SPR_EXTENDED, "the greatest distance between two vertices" of ", or inf", POLYNOMIAL, __VA_ARGS__), \
    UNDIRECTED(prefix, girth, SPR_EXTENDED, "the length of a shortest cycle" of ", or inf", POLYNOMIAL, __VA_ARGS__), \
    UNDIRECTED(prefix, triangles, SPR_INTEGER, "the number of triangles" of, POLYNOMIAL, __VA_ARGS__), \
    UNDIRECTED(prefix, matching_number, SPR_INTEGER, "the most edges" of " that share no vertex", POLYNOMIAL, __VA_ARGS__), \
    UNDIRECTED(prefix, clique_number, SPR_INTEGER, "the most vertices" of " that are all adjacent", EXPONENTIAL, __VA_ARGS__), \
    UNDIRECTED(prefix, independence_number, SPR_INTEGER, "the most vertices" of " of which none are adjacent", EXPONENTIAL, __VA_ARGS__), \
    UNDIRECTED(prefix, chromatic_number, SPR_INTEGER, "the fewest colours in a proper colouring" of, EXPONENTIAL, __VA_ARGS__), \
    UNDIRECTED(prefix, domination_number, SPR_INTEGER, "the fewest vertices" of " that are beside all the others", EXPONENTIAL, __VA_ARGS__), \
    {{prefix "automorphisms", SPR_INTEGER, "the order of the group of symmetries" of}, .cost = SPR_COST_SYMMETRY, .find = find_automorphisms, __VA_ARGS__}, \
    INVARIANT(prefix, orbits, SPR_INTEGER, "the number of that group's orbits on the vertices", SYMMETRY, __VA_ARGS__)

const spr_column_def spr_invariant_columns[] = {
    INVARIANTS("", "", .settings = SPR_IN_ANY),
    INVARIANTS("g_", " of g", .settings = SPR_IN_PRODUCTS, .role = SPR_FIRST_FACTOR),
    INVARIANTS("h_", " of h", .settings = SPR_IN_PRODUCTS, .role = SPR_SECOND_FACTOR),
    {.find = NULL}};
/* clang-format on */
