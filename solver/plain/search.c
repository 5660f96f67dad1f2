#include "solver/plain/search.h"

#include <string.h>

enum { FEWEST_SLOTS = 256, MOST_SLOTS = 1 << 23 };

typedef struct spr_plain_entry {
    spr_plain_position position;
    bool used;
    uint8_t side, answer;
} entry;

void spr_plain_search_forget(spr_plain_search *search) {
    spr_budget_free(search->budget, search->memo, search->slots * sizeof(entry));
    search->memo = NULL;
    search->slots = search->used = 0;
}

bool spr_plain_search_begin(spr_plain_search *search, const spr_plain_game *game, const spr_graph *graph,
                            const char *tints) {
    spr_plain_search_forget(search);
    search->game = game;
    return spr_plain_set_up(game, graph, tints, &search->board, &search->start);
}

/* The slot that holds the position, or the free one where it belongs. */
static entry *slot_of(entry *memo, size_t slots, spr_plain_position position, unsigned side) {
    for (uint64_t at = spr_mix(position.open[0] + spr_mix(position.open[1] + side));; at++) {
        entry *slot = &memo[at & (slots - 1)];
        if (!slot->used || (slot->position.open[0] == position.open[0] &&
                            slot->position.open[1] == position.open[1] && slot->side == side))
            return slot;
    }
}

static const entry *recall(const spr_plain_search *search, spr_plain_position position, unsigned side) {
    const entry *slot = search->memo ? slot_of(search->memo, search->slots, position, side) : NULL;
    return slot && slot->used ? slot : NULL;
}

static bool enlarge(spr_plain_search *search) {
    size_t slots = search->slots ? 2 * search->slots : FEWEST_SLOTS, used = search->used;
    entry *memo =
        slots <= MOST_SLOTS ? spr_budget_realloc(search->budget, NULL, 0, slots * sizeof *memo) : NULL;
    if (!memo) return false;
    memset(memo, 0, slots * sizeof *memo);
    for (size_t i = 0; i < search->slots; i++)
        if (search->memo[i].used)
            *slot_of(memo, slots, search->memo[i].position, search->memo[i].side) = search->memo[i];
    spr_plain_search_forget(search);
    search->memo = memo;
    search->slots = slots;
    search->used = used;
    return true;
}

static uint32_t remember(spr_plain_search *search, spr_plain_position position, unsigned side,
                         uint32_t answer) {
    if (2 * search->used >= search->slots && !enlarge(search))
        spr_watch_stop(&search->watch, SPR_STOP_MEMORY);
    if (!search->memo || search->watch.stop != SPR_RUNNING) return 0;
    *slot_of(search->memo, search->slots, position, side) =
        (entry){position, true, (uint8_t)side, (uint8_t)answer};
    search->used++;
    return answer;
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
} visit;

static bool note_value(void *context, spr_plain_position option) {
    visit *self = context;
    self->values |= spr_bit(spr_plain_grundy(self->search, option));
    return spr_watch_spend(&self->search->watch, 1);
}

uint32_t spr_plain_grundy(spr_plain_search *search, spr_plain_position position) {
    uint64_t open = position.open[0] | position.open[1];
    if (!open || search->watch.stop != SPR_RUNNING) return 0;
    const entry *known = recall(search, position, 0);
    if (known) return known->answer;
    uint64_t piece = component(&search->board, open);
    if (piece != open)
        return spr_plain_grundy(search, spr_plain_within(position, piece)) ^
               spr_plain_grundy(search, spr_plain_within(position, ~piece));
    visit self = {.search = search};
    search->game->options(search->game, &search->board, position, 0, note_value, &self);
    return remember(search, position, 0, ~self.values ? spr_lowest_bit(~self.values) : 64);
}

static bool loses_for_mover(void *context, spr_plain_position option) {
    const visit *self = context;
    return spr_watch_spend(&self->search->watch, 1) && spr_plain_wins(self->search, option, !self->side);
}

bool spr_plain_wins(spr_plain_search *search, spr_plain_position position, unsigned side) {
    if (!search->game->partizan) return spr_plain_grundy(search, position) != 0;
    const entry *known = recall(search, position, side);
    if (known) return known->answer;
    visit self = {.search = search, .side = side};
    bool all_lose =
        search->game->options(search->game, &search->board, position, side, loses_for_mover, &self);
    return remember(search, position, side, !all_lose);
}
