/* The plain solver of the colouring game, and the checks of its columns. It tries every colour on every
 * vertex, and knows only the rules. */
#include "solver/plain/checks.h"

enum { NUMBER_FACT = SPR_OWN_FACT, MONOTONE_FACT };

static const char *const players[] = {"alice", "bob"};

typedef struct rules {
    uint32_t colours;
    bool bob_starts;
} rules;

typedef struct game {
    const spr_graph *graph;
    uint32_t colours;
    bool bob_moves;
    uint16_t colour[SPR_WORD_VERTICES]; /* 0 for none; this is the key in the memo */
} game;

static bool may_colour(const game *at, uint32_t v, uint32_t colour) {
    SPR_EACH_NEIGHBOUR(w, at->graph, v)
        if (at->colour[*w] == colour) return false;
    return !at->colour[v];
}

static bool has_move_at(const game *at, uint32_t v) {
    for (uint32_t colour = 1; !at->colour[v] && colour <= at->colours; colour++)
        if (may_colour(at, v, colour)) return true;
    return false;
}

static bool is_over(const game *at) {
    for (uint32_t v = 0; v < at->graph->order; v++)
        if (has_move_at(at, v)) return false;
    return true;
}

static void set_colour(game *at, uint32_t v, uint32_t colour) {
    at->colour[v] = (uint16_t)colour;
    at->bob_moves = !at->bob_moves;
}

static bool bob_wins(spr_plain_verdicts *memo, game *at);

static bool has_winning_move(spr_plain_verdicts *memo, game *at) {
    for (uint32_t v = 0; v < at->graph->order; v++)
        for (uint32_t colour = 1; !at->colour[v] && colour <= at->colours; colour++) {
            if (!may_colour(at, v, colour)) continue;
            if (!spr_keep_going(&memo->stop_check, 1 + at->graph->order / 2)) return false;
            set_colour(at, v, colour);
            bool bob = bob_wins(memo, at);
            set_colour(at, v, 0);
            if (bob == at->bob_moves) return true;
        }
    return false;
}

static bool bob_wins(spr_plain_verdicts *memo, game *at) {
    bool bob = false, is_full = true;
    if (spr_plain_verdict_recall(memo, at->colour, &bob)) return bob;
    for (uint32_t v = 0; v < at->graph->order; v++) {
        if (!at->colour[v] && !has_move_at(at, v)) return true;
        is_full &= at->colour[v] != 0;
    }
    return !is_full &&
           spr_plain_verdict_remember(memo, at->colour, has_winning_move(memo, at) == at->bob_moves);
}

/* False if a limit is reached. */
static bool solve(spr_case *row, game *at, bool *bob) {
    spr_plain_verdicts_reset(&row->verdicts, at->graph->order * sizeof *at->colour);
    *bob = bob_wins(&row->verdicts, at);
    return spr_case_settled(row, &row->verdicts.stop_check);
}

/* Takes a move from the front of the text, and makes it. False unless it is legal. */
static bool take_move(const char **text, game *at) {
    uint32_t v = 0, colour = 0;
    if (!spr_plain_take_vertex(text, at->graph, &v) || !spr_plain_take_char(text, '=') ||
        !spr_plain_take_number(text, &colour) || !colour || colour > at->colours ||
        !may_colour(at, v, colour))
        return false;
    set_colour(at, v, colour);
    return true;
}

/* Makes the row's moves so far. False if the graph is too large. */
static bool set_up(spr_case *row, game *at) {
    const rules *given = row->variant->settings;
    *at = (game){row->graphs, given->colours, given->bob_starts, {0}};
    bool fits = spr_graph_is_small(row->graphs);
    for (const char *moves = spr_case_position(row); fits && moves && *moves;
         spr_plain_take_char(&moves, ' '))
        fits = take_move(&moves, at);
    return spr_case_fits(row, fits);
}

/* ---- The winner and the winning move ---- */

static spr_cell mover_wins(spr_case *row, unsigned side SPR_UNUSED) {
    game at;
    bool bob = false;
    return set_up(row, &at) && solve(row, &at, &bob) ? spr_cell_integer(bob == at.bob_moves) : (spr_cell){0};
}

static spr_cell find_winner(spr_case *row, const spr_field *field SPR_UNUSED) {
    game at;
    bool bob = false;
    return set_up(row, &at) && solve(row, &at, &bob) ? spr_cell_text(players[bob]) : (spr_cell){0};
}

static const char *examine_winner(spr_case *row, const spr_field *field, const spr_cell *cell) {
    game at;
    bool bob = strcmp(cell->text, players[1]) == 0;
    if (strcmp(cell->text, players[bob]) != 0) return "that is neither player";
    if (row->loaded && set_up(row, &at))
        spr_case_state(row, field->column.name, SPR_WINS_FACT, bob == at.bob_moves);
    return NULL;
}

static const char *examine_move(spr_case *row, const spr_field *field, const spr_cell *cell) {
    game at;
    if (!row->loaded || !set_up(row, &at)) return NULL;
    const char *text = cell->text;
    bool given = strcmp(text, "none") != 0;
    if (given && (!take_move(&text, &at) || *text)) return "that is no legal move";
    if (given || !is_over(&at)) spr_case_state(row, field->column.name, SPR_WINS_FACT, given);
    return NULL;
}

static const char *confirm_move(spr_case *row, const spr_field *field SPR_UNUSED, const spr_cell *cell) {
    game at;
    if (!set_up(row, &at) || is_over(&at)) return NULL;
    const char *text = cell->text;
    bool bob_moves = at.bob_moves, given = take_move(&text, &at), bob = false;
    if (!given && strcmp(cell->text, "none") != 0) return "that is no legal move";
    if (!solve(row, &at, &bob) || (bob == bob_moves) == given) return NULL;
    return given ? "that move loses" : "the player to move wins";
}

/* ---- The columns that scan the numbers of colours ---- */

/* The notes on a row. With more colours than the largest degree Alice wins, since no vertex can be blocked.
 * So those numbers are never solved. */
typedef struct scan {
    uint32_t next;
    uint64_t lost; /* a bit for each number with which Alice loses */
} scan;

/* Goes as far as the first number with which she wins, or else all the way. False if a limit is reached. */
static bool scan_colours(spr_case *row, bool all, uint64_t *lost) {
    scan *done = row->notes;
    game at;
    if (!set_up(row, &at)) return false;
    for (; done->next <= spr_largest_degree(at.graph) && (all || done->lost == spr_low_bits(done->next));
         done->next++) {
        bool bob = false;
        at.colours = done->next;
        if (!solve(row, &at, &bob)) return false;
        if (bob) done->lost |= spr_bit(done->next);
    }
    *lost = done->lost;
    return true;
}

static uint32_t least_win(uint64_t lost) { return ~lost ? spr_lowest_bit(~lost) : 64; }
static bool is_monotone(uint64_t lost) { return lost == spr_low_bits(least_win(lost)); }

static spr_cell find_number(spr_case *row, const spr_field *field SPR_UNUSED) {
    uint64_t lost = 0;
    return scan_colours(row, false, &lost) ? spr_cell_integer(least_win(lost)) : (spr_cell){0};
}

static spr_cell find_monotone(spr_case *row, const spr_field *field SPR_UNUSED) {
    uint64_t lost = 0;
    return scan_colours(row, true, &lost) ? spr_cell_integer(is_monotone(lost)) : (spr_cell){0};
}

static spr_cell find_winning_colours(spr_case *row, const spr_field *field SPR_UNUSED) {
    uint64_t lost = 0;
    if (!scan_colours(row, true, &lost)) return (spr_cell){0};
    uint32_t degree = spr_largest_degree(row->graphs);
    row->right.size = 0;
    SPR_EACH_BIT(colours, spr_low_bits(degree + 1) & ~lost) spr_bytes_printf(&row->right, "%u,", colours);
    spr_bytes_printf(&row->right, "%u", degree + 1);
    return spr_cell_text(spr_bytes_text(&row->right));
}

static const char *examine_number(spr_case *row, const spr_field *field, const spr_cell *cell) {
    spr_case_state(row, field->column.name, NUMBER_FACT, cell->number);
    return row->loaded && cell->number > spr_largest_degree(row->graphs) + 1
               ? "Alice wins with one more colour than the largest degree"
               : NULL;
}

static const char *examine_monotone(spr_case *row, const spr_field *field, const spr_cell *cell) {
    spr_case_state(row, field->column.name, MONOTONE_FACT, cell->number);
    return NULL;
}

static const char *examine_winning_colours(spr_case *row, const spr_field *field, const spr_cell *cell) {
    const char *text = cell->text;
    uint32_t least = 0, count = 1;
    bool rises = spr_plain_take_number(&text, &least);
    uint32_t last = least;
    for (uint32_t next = 0; rises && spr_plain_take_char(&text, ','); last = next, count++)
        rises = spr_plain_take_number(&text, &next) && next > last;
    if (!rises || *text) return "that is no rising list of numbers";
    if (row->loaded && last != spr_largest_degree(row->graphs) + 1)
        return "the list must end with the largest degree plus 1";
    spr_case_state(row, field->column.name, NUMBER_FACT, least);
    spr_case_state(row, field->column.name, MONOTONE_FACT, last - least == count - 1);
    return NULL;
}

static const spr_check checks[] = {
    {"winner", SPR_TEXT, .find = find_winner, examine_winner},
    {SPR_MOVE_CHECK(examine_move), .confirm = confirm_move},
    {"game_chromatic_number", SPR_INTEGER, .find = find_number, examine_number},
    {"winning_colours", SPR_TEXT, .find = find_winning_colours, examine_winning_colours},
    {"monotone", SPR_BOOLEAN, .find = find_monotone, examine_monotone},
    {0}};

static const char *read_options(const spr_named_texts *given, void *settings) {
    rules *varied = settings;
    const char *first = spr_named_text_find(given, "first");
    if (!spr_plain_read_positive(spr_named_text_find(given, "colours"), &varied->colours) ||
        varied->colours > UINT16_MAX)
        return "colours";
    varied->bob_starts = first && strcmp(first, players[1]) == 0;
    return first && strcmp(first, players[varied->bob_starts]) != 0 ? "first" : NULL;
}

const spr_plain_game spr_plain_colouring = {.checks = checks,
                                            .wins = mover_wins,
                                            .settings = &(const rules){0},
                                            .settings_size = sizeof(rules),
                                            .read_options = read_options,
                                            .notes_size = sizeof(scan)};
