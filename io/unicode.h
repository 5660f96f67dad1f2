/* Reads text that may hold any bytes as characters that markup can carry. */
#pragma once

#include "base/bytes.h"

/* Takes a character from text that is not empty. Tabs and line ends become spaces; other controls, those of
 * direction too, what XML forbids, and each byte that is not UTF-8 become U+FFFD. */
uint32_t spr_unicode_take(spr_reader *text);

/* Appends the text as UTF-8. A byte that is not is read as Latin-1, which is what Windows saves in Western
 * Europe. */
void spr_unicode_mend(spr_bytes *out, const void *text, size_t length);

/* Appends a character in UTF-8. */
void spr_unicode_put(spr_bytes *out, uint32_t code);
