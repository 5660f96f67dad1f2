#include "solver/games/misere.h"

#include <pthread.h>

#include "solver/games/registry.h"
#include "solver/plain/games.h"
#include "solver/search/misere_states.h"

typedef struct misere_game {
    spr_game game;
    spr_rules rules;
    spr_tinting tinting;
    spr_plain_game plain;
} misere_game;

static misere_game *forms; /* in the order of spr_games; one without a name does not exist */

static void set_rules(misere_game *self, const spr_game *normal) {
    spr_rules *rules = &self->rules;
    *rules = *normal->rules;
    rules->misere = true;
    rules->mirrors = rules->layered = false;
    rules->least_move = 0;
    rules->endgame = NULL;
    if (rules->tinting) {
        self->tinting = *rules->tinting;
        self->tinting.mirror = SPR_NO_MIRROR;
        rules->tinting = &self->tinting;
    }
    (normal->to_misere ? normal->to_misere : spr_misere_by_states)(rules);
}

static void set_form(misere_game *self, const spr_game *normal) {
    set_rules(self, normal);
    self->plain = *normal->plain;
    self->plain.misere = true;
    self->plain.has_periods = false;
    spr_game *game = &self->game;
    *game = *normal;
    game->rules = &self->rules;
    game->plain = &self->plain;
    game->proofs = NULL;
    game->cores = NULL;
    if (game->kind == SPR_WITH_CANONICAL_FORMS) game->kind = SPR_WITH_OUTCOMES, game->columns = NULL;
}

static void make_forms(void) {
    const spr_game *games = spr_games().items;
    forms = spr_alloc(spr_games().count, sizeof *forms);
    for (size_t i = 0; i < spr_games().count; i++)
        if (games[i].to_misere || games[i].kind == SPR_WITH_CANONICAL_FORMS) set_form(&forms[i], &games[i]);
}

const spr_game *spr_game_misere(const spr_game *game) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_forms);
    for (size_t i = 0; i < spr_games().count; i++)
        if (forms[i].game.name == game->name) return &forms[i].game;
    return NULL;
}
