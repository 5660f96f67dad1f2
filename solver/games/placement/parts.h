/* What the files of this folder define for its descriptor in game.c. */
#pragma once

#include "solver/search/partizan.h"
#include "solver/search/rules.h"

extern const spr_partizan spr_snort_values, spr_col_values, spr_digraph_placement_values;       /* values.c */
extern const spr_rules spr_snort_rules, spr_col_rules, spr_digraph_placement_rules;             /* search.c */
extern const struct spr_plain_game spr_plain_snort, spr_plain_col, spr_plain_digraph_placement; /* plain.c */

/* The `to_misere` of all three, in misere.c. */
void spr_placement_to_misere(spr_rules *rules);
