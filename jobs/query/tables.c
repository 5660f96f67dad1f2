#include "jobs/query/tables.h"

#include "jobs/query/columns.h"

static const spr_column periods[SPR_PERIOD_COLUMNS] = {
    {"family", SPR_LABEL, "the family, with its ranges filled in"},
    {"start", SPR_INTEGER, "the least n from which the period holds"},
    {"period", SPR_INTEGER, "the least p with g(n + p) = g(n) + saltus for all large n"},
    {"saltus", SPR_INTEGER, "what a period adds to the value"},
    {"status", SPR_LABEL, "proved, or open if a limit was reached first"},
    {"first", SPR_INTEGER, "the least n of the family"},
    {"offset", SPR_INTEGER, "where the value for that n stands in /terms/grundy"},
    {"length", SPR_INTEGER, "how many of its values stand there"},
    {"recurrence_from", SPR_INTEGER, "an n whose state returns"},
    {"recurrence_to", SPR_INTEGER, "the n at which it returns, which proves the period"},
    {"conjectured_start", SPR_INTEGER, "start, or in an open row the unproved one that the terms suggest"},
    {"conjectured_period", SPR_INTEGER, "the same for period"},
    {"conjectured_saltus", SPR_INTEGER, "the same for saltus"},
    {"terms_seen", SPR_INTEGER, "in an open row, how many terms those three rest on; else 0"},
    {"p_positions", SPR_TEXT, "the n at which the second player wins, as in 35,44,71+12k, or none"},
};

static const spr_column terms[SPR_TERM_COLUMNS] = {
    {"family", SPR_LABEL, "the family, with its ranges filled in"},
    {"n", SPR_INTEGER, "the growing parameter"},
    {"grundy", SPR_INTEGER, "the Grundy value"},
};

const spr_column spr_count_column = {"count", SPR_INTEGER, "how many rows have these cells"};

const spr_table_spec spr_periods_table = {
    "periods", {periods, SPR_COUNT(periods)}, 1, SPR_PERIODS_STATUS + 1, SPR_PERIODS_P_POSITIONS};
const spr_table_spec spr_terms_table = {"results", {terms, SPR_COUNT(terms)}, 2, .usual = SPR_COUNT(terms)};

bool spr_column_identifies(const char *name) {
    const spr_column_def *property = spr_names_match(spr_column_defs(), name);
    return property && property->identifies;
}

bool spr_selection_add_names(spr_selection *selection, spr_schema schema, const char *names,
                             spr_error *error) {
    do {
        size_t place = spr_schema_take(schema, &names);
        if (place == schema.count)
            return spr_fail(error, SPR_FAILED, "the file is damaged: it lacks the column '%.*s'",
                            (int)spr_min(strcspn(names, ","), 100), names);
        spr_selection_add(selection, place);
    } while (*names);
    return true;
}

void spr_selection_print(const spr_selection *selection, spr_schema schema, spr_bytes *text) {
    for (size_t i = 0; i < selection->count; i++) {
        if (i) spr_bytes_put_char(text, ',');
        spr_bytes_put_text(text, schema.columns[selection->items[i]].name);
    }
}
