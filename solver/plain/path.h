/* Graph Nim on a bare path, which is Kayles, with the proof of its period (Lemma 1 of docs/proofs.md). */
#pragma once

#include <stdint.h>

enum { SPR_PLAIN_PATH_TERMS = 256 };

typedef struct spr_plain_path {
    uint32_t start, period;
    uint32_t ceiling; /* the least power of two above every value */
    uint32_t values[SPR_PLAIN_PATH_TERMS];
} spr_plain_path;

void spr_plain_path_init(spr_plain_path *path);

static inline uint32_t spr_plain_path_value(const spr_plain_path *path, uint64_t edges) {
    return path->values[edges < path->start ? edges : path->start + (edges - path->start) % path->period];
}
