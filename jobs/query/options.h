/* The one table of options: which there are, which commands take them, and what they were set to. */
#pragma once

#include "io/print/printer.h"
#include "jobs/query/question.h"

#define SPR_LARGEST_N INT64_C(1000000000000000000)

/* The options that only `plot` takes. */
typedef struct spr_plot_options {
    const char *figure, *range, *title;
    uint64_t per_row;
} spr_plot_options;

typedef struct spr_options {
    spr_texts words;       /* the command and its operands */
    spr_texts given;       /* the names of the options that were given */
    spr_question question; /* the options that can change the answer, as they were typed */
    const char *count_by;

    /* Where the answer goes, and in what form. */
    spr_format format;
    bool by_period;
    const char *output;
    spr_plot_options plot;

    /* For `play`: which player the user is. */
    const char *side;
    bool second;

    /* How the work is done. */
    const char *kernel;
    double time_each, time_limit, checkpoint_every;
    uint64_t threads, memory, max_terms, sample, seed;
    bool help, version, force, stats, info, progress, no_shared_table, one_table, estimate;
} spr_options;

/* The options are to be freed whether or not this succeeds. */
bool spr_options_parse(spr_options *options, int argc, char **argv, bool on_terminal, spr_error *error);
void spr_options_free(spr_options *options);

/* Reads the attribute `question` of a result file, with the same table of options. It never fails: see
 * `unknown` and `damaged`. Release the question with spr_question_free. */
void spr_question_read(spr_question *question, const char *text);

/* Refuses an option that was given but is not for this command. */
bool spr_options_check(const spr_options *options, const char *command, unsigned bit, spr_error *error);

/* Refuses what cannot go with --count-by, --top or --limit. */
bool spr_options_suit_rows(const spr_options *options, spr_error *error);

/* Refuses what cannot go with --by-period, if that is given. */
bool spr_options_suit_by_period(const spr_options *options, spr_error *error);

/* Prints the options of a command. For `plot` it leaves out the shared ones, which differ there. */
void spr_options_describe(unsigned bit, FILE *stream);

/* Prints one option. The letter may be 0, and the placeholder NULL. */
void spr_option_describe(char letter, const char *name, const char *placeholder, const char *summary,
                         FILE *stream);
