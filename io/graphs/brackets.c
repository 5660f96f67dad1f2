/* Rows of numbers as a program prints them: [0, 1], numpy's [[0 1], {0,1} or 0: [1, 2]. */
#include <string.h>

#include "io/graphs/sheet.h"

static spr_slice past(spr_slice row, const char *characters) {
    return spr_slice_after(row, spr_slice_within(row, characters));
}

/* Brackets elsewhere may belong to names, as in (0, 0) (0, 1). */
static bool is_one_list(spr_slice row) {
    row = past(row, SPR_OPENERS " \t");
    spr_slice rest = past(row, SPR_DIGITS);
    if (rest.length && *rest.at == ':') row = past(spr_slice_after(rest, 1), SPR_OPENERS " \t");
    return !past(past(row, SPR_DIGITS SPR_SEPARATORS "."), SPR_CLOSERS SPR_SEPARATORS).length;
}

void spr_sheet_drop_brackets(spr_sheet *sheet) {
    for (size_t row = 0; row < sheet->rows.count; row++)
        if (!is_one_list(spr_row_of(spr_sheet_line(sheet, row)))) return;
    bool has_cells = false;
    for (size_t row = 0; row < sheet->rows.count && !has_cells; row++)
        has_cells =
            past(spr_row_of(spr_sheet_line(sheet, row)), SPR_OPENERS SPR_CLOSERS SPR_SEPARATORS).length;
    if (!has_cells) return;
    size_t kept = 0;
    for (size_t row = 0; row < sheet->rows.count; row++) {
        char *line = (char *)sheet->text.data + sheet->rows.items[row].start;
        for (char *at = line; (at = strpbrk(at, SPR_OPENERS SPR_CLOSERS));) *at = ' ';
        if (!spr_row_is_blank(line)) sheet->rows.items[kept++] = sheet->rows.items[row];
    }
    sheet->rows.count = kept;
}

bool spr_sheet_check_brackets(spr_sheet *sheet, size_t row, spr_slice name, spr_error *error) {
    ptrdiff_t open = 0;
    for (size_t i = 0; i < name.length; i++)
        open += !!strchr(SPR_OPENERS, name.at[i]) - !!strchr(SPR_CLOSERS, name.at[i]);
    return !open ||
           spr_sheet_fail(sheet, row, error,
                          "'%.*s' is no vertex, since its brackets do not match; write each edge on a "
                          "line of its own, such as 0 1",
                          SPR_SHOWN(name));
}
