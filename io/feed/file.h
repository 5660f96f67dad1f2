/* Cuts one file or pipe into chunks. */
#pragma once

#include "io/formats/options.h"
#include "io/text/source.h"

typedef struct spr_graph_file spr_graph_file;

typedef enum spr_feed_state {
    SPR_FEED_CHUNK,
    SPR_FEED_STALLED,
    SPR_FEED_ENDED,
    SPR_FEED_FAILED
} spr_feed_state;

/* Takes over the descriptor. The place, by which messages name the file, and the options must outlive it.
 * `by_extension` is the format that its name suggests, and `steady` the mode of spr_feed_steady. */
spr_graph_file *spr_graph_file_create(int descriptor, const char *place, const spr_read_options *options,
                                      spr_input_format by_extension, bool steady);
void spr_graph_file_destroy(spr_graph_file *file);

/* As spr_feed_next. A fault is reported once the graphs before it are delivered. */
spr_feed_state spr_graph_file_next(spr_graph_file *file, spr_bytes *chunk, spr_error *error);

/* The number of graphs, and the digest of the bytes. Both are final once the file has ended. */
uint64_t spr_graph_file_total(const spr_graph_file *file);

/* False if that leaves out the graphs of a generator that has no known size. */
bool spr_graph_file_is_counted(const spr_graph_file *file);
spr_digest spr_graph_file_digest(const spr_graph_file *file);
