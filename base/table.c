#include "base/table.h"

enum { UNKNOWN, WHOLE, RATIO, WORDS };

size_t spr_schema_place(spr_schema schema, const char *name) {
    size_t place = 0;
    while (place < schema.count && strcmp(schema.columns[place].name, name) != 0) place++;
    return place;
}

size_t spr_selection_add(spr_selection *selection, size_t place) {
    for (size_t i = 0; i < selection->count; i++)
        if (selection->items[i] == place) return i;
    *SPR_PUSH(selection) = place;
    return selection->count - 1;
}

size_t spr_schema_take(spr_schema schema, const char **names) {
    size_t found = schema.count, longest = 0;
    for (size_t place = 0; place < schema.count; place++) {
        size_t length = strlen(schema.columns[place].name);
        if (length > longest && strncmp(*names, schema.columns[place].name, length) == 0 &&
            (!(*names)[length] || (*names)[length] == ','))
            found = place, longest = length;
    }
    *names += longest + ((*names)[longest] == ',');
    return found;
}

spr_cell spr_cell_text(const char *text) {
    return (spr_cell){.known = true, .text = text, .length = strlen(text)};
}

spr_cell spr_cell_digits(const char *digits) {
    unsigned long long number = strtoull(digits, NULL, 10);
    return number > INT64_MAX ? spr_cell_text(digits) : spr_cell_integer((int64_t)number);
}

void spr_cell_print(const spr_cell *cell, spr_type type, spr_bytes *text) {
    if (!cell->known) {
        spr_bytes_put_char(text, '?');
    } else if (cell->text) {
        spr_bytes_put(text, cell->text, cell->length);
    } else if (type == SPR_BOOLEAN) {
        spr_bytes_put_text(text, cell->number ? "yes" : "no");
    } else if (!cell->denominator) {
        spr_bytes_put_text(text, cell->number < 0 ? "-inf" : "inf");
    } else {
        spr_bytes_put_decimal(text, cell->number);
        if (cell->denominator == 1) return;
        spr_bytes_put_char(text, '/');
        spr_bytes_put_decimal(text, cell->denominator);
    }
}

int spr_cell_compare(const spr_cell *a, const spr_cell *b, spr_type type) {
    if (!a->known || !b->known) return b->known - a->known;
    if (spr_cell_is_infinite(a) || spr_cell_is_infinite(b))
        return (spr_cell_is_infinite(a) ? (int)a->number : 0) -
               (spr_cell_is_infinite(b) ? (int)b->number : 0);
    if (spr_type_is_numeric(type) && a->length != b->length)
        return a->length > b->length ? 1 : -1; /* only huge ones have a length */
    if (a->text && b->text) {
        int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
        return order ? order : (a->length > b->length) - (a->length < b->length);
    }
    __int128 left = (__int128)a->number * b->denominator, right = (__int128)b->number * a->denominator;
    return (left > right) - (left < right);
}

/* Keeps small negative numbers short. */
static uint64_t zigzag(int64_t number) {
    return number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1;
}
static int64_t unzigzag(uint64_t code) { return (int64_t)(code & 1 ? ~(code >> 1) : code >> 1); }

void spr_row_write(spr_schema schema, const spr_cell *cells, spr_bytes *bytes) {
    for (const spr_cell *cell = cells; cell < cells + schema.count; cell++) {
        unsigned form = !cell->known ? UNKNOWN : cell->text ? WORDS : cell->denominator == 1 ? WHOLE : RATIO;
        spr_bytes_put_number(bytes, form == WORDS ? WORDS + cell->length : form);
        if (form == WORDS) spr_bytes_put(bytes, cell->text, cell->length);
        if (form == WHOLE || form == RATIO) spr_bytes_put_number(bytes, zigzag(cell->number));
        if (form == RATIO) spr_bytes_put_number(bytes, (uint64_t)cell->denominator);
    }
}

void spr_row_read(spr_schema schema, spr_reader *reader, spr_cell *cells) {
    for (spr_cell *cell = cells; cell < cells + schema.count; cell++) {
        uint64_t form = spr_reader_number(reader);
        *cell = (spr_cell){0};
        if (form == WHOLE || form == RATIO) *cell = spr_cell_integer(unzigzag(spr_reader_number(reader)));
        if (form == RATIO) cell->denominator = (int64_t)spr_reader_number(reader);
        if (form >= WORDS)
            *cell = (spr_cell){
                .known = true, .text = spr_reader_take(reader, form - WORDS), .length = form - WORDS};
    }
    if (reader->overrun) spr_fatal("a serialised row is cut short");
}
