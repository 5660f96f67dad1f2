/* Snort, Col and digraph placement. They share a folder because in each a move closes vertices near it. */
#include "solver/games/letters.h"
#include "solver/games/placement/parts.h"
#include "solver/search/questions.h"

/* A closed vertex, x, is as good as a smaller graph, so `all` leaves it out. */
static const spr_letter_positions tints = SPR_LETTER_POSITIONS(".LRx", ".LR", NULL),
                                  colours = SPR_LETTER_POSITIONS("LRx", "LR", "an L or an R");

static spr_cell find_response_pairs(spr_solver *solver, spr_bytes *text) {
    SPR_AUTO_FREE spr_edges pairs = {0};
    bool is_loss = true;
    for (unsigned side = 0; side < 2; side++)
        is_loss = is_loss && !spr_solver_wins(solver, side) && spr_solver_is_running(solver);
    if (is_loss) spr_tinted_response_pairs(solver, &pairs);
    for (size_t i = 0; i < pairs.count; i++)
        spr_bytes_printf(text, "%s%u-%u", i ? "," : "", pairs.items[i].a, pairs.items[i].b);
    return text->size ? spr_cell_bytes(text) : spr_cell_text("none");
}

static const spr_game_column snort_columns[] = {
    {{"response_pairs", SPR_TEXT,
      "in a second-player win, the moves and replies that leave another, or none"},
     SPR_COST_MOVE,
     .find = find_response_pairs,
     .names_vertices = true},
    {.find = NULL}};

const spr_game spr_snort_game = {
    "snort",
    "colour a vertex with no neighbour of the opponent's colour; the last move wins",
    SPR_WITH_CANONICAL_FORMS,
    &spr_snort_rules,
    &spr_plain_snort,
    &spr_letter_moves,
    .positions = &tints.syntax,
    .columns = snort_columns,
    .proofs = &(const spr_proof_rules){SPR_PLACING, .coloured = true, .partizan = true, .other = true},
    .to_misere = spr_placement_to_misere};

const spr_game spr_col_game = {
    "col",
    "colour a vertex with no neighbour of your own colour; the last move wins",
    SPR_WITH_CANONICAL_FORMS,
    &spr_col_rules,
    &spr_plain_col,
    &spr_letter_moves,
    .positions = &tints.syntax,
    .proofs = &(const spr_proof_rules){SPR_PLACING, .coloured = true, .partizan = true, .own = true},
    .to_misere = spr_placement_to_misere};

const spr_game spr_digraph_placement_game = {
    "digraph-placement",
    "remove a vertex of your colour with its out-neighbours; the last move wins",
    SPR_WITH_CANONICAL_FORMS,
    &spr_digraph_placement_rules,
    &spr_plain_digraph_placement,
    &spr_letter_moves,
    .takes_digraphs = true,
    .positions = &colours.syntax,
    .to_misere = spr_placement_to_misere};
