/* Checks the search of a game from include/sprague.h against a plain solver, one graph after another. */
#pragma once

#include "solver/games/game.h"

typedef struct spr_conformance spr_conformance;

/* It tries the game's `settings`, misère play if the game has that, and with `varies` other parameters. */
spr_conformance *spr_conformance_create(const spr_game *game, const void *settings, bool varies);
void spr_conformance_destroy(spr_conformance *self);

/* Fails with what is wrong. Without a position, or with `all`, it tries a few of a game that has letters.
 * `tried` is false if the graph is beyond the plain solver. */
bool spr_conformance_try(spr_conformance *self, const spr_graph *graph, const char *position, bool *tried,
                         spr_error *error);
