#include "solver/graph/keys/board.h"

#include "solver/graph/keys/automorphisms.h"

/* Multiplies by the generators until nothing is new. */
static void list_group(spr_mask_board *board, uint32_t order, const spr_numbers *generators) {
    board->symmetries = 1;
    for (uint32_t square = 0; square <= order; square++) board->image[0][square] = (uint8_t)square;
    for (unsigned g = 0; g < board->symmetries; g++) {
        for (size_t at = 0; at < generators->count; at += order) {
            uint8_t product[SPR_BOARD_SQUARES] = {0};
            for (uint32_t v = 0; v < order; v++)
                product[v + 1] = board->image[g][generators->items[at + v] + 1];
            unsigned known = 0;
            while (known < board->symmetries && memcmp(board->image[known], product, order + 1) != 0) known++;
            if (known == board->symmetries)
                memcpy(board->image[board->symmetries++], product, sizeof product);
        }
    }
}

static void set_masks(spr_mask_board *board, const spr_graph *graph) {
    board->words = graph->order < 64 ? 1 : graph->order < 128 ? 2 : SPR_BOARD_WORDS;
    board->all = (spr_mask){0};
    memset(board->unopposed, 0, board->symmetries * sizeof *board->unopposed);
    for (uint32_t v = 0; v < graph->order; v++) {
        spr_mask_flip(SPR_BOARD_WORDS, &board->all, v + 1);
        board->next_to[v + 1] = (spr_mask){0};
        SPR_EACH_NEIGHBOUR(w, graph, v) spr_mask_flip(SPR_BOARD_WORDS, &board->next_to[v + 1], *w + 1);
        for (unsigned g = 0; g < board->symmetries; g++) {
            uint32_t other = board->image[g][v + 1];
            if (other == v + 1 || board->image[g][other] != v + 1 || spr_adjacent(graph, v, other - 1))
                spr_mask_flip(SPR_BOARD_WORDS, &board->unopposed[g], v + 1);
        }
    }
}

bool spr_mask_board_set(spr_mask_board *board, const spr_graph *graph) {
    SPR_AUTO_FREE spr_numbers generators = {0};
    bool fits =
        graph->order < SPR_BOARD_SQUARES &&
        spr_automorphisms(graph, NULL, (spr_symmetry){.generators = &generators}) <= SPR_BOARD_SYMMETRIES;
    if (fits) {
        list_group(board, graph->order, &generators);
        set_masks(board, graph);
    }
    return fits;
}
