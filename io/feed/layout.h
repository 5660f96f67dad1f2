/* The bytes of a chunk, which the feed writes and the chunk reader reads: a heading, then a body. */
#pragma once

#include "io/formats/parsed.h"
#include "io/graphs/generators.h"

typedef enum spr_chunk_kind {
    SPR_CHUNK_LINES,  /* a spr_line_format, then lines of a file as strings; an empty one holds no graph */
    SPR_CHUNK_LISTED, /* strings, each a graph and nothing else */
    SPR_CHUNK_RANGE,  /* an expression as a string, its first combination, and how many */
    SPR_CHUNK_PIECE,  /* an spr_piece */
    SPR_CHUNK_TERMS,  /* as a range that steps n, followed by the first n and the step */
    SPR_CHUNK_KINDS
} spr_chunk_kind;

/* What the graphs of a chunk share. An empty string stands for none. */
typedef struct spr_heading {
    const char *place; /* the argument or the file, as messages name it */
    uint64_t line;     /* in the file, or 0; of the first string in SPR_CHUNK_LINES */
    const char *position;
    spr_read_options options; /* of which only the format, the vertices, `directed` and `weights` travel */
    spr_reader notes;         /* one for each graph of SPR_CHUNK_LISTED, or none */
} spr_heading;

enum { SPR_CHUNK_GRAPHS = 4096, SPR_CHUNK_BYTES = 256 << 10 };
enum { SPR_RANGE_GRAPHS = 1 << 19 }; /* a range takes the same few bytes however long it is */

/* The size of the next chunk, once `before` graphs have been cut. Chunks start small so that a few hard
 * graphs spread over the workers, and grow so that a flood of easy ones costs few messages. */
static inline uint64_t spr_chunk_quota(uint64_t before, uint64_t most) {
    return spr_min(1 + before / 4, most);
}

void spr_heading_write(spr_chunk_kind kind, const spr_heading *heading, spr_bytes *chunk);

/* The strings point into the chunk. */
spr_chunk_kind spr_heading_read(spr_reader *chunk, spr_heading *heading);

/* A piece travels as its generator's name, its order, its index and the number of pieces. A restricted class
 * gives its whole name instead. A damaged piece is read as one without a generator. */
void spr_piece_write(spr_piece piece, spr_bytes *chunk);
spr_piece spr_piece_read(spr_reader *chunk);

/* What a file says about a graph beyond its label. */
typedef struct spr_graph_note {
    uint64_t line; /* where it begins, or 0 if it is the whole file */
    const char *flaw, *weight;
    uint64_t flaw_line, weight_line;
    spr_reader names; /* for spr_vertex_names_read */
} spr_graph_note;

void spr_graph_note_write(spr_parsed *parsed, uint64_t line, spr_bytes *notes);
spr_graph_note spr_graph_note_read(spr_reader *notes);

/* Puts the place, and the line unless that is 0, before the message. Returns false. */
bool spr_place_locate(const char *place, uint64_t line, spr_error *error);
