/* Private to io/hdf5: the names and constants of the file format (docs/hdf5.md), and small HDF5 helpers.
 * These return false or a negative id on failure, with errno set if the system was the cause. */
#pragma once

#include <hdf5.h>

#include "base/bytes.h"
#include "base/memory.h"

enum {
    SPR_FORMAT_VERSION = 1,
    SPR_WIDEST_TEXT = 1024, /* a longer cell goes to the long text of its column */
    SPR_UNKNOWN_BOOLEAN = -1,
};
#define SPR_UNKNOWN_INTEGER INT64_MIN
#define SPR_LONG_TEXT_GROUP "long_text"
#define SPR_LONG_TEXT_MARK '#'
#define SPR_NUMERATOR_SUFFIX "_numerator"
#define SPR_DENOMINATOR_SUFFIX "_denominator"
#define SPR_WHOLE_ATTRIBUTE "whole" /* marks a column of fractions as one of SPR_EXTENDED */
#define SPR_STORED_SLASH                                                                                     \
    "\u00f7" /* a name such as grundy/edges has this, since a slash would make it a path */

/* The `encoding` attribute of a dataset. The first five match spr_type. */
typedef enum spr_encoding {
    SPR_AS_LABEL,
    SPR_AS_TEXT,
    SPR_AS_INTEGER,
    SPR_AS_BOOLEAN,
    SPR_AS_FRACTION,
    SPR_AS_DECIMAL,
    SPR_ENCODINGS,
} spr_encoding;

extern const char *const spr_encoding_names[SPR_ENCODINGS];

/* Appends the text with each `from` turned into `to`. */
void spr_put_replaced(spr_bytes *out, const char *text, const char *from, const char *to);

/* A file access list without locking, after readying the library. */
hid_t spr_h5_file_access(void);

/* HDF5 2.0 can be built without the deflate filter. It then writes files uncompressed, and cannot read
 * compressed ones. */
bool spr_h5_has_deflate(void);
bool spr_h5_refuse_deflated(const char *path, spr_error *error);

/* Closes an id of any kind. A negative one is left alone, and counts as a failure. */
bool spr_h5_close(hid_t id);

/* For SPR_AUTO. */
typedef hid_t spr_h5_id;
static inline void spr_h5_id_free(const spr_h5_id *id) { spr_h5_close(*id); }

/* Types that the caller closes. A `width` of H5T_VARIABLE suits attributes. */
hid_t spr_h5_text_type(size_t width);
hid_t spr_h5_boolean_type(bool with_unknown);

/* `value` has the given type, which is closed afterwards. */
bool spr_h5_put_attribute(hid_t object, const char *name, hid_t type, const void *value);
bool spr_h5_put_text(hid_t object, const char *name, const char *text);

/* Appends the attribute as it prints. */
bool spr_h5_get_attribute(hid_t object, const char *name, spr_bytes *text);

/* Reads `count` items of a one-dimensional dataset. */
bool spr_h5_read(hid_t dataset, hid_t type, uint64_t first, uint64_t count, void *items);

/* Appends the attribute question_checksum. */
void spr_question_checksum(const char *question, spr_bytes *text);

typedef SPR_VECTOR(char *) spr_texts;

/* Frees the texts too. */
void spr_texts_free(spr_texts *texts);

/* Appends the checksum of the whole file. `lines` has "PATH CHECKSUM\n" for each dataset, and gets sorted. */
void spr_root_checksum(spr_texts *lines, spr_bytes *text);
