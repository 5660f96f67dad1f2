/* The plain rules of Maker-Breaker domination, and the checks of its columns. */
#include "solver/plain/checks.h"

enum { DOMINATOR, STALLER, NOBODY };

/* By whether Dominator wins by starting, plus twice whether Staller does. A move never hurts, so the second
 * player cannot always win. */
static const char *const outcomes[] = {"P", "D", "S", "N"};

typedef struct position {
    uint64_t claimed[2];
    uint64_t mover; /* a word, so that there is no padding */
} position;

static char claim_at(spr_case *row, uint32_t v) {
    const char *claims = spr_case_position(row);
    return (char)(claims ? claims[v] : '.');
}

/* On a graph of any size. */
static bool is_over(spr_case *row) {
    bool all_dominated = true;
    for (uint32_t v = 0; v < row->graphs->order; v++) {
        bool dominated = claim_at(row, v) == 'D', lost = claim_at(row, v) == 'S';
        SPR_EACH_NEIGHBOUR(w, row->graphs, v) {
            dominated |= claim_at(row, *w) == 'D';
            lost &= claim_at(row, *w) == 'S';
        }
        if (lost) return true;
        all_dominated &= dominated;
    }
    return all_dominated;
}

static unsigned winner_so_far(const spr_graph *graph, const position *at) {
    unsigned winner = DOMINATOR;
    for (uint32_t v = 0; v < graph->order; v++) {
        uint64_t closed = graph->rows[v] | spr_bit(v);
        if (!(closed & ~at->claimed[STALLER])) return STALLER;
        if (!(closed & at->claimed[DOMINATOR])) winner = NOBODY;
    }
    return winner;
}

static position after(position at, uint32_t v) {
    at.claimed[at.mover] |= spr_bit(v);
    at.mover = !at.mover;
    return at;
}

static bool mover_wins(spr_case *row, position at) {
    const unsigned winner = winner_so_far(row->graphs, &at);
    bool wins = false;
    if (winner != NOBODY) return winner == at.mover;
    if (spr_plain_verdict_recall(&row->verdicts, &at, &wins)) return wins;
    SPR_EACH_BIT(v, spr_low_bits(row->graphs->order) & ~at.claimed[DOMINATOR] & ~at.claimed[STALLER])
        wins = wins || (spr_keep_going(&row->verdicts.stop_check, 1) && !mover_wins(row, after(at, v)));
    return spr_plain_verdict_remember(&row->verdicts, &at, wins);
}

/* False if the graph is too large. */
static bool begin(spr_case *row, unsigned side, position *start) {
    if (!spr_case_fits(row, spr_graph_is_small(row->graphs))) return false;
    if (!row->begun) spr_plain_verdicts_reset(&row->verdicts, sizeof *start);
    row->begun = true;
    *start = (position){.mover = side};
    for (uint32_t v = 0; v < row->graphs->order; v++)
        if (claim_at(row, v) != '.') start->claimed[claim_at(row, v) == 'S'] |= spr_bit(v);
    return true;
}

static bool is_settled(spr_case *row) { return spr_case_settled(row, &row->verdicts.stop_check); }

static spr_cell find_outcome(spr_case *row, const spr_field *field SPR_UNUSED) {
    unsigned outcome = 0;
    for (unsigned side = 0; side < 2; side++) {
        position start;
        if (!begin(row, side, &start)) return (spr_cell){0};
        if (mover_wins(row, start)) outcome |= 1U << side;
    }
    return is_settled(row) ? spr_cell_text(outcomes[outcome]) : (spr_cell){0};
}

static const char *examine_outcome(spr_case *row, const spr_field *field, const spr_cell *cell) {
    for (unsigned outcome = 1; outcome < SPR_COUNT(outcomes); outcome++)
        if (strcmp(cell->text, outcomes[outcome]) == 0)
            return spr_state_winners(row, field, outcome % 2, outcome / 2), NULL;
    return "that is no outcome of this game";
}

/* Gives each side's vertex, or SPR_NO_VERTEX. False unless every move is legal. */
static bool read_openings(spr_case *row, const char *text, uint32_t moves[2]) {
    moves[DOMINATOR] = moves[STALLER] = SPR_NO_VERTEX;
    if (strcmp(text, "none") == 0) return true;
    const char *at = text;
    for (unsigned side = 0; side < 2; side++) {
        const char *lead = side == DOMINATOR ? "D:" : at > text ? " S:" : "S:";
        if (strncmp(at, lead, strlen(lead)) != 0) continue;
        at += strlen(lead);
        if (!spr_plain_take_vertex(&at, row->graphs, &moves[side]) || claim_at(row, moves[side]) != '.')
            return false;
    }
    return !*at && at > text && !is_over(row);
}

/* Once play is over, a player wins without a move. */
static const char *examine_move(spr_case *row, const spr_field *field, const spr_cell *cell) {
    uint32_t moves[2];
    if (!row->loaded) return NULL;
    if (!read_openings(row, cell->text, moves)) return "that is no legal move";
    if (!is_over(row))
        spr_state_winners(row, field, moves[DOMINATOR] != SPR_NO_VERTEX, moves[STALLER] != SPR_NO_VERTEX);
    return NULL;
}

static const char *confirm_move(spr_case *row, const spr_field *field SPR_UNUSED, const spr_cell *cell) {
    uint32_t moves[2];
    if (is_over(row) || !read_openings(row, cell->text, moves)) return NULL;
    for (unsigned side = 0; side < 2; side++) {
        position start;
        if (!begin(row, side, &start)) return NULL;
        bool given = moves[side] != SPR_NO_VERTEX,
             refuted = mover_wins(row, given ? after(start, moves[side]) : start);
        if (!is_settled(row)) return NULL;
        if (refuted && given) return "that move loses";
        if (refuted) return side == DOMINATOR ? "Dominator wins by starting" : "Staller wins by starting";
    }
    return NULL;
}

static spr_cell find_claims(spr_case *row, const spr_field *field SPR_UNUSED) {
    row->right.size = 0;
    for (uint32_t v = 0; v < row->graphs->order; v++) spr_bytes_put_char(&row->right, claim_at(row, v));
    return spr_cell_text(spr_bytes_text(&row->right));
}

static const spr_check checks[] = {{"position_after", SPR_LABEL, .find = find_claims, .cheap = true},
                                   {"outcome", SPR_TEXT, .find = find_outcome, .examine = examine_outcome},
                                   {SPR_MOVE_CHECK(examine_move), .confirm = confirm_move},
                                   {0}};

const spr_plain_game spr_plain_mb_domination = {.partizan = true, .checks = checks};
