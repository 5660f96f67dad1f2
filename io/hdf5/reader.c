#include "io/hdf5/reader.h"

#include <errno.h>

#include "base/numbers.h"
#include "io/hdf5/format.h"
#include "io/hdf5/isolated.h"

/* ---- Decoding the datasets of one column into cells. Any failure here means damage. ---- */

enum { BATCH_BYTES = 1 << 20 };

/* A dataset, and the stretch of it that is in memory. */
typedef struct window {
    hid_t dataset, type;
    size_t item_size;
    uint64_t length, first, count;
    spr_bytes items;
} window;

typedef struct column_decoder {
    spr_encoding encoding;
    bool is_whole;
    window values, denominators, long_text; /* for a fraction, `values` has the numerators */
    spr_bytes text;
} column_decoder;

static const window closed_window = {.dataset = H5I_INVALID_HID, .type = H5I_INVALID_HID};

/* Items are read as `type`, or as they are stored if that is negative. */
static bool open_window(window *view, hid_t file, spr_bytes *path, hid_t type) {
    view->dataset = H5Dopen2(file, spr_bytes_text(path), H5P_DEFAULT);
    if (view->dataset < 0) return false;
    view->type = type < 0 ? H5Dget_type(view->dataset) : H5Tcopy(type);
    view->item_size = H5Tget_size(view->type);
    SPR_AUTO(spr_h5_id) space = H5Dget_space(view->dataset);
    hsize_t length = 0;
    bool ok = H5Sget_simple_extent_ndims(space) == 1 && H5Sget_simple_extent_dims(space, &length, NULL) == 1;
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

static bool read_encoding(column_decoder *decoder, hid_t file, spr_bytes *path) {
    SPR_AUTO(spr_h5_id) dataset = H5Dopen2(file, spr_bytes_text(path), H5P_DEFAULT);
    bool ok = dataset >= 0 && spr_h5_get_attribute(dataset, "encoding", &decoder->text);
    decoder->is_whole = ok && H5Aexists(dataset, SPR_WHOLE_ATTRIBUTE) > 0;
    for (unsigned i = 0; ok && i < SPR_ENCODINGS; i++) {
        decoder->encoding = (spr_encoding)i;
        if (strcmp(spr_bytes_text(&decoder->text), spr_encoding_names[i]) == 0) return true;
    }
    return false;
}

static bool open_windows(column_decoder *decoder, hid_t file, spr_bytes *path) {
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
    spr_bytes_set(&decoder->text, "/%s%s", SPR_LONG_TEXT_GROUP, spr_bytes_text(path));
    open_window(&decoder->long_text, file, &decoder->text, H5T_NATIVE_UINT8); /* most columns have none */
    return open_window(&decoder->values, file, path, H5I_INVALID_HID);
}

static void decoder_close(column_decoder *decoder) {
    close_window(&decoder->values);
    close_window(&decoder->denominators);
    close_window(&decoder->long_text);
    spr_bytes_free(&decoder->text);
    free(decoder);
}

static column_decoder *decoder_open(hid_t file, const char *table, const char *column) {
    column_decoder *decoder = SPR_NEW(column_decoder, .values = closed_window, .denominators = closed_window,
                                      .long_text = closed_window);
    SPR_AUTO(spr_bytes) path = spr_bytes_format("/%s/%s", table, column);
    bool ok = read_encoding(decoder, file, &path) && open_windows(decoder, file, &path);
    if (!ok) decoder_close(decoder);
    return ok ? decoder : NULL;
}

static spr_type decoder_type(const column_decoder *decoder) {
    if (decoder->encoding == SPR_AS_FRACTION && decoder->is_whole) return SPR_EXTENDED;
    return decoder->encoding == SPR_AS_DECIMAL ? SPR_INTEGER : (spr_type)decoder->encoding;
}

static bool follow_reference(column_decoder *decoder, spr_cell *cell) {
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

static bool get_text(column_decoder *decoder, const char *text, spr_cell *cell) {
    *cell = (spr_cell){.known = true, .text = text, .length = strnlen(text, decoder->values.item_size)};
    if (decoder->encoding != SPR_AS_LABEL && cell->length == 1 && *text == '?') *cell = (spr_cell){0};
    return *text != SPR_LONG_TEXT_MARK || follow_reference(decoder, cell);
}

/* One huge number makes text of its whole column, but only the huge ones are text in a cell. */
static bool get_decimal(column_decoder *decoder, const char *text, spr_cell *cell) {
    char digits[24];
    if (!get_text(decoder, text, cell)) return false;
    if (!cell->known || cell->length >= sizeof digits) return true;
    snprintf(digits, sizeof digits, "%.*s", (int)cell->length, cell->text);
    errno = 0;
    int64_t number = strtoll(digits, NULL, 10);
    if (!errno) *cell = spr_cell_integer(number);
    return true;
}

/* The cell's text is valid until the next call. */
static bool decoder_get(column_decoder *decoder, uint64_t row, spr_cell *cell) {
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

/* ---- Files and their tables ---- */

struct spr_result_file {
    const char *path;
    hid_t id;
    SPR_VECTOR(spr_fact) facts;
};

struct spr_stored_table {
    const spr_result_file *file;
    char *name;
    spr_bytes shown;
    spr_texts names;
    size_t count; /* columns opened */
    spr_column *columns;
    column_decoder **decoders;
    spr_cell *cells;
};

/* HDF5 reads the variable once, when it is first called. It overrides what a file access list says, so a
 * site's setting must not stand; and before 1.10.7 it is the only way. */
void spr_result_files_prepare(void) {
    setenv("HDF5_USE_FILE_LOCKING", "FALSE", 1);
    H5dont_atexit(); /* its clean-up crashes on a file that could not be closed */
}

static herr_t note_fact(hid_t root, const char *name, const H5A_info_t *info SPR_UNUSED, void *context) {
    spr_result_file *file = context;
    SPR_AUTO(spr_bytes) value = {0};
    if (spr_h5_get_attribute(root, name, &value))
        *SPR_PUSH(&file->facts) =
            (spr_fact){spr_copy_text(name, strlen(name)), spr_copy_text(spr_bytes_text(&value), value.size)};
    return 0;
}

static bool check_signature(const char *path, spr_error *error) {
    static const char signature[] = "\211HDF\r\n\032\n";
    char start[sizeof signature] = "";
    FILE *stream = fopen(path, "rb");
    int cause = !stream || (fread(start, sizeof start - 1, 1, stream) != 1 && ferror(stream)) ? errno : 0;
    if (stream) fclose(stream);
    if (cause) return spr_fail(error, SPR_BAD_INPUT, "cannot read '%.400s': %s", path, strerror(cause));
    return strcmp(start, signature) == 0 ||
           spr_fail(error, SPR_BAD_INPUT, "'%.400s' is not an HDF5 file", path);
}

/* A file need not have this checksum. */
static bool check_question(const spr_result_file *file, spr_error *error) {
    const char *stored = spr_result_file_fact(file, "question_checksum");
    SPR_AUTO(spr_bytes) right = {0};
    spr_question_checksum(spr_result_file_fact(file, "question"), &right);
    return !*stored || strcmp(stored, spr_bytes_text(&right)) == 0 ||
           spr_fail(error, SPR_FAILED,
                    "'%.400s' is damaged or edited: its question differs from its checksum", file->path);
}

static bool check_format(spr_result_file *file, spr_error *error) {
    /* A file that another program has copied may have lost the order of creation. */
    if (file->id < 0 || (H5Aiterate2(file->id, H5_INDEX_CRT_ORDER, H5_ITER_INC, NULL, note_fact, file) < 0 &&
                         H5Aiterate2(file->id, H5_INDEX_NAME, H5_ITER_INC, NULL, note_fact, file) < 0))
        return spr_fail(error, SPR_FAILED, "'%.400s' is damaged or cut short", file->path);
    long version = strtol(spr_result_file_fact(file, "format_version"), NULL, 10);
    if (version > SPR_FORMAT_VERSION)
        return spr_fail(error, SPR_BAD_INPUT,
                        "'%.400s' has format version %ld and needs a newer sprague; this one reads up to %d",
                        file->path, version, SPR_FORMAT_VERSION);
    if (version >= 1 && *spr_result_file_fact(file, "table")) return check_question(file, error);
    if (H5Aexists(file->id, "question") > 0)
        return spr_fail(error, SPR_FAILED, "'%.400s' is damaged", file->path);
    return spr_fail(error, SPR_BAD_INPUT, "'%.400s' is not a sprague result file", file->path);
}

spr_result_file *spr_result_file_open(const char *path, spr_error *error) {
    if (!check_signature(path, error)) return NULL;
    spr_result_file *file = spr_alloc(1, sizeof *file);
    SPR_AUTO(spr_h5_id) access = spr_h5_file_access();
    *file = (spr_result_file){.path = path, .id = H5Fopen(path, H5F_ACC_RDONLY, access)};
    if (check_format(file, error)) return file;
    spr_result_file_close(file);
    return NULL;
}

bool spr_result_file_probe(const char *path, spr_error *error) {
    return check_signature(path, error) && spr_h5_read_isolated(path, NULL, &(spr_bytes){0}, error);
}

spr_result_file *spr_result_file_probe_and_open(const char *path, spr_error *error) {
    return spr_result_file_probe(path, error) ? spr_result_file_open(path, error) : NULL;
}

void spr_result_file_close(spr_result_file *file) {
    for (size_t i = 0; i < file->facts.count; i++)
        spr_free_all((char *)file->facts.items[i].name, (char *)file->facts.items[i].value);
    free(file->facts.items);
    spr_h5_close(file->id);
    free(file);
}

const spr_fact *spr_result_file_facts(const spr_result_file *file, size_t *count) {
    *count = file->facts.count;
    return file->facts.items;
}

const char *spr_result_file_fact(const spr_result_file *file, const char *name) {
    for (size_t i = 0; i < file->facts.count; i++)
        if (strcmp(file->facts.items[i].name, name) == 0) return file->facts.items[i].value;
    return "";
}

static herr_t note_member(hid_t group SPR_UNUSED, const char *name, const H5L_info_t *info SPR_UNUSED,
                          void *context) {
    if (strcmp(name, SPR_LONG_TEXT_GROUP) != 0)
        *SPR_PUSH((spr_texts *)context) = spr_copy_text(name, strlen(name));
    return 0;
}

static bool list_members(hid_t group, spr_texts *names) {
    return H5Literate(group, H5_INDEX_CRT_ORDER, H5_ITER_INC, NULL, note_member, names) >= 0 ||
           (!names->count && H5Literate(group, H5_INDEX_NAME, H5_ITER_INC, NULL, note_member, names) >= 0);
}

static char *find_table(const spr_result_file *file, const char *name, spr_error *error) {
    SPR_AUTO(spr_texts) tables = {0};
    list_members(file->id, &tables);
    char *const *found = spr_names_find((spr_names){"table", tables.items, tables.count, sizeof(char *)},
                                        name + (*name == '/'), error);
    char *copy = found ? spr_copy_text(*found, strlen(*found)) : NULL;
    if (!found) spr_error_locate(error, "'%s'", file->path);
    return copy;
}

static bool damaged(const spr_stored_table *table, const char *column, spr_error *error) {
    if (!spr_h5_has_deflate()) return spr_h5_refuse_deflated(table->file->path, error);
    return spr_fail(error, SPR_FAILED, "'%.400s' is damaged: cannot read /%s/%s", table->file->path,
                    table->name, column);
}

static bool open_columns(spr_stored_table *table, spr_error *error) {
    hid_t group = H5Gopen2(table->file->id, table->name, H5P_DEFAULT);
    bool ok = group >= 0 && spr_h5_get_attribute(group, "columns", &table->shown) &&
              list_members(group, &table->names);
    spr_h5_close(group);
    spr_bytes_text(&table->shown);
    if (!ok || !table->names.count) return damaged(table, "", error);
    table->columns = spr_alloc(table->names.count, sizeof *table->columns);
    table->decoders = spr_alloc(table->names.count, sizeof(column_decoder *));
    table->cells = spr_alloc(table->names.count, sizeof *table->cells);
    for (size_t i = 0; i < table->names.count; i++) {
        const char *name = table->names.items[i];
        column_decoder *decoder = decoder_open(table->file->id, table->name, name);
        if (!decoder) return damaged(table, name, error);
        table->decoders[table->count++] = decoder;
        if (decoder->values.length != spr_stored_table_rows(table)) return damaged(table, name, error);
        spr_bytes shown = {0};
        spr_put_replaced(&shown, name, SPR_STORED_SLASH, "/");
        table->columns[i] = (spr_column){.name = spr_bytes_text(&shown), .type = decoder_type(decoder)};
        free(table->names.items[i]);
        table->names.items[i] = (char *)shown.data;
    }
    return true;
}

spr_stored_table *spr_stored_table_open(spr_result_file *file, const char *name, spr_error *error) {
    const char *usual = spr_result_file_fact(file, "table");
    char *found = name ? find_table(file, name, error) : spr_copy_text(usual, strlen(usual));
    if (!found) return NULL;
    spr_stored_table *table = SPR_NEW(spr_stored_table, .file = file, .name = found);
    if (open_columns(table, error)) return table;
    spr_stored_table_close(table);
    return NULL;
}

void spr_stored_table_close(spr_stored_table *table) {
    for (size_t i = 0; i < table->count; i++) decoder_close(table->decoders[i]);
    spr_texts_free(&table->names);
    spr_bytes_free(&table->shown);
    spr_free_all(table->columns, (void *)table->decoders, table->cells, table->name, table);
}

spr_schema spr_stored_table_schema(const spr_stored_table *table) {
    return (spr_schema){table->columns, table->count};
}
uint64_t spr_stored_table_rows(const spr_stored_table *table) { return table->decoders[0]->values.length; }
const char *spr_stored_table_shown(const spr_stored_table *table) { return (const char *)table->shown.data; }

bool spr_stored_table_is_usual(const spr_stored_table *table) {
    return strcmp(table->name, spr_result_file_fact(table->file, "table")) == 0;
}

const spr_cell *spr_stored_table_cell(spr_stored_table *table, uint64_t row, size_t column,
                                      spr_error *error) {
    if (decoder_get(table->decoders[column], row, &table->cells[column])) return &table->cells[column];
    damaged(table, table->columns[column].name, error);
    return NULL;
}

const spr_cell *spr_stored_table_row(spr_stored_table *table, uint64_t row, spr_error *error) {
    for (size_t i = 0; i < table->count; i++)
        if (!spr_stored_table_cell(table, row, i, error)) return NULL;
    return table->cells;
}
