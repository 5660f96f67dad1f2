/* `list`: the names that the other commands accept. */
#include "io/graphs/classes.h"
#include "jobs/query/columns.h"
#include "jobs/query/command.h"
#include "jobs/query/tables.h"
#include "solver/games/registry.h"
#include "solver/graph/constructions.h"
#include "solver/sequence/families.h"

typedef struct listing {
    spr_printer *printer;
    spr_error *error;
    bool ok;
} listing;

static void add(listing *out, const char *name, const char *command, const char *summary) {
    const spr_cell cells[] = {spr_cell_text(name), spr_cell_text(command), spr_cell_text(summary)};
    out->ok = out->ok && spr_printer_add(out->printer, cells, out->error);
}

static void list_games(listing *out) {
    const spr_game *games = spr_games().items;
    for (size_t i = 0; i < spr_games().count; i++)
        add(out, games[i].name,
            games[i].cores                            ? "sequence, solve"
            : games[i].kind == SPR_WITH_GRUNDY_VALUES ? "sequence --terms, solve"
                                                      : "solve",
            games[i].summary);
}

static void list_families(listing *out) {
    const spr_family_kind *kinds = spr_family_kinds().items;
    for (size_t i = 0; i < spr_family_kinds().count; i++)
        add(out, kinds[i].usage, "sequence", kinds[i].summary);
    const spr_construction *constructions = spr_constructions().items;
    for (size_t i = 0; i < spr_constructions().count; i++)
        add(out, constructions[i].usage, "GRAPHS", constructions[i].summary);
    const spr_generator *generators = spr_generators().items;
    for (size_t i = 0; i < spr_generators().count; i++)
        add(out, generators[i].usage, "GRAPHS", generators[i].summary);
}

static void list_schema(listing *out, spr_schema schema, const char *command) {
    for (size_t i = 0; i < schema.count; i++)
        add(out, schema.columns[i].name, command, schema.columns[i].summary);
}

static void list_columns(listing *out) {
    list_schema(out, spr_periods_table.schema, "sequence");

    const spr_column_def *properties = spr_column_defs().items;
    SPR_AUTO(spr_bytes) users = {0};
    for (size_t i = 0; i < spr_column_defs().count; i++, users.size = 0) {
        spr_column_def_users(&properties[i], &users);
        add(out, properties[i].column.name, spr_bytes_text(&users), properties[i].column.summary);
    }
}

typedef struct topic {
    const char *name, *heading;
    void (*list)(listing *out);
} topic;

static const topic topics[] = {
    {"games", "game", list_games},
    {"families", "family", list_families},
    {"columns", "column", list_columns},
};

static bool run(const spr_invocation *call, spr_error *error) {
    const topic *chosen = spr_names_find(SPR_NAMES("list", topics), call->operands[0], error);
    if (!chosen) return false;
    const spr_column columns[] = {{.name = chosen->heading}, {.name = "for"}, {.name = "meaning"}};
    if (!spr_format_suits(call->options->format, SPR_SCHEMA(columns), error)) return false;
    listing out = {
        spr_printer_create(stdout, call->options->format, SPR_SCHEMA(columns), NULL, SPR_COUNT(columns)),
        error, true};
    chosen->list(&out);
    return spr_printer_finish(out.printer, error) && out.ok;
}

const spr_command spr_list_command = {
    .name = "list",
    .usage = "games|families|columns",
    .summary = "list the games, the families or the columns",
    .details = "Lists the names that the other commands accept, each with its meaning.",
    .fewest = 1,
    .most = 1,
    .bit = SPR_FOR_LIST,
    .run = run,
};
