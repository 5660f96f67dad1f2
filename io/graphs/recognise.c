#include "io/graphs/recognise.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static bool begins_with(const char *line, const char *start) {
    return strncasecmp(line, start, strlen(start)) == 0;
}

static const char *foreign_format(const char *line) {
    static const char *const openings[][2] = {
        {"%%MatrixMarket", "Matrix Market"},
        {"<?xml", "XML"},
        {"<graphml", "GraphML"},
        {"*Vertices", "Pajek"},
        {"*Network", "Pajek"},
        {"{\"", "JSON"},
        {"[{\"", "JSON"},
        {"graph [", "GML"},
    };
    for (size_t i = 0; i < SPR_COUNT(openings); i++)
        if (begins_with(line, openings[i][0])) return openings[i][1];
    bool declares = begins_with(line, "graph ") || begins_with(line, "graph{") ||
                    begins_with(line, "digraph ") || begins_with(line, "strict ");
    return declares && strchr(line, '{') ? "DOT" : NULL;
}

bool spr_recognise_opening(const char *line, spr_sheet *sheet, spr_error *error) {
    line += strspn(line, " \t");
    const char *foreign = foreign_format(line);
    if (foreign)
        return spr_fail(error, SPR_BAD_INPUT,
                        "this is %s, which sprague does not read; write graph6 or an edge list", foreign);
    /* networkx dates its adjacency lists, and not its edge lists. */
    if (begins_with(line, "# GMT ")) sheet->lists_neighbours = true;
    return true;
}

/* One word that is no number and no comment of DIMACS can only be a faulty graph or a title. */
static bool is_lone_word(const char *line) {
    spr_slice row = spr_slice_bare(spr_row_of(line));
    return row.length && spr_slice_until(row, SPR_SEPARATORS) == row.length &&
           !isdigit((unsigned char)*row.at) && !spr_slice_among(row, "c") && row.at[row.length - 1] != ':';
}

spr_file_kind spr_recognise(const spr_sheet *sheet, bool ended, bool *headed, spr_line_format *format) {
    if (sheet->lists_neighbours) return SPR_FILE_SHEET;
    const char *first = spr_sheet_line(sheet, 0), *last = spr_sheet_line(sheet, sheet->rows.count - 1);
    if (begins_with(first, "c ") || begins_with(first, "p ") || strcmp(first, "c") == 0)
        return SPR_FILE_SHEET;
    *headed = spr_line_is_header(last, format);
    if (*headed || spr_line_is_graph(last)) return SPR_FILE_LINES;
    if (sheet->rows.count < 2 && !ended) return SPR_FILE_UNKNOWN;
    return is_lone_word(first) && is_lone_word(last) ? SPR_FILE_LINES : SPR_FILE_SHEET;
}
