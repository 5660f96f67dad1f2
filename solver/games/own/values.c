/* A partizan game of include/sprague.h, for the search for values and for the list of followers. */
#include "solver/diamond/followers.h"
#include "solver/games/own/player.h"

/* The callbacks of spr_partizan are not told which game they serve, and one set of them serves all. But every
 * valuer is a solver's, and adds to its own sums. */
static spr_solver *solver_of(spr_valuer *valuer) { return SPR_OWNER(valuer, spr_solver, valuer); }
static spr_valuer *valuer_of(spr_sums *sums) { return SPR_OWNER(sums, spr_valuer, sums); }

static spr_own_workspace *workspace_of(spr_valuer *valuer) {
    const spr_search *search = &solver_of(valuer)->search;
    return spr_own_ready(search->player, search->rules, true);
}

static spr_board *load(spr_valuer *valuer, const uint8_t *state) {
    const spr_solver *solver = solver_of(valuer);
    spr_board *now = &workspace_of(valuer)->now;
    spr_own_load(now, state, solver->graph, solver->tints, 0);
    if (!now->is_labelled) spr_board_label(now);
    return now;
}

static size_t state_size(const spr_graph *graph SPR_UNUSED) { return 1; }

static void start(const spr_graph *graph SPR_UNUSED, const char *position SPR_UNUSED, uint8_t *state) {
    *state = SPR_NOT_PACKED;
}

/* ---- Values ---- */

static void add_part(void *sums, spr_key key, uint32_t weight SPR_UNUSED) { spr_sums_add(sums, key, false); }

static void position(spr_painter *painter SPR_UNUSED, const spr_graph *graph SPR_UNUSED, const uint8_t *state,
                     spr_sums *out) {
    const spr_view view = spr_view_of(load(valuer_of(out), state));
    spr_keyer_split(&workspace_of(valuer_of(out))->keyer, &view, 0, add_part, out);
}

static bool add_option(void *context, const spr_own_move *move) {
    spr_valuer *valuer = context;
    spr_own_workspace *space = workspace_of(valuer);
    spr_sums_open(&valuer->sums, space->now.player);
    return spr_keep_going(spr_algebra_stop_check(valuer->algebra),
                          spr_keyer_split(&space->keyer, move->next, 0, add_part, &valuer->sums));
}

static void options(spr_painter *painter SPR_UNUSED, spr_key key, spr_sums *out) {
    spr_board *now = &workspace_of(valuer_of(out))->now;
    spr_key_to_board(key, now);
    for (unsigned side = 0; side < 2; side++)
        spr_own_moves(now, side, (spr_mover){add_option, .context = valuer_of(out)});
}

/* ---- Followers ---- */

typedef struct listing {
    spr_followers *followers;
    const spr_board *now;
    spr_bytes packed;
} listing;

static bool add_follower(void *context, const spr_own_move *move) {
    listing *self = context;
    self->packed.size = 0;
    spr_board_pack(self->now, move->next, &self->packed);
    return spr_followers_add_option(self->followers, self->packed.data, self->packed.size);
}

static void list_options(spr_followers *followers, const uint8_t *state, unsigned side) {
    spr_board *now = load(followers->valuer, state);
    listing self = {followers, .now = now};
    spr_own_moves(now, side, (spr_mover){add_follower, .context = &self});
    spr_bytes_free(&self.packed);
}

static void name_move(const spr_followers *followers, const uint8_t *state, unsigned side, uint32_t place,
                      spr_bytes *name) {
    spr_own_name_move(load(followers->valuer, state), side, place, name);
}

static const spr_listing_partizan values = {
    {.state_size = state_size, .start = start, .position = position, .options = options},
    list_options,
    name_move};

const spr_partizan *const spr_own_values = &values.partizan;
