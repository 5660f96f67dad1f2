/* A value laid out as a graph of its distinct subvalues, in an order that depends on the value alone. */
#pragma once

#include "solver/value/value.h"

typedef struct spr_subvalue {
    spr_short parts; /* of a short one; another has its Left stop for the number */
    spr_value value;
    uint32_t height; /* 0 for a short one, whose options are not listed */
    uint32_t counts[2];
    size_t first; /* of its options, Left's and then Right's, each side's in rising order */
} spr_subvalue;

/* A zeroed struct is ready for use. The short values come first and the value itself last. */
typedef struct spr_subvalues {
    SPR_VECTOR(spr_subvalue) nodes;
    spr_numbers options; /* places in `nodes` */
} spr_subvalues;

void spr_subvalues_free(spr_subvalues *graph);

/* False if the stop check has stopped. */
bool spr_subvalues_find(spr_subvalues *graph, spr_algebra *algebra, spr_value value);

int64_t spr_value_count_subvalues(spr_algebra *algebra, spr_value value);

/* The most moves that can be made in the canonical form, by the players in any order. */
int64_t spr_value_birthday(spr_algebra *algebra, spr_value value);

static inline const uint32_t *spr_subvalue_options(const spr_subvalues *graph, const spr_subvalue *node,
                                                   unsigned side) {
    return graph->options.items + node->first + (side ? node->counts[0] : 0);
}
