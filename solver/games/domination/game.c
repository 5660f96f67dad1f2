/* The domination game of Brešar, Klavžar and Rall, and its total form. The players choose vertices in turn,
 * and each must dominate a new one. Dominator wants few moves, and Staller many. */
#include "solver/games/game.h"
#include "solver/games/domination/domination.h"
#include "solver/search/scores.h"

extern const struct spr_plain_game spr_plain_domination, spr_plain_total_domination; /* plain.c */

static bool is_legal(const spr_domination *game, const spr_graph *graph, const spr_mask *undominated,
                     uint32_t v) {
    SPR_EACH_NEIGHBOUR(w, graph, v)
        if (spr_mask_has(SPR_MASK_WORDS, undominated, *w)) return true;
    return !game->total && spr_mask_has(SPR_MASK_WORDS, undominated, v);
}

static bool list_moves(const spr_rules *rules, const spr_position *at, spr_move_list *list) {
    const spr_domination_state state = spr_domination_state_of(rules->settings, at->graph, at->text);
    for (uint32_t v = 0; v < at->graph->order; v++)
        if (is_legal(rules->settings, at->graph, &state.undominated, v) && !spr_move_list_add(list, "%u", v))
            return false;
    return true;
}

static bool make_move(const spr_rules *rules, const spr_position *from, spr_named_move move,
                      spr_position *to) {
    const spr_domination_state state = spr_domination_state_of(rules->settings, from->graph, from->text);
    uint32_t v = 0;
    if (!spr_move_is(move.name, "#", from->graph->order, &v) ||
        !is_legal(rules->settings, from->graph, &state.undominated, v))
        return false;
    if (from->text) spr_bytes_printf(&to->own_text, "%s ", from->text);
    spr_bytes_put_decimal(&to->own_text, v);
    return true;
}

static const spr_move_rules moves = {list_moves, make_move, NULL};

static spr_cell find_length(spr_solver *solver, spr_bytes *text) {
    return (void)text, spr_cell_integer(llabs(spr_solver_score(solver, 0)));
}

static spr_cell length_from_start(spr_solver *solver, spr_dominator first) {
    const spr_domination *game = solver->search.rules->settings;
    return spr_cell_integer(llabs(spr_solver_score(solver, first != game->first)));
}

static spr_cell find_dominator_first(spr_solver *solver, spr_bytes *text) {
    return (void)text, length_from_start(solver, SPR_DOMINATOR);
}

static spr_cell find_staller_first(spr_solver *solver, spr_bytes *text) {
    return (void)text, length_from_start(solver, SPR_STALLER);
}

static bool lasts_at_least(spr_solver *solver, int64_t length) {
    const spr_rules *rules = solver->search.rules;
    return spr_domination_state_of(rules->settings, solver->graph, solver->tints).mover == SPR_STALLER
               ? rules->scoring->reaches(solver, 0, length)
               : !rules->scoring->reaches(solver, 0, spr_needed_by_opponent(length, 0));
}

static const spr_game_column columns[] = {
    {{"length", SPR_INTEGER, "how many moves the whole game has, with best play"},
     SPR_COST_VALUE,
     .find = find_length,
     .is_default = true,
     .is_at_least = lasts_at_least},
    {{"length_dominator_first", SPR_INTEGER, "the same if Dominator starts, whatever --first says"},
     SPR_COST_VALUE,
     .find = find_dominator_first,
     .of_start_only = true},
    {{"length_staller_first", SPR_INTEGER, "the same if Staller starts"},
     SPR_COST_VALUE,
     .find = find_staller_first,
     .of_start_only = true},
    {.find = NULL}};

static bool read_options(const spr_game *game SPR_UNUSED, const spr_named_texts *given,
                         unsigned costs SPR_UNUSED, void *settings, spr_bytes *normal_form,
                         spr_error *error) {
    static const char *const players[] = {[SPR_DOMINATOR] = "dominator", [SPR_STALLER] = "staller"};
    const char *text = spr_named_text_find(given, "first");
    const char *const *first = text ? spr_names_find(SPR_NAMES("player", players), text, error) : players;
    if (!first) return spr_error_locate(error, "--first");
    ((spr_domination *)settings)->first = (spr_dominator)(first - players);
    if (first != players) spr_bytes_put_text(normal_form, " --first staller");
    return true;
}

static const spr_game_option option_table[] = {SPR_OPTION_FIRST, {0}};
static const spr_game_options options = {"the domination games", option_table, sizeof(spr_domination),
                                         .read = read_options};

const spr_game spr_domination_game = {
    "domination",
    "choose a vertex that dominates a new one; Dominator wants few moves, and Staller many",
    SPR_WITH_SCORES,
    &spr_domination_rules,
    &spr_plain_domination,
    &moves,
    .options = &options,
    .columns = columns};

const spr_game spr_total_domination_game = {"total-domination",
                                            "the same, but a vertex does not dominate itself",
                                            SPR_WITH_SCORES,
                                            &spr_total_domination_rules,
                                            &spr_plain_total_domination,
                                            &moves,
                                            .options = &options,
                                            .columns = columns};
