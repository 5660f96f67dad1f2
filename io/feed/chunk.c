#include "io/feed/chunk.h"

#include "base/hash.h"
#include "io/feed/layout.h"
#include "io/formats/lines.h"
#include "io/formats/printed.h"
#include "io/formats/weights.h"
#include "io/graphs/evaluate.h"
#include "io/graphs/flaw.h"
#include "io/graphs/graph6.h"
#include "solver/graph/keys/automorphisms.h"

struct spr_chunk_reader {
    spr_chunk_kind kind;
    spr_heading heading;
    spr_reader body;
    uint64_t line; /* of the last graph */
    spr_line_format format;
    spr_expression range;
    uint64_t next, end;     /* combinations of the range */
    uint64_t first_n, step; /* for a chunk of terms: the values of n */
    spr_generation generation;

    spr_input last;
    bool derived; /* the last graph's label says more than its place does */
    spr_graph graph;
    spr_edges edges;
    spr_line_parts parts;
    spr_graph_note note; /* of the last graph, if the chunk has notes */
    spr_parsed parsed;   /* also holds the vertex names of the last graph */
    spr_bytes label, flaw;
};

spr_chunk_reader *spr_chunk_reader_create(void) { return spr_alloc(1, sizeof(spr_chunk_reader)); }

void spr_chunk_reader_destroy(spr_chunk_reader *reader) {
    if (!reader) return;
    spr_generation_stop(&reader->generation);
    spr_expression_free(&reader->range);
    spr_graph_free(&reader->graph);
    free(reader->edges.items);
    spr_line_parts_free(&reader->parts);
    spr_parsed_free(&reader->parsed);
    spr_bytes_free_all(&reader->label, &reader->flaw);
    free(reader);
}

static bool damaged(spr_error *error) { return spr_fail(error, SPR_FAILED, "a chunk of graphs is damaged"); }

static bool open_piece(spr_chunk_reader *reader, spr_error *error) {
    spr_piece piece = spr_piece_read(&reader->body);
    if (!piece.of.generator) return damaged(error);
    return spr_generation_start(&reader->generation, piece, error) ||
           spr_chunk_locate(reader, SPR_AT_GRAPH, error);
}

static bool is_range(const spr_chunk_reader *reader) {
    return reader->kind == SPR_CHUNK_RANGE || reader->kind == SPR_CHUNK_TERMS;
}

static bool open_range(spr_chunk_reader *reader, spr_error *error) {
    if (!spr_expression_parse(spr_reader_string(&reader->body, NULL), &reader->range, error))
        return damaged(error);
    reader->next = spr_reader_number(&reader->body);
    reader->end = reader->next + spr_reader_number(&reader->body);
    reader->first_n = reader->kind == SPR_CHUNK_TERMS ? spr_reader_number(&reader->body) : 0;
    reader->step = reader->first_n ? spr_reader_number(&reader->body) : 0;
    return true;
}

bool spr_chunk_open(spr_chunk_reader *reader, spr_reader chunk, spr_error *error) {
    spr_generation_stop(&reader->generation);
    spr_expression_free(&reader->range);
    reader->kind = spr_heading_read(&chunk, &reader->heading);
    reader->line = reader->heading.line;
    reader->derived = false;
    reader->note = (spr_graph_note){0};
    reader->parsed.options = &reader->heading.options;
    if (reader->kind == SPR_CHUNK_LINES) {
        reader->format = spr_line_format_read(&chunk);
        reader->line--;
    }
    reader->body = chunk;
    if (reader->kind == SPR_CHUNK_PIECE && !open_piece(reader, error)) return false;
    if (is_range(reader) && !open_range(reader, error)) return false;
    return (reader->kind != SPR_CHUNK_KINDS && !reader->body.overrun) || damaged(error);
}

static void label_as(spr_chunk_reader *reader, const char *text, size_t length) {
    reader->last.label = text;
    reader->last.label_length = length;
}

static void label_as_built(spr_chunk_reader *reader) {
    label_as(reader, spr_bytes_text(&reader->label), reader->label.size);
}

static bool read_expression(spr_chunk_reader *reader, const spr_expression *expression, spr_error *error) {
    spr_expression_print(expression, false, &reader->label);
    label_as_built(reader);
    if (reader->heading.options.directed)
        return spr_expression_build_directed(expression, &reader->graph, &reader->flaw, error);
    return spr_expression_build(expression, &reader->graph, &reader->flaw, error);
}

/* nauty's formats have no brackets, and a colon only at their start or after their header. */
static bool read_graph(spr_chunk_reader *reader, const char *text, size_t length, spr_error *error) {
    if (*text == '>' || *text == ':' || *text == '&' || !strpbrk(text, "(:")) {
        const char *header_end = *text == '>' ? strstr(text, "<<") : NULL,
                   *bare = header_end ? header_end + 2 : text;
        label_as(reader, bare, length - (size_t)(bare - text));
        return spr_graph6_read(text, length, &reader->graph, &reader->edges, &reader->flaw, error);
    }
    SPR_AUTO(spr_expression) expression = {0};
    return spr_expression_parse(text, &expression, error) && read_expression(reader, &expression, error);
}

static bool read_printed(spr_chunk_reader *reader, spr_slice text, spr_error *error) {
    spr_parsed *parsed = &reader->parsed;
    if (!spr_printed_read(text, parsed, error)) return false;
    spr_parsed_build(parsed, &reader->graph);
    if (parsed->flaw.text.size) reader->last.flaw = spr_bytes_text(&parsed->flaw.text);
    if (parsed->weight.text.size) reader->last.weight = spr_bytes_text(&parsed->weight.text);
    spr_weighted_label(parsed, &reader->graph, &reader->label);
    label_as_built(reader);
    return true;
}

static bool read_line(spr_chunk_reader *reader, const char *line, size_t length, spr_error *error) {
    const spr_read_options *options = &reader->heading.options;
    spr_line_parts *parts = &reader->parts;
    label_as(reader, line, length);
    if (!reader->format.columns && options->format != SPR_INPUT_PD &&
        spr_graph6_read_small(line, length, &reader->graph))
        return true;
    if (!spr_line_split(line, &reader->format, options, parts, error)) return false;
    if (parts->position.size) reader->last.position = spr_bytes_text(&parts->position);
    spr_slice graph = {spr_bytes_text(&parts->graph), parts->graph.size};
    if (spr_printed_begins(graph)) return read_printed(reader, graph, error);
    bool ok = read_graph(reader, graph.at, graph.length, error);
    if (!parts->name.size) return ok;
    label_as(reader, spr_bytes_text(&parts->name), parts->name.size);
    return ok || spr_error_locate(error, "%.100s", reader->last.label);
}

static bool read_generated(spr_chunk_reader *reader, const char *line, size_t length, spr_error *error) {
    if (!spr_generation_read(&reader->generation, line, length, &reader->graph, &reader->edges, error))
        return false;
    if (reader->graph.surplus.count) spr_flaw_note_edge(*reader->graph.surplus.items, false, &reader->flaw);
    label_as(reader, line, length);
    if (*line == ':' || reader->generation.piece.of.generator->by_edges) {
        spr_multigraph_write(&reader->graph, &reader->label);
        label_as_built(reader);
    }
    return true;
}

/* Moves to the next graph, and gives its text, which is empty in a range; or NULL after the last. */
static bool advance(spr_chunk_reader *reader, const char **text, size_t *length, spr_error *error) {
    *text = NULL;
    *length = 0;
    reader->derived = false;
    if (reader->kind == SPR_CHUNK_PIECE) return spr_generation_next(&reader->generation, text, length, error);
    if (is_range(reader)) {
        if (reader->next < reader->end) *text = "", reader->next++;
        return true;
    }
    while (reader->body.left && !*length) {
        const char *line = spr_reader_string(&reader->body, length);
        if (reader->body.overrun) return damaged(error);
        reader->line += reader->kind == SPR_CHUNK_LINES;
        if (*length) *text = line;
    }
    if (*text && reader->heading.notes.left) {
        reader->note = spr_graph_note_read(&reader->heading.notes);
        reader->line = reader->note.line;
    }
    return true;
}

/* The note names a flaw as the file wrote it, where the label has only numbers. */
static void take_note(spr_chunk_reader *reader) {
    spr_graph_note note = reader->note;
    reader->flaw.size = 0;
    reader->last.flaw = *note.flaw ? note.flaw : NULL;
    reader->last.weight = *note.weight ? note.weight : NULL;
    spr_vertex_names_read(&note.names, &reader->parsed.names);
}

static bool read_current(spr_chunk_reader *reader, const char *text, size_t length, spr_error *error) {
    if (reader->kind == SPR_CHUNK_LINES) return read_line(reader, text, length, error);
    if (reader->kind == SPR_CHUNK_PIECE) return reader->derived = read_generated(reader, text, length, error);
    if (reader->kind == SPR_CHUNK_LISTED) {
        bool ok = read_graph(reader, text, length, error);
        reader->derived = reader->label.size > 0 && !reader->note.flaw;
        if (reader->note.flaw) take_note(reader);
        return ok;
    }
    reader->derived = spr_expression_count(&reader->range) > 1;
    spr_expression_seek(&reader->range, reader->next - 1);
    reader->last.n = reader->first_n + (reader->next - 1) * reader->step;
    if (reader->last.n) spr_expression_grow(&reader->range, reader->last.n);
    return read_expression(reader, &reader->range, error);
}

bool spr_chunk_next(spr_chunk_reader *reader, spr_input *input, spr_error *error) {
    const char *text = NULL;
    size_t length = 0;
    *input = (spr_input){0};
    if (!advance(reader, &text, &length, error)) return spr_chunk_locate(reader, SPR_AT_GRAPH, error);
    if (!text) return true;
    const spr_heading *shared = &reader->heading;
    reader->last = (spr_input){.graph = &reader->graph,
                               .position = *shared->position ? shared->position : NULL,
                               .names = &reader->parsed.names};
    spr_vertex_names_clear(&reader->parsed.names);
    reader->label.size = reader->flaw.size = 0;
    if (!read_current(reader, text, length, error)) return spr_chunk_locate(reader, SPR_AT_GRAPH, error);
    if (reader->flaw.size) reader->last.flaw = spr_bytes_text(&reader->flaw);
    *input = reader->last;
    return true;
}

void spr_chunk_drop_surplus(spr_chunk_reader *reader) { spr_graph_drop_surplus(&reader->graph); }

bool spr_chunk_skip(spr_chunk_reader *reader, uint64_t count, uint64_t *skipped, spr_error *error) {
    for (*skipped = 0; *skipped < count; ++*skipped) {
        const char *text = NULL;
        size_t length = 0;
        if (!advance(reader, &text, &length, error)) return spr_chunk_locate(reader, SPR_AT_GRAPH, error);
        if (!text) break;
    }
    return true;
}

bool spr_chunk_locate(const spr_chunk_reader *reader, spr_chunk_place place, spr_error *error) {
    if (reader->derived) spr_error_locate(error, "at %s", reader->last.label);
    if (reader->kind == SPR_CHUNK_TERMS)
        spr_error_locate(error, "at n = %llu", (unsigned long long)reader->last.n);
    uint64_t line = reader->line;
    if (reader->note.flaw && place == SPR_AT_FLAW && reader->last.flaw) line = reader->note.flaw_line;
    if (reader->note.weight && place == SPR_AT_WEIGHT && reader->last.weight) line = reader->note.weight_line;
    return spr_place_locate(reader->heading.place, line, error);
}

/* Another nauty may generate the same graphs in another order. */
uint64_t spr_chunk_stamp(spr_reader chunk, uint64_t before) {
    spr_heading heading;
    spr_chunk_kind kind = spr_heading_read(&chunk, &heading);
    const char *texts[] = {heading.position, kind == SPR_CHUNK_PIECE ? spr_nauty_version() : ""};
    for (size_t i = 0; i < SPR_COUNT(texts); i++)
        before = XXH3_64bits_withSeed(texts[i], strlen(texts[i]), before);
    return XXH3_64bits_withSeed(chunk.at, chunk.left, before + kind);
}

spr_piece spr_chunk_piece(spr_reader chunk) {
    spr_heading heading;
    return spr_heading_read(&chunk, &heading) == SPR_CHUNK_PIECE ? spr_piece_read(&chunk)
                                                                 : (spr_piece){.count = 1};
}

bool spr_chunk_piece_ended(const spr_chunk_reader *reader, uint64_t *graphs) {
    *graphs = reader->generation.graphs;
    return reader->generation.ended;
}
