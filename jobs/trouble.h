/* How many rows have some trouble, and the first of them. */
#pragma once

#include "base/bytes.h"

/* All zeros is none. */
typedef struct spr_trouble {
    uint64_t count;
    char first[200];
} spr_trouble;

void spr_trouble_note(spr_trouble *trouble, const char *label, size_t length);
void spr_trouble_write(const spr_trouble *trouble, spr_bytes *bytes);

/* Adds later rows, as they were written. */
void spr_trouble_merge(spr_trouble *trouble, spr_reader *reader);

/* If there are such rows, appends a clause that names them and ends with the cause. */
void spr_trouble_explain(const spr_trouble *trouble, const char *cause, spr_bytes *text);

#define SPR_LACKED_MEMORY "ran out of memory (raise --memory)"
