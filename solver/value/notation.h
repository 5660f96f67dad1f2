/* Values as text. docs/values.md gives the notation. */
#pragma once

#include "solver/value/value.h"

/* A value that is too long or too deep for SPR_BRACES or SPR_CGSUITE is written as SPR_SHARED, which names
 * each subvalue that is not short: g1={1|0};g2={2|g1};g2. */
typedef enum spr_notation { SPR_BRACES, SPR_CGSUITE, SPR_SHARED, SPR_FULL_BRACES } spr_notation;

enum { SPR_LONGEST_BRACES = 100000, SPR_DEEPEST_NESTING = 1000 };

/* Appends text that depends on the value alone. */
void spr_value_print(spr_algebra *algebra, spr_value value, spr_notation notation, spr_bytes *text);

/* How two values stand, as bits so that a relation is a set of them. An undefined atomic weight is apart
 * from every value: of all the relations, only != holds. */
enum { SPR_IS_CONFUSED = 1, SPR_IS_LESS = 2, SPR_IS_GREATER = 4, SPR_IS_EQUAL = 8, SPR_IS_APART = 16 };

/* The text of an atomic weight that does not exist. */
#define SPR_NO_WEIGHT "undefined"

static inline unsigned spr_value_compare(spr_algebra *algebra, spr_value a, spr_value b) {
    return 1U << (spr_value_at_most(algebra, a, b) + 2 * spr_value_at_most(algebra, b, a));
}

/* Takes a relation such as <= from the front of the text. 0 if there is none. */
unsigned spr_relation_take(const char **text);

/* Appends something about a value that is no value itself, such as its outcome. */
typedef void spr_describer(spr_algebra *algebra, spr_value value, spr_bytes *text);

typedef struct spr_evaluation {
    spr_value value;
    bool compares, holds;    /* a comparison has no value */
    spr_describer *describe; /* if not NULL, the result is what this says of `value` */
} spr_evaluation;

/* Evaluates an expression. An error, which may be an overflow, names the character at fault. If the stop
 * check stops for another reason, this returns true and the result means nothing. */
bool spr_value_parse(spr_algebra *algebra, const char *text, spr_evaluation *result, spr_error *error);
