/* What all the checks of one result file share: the options, the report, and the first fault found. */
#pragma once

#include <inttypes.h>
#include <pthread.h>

#include "base/key_set.h"
#include "io/hdf5/reader.h"
#include "io/print/progress.h"
#include "jobs/query/options.h"
#include "partition/runtime/team.h"
#include "solver/plain/checks.h"

/* Values of `wrong_row` that are no row. Both exceed every row, so a fault in a row is reported first. */
#define SPR_NO_FAULT UINT64_MAX
#define SPR_IN_NO_ROW (UINT64_MAX - 1)

/* The place of a column that the table lacks. */
#define SPR_NOWHERE SIZE_MAX

enum { SPR_USUAL_SAMPLE = 100000, SPR_USUAL_SOLVING_SECONDS = 120 };

typedef struct spr_verifier {
    const spr_options *options;
    spr_team *team;
    spr_result_file *file;
    spr_question question;
    const spr_plain_game *game;    /* or NULL */
    uint64_t unanswered;           /* the number of rows, according to the file's attribute */
    char shortfall[400];           /* the first SPR_SHORTFALL in the report, or empty */
    spr_key_set certified;         /* the positions of --certificate, as its claims give them */
    SPR_VECTOR(spr_proved) proved; /* and what it proves about each */
    atomic_bool *is_used;          /* whether each has served a row */
    spr_progress progress;
    spr_bytes report; /* rows, as spr_row_write makes them */

    pthread_mutex_t lock;
    _Atomic uint64_t wrong_row;
    char fault[700];
} spr_verifier;

static inline bool spr_has_no_fault(const spr_verifier *verifier) {
    return verifier->wrong_row == SPR_NO_FAULT;
}

static inline const char *spr_plural(uint64_t count) { return count == 1 ? "" : "s"; }

/* A table of counts may store a label as text, so that it can be unanswered where a test of --where is. */
static inline bool spr_type_suits(spr_type stored, spr_type wanted, bool counts) {
    return stored == wanted || (counts && wanted == SPR_LABEL && stored == SPR_TEXT);
}

/* The columns of the report. */
spr_schema spr_report_schema(void);

/* Skipping the check "counts" is always a shortfall, since a table of counts has no other answers. */
typedef enum spr_finding {
    SPR_PASSED,
    SPR_SKIPPED,  /* verify never set out to check it, as with rows outside the sample */
    SPR_SHORTFALL /* verify set out to check it and could not, so the exit status is 3 */
} spr_finding;

/* Adds a line to the report, unless a fault has been found. */
void spr_report(spr_verifier *verifier, spr_finding finding, const char *check, const char *format, ...)
    SPR_PRINTF(4, 5);

/* Reports "N rows: REASON", unless the count is 0. */
void spr_report_rows(spr_verifier *verifier, spr_finding finding, const char *check, uint64_t count,
                     const char *reason);

/* Records a fault, unless an earlier row has one. Within a row the later fault wins, since its check went
 * deeper. `label` may be empty. Any thread may call the functions for faults, which all return false. */
bool spr_row_fault(spr_verifier *verifier, uint64_t row, const char *label, const char *format, ...)
    SPR_PRINTF(4, 5);

/* Records a fault that lies in no row. */
#define spr_file_fault(verifier, ...) spr_row_fault(verifier, SPR_IN_NO_ROW, "", __VA_ARGS__)

/* Records the fault "COLUMN is CELL, but ...". */
bool spr_cell_fault(spr_verifier *verifier, uint64_t row, const char *label, const spr_column *column,
                    const spr_cell *cell, const char *format, ...) SPR_PRINTF(6, 7);

bool spr_question_fault(spr_verifier *verifier, const spr_error *error);

/* Whether the two cells print alike. If not, records a fault. */
bool spr_expect_cell(spr_verifier *verifier, uint64_t row, const char *label, const spr_column *column,
                     const spr_cell *stored, spr_cell right);

/* These record a fault when they return NULL. */
spr_stored_table *spr_verifier_open(spr_verifier *verifier, const char *table);
const spr_cell *spr_verifier_read(spr_verifier *verifier, spr_stored_table *table, uint64_t row);

/* The time, by spr_now, at which a recomputation that begins now must end. */
double spr_verifier_deadline(const spr_verifier *verifier, double usual_seconds);

/* The check that a game defines for the column of this name, or NULL. */
const spr_check *spr_check_of_game(const spr_plain_game *game, const char *name);

static inline uint64_t spr_sample_size(const spr_verifier *verifier) {
    return verifier->options->sample ? verifier->options->sample : SPR_USUAL_SAMPLE;
}

/* Chooses `wanted` of the next `left` rows by --seed, with every such choice equally likely. */
typedef struct spr_sampler {
    uint64_t wanted, left;
    uint64_t passed_over; /* rows that have an answer and were not chosen */
} spr_sampler;

/* Whether the next row is chosen and has an answer to check. */
bool spr_sampler_take(spr_sampler *sampler, const spr_verifier *verifier, uint64_t row, bool has_answer);
void spr_sampler_report(const spr_sampler *sampler, spr_verifier *verifier, const char *check);
