/* Solves the positions whose stones lie on paths alone, for the general search. */
#pragma once

#include "solver/graph/keys/painted.h"
#include "solver/search/search.h"

/* One thread's. A zeroed struct is ready for use. */
typedef struct spr_paths {
    struct spr_catalogue *catalogue; /* once it is needed */
    uint32_t too_many;               /* if not 0, so many stones have been too many for the memory */
} spr_paths;

void spr_paths_free(spr_paths *paths);

/* Call this between questions. It gives back memory that others may need. */
void spr_paths_tidy(spr_paths *paths);

typedef enum spr_paths_answer {
    SPR_PATHS_LOST,
    SPR_PATHS_WON,
    SPR_PATHS_HARD, /* the general search should take its first move, so as to share and to save the work */
    SPR_PATHS_UNFIT /* not on paths, too small to gain, too large for the memory, or stopped */
} spr_paths_answer;

/* For the side that is to move. */
spr_paths_answer spr_paths_solve(spr_paths *paths, spr_search *search, const spr_painted *board,
                                 unsigned side);

/* For an option of a hard position, and the side that is to move in that option. The least is tried first. */
uint32_t spr_paths_rank(spr_paths *paths, spr_search *search, const spr_painted *board, unsigned side);
