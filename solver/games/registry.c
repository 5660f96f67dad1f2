#include "solver/games/registry.h"

#include <pthread.h>

#include "solver/games/own/own.h"

static SPR_VECTOR(spr_game) games;

static void list_built_in(void) {
#define LIST(name) *SPR_PUSH(&games) = spr_##name##_game;
    SPR_BUILT_IN_GAMES(LIST)
}

spr_names spr_games(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_built_in);
    return (spr_names){"game", games.items, games.count, sizeof *games.items};
}

/* The games on boards, which wait for spr_main, since only that can report their faults. */
static SPR_VECTOR(spr_board_game) waiting;

void spr_add_game_of_size(const spr_board_game *game, size_t size) {
    if (size > sizeof *game) spr_fatal("this program was built for a later version of libsprague");
    memcpy(memset(SPR_PUSH(&waiting), 0, sizeof *game), game, size);
}

bool spr_games_add(const spr_ruleset *added, size_t count, spr_error *error) {
    for (size_t i = 0; i < count + waiting.count; i++) {
        spr_game game;
        if (!(i < count ? spr_own_game_on_states(&added[i], &game, error)
                        : spr_own_game_on_boards(&waiting.items[i - count], &game, error)))
            return false;
        if (spr_names_match(spr_games(), game.name))
            return spr_fail(error, SPR_FAILED, "there is already a game called %s", game.name);
        *SPR_PUSH(&games) = game;
    }
    return true;
}

bool spr_game_vary(const spr_game *game, const spr_named_texts *given, unsigned costs, spr_rules *rules,
                   void **settings, spr_bytes *normal_form, spr_error *error) {
    *rules = *game->rules;
    if (!game->options) return true;
    size_t size = game->options->settings_size;
    rules->settings = *settings = memcpy(spr_alloc(size, 1), game->rules->settings, size);
    return game->options->read(game, given, costs, *settings, normal_form, error);
}
