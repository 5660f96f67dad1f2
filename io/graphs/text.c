#include "io/graphs/text.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "io/graphs/planar_code.h"
#include "io/unicode.h"

enum { BLOCK = 1 << 16 };

typedef enum encoding { UNKNOWN, UTF8, UTF16_LITTLE, UTF16_BIG, PLANAR_CODE } encoding;

struct spr_text {
    int descriptor;
    encoding encoding;
    bool ended, after_return;
    spr_bytes raw;         /* read, and not yet decoded */
    spr_bytes decoded;     /* followed by a zero */
    size_t taken, scanned; /* the next line begins at the one, and does not end before the other */
    uint64_t lines;
    XXH3_state_t *hash;
    spr_planar_reader planar;
    spr_error fault; /* of the next graph in planar_code, once those before it are taken */
};

static const struct signature {
    const char *start, *cause;
} signatures[] = {
    {"\x1f\x8b", "compressed with gzip; pipe it through zcat, and give - for the file"},
    {"BZh91AY", "compressed with bzip2; pipe it through bzcat, and give - for the file"},
    {"\3757zXZ", "compressed with xz; pipe it through xzcat, and give - for the file"},
    {"(\xb5/\xfd", "compressed with zstd; pipe it through zstdcat, and give - for the file"},
    {"PK\3\4", "a zip archive or a spreadsheet; unpack it, or save it as CSV"},
    {"\xd0\xcf\x11\xe0", "a spreadsheet; save it as CSV"},
    {"\211HDF", "in HDF5; the command 'show' prints a result file as text, which can be read from -"},
    {"\223NUMPY", "a binary array; write it with numpy.savetxt"},
    {SPR_PLANAR_CODE, NULL},
};

static XXH3_state_t *start_hash(void) {
    XXH3_state_t *hash = XXH3_createState();
    if (!hash) spr_fatal("out of memory for a checksum");
    XXH3_128bits_reset(hash);
    return hash;
}

static spr_digest digest_of(const XXH3_state_t *hash) {
    XXH128_hash_t digest = XXH3_128bits_digest(hash);
    return (spr_digest){digest.low64, digest.high64};
}

spr_text *spr_text_create(int descriptor) {
    spr_text *text = spr_alloc(1, sizeof *text);
    *text = (spr_text){.descriptor = descriptor, .hash = start_hash()};
    spr_bytes_text(&text->decoded);
    return text;
}

void spr_text_destroy(spr_text *text) {
    if (!text) return;
    close(text->descriptor);
    XXH3_freeState(text->hash);
    spr_bytes_free(&text->raw);
    spr_bytes_free(&text->decoded);
    free(text);
}

spr_digest spr_text_digest(const spr_text *text) { return digest_of(text->hash); }

/* Appends a block if one comes in time. Polling first also waits for the writer of a named pipe. */
static spr_text_state read_block(int descriptor, int milliseconds, spr_bytes *bytes, spr_error *error) {
    int ready = poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, milliseconds);
    if (!ready) return SPR_TEXT_STALLED;
    size_t before = bytes->size;
    ssize_t length = ready < 0 ? -1 : read(descriptor, spr_bytes_extend(bytes, BLOCK), BLOCK);
    bytes->size = before + (length > 0 ? (size_t)length : 0);
    if (length >= 0) return length ? SPR_TEXT_LINE : SPR_TEXT_ENDED;
    if (errno == EINTR || errno == EAGAIN) return SPR_TEXT_STALLED;
    spr_error_set(error, SPR_FAILED, "cannot read it: %s", strerror(errno));
    return SPR_TEXT_FAILED;
}

bool spr_digest_file(int descriptor, int copy, const char *near, spr_digest *digest, spr_error *error) {
    XXH3_state_t *hash = start_hash();
    spr_bytes block = {0};
    bool ok = true;
    for (spr_text_state state = SPR_TEXT_LINE; ok && state != SPR_TEXT_ENDED; block.size = 0) {
        state = read_block(descriptor, -1, &block, error);
        ok = state != SPR_TEXT_FAILED && (copy < 0 || spr_write_all(copy, block.data, block.size) ||
                                          spr_write_failed(near, errno, error));
        if (block.size) XXH3_128bits_update(hash, block.data, block.size);
    }
    *digest = digest_of(hash);
    XXH3_freeState(hash);
    spr_bytes_free(&block);
    return ok;
}

/* Leaves the encoding unknown while the bytes so far could still become a signature. */
static bool choose_encoding(spr_text *text, spr_error *error) {
    const uint8_t *start = text->raw.data;
    size_t size = text->raw.size;
    if (size < 2 && !text->ended) return true;
    for (size_t i = 0; size >= 2 && i < SPR_COUNT(signatures); i++) {
        size_t length = strlen(signatures[i].start);
        if (memcmp(start, signatures[i].start, spr_min(size, length)) != 0) continue;
        if (size >= length && !signatures[i].cause) return text->encoding = PLANAR_CODE, true;
        if (size >= length) return spr_fail(error, SPR_BAD_INPUT, "it is %s", signatures[i].cause);
        if (!text->ended) return true;
    }
    text->encoding = UTF8;
    if (size < 2) return true;
    if ((start[0] == 0xff && start[1] == 0xfe) || (start[0] && !start[1])) text->encoding = UTF16_LITTLE;
    if ((start[0] == 0xfe && start[1] == 0xff) || (!start[0] && start[1])) text->encoding = UTF16_BIG;
    return true;
}

static uint32_t unit_at(const spr_text *text, size_t at) {
    bool big = text->encoding == UTF16_BIG;
    return text->raw.data[at + big] | (uint32_t)text->raw.data[at + !big] << 8;
}

/* Returns how many bytes it used. A character that the file cuts short becomes a zero, which is refused. */
static size_t decode_utf16(spr_text *text) {
    size_t at = 0;
    for (; at + 2 <= text->raw.size; at += 2) {
        uint32_t point = unit_at(text, at);
        if ((point & 0xfc00) == 0xd800) {
            if (at + 4 > text->raw.size) break;
            uint32_t low = unit_at(text, at += 2);
            point = (low & 0xfc00) == 0xdc00 ? 0x10000 + ((point & 0x3ff) << 10 | (low & 0x3ff)) : 0;
        }
        spr_unicode_put(&text->decoded, point);
    }
    if (text->ended && at < text->raw.size) spr_unicode_put(&text->decoded, 0);
    return at;
}

/* Returns how many bytes it used. */
static size_t decode_planar_code(spr_text *text) {
    spr_reader bytes = spr_reader_of(&text->raw);
    spr_planar_code_read(&text->planar, &bytes, text->ended, &text->decoded, &text->fault);
    return text->raw.size - bytes.left;
}

static void drop_front(spr_bytes *bytes, size_t count) {
    if (count) memmove(bytes->data, bytes->data + count, bytes->size -= count);
}

static spr_text_state refill(spr_text *text, double deadline, spr_error *error) {
    double left = deadline - spr_now();
    size_t before = text->raw.size;
    spr_text_state state = read_block(text->descriptor, left > 0 ? (int)(left * 1000) : 0, &text->raw, error);
    if (state == SPR_TEXT_STALLED || state == SPR_TEXT_FAILED) return state;
    text->ended = state == SPR_TEXT_ENDED;
    XXH3_128bits_update(text->hash, text->raw.data + before, text->raw.size - before);
    if (text->encoding == UNKNOWN && !choose_encoding(text, error)) return SPR_TEXT_FAILED;
    drop_front(&text->decoded, text->taken);
    text->scanned -= text->taken;
    text->taken = 0;
    if (text->encoding == UTF8) spr_bytes_put(&text->decoded, text->raw.data, text->raw.size);
    if (text->encoding != UNKNOWN)
        drop_front(&text->raw, text->encoding == UTF8          ? text->raw.size
                               : text->encoding == PLANAR_CODE ? decode_planar_code(text)
                                                               : decode_utf16(text));
    spr_bytes_text(&text->decoded);
    return SPR_TEXT_LINE;
}

/* A byte-order mark may open any line, since files get concatenated. */
static spr_text_state take_line(spr_text *text, spr_line *line) {
    char *start = (char *)text->decoded.data + text->taken, *end = (char *)text->decoded.data + text->scanned;
    text->after_return = *end == '\r';
    *end = '\0';
    text->taken = text->scanned = spr_min(text->scanned + 1, text->decoded.size);
    if (*start == '\xef' && strncmp(start, "\xef\xbb\xbf", 3) == 0) start += 3;
    *line = (spr_line){start, (size_t)(end - start), ++text->lines};
    return SPR_TEXT_LINE;
}

spr_text_state spr_text_next(spr_text *text, double deadline, spr_line *line, spr_error *error) {
    for (;;) {
        const char *data = (const char *)text->decoded.data;
        if (text->after_return && text->taken < text->decoded.size) {
            text->scanned = text->taken += data[text->taken] == '\n';
            text->after_return = false;
        }
        text->scanned += strcspn(data + text->scanned, "\r\n");
        if (data[text->scanned]) return take_line(text, line);
        line->number = text->lines + 1;
        if (text->fault.status) return *error = text->fault, SPR_TEXT_FAILED;
        if (text->scanned < text->decoded.size) {
            spr_error_set(error, SPR_BAD_INPUT,
                          "this is binary data, not text; graphs are read from graph6, sparse6, "
                          "expressions, edge lists, DIMACS, matrices, PD codes and planar_code");
            return SPR_TEXT_FAILED;
        }
        if (text->scanned - text->taken > SPR_MOST_TEXT) {
            spr_error_set(error, SPR_BAD_INPUT, "too large: the limit is %d bytes in a line", SPR_MOST_TEXT);
            return SPR_TEXT_FAILED;
        }
        if (text->ended) return text->taken < text->scanned ? take_line(text, line) : SPR_TEXT_ENDED;
        line->number = 0;
        spr_text_state state = refill(text, deadline, error);
        if (state != SPR_TEXT_LINE) return state;
    }
}
