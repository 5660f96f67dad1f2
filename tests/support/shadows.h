/* Multigraphs for the tests of link smoothing. */
#pragma once

#include "tests/reference/plain_smoothing.h"
#include "tests/support/graphs.h"

void add_crossing(plain_shadow *shadow, unsigned a, unsigned b);
plain_shadow as_shadow(const spr_graph *graph);

/* Appends a random tree through the first `order` vertices. */
void add_spanning_tree(spr_edges *edges, uint32_t order);

/* Appends edges at random, loops among them. */
void add_any_edges(spr_edges *edges, uint32_t order, size_t count);

/* The graph's sparse6, for messages. Valid until the next call. */
const char *name_of_multigraph(const spr_graph *graph);
