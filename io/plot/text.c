#include "io/plot/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { REPLACED = 0xfffd };

/* Controls, what XML forbids, and the marks that would turn the rest of a label round. */
static bool is_unprintable(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || (code >= 0xd800 && code < 0xe000) ||
           (code & 0xfffe) == 0xfffe || code > 0x10ffff;
}

static uint32_t take_character(const char **text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (*bytes == '\t') return ' ';
    if (*bytes < 0x80) return is_unprintable(*bytes) ? REPLACED : *bytes;
    if (*bytes < 0xc0 || *bytes >= 0xf8) return REPLACED;
    unsigned more = *bytes >= 0xf0 ? 3 : *bytes >= 0xe0 ? 2 : 1;
    uint32_t code = *bytes & (0x3fU >> more);
    for (unsigned i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return REPLACED;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    *text += more;
    return code < least[more] || is_unprintable(code) ? REPLACED : code;
}

static double ems_of(uint32_t code) {
    if (code >= 0x80) return code >= 0x2190 && code != 0x2212 ? 1.05 : 0.68;
    if (strchr(" !',./:;I[\\]fijlt|", (int)code)) return 0.29;
    if (strchr("\"()*-`r{}", (int)code)) return 0.37;
    if (strchr("%@MWmw", (int)code)) return 0.95;
    return (code >= 'A' && code <= 'Z') || code == '&' ? 0.73 : 0.58;
}

double spr_text_width(const char *text, double size) {
    double ems = 0;
    while (*text) ems += ems_of(take_character(&text));
    return ems * size;
}

void spr_text_put(const char *text, double size, double room, spr_bytes *xml) {
    double whole = spr_text_width(text, size), done = 0, kept = room - size;
    bool elided = false;
    while (*text) {
        const char *begin = text;
        uint32_t code = take_character(&text);
        double rest = whole - done;
        done += ems_of(code) * size;
        if (whole > room && done > 0.65 * kept && rest > 0.35 * kept) {
            if (!elided) spr_bytes_put_text(xml, "…");
            elided = true;
        } else if (code == REPLACED) {
            spr_bytes_put_text(xml, "\xef\xbf\xbd");
        } else if (code == '&' || code == '<' || code == '>') {
            spr_bytes_put_text(xml, code == '&' ? "&amp;" : code == '<' ? "&lt;" : "&gt;");
        } else {
            spr_bytes_put(xml, begin, (size_t)(text - begin));
        }
    }
}

spr_numeral spr_numeral_of(long double number) {
    spr_numeral numeral = {""};
    const char *sign = number < 0 ? "−" : "";
    long double top = fabsl(number), bottom = 1;
    for (int halvings = 0; top != floorl(top) && halvings < 70; halvings++) top *= 2, bottom *= 2;
    if (bottom > 1) {
        snprintf(numeral.text, sizeof numeral.text, "%s%.0Lf/%.0Lf", sign, top, bottom);
        return numeral;
    }
    char digits[40], *end = stpcpy(numeral.text, sign);
    snprintf(digits, sizeof digits, "%.0Lf", top);
    for (size_t i = 0, count = strlen(digits); i < count; i++) {
        if (i && (count - i) % 3 == 0) *end++ = ',';
        *end++ = digits[i];
    }
    return numeral;
}
