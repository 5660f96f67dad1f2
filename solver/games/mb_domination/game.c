/* The Maker-Breaker domination game of Duchêne, Gledel, Parreau and Renault. Staller is the Maker: she wins
 * by claiming a vertex and all its neighbours, which leaves Dominator no way to dominate it. */
#include "solver/games/game.h"
#include "solver/games/mb_domination/cover.h"

extern const struct spr_plain_game spr_plain_mb_domination; /* plain.c */

enum { DOMINATOR, STALLER };

static void closed_neighbourhoods(const spr_graph *graph, spr_hypergraph *sets) {
    spr_hypergraph_reset(sets, graph->order);
    for (uint32_t v = 0; v < graph->order; v++) {
        spr_hypergraph_add(sets, v);
        SPR_EACH_NEIGHBOUR(w, graph, v) spr_hypergraph_add(sets, *w);
        spr_hypergraph_close(sets);
    }
}

static const spr_positional_game game = {STALLER, closed_neighbourhoods, spr_cover_strategy};
static const spr_rules rules = SPR_MAKER_BREAKER_RULES("DS", &game);

static spr_cell find_claims(spr_solver *solver, spr_bytes *text) {
    for (uint32_t v = 0; v < solver->graph->order; v++)
        spr_bytes_put_char(text, (char)(solver->tints ? solver->tints[v] : '.'));
    return spr_cell_text(spr_bytes_text(text));
}

static const spr_game_column columns[] = {
    {{"position_after", SPR_LABEL, "D, S or a dot for each vertex, by who has claimed it"},
     SPR_COST_FREE,
     .find = find_claims},
    {.find = NULL}};

const spr_game spr_mb_domination_game = {
    "mb-domination",
    "claim vertices; Dominator wins with a dominating set, Staller by preventing one",
    SPR_WITH_OUTCOMES,
    &rules,
    &spr_plain_mb_domination,
    &spr_maker_breaker_moves,
    .full_name = "Maker-Breaker domination",
    .columns = columns};
