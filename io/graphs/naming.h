/* Moves and witnesses in the names that the input gave its vertices. The games write them with the numbers of
 * the position's own graph; every number in such a text is a vertex, unless it follows =. */
#pragma once

#include "io/graphs/vertex_names.h"
#include "solver/play/position.h"

typedef struct spr_naming {
    const spr_vertex_names *names; /* at the start */
    const spr_position *position;
    const char *sides; /* the letters that the game puts before a colon, or NULL */
} spr_naming;

/* Whether each vertex is called by its own number. */
static inline bool spr_naming_is_plain(spr_naming naming) {
    return !naming.position->origin && !naming.names->base && !spr_key_set_count(&naming.names->listed);
}

/* Appends the text with names for its numbers. A name that could be misread stands in single quotes. */
void spr_put_named(spr_naming naming, const char *numbered, spr_bytes *out);

/* The reverse, which also takes double quotes. False if the text names a vertex that the position lacks. */
bool spr_put_numbered(spr_naming naming, const char *named, size_t length, spr_bytes *out);

/* The length of the text up to its first space outside quotes. */
size_t spr_named_word_length(const char *text);

/* A list of names is 0.. or 1.. for numbers from there, or else the names with spaces between them. The first
 * of these appends the list for a position, and the second that for the input. */
void spr_naming_print(spr_naming naming, spr_bytes *out);
void spr_vertex_names_print(const spr_vertex_names *names, spr_bytes *out);
void spr_vertex_names_parse(const char *text, spr_vertex_names *names);
