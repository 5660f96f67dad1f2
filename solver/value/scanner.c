#include "solver/value/scanner.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/numbers.h"

enum { SHOWN_BYTES = 20, SPELLINGS = 3 };

static const char *const spellings[SPR_SYMBOLS][SPELLINGS] = {
    [SPR_MINUS] = {"-", "−", "–"}, [SPR_SWITCH] = {"+-", "±", "+−"}, [SPR_STAR] = {"*", "∗", "⁎"},
    [SPR_UP] = {"^", "↑"},         [SPR_DOWN] = {"v", "↓"},
};

static bool continues_character(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

bool spr_scan_fail(const spr_scanner *self, const char *place, const char *format, ...) {
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    size_t character = 1;
    for (const char *at = self->text; at < place; at++) character += !continues_character(*at);
    if (!*place)
        return spr_fail(self->error, SPR_BAD_INPUT, "character %zu, at the end: %s", character, cause);
    int shown = (int)strnlen(place, SHOWN_BYTES);
    while (shown && continues_character(place[shown])) shown--;
    return spr_fail(self->error, SPR_BAD_INPUT, "character %zu, at '%.*s%s': %s", character, shown, place,
                    place[shown] ? "..." : "", cause);
}

static bool take_text(const char **at, const char *text) {
    bool found = text && strncmp(*at, text, strlen(text)) == 0;
    if (found) *at += strlen(text);
    return found;
}

static bool take_symbol(const char **at, spr_symbol symbol) {
    for (unsigned i = 0; i < SPELLINGS; i++)
        if (take_text(at, spellings[symbol][i])) return true;
    return false;
}

char spr_scan_peek(spr_scanner *self) {
    do self->at += strspn(self->at, " \t\r\n");
    while (take_text(&self->at, "\u00a0"));
    return *self->at;
}

bool spr_scan_char(spr_scanner *self, char wanted) { return spr_scan_peek(self) == wanted && self->at++; }

bool spr_scan_symbol(spr_scanner *self, spr_symbol symbol) {
    return spr_scan_peek(self) && take_symbol(&self->at, symbol);
}

unsigned spr_relation_take(const char **text) {
    enum {
        AT_MOST = SPR_IS_LESS | SPR_IS_EQUAL,
        AT_LEAST = SPR_IS_GREATER | SPR_IS_EQUAL,
        ANY = AT_MOST | AT_LEAST | SPR_IS_CONFUSED
    };
    static const struct {
        const char *spellings[SPELLINGS];
        unsigned relation;
    } relations[] = {{{"<=", "≤"}, AT_MOST},
                     {{">=", "≥"}, AT_LEAST},
                     {{"<|", "⧏"}, ANY ^ AT_LEAST},
                     {{"|>", "⧐"}, ANY ^ AT_MOST},
                     {{"<>", "||", "‖"}, SPR_IS_CONFUSED},
                     {{"!=", "≠"}, ANY ^ SPR_IS_EQUAL},
                     {{"==", "="}, SPR_IS_EQUAL},
                     {{"<"}, SPR_IS_LESS},
                     {{">"}, SPR_IS_GREATER}};
    for (size_t i = 0; i < SPR_COUNT(relations) * SPELLINGS; i++)
        if (take_text(text, relations[i / SPELLINGS].spellings[i % SPELLINGS]))
            return relations[i / SPELLINGS].relation;
    return 0;
}

static bool is_digit(char c) { return isdigit((unsigned char)c); }

size_t spr_scan_name(spr_scanner *self) {
    size_t length = 0;
    if (!isalpha((unsigned char)spr_scan_peek(self))) return 0;
    while (isalnum((unsigned char)self->at[length]) || self->at[length] == '_') length++;
    size_t arrows = strspn(self->at, "v");
    return arrows && arrows + strspn(self->at + arrows, "0123456789") == length ? 0 : length;
}

bool spr_scan_count(spr_scanner *self, uint64_t most, const char *noun, uint64_t *count) {
    const char *start = self->at;
    if (!is_digit(*start)) return spr_scan_fail(self, start, "expected the digits of %s", noun);
    for (*count = 0; is_digit(*self->at); self->at++)
        if (__builtin_mul_overflow(*count, 10, count) ||
            __builtin_add_overflow(*count, (unsigned)(*self->at - '0'), count) || *count > most)
            return spr_scan_fail(self, start, "too large: overflow past the limit of %" PRIu64 " for %s",
                                 most, noun);
    return true;
}

static bool take_number(spr_scanner *self, spr_dyadic *number) {
    const char *start = self->at;
    bool negative = take_symbol(&self->at, SPR_MINUS);
    uint64_t numerator = 0, denominator = 1;
    if (!spr_scan_count(self, (uint64_t)INT64_MAX + negative, "a 64-bit integer", &numerator)) return false;
    if (*self->at == '.') return spr_scan_fail(self, start, "write a fraction such as 1/2, not a decimal");
    spr_scanner ahead = *self;
    if (spr_scan_char(&ahead, '/')) {
        *self = ahead;
        spr_scan_peek(self);
        if (!spr_scan_count(self, INT64_MAX, "a denominator", &denominator)) return false;
    }
    uint64_t common = denominator ? spr_gcd(numerator, denominator) : 1;
    denominator /= common;
    if (!denominator || denominator & (denominator - 1))
        return spr_scan_fail(self, start,
                             "the denominator must be a power of two, since a short game is dyadic");
    *number = (spr_dyadic)(numerator / common) * (SPR_ONE / denominator) * (negative ? -1 : 1);
    return true;
}

static bool take_arrows(spr_scanner *self, int64_t *ups) {
    for (int64_t sign = 1; sign >= -1 && !*ups; sign -= 2)
        for (;; *ups += sign)
            if (take_text(&self->at, sign > 0 ? "⇑" : "⇓"))
                *ups += sign;
            else if (!take_symbol(&self->at, sign > 0 ? SPR_UP : SPR_DOWN))
                break;
    uint64_t count = 1;
    if (llabs(*ups) == 1 && is_digit(*self->at) && !spr_scan_count(self, INT32_MAX, "the ups", &count))
        return false;
    *ups *= (int64_t)count;
    return true;
}

bool spr_scan_sees_short(spr_scanner *self) {
    if (spr_scan_name(self)) return false;
    const char *at = self->at;
    if (take_symbol(&at, SPR_MINUS) || is_digit(*at)) return is_digit(*at);
    return take_symbol(&at, SPR_STAR) || take_symbol(&at, SPR_UP) || take_symbol(&at, SPR_DOWN) ||
           take_text(&at, "⇑") || take_text(&at, "⇓");
}

bool spr_scan_short(spr_scanner *self, spr_short *parts) {
    *parts = (spr_short){0};
    const char *at = self->at;
    if ((is_digit(*at) || take_symbol(&at, SPR_MINUS)) && !take_number(self, &parts->number)) return false;
    if (!take_arrows(self, &parts->ups)) return false;
    uint64_t nimber = take_symbol(&self->at, SPR_STAR);
    if (nimber && is_digit(*self->at) && !spr_scan_count(self, UINT32_MAX, "a nimber", &nimber)) return false;
    parts->nimber = (uint32_t)nimber;
    return true;
}
