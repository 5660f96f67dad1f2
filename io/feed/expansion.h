/* Cuts the graphs of one expression into chunks: runs of its ranges, pieces of its generator, or, where a
 * generator is an operand, lists of the expression with that generator's graphs filled in. */
#pragma once

#include "io/feed/layout.h"
#include "io/graphs/expression.h"

typedef struct spr_expansion spr_expansion;

/* Takes over the expression, and checks its first and last combinations. */
spr_expansion *spr_expansion_create(spr_expression *expression, spr_error *error);

/* Like spr_expansion_create, for an expression with the letter n. Only its generators are checked. */
spr_expansion *spr_expansion_create_growing(spr_expression *expression, spr_error *error);
void spr_expansion_destroy(spr_expansion *expansion);

/* Whether the expression has a range of several numbers, or a generator. */
bool spr_expression_varies(const spr_expression *expression);

/* Whether spr_expansion_total is the number of graphs. It is 0 otherwise, as for regular(12,3), whose graphs
 * can be counted only by making them. */
bool spr_expansion_is_counted(const spr_expansion *expansion);
uint64_t spr_expansion_total(const spr_expansion *expansion);

/* The expression with its ranges, in a normal form. */
const char *spr_expansion_text(const spr_expansion *expansion);

bool spr_expansion_generates(const spr_expansion *expansion);
bool spr_expansion_ended(const spr_expansion *expansion);

/* Appends the next chunk, which may hold no graph. An error does not name the place. */
bool spr_expansion_next(spr_expansion *expansion, const spr_heading *heading, spr_bytes *chunk,
                        spr_error *error);

/* For callers that want no chunks: moves to the next combination, and gives the expression set to it, or NULL
 * if the expansion turns out to have ended. */
bool spr_expansion_step(spr_expansion *expansion, spr_expression **combination, spr_error *error);
