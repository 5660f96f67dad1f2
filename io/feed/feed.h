/* Cuts the GRAPHS arguments of a command into chunks, on one rank. A chunk is plain bytes that any rank can
 * read with io/feed/chunk.h: it names graphs rather than building them, wherever it can. The cuts depend
 * on the input alone, except that a pipe which stalls gives up the lines that it has so far. */
#pragma once

#include "base/quantity.h"
#include "io/feed/file.h"

typedef struct spr_feed spr_feed;

/* Checks what can be checked at once: syntax, names, sizes, and that files open. The arguments, and the
 * texts of the options, must outlive the feed. */
spr_feed *spr_feed_open(const char *const *arguments, size_t count, spr_read_options options,
                        spr_error *error);

/* The graphs of growing families at the values of n in `ranges`. Family i skips every n below firsts[i]. */
typedef struct spr_term_list {
    const char *labels; /* expressions in n, each followed by a zero */
    const uint32_t *firsts;
    size_t count;
    const spr_range *ranges;
    size_t range_count;
} spr_term_list;

/* What the list points to must outlive the feed. */
spr_feed *spr_feed_open_terms(spr_term_list terms);

void spr_feed_close(spr_feed *feed);
SPR_DESTRUCTOR(spr_feed, spr_feed_close)

/* From now on a pipe that stalls keeps its lines until they fill a chunk. */
void spr_feed_steady(spr_feed *feed);

/* Goes back to the first chunk. The files must have been digested before that was read. */
bool spr_feed_rewind(spr_feed *feed, spr_error *error);

/* Whether any argument is a file or a pipe, and no expression. */
bool spr_feed_has_file(const spr_feed *feed);

/* Whether the feed reads standard input, or anything else that is not a regular file. */
bool spr_feed_has_pipe(const spr_feed *feed);

/* Appends the next chunk, which may hold no graph. Waits at most 20 ms for a pipe. */
spr_feed_state spr_feed_next(spr_feed *feed, spr_bytes *chunk, spr_error *error);

/* How many graphs there are in all, or 0 while that is not known. With a generator such as
 * regular(12,3) it never is. */
uint64_t spr_feed_total(const spr_feed *feed);

/* Appends the arguments in a normal form, each after a space. A file is "-", whatever its name. */
void spr_feed_describe(const spr_feed *feed, spr_bytes *text);

/* Appends a digest of the files' contents, or nothing if there are no files. Once the feed has ended this
 * costs nothing. Before its first chunk it reads every file through, and sets a pipe's contents aside in a
 * nameless file beside the path `near`. It may be called at no other time. */
bool spr_feed_digest(spr_feed *feed, const char *near, spr_bytes *digest, spr_error *error);
