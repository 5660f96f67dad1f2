#include "io/graphs/cells.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static bool is_blank(char c) { return c == ' ' || c == '\t'; }
static bool is_quote(char c) { return c == '"' || c == '\''; }

size_t spr_slice_within(spr_slice slice, const char *characters) {
    size_t count = 0;
    while (count < slice.length && strchr(characters, slice.at[count])) count++;
    return count;
}

size_t spr_slice_until(spr_slice slice, const char *characters) {
    size_t count = 0;
    while (count < slice.length && !strchr(characters, slice.at[count])) count++;
    return count;
}

bool spr_row_is_blank(const char *line) {
    const char *first = line + strspn(line, " \t\"");
    if (*first == '#') return !spr_slice_is_failure((spr_slice){first, strcspn(first, SPR_SEPARATORS "\"")});
    return *first == '%' || (strncmp(first, "sep=", 4) == 0 && strlen(first) <= 6) ||
           !line[strspn(line, SPR_SEPARATORS "\"\f\x1a")];
}

spr_slice spr_row_of(const char *line) {
    /* A name such as "Room #2" is no comment. */
    const char *mark = strchr(line, '#');
    while (mark && (mark == line || !is_blank(mark[-1]) || isdigit((unsigned char)mark[1])))
        mark = strchr(mark + 1, '#');
    size_t length = mark ? (size_t)(mark - line) : strlen(line);
    while (length && strchr(SPR_SEPARATORS, line[length - 1])) length--;
    return (spr_slice){line, length};
}

static size_t quoted_length(spr_slice slice) {
    for (size_t i = 1; i < slice.length; i++) {
        if (slice.at[i] != *slice.at) continue;
        if (i + 1 == slice.length || strchr(SPR_SEPARATORS, slice.at[i + 1])) return i + 1;
        if (slice.at[++i] != *slice.at) break; /* a quote within a cell is doubled */
    }
    return 0;
}

size_t spr_slice_enclosed(spr_slice slice) {
    if (slice.length && is_quote(*slice.at)) return quoted_length(slice);
    if (!slice.length || *slice.at != '(') return 0;
    for (size_t i = 0, depth = 0; i < slice.length; i++) {
        depth += slice.at[i] == '(';
        if (slice.at[i] == ')' && !--depth) return i + 1;
    }
    return slice.length;
}

/* Where the first separator stands that is not enclosed, or else the length. */
static size_t cell_length(spr_slice row, char separator) {
    for (size_t i = 0; i < row.length; i++) {
        char c = row.at[i];
        if (c == separator || (separator == ' ' && c == '\t')) return i;
        bool opens = c == '(' || (is_quote(c) && (!i || strchr(SPR_SEPARATORS, row.at[i - 1])));
        size_t enclosed = opens ? spr_slice_enclosed(spr_slice_after(row, i)) : 0;
        if (enclosed) i += enclosed - 1;
    }
    return row.length;
}

char spr_row_separator(spr_slice row) {
    row = spr_slice_after(row, spr_slice_within(row, " \t"));
    for (const char *separator = "\t;,"; *separator; separator++) {
        if (!memchr(row.at, *separator, row.length)) continue;
        size_t length = cell_length(row, *separator);
        bool pads = *separator == '\t' && length && strchr(";,", row.at[length - 1]);
        if (length < row.length && !pads) return *separator;
    }
    return ' ';
}

static spr_slice trimmed(spr_slice slice) {
    while (slice.length && is_blank(*slice.at)) slice = spr_slice_after(slice, 1);
    while (slice.length && is_blank(slice.at[slice.length - 1])) slice.length--;
    return slice;
}

spr_slice spr_slice_bare(spr_slice slice) {
    slice = trimmed(slice);
    if (!slice.length || !is_quote(*slice.at) || quoted_length(slice) != slice.length) return slice;
    return trimmed((spr_slice){slice.at + 1, slice.length - 2});
}

void spr_row_split(spr_slice row, char separator, spr_slices *cells) {
    for (cells->count = 0; row.length;) {
        size_t length = cell_length(row, separator);
        if (length || separator != ' ') *SPR_PUSH(cells) = spr_slice_bare((spr_slice){row.at, length});
        row = spr_slice_after(row, length + (length < row.length));
    }
    while (cells->count && !cells->items[cells->count - 1].length) cells->count--;
}

bool spr_slice_equal(spr_slice a, spr_slice b) {
    return a.length == b.length && memcmp(a.at, b.at, a.length) == 0;
}

bool spr_slice_among(spr_slice slice, const char *words) {
    for (size_t length = 0; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == slice.length && strncasecmp(words, slice.at, length) == 0) return true;
    }
    return false;
}

bool spr_slice_is_failure(spr_slice slice) {
    return slice.length && *slice.at == '#' &&
           spr_slice_among(slice, "#N/A #DIV/0! #REF! #VALUE! #NAME? #NUM! #NULL!");
}

bool spr_slice_number(spr_slice slice, double *value) {
    char text[64], *end = NULL;
    if (slice.length == 1 && isdigit((unsigned char)*slice.at)) {
        *value = *slice.at - '0';
        return true;
    }
    if (!slice.length || slice.length >= sizeof text ||
        spr_slice_within(slice, "0123456789.eE+-") < slice.length)
        return false;
    memcpy(text, slice.at, slice.length);
    text[slice.length] = '\0';
    *value = strtod(text, &end);
    return !*end;
}
