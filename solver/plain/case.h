/* One row as a thread rechecks it: its graphs, and what the plain solvers have found out about them. */
#pragma once

#include "base/table.h"
#include "solver/plain/mirrors.h"
#include "solver/plain/product.h"
#include "solver/plain/search.h"
#include "solver/plain/table.h"
#include "solver/plain/values/followers.h"

/* The row's own graph, and in a product its factors. */
typedef enum spr_graph_role { SPR_OWN_GRAPH, SPR_G, SPR_H, SPR_GRAPH_ROLES } spr_graph_role;

/* The cells that identify a row. The names of its graphs come first, in the order of spr_graph_role. */
enum { SPR_POSITION_LABEL = SPR_GRAPH_ROLES, SPR_PRODUCT_LABEL, SPR_MOVE_LABEL, SPR_LABELS };

/* Facts on which several columns must agree. Each graph has a fact for each kind of mirror. */
enum {
    SPR_GRUNDY_FACT,
    SPR_EDGES_FACT,
    SPR_WINS_FACT,                    /* for each side */
    SPR_OWN_FACT = SPR_WINS_FACT + 2, /* a few that a game defines for itself */
    SPR_MIRROR_FACT = SPR_OWN_FACT + 4,
    SPR_FACTS = SPR_MIRROR_FACT + SPR_GRAPH_ROLES * SPR_PLAIN_MIRRORS
};

/* Why a solver gave no answer, from the least final to the most. */
typedef enum spr_lack {
    SPR_LACKS_NOTHING,
    SPR_LACKS_WORK,
    SPR_LACKS_TIME,
    SPR_LACKS_ROOM,
    SPR_LACKS_VALUE, /* the row is a comparison */
    SPR_LACKS_GRAPH, /* the row only names it */
    SPR_LACKS
} spr_lack;

/* The game as the question's options have varied it. */
typedef struct spr_plain_variant {
    bool digraphs;    /* the graphs are read as arcs */
    bool multigraphs; /* loops and repeated edges count */
    bool misere;      /* a player who has no move wins */
    void *settings;   /* as in spr_plain_game */
} spr_plain_variant;

/* What a certificate or a mirror has proved about a position, so that no search is needed. */
typedef struct spr_proved {
    bool has_grundy, has_outcome;
    uint32_t grundy;
    unsigned outcome; /* as spr_plain_outcome gives it */
    bool has_move;    /* the row's `winning_move` wins */
} spr_proved;

typedef struct spr_case {
    const spr_plain_game *game; /* or NULL */
    const spr_plain_variant *variant;
    spr_bytes labels[SPR_LABELS], name;
    spr_graph graphs[SPR_GRAPH_ROLES];
    spr_plain_product product;
    bool
        has_played; /* moves have been made, so the row's own graph is what they left, and its position is: */
    spr_bytes played;
    const struct spr_stored_play *play; /* for jobs/verify: how they were made, or NULL */
    bool loaded;                        /* a row of counts or of expressions has no graphs */
    bool may_compare;                   /* so that its value may be yes or no */

    spr_stop_check allowance; /* copied for the search, the forms, and each count of mirrors or forests */
    spr_lack lack;
    spr_proved proved;
    spr_plain_search search;
    spr_plain_verdicts verdicts;
    bool begun;  /* the search has been set up for this row */
    void *notes; /* the game's own, zeroed for each row */
    spr_plain_forms forms;
    spr_plain_form stated; /* the row's own cell of `value`, once it is found to be canonical; or NULL */
    struct {
        bool asked, settled, holds;
    } mirrors[SPR_GRAPH_ROLES][SPR_PLAIN_MIRRORS];

    struct {
        const char *column; /* the first that spoke of it, or NULL */
        int64_t value;
    } facts[SPR_FACTS];
    const char *contradicted; /* a column that the one now examined contradicts, or NULL */

    spr_bytes stored, right, flaw;
    spr_edges edges, listed;
    spr_numbers partner;
} spr_case;

/* The game may be NULL. The arguments must outlive the case. */
spr_case spr_case_blank(const spr_plain_game *game, const spr_plain_variant *variant, spr_budget *budget);
void spr_case_free(spr_case *row);

/* Forgets the last row. */
void spr_case_reset(spr_case *row, spr_stop_check allowance);

/* Takes the labels, of which those that the row lacks are NULL. */
void spr_case_label(spr_case *row, const spr_cell *const labels[SPR_LABELS]);

/* The edges that the game sees, in order. */
const spr_edges *spr_case_edges(spr_case *row);

/* Takes A-B from the front of the text, and finds the first such edge among those. False if there is none. */
bool spr_case_take_edge(spr_case *row, const char **text, size_t *place);

/* NULL at the start of a game without positions. */
const char *spr_case_position(spr_case *row);

/* The search, begun on this row; or NULL if the graph is too large. */
spr_plain_search *spr_case_search(spr_case *row);

/* Sets the arena, whose start is the search's. False if the graph is too large. */
bool spr_case_arena(spr_case *row, spr_plain_arena *arena);

/* Returns `fits`. If it is false, notes that the row is too large. */
bool spr_case_fits(spr_case *row, bool fits);

/* Whether the answers that came from this stop check hold. If not, notes why. */
bool spr_case_settled(spr_case *row, const spr_stop_check *stop_check);

/* These are unanswered if a limit is reached. */
spr_cell spr_case_count_mirrors(spr_case *row, spr_graph_role part, spr_plain_mirror kind, uint64_t enough);
spr_cell spr_case_has_mirror(spr_case *row, spr_graph_role part, spr_plain_mirror kind);

/* Notes what a column says, and whether an earlier one said otherwise. */
void spr_case_state(spr_case *row, const char *column, unsigned fact, int64_t value);
