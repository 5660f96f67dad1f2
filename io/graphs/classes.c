#include "io/graphs/classes.h"

#include "base/numbers.h"

static const spr_generator generators[] = {
    {"graphs", "graphs(n)", "every graph on n vertices, up to isomorphism", "geng", NULL, SPR_BY_ORDER,
     SPR_MOST_COUNTED_GRAPHS, .count = spr_count_graphs, .depth = 2, .percent = 50},
    {"graphs", "graphs(n,e)", "every graph with n vertices and e edges", "geng", NULL, SPR_BY_SIZE,
     SPR_GENG_VERTICES, .count_by_size = spr_count_graphs_by_size},
    {"connected", "connected(n)", "every connected graph on n vertices", "geng", "-c", SPR_BY_ORDER,
     SPR_MOST_COUNTED_GRAPHS, .count = spr_count_connected, .depth = 2, .percent = 50},
    {"connected", "connected(n,e)", "every connected graph with n vertices and e edges", "geng", "-c",
     SPR_BY_SIZE, SPR_GENG_VERTICES, .count_by_size = spr_count_connected_by_size},
    {"bipartite", "bipartite(n)", "every bipartite graph on n vertices, connected or not", "geng", "-b",
     SPR_BY_ORDER, SPR_MOST_COUNTED_BIPARTITE, .count = spr_count_bipartite, .depth = 3, .percent = 200},
    {"regular", "regular(n,d)", "every connected d-regular graph on n vertices", "geng", "-c", SPR_BY_DEGREE,
     .most = SPR_GENG_VERTICES},
    {"triangle_free", "triangle_free(n)", "every graph on n vertices without a triangle, connected or not",
     "geng", "-t", SPR_FLAGGED, .most = SPR_GENG_VERTICES},
    {"geng", "geng(n,-FLAGS,...,e)", "a class of nauty's geng, such as geng(9,-c,-d3); e edges if e is given",
     "geng", NULL, SPR_BY_FLAGS, .most = SPR_GENG_VERTICES},
    {"trees", "trees(n)", "every tree on n vertices", "gentreeg", NULL, SPR_BY_ORDER, SPR_MOST_COUNTED_TREES,
     .count = spr_count_trees, .depth = 14, .percent = 100},
    {"digraphs", "digraphs(n)", "every directed graph on n vertices; opposite arcs are allowed", "directg",
     NULL, SPR_BY_ORDER, SPR_MOST_COUNTED_DIGRAPHS, .count = spr_count_digraphs, .directed = true},
    {"multigraphs", "multigraphs(e)", "every connected loopless multigraph with e edges", "multig", "-T",
     SPR_BY_ORDER, SPR_MOST_COUNTED_MULTIGRAPHS, .count = spr_count_multigraphs, .by_edges = true},
};

spr_names spr_generators(void) { return SPR_NAMES("generator", generators); }

const spr_generator *spr_generator_named(const char *name) {
    for (size_t i = 0; i < SPR_COUNT(generators); i++)
        if (strcmp(name, generators[i].name) == 0) return &generators[i];
    return NULL;
}

/* Of two forms with one name, the second takes two arguments. */
static const spr_generator *form_of(const spr_generator *first, const spr_expression *call) {
    bool has_two_forms =
        first + 1 < generators + SPR_COUNT(generators) && strcmp(first[1].name, first->name) == 0;
    return has_two_forms && call->parts.count > 1 ? first + 1 : first;
}

const spr_generator *spr_generator_of(const spr_expression *part) {
    const spr_generator *first = part->kind == SPR_EXPRESSION_CALL ? spr_generator_named(part->name) : NULL;
    return first ? form_of(first, part) : NULL;
}

/* The call's argument at this place among those that are not flags, or NULL. */
static spr_expression *number_at(const spr_expression *call, size_t place) {
    for (size_t i = 0; i < call->parts.count; i++)
        if (call->parts.items[i].kind != SPR_EXPRESSION_FLAGS && !place--) return &call->parts.items[i];
    return NULL;
}

static bool read_flags(const spr_expression *call, spr_geng_class *only, spr_error *error) {
    const char *option = spr_generator_of(call)->option;
    *only = spr_every_graph();
    bool ok = !option || spr_geng_flags_read(option, only, error);
    for (size_t i = 0; ok && i < call->parts.count; i++)
        if (call->parts.items[i].kind == SPR_EXPRESSION_FLAGS)
            ok = spr_geng_flags_read(call->parts.items[i].name, only, error);
    return ok;
}

bool spr_generator_check(const spr_expression *call, spr_error *error) {
    const spr_generator *generator = spr_generator_of(call);
    size_t fewest = generator->kind == SPR_BY_SIZE || generator->kind == SPR_BY_DEGREE ? 2 : 1,
           most = generator->kind == SPR_BY_FLAGS ? 2 : fewest, count = 0;
    bool all_numbers = true;
    for (const spr_expression *each; count <= most && (each = number_at(call, count)); count++) {
        if (each->kind == SPR_EXPRESSION_GROWING)
            return spr_fail(
                error, SPR_BAD_INPUT,
                "the letter n cannot grow in %s, which is many graphs; write a number, or a range "
                "such as 3..9",
                generator->usage);
        all_numbers &= each->kind == SPR_EXPRESSION_NUMBER;
    }
    if (!all_numbers || count < fewest || count > most)
        return spr_fail(error, SPR_BAD_INPUT, "%s takes %s; write %s", call->name,
                        most == 1                          ? "one number or range"
                        : generator->kind == SPR_BY_DEGREE ? "two numbers or ranges"
                                                           : "one or two numbers or ranges",
                        generator->usage);
    if (spr_range_last(number_at(call, 0)) > generator->most)
        return spr_fail(error, SPR_BAD_INPUT, "too large: the limit of %s is %u %s", generator->usage,
                        generator->most, generator->by_edges ? "edges" : "vertices");
    return !spr_is_restricted(generator) || read_flags(call, &(spr_geng_class){0}, error);
}

/* No graph of geng has so many edges, or such a degree. */
enum { BEYOND = SPR_GENG_VERTICES * (SPR_GENG_VERTICES - 1) / 2 + 1 };

/* The class where the call's ranges stand. False if it is plainly empty. */
static bool take_class(const spr_expression *call, spr_class *class) {
    *class = (spr_class){spr_generator_of(call), .order = (unsigned)number_at(call, 0)->value};
    if (!class->generator) spr_fatal("%s is not a generator", call->name);
    if (!spr_is_restricted(class->generator)) return true;
    read_flags(call, &class->only, &(spr_error){0});
    const spr_expression *second = number_at(call, 1);
    unsigned value = second ? (unsigned)spr_min(second->value, BEYOND) : SPR_ANY_NUMBER;
    if (class->generator->kind == SPR_BY_DEGREE)
        class->only.least_degree = class->only.most_degree = value;
    else
        class->only.edges = value;
    return !spr_geng_bounds_of(class->order, class->only).empty;
}

bool spr_class_first(spr_expression *call, spr_class *class) {
    spr_expression_seek(call, 0);
    return take_class(call, class) || spr_class_next(call, class);
}

bool spr_class_next(spr_expression *call, spr_class *class) {
    spr_expression *second = number_at(call, 1);
    do {
        /* The rest of a range such as 0..1000000000 is passed over at once. */
        if (second && second->value >= BEYOND) second->value = spr_range_last(second);
        if (!spr_expression_advance(call)) return false;
    } while (!take_class(call, class));
    return true;
}

uint64_t spr_class_count(spr_class class) {
    const spr_generator *generator = class.generator;
    return generator->count           ? generator->count(class.order)
           : generator->count_by_size ? generator->count_by_size(class.order, class.only.edges)
                                      : SPR_UNCOUNTED;
}

uint64_t spr_generator_count(spr_expression *call) {
    uint64_t total = 0;
    spr_class class;
    for (bool more = spr_class_first(call, &class); more; more = spr_class_next(call, &class)) {
        uint64_t count = spr_class_count(class);
        if (count > SPR_MOST_COUNTED - total) return SPR_UNCOUNTED;
        total += count;
    }
    return total;
}

spr_class_name spr_class_name_of(spr_class class) {
    spr_generator_kind kind = class.generator->kind;
    SPR_AUTO(spr_bytes) text = spr_bytes_format("%s(%u", class.generator->name, class.order);
    spr_geng_flags flags = spr_geng_flags_of(class.only);
    if (kind == SPR_BY_FLAGS && *flags.text) spr_bytes_printf(&text, ",%s", flags.text);
    if (kind == SPR_BY_DEGREE) spr_bytes_printf(&text, ",%u", class.only.least_degree);
    if (kind != SPR_BY_ORDER && class.only.edges != SPR_ANY_NUMBER)
        spr_bytes_printf(&text, ",%u", class.only.edges);
    spr_class_name name;
    snprintf(name.text, sizeof name.text, "%s)", spr_bytes_text(&text));
    return name;
}

bool spr_class_named(const char *name, spr_class *class) {
    SPR_AUTO(spr_expression) call = {0};
    spr_error error;
    return spr_expression_parse(name, &call, &error) && spr_generator_of(&call) &&
           spr_generator_check(&call, &error) && spr_expression_count(&call) == 1 && take_class(&call, class);
}
