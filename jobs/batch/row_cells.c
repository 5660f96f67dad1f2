#include "jobs/batch/row_cells.h"

#include "jobs/query/value_columns.h"
#include "solver/games/letters.h"

static void name_vertices(spr_row_cells *self, size_t place, spr_cell *cell) {
    const spr_query_row *row = &self->row;
    spr_position plain;
    spr_naming naming = spr_replay_naming(row->replay, row->now);
    if (spr_query_def(self->query, place)->is_moves && !spr_exprs_column(self->values.exprs, place)->game)
        naming = spr_replay_move_naming(row->replay, row->now, &plain);
    if (!cell->text || spr_naming_is_plain(naming)) return;
    spr_bytes_set(&self->scratch, "%.*s", (int)cell->length, cell->text);
    self->texts[place].size = 0;
    spr_put_named(naming, spr_bytes_text(&self->scratch), &self->texts[place]);
    *cell = spr_cell_bytes(&self->texts[place]);
}

static const char *position_for(spr_row_cells *self, size_t game) {
    return self->query->games.items[game].game->positions ? spr_bytes_text(&self->positions[game]) : NULL;
}

/* Begins the work on a costly column, and returns the row as its game sees it; or NULL if the row has
 * stopped. */
static spr_query_row *enter(spr_row_cells *self, size_t place) {
    size_t game = self->games[place];
    if (!spr_solver_is_running(self->row.solver)) return NULL;
    return game ? spr_guest_enter(&self->guests[game], &self->row, position_for(self, game)) : &self->row;
}

/* Ends that work, and says whether its result holds. */
static bool leave(spr_row_cells *self, size_t place, const spr_query_row *entered) {
    spr_stop_check *stop_check = &self->row.solver->search.stop_check;
    if (entered && self->games[place]) spr_guest_leave(&self->guests[self->games[place]]);
    self->contradicts |= self->row.contradicts;
    if (stop_check->stop == SPR_RUNNING) return true;
    self->shortfall = stop_check->stop;
    if (!spr_is_given_up(self->row.solver) && stop_check->stop != SPR_STOP_TIME)
        stop_check->stop = SPR_RUNNING; /* another column may need less memory, or smaller numbers */
    return false;
}

static spr_cell find(void *context, size_t place) {
    spr_row_cells *self = context;
    const spr_column_def *def = spr_query_def(self->query, place);
    spr_bytes *text = &self->texts[place];
    bool is_free = def->cost == SPR_COST_FREE && !self->games[place];
    spr_query_row *row = is_free ? &self->row : enter(self, place);
    text->size = 0;
    spr_cell cell = row ? def->find(def, row, text) : (spr_cell){0};
    if (!is_free && !leave(self, place, row)) return (spr_cell){0};
    if (def->names_vertices && self->query->replays) name_vertices(self, place, &cell);
    return cell;
}

static unsigned compare(void *context, size_t place, const spr_cell *other) {
    spr_row_cells *self = context;
    spr_query_row *row = enter(self, place);
    unsigned relation = row ? spr_compare_row_value(spr_query_def(self->query, place), row, other->text) : 0;
    return leave(self, place, row) ? relation : 0;
}

static spr_cell is_at_least(void *context, size_t place, int64_t bound) {
    spr_row_cells *self = context;
    spr_query_row *row = enter(self, place);
    bool holds = row && spr_query_def(self->query, place)->of_game->is_at_least(row->solver, bound);
    return leave(self, place, row) ? spr_cell_integer(holds) : (spr_cell){0};
}

void spr_row_cells_init(spr_row_cells *cells, const spr_query *query, spr_guest_tables *tables) {
    size_t places = spr_query_places(query), games = query->games.count;
    *cells = (spr_row_cells){
        query,
        .row.notation = query->notation,
        .values = {&query->clauses.exprs, cells, find, .compare = compare, .is_at_least = is_at_least},
        .games = spr_alloc(places, sizeof *cells->games),
        .guests = spr_alloc(games, sizeof *cells->guests),
        .texts = spr_alloc(places, sizeof *cells->texts),
        .positions = spr_alloc(games, sizeof *cells->positions),
        .invariants = spr_invariants_create()};
    spr_expr_row_init(&cells->values);
    for (size_t place = 0; place < places; place++) cells->games[place] = spr_query_game_of(query, place);
    for (size_t game = 1; game < games; game++) spr_guest_init(&cells->guests[game], tables, game);
}

void spr_row_cells_free(spr_row_cells *cells) {
    for (size_t place = 0; place < spr_query_places(cells->query); place++)
        spr_bytes_free(&cells->texts[place]);
    for (size_t game = 0; game < cells->query->games.count; game++) {
        spr_bytes_free(&cells->positions[game]);
        if (game) spr_guest_free(&cells->guests[game]);
    }
    spr_followers_free(&cells->row.followers);
    spr_expr_row_free(&cells->values);
    spr_invariants_destroy(cells->invariants);
    spr_bytes_free(&cells->scratch);
    spr_free_all(cells->games, cells->guests, cells->texts, cells->positions);
}

/* A game that takes positions starts from the row's, if that has one. Letters on vertices say nothing about
 * edges, and the other way round, so only a position of dots carries over between those. */
static bool read_position(spr_row_cells *self, size_t index, spr_error *error) {
    const spr_game *game = self->query->games.items[index].game, *own = self->query->question.game;
    const char *text = self->row.inputs->position;
    if (own && text && spr_letters_are_on_edges(own) != spr_letters_are_on_edges(game)) {
        if (text[strspn(text, ".")])
            return spr_fail(error, SPR_BAD_INPUT, "a position of %s is no position of %s", own->name,
                            game->name);
        text = NULL;
    }
    return (!text || game->positions->check(game, text, error)) &&
           game->positions->read(game, self->row.inputs->graph, text, &self->positions[index], error);
}

static bool prepare_game(spr_row_cells *self, size_t index, spr_error *error) {
    const spr_query_game *entry = &self->query->games.items[index];
    const spr_game *game = entry->game;
    const spr_input *input = self->row.inputs;
    bool simple = self->query->question.simple;
    self->positions[index].size = 0;
    return spr_query_game_admits(entry, input, simple, error) &&
           spr_game_admits_weight(game, input, simple, error) &&
           (!game->positions || read_position(self, index, error));
}

bool spr_row_cells_prepare(spr_row_cells *cells, const char **position, spr_error *error) {
    const spr_query *query = cells->query;
    spr_input *input = cells->row.inputs;
    for (size_t game = query->question.game != NULL; game < query->games.count; game++)
        if (!prepare_game(cells, game, error))
            return spr_error_locate(error, "%.*s", (int)spr_min(input->label_length, 200), input->label);
    if (!query->question.game && query->games.count) input->position = position_for(cells, 0);
    *position = input->position;
    return true;
}

void spr_row_cells_begin(spr_row_cells *cells, spr_solver *solver) {
    const spr_query *query = cells->query;
    spr_query_row *row = &cells->row;
    row->solver = solver;
    row->scratch = cells->invariants;
    row->followers_epoch = 0;
    row->contradicts = cells->contradicts = false;
    row->only_drawn = query->only_draws;
    row->opposability[SPR_WHOLE] = &solver->opposability;
    solver->wants_exact = query->games.count && query->games.items->wants_exact;
    cells->shortfall = SPR_RUNNING;
    for (size_t game = 1; game < query->games.count; game++) cells->guests[game].is_set = false;
    spr_expr_row_begin(&cells->values);
}

spr_failure spr_row_cells_failure(const spr_row_cells *cells) {
    switch (cells->shortfall) {
    case SPR_RUNNING:
        return cells->values.mishap == SPR_TOO_LARGE ? SPR_ARITHMETIC_OVERFLOW : SPR_UNDEFINED_ARITHMETIC;
    case SPR_STOP_TIME: return SPR_LACK_OF_TIME;
    case SPR_STOP_OVERFLOW: return SPR_OVERFLOW;
    default: return SPR_LACK_OF_MEMORY;
    }
}
