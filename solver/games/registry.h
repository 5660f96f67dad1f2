/* The games, by name. */
#pragma once

#include "solver/games/game.h"

/* A line for each built-in game, in the order of `sprague list games`. GAME(x) names the descriptor
 * spr_x_game, which the game's folder defines. */
/* clang-format off */
#define SPR_BUILT_IN_GAMES(GAME) \
    GAME(graph_nim) \
    GAME(node_kayles) \
    GAME(arc_kayles) \
    GAME(snort) \
    GAME(col) \
    GAME(impartial_snort) \
    GAME(digraph_placement) \
    GAME(yashima) \
    GAME(tron) \
    GAME(clobber) \
    GAME(partizan_arc_kayles) \
    GAME(domineering) \
    GAME(link_smoothing) \
    GAME(mb_domination) \
    GAME(domination) \
    GAME(total_domination) \
    GAME(magic_edge) \
    GAME(magic_total) \
    GAME(distance) \
    GAME(radio) \
    GAME(edge_difference) \
    GAME(graceful) \
    GAME(edge_sum) \
    GAME(local_difference) \
    GAME(local_sum) \
    GAME(colouring) \
    GAME(coloring)
/* clang-format on */

#define SPR_DECLARE_GAME(name) extern const spr_game spr_##name##_game;
SPR_BUILT_IN_GAMES(SPR_DECLARE_GAME)

/* A view of spr_game. */
spr_names spr_games(void);

/* Adds a program's own games: these, and those of spr_add_game. Call it once, before any thread starts. */
bool spr_games_add(const spr_ruleset *added, size_t count, spr_error *error);

/* Gives the rules of a game as its options vary them. The arguments are those of `read` in spr_game_options.
 * Release `*settings` with free, even if this fails. */
bool spr_game_vary(const spr_game *game, const spr_named_texts *given, unsigned costs, spr_rules *rules,
                   void **settings, spr_bytes *normal_form, spr_error *error);
