#include "solver/plain/search.h"

void spr_plain_search_forget(spr_plain_search *search) {
    spr_plain_table_clear(&search->memo, search->budget);
}

bool spr_plain_search_begin(spr_plain_search *search, const spr_plain_game *game, const spr_graph *graph,
                            const char *tints) {
    spr_plain_search_forget(search);
    search->game = game;
    return game->set_up(graph, tints, &search->board, &search->start);
}

typedef struct key {
    spr_plain_position position;
    uint64_t side; /* a word, so that there is no padding */
} key;

static const uint8_t *recall(const spr_plain_search *search, spr_plain_position position, unsigned side) {
    return spr_plain_table_find(&search->memo, &(key){position, side}, sizeof(key));
}

static uint32_t remember(spr_plain_search *search, spr_plain_position position, unsigned side,
                         uint32_t answer) {
    if (search->stop_check.stop != SPR_RUNNING) return 0;
    return spr_plain_table_put(&search->memo, search->budget, &(key){position, side}, sizeof(key),
                               &(uint8_t){(uint8_t)answer}, 1)
               ? answer
               : spr_request_stop(&search->stop_check, SPR_STOP_MEMORY);
}

/* The items that are linked, through open ones, to the lowest. */
static uint64_t component(const spr_plain_board *board, uint64_t open) {
    uint64_t reached = spr_bit(spr_lowest_bit(open));
    for (uint64_t done = 0; done != reached;) {
        unsigned item = spr_lowest_bit(reached & ~done);
        done |= spr_bit(item);
        reached |= board->links[item] & open;
    }
    return reached;
}

typedef struct visit {
    spr_plain_search *search;
    unsigned side;
    uint64_t values; /* of the options, which have fewer than 64 items and so smaller values */
    bool has_move;
} visit;

static bool note_value(void *context, spr_plain_position option) {
    visit *self = context;
    self->values |= spr_bit(spr_plain_grundy(self->search, option));
    return spr_keep_going(&self->search->stop_check, 1);
}

uint32_t spr_plain_grundy(spr_plain_search *search, spr_plain_position position) {
    uint64_t open = position.open[0] | position.open[1];
    bool misere = search->game->misere;
    if (!open || search->stop_check.stop != SPR_RUNNING) return misere;
    const uint8_t *known = recall(search, position, 0);
    if (known) return *known;
    uint64_t piece = misere ? open : component(&search->board, open);
    if (piece != open)
        return spr_plain_grundy(search, spr_plain_within(position, piece)) ^
               spr_plain_grundy(search, spr_plain_within(position, ~piece));
    visit self = {.search = search};
    search->game->options(search->game, &search->board, position, 0, note_value, &self);
    if (misere && !self.values) return 1;
    return remember(search, position, 0, ~self.values ? spr_lowest_bit(~self.values) : 64);
}

static bool loses_for_mover(void *context, spr_plain_position option) {
    visit *self = context;
    self->has_move = true;
    return spr_keep_going(&self->search->stop_check, 1) && spr_plain_wins(self->search, option, !self->side);
}

bool spr_plain_wins(spr_plain_search *search, spr_plain_position position, unsigned side) {
    if (!search->game->partizan) return spr_plain_grundy(search, position) != 0;
    const uint8_t *known = recall(search, position, side);
    if (known) return *known;
    visit self = {.search = search, .side = side};
    bool all_lose =
        search->game->options(search->game, &search->board, position, side, loses_for_mover, &self);
    return remember(search, position, side, !all_lose || (search->game->misere && !self.has_move));
}
