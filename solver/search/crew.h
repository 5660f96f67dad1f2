/* Splits one game tree over several searches, wherever they run.
 *
 * Member 0 keeps the top of the tree. An idle member asks another for work, and is lent the most promising
 * open option of the highest position that has already refuted one, since such a position will probably need
 * them all. A refutation recalls the loans beside it. A member that must wait helps its borrower. */
#pragma once

#include "solver/search/search.h"

/* How members reach each other. Letters between two of them arrive in order. */
typedef struct spr_post {
    void *context;
    uint32_t self, members;
    void (*send)(void *context, uint32_t to, spr_bytes *letter);    /* leaves it empty */
    bool (*receive)(void *context, double wait, spr_bytes *letter); /* waits up to so many seconds */
} spr_post;

/* Attaches itself to the search, whose watch must then call spr_crew_poll from its poll. */
spr_crew *spr_crew_create(spr_search *search, spr_post post);

/* Member 0 dismisses the others. */
void spr_crew_destroy(spr_crew *crew);

void spr_crew_poll(spr_crew *crew);

/* For all but member 0: works on loans until dismissed or cancelled. Member 0 may begin only one graph.
 * Between loans it calls the chore, which may take long, if it spends from the search's watch. */
void spr_crew_serve(spr_crew *crew, void (*chore)(void *context), void *context);

/* For the search: it has begun a graph; its top frame waits for its loans; or no longer wants them. */
void spr_crew_announce(spr_crew *crew);
void spr_crew_await(spr_crew *crew);
void spr_crew_recall(spr_crew *crew);
