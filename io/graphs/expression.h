/* Graph expressions such as broom(n,2..500): their syntax, and stepping through their ranges. */
#pragma once

#include "base/bytes.h"
#include "base/memory.h"

typedef enum spr_expression_kind {
    SPR_EXPRESSION_NUMBER,  /* or a range of them */
    SPR_EXPRESSION_GROWING, /* the letter n, whose `value` is 0 until it is given one */
    SPR_EXPRESSION_CALL,    /* name(parts...) */
    SPR_EXPRESSION_REPEAT,  /* parts[0]^parts[1], among the arguments of a call */
    SPR_EXPRESSION_LITERAL, /* name:literal */
    SPR_EXPRESSION_FLAGS, /* an argument of geng(...) such as -Cd3, whose `name` is that text in its own case
                           */
} spr_expression_kind;

typedef struct spr_expression spr_expression;
struct spr_expression {
    spr_expression_kind kind;
    uint64_t value, first, last, step; /* `value` is where the range stands now */
    char *name;                        /* in lower case */
    char *literal; /* what follows the colon; for a generator, the graph6 of the graph where it stands */
    SPR_VECTOR(spr_expression) parts;
    bool pending; /* a generator that stands at no graph yet, and is measured as one of unknown size */
};

/* Parses a call or a literal, with every range at its first value. On failure there is nothing to free. */
bool spr_expression_parse(const char *text, spr_expression *expression, spr_error *error);
void spr_expression_free(spr_expression *expression);

/* Steps to the next combination, the last range fastest. False when all are back at their first. */
bool spr_expression_advance(spr_expression *expression);

/* Goes to the combination that is so many steps from the first. Returns how often it wrapped round. */
uint64_t spr_expression_seek(spr_expression *expression, uint64_t steps);

/* The last value that a range takes, which its step may leave short of its end. */
static inline uint64_t spr_range_last(const spr_expression *range) {
    return range->last - (range->last - range->first) % range->step;
}

/* Gives the letter n a value, and returns how often it occurs. It still prints as the letter. */
size_t spr_expression_grow(spr_expression *expression, uint64_t n);

/* Whether the text opens as a call or a literal does. */
bool spr_expression_begins(const char *text);

/* How many combinations there are, or UINT64_MAX if more. */
uint64_t spr_expression_count(const spr_expression *expression);

/* Appends it without spaces: with its ranges, or with the values where they stand. */
void spr_expression_print(const spr_expression *expression, bool ranges, spr_bytes *text);
