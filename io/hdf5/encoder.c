#include "io/hdf5/encoder.h"

#include <inttypes.h>
#include <math.h>

#include "base/numbers.h"

enum { INTEGER_WIDTH = 20, REFERENCE_WIDTH = 2 + 2 * INTEGER_WIDTH };

/* Besides text that is too long, this takes text that would read as a reference or as unanswered. */
static bool goes_to_long_text(spr_type type, const spr_cell *cell) {
    if (!cell->known || !cell->text || !cell->length) return false;
    return cell->length > SPR_WIDEST_TEXT || cell->text[0] == SPR_LONG_TEXT_MARK ||
           (type != SPR_LABEL && cell->length == 1 && cell->text[0] == '?');
}

void spr_encoder_measure(spr_encoder *encoder, spr_type type, const spr_cell *cell) {
    encoder->any_unknown |= !cell->known;
    if (!cell->known) return;
    encoder->any_huge |= type == SPR_INTEGER && (cell->text || cell->number == SPR_UNKNOWN_INTEGER);
    size_t width = cell->text ? cell->length : INTEGER_WIDTH;
    if (goes_to_long_text(type, cell)) {
        encoder->long_bytes += cell->length;
        width = REFERENCE_WIDTH;
    }
    encoder->width = spr_max(encoder->width, width);
}

void spr_encoder_save(const spr_encoder *encoder, spr_bytes *bytes) {
    const uint64_t fields[] = {encoder->any_unknown, encoder->any_huge, encoder->width, encoder->long_bytes};
    for (size_t i = 0; i < SPR_COUNT(fields); i++) spr_bytes_put_number(bytes, fields[i]);
}

void spr_encoder_merge(spr_encoder *encoder, spr_reader *reader) {
    encoder->any_unknown |= spr_reader_number(reader) != 0;
    encoder->any_huge |= spr_reader_number(reader) != 0;
    encoder->width = spr_max(encoder->width, spr_reader_number(reader));
    encoder->long_bytes += spr_reader_number(reader);
}

static spr_dataset *create_part(spr_h5_file *file, const char *table, const char *column, const char *suffix,
                                uint64_t rows) {
    SPR_AUTO(spr_bytes) name = spr_bytes_format("%s%s", column, suffix);
    return spr_dataset_create(file, table, spr_bytes_text(&name), H5Tcopy(H5T_STD_I64LE), rows,
                              spr_encoding_names[SPR_AS_INTEGER]);
}

static hid_t stored_type(const spr_encoder *encoder) {
    switch (encoder->encoding) {
    case SPR_AS_INTEGER: return H5Tcopy(H5T_STD_I64LE);
    case SPR_AS_BOOLEAN: return spr_h5_boolean_type(encoder->any_unknown);
    case SPR_AS_FRACTION: return H5Tcopy(H5T_IEEE_F64LE);
    default: return spr_h5_text_type(spr_max(encoder->width, 1));
    }
}

void spr_encoder_begin(spr_encoder *encoder, spr_h5_file *file, const char *table, const spr_column *column,
                       uint64_t rows) {
    SPR_AUTO(spr_bytes) stored_name = {0};
    spr_put_replaced(&stored_name, column->name, "/", SPR_STORED_SLASH);
    const char *name = spr_bytes_text(&stored_name);
    encoder->encoding = encoder->any_huge              ? SPR_AS_DECIMAL
                        : column->type == SPR_EXTENDED ? SPR_AS_FRACTION
                                                       : (spr_encoding)column->type;
    encoder->datasets[SPR_VALUES] = spr_dataset_create(file, table, name, stored_type(encoder), rows,
                                                       spr_encoding_names[encoder->encoding]);
    if (column->type == SPR_EXTENDED) spr_dataset_mark(encoder->datasets[SPR_VALUES], SPR_WHOLE_ATTRIBUTE);
    if (encoder->encoding == SPR_AS_FRACTION) {
        encoder->datasets[SPR_NUMERATORS] = create_part(file, table, name, SPR_NUMERATOR_SUFFIX, rows);
        encoder->datasets[SPR_DENOMINATORS] = create_part(file, table, name, SPR_DENOMINATOR_SUFFIX, rows);
    }
    if (!encoder->long_bytes) return;
    SPR_AUTO(spr_bytes) group = spr_bytes_format("%s/%s", SPR_LONG_TEXT_GROUP, table);
    encoder->datasets[SPR_LONG_TEXT] = spr_dataset_create(file, spr_bytes_text(&group), name,
                                                          H5Tcopy(H5T_STD_U8LE), encoder->long_bytes, NULL);
}

void spr_encoder_finish(spr_encoder *encoder) {
    for (size_t part = 0; part < SPR_COLUMN_PARTS; part++) spr_dataset_finish(encoder->datasets[part]);
}

static void put_text(const spr_encoder *encoder, const spr_cell *cell, spr_encoded *encoded) {
    spr_type type = encoder->encoding == SPR_AS_DECIMAL ? SPR_INTEGER : (spr_type)encoder->encoding;
    spr_bytes *items = &encoded->items[SPR_VALUES];
    size_t end = items->size + spr_max(encoder->width, 1);
    if (goes_to_long_text(type, cell)) {
        spr_bytes_put(&encoded->items[SPR_LONG_TEXT], cell->text, cell->length);
        spr_bytes_printf(items, "%c%" PRIu64 ":%" PRIu64, SPR_LONG_TEXT_MARK, encoded->long_written,
                         encoded->long_written + cell->length);
        encoded->long_written += cell->length;
    } else {
        spr_cell_print(cell, type, items);
    }
    if (items->size > end) spr_fatal("a cell is wider than it was measured");
    size_t padding = end - items->size;
    if (padding) memset(spr_bytes_extend(items, padding), 0, padding);
}

static void put_integer(spr_bytes *items, bool known, int64_t number) {
    int64_t stored = known ? number : SPR_UNKNOWN_INTEGER;
    spr_bytes_put(items, &stored, sizeof stored);
}

void spr_encoder_put(const spr_encoder *encoder, const spr_cell *cell, spr_encoded *encoded) {
    spr_bytes *values = &encoded->items[SPR_VALUES];
    if (encoder->encoding == SPR_AS_INTEGER) {
        put_integer(values, cell->known, cell->number);
    } else if (encoder->encoding == SPR_AS_BOOLEAN) {
        spr_bytes_put_char(values, (char)(cell->known ? cell->number != 0 : SPR_UNKNOWN_BOOLEAN));
    } else if (encoder->encoding == SPR_AS_FRACTION) {
        double nearest = cell->known ? (double)cell->number / (double)cell->denominator : (double)NAN;
        spr_bytes_put(values, &nearest, sizeof nearest);
        put_integer(&encoded->items[SPR_NUMERATORS], cell->known, cell->number);
        put_integer(&encoded->items[SPR_DENOMINATORS], cell->known, cell->denominator);
    } else {
        put_text(encoder, cell, encoded);
    }
}

void spr_encoder_write(const spr_encoder *encoder, spr_encoded *encoded) {
    for (size_t part = 0; part < SPR_COLUMN_PARTS; part++) {
        spr_dataset_put(encoder->datasets[part], spr_reader_of(&encoded->items[part]));
        encoded->items[part].size = 0;
    }
}

void spr_encoded_free(spr_encoded *encoded) {
    for (size_t part = 0; part < SPR_COLUMN_PARTS; part++) spr_bytes_free(&encoded->items[part]);
}
