#include "solver/search/misere_states.h"

#include "solver/search/questions.h"

/* A key is a byte with these flags, and then the state. */
enum { LABELLED = 1, RIGHT_MOVES = 2 };

typedef struct player {
    const spr_graph *graph;
    spr_words keys[2];
} player;

typedef struct board {
    const spr_partizan *game;
    const spr_graph *graph;
    size_t size;
    uint32_t moves;
    spr_key key;
    uint8_t *state, *spare; /* the first is within the key */
} board;

static void *create(spr_stop_check *stop_check, spr_budget *budget) {
    return (void)stop_check, (void)budget, spr_alloc(1, sizeof(player));
}

static void destroy(void *context) {
    player *self = context;
    spr_free_all(self->keys[0].items, self->keys[1].items, self);
}

static void begin(void *context, const spr_graph *graph) { ((player *)context)->graph = graph; }

static board board_of(player *self, const spr_sink *sink) {
    const spr_partizan *game = spr_sink_search(sink)->rules->partizan;
    size_t size = game->state_size(self->graph), count = spr_divide_up(1 + size, sizeof(uint64_t));
    uint64_t *words = SPR_RESIZE(&self->keys[0], count), *spare = SPR_RESIZE(&self->keys[1], count);
    words[count - 1] = 0;
    return (board){game,
                   self->graph,
                   size,
                   spr_move_count(game, self->graph),
                   {words, count},
                   (uint8_t *)words + 1,
                   (uint8_t *)spare};
}

static uint32_t count_moves(const board *on, unsigned side) {
    uint32_t count = 0;
    memcpy(on->spare, on->state, on->size);
    for (uint32_t move = 0; move < on->moves; move++)
        if (on->game->play(on->graph, on->spare, side, move)) count++, memcpy(on->spare, on->state, on->size);
    return count;
}

/* Gives the board's state, and returns its rank. Each player wants to run out of moves before the other. */
static uint32_t give(const board *on, unsigned side, spr_sink *sink) {
    uint32_t own = count_moves(on, side), others = own ? count_moves(on, !side) : 0;
    spr_keep_going(&spr_sink_search(sink)->stop_check, on->moves + (own + others) * on->key.count / 8);
    on->state[-1] = side ? LABELLED | RIGHT_MOVES : LABELLED;
    if (own)
        spr_sink_part(sink, on->key, 1);
    else
        spr_sink_nimber(sink, 1);
    return 2 * others + on->moves - own;
}

static void position(void *context, const spr_graph *graph SPR_UNUSED, const spr_edit *edit, spr_sink *sink) {
    const board on = board_of(context, sink);
    memcpy(on.state, edit->state, on.size);
    give(&on, edit->side, sink);
}

static void options(void *context, spr_key key, spr_sink *sink) {
    const board on = board_of(context, sink);
    const uint8_t *before = (const uint8_t *)key.words + 1;
    unsigned side = (before[-1] & RIGHT_MOVES) != 0;
    memcpy(on.state, before, on.size);
    for (uint32_t move = 0; move < on.moves; move++) {
        if (!on.game->play(on.graph, on.state, side, move)) continue;
        if (!spr_sink_end(sink, give(&on, !side, sink))) return;
        memcpy(on.state, before, on.size);
    }
}

void spr_misere_by_states(spr_rules *rules) {
    *rules = (spr_rules){rules->tinting,
                         rules->partizan,
                         .misere = true,
                         .keeps_board = true,
                         .settings = rules->settings,
                         .admits = rules->admits,
                         .solve = spr_state_solve,
                         .winning_move = spr_state_winning_move,
                         .sides = rules->sides,
                         .create = create,
                         .destroy = destroy,
                         .begin = begin,
                         .position = position,
                         .options = options};
}
