/* The games that a program adds through include/sprague.h. */
#pragma once

#include "solver/games/game.h"

/* These check a program's description, and make the descriptor. What they allocate is never freed. */
bool spr_own_game_on_states(const spr_ruleset *given, spr_game *game, spr_error *error);
bool spr_own_game_on_boards(const spr_board_game *given, spr_game *game, spr_error *error);

/* Whether the text is made of the letters in which an added game writes its positions. */
bool spr_own_game_has_letters(const spr_game *game, const char *text, size_t length);

/* Tells the rules of an added game from those of another build of the program. 0 for a built-in game. */
uint64_t spr_game_build(const spr_game *game);
