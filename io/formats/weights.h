/* The weights of edges. Under --multi a weight is a number of parallel edges. Otherwise only the first one
 * other than 1 is noted, for a game to refuse, and the checks here do nothing. */
#pragma once

#include "io/formats/parsed.h"

/* Takes the weight of the edge that is added next. */
bool spr_weight_take(spr_parsed *parsed, spr_slice weight, spr_error *error);

/* The same for the attributes of an edge in networkx, such as {'weight': 2}. */
bool spr_weight_take_attributes(spr_parsed *parsed, spr_slice attributes, spr_error *error);

/* Reads a number of parallel edges. */
bool spr_weight_read(spr_slice weight, uint32_t *count, spr_error *error);

/* Whether each edge is listed as heavily from one end as from the other. Only under --multi. */
bool spr_weights_are_symmetric(const spr_parsed *parsed);

/* For a format in which an edge that is listed from both ends is one edge. Refuses two different weights. */
bool spr_weights_count_once(spr_parsed *parsed, spr_error *error);

/* For a format in which it could also be two edges. Follows --both-ways, or else asks for that option if the
 * list has weights, or gives every edge both ways. */
bool spr_weights_settle_directions(spr_parsed *parsed, spr_error *error);

/* Refuses third numbers that count 0, 1, 2 along each bundle, as the keys of a MultiGraph in networkx do.
 * With `if_repeated`, only if some edge is repeated. */
bool spr_weights_are_no_keys(spr_parsed *parsed, bool if_repeated, spr_error *error);

/* Refuses weights that add up to too many edges. */
bool spr_weights_fit(spr_parsed *parsed, spr_error *error);

/* Appends the label of the graph that was built: as spr_multigraph_write does, unless weights have made that
 * so long that `edges:` serves better. */
void spr_weighted_label(const spr_parsed *parsed, const spr_graph *graph, spr_bytes *label);
