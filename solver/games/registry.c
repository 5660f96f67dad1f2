#include "solver/games/registry.h"

#include "solver/sequence/graph_nim_cores.h"

static const spr_game games[] = {
    {"graph-nim", "remove one or more edges at one vertex; the last move wins", &spr_graph_nim_cores},
};

spr_names spr_games(void) { return SPR_NAMES("game", games); }
