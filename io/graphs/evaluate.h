/* Turns an expression, with its ranges and generators where they stand, into a graph. */
#pragma once

#include "io/graphs/expression.h"
#include "solver/graph/draft.h"

/* Checks the names, the arguments and every size. It builds only literals, and the operands of operators
 * such as `line`, whose sizes depend on them. */
bool spr_expression_measure(const spr_expression *expression, spr_operand *size, spr_error *error);

/* Checks only the names, which needs no value for a generator or for the letter n. */
bool spr_expression_check_names(const spr_expression *expression, spr_error *error);

/* Measures and then builds. The first loop or repeated edge is named in `flaw`, unless that is NULL or names
 * one already. */
bool spr_expression_build(const spr_expression *expression, spr_graph *graph, spr_bytes *flaw,
                          spr_error *error);

/* The same, except that an expression which is just a list of edges is read as arcs. */
bool spr_expression_build_directed(const spr_expression *expression, spr_graph *graph, spr_bytes *flaw,
                                   spr_error *error);

/* How to write the family or generator of this name in any case, or NULL if there is none. */
const char *spr_usage_of(const char *name);

/* Puts "at EXPRESSION", with the values where they stand, before the message. Returns false. */
bool spr_expression_locate(const spr_expression *expression, spr_error *error);
