#include "jobs/query/move_columns.h"

static spr_cell find_move(const spr_column_def *column SPR_UNUSED, spr_query_row *row, spr_bytes *text) {
    SPR_AUTO(spr_bytes) numbered = {0};
    spr_replay_put_move(row->replay, row->replay->now, spr_move_list_at(row->moves, row->move), &numbered);
    spr_put_named(row->move_naming, spr_bytes_text(&numbered), text);
    return spr_cell_bytes(text);
}

static spr_cell find_wins(const spr_column_def *column SPR_UNUSED, spr_query_row *row,
                          spr_bytes *text SPR_UNUSED) {
    return spr_cell_integer(spr_move_wins(row->solver, row->replay->now, row->moves, row->move, row->now));
}

/* A side that loses is known to have no winning move, and a search for that can cut off more. */
static void rule_out_losers(spr_solver *solver, spr_move_list *list) {
    bool wins[2] = {false, false};
    for (unsigned side = 0; side < 2 && spr_solver_is_running(solver); side++)
        wins[side] = spr_solver_wins(solver, side);
    for (size_t i = 0; i < list->moves.count; i++)
        if (!wins[list->moves.items[i].side]) list->moves.items[i].verdict = SPR_MOVE_LOSES;
}

static spr_cell list_winning_moves(spr_query_row *row, bool one_a_side, spr_bytes *text) {
    spr_solver *solver = row->solver;
    const spr_replay *replay = row->replay;
    SPR_AUTO(spr_move_list) list = {0};
    if (!spr_replay_list(replay, row->now, &list, &(spr_error){0}))
        spr_request_stop(&solver->search.stop_check, SPR_STOP_MEMORY);
    if (!replay->rules->scoring) rule_out_losers(solver, &list);
    bool any = false;
    for (size_t i = 0;
         (i = spr_next_winning_move(solver, replay->game->moves, row->now, &list, i)) < list.moves.count;) {
        const spr_named_move move = spr_move_list_at(&list, i++);
        if (any) spr_bytes_put_char(text, ' ');
        spr_replay_put_move(replay, row->now, move, text);
        any = true;
        while (one_a_side && i < list.moves.count && list.moves.items[i].side == move.side) i++;
    }
    return any ? spr_cell_bytes(text) : spr_cell_text("none");
}

static spr_cell find_winning_moves(const spr_column_def *column SPR_UNUSED, spr_query_row *row,
                                   spr_bytes *text) {
    return list_winning_moves(row, false, text);
}

static spr_cell find_best_move(const spr_column_def *column SPR_UNUSED, spr_query_row *row, spr_bytes *text) {
    return list_winning_moves(row, true, text);
}

static spr_cell find_position_after(const spr_column_def *column SPR_UNUSED, spr_query_row *row,
                                    spr_bytes *text SPR_UNUSED) {
    return spr_cell_text(row->now->text ? row->now->text : "");
}

static spr_cell find_names(const spr_column_def *column SPR_UNUSED, spr_query_row *row, spr_bytes *text) {
    spr_naming_print(spr_replay_naming(row->replay, row->now), text);
    return spr_cell_bytes(text);
}

static spr_cell find_input_names(const spr_column_def *column SPR_UNUSED, spr_query_row *row,
                                 spr_bytes *text) {
    spr_vertex_names_print(row->replay->names, text);
    return spr_cell_bytes(text);
}

/* clang-format off */
const spr_column_def spr_move_columns[] = {
    {{"move", SPR_LABEL, "as winning_move writes it"},
     SPR_IN_MOVES, .find = find_move, .identifies = true, .needs_replay = true},
    {{"winning_moves", SPR_TEXT, "all the moves that win, or none"},
     SPR_WITH_WINNER, SPR_COST_MOVE, find_winning_moves, .names_vertices = true, .is_moves = true, .lists_moves = true},
    {{"best_move", SPR_TEXT, "the first move that keeps the best score, or none at the end of play"},
     SPR_IN_SCORED, SPR_COST_MOVE, find_best_move, .names_vertices = true, .is_moves = true, .lists_moves = true},
    {{"best_moves", SPR_TEXT, "all the moves that do"},
     SPR_IN_SCORED, SPR_COST_MOVE, find_winning_moves, .names_vertices = true, .is_moves = true, .lists_moves = true},
    {{"position_after", SPR_LABEL, "the position once the moves are made"},
     SPR_IN_POSITIONED, .find = find_position_after, .needs_replay = true},
    {{"position_after", SPR_LABEL, "the moves that have been made"},
     SPR_IN_TURNS, .find = find_position_after, .names_vertices = true},
    {{"names", SPR_LABEL, "what the vertices of graph6 are called, in order; 0.. or 1.. if they are numbered"},
     SPR_IN_SINGLE, .find = find_names, .needs_replay = true},
    {{"input_names", SPR_LABEL, "the same before any move"},
     SPR_IN_SINGLE, .find = find_input_names, .needs_replay = true},
    {{"wins", SPR_BOOLEAN, "whether the move wins for the player who makes it"},
     SPR_IN_WINNING_MOVES, SPR_COST_OUTCOME, find_wins, .usual = SPR_IN_MOVES, .needs_replay = true},
    {{"best", SPR_BOOLEAN, "whether the move keeps the best score for the player who makes it"},
     SPR_IN_SCORED_MOVES, SPR_COST_MOVE, find_wins, .usual = SPR_IN_MOVES, .needs_replay = true},
    {.find = NULL}};
/* clang-format on */
