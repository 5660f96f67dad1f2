#include "solver/diamond/followers.h"

#include "base/sort.h"

/* The bytes allow for the slack of growing arrays, and for one pass over them all. */
enum { BYTES_PER_NODE = 192, BYTES_PER_MOVE = 16, HELD_BYTES = 1 << 18, STEPS_PER_MOVE = 8 };

typedef struct spr_follower {
    size_t first; /* of its moves */
    uint32_t counts[2];
    bool listed, valued;
    uint32_t tree; /* its number plus one, or 0 */
    spr_value value;
} node;

void spr_followers_free(spr_followers *self) {
    spr_key_set_free(&self->states);
    spr_key_set_free(&self->trees);
    spr_free_all(self->nodes.items, self->moves.items);
    *self = (spr_followers){0};
}

static uint32_t add_state(spr_followers *self, const uint8_t *state, size_t size) {
    size_t follower = spr_key_set_add(&self->states, state, size);
    if (follower < self->nodes.count) return (uint32_t)follower;
    *SPR_PUSH(&self->nodes) = (node){0};
    self->unpaid += BYTES_PER_NODE + 2 * size;
    if (follower > INT32_MAX / 2)
        spr_request_stop(spr_algebra_stop_check(self->valuer->algebra), SPR_STOP_MEMORY);
    return (uint32_t)follower;
}

void spr_followers_begin(spr_followers *self, spr_valuer *valuer, const spr_graph *graph,
                         const uint8_t *state) {
    spr_followers_free(self);
    *self = (spr_followers){valuer, graph, .bytes = 0};
    add_state(self, state, valuer->game->state_size(graph));
}

const uint8_t *spr_follower_state(const spr_followers *self, uint32_t follower) {
    return spr_key_set_at(&self->states, follower, &(size_t){0});
}

/* NULL if the game's moves have numbers. */
static const spr_listing_partizan *listing_game(const spr_followers *self) {
    return self->valuer->game->play ? NULL : (const spr_listing_partizan *)self->valuer->game;
}

static bool add_move(spr_followers *self, uint32_t move, const uint8_t *state, size_t size) {
    *SPR_PUSH(&self->moves) = (spr_follower_move){move, add_state(self, state, size)};
    self->unpaid += BYTES_PER_MOVE;
    if (self->unpaid > HELD_BYTES && spr_algebra_hold(self->valuer->algebra, self->unpaid))
        self->bytes += self->unpaid, self->unpaid = 0;
    return spr_keep_going(spr_algebra_stop_check(self->valuer->algebra), STEPS_PER_MOVE);
}

bool spr_followers_add_option(spr_followers *self, const uint8_t *state, size_t size) {
    return add_move(self, 0, state, size);
}

static void list_given_moves(spr_followers *self, uint32_t follower, unsigned side) {
    size_t first = self->moves.count;
    listing_game(self)->list_options(self, spr_follower_state(self, follower), side);
    for (size_t i = first; i < self->moves.count; i++) self->moves.items[i].move = (uint32_t)(i - first);
}

static void list_numbered_moves(spr_followers *self, uint32_t follower, unsigned side) {
    const spr_partizan *game = self->valuer->game;
    size_t size = game->state_size(self->graph);
    SPR_AUTO_FREE uint8_t *next = memcpy(spr_alloc(size, 1), spr_follower_state(self, follower), size);
    for (uint32_t move = 0; move < spr_move_count(game, self->graph); move++) {
        if (!game->play(self->graph, next, side, move)) continue;
        add_move(self, move, next, size);
        memcpy(next, spr_follower_state(self, follower), size);
    }
}

static void list_moves(spr_followers *self, uint32_t follower) {
    self->nodes.items[follower].first = self->moves.count;
    for (unsigned side = 0; side < 2; side++) {
        size_t before = self->moves.count;
        (listing_game(self) ? list_given_moves : list_numbered_moves)(self, follower, side);
        self->nodes.items[follower].counts[side] = (uint32_t)(self->moves.count - before);
    }
    self->nodes.items[follower].listed = true;
    spr_keep_going(spr_algebra_stop_check(self->valuer->algebra), self->graph->order);
}

void spr_follower_name_move(const spr_followers *self, uint32_t follower, unsigned side, uint32_t move,
                            spr_bytes *name) {
    if (listing_game(self))
        listing_game(self)->name_move(self, spr_follower_state(self, follower), side, move, name);
    else
        spr_move_name(self->valuer->game, self->graph, move, name);
}

spr_move_range spr_follower_moves(spr_followers *self, uint32_t follower, unsigned side) {
    if (!self->nodes.items[follower].listed && spr_followers_run(self)) list_moves(self, follower);
    const node *at = &self->nodes.items[follower];
    size_t begin = at->first + (side ? at->counts[0] : 0);
    return (spr_move_range){begin, spr_followers_run(self) ? begin + at->counts[side] : begin};
}

spr_value spr_follower_value(spr_followers *self, uint32_t follower) {
    node *at = &self->nodes.items[follower];
    if (!at->valued)
        at->value = spr_valuer_find(self->valuer, self->graph, spr_follower_state(self, follower), SPR_EXACT);
    at->valued = true;
    return at->value;
}

/* A tree is spelt as the trees of Left's options, a 0, and those of Right's. */
static uint32_t tree_of(spr_followers *self, uint32_t follower) {
    if (self->nodes.items[follower].tree) return self->nodes.items[follower].tree;
    SPR_AUTO_FREE spr_numbers spelt = {0}, options = {0};
    for (unsigned side = 0; side < 2; side++, options.count = 0) {
        spr_move_range moves = spr_follower_moves(self, follower, side);
        for (size_t i = moves.begin; i < moves.end; i++) {
            uint32_t tree = tree_of(self, self->moves.items[i].follower);
            *SPR_PUSH(&options) = tree;
        }
        spr_sort_numbers(options.items, options.count);
        for (size_t i = 0; i < options.count; i++)
            if (!i || options.items[i] != options.items[i - 1]) *SPR_PUSH(&spelt) = options.items[i];
        if (!side) *SPR_PUSH(&spelt) = 0;
    }
    size_t tree = spr_key_set_add(&self->trees, spelt.items, spelt.count * sizeof *spelt.items);
    return self->nodes.items[follower].tree = (uint32_t)tree + 1;
}

bool spr_followers_are_identical(spr_followers *self, uint32_t a, uint32_t b) {
    return a == b || (spr_value_equal(spr_follower_value(self, a), spr_follower_value(self, b)) &&
                      tree_of(self, a) == tree_of(self, b));
}

uint64_t spr_followers_count(spr_followers *self) {
    for (uint32_t follower = 0; follower < self->nodes.count && spr_followers_run(self); follower++)
        spr_follower_moves(self, follower, 0);
    return self->nodes.count;
}

typedef unsigned __int128 wide;

static wide size_of(spr_followers *self, uint32_t follower, wide *sizes) {
    if (sizes[follower]) return sizes[follower];
    wide size = 1;
    const node *at = &self->nodes.items[follower];
    for (size_t i = at->first; i < at->first + at->counts[0] + at->counts[1]; i++)
        if (__builtin_add_overflow(size, size_of(self, self->moves.items[i].follower, sizes), &size))
            spr_request_stop(spr_algebra_stop_check(self->valuer->algebra), SPR_STOP_OVERFLOW);
    return sizes[follower] = size;
}

static void put_digits(wide number, spr_bytes *digits) {
    if (number >= 10) put_digits(number / 10, digits);
    spr_bytes_put_char(digits, (char)('0' + number % 10));
}

void spr_followers_tree_size(spr_followers *self, spr_bytes *digits) {
    SPR_AUTO_FREE wide *sizes = spr_alloc(spr_followers_count(self), sizeof *sizes);
    put_digits(spr_followers_run(self) ? size_of(self, 0, sizes) : 0, digits);
}

typedef struct step {
    uint32_t follower, before, move;
    unsigned side;
} step;

static void put_moves(const spr_followers *self, const step *steps, uint32_t last, spr_bytes *moves) {
    if (steps[last].before) put_moves(self, steps, steps[last].before, moves);
    spr_bytes_printf(moves, "%s%c", steps[last].before ? "," : "", "LR"[steps[last].side]);
    spr_follower_name_move(self, steps[steps[last].before].follower, steps[last].side, steps[last].move,
                           moves);
}

bool spr_followers_find_failure(spr_followers *self, spr_follower_test *passes, const void *context,
                                spr_bytes *moves) {
    SPR_AUTO_FREE SPR_VECTOR(step) queue = {0};
    SPR_AUTO_FREE SPR_VECTOR(bool) queued = {0};
    *SPR_PUSH(&queued) = true;
    *SPR_PUSH(&queue) = (step){0};
    uint32_t at = 0;
    for (; at < queue.count && spr_followers_run(self) && passes(context, self, queue.items[at].follower);
         at++)
        for (unsigned side = 0; side < 2; side++) {
            spr_move_range range = spr_follower_moves(self, queue.items[at].follower, side);
            while (queued.count < self->nodes.count) *SPR_PUSH(&queued) = false;
            for (const spr_follower_move *move = self->moves.items + range.begin; range.begin++ < range.end;
                 move++) {
                if (!queued.items[move->follower])
                    *SPR_PUSH(&queue) = (step){move->follower, at, move->move, side};
                queued.items[move->follower] = true;
            }
        }
    bool found = at < queue.count;
    if (found && at) put_moves(self, queue.items, at, moves);
    if (found && !at) spr_bytes_put_text(moves, "start");
    return found;
}
