/* The functions of value expressions. Each may be written Cool(g,t), or g.Cool(t) as in CGSuite. */
#pragma once

#include "solver/value/notation.h"

typedef struct spr_call {
    spr_algebra *algebra;
    unsigned variant;
    spr_value game, argument;
    const char *objection; /* the function sets this if it has no result for them */
} spr_call;

/* A function has either `apply` or, if its result is no value, `describe`. */
typedef struct spr_function {
    const char *names; /* with spaces between them */
    spr_value (*apply)(spr_call *call);
    spr_describer *describe;
    bool has_argument; /* besides the game */
    unsigned variant;  /* tells apart the functions that share `apply` */
} spr_function;

/* Case and underscores do not count, so a column's own name will do. NULL if there is no such function. */
const spr_function *spr_function_named(const char *name, size_t length);
