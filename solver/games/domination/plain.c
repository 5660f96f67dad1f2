/* The plain rules of the domination games: every legal move, with a memo of the dominated sets. */
#include "solver/plain/checks.h"

typedef struct rules {
    bool total, staller_starts;
} rules;

typedef struct position {
    uint64_t dominated, staller_moves; /* a word, so that there is no padding */
} position;

static const rules *rules_of(const spr_case *row) { return row->variant->settings; }

static position after(const spr_case *row, position now, uint32_t v) {
    return (position){now.dominated | row->graphs->rows[v] | (rules_of(row)->total ? 0 : spr_bit(v)),
                      !now.staller_moves};
}

static uint8_t moves_left(spr_case *row, position now) {
    spr_plain_verdicts *memo = &row->verdicts;
    const uint8_t *known = spr_plain_table_find(&memo->table, &now, sizeof now);
    if (known) return *known;
    uint8_t best = 0;
    for (uint32_t v = 0; v < row->graphs->order && spr_keep_going(&memo->stop_check, 1); v++) {
        const position next = after(row, now, v);
        if (next.dominated == now.dominated) continue;
        uint8_t length = (uint8_t)(1 + moves_left(row, next));
        if (!best || (now.staller_moves ? length > best : length < best)) best = length;
    }
    if (memo->stop_check.stop == SPR_RUNNING &&
        !spr_plain_table_put(&memo->table, memo->budget, &now, sizeof now, &best, 1))
        spr_request_stop(&memo->stop_check, SPR_STOP_MEMORY);
    return best;
}

/* Staller scores the length, and Dominator its negative. */
static spr_cell score_from(spr_case *row, bool staller_starts) {
    if (!spr_case_fits(row, spr_graph_is_small(row->graphs))) return (spr_cell){0};
    position now = {0, staller_starts};
    const char *text = spr_case_position(row);
    int64_t length = 0;
    for (uint32_t v = 0; text && spr_plain_take_vertex(&text, row->graphs, &v); length++) {
        now = after(row, now, v);
        spr_plain_take_char(&text, ' ');
    }
    length += moves_left(row, now);
    if (!spr_case_settled(row, &row->verdicts.stop_check)) return (spr_cell){0};
    return spr_cell_integer(now.staller_moves ? length : -length);
}

static spr_cell find_score(spr_case *row, unsigned side SPR_UNUSED) {
    return score_from(row, rules_of(row)->staller_starts);
}

enum { AS_THE_OPTIONS_SAY, DOMINATOR_FIRST, STALLER_FIRST };

static spr_cell find_length(spr_case *row, const spr_field *field) {
    unsigned first = field->check->which;
    spr_cell score =
        first == AS_THE_OPTIONS_SAY ? find_score(row, 0) : score_from(row, first == STALLER_FIRST);
    return score.known ? spr_cell_integer(llabs(score.number)) : score;
}

static const char *examine_length(spr_case *row, const spr_field *field SPR_UNUSED, const spr_cell *cell) {
    if (cell->text || cell->number < 0) return "that is no length";
    return row->loaded && cell->number > row->graphs->order ? "there are fewer vertices" : NULL;
}

static const char *read_options(const spr_named_texts *given, void *settings) {
    const char *first = spr_named_text_find(given, "first");
    ((rules *)settings)->staller_starts = first;
    return first && strcmp(first, "staller") != 0 ? "first" : NULL;
}

static const spr_check checks[] = {
    {"length", SPR_INTEGER, .find = find_length, examine_length},
    {"length_dominator_first", SPR_INTEGER, .find = find_length, examine_length, .which = DOMINATOR_FIRST},
    {"length_staller_first", SPR_INTEGER, .find = find_length, examine_length, .which = STALLER_FIRST},
    {0}};

#define PLAIN(is_total)                                                                                      \
    {                                                                                                        \
        .checks = checks, .score = find_score, .settings = &(const rules){.total = (is_total)},              \
        .settings_size = sizeof(rules), .read_options = read_options                                         \
    }

const spr_plain_game spr_plain_domination = PLAIN(false), spr_plain_total_domination = PLAIN(true);
