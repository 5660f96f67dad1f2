/* The games, by name. */
#pragma once

#include "base/names.h"
#include "include/sprague.h"
#include "solver/search/rules.h"
#include "solver/sequence/core.h"

typedef struct spr_game {
    const char *name, *summary;
    const spr_rules *rules;
    const spr_core_rules *cores; /* for proving periods, or NULL */
    bool on_edges;               /* loops and repeated edges would change the game, so they are refused */
    bool takes_edges;    /* every move removes edges and nothing else, so no value exceeds their number */
    bool on_multigraphs; /* loops and repeated edges count */
    const struct spr_labeling *labeling; /* the defaults of a labeling game */
    const spr_ruleset *own;              /* for one that a program has added */
} spr_game;

/* The game may be NULL. */
static inline bool spr_game_is_directed(const spr_game *game) {
    return game && game->rules->tinting && game->rules->tinting->directed;
}

/* A view of spr_game. */
spr_names spr_games(void);

/* Once, before any thread starts. The games must last as long as the process. */
bool spr_games_add(const spr_ruleset *added, size_t count, spr_error *error);

/* Appends what tells the rules of an added game from those of another build, as an option. */
void spr_game_describe_build(const spr_game *game, spr_bytes *question);

/* `flaw` names a loop or a repeated edge. */
bool spr_game_admits_flaw(const spr_game *game, const char *flaw, spr_error *error);

extern const spr_core_rules spr_graph_nim_cores, spr_node_kayles_cores, spr_arc_kayles_cores;

extern const spr_rules spr_graph_nim_rules, spr_node_kayles_rules, spr_arc_kayles_rules, spr_snort_rules,
    spr_col_rules, spr_digraph_placement_rules, spr_impartial_snort_rules, spr_yashima_rules, spr_tron_rules,
    spr_link_smoothing_rules, spr_labeling_rules;
