/* The domination games on the general search. Dominator scores -1 for every move, and so Staller scores 1.
 *
 * A key is the residual graph, which has the undominated vertices and, painted, the others that can still be
 * played. A word for the mover follows. The quick search settles what it can before any key is made. */
#include "solver/games/domination/domination.h"
#include "solver/search/scores.h"

enum { WORDS = SPR_MASK_WORDS, STEPS_PER_VERTEX = 10, OPTIONS_PER_NODE = 2 };

/* What the quick search may take: for a question from outside, and for a position within the search. */
enum { NODES_AT_ROOT = 100000, NODES_WITHIN = 4000 };

typedef struct player {
    spr_painter *painter;
    spr_words key;
    spr_domination_board whole, residual;
    bool has_whole;
} player;

/* The `state` of an edit. */
typedef struct question {
    spr_domination_state state;
    int64_t needed;
} question;

static void *create(spr_stop_check *stop_check, spr_budget *budget SPR_UNUSED) {
    return SPR_NEW(player, spr_painter_create(), .whole.stop_check = stop_check,
                   .residual.stop_check = stop_check);
}

static void destroy(void *context) {
    player *self = context;
    spr_painter_destroy(self->painter);
    spr_domination_board_free(&self->whole);
    spr_domination_board_free(&self->residual);
    spr_free_all(self->key.items, self);
}

static void begin(void *context, const spr_graph *graph SPR_UNUSED) {
    ((player *)context)->has_whole = false;
}

static const spr_domination *game_of(const spr_search *search) { return search->rules->settings; }

spr_domination_state spr_domination_state_of(const spr_domination *game, const spr_graph *graph,
                                             const char *text) {
    spr_domination_state state = {.mover = game->first};
    for (uint32_t i = 0; i * 64 < graph->order; i++)
        state.undominated.words[i] = spr_low_bits((unsigned)spr_min(graph->order - i * 64, 64));
    for (char *end = NULL; text && *text; text = end, state.made++, state.mover = !state.mover) {
        uint32_t v = (uint32_t)strtoul(text, &end, 10);
        if (!game->total) spr_mask_clear(WORDS, &state.undominated, v);
        SPR_EACH_NEIGHBOUR(w, graph, v) spr_mask_clear(WORDS, &state.undominated, *w);
    }
    return state;
}

/* ---- The quick search ---- */

static spr_domination_board *whole_board(spr_search *search) {
    player *self = search->player;
    if (!self->has_whole)
        spr_domination_board_set(&self->whole, search->graph->rows, search->graph->order,
                                 game_of(search)->total);
    self->has_whole = true;
    return &self->whole;
}

/* False if it gives up. */
static bool settle(spr_search *search, spr_domination_board *board, const question *asked, uint64_t nodes,
                   bool *reaches) {
    bool is_known = false, stalls = asked->state.mover == SPR_STALLER;
    uint32_t forced = game_of(search)->quick_nodes;
    board->nodes = 0;
    *reaches =
        stalls != spr_domination_ends_within(board, *asked->state.undominated.words, asked->state.mover,
                                             stalls ? asked->needed - 1 : -asked->needed,
                                             forced ? forced : spr_search_patience(search, nodes), &is_known);
    search->nodes += board->nodes;
    search->options += OPTIONS_PER_NODE * board->nodes;
    return is_known;
}

/* ---- Keys ---- */

static spr_mask newly_dominated(const spr_domination *game, const spr_mask *rows, const spr_mask *undominated,
                                unsigned v) {
    spr_mask reach = rows[v];
    if (!game->total) spr_mask_flip(WORDS, &reach, v);
    return spr_mask_and(WORDS, &reach, undominated);
}

/* A dominated vertex is left out if another vertex dominates just what it would. */
static bool is_spare(const spr_domination *game, const spr_painted *board, const spr_mask *undominated,
                     const spr_mask *kept, unsigned v) {
    spr_mask own = newly_dominated(game, board->rows, undominated, v), rest = own;
    if (!spr_mask_any(WORDS, &own)) return true;
    unsigned u = spr_mask_pop(WORDS, &rest);
    SPR_EACH_SQUARE(w, WORDS, newly_dominated(game, board->rows, kept, u)) {
        const spr_mask other = newly_dominated(game, board->rows, undominated, w);
        if (!spr_mask_compare(WORDS, &own, &other)) return true;
    }
    return false;
}

static spr_painted residual_of(const spr_domination *game, const spr_painted *board,
                               const spr_mask *undominated, spr_mask *rows) {
    spr_painted residual = {rows, *undominated, .words = board->words};
    SPR_EACH_SQUARE(v, WORDS, board->vertices) {
        bool is_dominated = !spr_mask_has(WORDS, undominated, v);
        rows[v] = is_dominated ? spr_mask_and(WORDS, &board->rows[v], undominated) : board->rows[v];
        if (!is_dominated || is_spare(game, board, undominated, &residual.vertices, v)) continue;
        spr_mask_flip(WORDS, &residual.vertices, v);
        spr_mask_flip(WORDS, &residual.own[0], v);
    }
    return residual;
}

/* Every move dominates a vertex, which decides some questions. */
static void give(spr_sink *sink, const spr_painted *board, const question *asked) {
    spr_search *search = spr_sink_search(sink);
    player *self = search->player;
    const spr_domination_state *state = &asked->state;
    uint32_t count = spr_mask_count(WORDS, &state->undominated);
    bool stalls = state->mover == SPR_STALLER;
    int64_t moves = stalls ? asked->needed - 1 : -asked->needed;
    if (count <= moves || moves <= 0) {
        spr_sink_nimber(sink, (count <= moves) != stalls);
        return;
    }
    const spr_painted residual =
        residual_of(game_of(search), board, &state->undominated, self->painter->spare_rows[0]);
    const spr_key found = spr_painted_key_of(self->painter, &residual).key;
    uint64_t *words =
        memcpy(SPR_RESIZE(&self->key, found.count + 1), found.words, found.count * sizeof *words);
    words[found.count] = 1 + state->mover;
    spr_keep_going(&search->stop_check, STEPS_PER_VERTEX * (uint64_t)count);
    spr_sink_scored(sink, (spr_scored){{words, self->key.count}, asked->needed}, 1);
}

static question read_key(player *self, spr_key key, spr_painted *board) {
    const spr_scored scored = spr_scored_of(key);
    size_t count = scored.position.count - 1;
    *board = spr_painted_decode(self->painter, (spr_key){key.words, count}, false);
    question asked = {{board->vertices, .mover = (spr_dominator)(key.words[count] - 1)}, scored.needed};
    for (unsigned side = 0; side < 2; side++)
        spr_mask_remove(WORDS, &asked.state.undominated, &board->own[side]);
    return asked;
}

/* ---- The rules ---- */

static void position(void *context, const spr_graph *graph, const spr_edit *edit, spr_sink *sink) {
    spr_search *search = spr_sink_search(sink);
    bool reaches = false;
    if (spr_graph_is_small(graph) &&
        settle(search, whole_board(search), edit->state, NODES_AT_ROOT, &reaches)) {
        spr_sink_nimber(sink, reaches);
        return;
    }
    const spr_painted board = spr_painted_copy(((player *)context)->painter, graph);
    give(sink, &board, edit->state);
}

static bool settle_residual(spr_search *search, const spr_painted *board, const question *asked,
                            bool *reaches) {
    player *self = search->player;
    uint32_t order = spr_mask_count(WORDS, &board->vertices);
    if (order > SPR_WORD_VERTICES) return false;
    uint64_t rows[SPR_WORD_VERTICES];
    for (uint32_t v = 0; v < order; v++) rows[v] = *board->rows[v].words;
    spr_domination_board_set(&self->residual, rows, order, game_of(search)->total);
    return settle(search, &self->residual, asked, NODES_WITHIN, reaches);
}

/* The continuation principle, as in bitset_search.c. */
static bool is_useful(const spr_mask *sets, const spr_mask *vertices, unsigned v, spr_dominator mover) {
    if (!spr_mask_any(WORDS, &sets[v])) return false;
    SPR_EACH_SQUARE(w, WORDS, *vertices) {
        bool inside = spr_mask_within(WORDS, &sets[v], &sets[w]),
             around = spr_mask_within(WORDS, &sets[w], &sets[v]);
        if (spr_mask_any(WORDS, &sets[w]) && (inside && around       ? w < v
                                              : mover == SPR_STALLER ? around
                                                                     : inside))
            return false;
    }
    return true;
}

static void options(void *context, spr_key key, spr_sink *sink) {
    player *self = context;
    spr_search *search = spr_sink_search(sink);
    spr_painted board;
    const question asked = read_key(self, key, &board);
    bool reaches = false, stalls = asked.state.mover == SPR_STALLER;
    if (settle_residual(search, &board, &asked, &reaches)) {
        if (reaches) spr_sink_end(sink, 0);
        return;
    }
    spr_mask *sets = self->painter->spare_rows[1];
    SPR_EACH_SQUARE(v, WORDS, board.vertices)
        sets[v] = newly_dominated(game_of(search), board.rows, &asked.state.undominated, v);
    SPR_EACH_SQUARE(v, WORDS, board.vertices) {
        if (!is_useful(sets, &board.vertices, v, asked.state.mover)) continue;
        question next = {{asked.state.undominated, .mover = !asked.state.mover},
                         spr_needed_by_opponent(asked.needed, stalls ? 1 : -1)};
        spr_mask_remove(WORDS, &next.state.undominated, &sets[v]);
        give(sink, &board, &next);
        unsigned gain = spr_mask_count(WORDS, &sets[v]);
        if (!spr_sink_end(sink, stalls ? gain : SPR_MASK_BITS - gain)) return;
    }
}

static int64_t score_of(spr_dominator mover, uint32_t length) {
    return mover == SPR_STALLER ? length : -(int64_t)length;
}

/* With the side 1, the other player moves than the one whose turn it is. */
static spr_domination_state state_in(const spr_solver *solver, unsigned side) {
    spr_domination_state state =
        spr_domination_state_of(game_of(&solver->search), solver->graph, solver->tints);
    state.mover ^= side;
    return state;
}

static bool reaches(spr_solver *solver, unsigned side, int64_t needed) {
    spr_search *search = spr_solver_search(solver);
    const spr_domination_state state = state_in(solver, side);
    const question asked = {state, needed - score_of(state.mover, state.made)};
    return spr_search_solve(search, &(spr_edit){.state = &asked}, 0) != 0;
}

/* On a large graph, each player is taken to dominate as many vertices as they can, or as few. */
static uint32_t greedy_length(const spr_domination *game, const spr_painted *board,
                              spr_domination_state state) {
    uint32_t length = 0;
    for (; spr_mask_any(WORDS, &state.undominated); length++, state.mover = !state.mover) {
        spr_mask best = {0};
        SPR_EACH_SQUARE(v, WORDS, board->vertices) {
            const spr_mask set = newly_dominated(game, board->rows, &state.undominated, v);
            unsigned size = spr_mask_count(WORDS, &set), record = spr_mask_count(WORDS, &best);
            if (size && (!record || (state.mover == SPR_STALLER ? size < record : size > record))) best = set;
        }
        spr_mask_remove(WORDS, &state.undominated, &best);
    }
    return length;
}

static int64_t guess(spr_solver *solver, unsigned side) {
    spr_search *search = spr_solver_search(solver);
    const spr_domination_state state = state_in(solver, side);
    if (spr_graph_is_small(solver->graph))
        return score_of(state.mover,
                        state.made + spr_domination_likely_length(whole_board(search),
                                                                  *state.undominated.words, state.mover));
    const spr_painted board = spr_painted_copy(((player *)search->player)->painter, solver->graph);
    return score_of(state.mover, state.made + greedy_length(game_of(search), &board, state));
}

static bool admits(const void *settings, const spr_graph *graph, spr_error *error) {
    if (graph->order > SPR_MASK_BITS)
        return spr_fail(error, SPR_BAD_INPUT, "too large: the limit for the domination games is %d vertices",
                        SPR_MASK_BITS);
    for (uint32_t v = 0; ((const spr_domination *)settings)->total && v < graph->order; v++)
        if (!spr_degree(graph, v))
            return spr_fail(error, SPR_BAD_INPUT,
                            "the graph has an isolated vertex, which nothing dominates in total-domination; "
                            "generate only graphs without one, such as connected(n) or geng(n,-d1)");
    return true;
}

static const spr_scoring scoring = {reaches, guess};

#define RULES(is_total)                                                                                      \
    {                                                                                                        \
        .scoring = &scoring, .keeps_board = true, .settings = &(const spr_domination){.total = (is_total)},  \
        .admits = admits, .create = create, .destroy = destroy, .begin = begin, .position = position,        \
        .options = options                                                                                   \
    }

const spr_rules spr_domination_rules = RULES(false), spr_total_domination_rules = RULES(true);
