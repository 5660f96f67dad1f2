/* The columns of `solve` and `graphs`: what each is called, what it costs, and how it is found. */
#pragma once

#include "io/graphs/chunk.h"
#include "io/table.h"
#include "solver/games/registry.h"
#include "solver/search/questions.h"

/* The row being answered. A cell's text goes in `text`, which is empty and the column's own. */
typedef struct spr_subject {
    const spr_input *input;
    spr_solver *solver;
    spr_bytes *text;
} spr_subject;

/* In rising order. Only a free column is answered once the watch has stopped. */
typedef enum spr_cost {
    SPR_COST_FREE,
    SPR_COST_SYMMETRY,
    SPR_COST_OUTCOME,
    SPR_COST_VALUE,
    SPR_COST_MOVE
} spr_cost;

typedef enum spr_scope { SPR_ANY_GRAPH, SPR_ANY_GAME, SPR_EDGE_TAKING_GAMES } spr_scope;

typedef struct spr_property {
    spr_column column;
    spr_scope scope;
    spr_cost cost;
    spr_cell (*find)(const spr_subject *subject);
    bool usual;          /* a default of `solve`, or if it is for any graph, of `graphs` */
    const char *letters; /* all that a cell can be, if it is one letter */
} spr_property;

/* A view of spr_property. The first identifies a row. */
spr_names spr_properties(void);

/* `game` is NULL for `graphs`. */
bool spr_property_applies(const spr_property *property, const spr_game *game);
const spr_property *spr_property_find(const char *name, const spr_game *game, spr_error *error);

/* The commands that offer it. */
const char *spr_property_users(const spr_property *property);
