/* Kayles on a lattice, as in Cram. A piece is keyed by its shape, wherever it lies, and all of a position is
 * simplified and split at once, by shifts. The reductions of Arc Kayles are Beling and Rogalski's, and
 * docs/methods.md has the arguments.
 *
 * These functions need only the bit operators and shifts of spr_squares, which the including file defines. */
#pragma once

#include "solver/games/kayles/kayles.h"

/* The first two fields are constant in each inlined copy of the code. */
typedef struct board {
    unsigned steps;
    bool arcs;
    const spr_lattice *lattice;
    bool misere;
} board;

/* The squares after a step. Way 2i is the lattice's ith step, and way 2i + 1 is that step backwards. */
SPR_MASK_INLINE spr_squares moved(board on, spr_squares set, unsigned way) {
    unsigned step = on.steps == 2 && way < 2 ? 1 : on.lattice->step[way / 2];
    return way % 2 ? spr_squares_down(set, step) : spr_squares_up(set, step);
}

enum { RIGHT, LEFT, DOWN, UP }; /* the ways on a grid */

SPR_MASK_INLINE spr_squares around(board on, spr_squares set) {
    spr_squares near = {0};
    for (unsigned way = 0; way < 2 * on.steps; way++) near |= moved(on, set, way);
    return near;
}

/* Arc Kayles needs only one leaf at a vertex, and no other vertex whose neighbours all have leaves. Stars go
 * too, and leave one square each in `ones`, since each is worth 1. */
SPR_MASK_INLINE spr_squares without_idle(board on, spr_squares all, spr_squares *ones) {
    spr_squares once = {0}, twice = {0}, stems = {0}, spare = {0};
    for (unsigned way = 0; way < 2 * on.steps; way++) {
        twice |= once & moved(on, all, way);
        once |= moved(on, all, way);
    }
    spr_squares leaves = all & once & ~twice;
    for (unsigned way = 0; way < 2 * on.steps; way++) {
        spr_squares found = all & moved(on, leaves, way);
        spare |= moved(on, found & stems, way ^ 1);
        stems |= found;
    }
    spr_squares others = all & ~leaves & ~stems;
    all &= ~spare & ~(others & ~around(on, others));
    spr_squares centres = stems & ~around(on, all & ~leaves),
                stars = centres | (leaves & around(on, centres)), behind = {0};
    for (unsigned way = 0; way < 2 * on.steps; way += 2) behind |= moved(on, all & stars, way);
    *ones = all & stars & behind;
    return all & ~stars;
}

/* In Arc Kayles on a grid, opposite corners of a square that have no other neighbours act as a leaf at each
 * of the other two corners. So the square's two edges across can be ignored. Returns their left ends. */
SPR_MASK_INLINE spr_squares idle_edges(board on, spr_squares all) {
    spr_squares left = moved(on, all, RIGHT), right = moved(on, all, LEFT), above = moved(on, all, DOWN),
                below = moved(on, all, UP);
    spr_squares west = all & right & ~left, east = all & left & ~right, north = below & ~above,
                south = above & ~below;
    spr_squares tops = (west & north & moved(on, moved(on, east & south, UP), LEFT)) |
                       (moved(on, east & north, LEFT) & moved(on, west & south, UP));
    return tops | moved(on, tops, DOWN);
}

/* Takes away what cannot matter, and the pieces that any move ends. Each of those leaves a square in `ones`.
 */
SPR_MASK_INLINE spr_squares simplified(board on, spr_squares all, spr_squares *ones, spr_squares *cut) {
    if (on.arcs)
        all = without_idle(on, all, ones);
    else
        all ^= *ones = all & ~around(on, all);
    *cut = on.arcs && on.steps == 2 ? idle_edges(on, all) : (spr_squares){0};
    return all;
}

/* Some steps of a flood through `all`, but none between a square of `cut` and the next. */
SPR_MASK_INLINE spr_squares flooded(board on, spr_squares piece, spr_squares all, spr_squares cut,
                                    unsigned rounds) {
    while (rounds--) {
        spr_squares near = moved(on, piece & ~cut, RIGHT) | (moved(on, piece, LEFT) & ~cut);
        for (unsigned way = DOWN; way < 2 * on.steps; way++) near |= moved(on, piece, way);
        piece |= near & all;
    }
    return piece;
}

/* Calls a function with each kind of board as a constant. */
#define ON_ITS_BOARD(function, self, ...)                                                                    \
    ((self)->lattice->steps == 2                                                                             \
         ? (self)->arcs ? function((board){2, true, (self)->lattice, (self)->misere}, self, __VA_ARGS__)     \
                        : function((board){2, false, (self)->lattice, (self)->misere}, self, __VA_ARGS__)    \
     : (self)->arcs                                                                                          \
         ? function((board){SPR_LATTICE_STEPS, true, (self)->lattice, (self)->misere}, self, __VA_ARGS__)    \
         : function((board){SPR_LATTICE_STEPS, false, (self)->lattice, (self)->misere}, self, __VA_ARGS__))
