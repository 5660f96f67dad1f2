/* The positions that can follow a start, exactly as the rules have them: none is merged with its mirror
 * image, and no option is left out. They are listed as they are asked for. All calls belong within
 * spr_algebra_run, and a list is good for one epoch, or until the stop check stops. */
#pragma once

#include "base/key_set.h"
#include "solver/search/valuer.h"

typedef struct spr_follower_move {
    uint32_t move, follower;
} spr_follower_move;

/* A zeroed struct is an empty list. The start is follower 0. */
typedef struct spr_followers {
    spr_valuer *valuer;
    const spr_graph *graph;
    spr_key_set states, trees;
    SPR_VECTOR(struct spr_follower) nodes;
    SPR_VECTOR(spr_follower_move) moves;
    size_t bytes, unpaid;
} spr_followers;

/* For a game whose moves have no fixed numbers, and whose states have any size. Its spr_partizan has no
 * `play`, and is the first member of this. A move's number is then its place among those of its side. */
typedef struct spr_listing_partizan {
    spr_partizan partizan;

    /* Calls spr_followers_add_option for each of the side's moves. That may move the state. */
    void (*list_options)(spr_followers *followers, const uint8_t *state, unsigned side);
    void (*name_move)(const spr_followers *followers, const uint8_t *state, unsigned side, uint32_t move,
                      spr_bytes *name);
} spr_listing_partizan;

/* False if no more are wanted. */
bool spr_followers_add_option(spr_followers *self, const uint8_t *state, size_t size);

void spr_followers_begin(spr_followers *self, spr_valuer *valuer, const spr_graph *graph,
                         const uint8_t *state);

/* Leaves the list empty and ready for reuse. */
void spr_followers_free(spr_followers *self);

static inline bool spr_followers_run(const spr_followers *self) {
    return spr_algebra_stop_check(self->valuer->algebra)->stop == SPR_RUNNING;
}

/* The state is valid until more followers are listed. */
const uint8_t *spr_follower_state(const spr_followers *self, uint32_t follower);

/* A side's moves are these items of `moves`, in order of their vertices. */
typedef struct spr_move_range {
    size_t begin, end;
} spr_move_range;

spr_move_range spr_follower_moves(spr_followers *self, uint32_t follower, unsigned side);

/* Appends the name of a side's move in a follower. */
void spr_follower_name_move(const spr_followers *self, uint32_t follower, unsigned side, uint32_t move,
                            spr_bytes *name);

spr_value spr_follower_value(spr_followers *self, uint32_t follower);

/* Whether two followers have the same game tree, with the options of each position taken as sets. */
bool spr_followers_are_identical(spr_followers *self, uint32_t a, uint32_t b);

/* Both counts include the start. The tree size counts a position once for each way to reach it, and is
 * appended as digits. */
uint64_t spr_followers_count(spr_followers *self);
void spr_followers_tree_size(spr_followers *self, spr_bytes *digits);

/* Looks for a follower that fails a test, fewest moves first, then Left's before Right's and by vertex. If
 * there is one, appends the moves as L3,R5, or the word start. */
typedef bool spr_follower_test(const void *context, spr_followers *self, uint32_t follower);
bool spr_followers_find_failure(spr_followers *self, spr_follower_test *passes, const void *context,
                                spr_bytes *moves);
