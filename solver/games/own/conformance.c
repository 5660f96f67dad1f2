#include "solver/games/own/conformance.h"

#include <strings.h>

#include "solver/games/own/plain.h"
#include "solver/games/own/renumbering.h"
#include "solver/games/own/search.h"
#include "solver/plain/values/notation.h"
#include "solver/value/notation.h"

enum { PLAIN_BYTES = 1 << 22, ROOMY_BYTES = 1 << 28, CRAMPED_BYTES = 1 << 18, SHUFFLES = 2, POSITIONS = 4 };

#define RENUMBERED "the answer changes when the vertices are renumbered"
#define NO_ROOM "the search ran out of room on a graph that a plain solver can do"

/* ---- The ways in which the game is tried, each with tables of its own ---- */

typedef struct searcher {
    spr_budget budget;
    spr_table *tables[2];
    spr_solver solver;
} searcher;

/* The cramped searcher has so little memory that it loses entries, and is interrupted again and again. */
typedef struct variant {
    spr_own_rules own;
    spr_rules rules;
    searcher roomy, cramped;
    spr_store *store; /* for the roomy one, in a game with values */
} variant;

struct spr_conformance {
    const spr_game *game;
    SPR_VECTOR(variant *) variants;
    uint64_t seed;
};

static void searcher_init(searcher *self, const spr_rules *rules, size_t bytes) {
    self->budget.limit = bytes;
    for (size_t i = 0; i < SPR_COUNT(self->tables); i++)
        self->tables[i] = spr_table_create(&self->budget, 0, SPR_SEARCH_FACTS);
    spr_search_init(&self->solver.search, rules, &self->budget, self->tables[0], self->tables[1]);
}

static void searcher_free(searcher *self) {
    spr_solver_free(&self->solver);
    for (size_t i = 0; i < SPR_COUNT(self->tables); i++) spr_table_destroy(self->tables[i]);
}

static void add_variant(spr_conformance *self, const spr_own_rules *own, bool misere) {
    variant *way = *SPR_PUSH(&self->variants) = spr_alloc(1, sizeof *way);
    way->own = *own;
    way->rules = spr_own_search_rules(&way->own);
    if (misere) spr_own_to_misere(&way->rules);
    searcher_init(&way->roomy, &way->rules, ROOMY_BYTES);
    searcher_init(&way->cramped, &way->rules, CRAMPED_BYTES);
    if (!way->rules.partizan) return;
    way->store = spr_store_create(&way->roomy.budget, 1);
    way->roomy.solver.valuer = (spr_valuer){way->rules.partizan, .algebra = spr_algebra_create(way->store)};
}

/* The values next to the usual one, and the least. The most is often too much for the plain solver. */
static void vary_parameter(spr_conformance *self, spr_own_rules own, unsigned index) {
    const spr_parameter given = own.game.parameters[index];
    const int64_t values[] = {given.usual + 1LL, given.usual - 1LL, given.least};
    for (size_t i = 0; i < SPR_COUNT(values); i++) {
        if (values[i] < given.least || values[i] > given.most || (i == 2 && values[i] >= values[1])) continue;
        own.parameters[index] = (int)values[i];
        add_variant(self, &own, false);
    }
}

spr_conformance *spr_conformance_create(const spr_game *game, const void *settings, bool varies) {
    const spr_own_rules *own = settings;
    spr_conformance *self = SPR_NEW(spr_conformance, .game = game);
    add_variant(self, own, false);
    if (game->to_misere) add_variant(self, own, true);
    for (unsigned i = 0; varies && i < own->parameter_count; i++) vary_parameter(self, *own, i);
    return self;
}

void spr_conformance_destroy(spr_conformance *self) {
    for (size_t i = 0; i < self->variants.count; i++) {
        variant *way = self->variants.items[i];
        SPR_APPLY(searcher_free, &way->roomy, &way->cramped);
        if (way->store) spr_store_destroy(way->store);
        free(way);
    }
    spr_free_all((void *)self->variants.items, self);
}

/* ---- One position. Each function returns the fault, or NULL. ---- */

typedef struct trial {
    variant *way;
    const spr_graph *graph;
    const char *position;
    uint64_t *seed;
    spr_plain_states plain;
} trial;

static void interrupt(void *polls_left, spr_stop_check *stop_check) {
    if (!--*(uint64_t *)polls_left) spr_request_stop(stop_check, SPR_STOP_CANCELLED);
}

/* As the plain solver gives it. The value means nothing if the solver's stop check has stopped. */
static int64_t search_value(const trial *self, searcher *by, unsigned side, bool interrupted) {
    spr_solver *solver = &by->solver;
    const spr_rules *rules = solver->search.rules;
    for (uint64_t polls = 1;; polls *= 2) {
        spr_solver_set(solver, self->graph, self->position);
        solver->search.stop_check =
            (spr_stop_check){.poll = interrupted ? interrupt : NULL, .context = &(uint64_t){polls}};
        int64_t value = rules->scoring ? spr_solver_score(solver, side)
                        : rules->sides ? spr_solver_wins(solver, side)
                                       : spr_solver_value(solver);
        if (solver->search.stop_check.stop != SPR_STOP_CANCELLED) return value;
    }
}

/* Searches with as little memory as gives an answer, up to that of the roomy searcher. */
static int64_t search_cramped(const trial *self, unsigned side) {
    for (searcher *by = &self->way->cramped;; by->budget.limit *= 2) {
        int64_t value = search_value(self, by, side, true);
        if (spr_solver_is_running(&by->solver) || by->budget.limit >= ROOMY_BYTES) return value;
    }
}

static bool names_first_win(trial *self, uint32_t start, unsigned side) {
    SPR_AUTO(spr_bytes) right = {0}, named = {0};
    bool wins = spr_plain_first_win(&self->plain, start, side, &right);
    return spr_solver_winning_move(&self->way->roomy.solver, side, &named) == wins &&
           (!wins || strcmp(spr_bytes_text(&right), spr_bytes_text(&named)) == 0);
}

static const char *difference(const trial *self) {
    const spr_own_rules *own = &self->way->own;
    if (!own->is_sum || self->way->rules.misere)
        return "the search and a plain solver differ; the moves depend on more than the state up to "
               "isomorphism";
    return own->game.ground
               ? "the search and a plain solver differ; either the components are no games by themselves, or "
                 "a "
                 "move changes the ground, or the moves depend on more than the state up to isomorphism"
               : "the search and a plain solver differ; either the components are no games by themselves, or "
                 "the "
                 "moves depend on more than the state up to isomorphism";
}

/* The plain solver gets room for it. */
static uint32_t shuffled(trial *self, const spr_board *start) {
    SPR_AUTO(spr_board) image = {.rules = start->rules};
    spr_board_shuffle(&image, start, self->seed);
    self->plain.budget->limit += PLAIN_BYTES;
    return spr_plain_state_of(&self->plain, &image);
}

static const char *try_side(trial *self, unsigned side) {
    variant *way = self->way;
    spr_plain_states *plain = &self->plain;
    SPR_AUTO(spr_board) board = {.rules = &way->own};
    spr_own_set_up(&board, self->graph, self->position, side);
    if (way->own.game.moves && !spr_options_survive_shuffle(&board, side, self->seed))
        return "the moves change when the vertices are renumbered";
    uint32_t start = spr_plain_state_of(plain, &board);
    int64_t right = spr_plain_state_value(plain, start, side);
    if (!spr_plain_states_run(plain)) return plain->fault;
    bool agrees = search_value(self, &way->roomy, side, false) == right &&
                  (way->own.is_scored || names_first_win(self, start, side)) &&
                  search_cramped(self, side) == right;
    if (!spr_solver_is_running(&way->roomy.solver) || !spr_solver_is_running(&way->cramped.solver))
        return NO_ROOM;
    for (unsigned i = 0; i < SHUFFLES; i++)
        if (spr_plain_state_value(plain, shuffled(self, &board), side) != right &&
            spr_plain_states_run(plain))
            return RENUMBERED;
    return plain->fault || agrees ? plain->fault : difference(self);
}

typedef struct printing {
    spr_solver *solver;
    spr_bytes text;
} printing;

static void print_value(void *context, spr_algebra *algebra) {
    printing *self = context;
    self->text.size = 0;
    spr_value_print(algebra, spr_solver_game_value(self->solver, SPR_EXACT), SPR_BRACES, &self->text);
}

/* Unlike an outcome, a value has either player move at any time, and rests on the parts of a sum. */
static const char *try_value(trial *self, spr_plain_forms *forms) {
    spr_plain_states *plain = &self->plain;
    SPR_AUTO(spr_board) board = {.rules = &self->way->own};
    spr_own_set_up(&board, self->graph, self->position, 0);
    spr_plain_form right = spr_plain_state_form(plain, forms, spr_plain_state_of(plain, &board));
    if (!spr_plain_states_run(plain) || spr_plain_stopped(forms)) return plain->fault;
    printing found = {.solver = &self->way->roomy.solver};
    spr_solver_set(found.solver, self->graph, self->position);
    found.solver->search.stop_check = (spr_stop_check){0};
    spr_solver_run(found.solver, print_value, &found);
    bool agrees = spr_plain_read(forms, spr_bytes_text(&found.text)) == right || spr_plain_stopped(forms);
    spr_bytes_free(&found.text);
    if (!spr_solver_is_running(found.solver)) return NO_ROOM;
    if (spr_plain_state_form(plain, forms, shuffled(self, &board)) != right && spr_plain_states_run(plain) &&
        !spr_plain_stopped(forms))
        return RENUMBERED;
    return plain->fault || agrees ? plain->fault : difference(self);
}

static const char *try_position(trial *self, bool *tried) {
    const variant *way = self->way;
    spr_budget budget = {.limit = PLAIN_BYTES};
    spr_plain_forms forms = {.budget = &budget};
    self->plain = (spr_plain_states){&way->own, way->rules.misere, .budget = &budget};
    const char *fault = way->store ? try_value(self, &forms) : NULL;
    for (unsigned side = 0; !fault && side <= !way->own.is_impartial; side++) fault = try_side(self, side);
    *tried = spr_plain_states_run(&self->plain) && !spr_plain_stopped(&forms);
    spr_plain_states_free(&self->plain);
    spr_plain_forms_forget(&forms);
    return fault;
}

/* ---- One graph ---- */

static bool blame(const trial *self, const char *fault, spr_error *error) {
    SPR_AUTO(spr_bytes) how = {0};
    if (self->position && *self->position) spr_bytes_printf(&how, " --position %.200s", self->position);
    if (self->way->rules.misere) spr_bytes_put_text(&how, " --misere");
    spr_own_write_parameters(&self->way->own, &how);
    return spr_fail(error, SPR_FAILED, "%s does not conform%s%s: %s", self->way->own.game.name,
                    how.size ? " with" : "", spr_bytes_text(&how), fault);
}

/* Tries so many variants. What is beyond the plain solver in the first is not tried in the others. */
static bool try_variants(spr_conformance *self, size_t count, const spr_graph *graph, const char *position,
                         bool *tried, spr_error *error) {
    for (size_t i = 0; i < count && (!i || *tried); i++) {
        trial one = {self->variants.items[i], graph, position, .seed = &self->seed};
        const char *fault = try_position(&one, i ? &(bool){false} : tried);
        if (fault) return blame(&one, fault, error);
    }
    return true;
}

bool spr_conformance_try(spr_conformance *self, const spr_graph *graph, const char *position, bool *tried,
                         spr_error *error) {
    const spr_game *game = self->game;
    const spr_own_rules *own = &self->variants.items[0]->own;
    size_t all = self->variants.count;
    if (!game->rules->admits(own, graph, error)) return false;
    if (!game->positions) return try_variants(self, all, graph, NULL, tried, error);
    SPR_AUTO(spr_bytes) text = {0};
    if (!spr_own_has_letters(own) || (position && strcasecmp(position, "all") != 0))
        return (!position || game->positions->check(game, position, error)) &&
               game->positions->read(game, graph, position, &text, error) &&
               try_variants(self, all, graph, spr_bytes_text(&text), tried, error);
    *tried = true;
    for (unsigned i = 0; *tried && i < POSITIONS; i++, text.size = 0) {
        spr_own_write_position(own, graph, i ? spr_mix(++self->seed) : 0, &text);
        if (!try_variants(self, i + 1 == POSITIONS ? all : 1, graph, spr_bytes_text(&text), tried, error))
            return false;
    }
    return true;
}
