#include "io/print/printer.h"

#include <errno.h>

#include "base/numbers.h"
#include "io/print/dot.h"
#include "io/print/latex.h"
#include "io/text/cells.h"
#include "io/text/unicode.h"

enum { BUFFER_BYTES = 1 << 16, MEASURED_BYTES = 1 << 18, WIDEST_PADDING = 100 };

struct spr_printer {
    FILE *stream;
    spr_format format;
    spr_schema schema;
    size_t *shown, shown_count;
    size_t *widths;
    bool measuring;
    const struct spr_game *game;
    spr_bytes held; /* rows being measured */
    spr_bytes out, cell;
    spr_bytes family; /* the family of the last term in a b-file */
    bool broken;      /* one of that family's terms was unanswered */
    spr_error fault;  /* in writing part of a drawing */
};

static const char *const format_names[] = {"table", "tsv", "csv", "json", "latex", "graph6", "bfile", "dot"};

static const char *const term_columns[] = {"family", "n", "grundy"};

bool spr_format_find(const char *name, spr_format *format, spr_error *error) {
    const char *const *found = spr_names_find(SPR_NAMES("format", format_names), name, error);
    if (found) *format = (spr_format)(found - format_names);
    return found != NULL;
}

bool spr_format_suits(spr_format format, spr_schema schema, spr_error *error) {
    for (size_t i = 0; format == SPR_FORMAT_BFILE && i < SPR_COUNT(term_columns); i++)
        if (spr_schema_place(schema, term_columns[i]) == schema.count)
            return spr_fail(error, SPR_BAD_INPUT, "--format bfile needs the rows of 'sequence --terms'");
    if (spr_schema_place(schema, "graph6") < schema.count) return true;
    if (format == SPR_FORMAT_DOT)
        return spr_fail(
            error, SPR_BAD_INPUT,
            "--format dot draws the rows of solve, graphs and products; these rows are no graphs");
    return format != SPR_FORMAT_GRAPH6 ||
           spr_fail(error, SPR_BAD_INPUT, "--format graph6 needs a table with the column graph6");
}

static size_t characters(const spr_bytes *text) {
    size_t count = 0;
    for (size_t i = 0; i < text->size; i++) count += (text->data[i] & 0xc0) != 0x80;
    return count;
}

/* A tab or a line end would start a new cell, and other controls would act on a terminal. */
static void put_plain(spr_bytes *out, const spr_bytes *text) {
    uint8_t *copy = spr_bytes_extend(out, text->size);
    for (size_t i = 0; i < text->size; i++) copy[i] = text->data[i] < ' ' ? (uint8_t)' ' : text->data[i];
}

static void put_csv(spr_bytes *out, spr_bytes *text) {
    bool quoted = strpbrk(spr_bytes_text(text), ",\"\r\n") != NULL;
    if (quoted) spr_bytes_put_char(out, '"');
    for (size_t i = 0; i < text->size; i++) {
        if (text->data[i] == '"') spr_bytes_put_char(out, '"');
        spr_bytes_put_char(out, (char)text->data[i]);
    }
    if (quoted) spr_bytes_put_char(out, '"');
}

static void put_json_string(spr_bytes *out, const uint8_t *text, size_t length) {
    spr_bytes_put_char(out, '"');
    for (size_t i = 0, end = 1; i < length; i = end++) {
        if (text[i] == '"' || text[i] == '\\') spr_bytes_put_char(out, '\\');
        while (text[i] >= 0x80 && end < length && text[end] >= 0x80) end++;
        if (text[i] < ' ')
            spr_bytes_printf(out, "\\u%04x", text[i]);
        else if (text[i] < 0x80)
            spr_bytes_put_char(out, (char)text[i]);
        else
            spr_unicode_mend(out, text + i, end - i);
    }
    spr_bytes_put_char(out, '"');
}

static void put_json(spr_bytes *out, const spr_column *column, const spr_cell *cell, const spr_bytes *text) {
    put_json_string(out, (const uint8_t *)column->name, strlen(column->name));
    spr_bytes_put_char(out, ':');
    if (!cell->known)
        spr_bytes_put_text(out, "null");
    else if (column->type == SPR_BOOLEAN)
        spr_bytes_put_text(out, cell->number ? "true" : "false");
    else if (column->type == SPR_INTEGER || (column->type == SPR_EXTENDED && cell->denominator))
        spr_bytes_put(out, text->data, text->size);
    else
        put_json_string(out, text->data, text->size);
}

static void put_aligned(spr_printer *printer, size_t place, spr_type type) {
    size_t width = characters(&printer->cell), padding = spr_max(printer->widths[place], width) - width;
    bool to_the_right = spr_type_is_numeric(type);
    if (to_the_right) memset(spr_bytes_extend(&printer->out, padding), ' ', padding);
    put_plain(&printer->out, &printer->cell);
    if (!to_the_right && place + 1 < printer->shown_count)
        memset(spr_bytes_extend(&printer->out, padding), ' ', padding);
}

/* Leaves a cell's text in printer->cell; with no cells, its column's name. */
static const spr_column *render(spr_printer *printer, const spr_cell *cells, size_t place) {
    const spr_column *column = &printer->schema.columns[printer->shown[place]];
    printer->cell.size = 0;
    if (cells)
        spr_cell_print(&cells[printer->shown[place]], column->type, &printer->cell);
    else
        spr_bytes_put_text(&printer->cell, column->name);
    return column;
}

static void measure(spr_printer *printer, const spr_cell *cells) {
    for (size_t place = 0; place < printer->shown_count; place++) {
        render(printer, cells, place);
        printer->widths[place] =
            spr_max(printer->widths[place], spr_min(characters(&printer->cell), WIDEST_PADDING));
    }
}

static void put_graph6(spr_printer *printer, const spr_cell *cells) {
    for (size_t i = 0; i < printer->schema.count; i++)
        if (!cells[i].known) return;
    spr_cell_print(&cells[spr_schema_place(printer->schema, "graph6")], SPR_LABEL, &printer->out);
    spr_bytes_put_char(&printer->out, '\n');
}

/* The OEIS allows comments, and no gaps. */
static void put_term(spr_printer *printer, const spr_cell *cells) {
    spr_cell row[SPR_COUNT(term_columns)];
    for (size_t i = 0; i < SPR_COUNT(row); i++)
        row[i] = cells[spr_schema_place(printer->schema, term_columns[i])];
    if (row->length != printer->family.size ||
        (row->length && memcmp(row->text, printer->family.data, row->length) != 0)) {
        printer->family.size = printer->broken = 0;
        spr_bytes_put(&printer->family, row->text, row->length);
        spr_bytes_put_text(&printer->out, "# ");
        put_plain(&printer->out, &printer->family);
        spr_bytes_put_char(&printer->out, '\n');
    }
    printer->broken |= !row[2].known;
    for (size_t i = 1; i < SPR_COUNT(row) && !printer->broken; i++) {
        spr_cell_print(&row[i], SPR_INTEGER, &printer->out);
        spr_bytes_put_char(&printer->out, i == 1 ? ' ' : '\n');
    }
}

static void put_latex_row(spr_printer *printer, const spr_cell *cells) {
    for (size_t place = 0; place < printer->shown_count; place++) {
        const spr_column *column = render(printer, cells, place);
        if (place) spr_bytes_put_text(&printer->out, " & ");
        if (cells)
            spr_latex_put_cell(&printer->out, column, &printer->cell);
        else
            spr_latex_put_heading(&printer->out, column);
    }
    spr_bytes_put_text(&printer->out, " \\\\\n");
}

static void begin_tabular(spr_printer *printer) {
    spr_bytes_put_text(&printer->out, "\\begin{tabular}{");
    for (size_t place = 0; place < printer->shown_count; place++) {
        spr_type type = printer->schema.columns[printer->shown[place]].type;
        spr_bytes_put_char(&printer->out, spr_type_is_numeric(type) ? 'r' : 'l');
    }
    spr_bytes_put_text(&printer->out, "}\n\\hline\n");
    put_latex_row(printer, NULL);
    spr_bytes_put_text(&printer->out, "\\hline\n");
}

static void drain(void *context) {
    spr_printer *printer = context;
    spr_printer_flush(printer, &printer->fault);
}

void spr_printer_set_game(spr_printer *printer, const struct spr_game *game) { printer->game = game; }

static bool put_drawing(spr_printer *printer, const spr_cell *cells, spr_error *error) {
    const spr_dot_row row = {printer->schema,
                             cells,
                             printer->shown,
                             printer->shown_count,
                             spr_schema_place(printer->schema, "graph6"),
                             drain,
                             printer,
                             printer->game};
    return spr_dot_put_row(&printer->out, &row, error) &&
           (!printer->fault.status || (*error = printer->fault, false));
}

/* A link's name comes from a user's file, and a spreadsheet would run one such as =1+1. The only other label
 * of a graph that looks like a formula is @, which is graph6. */
static void guard_name(const spr_column *column, spr_bytes *cell) {
    spr_slice text = {(const char *)cell->data, cell->size};
    if (!spr_cell_is_formula(text) || spr_slice_among(text, "@") ||
        !spr_slice_among(spr_slice_of(column->name), "graph g h"))
        return;
    spr_bytes_extend(cell, 1);
    memmove(cell->data + 1, cell->data, text.length);
    *cell->data = '\'';
}

static void put_row(spr_printer *printer, const spr_cell *cells) {
    static const char *const separators[] = {"  ", "\t", ",", ","};
    spr_bytes *out = &printer->out;
    bool json = printer->format == SPR_FORMAT_JSON;
    if (json && !cells) return;
    if (json) spr_bytes_put_char(out, '{');
    for (size_t place = 0; place < printer->shown_count; place++) {
        const spr_column *column = render(printer, cells, place);
        if (place) spr_bytes_put_text(out, separators[printer->format]);
        if (!spr_type_is_numeric(column->type) &&
            (printer->format == SPR_FORMAT_TSV || printer->format == SPR_FORMAT_CSV))
            guard_name(column, &printer->cell);
        if (json)
            put_json(out, column, &cells[printer->shown[place]], &printer->cell);
        else if (printer->format == SPR_FORMAT_TSV)
            put_plain(out, &printer->cell);
        else if (printer->format == SPR_FORMAT_CSV)
            put_csv(out, &printer->cell);
        else
            put_aligned(printer, place, column->type);
    }
    spr_bytes_put_text(out, json ? "}\n" : "\n");
}

spr_printer *spr_printer_create(FILE *stream, spr_format format, spr_schema schema, const size_t *shown,
                                size_t shown_count) {
    spr_printer *printer = SPR_NEW(spr_printer, .stream = stream, .format = format, .schema = schema,
                                   .shown_count = shown_count);
    printer->shown = spr_alloc(shown_count, sizeof *printer->shown);
    printer->widths = spr_alloc(shown_count, sizeof *printer->widths);
    for (size_t place = 0; place < shown_count; place++) printer->shown[place] = shown ? shown[place] : place;
    printer->measuring = format == SPR_FORMAT_TABLE;
    if (printer->measuring)
        measure(printer, NULL);
    else if (format == SPR_FORMAT_LATEX)
        begin_tabular(printer);
    else if (format < SPR_FORMAT_LATEX)
        put_row(printer, NULL);
    return printer;
}

static void release_held(spr_printer *printer) {
    printer->measuring = false;
    put_row(printer, NULL);
    SPR_AUTO_FREE spr_cell *cells = spr_alloc(printer->schema.count, sizeof *cells);
    for (spr_reader rows = spr_reader_of(&printer->held); rows.left;) {
        spr_row_read(printer->schema, &rows, cells);
        put_row(printer, cells);
    }
    spr_bytes_free(&printer->held);
}

bool spr_printer_add(spr_printer *printer, const spr_cell *cells, spr_error *error) {
    if (printer->format == SPR_FORMAT_TABLE) measure(printer, cells);
    if (printer->measuring)
        spr_row_write(printer->schema, cells, &printer->held);
    else if (printer->format == SPR_FORMAT_GRAPH6)
        put_graph6(printer, cells);
    else if (printer->format == SPR_FORMAT_BFILE)
        put_term(printer, cells);
    else if (printer->format == SPR_FORMAT_LATEX)
        put_latex_row(printer, cells);
    else if (printer->format != SPR_FORMAT_DOT)
        put_row(printer, cells);
    else if (!put_drawing(printer, cells, error))
        return false;
    if (printer->held.size >= MEASURED_BYTES) release_held(printer);
    return printer->out.size < BUFFER_BYTES || spr_printer_flush(printer, error);
}

bool spr_printer_shows_unanswered(const spr_printer *printer, const spr_cell *cells) {
    for (size_t place = 0; place < printer->shown_count; place++)
        if (!cells[printer->shown[place]].known) return true;
    return printer->format == SPR_FORMAT_BFILE; /* a b-file ends at its first unanswered term */
}

bool spr_printer_flush(spr_printer *printer, spr_error *error) {
    size_t size = printer->out.size;
    printer->out.size = 0;
    if (!size ||
        (fwrite(printer->out.data, 1, size, printer->stream) == size && fflush(printer->stream) == 0))
        return true;
    return spr_fail(error, SPR_FAILED, "cannot write the results: %s", strerror(errno));
}

bool spr_printer_finish(spr_printer *printer, spr_error *error) {
    if (printer->measuring) release_held(printer);
    if (printer->format == SPR_FORMAT_LATEX) spr_bytes_put_text(&printer->out, "\\hline\n\\end{tabular}\n");
    bool ok = spr_printer_flush(printer, error);
    spr_printer_destroy(printer);
    return ok;
}

void spr_printer_destroy(spr_printer *printer) {
    spr_bytes_free_all(&printer->held, &printer->out, &printer->cell, &printer->family);
    spr_free_all(printer->shown, printer->widths, printer);
}
