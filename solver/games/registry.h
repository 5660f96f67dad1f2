/* The games, by name. */
#pragma once

#include "base/names.h"
#include "solver/sequence/core.h"

typedef struct spr_game {
    const char *name, *summary;
    const spr_core_rules *cores; /* for `sequence` */
} spr_game;

/* A view of spr_game. */
spr_names spr_games(void);
