/* One thread's search for the outcome or the Grundy value of a position. */
#pragma once

#include "solver/search/remote.h"
#include "solver/search/scores.h"
#include "solver/table/table.h"

/* A search takes this much stack at its deepest. */
enum { SPR_SEARCH_STACK = 64 << 20 };

typedef struct spr_frame spr_frame;

/* What a search calls when it shares its tree through the pool of pool.h. */
typedef struct spr_pool spr_pool;
typedef struct spr_pool_hooks {
    void (*announce)(spr_pool *pool); /* the search has begun a graph */
    void (*await)(spr_pool *pool);    /* its top frame waits for the subtrees it has lent */
    void (*recall)(spr_pool *pool);   /* its top frame no longer wants them */
} spr_pool_hooks;

typedef struct spr_search {
    const spr_rules *rules;
    void *player;
    spr_budget *budget;
    spr_stop_check stop_check;
    spr_table *tables[2];     /* by the lowest bit of a key; the owner empties the second between graphs */
    const spr_remote *remote; /* optional */
    spr_pool *pool;           /* optional */
    bool helpers_wait;        /* the pool has idle members */
    const spr_graph *graph;
    uint64_t nodes, options; /* expanded and generated so far */
    uint64_t remote_hits;    /* look-ups that found what another rank had worked out */

    /* Private. */
    const spr_pool_hooks *pool_hooks;
    spr_sink *sink;
    const struct spr_part *outermost;
    SPR_VECTOR(spr_frame *) frames;
    size_t depth, unwind_to, held_bytes;
    bool table_is_full, is_scored;
} spr_search;

/* The search must not move afterwards. */
void spr_search_init(spr_search *search, const spr_rules *rules, spr_budget *budget, spr_table *shared,
                     spr_table *scoped);
void spr_search_free(spr_search *search);

void spr_search_begin(spr_search *search, const spr_graph *graph);

/* The value of the begun graph after an edit, which may be NULL. Given a target, it proves only whether the
 * position plus that nimber is a loss, and may answer SPR_OTHER_VALUE. A game that does not split has only
 * the target 0. The answer means nothing if the stop check has stopped. */
uint32_t spr_search_solve(spr_search *search, const spr_edit *edit, uint32_t target);

/* As spr_search_solve, but from the tables alone. SPR_ANY_VALUE if they do not decide it. */
uint32_t spr_search_recall(spr_search *search, const spr_edit *edit, uint32_t target);

/* The part of the position that the last spr_search_solve worked on last. The key may have no words. */
spr_key spr_search_stuck_on(const spr_search *search);

static inline spr_table *spr_table_for(const spr_search *search, spr_key key) {
    return search->tables[key.words[0] & 1];
}

static inline uint64_t spr_search_find(spr_search *search, spr_key key, uint64_t hash) {
    uint64_t entry = spr_table_find(spr_table_for(search, key), key, hash);
    search->remote_hits += (entry & SPR_FACT_REMOTE) != 0;
    if (search->table_is_full && entry &&
        (!spr_remote_holds(search->remote, hash) || spr_entry_worth(entry) < SPR_WORTH_OF_USED_COPY))
        spr_table_credit(spr_table_for(search, key), key, hash, entry, search->options);
    return entry;
}

/* As spr_search_find, but in one table it waits for the owner's word on a key that is not known here. */
uint64_t spr_search_fetch(spr_search *search, spr_key key, uint64_t hash);

/* How much of its usual effort a quick search of the game's own should make. Nobody can help with that
 * search, so it gives up sooner while helpers wait. */
static inline uint64_t spr_search_patience(const spr_search *search, uint64_t usual) {
    return search->helpers_wait ? usual / 16 : usual;
}

/* `work` is counted in options. */
void spr_search_remember(spr_search *search, spr_key key, uint64_t hash, uint64_t facts, uint64_t work);

/* The next three are for the key of a part. In a scored game that ends with a threshold, which is not in the
 * key of its entry, nor in the hash. There they turn bounds into wins and losses, and back. */
static inline spr_key spr_search_entry_key(const spr_search *search, spr_key part) {
    return (spr_key){part.words, part.count - search->is_scored};
}

static inline uint64_t spr_search_find_part(spr_search *search, spr_key part, uint64_t hash) {
    uint64_t entry = spr_search_find(search, spr_search_entry_key(search, part), hash);
    return search->is_scored ? spr_threshold_facts(entry, part.words[part.count - 1]) : entry;
}

static inline void spr_search_remember_part(spr_search *search, spr_key part, uint64_t hash, uint64_t facts,
                                            uint64_t work) {
    if (search->is_scored)
        facts = spr_scores_ruled_out(part.words[part.count - 1], spr_entry_value(facts) != 0);
    spr_search_remember(search, spr_search_entry_key(search, part), hash, facts, work);
}

/* For the stop check's poll: appends how far the first two moves of the position under way have got. */
void spr_search_describe(const spr_search *search, spr_bytes *text);

/* For the stop check's poll: asks the other ranks about the positions that are proving costly, and abandons
 * one that somebody else has settled. */
void spr_search_review(spr_search *search);
