/* The rows of `products`: each graph of the stream, with each of the second factors, under each product. */
#pragma once

#include "io/feed/feed.h"
#include "jobs/batch/sources/source.h"
#include "mpi/world.h"

/* A zeroed struct is empty. */
typedef struct spr_pairs_plan {
    spr_product_list products;
    spr_bytes seconds; /* each a label and a graph */
    SPR_VECTOR(size_t) starts;
} spr_pairs_plan;

void spr_pairs_free(spr_pairs_plan *pairs);

/* Collective. Gives every rank all the graphs of rank 0's feed as the second factors. */
bool spr_pairs_load(spr_pairs_plan *pairs, spr_world *world, spr_feed *feed, spr_error *error);

static inline uint64_t spr_pairs_per_graph(const spr_pairs_plan *pairs) {
    return (uint64_t)pairs->starts.count * pairs->products.count;
}

/* The pairs must outlive the source, and be loaded before it is read. */
spr_row_source spr_pairs_source(const spr_pairs_plan *pairs);
