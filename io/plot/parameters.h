/* Finds the number that varies over a run of families, such as k in broom(n,2), broom(n,3), ... */
#pragma once

#include "base/bytes.h"
#include "base/memory.h"

/* Appends the name with # for each number, and appends those numbers. */
void spr_name_split(const char *name, spr_bytes *pattern, spr_words *numbers);

/* The families that share a pattern. All zeros has none. */
typedef struct spr_kinship {
    uint64_t count;
    spr_words least, most; /* of each number */
} spr_kinship;

void spr_kinship_add(spr_kinship *kinship, const spr_words *numbers);
void spr_kinship_free(spr_kinship *kinship);

/* The place of the number with the widest range, or SIZE_MAX if none varies. */
size_t spr_kinship_parameter(const spr_kinship *kinship);

/* Appends the pattern with k for that number, and a, b, ... for any others that vary. Returns how many do. */
size_t spr_kinship_name(const spr_kinship *kinship, const char *pattern, spr_bytes *name);

/* The title of an axis for the number at this place. */
const char *spr_parameter_title(const char *pattern, size_t place);
