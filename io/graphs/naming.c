#include "io/graphs/naming.h"

#include <ctype.h>

#include "io/text/slice.h"

/* Whether the games or `play` use this word for something else. A vertex with such a name is always quoted.
 */
static bool is_own_word(spr_slice word) {
    static const char *const words[] = {"L",     "R",       "K",         "none",  "pass",  "undefined",
                                        "dense", "forests", "partition", "holds", "fails", "start",
                                        "moves", "hint",    "undo",      "board", "help",  "quit"};
    for (size_t i = 0; i < SPR_COUNT(words); i++)
        if (spr_slice_equal(word, spr_slice_of(words[i]))) return true;
    return false;
}

static bool is_side(spr_naming naming, spr_slice word, char after) {
    return word.length == 1 && after == ':' && naming.sides && strchr(naming.sides, *word.at);
}

static bool is_letter(char c) { return isalpha((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80; }
static bool is_bare(char c) { return is_letter(c) || isdigit((unsigned char)c); }
static bool is_quote(char c) { return c == '\'' || c == '"'; }

static size_t bare_length(const char *at, const char *end) {
    size_t length = 0;
    while (at + length < end && is_bare(at[length])) length++;
    return length;
}

static void put_name(spr_naming naming, uint32_t origin, bool touches_letter, char after, spr_bytes *out) {
    const spr_vertex_names *names = naming.names;
    spr_slice name = {0};
    if (origin < spr_key_set_count(&names->listed))
        name.at = spr_key_set_at(&names->listed, origin, &name.length);
    if (!name.at || (name.length && bare_length(name.at, name.at + name.length) == name.length &&
                     !touches_letter && !is_own_word(name) && !is_side(naming, name, after))) {
        spr_vertex_name(names, origin, out);
        return;
    }
    spr_bytes_put_char(out, '\'');
    for (size_t i = 0; i < name.length; i++) {
        if (name.at[i] == '\'') spr_bytes_put_char(out, '\'');
        spr_bytes_put_char(out, name.at[i]);
    }
    spr_bytes_put_char(out, '\'');
}

void spr_put_named(spr_naming naming, const char *numbered, spr_bytes *out) {
    for (const char *at = numbered; *at;) {
        size_t digits = strspn(at, SPR_DIGITS), length = digits ? digits : 1;
        unsigned long v = digits ? strtoul(at, NULL, 10) : UINT32_MAX;
        char before = (char)(at > numbered ? at[-1] : ' ');
        if (before != '=' && v < naming.position->graph->order)
            put_name(naming, spr_origin_of(naming.position, (uint32_t)v),
                     is_letter(before) || is_letter(at[digits]), at[digits], out);
        else
            spr_bytes_put(out, at, length);
        at += length;
    }
}

/* Takes a name in quotes, in which a quote is doubled. False if they are never closed. */
static bool take_quoted(const char **at, const char *end, spr_bytes *name) {
    char quote = *(*at)++;
    for (name->size = 0; *at < end; spr_bytes_put_char(name, *(*at)++)) {
        if (**at != quote) continue;
        if (++*at == end || **at != quote) return true;
    }
    return false;
}

size_t spr_named_word_length(const char *text) {
    size_t length = 0;
    for (char quote = 0; text[length] && (quote || !isspace((unsigned char)text[length])); length++)
        if (is_quote(text[length]) && (!quote || quote == text[length]))
            quote = (char)(quote ? 0 : text[length]);
    return length;
}

static bool put_vertex(spr_naming naming, uint64_t origin, spr_bytes *out) {
    uint32_t v = spr_position_find(naming.position, (uint32_t)spr_min(origin, SPR_NO_VERTEX));
    if (v != SPR_NO_VERTEX) spr_bytes_put_decimal(out, v);
    return v != SPR_NO_VERTEX;
}

static size_t find_name(spr_naming naming, const void *name, size_t length) {
    return length ? spr_key_set_find(&naming.names->listed, name, length) : SPR_NO_KEY;
}

/* A word that is no name may be one with the letter of a move before or after it, as in 3L. Any other word
 * stays as it is, unless it has a digit, which would be taken for a vertex. */
static bool put_word(spr_naming naming, spr_slice word, char after, spr_bytes *out) {
    const char *last = word.at + word.length - 1;
    bool is_own = is_side(naming, word, after) || (is_own_word(word) && (word.length > 1 || after == ':'));
    size_t whole = is_own ? SPR_NO_KEY : find_name(naming, word.at, word.length),
           tail = is_own || !strchr("cd", *word.at) ? SPR_NO_KEY
                                                    : find_name(naming, word.at + 1, word.length - 1),
           head = !strchr("LR", *last) ? SPR_NO_KEY : find_name(naming, word.at, word.length - 1);
    if (whole != SPR_NO_KEY) return put_vertex(naming, whole, out);
    if (tail != SPR_NO_KEY) return spr_bytes_put_char(out, *word.at), put_vertex(naming, tail, out);
    if (head != SPR_NO_KEY) return put_vertex(naming, head, out) && (spr_bytes_put_char(out, *last), true);
    spr_bytes_put(out, word.at, word.length);
    return !spr_slice_has_any(word, SPR_DIGITS);
}

static size_t digits_at(const char *at, const char *end, uint64_t *number) {
    size_t length = 0;
    while (at + length < end && isdigit((unsigned char)at[length])) length++;
    if (!spr_slice_count((spr_slice){at, length}, number)) *number = UINT64_MAX;
    return length;
}

/* Takes one name, word or sign, where the vertices have names. */
static bool take_listed(spr_naming naming, const char **at, const char *end, bool after_quote,
                        spr_bytes *out) {
    if (is_quote(**at)) {
        SPR_AUTO(spr_bytes) name = {0};
        return take_quoted(at, end, &name) &&
               put_vertex(naming, find_name(naming, name.data, name.size), out);
    }
    uint64_t number = 0;
    size_t digits = **at == '#' ? digits_at(*at + 1, end, &number) : 0;
    const spr_slice word = {*at, digits ? digits + 1 : spr_max(bare_length(*at, end), 1)};
    *at += word.length;
    if (digits)
        return (number >= spr_key_set_count(&naming.names->listed) && put_vertex(naming, number, out)) ||
               put_vertex(naming, find_name(naming, word.at, word.length), out);
    bool is_affix = after_quote || (*at < end && (is_quote(**at) || **at == '#'));
    if (is_bare(*word.at) && !is_affix) return put_word(naming, word, (char)(*at < end ? **at : 0), out);
    spr_bytes_put(out, word.at, word.length);
    return !spr_slice_has_any(word, SPR_DIGITS);
}

bool spr_put_numbered(spr_naming naming, const char *named, size_t length, spr_bytes *out) {
    bool ok = true;
    for (const char *at = named, *end = named + length; ok && at < end;) {
        char before = (char)(at > named ? at[-1] : ' ');
        uint64_t number = 0;
        size_t digits = digits_at(at, end, &number);
        if (spr_key_set_count(&naming.names->listed) && !(digits && before == '=')) {
            ok = take_listed(naming, &at, end, is_quote(before), out);
            continue;
        }
        if (digits && before != '=')
            ok = put_vertex(naming, number - naming.names->base, out);
        else
            spr_bytes_put(out, at, spr_max(digits, 1));
        at += spr_max(digits, 1);
    }
    return ok;
}

static void print_list(const spr_vertex_names *names, const uint32_t *origin, size_t count, spr_bytes *out) {
    if (!origin && !spr_key_set_count(&names->listed)) {
        spr_bytes_printf(out, "%u..", names->base);
        return;
    }
    for (uint32_t v = 0; v < count; v++) {
        if (v) spr_bytes_put_char(out, ' ');
        put_name((spr_naming){.names = names}, origin ? origin[v] : v, false, ' ', out);
    }
}

void spr_naming_print(spr_naming naming, spr_bytes *out) {
    print_list(naming.names, naming.position->origin, naming.position->graph->order, out);
}

void spr_vertex_names_print(const spr_vertex_names *names, spr_bytes *out) {
    print_list(names, NULL, spr_key_set_count(&names->listed), out);
}

void spr_vertex_names_parse(const char *text, spr_vertex_names *names) {
    spr_vertex_names_clear(names);
    names->base = strcmp(text, "1..") == 0;
    if (names->base || strcmp(text, "0..") == 0) return;
    SPR_AUTO(spr_bytes) name = {0};
    for (const char *end = text; *text; text = end + (*end != '\0')) {
        end = text + spr_named_word_length(text);
        name.size = 0;
        if (is_quote(*text))
            take_quoted(&text, end, &name);
        else
            spr_bytes_put(&name, text, (size_t)(end - text));
        spr_key_set_add(&names->listed, spr_bytes_text(&name), name.size);
    }
}
