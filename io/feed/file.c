/* Rows are gathered until the format is known, and are then cut into chunks. Checkpoints and shards record
 * where the cuts fell and a digest of each body, so neither may change from one release to the next. */
#include "io/feed/file.h"

#include "base/clock.h"
#include "base/halt.h"
#include "io/detect/detect.h"
#include "io/feed/expansion.h"
#include "io/feed/layout.h"
#include "io/feed/line_filter.h"
#include "io/formats/planar_code.h"
#include "io/formats/readers.h"
#include "io/formats/rows.h"
#include "io/formats/vertices.h"
#include "io/formats/weights.h"
#include "io/graphs/graph6.h"
#include "io/graphs/vertex_names.h"

#define PATIENCE 0.02 /* seconds */

struct spr_graph_file {
    spr_heading heading; /* has the place and the read options */
    bool steady;
    spr_planar_reader planar;
    spr_text *text;
    double deadline;
    bool ended, stalled;
    spr_error fault; /* to report next, unless its status is SPR_OK */

    spr_rows rows;
    spr_detection detection;

    uint64_t total;         /* graphs so far */
    spr_bytes chunk;        /* the chunk that is being cut; for a format of many rows, just its labels */
    uint64_t last_of_chunk; /* the chunk is full when `lines`, or for many rows `total`, reaches this */

    /* For a graph on each line. */
    size_t replayed; /* rows that detection gathered, and that have been cut since */
    spr_line_filter filter;
    spr_line_parts parts;
    uint64_t lines; /* those with a graph */
    uint64_t most_bytes, expected_line;
    spr_expansion *expansion; /* of a line with a range or a generator, which gets chunks of its own */
    uint64_t expansion_line;
    bool expands,
        uncounted; /* some line had an expansion; some expansion's graphs are missing from `total` */

    /* For a graph on many rows. */
    spr_parsed parsed;
    spr_graph graph;
    size_t checked; /* rows that are known to belong to the next graph */
    spr_bytes notes;
};

spr_graph_file *spr_graph_file_create(int descriptor, const char *place, const spr_read_options *options,
                                      spr_input_format by_extension, bool steady) {
    spr_graph_file *self =
        SPR_NEW(spr_graph_file, .heading = {.place = place, .options = *options}, .steady = steady,
                .detection = {.options = options, .by_extension = by_extension}, .parsed.options = options);
    const char *signature = options->format == SPR_INPUT_PLANAR_CODE ? ""
                            : options->format                        ? NULL
                                                                     : SPR_PLANAR_CODE;
    self->text = spr_text_create(descriptor, options->encoding,
                                 (spr_binary_format){signature, &self->planar, spr_planar_code_decode});
    return self;
}

void spr_graph_file_destroy(spr_graph_file *self) {
    if (!self) return;
    spr_text_destroy(self->text);
    spr_rows_free(&self->rows);
    spr_line_filter_free(&self->filter);
    spr_line_parts_free(&self->parts);
    spr_expansion_destroy(self->expansion);
    spr_parsed_free(&self->parsed);
    spr_graph_free(&self->graph);
    spr_bytes_free_all(&self->chunk, &self->notes);
    free(self);
}

uint64_t spr_graph_file_total(const spr_graph_file *self) { return self->total; }
bool spr_graph_file_is_counted(const spr_graph_file *self) { return !self->uncounted; }
spr_digest spr_graph_file_digest(const spr_graph_file *self) { return spr_text_digest(self->text); }

/* Locates the fault that was just set. Returns false. */
static bool fail_at(spr_graph_file *self, uint64_t line) {
    return spr_place_locate(self->heading.place, line, &self->fault);
}

/* False if the text has stalled, ended or failed. */
static bool read_line(spr_graph_file *self, spr_line *line) {
    if (self->ended) return false;
    spr_source_state state = spr_text_next(self->text, self->deadline, line, &self->fault);
    self->ended = state == SPR_SOURCE_ENDED;
    self->stalled = state == SPR_SOURCE_STALLED;
    return state == SPR_SOURCE_FAILED ? fail_at(self, line->number) : state == SPR_SOURCE_MORE;
}

/* Reads until there is another whole row, or the file has ended. False after a stall or a fault. */
static bool read_row(spr_graph_file *self) {
    spr_rows *rows = &self->rows;
    size_t whole = rows->count - rows->within_quotes;
    for (spr_line line; rows->count - rows->within_quotes == whole && read_line(self, &line);)
        if (!spr_rows_add(rows, line, &self->fault)) return fail_at(self, line.number);
    if (!self->ended || !rows->within_quotes) return !self->stalled && !self->fault.status;
    spr_error_set(&self->fault, SPR_BAD_INPUT, "a quote opens a cell and is never closed");
    return fail_at(self, spr_rows_line(rows, rows->count - 1));
}

static void detect(spr_graph_file *self) {
    spr_detection *detection = &self->detection;
    while (!detection->format && !self->ended) {
        if (!read_row(self) || !self->rows.count) return;
        if (spr_detect(detection, &self->rows, self->ended, &self->fault)) continue;
        fail_at(self, spr_rows_line(&self->rows, 0));
        return;
    }
    self->replayed = detection->headings;
    self->filter.format = detection->line_format;
    if (!detection->headings) return;
    const char *header = spr_rows_text(&self->rows, detection->headings - 1);
    self->filter.header = spr_copy_text(header, strlen(header));
}

/* Whether the chunk that is being cut takes another graph, when `graphs` of the file have been cut. */
static bool has_room(const spr_graph_file *self, uint64_t graphs, uint64_t most_bytes) {
    return !self->chunk.size ||
           (graphs < self->last_of_chunk && self->chunk.size + self->notes.size < most_bytes);
}

/* ---- A graph on each line ---- */

/* Starts the expansion if the line has a range or a generator. Faults elsewhere in the line are left to the
 * chunk's reader. */
static bool expand_line(spr_graph_file *self, spr_line line, spr_error *error) {
    spr_expression expression;
    spr_error ignored;
    if (self->filter.format.codes || !memchr(line.at, '(', line.length) ||
        !spr_line_split(line.at, &self->filter.format, &self->heading.options, &self->parts, &ignored) ||
        !spr_expression_parse(spr_bytes_text(&self->parts.graph), &expression, &ignored))
        return true;
    bool varies = spr_expression_varies(&expression);
    if (varies) self->expansion = spr_expansion_create(&expression, error);
    spr_expression_free(&expression);
    if (!self->expansion) return !varies;
    self->expansion_line = line.number;
    self->expands = true;
    self->uncounted |= !spr_expansion_is_counted(self->expansion);
    self->total += spr_expansion_total(self->expansion);
    return true;
}

static void put_line(spr_graph_file *self, spr_line line, bool empty) {
    spr_bytes *chunk = &self->chunk;
    if (!chunk->size) {
        self->heading.line = self->expected_line = line.number;
        self->last_of_chunk = self->lines + spr_chunk_quota(self->lines, SPR_CHUNK_GRAPHS);
        self->most_bytes =
            SPR_CHUNK_BYTES + strlen(self->heading.place); /* so the name cannot move the cut */
        spr_heading_write(SPR_CHUNK_LINES, &self->heading, chunk);
        spr_line_format_write(&self->filter.format, chunk);
    }
    for (; self->expected_line < line.number; self->expected_line++) spr_bytes_put_char(chunk, '\0');
    spr_bytes_put(chunk, empty ? "" : line.at, empty ? 1 : line.length + 1);
    self->expected_line++;
    self->lines += !empty;
    self->total += !empty;
}

static bool add_line(spr_graph_file *self, spr_line line, spr_error *error) {
    spr_filtered found = spr_line_filter_take(&self->filter, &line, error);
    if (found == SPR_LINE_FAULTY || (found == SPR_LINE_GRAPH && !expand_line(self, line, error)))
        return spr_place_locate(self->heading.place, line.number, error);
    if (found != SPR_LINE_HELD && !self->expansion) put_line(self, line, found == SPR_LINE_EMPTY);
    return true;
}

/* Appends the chunk that is being cut, or else the next one of an expansion, or else nothing. */
static bool take_lines(spr_graph_file *self, spr_bytes *chunk, spr_error *error) {
    if (self->chunk.size || !self->expansion) {
        spr_bytes_put(chunk, self->chunk.data, self->chunk.size);
        self->chunk.size = 0;
        return true;
    }
    spr_heading heading = self->heading;
    heading.line = self->expansion_line;
    heading.position = spr_bytes_text(&self->parts.position);
    size_t start = chunk->size;
    if (!spr_expansion_next(self->expansion, &heading, chunk, error)) {
        chunk->size = start;
        return spr_place_locate(heading.place, heading.line, error);
    }
    if (spr_expansion_ended(self->expansion)) {
        spr_expansion_destroy(self->expansion);
        self->expansion = NULL;
    }
    return true;
}

static bool next_line(spr_graph_file *self, spr_line *line) {
    if (self->replayed == self->rows.count) return read_line(self, line);
    const char *text = spr_rows_text(&self->rows, self->replayed);
    *line = (spr_line){text, strlen(text), spr_rows_line(&self->rows, self->replayed++)};
    return true;
}

static void cut_lines(spr_graph_file *self, spr_bytes *chunk) {
    spr_line line;
    while (!self->expansion && has_room(self, self->lines, self->most_bytes)) {
        if (next_line(self, &line)) {
            if (add_line(self, line, &self->fault)) continue;
        } else if (self->ended && !spr_line_filter_finish(&self->filter, &self->fault)) {
            fail_at(self, self->filter.held_line);
        }
        break;
    }
    if (!(self->stalled && self->steady)) take_lines(self, chunk, &self->fault);
}

/* ---- A graph on many rows. It travels as its label, with a note of what the label leaves out. ---- */

/* How many of the rows are the next graph, or 0 if more must be read to tell. */
static size_t rows_of_next_graph(spr_graph_file *self) {
    for (self->checked += !self->checked; self->checked < self->rows.count; self->checked++)
        if (spr_format_begins_graph(self->detection.format, &self->rows, self->checked)) return self->checked;
    return self->ended ? self->rows.count : 0;
}

/* Names are compared exactly, since a and A may well be two vertices. A slip would then go unnoticed. */
static void warn_of_lookalikes(const spr_graph_file *self) {
    const spr_parsed *parsed = &self->parsed;
    size_t pair[2];
    if (self->total || parsed->options->vertices || !spr_lookalikes_find(&parsed->names.listed, pair)) return;
    spr_slice first = spr_vertices_name(parsed, pair[0]), second = spr_vertices_name(parsed, pair[1]);
    spr_note(
        "%s: '%.*s' and '%.*s' look alike, but are read as two vertices; --vertices names says that they are",
        self->heading.place, SPR_SHOWN(first), SPR_SHOWN(second));
}

/* Reads the first `count` rows as a graph, and drops them. An error names the file and the line. */
static bool add_rows(spr_graph_file *self, size_t count, spr_error *error) {
    spr_rows *rows = &self->rows;
    spr_parsed *parsed = &self->parsed;
    const spr_rows part = spr_rows_part(rows, 0, count);
    if (!spr_format_read(self->detection.format, &part, parsed, error))
        return spr_place_locate(self->heading.place, parsed->line, error);
    /* Messages about the only graph of a file need no line. */
    uint64_t line = !self->total && count == rows->count ? 0 : spr_rows_line(rows, 0);
    spr_rows_drop(rows, count);
    self->checked = 0;
    if (parsed->is_absent) return true;
    warn_of_lookalikes(self);
    if (!self->chunk.size) self->last_of_chunk = self->total + spr_chunk_quota(self->total, SPR_CHUNK_GRAPHS);
    self->total++;
    spr_parsed_build(parsed, &self->graph);
    if (!parsed->options->multigraph) spr_graph_drop_surplus(&self->graph);
    spr_weighted_label(parsed, &self->graph, &self->chunk);
    spr_bytes_put_char(&self->chunk, '\0');
    spr_graph_note_write(parsed, line, &self->notes);
    return true;
}

static void cut_rows(spr_graph_file *self, spr_bytes *chunk) {
    for (bool more = true; more && has_room(self, self->total, SPR_CHUNK_BYTES);) {
        size_t count = rows_of_next_graph(self);
        more = count ? add_rows(self, count, &self->fault) : !self->ended && read_row(self);
    }
    if ((self->stalled && self->steady) || !self->chunk.size) return;
    spr_heading_write(SPR_CHUNK_LISTED,
                      &(spr_heading){.place = self->heading.place, .notes = spr_reader_of(&self->notes)},
                      chunk);
    spr_bytes_put(chunk, self->chunk.data, self->chunk.size);
    self->chunk.size = self->notes.size = 0;
}

/* A generator that failed upstream must not look like a search that found nothing. */
static spr_feed_state finish(spr_graph_file *self, spr_error *error) {
    if (self->total || self->expands || self->heading.options.allow_empty) return SPR_FEED_ENDED;
    spr_error_set(error, SPR_BAD_INPUT, "%s has no graph; if that is expected, give --allow-empty",
                  self->heading.place);
    return SPR_FEED_FAILED;
}

spr_feed_state spr_graph_file_next(spr_graph_file *self, spr_bytes *chunk, spr_error *error) {
    size_t start = chunk->size;
    self->deadline = spr_now() + PATIENCE;
    self->stalled = false;
    if (!self->fault.status && !self->detection.format) detect(self);
    if (!self->fault.status && self->detection.format)
        (self->detection.format == SPR_INPUT_LINES ? cut_lines : cut_rows)(self, chunk);
    /* A halt may have cut the chunk short, and the run that goes on must find the same chunks. */
    if (!spr_may_go_on(error)) return chunk->size = start, SPR_FEED_FAILED;
    if (chunk->size > start) return SPR_FEED_CHUNK;
    if (!self->fault.status) return self->ended ? finish(self, error) : SPR_FEED_STALLED;
    *error = self->fault;
    return SPR_FEED_FAILED;
}
