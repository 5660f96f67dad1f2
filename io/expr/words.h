/* The words of the expression language, and where unquoted text ends, as in position=0,2,edges>3. */
#pragma once

#include "io/expr/expr.h"

static inline const char *spr_past_spaces(const char *text) { return text + strspn(text, " \t\n\r"); }

/* Of the name at the front of the text, such as snort.outcome; or 0. */
size_t spr_name_length(const char *text);

/* Whether that name is this word, in any case. */
bool spr_begins_with_word(const char *text, const char *word);

/* Whether it is one that the language keeps for itself, such as `and` or `inf`. */
bool spr_begins_with_keyword(const char *text);

/* Whether these characters are a column's name. If so, gives its type. */
bool spr_is_column(const spr_exprs *exprs, const char *name, size_t length, spr_type *type);

/* How long the text is that a column is compared with. It ends at `and`, at `or`, at a bracket that closes an
 * earlier one, or at a comma that another expression follows. */
size_t spr_text_length(const spr_exprs *exprs, const char *text, bool is_value);
