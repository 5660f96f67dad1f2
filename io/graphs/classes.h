/* The generators, such as trees(n), and their classes of graphs. A class is a generator with a value for each
 * of its arguments: regular(4..8:2,3) stands for three. */
#pragma once

#include "base/names.h"
#include "io/graphs/expression.h"
#include "io/graphs/geng_class.h"
#include "solver/graph/census.h"

typedef enum spr_generator_kind {
    SPR_BY_ORDER,  /* its one number is its order, and its classes have known sizes */
    SPR_FLAGGED,   /* its one number is its order, which with its option makes a class of geng */
    SPR_BY_SIZE,   /* likewise, and a second number counts edges */
    SPR_BY_DEGREE, /* likewise, and a second number is the degree of every vertex */
    SPR_BY_FLAGS,  /* it takes an order, geng's flags, and perhaps a number of edges */
} spr_generator_kind;

typedef struct spr_generator {
    const char *name, *usage, *summary;
    const char *program, *option; /* of nauty; the option may be NULL */
    spr_generator_kind kind;
    unsigned most;                                            /* vertices */
    uint64_t (*count_by_size)(unsigned order, unsigned size); /* for SPR_BY_SIZE */

    /* For SPR_BY_ORDER. */
    uint64_t (*count)(unsigned order);
    unsigned depth;   /* each piece repeats the search for the graphs this much smaller */
    unsigned percent; /* a piece's least size, as a percentage of the count of those graphs */
    bool directed;    /* the program orients the graphs of graphs(n), which it is given */
    bool by_edges; /* its order counts edges, and the program repeats those of the connected graphs that it is
                      given */
} spr_generator;

/* A view of spr_generator. Two of them have the same name if they take different numbers of arguments. */
spr_names spr_generators(void);

/* The first generator with this name in lower case, or NULL. */
const spr_generator *spr_generator_named(const char *name);

/* The generator that this part of an expression calls, or NULL. */
const spr_generator *spr_generator_of(const spr_expression *part);

/* Refuses a call of a generator that has wrong arguments. The functions below take calls that have passed. */
bool spr_generator_check(const spr_expression *call, spr_error *error);

typedef struct spr_class {
    const spr_generator *generator;
    unsigned order;
    spr_geng_class only; /* if the class is restricted */
} spr_class;

/* A restricted class may be empty, and its size may be unknown. */
static inline bool spr_is_restricted(const spr_generator *generator) {
    return generator->kind != SPR_BY_ORDER;
}

/* These set the call's ranges to its first class or its next, the last range fastest, and give that class.
 * They pass over classes that are plainly empty, and return false if none is left. */
bool spr_class_first(spr_expression *call, spr_class *class);
bool spr_class_next(spr_expression *call, spr_class *class);

/* The number of graphs, or SPR_UNCOUNTED. */
uint64_t spr_class_count(spr_class class);

/* The sum of that over a call's classes, or SPR_UNCOUNTED. It moves the call's ranges. */
uint64_t spr_generator_count(spr_expression *call);

/* A class as an expression in a normal form, such as trees(9) or geng(9,-Cd3D4). */
typedef struct spr_class_name {
    char text[64];
} spr_class_name;

spr_class_name spr_class_name_of(spr_class class);

/* Reads such a name back. False if it is none. */
bool spr_class_named(const char *name, spr_class *class);
