#include "io/hdf5/format.h"

#include "base/hash.h"

const char *const spr_encoding_names[SPR_ENCODINGS] = {"label",   "text",     "integer",
                                                       "boolean", "fraction", "decimal"};

void spr_put_replaced(spr_bytes *out, const char *text, const char *from, const char *to) {
    for (const char *found = NULL; (found = strstr(text, from)); text = found + strlen(from))
        spr_bytes_printf(out, "%.*s%s", (int)(found - text), text, to);
    spr_bytes_put_text(out, text);
}

/* Some Lustre mounts refuse locks, and a file never changes once it has its name. */
hid_t spr_h5_file_access(void) {
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
#if H5_VERSION_GE(1, 12, 1) || (H5_VERSION_GE(1, 10, 7) && H5_VERSION_LE(1, 10, 99))
    H5Pset_file_locking(access, false, true);
#endif
    return access;
}

bool spr_h5_has_deflate(void) { return H5Zfilter_avail(H5Z_FILTER_DEFLATE) > 0; }

bool spr_h5_refuse_deflated(const char *path, spr_error *error) {
    return spr_fail(
        error, SPR_FAILED,
        "cannot read '%.400s': it is compressed or damaged, and this HDF5 library was built without the "
        "deflate filter; load one that has it",
        path);
}

bool spr_h5_close(hid_t id) { return id >= 0 && H5Idec_ref(id) >= 0; }

static hid_t keep_if(bool ok, hid_t id) {
    if (!ok) spr_h5_close(id);
    return ok ? id : H5I_INVALID_HID;
}

hid_t spr_h5_text_type(size_t width) {
    hid_t type = H5Tcopy(H5T_C_S1);
    return keep_if(H5Tset_size(type, width) >= 0 && H5Tset_cset(type, H5T_CSET_UTF8) >= 0 &&
                       H5Tset_strpad(type, width == H5T_VARIABLE ? H5T_STR_NULLTERM : H5T_STR_NULLPAD) >= 0,
                   type);
}

hid_t spr_h5_boolean_type(bool with_unknown) {
    const int8_t no = 0, yes = 1, unknown = SPR_UNKNOWN_BOOLEAN;
    hid_t type = H5Tenum_create(H5T_STD_I8LE);
    return keep_if(H5Tenum_insert(type, "FALSE", &no) >= 0 && H5Tenum_insert(type, "TRUE", &yes) >= 0 &&
                       (!with_unknown || H5Tenum_insert(type, "UNKNOWN", &unknown) >= 0),
                   type);
}

bool spr_h5_put_attribute(hid_t object, const char *name, hid_t type, const void *value) {
    hid_t space = H5Screate(H5S_SCALAR),
          attribute = H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    bool ok = attribute >= 0 && H5Awrite(attribute, type, value) >= 0;
    ok = spr_h5_close(attribute) && ok;
    spr_h5_close(space);
    spr_h5_close(type);
    return ok;
}

bool spr_h5_put_text(hid_t object, const char *name, const char *text) {
    return spr_h5_put_attribute(object, name, spr_h5_text_type(H5T_VARIABLE), (const void *)&text);
}

static bool get_string(hid_t attribute, hid_t type, spr_bytes *text) {
    if (H5Tis_variable_str(type) > 0) {
        char *value = NULL;
        if (H5Aread(attribute, type, (void *)&value) < 0) return false;
        if (value) spr_bytes_put_text(text, value);
        H5free_memory(value);
        return true;
    }
    SPR_AUTO_FREE char *value = spr_alloc(H5Tget_size(type) + 1, 1);
    bool ok = H5Aread(attribute, type, value) >= 0;
    spr_bytes_put_text(text, value);
    return ok;
}

static bool get_value(hid_t attribute, hid_t type, spr_bytes *text) {
    H5T_class_t class = H5Tget_class(type);
    if (class == H5T_STRING) return get_string(attribute, type, text);
    int64_t integer = 0;
    double real = 0;
    if (class == H5T_FLOAT ? H5Aread(attribute, H5T_NATIVE_DOUBLE, &real) < 0
                           : H5Aread(attribute, H5T_NATIVE_INT64, &integer) < 0)
        return false;
    if (class == H5T_FLOAT)
        spr_bytes_printf(text, "%.3f", real);
    else if (class == H5T_ENUM)
        spr_bytes_put_text(text, integer ? "yes" : "no");
    else
        spr_bytes_put_decimal(text, integer);
    return true;
}

bool spr_h5_get_attribute(hid_t object, const char *name, spr_bytes *text) {
    hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
    if (attribute < 0) return false;
    SPR_AUTO(spr_h5_id) type = H5Aget_type(attribute), space = H5Aget_space(attribute);
    bool ok = H5Sget_simple_extent_npoints(space) == 1 && get_value(attribute, type, text);
    spr_h5_close(attribute);
    return ok;
}

bool spr_h5_read(hid_t dataset, hid_t type, uint64_t first, uint64_t count, void *items) {
    hsize_t start = first, length = count;
    SPR_AUTO(spr_h5_id) in_memory = H5Screate_simple(1, &length, NULL), in_file = H5Dget_space(dataset);
    return H5Sget_simple_extent_ndims(in_file) == 1 &&
           H5Sselect_hyperslab(in_file, H5S_SELECT_SET, &start, NULL, &length, NULL) >= 0 &&
           H5Dread(dataset, type, in_memory, in_file, H5P_DEFAULT, items) >= 0;
}

void spr_question_checksum(const char *question, spr_bytes *text) {
    spr_digest_print(XXH3_128bits(question, strlen(question)), text);
}

void spr_texts_free(spr_texts *texts) {
    for (size_t i = 0; i < texts->count; i++) free(texts->items[i]);
    free((void *)texts->items);
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void spr_root_checksum(spr_texts *lines, spr_bytes *text) {
    if (lines->count) qsort((void *)lines->items, lines->count, sizeof(char *), compare_lines);
    SPR_AUTO(spr_bytes) all = {0};
    for (size_t i = 0; i < lines->count; i++) spr_bytes_put_text(&all, lines->items[i]);
    spr_digest_print(XXH3_128bits(spr_bytes_text(&all), all.size), text);
}
