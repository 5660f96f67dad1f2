#include "tests/support/games.h"

test_solver *test_solver_create(const spr_rules *rules, size_t memory) {
    test_solver *self = SPR_NEW(test_solver, .budget.limit = memory, .rules = *rules);
    for (size_t i = 0; i < SPR_COUNT(self->tables); i++)
        self->tables[i] = spr_table_create(&self->budget, 0, SPR_SEARCH_FACTS);
    spr_search_init(&self->solver.search, &self->rules, &self->budget, self->tables[0], self->tables[1]);
    if (rules->partizan) {
        self->store = spr_store_create(&self->budget, 1);
        self->solver.valuer = (spr_valuer){rules->partizan, .algebra = spr_algebra_create(self->store)};
    }
    return self;
}

void test_solver_destroy(test_solver *self) {
    spr_solver_free(&self->solver);
    for (size_t i = 0; i < SPR_COUNT(self->tables); i++) spr_table_destroy(self->tables[i]);
    if (self->store) spr_store_destroy(self->store);
    CHECK_EQUAL(atomic_load(&self->budget.used), 0);
    free(self);
}

spr_solver *test_solver_on(test_solver *self, const spr_graph *graph) {
    spr_table_clear(self->tables[1]);
    spr_solver_set(&self->solver, graph, self->position);
    self->solver.search.stop_check = (spr_stop_check){0};
    return &self->solver;
}

uint32_t value_of(test_solver *self, const spr_graph *graph) {
    uint32_t value = spr_solver_value(test_solver_on(self, graph));
    CHECK_EQUAL(self->solver.search.stop_check.stop, SPR_RUNNING);
    return value;
}

bool first_wins(test_solver *self, const spr_graph *graph) {
    bool wins = spr_solver_wins(test_solver_on(self, graph), 0);
    CHECK_EQUAL(self->solver.search.stop_check.stop, SPR_RUNNING);
    return wins;
}

void check_grundy(test_solver *self, const spr_graph *graph, uint64_t wanted) {
    graph = shuffled(graph);
    CHECK_THAT(value_of(self, graph) == wanted, "%s", name_of(graph));
}

static spr_budget unlimited = {.limit = SIZE_MAX};
static spr_case row = {.forms.budget = &unlimited};
spr_plain_forms *const test_forms = &row.forms;

void plain_forget(void) {
    CHECK(!row.search.stop_check.stop && !row.verdicts.stop_check.stop && !row.forms.stop_check.stop);
    *row.graphs = (spr_graph){0}; /* it was only borrowed */
    spr_case_free(&row);
    row = (spr_case){.forms.budget = &unlimited};
}

/* Keeps what the solver knows about the graph. */
static void set_plain_position(const char *position) {
    spr_bytes *label = &row.labels[SPR_POSITION_LABEL];
    label->size = 0;
    if (row.game->positions) row.game->positions->respell(row.game, row.graphs, position, label);
    if (row.begun)
        row.game->set_up(row.graphs, spr_case_position(&row), &row.search.board, &row.search.start);
}

spr_case *plain_on(const spr_game *game, const void *settings, const spr_graph *graph, const char *position) {
    static spr_plain_variant variant;
    variant.misere = game->plain->misere;
    variant.settings = (void *)(settings ? settings : game->plain->settings);
    plain_forget();
    row = spr_case_blank(game->plain, &variant, &unlimited);
    spr_case_reset(&row, (spr_stop_check){.last_poll = UINT64_MAX});
    *row.graphs = *graph;
    row.loaded = true;
    set_plain_position(position);
    if (game->plain->set_up) spr_case_search(&row);
    return &row;
}

uint32_t plain_answer(const spr_game *game, const spr_graph *graph, const char *position) {
    REQUIRE(plain_on(game, NULL, graph, position)->begun);
    uint32_t answer = game->plain->partizan ? spr_plain_wins(&row.search, row.search.start, 0)
                                            : spr_plain_grundy(&row.search, row.search.start);
    plain_forget();
    return answer;
}

bool next_position(const spr_game *game, uint32_t order, const char *letters, position_text *position) {
    static spr_bytes text;
    spr_plain_game plain = *game->plain;
    if (letters) plain.letters = letters;
    if (!plain.positions) return !position->number++;
    const spr_graph sizes = {.order = order, .size = order}; /* the letters may be on either */
    if (position->number == plain.positions->count(&plain, &sizes)) return false;
    text.size = 0;
    plain.positions->write(&plain, &sizes, position->number++, &text);
    memcpy(position->text, spr_bytes_text(&text), text.size + 1);
    return true;
}

position_text random_position(const spr_game *game, uint32_t order, const char *letters) {
    position_text position = {0};
    if (has_tokens(game)) {
        uint32_t left = (uint32_t)test_random(order), right = left + 1 + (uint32_t)test_random(order - 1);
        snprintf(position.text, sizeof position.text, "%u,%u", left, right % order);
    } else if (game->positions) {
        if (!strpbrk(letters, game->plain->letters)) letters = game->plain->letters;
        for (uint32_t v = 0; v < order; v++) {
            do position.text[v] = letters[test_random(strlen(letters))];
            while (!strchr(game->plain->letters, position.text[v]));
        }
    }
    return position;
}

trial trial_begin(const spr_game *game) {
    return (trial){.game = game, .engine = test_solver_create(game->rules, ROOMY)};
}

void trial_free(trial *self) {
    test_solver_destroy(self->engine);
    plain_forget();
}

void trial_set(trial *self, const spr_graph *graph, const char *position) {
    self->graph = graph;
    snprintf(self->position.text, sizeof self->position.text, "%s", position ? position : "");
    self->engine->position = position && self->game->positions ? self->position.text : NULL;
    self->plain = plain_on(self->game, self->plain_settings, graph, position);
}

void trial_check(const trial *self, bool agrees, const char *what, const char *file, int line) {
    if (agrees && spr_solver_is_running(&self->engine->solver)) return;
    bool multigraph = self->game->multigraphs == SPR_MULTIGRAPHS_PLAYED;
    test_check(false, file, line, "%s: %s on %.100s %s", agrees ? "stopped" : what, self->game->name,
               (multigraph ? name_of_multigraph : name_of)(self->graph), self->position.text);
}

static const spr_check *check_named(const spr_plain_game *game, const char *column) {
    static const spr_check move = {SPR_MOVE_CHECK(spr_examine_move), .confirm = spr_confirm_move};
    for (const spr_check *check = game->checks; check && check->name; check++)
        if (!strcmp(check->name, column)) return check;
    REQUIRE(CHECK_THAT(!strcmp(column, move.name), "the plain solver cannot check %s", column));
    return &move;
}

void check_cell(const trial *self, const char *column, spr_cell cell) {
    const spr_check *check = check_named(self->game->plain, column);
    const spr_field field = {.column = {column, check->type, ""}, .check = check};
    const char *flaw = check->examine ? check->examine(self->plain, &field, &cell) : NULL;
    if (!flaw && check->confirm) {
        flaw = check->confirm(self->plain, &field, &cell);
    } else if (!flaw) {
        REQUIRE(check->find);
        spr_cell right = check->find(self->plain, &field);
        if (spr_cell_compare(&cell, &right, check->type)) flaw = "it should be another";
    }
    if (self->plain->lack) flaw = "the plain solver gave up";
    char what[200] = "";
    if (flaw) snprintf(what, sizeof what, "%s is '%.80s', but %s", column, cell.text ? cell.text : "", flaw);
    CHECK_AGREES(self, !flaw, what);
}

const char *check_winning_moves(const trial *self) {
    static spr_bytes text;
    const char *sides = self->game->rules->sides;
    text.size = 0;
    for (unsigned side = 0; side < (sides ? 2 : 1); side++) {
        size_t before = text.size;
        if (sides) spr_bytes_printf(&text, "%s%c:", before ? " " : "", sides[side]);
        if (!spr_solver_winning_move(trial_solver(self), side, &text)) text.size = before;
        if (self->game->plain->set_up)
            CHECK_AGREES(self,
                         spr_solver_wins(trial_solver(self), side) ==
                             (self->game->rules->misere
                                  ? spr_plain_wins(&self->plain->search, self->plain->search.start, side)
                                  : text.size > before),
                         "outcome");
    }
    if (!text.size) spr_bytes_put_text(&text, "none");
    check_cell(self, "winning_move", spr_cell_bytes(&text));
    return spr_bytes_text(&text);
}

size_t check_every_position(trial *self, const char *family, const char *letters,
                            void (*check)(trial *self)) {
    graph_list list = graphs_of("%s", family);
    EACH_GRAPH(graph, list) {
        for (position_text position = {0}; next_position(self->game, graph->order, letters, &position);) {
            if (position.number == 1) trial_set(self, graph, position.text);
            self->position = position;
            set_plain_position(position.text);
            check(self);
        }
    }
    return list.count;
}

const char *small_graphs_for(const spr_game *game) {
    return game->takes_digraphs ? "digraphs(1..3)" : has_settings(game) ? "graphs(1..4)" : "graphs(1..5)";
}

void trial_draw(trial *self, uint32_t order, uint32_t extra_edges) {
    spr_graph *graph = random_connected(order, extra_edges);
    spr_graph_drop_surplus(graph);
    if (self->game->takes_digraphs) orient_at_random(graph);
    trial_set(self, graph, random_position(self->game, graph->order, ".LRLR").text);
}
