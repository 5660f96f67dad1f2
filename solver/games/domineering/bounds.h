/* Proves a win by counting moves, after Breuker, Uiterwijk and van den Herik, and after Bullock.
 *
 * Mark every second square of each of the opponent's runs. Each of his dominoes covers a mark, so he has at
 * most as many moves as there are marks. The player scores a point for each move that she makes, and for each
 * mark that she covers. She wins if she is sure of a point for each mark, and of one more if she begins.
 *
 * She has a point for each safe domino, which lies where he cannot play. The rest come from areas, which are
 * chosen so that one of his moves spoils at most one. She always takes the best that is left, so she gets
 * every second area in order of their points. docs/domineering.md has the kinds of area. */
#pragma once

#include "solver/games/domineering/regions.h"

enum { MOST_POINTS = 4 };

/* One player's count. */
typedef struct tally {
    direction own, other;
    spr_squares marks, safe;
    spr_squares free;     /* the empty squares that a further area may have */
    int lead;             /* the safe dominoes, less the marks */
    int areas, points[2]; /* those from the areas, if the opponent begins and if the player does */
} tally;

/* Counts all but the areas. */
SPR_MASK_INLINE tally tally_of(spr_squares empty, direction own, direction other) {
    tally self = {own, other, .marks = after(other, packing(other, empty)),
                  .safe = packing(own, empty & ~beside(other, empty))};
    self.free = empty & ~covered_by(own, self.safe);
    self.lead = (int)spr_squares_count(self.safe) - (int)spr_squares_count(self.marks);
    return self;
}

/* Areas are taken in order of falling points. */
SPR_MASK_INLINE void count_area(tally *self, int points) { self->points[++self->areas % 2] += points; }

/* Takes dominoes from those offered, so that no domino of the opponent's meets two. */
SPR_MASK_INLINE void take_dominoes(tally *self, spr_squares offered, int points) {
    while (spr_squares_any(offered &= dominoes_in(self->own, self->free))) {
        spr_squares area = covered_by(self->own, spr_square(spr_squares_lowest(offered)));
        self->free &= ~(area | beside(self->other, area));
        count_area(self, points);
    }
}

/* Takes blocks of two dominoes side by side, of which the back one stands against a wall. Playing the front
 * makes the back safe, and the block has two marks. Returns the squares that touch a front. A move that
 * spoils both a block and an area of one point there leaves the back, which replaces that area. */
SPR_MASK_INLINE spr_squares take_blocks(tally *self, spr_squares empty) {
    const direction own = self->own, other = self->other;
    spr_squares touching = first_squares(0), walled[] = {dominoes_in(own, empty & ~after(other, empty)),
                                                         dominoes_in(own, empty & ~before(other, empty))};
    for (unsigned wall = 0; wall < 2; wall++)
        for (;;) {
            spr_squares room = dominoes_in(own, self->free & ~touching),
                        fronts = room & (wall ? before : after)(other, room & walled[wall]);
            if (!spr_squares_any(fronts)) break;
            spr_squares front = covered_by(own, spr_square(spr_squares_lowest(fronts)));
            self->free &= ~(front | (wall ? after : before)(other, front));
            touching |= beside(other, front);
            count_area(self, MOST_POINTS);
        }
    return touching;
}

/* A safe domino can be played one square along, so as to cover a mark there. Each serves one such mark. */
SPR_MASK_INLINE void take_extensions(tally *self) {
    for (spr_squares safe = self->safe;;) {
        spr_squares wanted = self->marks & self->free,
                    forwards = safe & before(self->own, before(self->own, wanted)),
                    backwards = safe & after(self->own, wanted);
        if (!spr_squares_any(forwards | backwards)) return;
        spr_squares domino = spr_square(spr_squares_lowest(forwards | backwards)),
                    mark = spr_squares_any(domino & backwards) ? before(self->own, domino)
                                                               : after(self->own, after(self->own, domino));
        safe &= ~domino;
        self->free &= ~(mark | beside(self->other, mark));
        count_area(self, 1);
    }
}

/* False proves nothing. */
SPR_MASK_INLINE bool is_sure_to_win(tally self, spr_squares empty, bool begins) {
    if (self.lead >= begins) return true;
    const direction own = self.own;
    spr_squares apart = ~take_blocks(&self, empty);
    take_dominoes(&self, dominoes_in(own, self.marks & apart), 3);
    take_dominoes(&self, dominoes_in(own, apart) & (self.marks | before(own, self.marks)), 2);
    take_dominoes(&self, empty, 1);
    take_extensions(&self);
    return self.lead + self.points[begins] >= begins;
}
