/* Looking up a name that a user typed, and suggesting the nearest one when it is misspelt. */
#pragma once

#include "base/memory.h"

/* A view of any array of structs that each begin with `const char *name`. */
typedef struct spr_names {
    const char *noun; /* what they are names of, for messages */
    const void *items;
    size_t count, size;
} spr_names;

#define SPR_NAMES(noun, array) ((spr_names){noun, array, sizeof(array) / sizeof *(array), sizeof *(array)})

const char *spr_names_at(spr_names names, size_t index);

/* The known name that `name` probably means: one that it begins, or one within an edit per three letters. */
const char *spr_names_nearest(spr_names names, const char *name);

/* The item with this name, ignoring case, or NULL. */
const void *spr_names_match(spr_names names, const char *name);

/* The same, where a miss is the user's mistake: it sets SPR_BAD_INPUT, and the message suggests a close name,
 * or else lists all the names if they are few. */
const void *spr_names_find(spr_names names, const char *name, spr_error *error);

/* Options by name, as a command line or a stored question gives them. A flag's text is empty. */
typedef struct spr_named_text {
    const char *name, *text;
} spr_named_text;
typedef SPR_VECTOR(spr_named_text) spr_named_texts;

/* The last text with this name, or NULL. */
const char *spr_named_text_find(const spr_named_texts *texts, const char *name);
