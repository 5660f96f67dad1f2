#include "partition/search/resident.h"

#include "base/clock.h"

/* Tables give no memory back, so all are dropped once they have more than this share of it. */
enum { KEPT_SHARE = 4 };

typedef struct spr_resident_game {
    const void *name;
    spr_rules rules;
    spr_workers workers;
} resident_game;

static void forget_games(spr_resident *resident) {
    while (resident->games.count) {
        SPR_AUTO_FREE resident_game *game = resident->games.items[--resident->games.count];
        spr_workers_free(&game->workers);
    }
}

void spr_resident_free(spr_resident *resident) {
    forget_games(resident);
    if (resident->team.world) spr_team_free(&resident->team);
    free((void *)resident->games.items);
    *resident = (spr_resident){0};
}

spr_team *spr_resident_team(spr_resident *resident, spr_world *world, unsigned threads, size_t memory) {
    spr_team *team = &resident->team;
    if (team->world && (threads != resident->threads || memory != resident->memory))
        spr_resident_free(resident);
    if (!team->world) spr_team_init(team, world, resident->threads = threads, resident->memory = memory);
    spr_budget_give_lists(&team->budget);
    if (atomic_load(&team->budget.used) > team->budget.limit / KEPT_SHARE) forget_games(resident);
    memset(&team->checkpoint, 0, sizeof team->checkpoint);
    team->ticked = team->checkpoint.began = spr_now();
    return team;
}

spr_workers *spr_resident_workers(spr_resident *resident, const void *name, const spr_rules *rules) {
    for (size_t i = 0; i < resident->games.count; i++) {
        spr_workers *workers = &resident->games.items[i]->workers;
        if (resident->games.items[i]->name != name) continue;
        spr_table_clear(
            workers->tables[1]); /* an interrupted search has left the keys of its own graph there */
        return workers;
    }
    resident_game *game = SPR_NEW(resident_game, name, .rules = rules ? *rules : (spr_rules){0});
    *SPR_PUSH(&resident->games) = game; /* NOLINT(bugprone-sizeof-expression) */
    spr_workers_init(&game->workers, &resident->team, rules ? &game->rules : NULL, SPR_SHARE_NOTHING);
    return &game->workers;
}
