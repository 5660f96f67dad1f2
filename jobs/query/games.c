#include "jobs/query/games.h"

#include "io/graphs/expression.h"
#include "jobs/query/columns.h"
#include "solver/games/registry.h"

static spr_query_game *entry_for(spr_query_games *games, const spr_game *game) {
    for (size_t i = 0; i < games->count; i++)
        if (games->items[i].game == game) return &games->items[i];
    *SPR_PUSH(games) = (spr_query_game){.game = game};
    return &games->items[games->count - 1];
}

static void note_column(spr_query_game *entry, const spr_column_def *def) {
    bool reads = def->read || (def->of_game && def->of_game->needs_values);
    entry->costs |= 1U << def->cost;
    entry->reads_values |= reads;
    entry->wants_exact |= reads && !def->coarse;
}

/* Only the first game gets all threads for one position, or is solved by layers. */
static void put_hardest_first(spr_query_games *games) {
    for (size_t i = 1; i < games->count; i++) {
        spr_query_game first = *games->items, other = games->items[i];
        if (first.game->rules->layered || (!other.game->rules->layered && other.costs <= first.costs))
            continue;
        *games->items = other;
        games->items[i] = first;
    }
}

static bool has_option(const spr_game *game, const char *option) {
    for (const spr_game_option *own = game->options ? game->options->table : NULL; own && own->name; own++)
        if (strcmp(own->name, option) == 0) return true;
    return false;
}

/* The games of one family are neighbours in the list. */
static bool refuse_option(const spr_game *game, const char *option, spr_error *error) {
    SPR_AUTO(spr_bytes) owners = {0};
    const spr_game *games = spr_games().items;
    for (size_t i = 0; i < spr_games().count; i++)
        if (has_option(&games[i], option) && (!i || games[i].options != games[i - 1].options))
            spr_bytes_printf(&owners, "%s%s", owners.size ? ", " : "", games[i].options->owners);
    return spr_fail(error, SPR_BAD_INPUT, "--%s is only for %s, and not for %s", option,
                    spr_bytes_text(&owners), game->name);
}

static bool takes_options(const spr_game *game, const spr_named_texts *given, spr_error *error) {
    for (const spr_named_text *option = given->items; option < given->items + given->count; option++)
        if (!has_option(game, option->name)) return refuse_option(game, option->name, error);
    return true;
}

static bool suits_multi(const spr_question *typed, spr_error *error) {
    if (!spr_question_is_multi(typed)) return true;
    if (typed->simple)
        return spr_fail(error, SPR_BAD_INPUT,
                        "--multi counts repeated edges and weights, and --simple drops them; give only one");
    return !typed->certificate ||
           spr_fail(error, SPR_BAD_INPUT, "--certificate is for simple graphs, and cannot go with --multi");
}

static bool vary_own_game(spr_query_game *entry, const spr_question *typed, spr_question *normal,
                          spr_error *error) {
    spr_bytes text = {0};
    unsigned costs = entry->costs | (spr_question_plays(typed) ? 1U << SPR_COST_MOVE : 0);
    bool ok = takes_options(entry->game, &typed->game_options, error) &&
              spr_game_vary(entry->game, &typed->game_options, costs, &entry->rules, &entry->settings, &text,
                            error);
    spr_split_options(spr_question_keep(normal, &text), &normal->game_options);
    return ok && suits_multi(typed, error);
}

static bool may_list_edges(const spr_question *typed) {
    for (size_t i = 0; i < typed->operands.count; i++) {
        SPR_AUTO(spr_expression) graph = {0};
        if (!spr_expression_parse(typed->operands.items[i], &graph, &(spr_error){0}) ||
            strcmp(graph.name, "edges") == 0)
            return true;
    }
    return false;
}

/* Another game follows the options of the question's, as their normal form has them, if it is of that family.
 */
static bool vary_other_game(spr_query_game *entry, const spr_question *typed, const spr_question *normal,
                            spr_error *error) {
    const spr_game *game = entry->game, *own = typed->game;
    entry->may_miss_arcs =
        game->takes_digraphs && typed->command != SPR_FOR_PRODUCTS && may_list_edges(typed);
    const spr_named_texts given = spr_options_for_game(normal, game);
    SPR_AUTO(spr_bytes) unused = {0};
    SPR_AUTO(spr_graph) point = {0};
    spr_graph_set_edges(&point, 1, NULL, 0);
    bool ok = spr_game_vary(game, &given, entry->costs, &entry->rules, &entry->settings, &unused, error) &&
              (!game->positions || (own && own->positions) ||
               game->positions->read(game, &point, NULL, &unused, error));
    return ok || spr_error_locate(error, "the columns of %s, which takes its options only in 'solve %s'",
                                  game->name, game->name);
}

bool spr_query_games_choose(spr_query_games *games, const spr_exprs *exprs, const spr_question *typed,
                            spr_question *normal, spr_error *error) {
    if (typed->game) entry_for(games, typed->game);
    for (size_t place = 0; place < exprs->columns.count; place++) {
        const spr_expr_column *column = spr_exprs_column(exprs, place);
        if (column->source && (column->game || typed->game))
            note_column(entry_for(games, column->game ? column->game : typed->game), column->source);
    }
    if (!typed->game) put_hardest_first(games);
    normal->key_version = games->count ? games->items->game->key_version : 0;
    for (spr_query_game *entry = games->items; entry < games->items + games->count; entry++) {
        entry->plays_multigraphs = spr_question_plays_multigraphs(typed, entry->game);
        if (!(entry->game == typed->game ? vary_own_game(entry, typed, normal, error)
                                         : vary_other_game(entry, typed, normal, error)))
            return false;
    }
    return true;
}

/* Adds to the refusal of a loop, a repeated edge or a weight. Returns false. */
static bool suggest_multi(const spr_game *game, spr_error *error) {
    if (!has_option(game, "multi")) return false;
    const spr_error refusal = *error;
    return spr_fail(error, SPR_BAD_INPUT, "%s, and --multi counts them in 'solve', 'moves' and 'play'",
                    refusal.message);
}

bool spr_query_game_admits(const spr_query_game *entry, const spr_input *input, bool simple,
                           spr_error *error) {
    const spr_game *game = entry->game;
    const spr_graph *graph = input->graph;
    if (graph->directed && !game->takes_digraphs)
        return spr_fail(error, SPR_BAD_INPUT, "the graph is directed, and %s takes undirected ones",
                        game->name);
    if (!graph->directed && entry->may_miss_arcs)
        return spr_fail(error, SPR_BAD_INPUT,
                        "%s reads a list of edges as arcs, and this command does not; use 'solve %s'",
                        game->name, game->name);
    if (entry->plays_multigraphs && graph->lost_surplus)
        return spr_fail(
            error, SPR_BAD_INPUT,
            "%s counts in %s, but a complement, a line graph, a power or a product leaves it out; "
            "--simple merges repeated edges and drops loops",
            input->flaw ? input->flaw : "a loop or a repeated edge", game->name);
    if (input->flaw && !simple && !entry->plays_multigraphs &&
        !spr_game_admits_flaw(game, input->flaw, error))
        return suggest_multi(game, error);
    if (entry->rules.admits && !entry->rules.admits(entry->rules.settings, graph, error)) return false;
    return !entry->reads_values || graph->order <= SPR_PARTIZAN_VERTICES ||
           spr_fail(error, SPR_BAD_INPUT, "too large: the limit for values is %d vertices",
                    SPR_PARTIZAN_VERTICES);
}

/* In a game that counts repeated edges, a weight could be meant as such a count. */
bool spr_game_admits_weight(const spr_game *game, const spr_input *input, bool simple, spr_error *error) {
    if (!input->weight || simple || game->multigraphs == SPR_MULTIGRAPHS_IGNORED) return true;
    spr_error_set(error, SPR_BAD_INPUT,
                  "%s is played on edges without weights, and this edge has %s; --simple drops weights",
                  game->name, input->weight);
    return suggest_multi(game, error);
}
