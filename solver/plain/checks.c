#include "solver/plain/checks.h"

/* By whether Left wins by starting, plus twice whether Right does. */
static const char *const outcomes[] = {"P", "L", "R", "N"};

void spr_state_winners(spr_case *row, const spr_field *field, bool left, bool right) {
    spr_case_state(row, field->column.name, SPR_WINS_FACT, left);
    spr_case_state(row, field->column.name, SPR_WINS_FACT + 1, right);
}

spr_cell spr_plain_find_grundy(spr_case *row, const spr_field *field SPR_UNUSED) {
    if (row->proved.has_grundy) return spr_cell_integer(row->proved.grundy);
    spr_plain_search *search = spr_case_search(row);
    uint32_t value = search ? spr_plain_grundy(search, search->start) : 0;
    return search && spr_case_settled(row, &search->stop_check) ? spr_cell_integer(value) : (spr_cell){0};
}

const char *spr_examine_grundy(spr_case *row, const spr_field *field, const spr_cell *cell) {
    if (cell->text || cell->number < 0) return "that is no Grundy value";
    spr_case_state(row, field->column.name, SPR_GRUNDY_FACT, cell->number);
    spr_state_winners(row, field, cell->number, cell->number);
    return NULL;
}

unsigned spr_plain_outcome(spr_plain_search *search, spr_plain_position position) {
    return spr_plain_wins(search, position, 0) + 2U * spr_plain_wins(search, position, 1);
}

spr_cell spr_plain_find_outcome(spr_case *row, const spr_field *field SPR_UNUSED) {
    if (row->proved.has_outcome) return spr_cell_text(outcomes[row->proved.outcome]);
    spr_plain_search *search = spr_case_search(row);
    unsigned outcome = search ? spr_plain_outcome(search, search->start) : 0;
    return search && spr_case_settled(row, &search->stop_check) ? spr_cell_text(outcomes[outcome])
                                                                : (spr_cell){0};
}

const char *spr_examine_outcome(spr_case *row, const spr_field *field, const spr_cell *cell) {
    for (unsigned outcome = 0; outcome < SPR_COUNT(outcomes); outcome++) {
        bool left = outcome % 2, right = outcome / 2;
        if (strcmp(cell->text, outcomes[outcome]) != 0 ||
            (left != right && row->game && !row->game->partizan))
            continue;
        spr_state_winners(row, field, left, right);
        return NULL;
    }
    return "that is no outcome of this game";
}

spr_cell spr_plain_find_least_moves(spr_case *row, const spr_field *field SPR_UNUSED) {
    spr_plain_arena arena;
    if (!spr_case_arena(row, &arena)) return (spr_cell){0};
    spr_plain_options moves;
    row->right.size = 0;
    for (unsigned side = 0; side < 2; side++) {
        spr_plain_list_options(&arena, row->search.start, side, &moves);
        unsigned i = 0;
        while (i < moves.count && spr_plain_wins(&row->search, moves.options[i], !side)) i++;
        if (i == moves.count) continue;
        spr_bytes_printf(&row->right, "%s%c:", row->right.size ? " " : "", "LR"[side]);
        spr_plain_name_move(moves.moves[i], &row->right);
    }
    if (!spr_case_settled(row, &row->search.stop_check)) return (spr_cell){0};
    return spr_cell_text(row->right.size ? spr_bytes_text(&row->right) : "none");
}

typedef struct openings {
    bool given[2];
    spr_plain_move moves[2];
} openings;

/* A move without its side's letter is offered to both. False unless every move is legal. */
static bool read_openings(spr_case *row, const char *text, openings *found) {
    *found = (openings){.moves = {{.side = 0}, {.side = 1}}};
    if (strcmp(text, "none") == 0) return true;
    bool lettered = row->game->partizan && (*text == 'L' || *text == 'R');
    const char *at = text;
    for (unsigned side = 0; side < 2; side++) {
        if (!lettered) {
            at = text;
        } else {
            const char *lead = !side ? "L:" : found->given[0] ? " R:" : "R:";
            if (strncmp(at, lead, strlen(lead)) != 0) continue;
            at += strlen(lead);
        }
        found->given[side] = true;
        if (!row->game->read(&at, row->graphs, spr_case_position(row), &found->moves[side])) return false;
    }
    return !*at;
}

const char *spr_examine_move(spr_case *row, const spr_field *field, const spr_cell *cell) {
    openings found;
    if (!row->loaded) return NULL;
    if (!read_openings(row, cell->text, &found)) return "that is no legal move";
    for (unsigned side = 0; side < 2; side++) /* in misère play, a side may win for want of any move */
        if (found.given[side] || !row->game->misere)
            spr_case_state(row, field->column.name, SPR_WINS_FACT + side, found.given[side]);
    return NULL;
}

static bool stop_at_once(void *context, spr_plain_position option) {
    return (void)context, (void)option, false;
}

static bool has_move(const spr_plain_search *search, unsigned side) {
    return !search->game->options(search->game, &search->board, search->start, side, stop_at_once, NULL);
}

const char *spr_confirm_move(spr_case *row, const spr_field *field SPR_UNUSED, const spr_cell *cell) {
    bool is_none = strcmp(cell->text, "none") == 0;
    if (is_none ? row->proved.has_outcome && !row->proved.outcome : row->proved.has_move) return NULL;
    openings found;
    spr_plain_search *search = spr_case_search(row);
    if (!search || !read_openings(row, cell->text, &found)) return NULL;
    for (unsigned side = 0; side < 2; side++) {
        bool refuted =
            found.given[side]
                ? spr_plain_wins(search, row->game->play(&search->board, search->start, found.moves[side]),
                                 !side)
                : has_move(search, side) && spr_plain_wins(search, search->start, side);
        if (!spr_case_settled(row, &search->stop_check)) return NULL;
        if (refuted && found.given[side]) return "that move loses";
        if (refuted)
            return !row->game->partizan ? "the first player wins"
                   : side               ? "Right wins by starting"
                                        : "Left wins by starting";
    }
    return NULL;
}

spr_cell spr_plain_find_theorem_for(spr_case *row, bool integers, spr_plain_partition *partition) {
    spr_plain_arena arena;
    if (!spr_case_arena(row, &arena)) return (spr_cell){0};
    row->right.size = 0;
    spr_bytes_put_text(&row->right, "fails:");
    size_t lead = row->right.size;
    bool holds = spr_plain_theorem_holds(&arena, row->search.start, integers, partition, &row->right);
    if (row->right.size == lead) spr_bytes_put_text(&row->right, "start");
    if (!spr_case_settled(row, &row->forms.stop_check)) return (spr_cell){0};
    return holds ? spr_cell_text("holds") : spr_cell_bytes(&row->right);
}
