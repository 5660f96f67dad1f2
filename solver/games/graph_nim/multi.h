/* Graph Nim on a graph with loops or repeated edges. A piece that plays as a simple graph goes to the engine
 * for those, and has the same key there; any other has a key from weighted_keys.h. */
#pragma once

#include "solver/games/graph_nim/boxes.h"
#include "solver/games/graph_nim/bundle_cuts.h"
#include "solver/games/graph_nim/weighted_keys.h"
#include "solver/search/solver.h"

/* One thread's state. Set the first fields of `boxes`, and zero the rest. */
typedef struct spr_multi_player {
    spr_boxes boxes;
    spr_weighted_reduction reduction;
    spr_weighted_keys keys;
    spr_bundle_cuts cuts;
    spr_bundles part, start, unswept;
    spr_edges edges;
    spr_graph simple;
} spr_multi_player;

void spr_multi_player_free(spr_multi_player *self);

/* The engine for simple graphs. `give` has the form of `position` in spr_rules. */
typedef struct spr_simple_engine {
    void (*give)(void *player, const spr_graph *graph, const spr_edit *edit, spr_sink *sink);
    void *player;
} spr_simple_engine;

/* These are as in spr_rules. `state` is that of an edit that the first two have posed. */
uint32_t spr_multi_solve(spr_multi_player *self, spr_solver *solver, uint32_t target);
bool spr_multi_winning_move(spr_multi_player *self, spr_solver *solver, spr_bytes *name);
void spr_multi_position(spr_multi_player *self, const void *state, spr_simple_engine simple, spr_sink *sink);
void spr_multi_options(spr_multi_player *self, spr_key key, spr_simple_engine simple, spr_sink *sink);
bool spr_multi_admits(const void *settings, const spr_graph *graph, spr_error *error);
