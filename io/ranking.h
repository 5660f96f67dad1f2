/* Keeps the best rows of each group, for --top, --by and --per. The result does not depend on the order in
 * which rows or other rankings are added. */
#pragma once

#include "base/key_set.h"
#include "base/table.h"
#include "io/store/origin.h"

/* In place of `by`: all rows tie, so the first ones win. */
#define SPR_BY_NOTHING SIZE_MAX

typedef struct spr_ranking_rule {
    uint64_t top;      /* rows kept in each group; 0 means that there is no ranking */
    size_t by;         /* the place of the column whose largest cells win */
    spr_selection per; /* the places of the columns that make the groups */
} spr_ranking_rule;

/* What is known about a row besides its cells. */
typedef struct spr_row_note {
    spr_origin origin; /* which breaks ties */
    bool is_doubtful;  /* it may or may not belong: its tests, its group or its cell in `by` is unanswered */
    unsigned failure;  /* the caller's own */
} spr_row_note;

/* A struct with only `schema` and `rule` set is empty. Each group also keeps its first `top` doubtful rows.
 */
typedef struct spr_ranking {
    spr_schema schema;
    const spr_ranking_rule *rule;
    spr_key_set names; /* of the groups: their cells */
    SPR_VECTOR(struct spr_ranked_group) groups;
    size_t bytes; /* that the rows take; 0 only if there are none */
    spr_bytes name;
} spr_ranking;

/* Frees the ranking's memory, and leaves it empty and ready for use. */
void spr_ranking_clear(spr_ranking *ranking);

/* Whether a row's cell in `by` or in `per` is unanswered. */
bool spr_ranking_doubts(const spr_ranking_rule *rule, const spr_cell *cells);

/* Whether the row would be kept if it were added now. Only its cells in `by` and `per` are read. */
bool spr_ranking_admits(spr_ranking *ranking, const spr_cell *cells, spr_row_note note);
void spr_ranking_add(spr_ranking *ranking, const spr_cell *cells, spr_row_note note);

/* Fails if the rows take more than --memory, or with `beside_tables` than a quarter of it. */
bool spr_ranking_fits(const spr_ranking *ranking, bool beside_tables, spr_error *error);

/* Appends the rows that have been kept since the last call, for spr_ranking_merge. */
void spr_ranking_write(spr_ranking *ranking, spr_bytes *bytes);

/* With `is_written`, the next spr_ranking_write leaves these rows out. */
void spr_ranking_merge(spr_ranking *ranking, spr_reader *reader, bool is_written);

/* Gives the groups in the order of --count-by, each from its best row on, with the doubtful rows last. No row
 * may be added afterwards. */
typedef bool spr_ranked_visit(void *context, const spr_cell *cells, spr_row_note note, spr_error *error);
bool spr_ranking_visit(spr_ranking *ranking, spr_ranked_visit *visit, void *context, spr_error *error);
