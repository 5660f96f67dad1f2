/* Misère Snort, Col and digraph placement. No move is left out, and the position stays whole.
 *
 * Vertices that can affect no other are only counted. Those open to both players are each *, but in partizan
 * misère play not even two of those cancel. A key is a word with the counts and the mover, and then the rest
 * as a painted graph. */
#include "solver/games/placement/painting.h"
#include "solver/games/placement/parts.h"
#include "solver/search/questions.h"

enum { PRESENT = 2, RIGHT_MOVES = 4, LONE_BITS = 16, BOTH = 2, STEPS_PER_VERTEX = 5 };

typedef struct state {
    spr_mask open[2];
    uint16_t lone[3]; /* open to Left, to Right, and to both */
    unsigned mover;
} state;

static placement game_of(const spr_sink *sink) {
    const spr_partizan *values = spr_sink_search(sink)->rules->partizan;
    return values == &spr_snort_values ? SNORT : values == &spr_col_values ? COL : DIGRAPH;
}

SPR_MASK_INLINE void count_lone(unsigned words, const spr_mask *links, spr_painted *board, state *now) {
    SPR_EACH_SQUARE(v, words, board->vertices) {
        if (spr_mask_any(words, &links[v])) continue;
        bool left = spr_mask_has(words, &now->open[0], v), right = spr_mask_has(words, &now->open[1], v);
        now->lone[left && right ? BOTH : right]++;
        spr_mask_clear(words, &board->vertices, v);
    }
}

/* Returns the rank. Each player wants to run out of moves first, and lone vertices are moves that stay. */
SPR_MASK_INLINE uint32_t give(unsigned words, spr_painter *painter, state now, spr_sink *sink) {
    placement played = game_of(sink);
    spr_painted board = paint(words, played, painter, now.open);
    count_lone(words, painter->spare_rows[played == DIGRAPH], &board, &now);
    uint32_t moves[2];
    for (unsigned side = 0; side < 2; side++) {
        const spr_mask open = spr_mask_and(words, &now.open[side], &board.vertices);
        moves[side] = spr_mask_count(words, &open) + 2U * now.lone[side] + now.lone[BOTH];
    }
    if (!moves[now.mover]) return spr_sink_nimber(sink, 1), 0;
    spr_keep_going(&spr_sink_search(sink)->stop_check, STEPS_PER_VERTEX * (uint64_t)(moves[0] + moves[1]));
    const spr_painted_key rest =
        spr_mask_any(words, &board.vertices) ? spr_painted_key_of(painter, &board) : (spr_painted_key){0};
    uint64_t *key = painter->spare_rows[0]->words;
    for (size_t i = 0; i < rest.key.count; i++) key[1 + i] = rest.key.words[i];
    uint64_t lone = ((uint64_t)now.lone[BOTH] << LONE_BITS | now.lone[!rest.swapped]) << LONE_BITS |
                    now.lone[rest.swapped];
    *key = lone << LONE_BITS | PRESENT | (now.mover != rest.swapped ? RIGHT_MOVES : 0U);
    spr_sink_part(sink, (spr_key){key, 1 + rest.key.count}, 1);
    return 2 * (SPR_MASK_BITS + moves[!now.mover]) - moves[now.mover];
}

static void position(void *painter, const spr_graph *graph, const spr_edit *edit, spr_sink *sink) {
    state now = {.mover = edit->side};
    open_by_tints(edit->state, graph->order, now.open);
    SPR_BY_WORDS(give, spr_painted_copy(painter, graph).words, painter, now, sink);
}

SPR_MASK_INLINE void give_options(unsigned words, spr_painter *painter, const state *now, spr_sink *sink) {
    state next = *now;
    next.mover = !now->mover;
    for (unsigned kind = 0; kind <= BOTH; kind++) {
        if (kind == next.mover || !now->lone[kind]) continue;
        next.lone[kind]--;
        if (!spr_sink_end(sink, give(words, painter, next, sink))) return;
        next.lone[kind]++;
    }
    SPR_EACH_SQUARE(v, words, now->open[now->mover]) {
        memcpy(next.open, now->open, sizeof next.open);
        place(words, game_of(sink), painter->rows, now->mover, v, next.open);
        if (!spr_sink_end(sink, give(words, painter, next, sink))) return;
    }
}

static void options(void *painter, spr_key key, spr_sink *sink) {
    state now = {.mover = (*key.words & RIGHT_MOVES) != 0};
    for (unsigned kind = 0; kind <= BOTH; kind++)
        now.lone[kind] = (uint16_t)(*key.words >> LONE_BITS * (1 + kind));
    const spr_painted board =
        key.count > 1
            ? spr_painted_decode(painter, (spr_key){key.words + 1, key.count - 1}, game_of(sink) == DIGRAPH)
            : (spr_painted){.words = 1};
    open_by_paint(SPR_MASK_WORDS, &board, now.open);
    SPR_BY_WORDS(give_options, board.words, painter, &now, sink);
}

static void *create(spr_stop_check *stop_check, spr_budget *budget) {
    return (void)stop_check, (void)budget, spr_painter_create();
}
static void destroy(void *painter) { spr_painter_destroy(painter); }

void spr_placement_to_misere(spr_rules *rules) {
    rules->settings = "misère play";
    rules->admits = spr_state_admits;
    rules->solve = spr_state_solve;
    rules->winning_move = spr_state_winning_move;
    rules->create = create;
    rules->destroy = destroy;
    rules->begin = NULL;
    rules->position = position;
    rules->options = options;
}
