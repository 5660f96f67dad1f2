#include "solver/games/registry.h"

#include "solver/sequence/graph_nim_cores.h"

static const spr_game games[] = {
    {"graph-nim", "remove one or more edges at one vertex; the last move wins", &spr_graph_nim_rules,
     &spr_graph_nim_cores, .on_edges = true, .takes_edges = true},
    {"node-kayles", "remove a vertex with its neighbours; the last move wins", &spr_node_kayles_rules,
     .on_edges = false},
    {"arc-kayles", "remove an edge with both its ends; the last move wins", &spr_arc_kayles_rules,
     .on_edges = true},
    {"snort", "colour a vertex with no neighbour of the opponent's colour; the last move wins",
     .rules = &spr_snort_rules},
    {"col", "colour a vertex with no neighbour of your own colour; the last move wins",
     .rules = &spr_col_rules},
    {"isnort", "Snort in which either player may use either colour", .rules = &spr_impartial_snort_rules},
    {"digraph-placement", "remove a vertex of your colour with its out-neighbours; the last move wins",
     .rules = &spr_digraph_placement_rules},
    {"yashima", "move your token along an edge, and delete the edge; the last move wins", &spr_yashima_rules,
     .on_edges = true},
    {"tron", "move your token along an edge, and delete the vertex it left; the last move wins",
     .rules = &spr_tron_rules},
};

spr_names spr_games(void) { return SPR_NAMES("game", games); }
