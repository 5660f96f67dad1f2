/* Domineering: Left covers two empty squares of a column, and Right two of a row. */
#include "solver/games/domineering/board.h"
#include "solver/games/edge_moves.h"
#include "solver/games/letters.h"
#include "solver/search/questions.h"

extern const struct spr_plain_game spr_plain_domineering; /* plain.c */

/* ---- The board ---- */

/* If a grid has two rows and two columns or more, its first square lies above the one with this number. */
static uint32_t columns_of(const spr_graph *graph) {
    if (graph->columns) return graph->columns;
    return graph->order && spr_degree(graph, 0) == 2 ? spr_neighbours(graph, 0)[1] : 1;
}

/* In the order of line(G), a square has its edge to the right and then its edge down, where those exist. */
static spr_edge domino_of(const spr_graph *graph, uint32_t columns, uint32_t move) {
    uint32_t first = move / (2 * columns - 1) * columns, place = move % (2 * columns - 1);
    if (first + columns == graph->order) return (spr_edge){first + place, first + place + 1};
    uint32_t square = first + place / 2;
    return (spr_edge){square, square + (place % 2 || place == 2 * columns - 2 ? columns : 1)};
}

static bool is_grid(const spr_graph *graph, uint32_t columns) {
    if (graph->order % columns || graph->size != 2 * graph->order - columns - graph->order / columns)
        return false;
    for (uint32_t move = 0; move < graph->size; move++) {
        const spr_edge domino = domino_of(graph, columns, move);
        if (!spr_adjacent(graph, domino.a, domino.b)) return false;
    }
    return true;
}

/* The edges tell the rows from the columns, except in a path. */
static bool admits(const void *name, const spr_graph *graph, spr_error *error) {
    if (graph->columns || graph->order <= 1) return spr_state_admits(name, graph, error);
    if (!is_grid(graph, columns_of(graph)))
        return spr_fail(error, SPR_BAD_INPUT,
                        "domineering is played on grid(r,c), with its squares numbered row by row; for other "
                        "graphs there is partizan-arc-kayles");
    if (columns_of(graph) == 1)
        return spr_fail(
            error, SPR_BAD_INPUT,
            "domineering cannot tell whether this path is a row or a column; write grid(1,%u) or grid(%u,1)",
            graph->order, graph->order);
    return spr_state_admits(name, graph, error);
}

/* ---- The rules. A state is the position's own letters. ---- */

static size_t state_size(const spr_graph *graph) { return graph->order; }

static void start(const spr_graph *graph, const char *position, uint8_t *state) {
    memcpy(state, position, graph->order);
}

static bool play(const spr_graph *graph, uint8_t *state, unsigned side, uint32_t move) {
    uint32_t columns = columns_of(graph);
    const spr_edge domino = domino_of(graph, columns, move);
    if (side != (domino.b != domino.a + columns) || state[domino.a] != '.' || state[domino.b] != '.')
        return false;
    state[domino.a] = state[domino.b] = 'x';
    return true;
}

/* ---- The search ---- */

/* The board is transposed if it is wider than high. A square one is for Right too, so that both sides of a
 * symmetric position share one search. */
static spr_domino_board board_of(const spr_graph *graph, const uint8_t *state, unsigned side) {
    uint32_t columns = columns_of(graph), rows = graph->order / columns;
    bool transposes = rows && (columns > rows || (columns == rows && side));
    spr_domino_board board = {.width = transposes ? rows : columns,
                              .height = transposes ? columns : rows,
                              .horizontal = side != transposes};
    for (uint32_t y = 0; y < rows; y++)
        for (uint32_t x = 0; x < columns; x++) {
            uint32_t square = transposes ? x * rows + y : y * columns + x;
            board.empty.words[square / 64] |= *state++ == '.' ? spr_bit(square) : 0;
        }
    return board;
}

static const spr_domino_engine *engine_for(const spr_domino_board *board) {
    unsigned squares = board->width * board->height;
    return squares <= 64    ? &spr_domino_engine_64
           : squares <= 128 ? &spr_domino_engine_128
                            : &spr_domino_engine_256;
}

static void pieces(spr_painter *painter SPR_UNUSED, const spr_graph *graph, const uint8_t *state,
                   spr_sums *out) {
    const spr_domino_board board = board_of(graph, state, 0);
    engine_for(&board)->pieces(&board, out);
}

static void value_options(spr_painter *painter SPR_UNUSED, spr_key key, spr_sums *out) {
    const spr_domino_board board = spr_domino_board_of(key);
    engine_for(&board)->value_options(&board, out);
}

static void whole(void *player SPR_UNUSED, const spr_graph *graph, const spr_edit *edit, spr_sink *sink) {
    const spr_domino_board board = board_of(graph, edit->state, edit->side);
    engine_for(&board)->whole(&board, sink);
}

static void outcome_options(void *player SPR_UNUSED, spr_key key, spr_sink *sink) {
    const spr_domino_board board = spr_domino_board_of(key);
    engine_for(&board)->outcome_options(&board, sink);
}

/* A key says all, so a thread needs no state. */
static void *create(spr_stop_check *stop_check SPR_UNUSED, spr_budget *budget SPR_UNUSED) { return NULL; }

static const spr_partizan values = {.state_size = state_size,
                                    .start = start,
                                    .play = play,
                                    .position = pieces,
                                    .options = value_options,
                                    .moves_take_edges = true};

static const spr_rules rules = {.partizan = &values,
                                .settings = "domineering",
                                .admits = admits,
                                .solve = spr_state_solve,
                                .winning_move = spr_state_winning_move,
                                .sides = "LR",
                                .create = create,
                                .destroy = free,
                                .position = whole,
                                .options = outcome_options};

static const spr_letter_positions squares = SPR_LETTER_POSITIONS(".x", ".x");

const spr_game spr_domineering_game = {
    "domineering",
    "on grid(r,c), Left places vertical dominoes and Right horizontal ones; the last move wins",
    SPR_WITH_CANONICAL_FORMS,
    &rules,
    &spr_plain_domineering,
    &spr_edge_moves,
    .positions = &squares.syntax};
