#include "jobs/query/query.h"

#include "io/expr/parse.h"
#include "jobs/query/scope.h"
#include "solver/games/registry.h"

static bool show_named(spr_query *self, const char *names, spr_error *error) {
    return spr_exprs_parse_columns(&self->clauses.exprs, names, &self->shown, error);
}

static void show_standard(spr_query *self, bool identifying) {
    const spr_column_def *defs = spr_column_defs().items;
    for (const spr_column_def *def = defs; def < defs + spr_column_defs().count; def++)
        if ((identifying ? def->identifies : def->usual & self->setting) &&
            spr_column_applies(def, self->question.command, self->question.game))
            show_named(self, def->column.name, &(spr_error){0});
}

/* False unless the game has a fallback column, and its options do not say enough to ask who wins. */
static bool show_fallback(spr_query *self, const spr_question *typed) {
    const spr_game_column *own = self->setting & SPR_IN_GAME ? typed->game->columns : NULL;
    while (own && own->find && !own->is_fallback) own++;
    if (!own || !own->find || spr_question_plays(typed)) return false;
    SPR_AUTO_FREE void *settings = NULL;
    SPR_AUTO(spr_bytes) unused = {0};
    spr_error error;
    return !spr_game_vary(typed->game, &typed->game_options, 1U << SPR_COST_OUTCOME, &(spr_rules){0},
                          &settings, &unused, &error) &&
           show_named(self, own->column.name, &error);
}

/* For --format dot: adds the graph, and unless --columns is given a move or a mirror to draw. */
static bool show_drawn(spr_query *self, const spr_options *options, spr_error *error) {
    const char *witness = self->setting & SPR_IN_SCORED     ? "best_move"
                          : self->setting & SPR_IN_GAME     ? "winning_move"
                          : self->setting & SPR_IN_PRODUCTS ? "opposition,almost_opposition"
                                                            : "opposition";
    /* A result file is drawn by `show`, which finds these for itself. */
    bool names = self->setting & SPR_IN_SINGLE && !options->output,
         position = names && spr_column_def_find("position_after", self->question.command,
                                                 self->question.game, &(spr_error){0});
    return (options->question.columns || show_named(self, witness, error)) &&
           show_named(self, "graph6", error) && (!names || show_named(self, "names", error)) &&
           (!position || show_named(self, "position_after", error));
}

static bool choose_shown(spr_query *self, const spr_options *options, spr_error *error) {
    bool as_graph6 = options->format == SPR_FORMAT_GRAPH6, as_dot = options->format == SPR_FORMAT_DOT;
    const spr_selection *named = &self->clauses.named;
    if (!self->counts) show_standard(self, true);
    for (size_t i = 0; i < named->count; i++) spr_selection_add(&self->shown, named->items[i]);
    if (!named->count && (!as_graph6 || options->output) && !show_fallback(self, &options->question))
        show_standard(self, false);
    spr_clauses_show_ranking(&self->clauses, &self->shown);
    if (as_dot && self->setting & SPR_IN_ANY) return show_drawn(self, options, error);
    return !as_graph6 || show_named(self, "graph6", error);
}

/* Among the first so many places. */
static const char *find_undirected_column(const spr_query *self, size_t places) {
    for (size_t place = 0; place < places; place++)
        if (spr_query_def(self, place) && spr_query_def(self, place)->needs_undirected)
            return spr_query_def(self, place)->column.name;
    return NULL;
}

/* The costly columns come first, since they often settle the cheap ones; but under --time-each the cheap ones
 * do, in case time runs out. */
static void plan(spr_query *self, bool hurried) {
    static const spr_cost patient[] = {SPR_COST_VALUE,       SPR_COST_MOVE,     SPR_COST_OUTCOME,
                                       SPR_COST_EXPONENTIAL, SPR_COST_SYMMETRY, SPR_COST_POLYNOMIAL,
                                       SPR_COST_FREE};
    for (unsigned turn = 0; turn <= SPR_COST_MOVE; turn++)
        for (size_t i = 0; i < self->shown.count; i++)
            if (spr_exprs_column(&self->clauses.exprs, self->shown.items[i])->cost ==
                (hurried ? turn : patient[turn]))
                spr_selection_add(&self->agenda, self->shown.items[i]);
}

static bool shows_value(const spr_query *self) {
    for (size_t i = 0; i < self->shown.count; i++)
        if (spr_exprs_origin(&self->clauses.exprs, self->shown.items[i])->is_value) return true;
    return false;
}

static bool choose_notation(spr_query *self, const char *notation, spr_error *error) {
    static const char *const notations[] = {[SPR_BRACES] = "braces",
                                            [SPR_CGSUITE] = "cgsuite",
                                            [SPR_SHARED] = "shared",
                                            [SPR_FULL_BRACES] = "full"};
    if (!notation) return true;
    const char *const *found = spr_names_find(SPR_NAMES("notation", notations), notation, error);
    if (!found) return spr_error_locate(error, "--notation");
    self->notation = (spr_notation)(found - notations);
    self->question.notation = self->notation == SPR_BRACES ? NULL : *found;
    return shows_value(self) ||
           spr_fail(error, SPR_BAD_INPUT,
                    "--notation is for the columns value, reduced and atomic_weight, and none is asked for");
}

static bool plan_moves(spr_query *self, const spr_options *options, spr_error *error) {
    const spr_question *question = &self->question;
    bool plays = self->replays = spr_question_plays(question);
    self->lists_moves = question->command & SPR_FOR_MOVES;
    for (size_t place = 0; self->setting & SPR_IN_SINGLE && place < spr_query_places(self); place++) {
        const spr_column_def *def = spr_query_def(self, place);
        if (!def) continue;
        if (plays && def->of_game && def->of_game->of_start_only)
            return spr_fail(error, SPR_BAD_INPUT,
                            "the column %s is only for the start of a game, before any move",
                            def->column.name);
        self->replays |= def->names_vertices || def->needs_replay;
        self->lists_moves |= def->lists_moves;
    }
    self->uses_names = self->replays && !options->question.numbered;
    return !options->output || !question->after || !strstr(question->after, " --") ||
           spr_fail(error, SPR_BAD_INPUT, "a result file cannot record ' --' in --after; give --numbered");
}

static bool has_column(const spr_query *self, const char *name) {
    for (size_t place = 0; place < spr_query_places(self); place++)
        if (spr_query_def(self, place) && !spr_query_game_of(self, place) &&
            strcmp(spr_query_def(self, place)->column.name, name) == 0)
            return true;
    return false;
}

static bool plan_proofs(spr_query *self, spr_error *error) {
    const spr_game *game = self->question.game, *games = spr_games().items;
    self->certifies = self->question.certificate;
    self->certifies_value = has_column(self, "grundy");
    if (!self->certifies) return true;
    if (game->proofs)
        return self->certifies_value || has_column(self, "outcome") ||
               spr_fail(error, SPR_BAD_INPUT, "--certificate proves outcome%s; ask for such a column",
                        game->kind == SPR_WITH_GRUNDY_VALUES ? " or grundy" : "");
    if (game->rules->misere)
        return spr_fail(error, SPR_BAD_INPUT,
                        "--certificate is for normal play, and cannot go with --misere");
    SPR_AUTO(spr_bytes) names = {0};
    for (size_t i = 0; i < spr_games().count; i++)
        if (games[i].proofs) spr_bytes_printf(&names, "%s%s", names.size ? ", " : "", games[i].name);
    return spr_fail(error, SPR_BAD_INPUT, "%s cannot be certified; --certificate is for %s", game->name,
                    spr_bytes_text(&names));
}

static bool needs_misere(const spr_query *self, spr_error *error) {
    bool is_used = !self->question.misere;
    for (size_t i = 0; i < self->games.count; i++) is_used |= self->games.items[i].rules.misere;
    return is_used ||
           spr_fail(error, SPR_BAD_INPUT,
                    "--misere needs a column of a game that the last move wins, such as snort.outcome");
}

static void set_table(spr_query *self) {
    const spr_exprs *exprs = &self->clauses.exprs;
    self->columns.count = 0;
    for (size_t i = 0; i < self->shown.count; i++) {
        spr_column column = spr_exprs_column(exprs, self->shown.items[i])->column;
        *SPR_PUSH(&self->columns) = self->counts ? spr_counted_column(column, exprs->tests.count) : column;
    }
    if (self->counts) *SPR_PUSH(&self->columns) = spr_count_column;
    size_t width = self->columns.count, printed = width - self->stores_names;
    self->row = (spr_schema){self->columns.items, self->shown.count};
    self->table = (spr_table_spec){self->counts                      ? "counts"
                                   : self->setting & SPR_IN_PRODUCTS ? "products"
                                                                     : "results",
                                   {self->columns.items, width},
                                   printed,
                                   printed,
                                   self->stores_names ? printed : 0};
}

void spr_query_store_names(spr_query *query) {
    if (!query->uses_names || query->counts) return;
    size_t before = query->shown.count;
    show_named(query, "input_names", &(spr_error){0});
    spr_selection_add(&query->agenda, query->shown.items[query->shown.count - 1]);
    query->stores_names = query->shown.count > before;
    set_table(query);
}

void spr_query_forget_names(spr_query *query) {
    query->row.count = --query->shown.count;
    query->uses_names = query->stores_names = false;
}

bool spr_query_init(spr_query *query, const spr_options *options, spr_error *error) {
    const spr_question *typed = &options->question;
    *query = (spr_query){.counts = options->count_by != NULL};
    if (!spr_question_check_game(typed, error)) return false;
    query->question = spr_question_begin_normal(typed);
    query->setting = spr_setting_of(typed->command, typed->game);
    query->clauses.exprs.scope = spr_question_scope(&query->question);
    if (!spr_options_suit_rows(options, error) ||
        !spr_clauses_parse(&query->clauses, typed, options->count_by, error))
        return false;
    size_t asked = spr_query_places(query);
    bool draws = options->format == SPR_FORMAT_DOT && !options->output;
    query->only_draws = draws && spr_exprs_place(&query->clauses.exprs, "graph6") == asked;
    if (!choose_shown(query, options, error)) return false;
    /* A directed graph has no mirror, which is no fault in a mere drawing but would be in a stored table. */
    query->undirected_column = find_undirected_column(query, draws ? asked : spr_query_places(query));
    plan(query, options->time_each != 0);
    set_table(query);
    spr_clauses_rank_by(&query->clauses, query->row, &query->ranking);
    spr_clauses_describe(&query->clauses, &query->shown, query->counts, &query->question);
    return choose_notation(query, typed->notation, error) && plan_moves(query, options, error) &&
           spr_query_games_choose(&query->games, &query->clauses.exprs, typed, &query->question, error) &&
           needs_misere(query, error) && plan_proofs(query, error);
}

void spr_query_free(spr_query *query) {
    spr_clauses_free(&query->clauses);
    spr_question_free(&query->question);
    for (size_t i = 0; i < query->games.count; i++) free(query->games.items[i].settings);
    spr_free_all(query->games.items, query->shown.items, query->agenda.items, query->columns.items,
                 query->ranking.per.items);
}

size_t spr_query_game_of(const spr_query *query, size_t place) {
    const spr_game *game = spr_exprs_column(&query->clauses.exprs, place)->game;
    size_t index = 0;
    while (game && query->games.items[index].game != game) index++;
    return index;
}
