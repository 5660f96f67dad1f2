/* Yashima and Tron. A position is written as the vertices of Left's token and of Right's. */
#include <ctype.h>

#include "solver/diamond/diamond.h"
#include "solver/games/game.h"
#include "solver/games/tokens/parts.h"

/* Two vertices, with a comma or spaces between them. */
static bool read_tokens(const spr_game *game, const char *position, unsigned long vertices[2],
                        spr_error *error) {
    const char *at = position;
    for (unsigned side = 0; side < 2 && at; side++) {
        char *end = NULL;
        at += strspn(at, " \t");
        vertices[side] = strtoul(at, &end, 10);
        at = isdigit((unsigned char)*at) ? end + strspn(end, " \t") : NULL;
        if (at && !side && (*at == ',' || *at == ';')) at++;
    }
    if (!at || *at)
        return spr_fail(error, SPR_BAD_INPUT,
                        "the position '%.100s' is wrong: %s takes the vertices of Left's token and of "
                        "Right's, as in 0,3, or the word all",
                        position, game->name);
    return vertices[0] != vertices[1] ||
           spr_fail(error, SPR_BAD_INPUT, "the position '%.100s' has both tokens on one vertex", position);
}

static bool check(const spr_game *game, const char *text, spr_error *error) {
    return read_tokens(game, text, (unsigned long[2]){0}, error);
}

static void put_tokens(uint64_t left, uint64_t right, spr_bytes *position) {
    spr_bytes_put_decimal(position, (int64_t)left);
    spr_bytes_put_char(position, ',');
    spr_bytes_put_decimal(position, (int64_t)right);
}

static bool read_position(const spr_game *game, const spr_graph *graph, const char *text, spr_bytes *position,
                          spr_error *error) {
    unsigned long vertices[2];
    if (!text)
        return spr_fail(error, SPR_BAD_INPUT,
                        "%s needs a position: the vertices of Left's token and of Right's, as in 0,3, or the "
                        "word all, after the graph or in --position",
                        game->name);
    if (!read_tokens(game, text, vertices, error)) return false;
    if (spr_max(vertices[0], vertices[1]) >= graph->order)
        return spr_fail(error, SPR_BAD_INPUT,
                        "the position '%.100s' is off the graph, which has %u vertices, numbered from 0",
                        text, graph->order);
    put_tokens(vertices[0], vertices[1], position);
    return true;
}

static bool count_positions(const spr_game *game, const spr_graph *graph, uint64_t *count, spr_error *error) {
    *count = (uint64_t)graph->order * graph->order - graph->order;
    return (void)game, (void)error, true;
}

static void write_position(const spr_game *game SPR_UNUSED, const spr_graph *graph, uint64_t number,
                           spr_bytes *position) {
    uint64_t left = number / (graph->order - 1), right = number % (graph->order - 1);
    put_tokens(left, right + (right >= left), position);
}

static const spr_position_syntax positions = {check, read_position, count_positions, write_position};

/* Gives the vertices of the tokens, with the mover's first. */
static spr_edge tokens_of(const spr_position *at, unsigned side) {
    uint32_t tokens[2] = {0};
    spr_move_is(at->text, "#,#", at->graph->order, tokens);
    return (spr_edge){tokens[side], tokens[!side]};
}

static bool list_moves(const spr_rules *rules SPR_UNUSED, const spr_position *at, spr_move_list *list) {
    const spr_edge tokens = tokens_of(at, list->side);
    SPR_EACH_NEIGHBOUR(w, at->graph, tokens.a)
        if (*w != tokens.b && !spr_move_list_add(list, "%u", *w)) return false;
    return true;
}

/* In Tron the vertex that is left loses its edges and stays, so that the others keep their numbers. */
static bool make_move(const spr_rules *rules, const spr_position *from, spr_named_move move,
                      spr_position *to) {
    const spr_graph *graph = from->graph;
    const spr_edge tokens = tokens_of(from, move.side);
    uint32_t v = 0;
    if (!spr_move_is(move.name, "#", graph->order, &v) || v == tokens.b || !spr_adjacent(graph, tokens.a, v))
        return false;
    bool tron = rules->partizan == spr_tron_rules.partizan;
    spr_position_edit(to, from,
                      &(spr_edit){.hub = tokens.a,
                                  .cut = tron ? spr_neighbours(graph, tokens.a) : &v,
                                  .cut_count = tron ? spr_degree(graph, tokens.a) : 1});
    put_tokens(move.side ? tokens.b : v, move.side ? v : tokens.b, &to->own_text);
    return true;
}

static const spr_move_rules moves = {list_moves, make_move, NULL};

static bool differ_in_colour(const spr_partizan *game, const spr_graph *graph, const uint8_t *state) {
    return spr_tokens_differ_in_colour(game == spr_tron_rules.partizan, graph, state);
}

static spr_cell find_different_colour(spr_solver *solver, spr_bytes *text) {
    return (void)text,
           spr_cell_integer(differ_in_colour(solver->valuer.game, solver->graph, spr_solver_state(solver)));
}

static bool is_in_d(const void *context, spr_followers *list, uint32_t follower) {
    return (void)context,
           differ_in_colour(list->valuer->game, list->graph, spr_follower_state(list, follower));
}

bool spr_tokens_fit_colours(const void *context, spr_followers *list, uint32_t follower) {
    return spr_fits_partition(context, list, follower, is_in_d);
}

typedef struct theorem_test {
    spr_solver *solver;
    spr_bytes *text;
    spr_cell cell;
} theorem_test;

static void test_theorem(void *context, spr_algebra *algebra SPR_UNUSED) {
    theorem_test *self = context;
    SPR_AUTO(spr_followers) list = {0};
    self->text->size = 0;
    spr_followers_begin(&list, &self->solver->valuer, self->solver->graph, spr_solver_state(self->solver));
    self->cell = spr_theorem_cell(&list, spr_tokens_fit_colours, (spr_diamond){.integers = true}, self->text);
}

static spr_cell find_theorem(spr_solver *solver, spr_bytes *text) {
    theorem_test test = {solver, text, {0}};
    spr_solver_run(solver, test_theorem, &test);
    return test.cell;
}

static const spr_game_column columns[] = {
    {{"different_colour", SPR_BOOLEAN,
      "whether some proper colouring with two colours gives the tokens different ones"},
     .find = find_different_colour},
    {{"diamond_theorem_colour", SPR_TEXT, "as diamond_theorem_z, for the partition by different_colour"},
     SPR_COST_MOVE,
     .find = find_theorem,
     .needs_values = true,
     .names_vertices = true},
    {.find = NULL}};

/* The search for outcomes takes no shortcut, and heeds `misere` at the end of play. */
static void keep_rules(spr_rules *rules SPR_UNUSED) {}

const spr_game spr_yashima_game = {"yashima",
                                   "move your token along an edge, and delete the edge; the last move wins",
                                   SPR_WITH_CANONICAL_FORMS,
                                   &spr_yashima_rules,
                                   &spr_plain_yashima,
                                   &moves,
                                   SPR_MULTIGRAPHS_REFUSED,
                                   .positions = &positions,
                                   .columns = columns,
                                   .to_misere = keep_rules};

const spr_game spr_tron_game = {
    "tron",
    "move your token along an edge, and delete the vertex it left; the last move wins",
    SPR_WITH_CANONICAL_FORMS,
    &spr_tron_rules,
    &spr_plain_tron,
    &moves,
    .positions = &positions,
    .columns = columns,
    .to_misere = keep_rules};
