/* Telling from the first rows of a file whether it has a graph on each line or is a single graph. */
#pragma once

#include "io/graphs/lines.h"
#include "io/graphs/sheet.h"

typedef enum spr_file_kind { SPR_FILE_UNKNOWN, SPR_FILE_LINES, SPR_FILE_SHEET } spr_file_kind;

/* Notes what a comment before the first row says, or refuses the format that a line up to there betrays. */
bool spr_recognise_opening(const char *line, spr_sheet *sheet, spr_error *error);

/* The sheet has one or two rows; two are enough. A header for lines is its last row, and sets `headed`. */
spr_file_kind spr_recognise(const spr_sheet *sheet, bool ended, bool *headed, spr_line_format *format);
