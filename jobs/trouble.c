#include "jobs/trouble.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/numbers.h"

void spr_trouble_note(spr_trouble *trouble, const char *label, size_t length) {
    if (!trouble->count++)
        snprintf(trouble->first, sizeof trouble->first, "%.*s", (int)spr_min(length, sizeof trouble->first),
                 label);
}

void spr_trouble_write(const spr_trouble *trouble, spr_bytes *bytes) {
    spr_bytes_put_number(bytes, trouble->count);
    if (trouble->count) spr_bytes_put_string(bytes, trouble->first);
}

void spr_trouble_merge(spr_trouble *trouble, spr_reader *reader) {
    uint64_t count = spr_reader_number(reader);
    if (!count) return;
    size_t length = 0;
    const char *first = spr_reader_string(reader, &length);
    spr_trouble_note(trouble, first, length);
    trouble->count += count - 1;
}

void spr_trouble_explain(const spr_trouble *trouble, const char *cause, spr_bytes *text) {
    if (!trouble->count) return;
    spr_bytes_printf(text, "%s%s", text->size ? "; " : "", trouble->first);
    if (trouble->count > 1) spr_bytes_printf(text, " and %" PRIu64 " more", trouble->count - 1);
    spr_bytes_printf(text, " %s", cause);
}
