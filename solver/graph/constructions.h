/* The registry of named families, operators and products. docs/graphs.md gives their numbering. */
#pragma once

#include "base/names.h"
#include "solver/graph/draft.h"

enum { SPR_MOST_OPERANDS = SPR_MOST_VERTICES };

/* A view of spr_construction. */
spr_names spr_constructions(void);

/* Checks the operands, and gives the size of the result without building it. That is unknown if an
 * operand's is, and then only the number and the kinds of the operands are checked. */
bool spr_construction_measure(const spr_construction *kind, const spr_operand *operands, size_t count,
                              spr_operand *result, spr_error *error);

/* Checks the operands, and builds the graph. */
bool spr_construction_build(const spr_construction *kind, const spr_operand *operands, size_t count,
                            spr_graph *graph, spr_error *error);
