/* Misère play of an impartial game that splits. Its parts have no values that add up, so the search gets each
 * position whole: one key that lists the game's own keys in order, and its heaps of Nim.
 *
 * The game must give every option up to isomorphism, and a nimber only for what is a heap as a game tree. Two
 * facts about misère Nim are used, both from Conway's On Numbers and Games: *m + *1 is *(m xor 1), and heaps
 * alone are worth their nim-sum, except that 0 and 1 change places if no heap exceeds 1. */
#pragma once

#include "solver/search/rules.h"

typedef struct spr_misere_sum spr_misere_sum;

spr_misere_sum *spr_misere_sum_create(void);
void spr_misere_sum_destroy(spr_misere_sum *sum);

/* These add to the position that is being given. The key is copied. */
void spr_misere_add_part(spr_misere_sum *sum, spr_key key, uint32_t weight);
void spr_misere_add_heap(spr_misere_sum *sum, uint32_t size);

/* A position that has been given. If its key has no words, it is worth `value`. */
typedef struct spr_misere_whole {
    spr_key key; /* valid until the next call */
    uint32_t weight, value;
} spr_misere_whole;

/* Ends the position, with the parts that the move under way leaves alone. */
spr_misere_whole spr_misere_join(spr_misere_sum *sum);

/* Tells spr_misere_options that the search wants no more of them. */
void spr_misere_cut_off(spr_misere_sum *sum);

/* Gives each option of a whole position. `give_end` ends one. */
typedef bool spr_option_ender(spr_sink *sink, uint32_t rank);
void spr_misere_options(spr_misere_sum *sum, const spr_rules *rules, void *player, spr_key whole,
                        spr_sink *sink, spr_option_ender *give_end);
