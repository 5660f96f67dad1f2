#define SPR_SQUARE_WORDS 4
#define SPR_LATTICE_OPTIONS spr_kayles_lattice_options_256
#include "solver/games/kayles/lattice_loop.h"

void spr_kayles_lattice_position(spr_kayles *self, const spr_graph *graph, const spr_edit *edit,
                                 spr_sink *sink) {
    const spr_lattice *lattice = self->lattice;
    if (self->word_board) {
        spr_kayles_word_position(self, edit, sink);
        return;
    }
    for (unsigned component = 0; component < lattice->components; component++) {
        spr_squares all = {0};
        for (uint32_t v = 0; v < graph->order; v++)
            if (lattice->component[v] == component) all |= spr_square(lattice->square[v]);
        for (uint32_t i = 0; edit && i < edit->deleted_count; i++)
            if (lattice->component[edit->deleted[i]] == component)
                all &= ~spr_square(lattice->square[edit->deleted[i]]);
        give_pieces((board){lattice->steps, self->arcs, lattice, self->misere}, all, sink);
    }
}
