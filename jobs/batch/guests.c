#include "jobs/batch/guests.h"

#include "solver/graph/keys/automorphisms.h"

typedef struct game_tables {
    spr_budget budget;
    spr_table *table;
    spr_store *store; /* for a game with values, or NULL */
} game_tables;

struct spr_guest_tables {
    const spr_query *query;
    spr_budget *whole;
    pthread_mutex_t lock; /* for making algebras */
    game_tables *each;    /* by game */
};

spr_guest_tables *spr_guest_tables_create(const spr_query *query, spr_budget *budget, unsigned threads) {
    size_t count = query->games.count;
    if (count < 2) return NULL;
    spr_guest_tables *self = SPR_NEW(spr_guest_tables, query, budget, PTHREAD_MUTEX_INITIALIZER,
                                     spr_alloc(count, sizeof(game_tables)));
    size_t share = (budget->limit - atomic_load(&budget->used)) / count;
    for (size_t game = 1; game < count; game++) {
        game_tables *own = &self->each[game];
        own->budget = (spr_budget){share, .place = budget->place, .placer = budget->placer};
        budget->limit -= share;
        own->table = spr_table_create(&own->budget, threads, SPR_SEARCH_FACTS);
        if (query->games.items[game].rules.partizan) own->store = spr_store_create(&own->budget, threads);
    }
    return self;
}

void spr_guest_tables_destroy(spr_guest_tables *tables) {
    if (!tables) return;
    for (game_tables *own = tables->each + 1; own < tables->each + tables->query->games.count; own++) {
        spr_table_destroy(own->table);
        if (own->store) spr_store_destroy(own->store);
        tables->whole->limit += own->budget.limit;
        atomic_fetch_add(&tables->whole->peak, atomic_load(&own->budget.peak));
    }
    spr_free_all(tables->each, tables);
}

static void poll_host(void *context, spr_stop_check *stop_check) {
    spr_stop_check *host = context;
    if (!spr_keep_going(host, SPR_STEPS_PER_POLL + 1)) spr_request_stop(stop_check, host->stop);
}

void spr_guest_init(spr_guest *guest, spr_guest_tables *tables, size_t game) {
    const spr_query_game *entry = &tables->query->games.items[game];
    game_tables *own = &tables->each[game];
    *guest = (spr_guest){.labelled = spr_table_create(&own->budget, 0, SPR_SEARCH_FACTS)};
    spr_solver *solver = &guest->solver;
    spr_search_init(&solver->search, &entry->rules, &own->budget, own->table, guest->labelled);
    solver->wants_exact = entry->wants_exact;
    guest->row = (spr_query_row){
        .solver = solver, .opposability = {&solver->opposability}, .notation = tables->query->notation};
    SPR_LOCK(&tables->lock);
    if (own->store)
        solver->valuer = (spr_valuer){entry->rules.partizan, .algebra = spr_algebra_create(own->store)};
}

void spr_guest_free(spr_guest *guest) {
    spr_followers_free(&guest->row.followers);
    spr_solver_free(&guest->solver);
    spr_table_destroy(guest->labelled);
}

spr_query_row *spr_guest_enter(spr_guest *guest, const spr_query_row *host, const char *position) {
    spr_stop_check *outer = &host->solver->search.stop_check, *own = &guest->solver.search.stop_check;
    *own = (spr_stop_check){
        .poll_budget = SPR_STEPS_PER_POLL, .deadline = outer->deadline, .poll = poll_host, .context = outer};
    spr_automorphisms_heed(own);
    if (guest->is_set) return &guest->row;
    guest->is_set = true;
    *guest->row.inputs = *host->inputs;
    guest->row.inputs->position = position;
    guest->row.followers_epoch = 0;
    spr_table_clear(guest->labelled);
    spr_solver_set(&guest->solver, host->inputs->graph, position);
    return &guest->row;
}

void spr_guest_leave(spr_guest *guest) {
    const spr_stop_check *own = &guest->solver.search.stop_check;
    spr_automorphisms_heed(own->context);
    if (own->stop != SPR_RUNNING) spr_request_stop(own->context, own->stop);
}
