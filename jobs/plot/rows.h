/* What the figures of `plot` share: the rows of a result file that --where keeps, and the page they go on. */
#pragma once

#include "io/hdf5/reader.h"
#include "io/plot/page.h"
#include "io/plot/series.h"
#include "jobs/output/undecided_rows.h"
#include "jobs/query/row_filter.h"

typedef struct spr_plot {
    const char *path;
    const spr_options *options;
    spr_result_file *file;
    spr_question question; /* that the file answers */
    spr_stored_table *table;
    spr_schema schema; /* with the columns that --columns or --count-by calculates */
    spr_row_filter row_filter;
    uint64_t row;    /* that the row filter reads, a cell at a time */
    spr_error fault; /* in reading it */
    spr_undecided_rows undecided_rows;
    spr_stretch range; /* zeroed if there is no --range */
    char game[64];     /* its name for a title, or empty */
    spr_page page;
} spr_plot;

/* The plot is to be closed whether or not this succeeds. */
bool spr_plot_open(spr_plot *plot, const char *path, const spr_options *options, spr_error *error);
void spr_plot_close(spr_plot *plot);

#define SPR_NO_COLUMN SIZE_MAX

/* The place of a column that has this name and type, or SPR_NO_COLUMN. A label passes for text. */
size_t spr_plot_column(const spr_plot *plot, const char *name, spr_type type);

/* The place of the one column that --columns names, which must have this type; `kind` says so in words. */
bool spr_plot_chosen_column(const spr_plot *plot, spr_type type, const char *kind, size_t *place,
                            spr_error *error);

/* The run's question, without its list of columns, as a subtitle. */
const char *spr_plot_question(const spr_plot *plot, spr_bytes *text);

/* Notes on the page which rows are drawn, unless they are all that the run would give. */
void spr_plot_note_selection(spr_plot *plot, bool names_families);

/* Fails: the figure needs `what`, which the file lacks and a command such as `example` would store. */
bool spr_plot_lacks(const spr_plot *plot, const char *what, const char *example, spr_error *error);

/* Fails: the file holds what no run writes. */
bool spr_plot_damaged(const spr_plot *plot, const char *what, spr_error *error);

/* A pass over the rows. */
typedef struct spr_walk {
    const size_t *places; /* of the columns to read; SPR_NO_COLUMN gives unanswered cells */
    size_t count;
    bool (*visit)(struct spr_walk *walk, const spr_cell *cells, spr_error *error); /* cells as in `places` */
    void *context;
    uint64_t most; /* if not 0, the walk stops after keeping this many rows */

    uint64_t kept;  /* rows kept so far */
    bool undecided; /* it is not known whether this row meets --where, or that of the run */
} spr_walk;

/* Fails if no row is kept. */
bool spr_plot_walk(spr_plot *plot, spr_walk *walk, spr_error *error);
