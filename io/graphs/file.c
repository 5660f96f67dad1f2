#include "io/graphs/file.h"

#include <string.h>

#include "base/clock.h"
#include "io/graphs/expansion.h"
#include "io/graphs/graph6.h"
#include "io/graphs/recognise.h"

#define PATIENCE 0.02 /* seconds */

struct spr_graph_file {
    const char *place;
    bool directed, steady;
    spr_text *text;
    spr_file_kind kind;
    spr_sheet sheet; /* every row of a single graph, or the lines that were read to recognise the file */
    size_t replayed; /* of those lines */
    spr_line_format format;
    char *header;
    uint64_t lines, total;
    bool ended;
    spr_error fault; /* to report next, unless its status is SPR_OK */

    /* The chunk of lines that is being cut. */
    spr_bytes lines_so_far;
    uint64_t last_of_chunk, expected_line;

    /* A line that stands for many graphs. */
    spr_expansion *expansion;
    uint64_t expansion_line;
    spr_bytes graph, position;
    spr_slices cells;
};

spr_graph_file *spr_graph_file_create(int descriptor, const char *place, bool directed, bool multiple,
                                      bool steady) {
    spr_graph_file *self = spr_alloc(1, sizeof *self);
    self->place = place;
    self->steady = steady;
    self->sheet.multiple = multiple;
    self->directed = self->sheet.directed = directed;
    self->text = spr_text_create(descriptor);
    return self;
}

void spr_graph_file_destroy(spr_graph_file *self) {
    if (!self) return;
    spr_text_destroy(self->text);
    spr_sheet_free(&self->sheet);
    spr_expansion_destroy(self->expansion);
    spr_bytes_free(&self->lines_so_far);
    spr_bytes_free(&self->graph);
    spr_bytes_free(&self->position);
    free(self->cells.items);
    free(self->header);
    free(self);
}

uint64_t spr_graph_file_total(const spr_graph_file *self) { return self->total; }
spr_digest spr_graph_file_digest(const spr_graph_file *self) { return spr_text_digest(self->text); }

/* Locates the fault that was just set. Returns false. */
static bool fail_at(spr_graph_file *self, uint64_t line) {
    return spr_place_locate(self->place, line, &self->fault);
}

/* False if the text has stalled, ended or failed. */
static bool read_line(spr_graph_file *self, double deadline, spr_line *line) {
    spr_text_state state = spr_text_next(self->text, deadline, line, &self->fault);
    self->ended = state == SPR_TEXT_ENDED;
    return state == SPR_TEXT_FAILED ? fail_at(self, line->number) : state == SPR_TEXT_LINE;
}

static void recognise(spr_graph_file *self) {
    bool headed = false;
    self->kind = spr_recognise(&self->sheet, self->ended, &headed, &self->format);
    if (!headed) return;
    self->replayed = self->sheet.rows.count;
    const char *header = spr_sheet_line(&self->sheet, self->replayed - 1);
    self->header = spr_copy_text(header, strlen(header));
}

/* Gathers rows until they turn out to be lines of graphs, or the text stalls, ends or fails. */
static void gather_rows(spr_graph_file *self, double deadline) {
    for (spr_line line; self->kind != SPR_FILE_LINES && read_line(self, deadline, &line);) {
        bool blank = spr_row_is_blank(line.at);
        if ((!self->sheet.rows.count && !spr_recognise_opening(line.at, &self->sheet, &self->fault)) ||
            (!blank && !spr_sheet_add_row(&self->sheet, line.at, line.number, &self->fault))) {
            fail_at(self, line.number);
            return;
        }
        if (!blank && self->kind == SPR_FILE_UNKNOWN) recognise(self);
    }
    if (self->ended && self->kind == SPR_FILE_UNKNOWN && self->sheet.rows.count) recognise(self);
}

/* The graph travels as its label, which is sparse6 where graph6 would be far longer. */
static bool cut_sheet(spr_graph_file *self, spr_bytes *chunk) {
    spr_graph graph = {0};
    spr_bytes flaw = {0};
    spr_heading heading = {.place = self->place};
    bool multiple = self->sheet.multiple,
         ok = spr_sheet_read(&self->sheet, &graph, &flaw, &heading.flaw_line, &self->fault);
    spr_sheet_free(&self->sheet);
    if (ok) {
        heading.flaw = spr_bytes_text(&flaw);
        spr_heading_write(SPR_CHUNK_LISTED, &heading, chunk);
        if (!multiple) spr_graph_drop_surplus(&graph);
        spr_multigraph_write(&graph, chunk);
        spr_bytes_put_char(chunk, '\0');
        self->total = 1;
    }
    spr_bytes_free(&flaw);
    spr_graph_free(&graph);
    return ok || fail_at(self, heading.flaw_line);
}

static bool next_line(spr_graph_file *self, double deadline, spr_line *line) {
    if (self->replayed == self->sheet.rows.count) return !self->ended && read_line(self, deadline, line);
    const char *text = spr_sheet_line(&self->sheet, self->replayed);
    *line = (spr_line){text, strlen(text), self->sheet.rows.items[self->replayed++].line};
    return true;
}

/* Whether the line has a range or a generator, and so gets chunks of its own. Other faults than theirs are
 * left to the chunk's reader. */
static bool expands(spr_graph_file *self, spr_line line) {
    if (self->format.codes || !memchr(line.at, '(', line.length)) return false;
    spr_expression expression;
    spr_error ignored;
    self->graph.size = self->position.size = 0;
    if (!spr_line_split(line.at, &self->format, &self->cells, &self->graph, &self->position, &ignored) ||
        !spr_expression_parse(spr_bytes_text(&self->graph), &expression, &ignored))
        return false;
    bool varies = spr_expression_varies(&expression);
    if (varies) {
        self->expansion = spr_expansion_create(&expression, &self->fault);
        self->expansion_line = line.number;
        if (self->expansion)
            self->total += spr_expansion_total(self->expansion);
        else
            fail_at(self, line.number);
    }
    spr_expression_free(&expression);
    return varies;
}

static bool holds_no_graph(const spr_graph_file *self, spr_line line) {
    if (self->header && strcmp(line.at, self->header) == 0) return true;
    /* KnotInfo's own table has a second header, in other words. */
    if (self->format.codes && !self->lines && spr_line_is_header(line.at, &(spr_line_format){0})) return true;
    return (*line.at < ':' || *line.at == ';') && spr_row_is_blank(line.at);
}

static void add_line(spr_graph_file *self, spr_line line, bool empty) {
    spr_bytes *lines = &self->lines_so_far;
    if (!lines->size) {
        spr_heading heading = {.place = self->place, .line = line.number, .directed = self->directed};
        spr_heading_write(SPR_CHUNK_LINES, &heading, lines);
        spr_line_format_write(&self->format, lines);
        self->expected_line = line.number;
    }
    for (; self->expected_line < line.number; self->expected_line++) spr_bytes_put_char(lines, '\0');
    spr_bytes_put(lines, empty ? "" : line.at, empty ? 1 : line.length + 1);
    self->expected_line++;
    self->lines += !empty;
    self->total += !empty;
}

/* Appends nothing if there is no line to give. The length of the file's name has no say in the cut. */
static void cut_lines(spr_graph_file *self, double deadline, spr_bytes *chunk) {
    spr_bytes *lines = &self->lines_so_far;
    size_t most_bytes = SPR_CHUNK_BYTES + strlen(self->place);
    if (!lines->size) self->last_of_chunk = self->lines + spr_chunk_quota(self->lines, SPR_CHUNK_GRAPHS);
    for (spr_line line; self->lines < self->last_of_chunk && lines->size < most_bytes;) {
        if (!next_line(self, deadline, &line)) {
            if (self->steady && !self->ended && !self->fault.status) return;
            break;
        }
        bool empty = holds_no_graph(self, line);
        if (!empty && expands(self, line)) break;
        add_line(self, line, empty);
    }
    spr_bytes_put(chunk, lines->data, lines->size);
    lines->size = 0;
}

static bool cut_expansion(spr_graph_file *self, spr_bytes *chunk) {
    spr_heading heading = {.place = self->place,
                           .line = self->expansion_line,
                           .position = spr_bytes_text(&self->position),
                           .directed = self->directed};
    if (!spr_expansion_next(self->expansion, &heading, chunk, &self->fault))
        return fail_at(self, heading.line);
    if (spr_expansion_ended(self->expansion)) {
        spr_expansion_destroy(self->expansion);
        self->expansion = NULL;
    }
    return true;
}

static void cut(spr_graph_file *self, spr_bytes *chunk) {
    size_t start = chunk->size;
    double deadline = spr_now() + PATIENCE;
    if (self->kind != SPR_FILE_LINES && !self->ended) gather_rows(self, deadline);
    if (self->fault.status) return;
    if (self->kind == SPR_FILE_SHEET && self->ended && self->sheet.rows.count) cut_sheet(self, chunk);
    if (self->kind == SPR_FILE_LINES && !self->expansion) cut_lines(self, deadline, chunk);
    if (self->expansion && chunk->size == start && !cut_expansion(self, chunk)) chunk->size = start;
}

spr_feed_state spr_graph_file_next(spr_graph_file *self, spr_bytes *chunk, spr_error *error) {
    size_t start = chunk->size;
    if (!self->fault.status) cut(self, chunk);
    if (chunk->size > start) return SPR_FEED_CHUNK;
    if (!self->fault.status) return self->ended ? SPR_FEED_ENDED : SPR_FEED_STALLED;
    *error = self->fault;
    return SPR_FEED_FAILED;
}
