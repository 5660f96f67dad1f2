#include "io/print/latex.h"

#include <ctype.h>

#include "io/text/unicode.h"

/* The \\ that ends a row would take a following [ or * for its own. Bare quotes curl, and make ligatures. */
static const struct {
    uint32_t code;
    const char *markup;
} specials[] = {
    {'\\', "\\textbackslash{}"},
    {'^', "\\textasciicircum{}"},
    {'~', "$\\sim$"},
    {'|', "\\textbar{}"},
    {'<', "\\textless{}"},
    {'>', "\\textgreater{}"},
    {'_', "\\_"},
    {'{', "\\{"},
    {'}', "\\}"},
    {'&', "\\&"},
    {'%', "\\%"},
    {'$', "\\$"},
    {'#', "\\#"},
    {'[', "{[}"},
    {'*', "{*}"},
    {'`', "\\`{}"},
    {'"', "\\texttt{\\char34}"},
    {'\'', "\\textquotesingle{}"},
    {0xb1, "$\\pm$"},
    {0x2191, "$\\uparrow$"},
    {0x2193, "$\\downarrow$"},
    {0x21d1, "$\\Uparrow$"},
    {0x21d3, "$\\Downarrow$"},
    {0x2212, "$-$"},
    {0x2217, "$\\ast$"},
};

/* The fonts have the Latin letters below U+017F, but for most with an ogonek or stroke, and a few more. */
static bool is_in_font(uint32_t code) {
    static const uint32_t lacking[] = {0xd0,  0xde,  0xf0,  0xfe,  0x104, 0x105, 0x110, 0x111,
                                       0x118, 0x119, 0x126, 0x127, 0x12e, 0x12f, 0x138, 0x13f,
                                       0x140, 0x149, 0x14a, 0x14b, 0x166, 0x167, 0x172, 0x173};
    if (code < 0xc0 || code >= 0x17f) return code < 0x80;
    for (size_t i = 0; i < SPR_COUNT(lacking); i++)
        if (lacking[i] == code) return false;
    return true;
}

/* A character that the default fonts lack is written as its code point. */
static void put_text(spr_bytes *out, spr_reader text) {
    while (text.left) {
        uint32_t code = spr_unicode_take(&text);
        size_t i = 0;
        while (i < SPR_COUNT(specials) && specials[i].code != code) i++;
        if (i < SPR_COUNT(specials))
            spr_bytes_put_text(out, specials[i].markup);
        else if (is_in_font(code))
            spr_unicode_put(out, code);
        else
            spr_bytes_printf(out, "{[}U+%04X]", code);
        if ((code == '-' || code == ',') && text.left && *text.at == code)
            spr_bytes_put_text(out, "{\\kern0pt}"); /* two would make one dash or quotation mark */
    }
}

/* The notations of values, which cover numbers and thermographs. The first spelling that fits is taken. */
static const struct {
    const char *spelling, *markup;
    enum { PLAIN, INDEXED, BRACKETED } subscript; /* of the digits that follow, or up to the bracket */
} symbols[] = {
    {"^^", "{\\Uparrow}", PLAIN}, {"vv", "{\\Downarrow}", PLAIN},
    {"^", "{\\uparrow}", PLAIN},  {"v", "{\\downarrow}", PLAIN},
    {"*", "{\\ast}", PLAIN},      {"+-", "{\\pm}", PLAIN},
    {"{", "\\{", PLAIN},          {"}", "\\}", PLAIN},
    {":-", "{:}{-}", PLAIN},      {":", "{:}", PLAIN},
    {"Tiny(", "{+}", BRACKETED},  {"Miny(", "{-}", BRACKETED},
    {"g", "g", INDEXED},          {"inf", "\\infty", PLAIN},
};

/* Each of these returns what follows the part that it has set, or NULL if that is not of the notations. */
static const char *put_symbol(spr_bytes *out, const char *text) {
    for (size_t i = 0; i < SPR_COUNT(symbols); i++) {
        size_t length = strlen(symbols[i].spelling);
        if (strncmp(text, symbols[i].spelling, length) != 0) continue;
        text += length;
        spr_bytes_put_text(out, symbols[i].markup);
        if (symbols[i].subscript == PLAIN) return text;
        length = strspn(text, "0123456789/");
        spr_bytes_printf(out, "_{%.*s}", (int)length, text);
        text += length;
        return symbols[i].subscript == INDEXED ? text : *text == ')' ? text + 1 : NULL;
    }
    return NULL;
}

static const char *put_token(spr_bytes *out, const char *text) {
    size_t bars = strspn(text, "|"), plain = strspn(text, "0123456789/-,;=()");
    if (!bars && !plain) return put_symbol(out, text);
    if (bars == 1)
        spr_bytes_put_text(out, " \\mid ");
    else
        spr_bytes_printf(out, bars ? " \\mathrel{%.*s} " : "%.*s", (int)(bars + plain), text);
    return text + bars + plain;
}

/* False, with nothing appended, for such a cell as yes or ?. */
static bool put_formula(spr_bytes *out, const char *text) {
    size_t before = out->size;
    spr_bytes_put_char(out, '$');
    while (text && *text) text = put_token(out, text);
    spr_bytes_put_char(out, '$');
    if (!text) out->size = before;
    return text != NULL;
}

/* A label is text whatever its column is called. */
static bool is_answer(const spr_column *column, const char *name) {
    return column->type == SPR_TEXT && strcmp(column->name, name) == 0;
}

void spr_latex_put_heading(spr_bytes *out, const spr_column *column) {
    size_t length = strlen(column->name);
    if (length == 1 && islower((unsigned char)*column->name))
        spr_bytes_printf(out, "$%s$", column->name);
    else
        put_text(out, (spr_reader){.at = (const uint8_t *)column->name, .left = length});
}

void spr_latex_put_cell(spr_bytes *out, const spr_column *column, spr_bytes *text) {
    const char *cell = spr_bytes_text(text);
    bool mathematical = spr_type_is_numeric(column->type) || is_answer(column, "value") ||
                        is_answer(column, "reduced") || is_answer(column, "atomic_weight") ||
                        is_answer(column, "thermograph");
    if (is_answer(column, "outcome") && text->size == 1 && isupper((unsigned char)*cell))
        spr_bytes_printf(out, "$\\mathcal{%s}$", cell);
    else if (!mathematical || !*cell || !put_formula(out, cell))
        put_text(out, spr_reader_of(text));
}
