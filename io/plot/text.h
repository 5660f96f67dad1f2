/* Text for a figure: how wide it is, and how any bytes at all become well-formed XML. */
#pragma once

#include "base/bytes.h"

/* An estimate for Helvetica and its like, since the viewer picks the font. */
double spr_text_width(const char *text, double size);

/* Appends the text escaped, with U+FFFD for each control character and each byte that is not UTF-8. If it is
 * wider than `room`, its middle gives way to an ellipsis. */
void spr_text_put(const char *text, double size, double room, spr_bytes *xml);

typedef struct spr_numeral {
    char text[96];
} spr_numeral;

/* An integer as 46,080, and a dyadic fraction as 9/4. A long double holds every 64-bit numerator exactly. */
spr_numeral spr_numeral_of(long double number);

#define SPR_NUMERAL(number) (spr_numeral_of((long double)(number)).text)

static inline const char *spr_noun_for(uint64_t count, const char *one, const char *many) {
    return count == 1 ? one : many;
}
