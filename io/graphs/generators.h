/* Running the generators: how a class is cut into pieces, and how nauty's programs make a piece. */
#pragma once

#include <sys/types.h>

#include "io/graphs/classes.h"
#include "solver/graph/graph.h"

typedef struct spr_piece {
    spr_class of;
    uint64_t index, count;
    unsigned most_edges; /* if not 0, the piece is only the graphs with so few */
} spr_piece;

/* The first piece of a class. Their number depends on the class alone. */
spr_piece spr_first_piece(spr_class class);

/* A running piece. A zeroed struct is valid, and runs nothing. */
typedef struct spr_generation {
    spr_piece piece;
    pid_t child;          /* 0 once it is reaped */
    int output, messages; /* its standard output and standard error */
    spr_bytes buffer;
    size_t taken;
    uint64_t given, graphs; /* graphs given to the program as input, and graphs taken */
    uint64_t direct;        /* graphs that bypass the program */
    bool ended;             /* all the graphs have been taken, and the program has succeeded */
} spr_generation;

/* Starts the piece, after stopping any that `run` had before. */
bool spr_generation_start(spr_generation *run, spr_piece piece, spr_error *error);

/* The next graph in one of nauty's formats, valid until the next call. It is NULL at the end, once the
 * program has succeeded and has counted as many graphs as were read. A halt ends the wait for it. */
bool spr_generation_next(spr_generation *run, const char **line, size_t *length, spr_error *error);

/* Decodes such a line, and checks the graph's size and kind. `edges` is scratch space. */
bool spr_generation_read(const spr_generation *run, const char *line, size_t length, spr_graph *graph,
                         spr_edges *edges, spr_error *error);

/* Ends and reaps the program, and releases the rest. */
void spr_generation_stop(spr_generation *run);
