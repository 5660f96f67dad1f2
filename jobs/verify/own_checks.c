/* The checks of a game that the program has added through include/sprague.h. */
#include "jobs/verify/checks.h"

/* False if the graph is too large. */
static bool start_of(spr_case *row, unsigned side, spr_state *start) {
    if (!spr_case_fits(row, row->graphs->order <= SPR_STATE_VERTICES)) return false;
    *start = spr_ruleset_start(row->game->own, row->graphs, side);
    return true;
}

/* Rules that break their promises leave the row unchecked; `conform` explains them. */
static bool settled(spr_case *row) {
    return spr_case_settled(row, &row->states.watch) && spr_case_fits(row, !row->states.fault);
}

static spr_cell value_for(spr_case *row, unsigned side) {
    spr_state start;
    if (!start_of(row, side, &start)) return (spr_cell){0};
    uint32_t value = spr_plain_state_value(&row->states, &start, side);
    return settled(row) ? spr_cell_integer(value) : (spr_cell){0};
}

spr_cell spr_plain_find_own_grundy(spr_case *row, const spr_field *field) {
    return (void)field, value_for(row, 0);
}

spr_cell spr_plain_find_own_outcome(spr_case *row, const spr_field *field) {
    (void)field;
    spr_cell left = value_for(row, 0), right = row->game->partizan ? value_for(row, 1) : left;
    if (!left.known || !right.known) return (spr_cell){0};
    return spr_cell_text(left.number ? right.number ? "N" : "L" : right.number ? "R" : "P");
}

spr_cell spr_plain_find_own_move(spr_case *row, const spr_field *field) {
    (void)field;
    spr_bytes *text = &row->right;
    text->size = 0;
    for (unsigned side = 0; side <= row->game->partizan; side++) {
        spr_state start;
        if (!start_of(row, side, &start)) return (spr_cell){0};
        size_t before = text->size;
        if (row->game->partizan) spr_bytes_printf(text, "%s%c:", before ? " " : "", "LR"[side]);
        if (!spr_plain_first_win(&row->states, &start, text)) text->size = before;
    }
    return settled(row) ? spr_cell_text(text->size ? spr_bytes_text(text) : "none") : (spr_cell){0};
}
