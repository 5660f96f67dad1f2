#include "io/hdf5/decoder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"

enum { BATCH_BYTES = 1 << 20 };

/* A dataset, and the stretch of it that is in memory. */
typedef struct window {
    hid_t dataset, type;
    size_t item_size;
    uint64_t length, first, count;
    spr_bytes items;
} window;

struct spr_decoder {
    spr_encoding encoding;
    window values, denominators, long_text; /* for a fraction, `values` has the numerators */
    spr_bytes text;
};

static const window closed = {.dataset = H5I_INVALID_HID, .type = H5I_INVALID_HID};

/* Items are read as `type`, or as they are stored if that is negative. */
static bool open_window(window *view, hid_t file, spr_bytes *path, hid_t type) {
    view->dataset = H5Dopen2(file, spr_bytes_text(path), H5P_DEFAULT);
    if (view->dataset < 0) return false;
    view->type = type < 0 ? H5Dget_type(view->dataset) : H5Tcopy(type);
    view->item_size = H5Tget_size(view->type);
    hid_t space = H5Dget_space(view->dataset);
    hsize_t length = 0;
    bool ok = H5Sget_simple_extent_ndims(space) == 1 && H5Sget_simple_extent_dims(space, &length, NULL) == 1;
    spr_h5_close(space);
    view->length = length;
    bool fixed_text = H5Tget_class(view->type) == H5T_STRING && H5Tis_variable_str(view->type) == 0;
    return ok && view->item_size && view->item_size <= BATCH_BYTES && (type >= 0 || fixed_text);
}

static void close_window(window *view) {
    spr_h5_close(view->type);
    spr_h5_close(view->dataset);
    spr_bytes_free(&view->items);
}

static const void *item_at(window *view, uint64_t index) {
    if (index >= view->length) return NULL;
    if (index - view->first >= view->count) {
        uint64_t count = spr_min(view->length - index, BATCH_BYTES / view->item_size);
        view->items.size = view->count = 0;
        if (!spr_h5_read(view->dataset, view->type, index, count,
                         spr_bytes_extend(&view->items, count * view->item_size)))
            return NULL;
        view->first = index;
        view->count = count;
    }
    return view->items.data + (index - view->first) * view->item_size;
}

static bool read_encoding(spr_decoder *decoder, hid_t file, spr_bytes *path) {
    hid_t dataset = H5Dopen2(file, spr_bytes_text(path), H5P_DEFAULT);
    bool ok = dataset >= 0 && spr_h5_get_attribute(dataset, "encoding", &decoder->text);
    spr_h5_close(dataset);
    for (unsigned i = 0; ok && i < SPR_ENCODINGS; i++) {
        decoder->encoding = (spr_encoding)i;
        if (strcmp(spr_bytes_text(&decoder->text), spr_encoding_names[i]) == 0) return true;
    }
    return false;
}

static bool open_windows(spr_decoder *decoder, hid_t file, spr_bytes *path) {
    size_t stem = path->size;
    if (decoder->encoding == SPR_AS_INTEGER || decoder->encoding == SPR_AS_BOOLEAN)
        return open_window(&decoder->values, file, path, H5T_NATIVE_INT64);
    if (decoder->encoding == SPR_AS_FRACTION) {
        spr_bytes_put_text(path, SPR_NUMERATOR_SUFFIX);
        bool ok = open_window(&decoder->values, file, path, H5T_NATIVE_INT64);
        path->size = stem;
        spr_bytes_put_text(path, SPR_DENOMINATOR_SUFFIX);
        return ok && open_window(&decoder->denominators, file, path, H5T_NATIVE_INT64);
    }
    decoder->text.size = 0;
    spr_bytes_printf(&decoder->text, "/%s%s", SPR_LONG_TEXT_GROUP, spr_bytes_text(path));
    open_window(&decoder->long_text, file, &decoder->text, H5T_NATIVE_UINT8); /* most columns have none */
    return open_window(&decoder->values, file, path, H5I_INVALID_HID);
}

spr_decoder *spr_decoder_open(hid_t file, const char *table, const char *column) {
    spr_decoder *decoder = spr_alloc(1, sizeof *decoder);
    *decoder = (spr_decoder){.values = closed, .denominators = closed, .long_text = closed};
    spr_bytes path = {0};
    spr_bytes_printf(&path, "/%s/%s", table, column);
    bool ok = read_encoding(decoder, file, &path) && open_windows(decoder, file, &path);
    spr_bytes_free(&path);
    if (!ok) spr_decoder_close(decoder);
    return ok ? decoder : NULL;
}

void spr_decoder_close(spr_decoder *decoder) {
    close_window(&decoder->values);
    close_window(&decoder->denominators);
    close_window(&decoder->long_text);
    spr_bytes_free(&decoder->text);
    free(decoder);
}

spr_type spr_decoder_type(const spr_decoder *decoder) {
    return decoder->encoding == SPR_AS_DECIMAL ? SPR_INTEGER : (spr_type)decoder->encoding;
}

uint64_t spr_decoder_rows(const spr_decoder *decoder) { return decoder->values.length; }

static bool follow_reference(spr_decoder *decoder, spr_cell *cell) {
    decoder->text.size = 0;
    spr_bytes_put(&decoder->text, cell->text + 1, cell->length - 1);
    char *rest = NULL;
    uint64_t begin = strtoull(spr_bytes_text(&decoder->text), &rest, 10);
    uint64_t end = *rest == ':' ? strtoull(rest + 1, NULL, 10) : 0;
    if (begin >= end || end > decoder->long_text.length) return false;
    decoder->text.size = 0;
    for (uint64_t at = begin; at < end; at++) {
        const char *byte = item_at(&decoder->long_text, at);
        if (!byte) return false;
        spr_bytes_put_char(&decoder->text, *byte);
    }
    cell->text = spr_bytes_text(&decoder->text);
    cell->length = decoder->text.size;
    return true;
}

static bool get_text(spr_decoder *decoder, const char *text, spr_cell *cell) {
    *cell = (spr_cell){.known = true, .text = text, .length = strnlen(text, decoder->values.item_size)};
    if (decoder->encoding != SPR_AS_LABEL && cell->length == 1 && *text == '?') *cell = (spr_cell){0};
    return *text != SPR_LONG_TEXT_MARK || follow_reference(decoder, cell);
}

/* One huge number makes text of its whole column, but only the huge ones are text in a cell. */
static bool get_decimal(spr_decoder *decoder, const char *text, spr_cell *cell) {
    char digits[24];
    if (!get_text(decoder, text, cell)) return false;
    if (!cell->known || cell->length >= sizeof digits) return true;
    snprintf(digits, sizeof digits, "%.*s", (int)cell->length, cell->text);
    errno = 0;
    int64_t number = strtoll(digits, NULL, 10);
    if (!errno) *cell = spr_cell_integer(number);
    return true;
}

bool spr_decoder_get(spr_decoder *decoder, uint64_t row, spr_cell *cell) {
    const void *item = item_at(&decoder->values, row);
    if (!item) return false;
    if (decoder->encoding == SPR_AS_DECIMAL) return get_decimal(decoder, item, cell);
    if (decoder->encoding == SPR_AS_LABEL || decoder->encoding == SPR_AS_TEXT)
        return get_text(decoder, item, cell);
    *cell = spr_cell_integer(*(const int64_t *)item);
    if (decoder->encoding != SPR_AS_FRACTION) {
        cell->known =
            cell->number != (decoder->encoding == SPR_AS_BOOLEAN ? SPR_UNKNOWN_BOOLEAN : SPR_UNKNOWN_INTEGER);
        return true;
    }
    const int64_t *denominator = item_at(&decoder->denominators, row);
    if (!denominator) return false;
    cell->denominator = *denominator;
    cell->known = *denominator != SPR_UNKNOWN_INTEGER;
    return true;
}
