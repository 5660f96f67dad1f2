/* What geng can ask of a graph besides its order: the flags that say it, and the bounds that follow. */
#pragma once

#include <limits.h>

#include "base/error.h"

/* The most vertices that every build of geng takes. */
enum { SPR_GENG_VERTICES = 32 };
#define SPR_ANY_NUMBER UINT_MAX

typedef struct spr_geng_class {
    unsigned letters;                          /* a bit for each flag without a number */
    unsigned least_degree, most_degree, edges; /* each may be SPR_ANY_NUMBER */
} spr_geng_class;

static inline spr_geng_class spr_every_graph(void) {
    return (spr_geng_class){0, SPR_ANY_NUMBER, SPR_ANY_NUMBER, SPR_ANY_NUMBER};
}

/* Adds the flags of one argument, such as -c or -td3D4. Refuses any that does not choose a class. */
bool spr_geng_flags_read(const char *text, spr_geng_class *class, spr_error *error);

/* Whether the class has any of these flags, such as "cC". */
bool spr_geng_class_has(spr_geng_class class, const char *letters);

/* All the flags of a class as one argument, or "" if it has none. */
typedef struct spr_geng_flags {
    char text[40];
} spr_geng_flags;

spr_geng_flags spr_geng_flags_of(spr_geng_class class);

/* Every graph of the class keeps within these. If `empty` is false the class may still have no graph, except
 * on 0 or 1 vertices. */
typedef struct spr_geng_bounds {
    unsigned least_degree, most_degree, fewest_edges, most_edges;
    bool empty;
} spr_geng_bounds;

spr_geng_bounds spr_geng_bounds_of(unsigned order, spr_geng_class class);
