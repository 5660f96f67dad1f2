/* What a command asks about each row: the columns, the tests, and the games that they need. */
#pragma once

#include "jobs/query/clauses.h"
#include "jobs/query/columns.h"
#include "jobs/query/games.h"
#include "jobs/query/options.h"
#include "jobs/query/tables.h"

/* It must not move. */
typedef struct spr_query {
    spr_question question; /* in its normal form, to which the command adds the operands */
    spr_clauses clauses;   /* a "place" is that of a column in these */
    unsigned setting;
    bool counts;
    spr_selection shown, agenda; /* the cells of a row, in the order of the table and of computing them */
    spr_ranking_rule ranking;    /* for such rows */
    spr_query_games games;

    bool replays;      /* it makes moves or names vertices, so each row needs an spr_replay */
    bool uses_names;   /* and those are the input's */
    bool lists_moves;  /* all the moves of each position, for a column or for the rows */
    bool stores_names; /* its last column is `input_names`, which was not asked for and is not printed */
    bool certifies, certifies_value; /* it writes proofs; and those are of Grundy values, not outcomes */
    const char *undirected_column;   /* one that a directed graph does not have, or NULL */
    bool only_draws;                 /* graph6 is never seen, so a sparse graph may travel as sparse6 */
    spr_notation notation;
    spr_schema row;       /* of the shown columns */
    spr_table_spec table; /* the same, and `count` if it counts */
    SPR_VECTOR(spr_column) columns;
} spr_query;

/* The query is to be freed whether or not this succeeds. */
bool spr_query_init(spr_query *query, const spr_options *options, spr_error *error);
void spr_query_free(spr_query *query);

/* For a result file whose graphs come from a file: adds the names that `verify` and `show` will need. */
void spr_query_store_names(spr_query *query);

/* Takes those away again, and goes by numbers, as the checkpoints without that column do. */
void spr_query_forget_names(spr_query *query);

static inline size_t spr_query_places(const spr_query *query) { return query->clauses.exprs.columns.count; }

/* The definition of the column in this place, or NULL if a formula calculates it. */
static inline const spr_column_def *spr_query_def(const spr_query *query, size_t place) {
    return spr_exprs_column(&query->clauses.exprs, place)->source;
}

/* The rules for the workers' solvers, or NULL if no game is played. */
static inline const spr_rules *spr_query_rules(const spr_query *query) {
    return query->games.count ? &query->games.items->rules : NULL;
}

/* Whether the first game has a column of this cost. */
static inline bool spr_query_needs(const spr_query *query, spr_cost cost) {
    return query->games.count && query->games.items->costs >> cost & 1;
}

/* The index in `games` of the game that a column is about; 0 if it is about none. */
size_t spr_query_game_of(const spr_query *query, size_t place);
