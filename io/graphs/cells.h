/* Splitting a row of text into cells, as people and spreadsheets write them. */
#pragma once

#include "base/memory.h"

#define SPR_SEPARATORS " \t,;"
#define SPR_DIGITS "0123456789"
#define SPR_OPENERS "([{"
#define SPR_CLOSERS ")]}"

/* What a header calls the two ends of an edge. */
#define SPR_SOURCES "source from src"
#define SPR_TARGETS "target to dst dest destination"

typedef struct spr_slice {
    const char *at;
    size_t length;
} spr_slice;

typedef SPR_VECTOR(spr_slice) spr_slices;

/* For printing with %.*s. */
#define SPR_SHOWN(slice) (int)((slice).length < 60 ? (slice).length : 60), (slice).at

/* Whether the line is a comment, has only empty cells, or is a spreadsheet's "sep=;". */
bool spr_row_is_blank(const char *line);

/* The line without a comment or separators at its end. */
spr_slice spr_row_of(const char *line);

/* The tab, else semicolon, else comma that stands between cells; otherwise a space. */
char spr_row_separator(spr_slice row);

/* Replaces the cells, which lose their quotes and the blanks around them. A run of spaces is one separator,
 * and there is none within quotes or round brackets. */
void spr_row_split(spr_slice row, char separator, spr_slices *cells);

/* The length of the quoted or bracketed text that opens the slice, or 0. */
size_t spr_slice_enclosed(spr_slice slice);

/* The slice without blanks around it, and without quotes that enclose the rest. */
spr_slice spr_slice_bare(spr_slice slice);

static inline spr_slice spr_slice_after(spr_slice slice, size_t count) {
    return (spr_slice){slice.at + count, slice.length - count};
}

/* How many characters at its start are, or are not, among these. */
size_t spr_slice_within(spr_slice slice, const char *characters);
size_t spr_slice_until(spr_slice slice, const char *characters);

bool spr_slice_equal(spr_slice a, spr_slice b);

/* Whether it is, in any case, one of the words, which have spaces between them. */
bool spr_slice_among(spr_slice slice, const char *words);

/* Whether it is what a spreadsheet shows for a failed formula, such as #N/A. */
bool spr_slice_is_failure(spr_slice slice);

/* Reads a decimal number, such as 7 or 1.0e+00. */
bool spr_slice_number(spr_slice slice, double *value);
