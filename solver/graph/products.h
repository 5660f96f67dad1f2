/* Graph products, each given by a truth table over how two vertices are related in each factor. */
#pragma once

#include "solver/graph/draft.h"

typedef enum spr_relation { SPR_EQUAL, SPR_ADJACENT, SPR_APART, SPR_RELATIONS } spr_relation;

/* The bit that joins (g1,h1) to (g2,h2) when g1, g2 and h1, h2 are so related. Being equal in both
 * would be a loop and has no bit, so the tables are the numbers below SPR_PRODUCT_TABLES. */
#define SPR_WHEN(in_g, in_h) (1U << (SPR_RELATIONS * (in_g) + (in_h)) >> 1)
#define SPR_WHEN_G(in_g)                                                                                     \
    (SPR_WHEN(in_g, SPR_EQUAL) | SPR_WHEN(in_g, SPR_ADJACENT) | SPR_WHEN(in_g, SPR_APART))
#define SPR_WHEN_H(in_h)                                                                                     \
    (SPR_WHEN(SPR_EQUAL, in_h) | SPR_WHEN(SPR_ADJACENT, in_h) | SPR_WHEN(SPR_APART, in_h))

enum {
    SPR_CARTESIAN = SPR_WHEN(SPR_EQUAL, SPR_ADJACENT) | SPR_WHEN(SPR_ADJACENT, SPR_EQUAL),
    SPR_TENSOR = SPR_WHEN(SPR_ADJACENT, SPR_ADJACENT),
    SPR_STRONG = SPR_CARTESIAN | SPR_TENSOR,
    SPR_LEXICOGRAPHIC = SPR_WHEN_G(SPR_ADJACENT) | SPR_WHEN(SPR_EQUAL, SPR_ADJACENT),
    SPR_CONORMAL = SPR_LEXICOGRAPHIC | SPR_WHEN_H(SPR_ADJACENT),
    SPR_HOMOMORPHIC = SPR_WHEN_G(SPR_EQUAL) | (SPR_WHEN_G(SPR_ADJACENT) ^ SPR_TENSOR),
    SPR_CIHPROMOMOH = SPR_WHEN_H(SPR_EQUAL) | (SPR_WHEN_H(SPR_ADJACENT) ^ SPR_TENSOR),
    SPR_PRODUCT_TABLES = 256
};

/* Vertex (a,b) is a * h->order + b. Fails if the product is too large. */
bool spr_product(const spr_graph *g, const spr_graph *h, unsigned table, spr_graph *product,
                 spr_error *error);

/* The product of the draft's two operands, with its variant as the table. */
void spr_draft_product(spr_draft *draft);

/* Appends the pairs of vertices that are so related, each with a <= b. */
void spr_list_related(const spr_graph *graph, spr_relation relation, spr_edges *pairs);
