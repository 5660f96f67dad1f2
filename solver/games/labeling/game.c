/* Tuza's labeling games, and their columns. */
#include "solver/games/game.h"
#include "solver/games/labeling/labeling.h"

static const char *const players[] = {"alice", "bob", NULL};

static const spr_labeling *labeling_of(const spr_solver *solver) { return solver->search.rules->settings; }

static spr_cell find_winner(spr_solver *solver, spr_bytes *text) {
    return (void)text, spr_cell_text(players[spr_labeler_to_move(solver) ^ !spr_solver_wins(solver, 0)]);
}

/* More labels can hurt Alice, so spans are scanned and never bisected. Returns the first from `top` on with
 * this result, or one past the last. */
static uint32_t next_span(spr_solver *solver, uint32_t top, bool alice_wins) {
    for (; top <= labeling_of(solver)->most_span && spr_solver_is_running(solver); top++)
        if (spr_alice_wins_span(solver, top) == alice_wins) return top;
    return labeling_of(solver)->most_span + 1;
}

static uint32_t least_span(spr_solver *solver) {
    return next_span(solver, spr_lowest_label(labeling_of(solver)), true);
}

static spr_cell find_least_span(spr_solver *solver, spr_bytes *text) {
    uint32_t top = least_span(solver);
    if (top > labeling_of(solver)->most_span) spr_request_stop(&solver->search.stop_check, SPR_STOP_OVERFLOW);
    return (void)text, spr_cell_integer(top);
}

static spr_cell find_winning_spans(spr_solver *solver, spr_bytes *text) {
    for (uint32_t top = least_span(solver); top <= labeling_of(solver)->most_span;
         top = next_span(solver, top + 1, true))
        spr_bytes_printf(text, "%s%u", text->size ? "," : "", top);
    return text->size ? spr_cell_bytes(text) : spr_cell_text("none");
}

static spr_cell find_monotone(spr_solver *solver, spr_bytes *text) {
    return (void)text,
           spr_cell_integer(next_span(solver, least_span(solver), false) > labeling_of(solver)->most_span);
}

static const spr_game_column columns[] = {
    {{"winner", SPR_TEXT, "alice or bob"},
     SPR_COST_OUTCOME,
     .find = find_winner,
     .is_default = true,
     .words = players},
    {{"least_span", SPR_INTEGER, "the least top label with which Alice wins Maker-Breaker"},
     SPR_COST_VALUE,
     .find = find_least_span,
     .of_start_only = true},
    {{"winning_spans", SPR_TEXT, "all those up to --max-span, or none"},
     SPR_COST_VALUE,
     .find = find_winning_spans,
     .of_start_only = true},
    {{"monotone", SPR_BOOLEAN, "whether, up to --max-span, one more label never turns her win into a loss"},
     SPR_COST_VALUE,
     .find = find_monotone,
     .of_start_only = true},
    {.find = NULL}};

extern const spr_game_options spr_labeling_options; /* options.c */

/* The options turn misère play into --play avoidance. */
static void keep_rules(spr_rules *rules SPR_UNUSED) {}

/* Defines spr_ID_game from the rules of that name in search.c and plain_checks.c. */
#define LABELING_GAME(id, rules, multigraphs, name, summary)                                                 \
    extern const struct spr_plain_game spr_plain_##rules;                                                    \
    const spr_game spr_##id##_game = {name,                                                                  \
                                      summary,                                                               \
                                      SPR_WITH_FIXED_STARTER,                                                \
                                      &spr_##rules##_rules,                                                  \
                                      &spr_plain_##rules,                                                    \
                                      &spr_labeling_moves,                                                   \
                                      SPR_MULTIGRAPHS_##multigraphs,                                         \
                                      .options = &spr_labeling_options,                                      \
                                      .columns = columns,                                                    \
                                      .to_misere = keep_rules}

LABELING_GAME(magic_edge, magic_edge, REFUSED, "magic-edge",
              "label an edge, keeping the sums at all full vertices equal");
LABELING_GAME(magic_total, magic_total, REFUSED, "magic-total", "the same, with labels on the vertices too");
LABELING_GAME(distance, distance, IGNORED, "distance",
              "label a vertex, keeping labels at distance i apart by the ith of --gaps");
LABELING_GAME(radio, radio, IGNORED, "radio", "the same, with gaps that fall from the diameter to 1");
LABELING_GAME(edge_difference, edge_difference, IGNORED, "edge-difference",
              "label a vertex, keeping the differences along all edges distinct");
LABELING_GAME(graceful, edge_difference, IGNORED, "graceful", "another name for edge-difference");
LABELING_GAME(edge_sum, edge_sum, IGNORED, "edge-sum",
              "label a vertex, keeping the sums along all edges distinct");
LABELING_GAME(local_difference, local_difference, IGNORED, "local-difference",
              "label a vertex, keeping the differences along adjacent edges distinct");
LABELING_GAME(local_sum, local_sum, IGNORED, "local-sum",
              "label a vertex, keeping the sums along adjacent edges distinct");
