#include "io/graphs/layout.h"

#include <inttypes.h>

void spr_heading_write(spr_chunk_kind kind, const spr_heading *heading, spr_bytes *chunk) {
    spr_bytes_put_number(chunk, kind);
    spr_bytes_put_string(chunk, heading->place);
    spr_bytes_put_number(chunk, heading->line);
    spr_bytes_put_string(chunk, heading->position);
    spr_bytes_put_string(chunk, heading->flaw);
    spr_bytes_put_number(chunk, heading->flaw_line);
    spr_bytes_put_number(chunk, heading->directed);
}

spr_chunk_kind spr_heading_read(spr_reader *chunk, spr_heading *heading) {
    uint64_t kind = spr_reader_number(chunk);
    heading->place = spr_reader_string(chunk, NULL);
    heading->line = spr_reader_number(chunk);
    heading->position = spr_reader_string(chunk, NULL);
    heading->flaw = spr_reader_string(chunk, NULL);
    heading->flaw_line = spr_reader_number(chunk);
    heading->directed = spr_reader_number(chunk);
    return (spr_chunk_kind)spr_min(kind, SPR_CHUNK_KINDS);
}

bool spr_place_locate(const char *place, uint64_t line, spr_error *error) {
    if (!line) return spr_error_locate(error, "%s", place);
    return spr_error_locate(error, "%s, line %" PRIu64, place, line);
}
