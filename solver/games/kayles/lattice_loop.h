/* The options of a piece of a lattice. Each of lattice_64.c, lattice_128.c and lattice_256.c compiles this
 * for one number of words. */
#pragma once

#include "solver/graph/keys/lattice_images.h"

#include "solver/games/kayles/lattice_rules.h"

/* In the rank of a move: how much each half square from the middle of the piece counts, along the board and
 * across it. Moves near the middle cut a piece in two soonest. */
enum { RANK_ALONG = 96, RANK_ACROSS = 80 };

SPR_MASK_INLINE void give_piece(board on, spr_squares piece, spr_sink *sink) {
    unsigned order = spr_squares_count(piece), count = SPR_SQUARE_WORDS;
    if (order <= (on.arcs ? 3 : 2)) {
        spr_sink_nimber(sink, !on.arcs || order > 1); /* any move ends the play there */
        return;
    }
    spr_images images = spr_images_of(on.lattice, piece);
    if (images.is_centred && !on.misere && spr_squares_are_opposed(on.lattice, piece)) return;
    uint64_t key[SPR_SQUARE_WORDS];
    memcpy(key, &images.least, sizeof key);
    while (count > 1 && !key[count - 1]) count--;
    spr_sink_part(sink, (spr_key){key, count}, order);
}

SPR_MASK_INLINE void give_pieces(board on, spr_squares all, spr_sink *sink) {
    spr_squares ones, cut, left = simplified(on, all, &ones, &cut);
    spr_sink_nimber(sink, spr_squares_count(ones) % 2);
    while (spr_squares_any(left)) {
        spr_squares piece = spr_square(spr_squares_lowest(left)), before;
        do piece = flooded(on, before = piece, left, cut, 4);
        while (spr_squares_any(piece ^ left) && spr_squares_any(piece ^ before));
        left ^= piece;
        give_piece(on, piece, sink);
    }
}

/* For a symmetric piece: whether an image of this option has been given. If not, notes it. */
static bool is_repeated(spr_kayles *self, const spr_squares *option) {
    if (!spr_squares_any(*option)) return false;
    spr_squares least = spr_images_of(self->lattice, *option).least;
    size_t count = self->given.count;
    for (size_t at = 0; at < count; at += SPR_SQUARE_WORDS)
        if (!spr_squares_any(spr_squares_of(self->given.items + at) ^ least)) return true;
    memcpy(SPR_RESIZE(&self->given, count + SPR_SQUARE_WORDS) + count, &least, sizeof least);
    return false;
}

SPR_MASK_INLINE void give_options(board on, spr_kayles *self, spr_squares piece, spr_sink *sink) {
    const uint8_t *row = on.lattice->row, *column = on.lattice->column;
    bool is_symmetric = spr_images_of(on.lattice, piece).is_symmetric;
    self->given.count = 0;
    spr_kayles_lanes lanes = {0};
    int order = (int)spr_squares_count(piece), rows = 0, columns = 0;
    SPR_EACH_OF_SQUARES(square, piece) rows += row[square], columns += column[square];
    int middle_row = 2 * RANK_ALONG * rows / order, middle_column = 2 * RANK_ACROSS * columns / order;
    for (unsigned i = on.arcs ? on.steps : 1; i--;) {
        unsigned step = on.arcs ? on.lattice->step[i] : 0;
        SPR_EACH_OF_SQUARES(square, piece & spr_squares_down(piece, step)) {
            spr_squares taken = spr_square((unsigned)square);
            spr_squares option =
                piece & ~(taken | (on.arcs ? spr_squares_up(taken, step) : around(on, taken)));
            if (is_symmetric && is_repeated(self, &(spr_squares[]){option}[0])) continue;
            int along = RANK_ALONG * (row[square] + row[square + step]) - middle_row,
                across = RANK_ACROSS * (column[square] + column[square + step]) - middle_column;
            uint32_t rank = (uint32_t)(abs(along) + abs(across));
            if (SPR_SQUARE_WORDS > 1 || !self->give_lanes) {
                give_pieces(on, option, sink);
                if (!spr_sink_end(sink, rank)) return;
                continue;
            }
            lanes.options[lanes.count] = spr_squares_word(option, 0);
            lanes.ranks[lanes.count] = rank;
            if (++lanes.count < SPR_LANES) continue;
            if (!self->give_lanes(self, &lanes, sink)) return;
            lanes = (spr_kayles_lanes){0};
        }
    }
    if (lanes.count) self->give_lanes(self, &lanes, sink);
}

void SPR_LATTICE_OPTIONS(spr_kayles *self, const spr_mask *placed, spr_sink *sink) {
    ON_ITS_BOARD(give_options, self, spr_squares_of(placed->words), sink);
}
