/* Sets of squares within a rectangle: how they shift, and how they are cropped and reflected into a key.
 * A file that includes this first defines SPR_SQUARE_WORDS. */
#pragma once

#include "solver/games/domineering/board.h"
#include "solver/graph/keys/squares.h"

typedef struct region {
    spr_squares squares;
    unsigned width, height;
} region;

SPR_MASK_INLINE region region_of(const spr_domino_board *board) {
    return (region){spr_squares_of(board->empty.words), board->width, board->height};
}

/* These shift by fewer places than a set has. */
SPR_MASK_INLINE spr_squares far_up(spr_squares set, unsigned places) {
    for (; SPR_SQUARE_WORDS > 1 && places > 63; places -= 63) set = spr_squares_up(set, 63);
    return spr_squares_up(set, places);
}

SPR_MASK_INLINE spr_squares far_down(spr_squares set, unsigned places) {
    for (; SPR_SQUARE_WORDS > 1 && places > 63; places -= 63) set = spr_squares_down(set, 63);
    return spr_squares_down(set, places);
}

SPR_MASK_INLINE spr_squares first_squares(uint64_t word) {
    return spr_squares_of((uint64_t[SPR_SQUARE_WORDS]){word});
}

/* It may run on past the last row. */
SPR_MASK_INLINE spr_squares first_column(const region *shape) {
    spr_squares column = first_squares(1);
    for (unsigned done = shape->width; done < shape->width * shape->height; done *= 2)
        column |= far_up(column, done);
    return column;
}

/* The same squares in the least rectangle. There must be one. */
SPR_MASK_INLINE region cropped(region shape) {
    unsigned width = shape.width, top = spr_squares_lowest(shape.squares) / width;
    spr_squares rest = far_down(shape.squares, top * width), folded = rest;
    shape.height = spr_squares_highest(rest) / width + 1;
    for (unsigned done = width; done < width * shape.height; done *= 2) folded |= far_down(folded, done);
    uint64_t row = spr_low_bits(width), columns = spr_squares_word(folded, 0) & row;
    unsigned left = spr_lowest_bit(columns);
    shape.width = spr_bit_length(columns) - left;
    shape.squares = shape.width == width ? rest : first_squares(0);
    for (unsigned y = 0; shape.width < width && y < shape.height; y++, rest = spr_squares_down(rest, width))
        shape.squares |= far_up(first_squares((spr_squares_word(rest, 0) & row) >> left), y * shape.width);
    return shape;
}

SPR_MASK_INLINE region transposed(region shape) {
    region image = {first_squares(0), shape.height, shape.width};
    for (unsigned y = 0; y < shape.height; y++, shape.squares = spr_squares_down(shape.squares, shape.width))
        SPR_EACH_BIT(x, spr_squares_word(shape.squares, 0) & spr_low_bits(shape.width))
            image.squares |= spr_square(x * image.width + y);
    return image;
}

SPR_MASK_INLINE spr_squares lesser(spr_squares a, spr_squares b) { return spr_squares_less(a, b) ? a : b; }

/* The least of the four images that keep rows as rows, and so keep the value. */
SPR_MASK_INLINE region least_reflection(region shape) {
    spr_squares column = first_column(&shape), mirrored = first_squares(0);
    for (unsigned x = 0; x < shape.width; x++)
        mirrored = spr_squares_up(mirrored, 1) | (spr_squares_down(shape.squares, x) & column);
    unsigned unused = 64 * SPR_SQUARE_WORDS - shape.width * shape.height;
    spr_squares turned =
        far_down(lesser(spr_squares_turned(shape.squares), spr_squares_turned(mirrored)), unused);
    shape.squares = lesser(lesser(shape.squares, mirrored), turned);
    return shape;
}

/* `words` has room for SPR_DOMINO_KEY_WORDS. */
SPR_MASK_INLINE spr_key key_of(region shape, bool horizontal, uint64_t *words) {
    spr_domino_board board = {.width = shape.width, .horizontal = horizontal};
    memcpy(board.empty.words, &shape.squares, sizeof shape.squares);
    return spr_domino_key(SPR_SQUARE_WORDS, &board, words);
}

/* The way that one player's dominoes lie. A line is a column for the vertical player, and a row for the
 * other. A run is a stretch of empty squares in a line, from end to end. */
typedef struct direction {
    spr_squares inner; /* the squares that do not begin a line */
    unsigned step;
} direction;

SPR_MASK_INLINE direction direction_of(const region *shape, bool horizontal) {
    return horizontal ? (direction){~first_column(shape), 1} : (direction){~first_squares(0), shape->width};
}

/* The squares that come just after those of the set in their lines, just before them, and either. */
SPR_MASK_INLINE spr_squares after(direction way, spr_squares set) {
    return spr_squares_up(set, way.step) & way.inner;
}
SPR_MASK_INLINE spr_squares before(direction way, spr_squares set) {
    return spr_squares_down(set & way.inner, way.step);
}
SPR_MASK_INLINE spr_squares beside(direction way, spr_squares set) {
    return after(way, set) | before(way, set);
}

/* A domino goes by its first square. These give the dominoes that fit in a set, and the squares of some. */
SPR_MASK_INLINE spr_squares dominoes_in(direction way, spr_squares set) { return set & before(way, set); }
SPR_MASK_INLINE spr_squares covered_by(direction way, spr_squares dominoes) {
    return dominoes | after(way, dominoes);
}

/* As many dominoes as fit in the set without overlapping. */
SPR_MASK_INLINE spr_squares packing(direction way, spr_squares set) {
    spr_squares packed = first_squares(0);
    for (spr_squares rest = dominoes_in(way, set); spr_squares_any(rest);) {
        spr_squares firsts = rest & ~after(way, rest);
        packed |= firsts;
        rest &= ~covered_by(way, firsts);
    }
    return packed;
}
