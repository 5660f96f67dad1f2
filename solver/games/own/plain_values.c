/* Lets the shared checks of values and followers play a game of include/sprague.h. Their position is the
 * number that the plain solver has given it, and their move from v to w is the one in place 64v + w. */
#include "solver/games/own/plain.h"
#include "solver/plain/values/canonical.h"

/* The callbacks of a plain game are not told their row, but the board is always a row's. */
static spr_case *row_of(const spr_plain_board *board) { return SPR_OWNER(board, spr_case, search.board); }

/* The shared checks take a position of two zeros for the end of play. */
static spr_plain_position position_of(uint32_t number) { return (spr_plain_position){{number + 1ULL, 0}}; }
static uint32_t number_of(spr_plain_position position) { return (uint32_t)(*position.open - 1); }
static uint32_t place_of(spr_plain_move move) { return 64 * move.vertex + spr_lowest_bit(move.ends); }

/* The shared checks rely on play ending, and on short lists of moves. Finding the form makes sure of both. */
static bool set_up(const spr_graph *graph SPR_UNUSED, const char *text SPR_UNUSED, spr_plain_board *board,
                   spr_plain_position *position) {
    spr_case *row = row_of(board);
    uint32_t start = 0;
    if (!spr_case_start(row, 0, &start)) return false;
    spr_plain_state_form(spr_case_states(row), &row->forms, start);
    *position = position_of(start);
    return spr_case_states_settled(row) && spr_case_states(row)->most_moves <= SPR_PLAIN_MOST_MOVES;
}

static const spr_plain_option_list *options_of(const spr_plain_board *board, spr_plain_position position,
                                               unsigned side) {
    spr_case *row = row_of(board);
    spr_plain_own_notes *notes = row->notes;
    uint64_t wanted = 2 * *position.open + side;
    notes->states.stop_check =
        (spr_stop_check){0}; /* the callers count their own work, and need every move */
    if (notes->listed_for != wanted)
        spr_plain_state_options(&notes->states, number_of(position), side, &notes->options);
    notes->listed_for = wanted;
    return &notes->options;
}

static uint64_t vertices(const spr_plain_board *board, spr_plain_position position, unsigned side) {
    return spr_low_bits((unsigned)spr_divide_up(options_of(board, position, side)->count, 64));
}

static uint64_t ends(const spr_plain_board *board, spr_plain_position position, spr_plain_move move) {
    return spr_low_bits((unsigned)options_of(board, position, move.side)->count - 64 * move.vertex);
}

static spr_plain_position play(const spr_plain_board *board, spr_plain_position position,
                               spr_plain_move move) {
    return position_of(options_of(board, position, move.side)->items[place_of(move)].position);
}

void spr_plain_own_add_values(spr_plain_game *game) {
    game->set_up = set_up;
    game->options = spr_plain_each_move;
    game->play = play;
    game->vertices = vertices;
    game->ends = ends;
    game->stays_whole = true;
}

/* ---- The columns that name moves ---- */

static void put_move(spr_case *row, spr_plain_position from, spr_plain_move move) {
    spr_plain_state_name_move(spr_case_states(row), number_of(from), move.side, place_of(move), &row->right);
}

spr_cell spr_plain_own_find_guides(spr_case *row, const spr_field *field) {
    spr_plain_arena arena;
    spr_plain_options guides;
    if (!spr_case_arena(row, &arena)) return (spr_cell){0};
    row->right.size = 0;
    for (unsigned side = 0; side < 2; side++) {
        spr_plain_guides(&arena, row->search.start, side, field->check->integers, &guides);
        for (unsigned i = 0; i < guides.count; i++) {
            spr_bytes_put_text(&row->right, i ? "," : !side ? "L:" : row->right.size ? " R:" : "R:");
            put_move(row, row->search.start, guides.moves[i]);
        }
    }
    if (!spr_case_settled(row, &row->forms.stop_check)) return (spr_cell){0};
    return spr_cell_text(row->right.size ? spr_bytes_text(&row->right) : "none");
}

/* Takes the shared answer, such as fails:L0-3,R0-1, and gives each move the game's name for it. */
spr_cell spr_plain_own_find_theorem(spr_case *row, const spr_field *field) {
    spr_cell cell = spr_plain_find_theorem_for(row, field->check->integers, NULL);
    const char *first = cell.known ? strpbrk(cell.text, "LR") : NULL;
    if (!first) return cell;
    SPR_AUTO_FREE char *path = spr_copy_text(first, strlen(first));
    spr_bytes_set(&row->right, "fails:");
    spr_plain_position now = row->search.start;
    for (const char *at = path; *at;) {
        spr_bytes_put_char(&row->right, *at);
        spr_plain_move move = {.side = *at++ == 'R'};
        uint32_t end = 0;
        spr_plain_take_number(&at, &move.vertex);
        spr_plain_take_char(&at, '-');
        spr_plain_take_number(&at, &end);
        move.ends = spr_bit(end);
        put_move(row, now, move);
        now = play(&row->search.board, now, move);
        if (spr_plain_take_char(&at, ',')) spr_bytes_put_char(&row->right, ',');
    }
    return spr_cell_bytes(&row->right);
}
