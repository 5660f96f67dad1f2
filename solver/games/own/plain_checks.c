/* The checks of a game that the program has added through include/sprague.h. */
#include "solver/games/own/plain.h"

/* The terms of a sequence have no options, and so no settings of their own. */
static const spr_own_rules *rules_of(const spr_case *row) {
    return row->variant->settings ? row->variant->settings : row->game->settings;
}

spr_plain_states *spr_case_states(spr_case *row) {
    spr_plain_states *states = &((spr_plain_own_notes *)row->notes)->states;
    if (!states->rules)
        *states = (spr_plain_states){rules_of(row), row->game->misere, row->search.budget,
                                     .stop_check = row->allowance};
    return states;
}

static void forget(void *context) {
    spr_plain_own_notes *notes = context;
    spr_plain_states_free(&notes->states);
    free(notes->options.items);
}

static bool is_over(spr_case *row) { return spr_own_is_over(spr_case_position(row)); }

/* A term of a sequence has no position, and starts from the usual one. */
static bool set_up(spr_case *row, unsigned side, spr_board *board) {
    board->rules = rules_of(row);
    if (!spr_case_fits(row, row->graphs->order <= board->rules->game.most_vertices)) return false;
    const char *text = spr_case_position(row);
    spr_own_set_up(board, row->graphs, text && *text ? text : NULL, side);
    return true;
}

bool spr_case_start(spr_case *row, unsigned side, uint32_t *position) {
    SPR_AUTO(spr_board) board = {0};
    if (!set_up(row, side, &board)) return false;
    *position = spr_plain_state_of(spr_case_states(row), &board);
    return true;
}

bool spr_case_states_settled(spr_case *row) {
    const spr_plain_states *states = spr_case_states(row);
    return spr_case_settled(row, &states->stop_check) && spr_case_fits(row, !states->fault);
}

/* As spr_plain_state_value, but a score includes the lead so far. */
static spr_cell value_for(spr_case *row, unsigned side) {
    SPR_AUTO(spr_board) board = {0};
    if (is_over(row)) return spr_cell_integer(*spr_case_position(row) == rules_of(row)->sides[side]);
    if (!set_up(row, side, &board)) return (spr_cell){0};
    spr_plain_states *states = spr_case_states(row);
    int64_t value = spr_plain_state_value(states, spr_plain_state_of(states, &board), side);
    return spr_case_states_settled(row) ? spr_cell_integer(value + (side ? -board.score : board.score))
                                        : (spr_cell){0};
}

static spr_cell find_own_grundy(spr_case *row, const spr_field *field SPR_UNUSED) {
    return value_for(row, 0);
}

static spr_cell find_own_score(spr_case *row, const spr_field *field) {
    spr_cell lead = value_for(row, field->check->which);
    if (field->check->which) lead.number = -lead.number;
    return lead;
}

/* ---- Outcomes ---- */

static char outcome_of(const spr_case *row, bool left, bool right) {
    return (char)(left != right ? rules_of(row)->sides[right] : left ? 'N' : 'P');
}

static spr_cell find_own_outcome(spr_case *row, const spr_field *field SPR_UNUSED) {
    spr_cell left = value_for(row, 0), right = row->game->partizan ? value_for(row, 1) : left;
    if (!left.known || !right.known) return (spr_cell){0};
    spr_bytes_set(&row->right, "%c", outcome_of(row, left.number, right.number));
    return spr_cell_bytes(&row->right);
}

static const char *examine_own_outcome(spr_case *row, const spr_field *field, const spr_cell *cell) {
    for (unsigned winners = 0; winners < 4; winners += row->game->partizan ? 1 : 3)
        if (cell->length == 1 && *cell->text == outcome_of(row, winners & 1, winners & 2))
            return spr_state_winners(row, field, winners & 1, winners & 2), NULL;
    return "that is no outcome of this game";
}

/* ---- Winning moves ---- */

static spr_cell find_own_move(spr_case *row, const spr_field *field SPR_UNUSED) {
    spr_bytes *text = &row->right;
    text->size = 0;
    for (unsigned side = 0; side <= row->game->partizan && !is_over(row); side++) {
        uint32_t start = 0;
        if (!spr_case_start(row, side, &start)) return (spr_cell){0};
        size_t before = text->size;
        if (row->game->partizan)
            spr_bytes_printf(text, "%s%c:", before ? " " : "", rules_of(row)->sides[side]);
        if (!spr_plain_first_win(spr_case_states(row), start, side, text)) text->size = before;
    }
    if (!spr_case_states_settled(row)) return (spr_cell){0};
    return spr_cell_text(text->size ? spr_bytes_text(text) : "none");
}

typedef struct name_search {
    const char *wanted;
    size_t length;
    spr_bytes name;
    bool found;
} name_search;

static bool seek_name(void *context, const spr_own_move *move SPR_UNUSED) {
    name_search *self = context;
    self->found = self->name.size == self->length &&
                  memcmp(spr_bytes_text(&self->name), self->wanted, self->length) == 0;
    return !self->found;
}

static bool is_move(spr_case *row, unsigned side, const char *name, const char *end) {
    SPR_AUTO(spr_board) board = {0};
    name_search call = {.wanted = name, .length = (size_t)(end - name)};
    if (set_up(row, side, &board))
        spr_own_moves(&board, side, (spr_mover){seek_name, &call, .name = &call.name});
    spr_bytes_free(&call.name);
    return call.found;
}

/* Bit k is set if the text can be read as legal moves by the sides in k, of which Left is the lower. There
 * may be several, since a move can have any name. */
static unsigned readings_of(spr_case *row, const char *text) {
    enum { NEITHER, LEFT, RIGHT, BOTH };
    const char *end = text + strlen(text), *sides = rules_of(row)->sides, left[] = {sides[0], ':', '\0'},
               right[] = {' ', sides[1], ':', '\0'};
    unsigned readings = strcmp(text, "none") == 0 ? 1U << NEITHER : 0;
    if (!row->game->partizan) {
        bool nameless = readings && is_move(row, 0, end, end);
        return readings | (nameless || is_move(row, 0, text, end) ? 1U << BOTH : 0);
    }
    if (strncmp(text, right + 1, 2) == 0) return is_move(row, 1, text + 2, end) ? 1U << RIGHT : 0;
    if (strncmp(text, left, 2) != 0) return readings;
    for (const char *cut = strstr(text, right); cut; cut = strstr(cut + 1, right))
        if (is_move(row, 0, text + 2, cut) && is_move(row, 1, cut + 3, end)) readings |= 1U << BOTH;
    return readings | (is_move(row, 0, text + 2, end) ? 1U << LEFT : 0);
}

/* In some games a side may win for want of any move. */
static const char *examine_own_move(spr_case *row, const spr_field *field, const spr_cell *cell) {
    if (!row->loaded || is_over(row) ||
        !spr_case_fits(row, row->graphs->order <= rules_of(row)->game.most_vertices))
        return NULL;
    unsigned readings = readings_of(row, cell->text);
    if (!readings) return "that is no legal move";
    if (readings & (readings - 1)) return NULL;
    for (unsigned side = 0; side < 2; side++) {
        bool given = spr_lowest_bit(readings) >> side & 1;
        if (given || !(row->game->misere || rules_of(row)->wins_when_stuck[side]))
            spr_case_state(row, field->column.name, SPR_WINS_FACT + side, given);
    }
    return NULL;
}

/* ---- The question ---- */

static const char *read_options(const spr_named_texts *given, void *settings) {
    return spr_own_read_parameters(settings, given, &(spr_error){0});
}

static bool position_fits(const spr_plain_game *game, const spr_graph *graph, const char *position) {
    const spr_own_rules *rules = game->settings;
    SPR_AUTO(spr_bytes) normal = {0};
    spr_error error;
    return graph->order <= rules->game.most_vertices && spr_own_check_position(rules, position, &error) &&
           spr_own_read_position(rules, graph, position, &normal, &error) &&
           strcmp(spr_bytes_text(&normal), position) == 0;
}

static uint64_t count_positions(const spr_plain_game *game, const spr_graph *graph) {
    return spr_own_has_letters(game->settings) ? spr_own_count_positions(game->settings, graph) : 0;
}

static void write_position(const spr_plain_game *game, const spr_graph *graph, uint64_t number,
                           spr_bytes *position) {
    spr_own_write_position(game->settings, graph, number, position);
}

/* What is no position is left as it is, and then does not fit. */
static void respell(const spr_plain_game *game, const spr_graph *graph, const char *typed,
                    spr_bytes *position) {
    const spr_own_rules *rules = game->settings;
    size_t before = position->size;
    spr_error error;
    if (spr_own_has_letters(rules) && (!typed || spr_own_check_position(rules, typed, &error)) &&
        spr_own_read_position(rules, graph, typed, position, &error))
        return;
    position->size = before;
    spr_bytes_put_text(position, typed ? typed : "");
}

/* clang-format off */
#define MOVE {SPR_MOVE_CHECK(examine_own_move), .find = find_own_move}
#define OUTCOME {"outcome", SPR_TEXT, .find = find_own_outcome, examine_own_outcome}
/* clang-format on */

static const spr_check *checks_of(const spr_own_rules *rules) {
    static const spr_check of_impartial[] =
        {{"grundy", SPR_INTEGER, .find = find_own_grundy, spr_examine_grundy}, OUTCOME, MOVE, {0}},
                           of_outcomes[] = {OUTCOME, MOVE, {0}},
                           of_scores[] = {{"left_score", SPR_INTEGER, .find = find_own_score, .which = 0},
                                          {"right_score", SPR_INTEGER, .find = find_own_score, .which = 1},
                                          {0}},
                           of_values[] = {MOVE,
                                          {"guide_options_z", SPR_TEXT, .find = spr_plain_own_find_guides,
                                           .integers = true},
                                          {"guide_options_d", SPR_TEXT, .find = spr_plain_own_find_guides},
                                          {"diamond_theorem_z", SPR_TEXT, .find = spr_plain_own_find_theorem,
                                           .integers = true},
                                          {"diamond_theorem_d", SPR_TEXT, .find = spr_plain_own_find_theorem},
                                          {0}};
    return rules->is_impartial ? of_impartial
           : rules->is_scored  ? of_scores
           : rules->has_values ? of_values
                               : of_outcomes;
}

spr_plain_game spr_plain_own_game(const spr_own_rules *rules) {
    static const spr_plain_positions positions = {position_fits, count_positions, write_position, respell};
    spr_plain_game game = {.partizan = !rules->is_impartial,
                           .positions = spr_own_has_positions(rules) ? &positions : NULL,

                           .letters_on_edges = rules->game.edge_letters && !rules->game.vertex_letters,
                           .checks = checks_of(rules),
                           .score = rules->is_scored ? value_for : NULL,
                           .settings = rules,
                           .settings_size = sizeof *rules,
                           .read_options = read_options,
                           .notes_size = sizeof(spr_plain_own_notes),
                           .forget = forget};
    if (rules->has_values) spr_plain_own_add_values(&game);
    return game;
}
