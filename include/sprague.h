/* libsprague: the whole program, for a game of your own. Describe the moves, and pass them to spr_main:
 *
 *     static void moves(const spr_state *now, spr_mover *mover) { ... spr_move(mover, &next, "%u", v); ... }
 *     int main(int argc, char **argv) {
 *         static const spr_ruleset game = {"mine", "what it is", SPR_IMPARTIAL, moves};
 *         return spr_main(argc, argv, &game, 1);
 *     }
 *
 * The rules must depend on nothing but the state, and not on how its vertices are numbered. They run on many
 * threads at once. Play must always end. `PROGRAM conform GAME` tests these promises on small graphs. */
#ifndef SPRAGUE_H
#define SPRAGUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SPR_PUBLIC __attribute__((visibility("default")))

enum { SPR_STATE_VERTICES = 64 };

/* A position: a simple graph on the vertices 0 to order - 1, with whatever the game writes on it. */
typedef struct spr_state {
    unsigned order;
    unsigned player;  /* in a partizan game, 0 if Left is to move and 1 if Right; sprague sets it */
    uint32_t counter; /* the game's own, 0 at the start; it stays 0 in SPR_IMPARTIAL_SUM */
    uint64_t deleted; /* vertices that a move has taken away; none in a state that the game is given */
    uint64_t neighbours[SPR_STATE_VERTICES]; /* bit w of neighbours[v] is the edge vw */
    uint8_t marks[SPR_STATE_VERTICES];       /* the game's own, 0 at the start */
} spr_state;

static inline bool spr_has_edge(const spr_state *state, unsigned v, unsigned w) {
    return state->neighbours[v] >> w & 1;
}

static inline void spr_add_edge(spr_state *state, unsigned v, unsigned w) {
    state->neighbours[v] |= UINT64_C(1) << w;
    state->neighbours[w] |= UINT64_C(1) << v;
}

static inline void spr_delete_edge(spr_state *state, unsigned v, unsigned w) {
    state->neighbours[v] &= ~(UINT64_C(1) << w);
    state->neighbours[w] &= ~(UINT64_C(1) << v);
}

/* Its edges go with it. The other vertices keep their numbers for the rest of the move. */
static inline void spr_delete_vertex(spr_state *state, unsigned v) { state->deleted |= UINT64_C(1) << v; }

/* The players take turns, and one who has no move loses, unless the kind says otherwise. */
typedef enum spr_ruleset_kind {
    SPR_IMPARTIAL,     /* both have the same moves; the game has Grundy values */
    SPR_IMPARTIAL_SUM, /* and each connected component is a game by itself, which is much faster to solve */
    SPR_PARTIZAN,      /* the moves may depend on `player`; the game has only outcomes */
    SPR_MISERE,        /* the same, but one who has no move wins */
} spr_ruleset_kind;

/* Takes the moves of one position. */
typedef struct spr_mover spr_mover;

typedef struct spr_ruleset {
    const char *name;    /* lower-case letters, digits and hyphens */
    const char *summary; /* one line, for `list games` */
    spr_ruleset_kind kind;

    /* Required. Reports every move through the two functions below. `winning_move` is the first that wins. */
    void (*moves)(const spr_state *now, spr_mover *mover);

    /* Optional. Prepares the first position, whose vertices are numbered as in the input. It deletes none. */
    void (*start)(spr_state *state);
} spr_ruleset;

/* A move to `next`, which is copied. The rest is its name, as for printf, which is formatted only if it is to
 * be printed. False once further moves are of no use; heeding that only saves time. */
SPR_PUBLIC bool spr_move(spr_mover *mover, const spr_state *next, const char *name, ...)
    __attribute__((format(printf, 3, 4)));

/* A move that ends the game, and wins or loses for the player who makes it. Not for impartial kinds. */
SPR_PUBLIC bool spr_final_move(spr_mover *mover, bool wins, const char *name, ...)
    __attribute__((format(printf, 3, 4)));

/* Runs the command line of sprague with so many more games, and returns its exit status. Call it once, from
 * main; it starts and ends MPI. */
SPR_PUBLIC int spr_main(int argc, char **argv, const spr_ruleset *games, size_t count);

/* Of the library, such as "1.2.0". */
SPR_PUBLIC const char *spr_version(void);

#ifdef __cplusplus
}
#endif

#endif
