/* Isomorphism of digraphs with painted vertices, on a matrix. */
#pragma once

#include <stdbool.h>

enum { PLAIN_PAINTED_VERTICES = 256 };

typedef struct plain_painted {
    unsigned order;
    char paint[PLAIN_PAINTED_VERTICES];
    bool arc[PLAIN_PAINTED_VERTICES][PLAIN_PAINTED_VERTICES];
} plain_painted;

/* It is true only after a map has been checked, paint by paint and arc by arc. */
bool plain_painted_isomorphic(const plain_painted *a, const plain_painted *b);
