/* Scored games on the search. One player's points are the other's loss, and a score always counts for the
 * player to move.
 *
 * The search decides whether that player can score at least so much from here on, which is a win or a loss
 * like any other, so threads, ranks and checkpoints know nothing of scores. Such a question is a part whose
 * key is the position's with a threshold after it. The table has one entry for all thresholds in a window of
 * 30, and keeps the scores that are ruled out there. So a bound that one question proves serves the next. */
#pragma once

#include "solver/search/rules.h"

/* No score may be further from 0. */
#define SPR_MOST_SCORE (INT64_C(1) << 40)

/* What a scored game has in its rules, in place of `solve` and `winning_move`. Both functions are about the
 * solver's position, and about final scores, which include what earlier moves have gained. `side` is who is
 * to move, and in a game without `sides` is 0 for the player whose turn it is. */
typedef struct spr_scoring {
    bool (*reaches)(struct spr_solver *solver, unsigned side, int64_t needed);
    int64_t (*guess)(struct spr_solver *solver, unsigned side); /* the nearer, the fewer searches */
} spr_scoring;

/* A position, which includes the side to move, and what that side must still score to win. */
typedef struct spr_scored {
    spr_key position;
    int64_t needed;
} spr_scored;

/* In place of spr_sink_part. For a position that is decided, use spr_sink_nimber with 1 if its mover reaches
 * the score, and 0 if not. */
void spr_sink_scored(spr_sink *sink, spr_scored question, uint32_t weight);

/* What the opponent needs, to stop a player who needed so much and has made a move with this gain. */
static inline int64_t spr_needed_by_opponent(int64_t needed, int64_t gain) { return gain - needed + 1; }

/* ---- The last two words of a part's key: its window, and the threshold's place in that, from 1 ---- */

enum { SPR_SCORE_WINDOW = SPR_TARGETS - 1 };

/* Makes windows positive, and puts 0 in the middle of one. */
#define SPR_SCORE_SHIFT (4 * SPR_MOST_SCORE * SPR_SCORE_WINDOW + SPR_SCORE_WINDOW / 2 - 1)

/* For the key that `options` or `endgame` is given. */
static inline spr_scored spr_scored_of(spr_key key) {
    const uint64_t *ending = key.words + key.count - 2;
    return (spr_scored){{key.words, key.count - 2},
                        (int64_t)(ending[0] * SPR_SCORE_WINDOW + ending[1] - 1) - SPR_SCORE_SHIFT};
}

/* A score that reaches a threshold is not below it, and one that fails is not at it or above. */
static inline uint64_t spr_scores_ruled_out(uint64_t threshold, bool is_reached) {
    uint64_t below = spr_low_bits((unsigned)threshold);
    return is_reached ? below : spr_entry_ruled_out(~below);
}

/* What an entry says about one threshold, as the facts of a win or a loss; or 0. */
static inline uint64_t spr_threshold_facts(uint64_t entry, uint64_t threshold) {
    return !(spr_scores_ruled_out(threshold, true) & ~entry)    ? spr_fact_value(1)
           : !(spr_scores_ruled_out(threshold, false) & ~entry) ? spr_fact_value(0)
                                                                : 0;
}
