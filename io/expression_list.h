/* The operands of `value`: each an expression, or - for the lines of standard input. */
#pragma once

#include "base/bytes.h"
#include "base/memory.h"

typedef struct spr_listed_expression {
    char *text;
    uint64_t line; /* 0 for an argument */
} spr_listed_expression;

typedef SPR_VECTOR(spr_listed_expression) spr_expression_list;

/* The list is to be freed whether or not this succeeds. */
bool spr_expression_list_read(spr_expression_list *list, const char *const *arguments, size_t count,
                              spr_error *error);
void spr_expression_list_free(spr_expression_list *list);

void spr_expression_list_digest(const spr_expression_list *list, spr_bytes *digest);

/* Puts the argument or the line before the message. Returns false. */
bool spr_listed_expression_locate(const spr_listed_expression *expression, spr_error *error);
