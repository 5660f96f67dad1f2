#define SPR_SQUARE_WORDS 1
#define SPR_LATTICE_OPTIONS spr_kayles_lattice_options_64
#include "solver/games/kayles/lattice_loop.h"

void spr_kayles_lattice_piece(const spr_kayles *self, uint64_t piece, spr_sink *sink) {
    give_piece((board){self->lattice->steps, self->arcs, self->lattice, self->misere}, piece, sink);
}

SPR_MASK_INLINE void give_position(board on, const spr_kayles *self SPR_UNUSED, uint64_t left,
                                   spr_sink *sink) {
    give_pieces(on, left, sink);
}

void spr_kayles_word_position(const spr_kayles *self, const spr_edit *edit, spr_sink *sink) {
    uint64_t left = self->word_board;
    for (uint32_t i = 0; edit && i < edit->deleted_count; i++)
        left &= ~spr_bit(self->lattice->square[edit->deleted[i]]);
    ON_ITS_BOARD(give_position, self, left, sink);
}
