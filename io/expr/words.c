#include "io/expr/words.h"

#include <ctype.h>
#include <strings.h>

static bool is_letter(char c) { return isalpha((unsigned char)c); }
static bool is_in_name(char c) { return isalnum((unsigned char)c) || c == '_'; }

size_t spr_name_length(const char *text) {
    size_t length = 0;
    while (length ? is_in_name(text[length]) || (text[length] == '.' && is_letter(text[length + 1]))
                  : is_letter(*text))
        length++;
    return length;
}

bool spr_begins_with_word(const char *text, const char *word) {
    return strncasecmp(text, word, strlen(word)) == 0 && spr_name_length(text) == strlen(word);
}

bool spr_begins_with_keyword(const char *text) {
    static const char *const keywords[] = {"and", "or",  "not", "xor", "abs",  "min",
                                           "max", "inf", "yes", "no",  "true", "false"};
    for (size_t i = 0; i < SPR_COUNT(keywords); i++)
        if (spr_begins_with_word(text, keywords[i])) return true;
    return false;
}

bool spr_is_column(const spr_exprs *exprs, const char *name, size_t length, spr_type *type) {
    SPR_AUTO_FREE char *copy = spr_copy_text(name, length);
    SPR_AUTO(spr_bytes) spelling = {0};
    spr_expr_column found;
    bool exists = length && spr_exprs_look_up(exprs, copy, &found, &spelling, &(spr_error){0});
    if (exists) *type = found.column.type;
    return exists;
}

/* The next comma that no bracket encloses, or else the end of the text. Only a value has braces as brackets:
 * in graph6 they are data. The name of a vertex may be in single quotes. */
static const char *next_break(const char *text, bool is_value) {
    size_t depth = 0;
    const char *at = text;
    for (; *at; at++) {
        bool follows_gap = at > text && isspace((unsigned char)at[-1]);
        if (!depth && (*at == ',' || *at == ')' ||
                       (follows_gap && (spr_begins_with_word(at, "and") || spr_begins_with_word(at, "or")))))
            break;
        if (*at == '\'' && (at == text || !is_in_name(at[-1])) && strchr(at + 1, '\''))
            at = strchr(at + 1, '\'');
        depth += *at == '(' || (is_value && *at == '{');
        depth -= depth && (*at == ')' || (is_value && *at == '}'));
    }
    return at;
}

/* Whether what follows a comma is an expression, and not more of the text before it. A word after a text of
 * numbers counts too, so that a misspelt column there is refused. */
static bool begins_expression(const spr_exprs *exprs, const char *text, const char *comma) {
    const char *end = next_break(comma + 1, false), *word = NULL;
    bool has_equals = false, had_words = false;
    for (const char *at = comma + 1; at < end; at++) {
        if (*at == '\'' && !word) return false;
        if (strchr("<>!(", *at)) return true;
        has_equals |= *at == '=';
        if (!word && is_letter(*at) && !is_in_name(at[-1])) word = at;
    }
    if (!word) return false;
    for (const char *at = text; at < comma; at++) had_words |= is_letter(*at) && at[1] != ':';
    return has_equals || spr_begins_with_keyword(word) || (!had_words && spr_name_length(word) > 2) ||
           spr_is_column(exprs, word, spr_name_length(word), &(spr_type){0});
}

size_t spr_text_length(const spr_exprs *exprs, const char *text, bool is_value) {
    const char *end = next_break(text, is_value);
    while (*end == ',' && !begins_expression(exprs, text, end)) end = next_break(end + 1, is_value);
    while (end > text && isspace((unsigned char)end[-1])) end--;
    return (size_t)(end - text);
}
