#include "solver/games/own/renumbering.h"

#include "base/key_set.h"
#include "solver/games/own/mover.h"
#include "solver/games/own/order.h"

enum { MOST_MOVES = 10000 };

void spr_board_shuffle(spr_board *image, const spr_board *board, uint64_t *seed) {
    uint32_t place[SPR_BOARD_VERTICES] = {0};
    for (unsigned v = 0; v < board->order; v++) {
        unsigned other = (unsigned)(spr_mix(++*seed) % (v + 1));
        place[v] = place[other];
        place[other] = v;
    }
    spr_board_renumber(image, board, place);
}

/* The options count as a set, since a game may leave out moves that are the same by symmetry. */
typedef struct survey {
    bool directed;
    spr_marked_graph graph;
    spr_key_set digests;
    uint64_t moves, sum;
} survey;

static bool note_option(void *context, const spr_own_move *move) {
    survey *self = context;
    const spr_view *next = move->next;
    uint64_t digest = move->wins;
    if (next) {
        spr_marked_graph_set(&self->graph, next, self->directed, &next->vertices, &next->vertices);
        digest = spr_mix(spr_marked_graph_digest(&self->graph) + next->counter) + (uint64_t)move->gain + 2;
    }
    size_t known = spr_key_set_count(&self->digests);
    if (spr_key_set_add(&self->digests, &digest, sizeof digest) == known) self->sum += spr_mix(digest);
    return ++self->moves < MOST_MOVES;
}

/* False if there are too many moves. */
static bool digest_options(spr_board *board, unsigned side, uint64_t *digest) {
    survey self = {.directed = board->rules->game.directed};
    spr_own_moves(board, side, (spr_mover){note_option, .context = &self});
    free(self.graph.edges.items);
    spr_key_set_free(&self.digests);
    *digest = self.sum;
    return self.moves < MOST_MOVES;
}

bool spr_options_survive_shuffle(spr_board *board, unsigned side, uint64_t *seed) {
    SPR_AUTO(spr_board) image = {.rules = board->rules};
    spr_board_shuffle(&image, board, seed);
    uint64_t digests[2];
    return !digest_options(board, side, &digests[0]) || !digest_options(&image, side, &digests[1]) ||
           digests[0] == digests[1];
}
