#include "io/feed/layout.h"

#include <inttypes.h>

static void put_part(spr_reader part, spr_bytes *bytes) {
    spr_bytes_put_number(bytes, part.left);
    spr_bytes_put(bytes, part.at, part.left);
}

static spr_reader take_part(spr_reader *bytes) {
    size_t size = spr_reader_number(bytes);
    const uint8_t *at = spr_reader_take(bytes, size);
    return (spr_reader){.at = at, .left = at ? size : 0};
}

void spr_heading_write(spr_chunk_kind kind, const spr_heading *heading, spr_bytes *chunk) {
    spr_bytes_put_number(chunk, kind);
    spr_bytes_put_string(chunk, heading->place);
    spr_bytes_put_number(chunk, heading->line);
    spr_bytes_put_string(chunk, heading->position);
    spr_bytes_put_numbers(chunk, heading->options.format, heading->options.vertices,
                          heading->options.directed + 2U * heading->options.weights);
    put_part(heading->notes, chunk);
}

spr_chunk_kind spr_heading_read(spr_reader *chunk, spr_heading *heading) {
    uint64_t kind = spr_reader_number(chunk);
    heading->place = spr_reader_string(chunk, NULL);
    heading->line = spr_reader_number(chunk);
    heading->position = spr_reader_string(chunk, NULL);
    heading->options = (spr_read_options){.format = (spr_input_format)spr_reader_number(chunk)};
    heading->options.vertices = (spr_numbering)spr_reader_number(chunk);
    uint64_t kind_of_edges = spr_reader_number(chunk);
    heading->options.directed = kind_of_edges % 2;
    heading->options.weights = (spr_weighting)(kind_of_edges / 2);
    heading->notes = take_part(chunk);
    return (spr_chunk_kind)spr_min(kind, SPR_CHUNK_KINDS);
}

void spr_piece_write(spr_piece piece, spr_bytes *chunk) {
    const spr_class_name name = spr_class_name_of(piece.of);
    spr_bytes_put_string(chunk, spr_is_restricted(piece.of.generator) ? name.text : piece.of.generator->name);
    spr_bytes_put_numbers(chunk, piece.of.order, piece.index, piece.count);
}

spr_piece spr_piece_read(spr_reader *chunk) {
    SPR_AUTO(spr_bytes) name = spr_bytes_format("%s", spr_reader_string(chunk, NULL));
    uint64_t order = spr_reader_number(chunk);
    if (!strchr(spr_bytes_text(&name), '(')) spr_bytes_printf(&name, "(%" PRIu64 ")", order);
    spr_piece piece = {.index = spr_reader_number(chunk)};
    piece.count = spr_reader_number(chunk);
    bool ok = spr_class_named(spr_bytes_text(&name), &piece.of) && piece.index < piece.count;
    return ok ? piece : (spr_piece){.count = 1};
}

void spr_graph_note_write(spr_parsed *parsed, uint64_t line, spr_bytes *notes) {
    spr_bytes_put_number(notes, line);
    spr_bytes_put_string(notes, spr_bytes_text(&parsed->flaw.text));
    spr_bytes_put_number(notes, parsed->flaw.line);
    spr_bytes_put_string(notes, spr_bytes_text(&parsed->weight.text));
    spr_bytes_put_number(notes, parsed->weight.line);
    SPR_AUTO(spr_bytes) names = {0};
    spr_vertex_names_write(&parsed->names, &names);
    put_part(spr_reader_of(&names), notes);
}

spr_graph_note spr_graph_note_read(spr_reader *notes) {
    spr_graph_note note = {.line = spr_reader_number(notes)};
    note.flaw = spr_reader_string(notes, NULL);
    note.flaw_line = spr_reader_number(notes);
    note.weight = spr_reader_string(notes, NULL);
    note.weight_line = spr_reader_number(notes);
    note.names = take_part(notes);
    return note;
}

bool spr_place_locate(const char *place, uint64_t line, spr_error *error) {
    if (!line) return spr_error_locate(error, "%s", place);
    return spr_error_locate(error, "%s, line %" PRIu64, place, line);
}
